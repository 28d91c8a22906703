"""Load an exported network back into torch, so that training can go on from the shipped weights."""

from pathlib import Path

import onnx
import torch
from torch import Tensor, nn


def _convolutions(path: Path) -> list[list[Tensor]]:
    """Each one's weight and bias, in the order in which they run."""
    graph = onnx.load(path).graph
    arrays = {stored.name: torch.tensor(onnx.numpy_helper.to_array(stored)) for stored in graph.initializer}
    arrays |= {node.output[0]: arrays[node.input[0]].float() for node in graph.node if node.op_type == "Cast"}
    arrays |= {
        node.output[0]: arrays[node.input[0]] * arrays[node.input[1]] for node in graph.node if node.op_type == "Mul"
    }
    return [[arrays[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]


@torch.no_grad()
def adopt(network: nn.Module, path: Path, pictures: Tensor) -> None:
    """Export folds each batch norm into its convolution. This parts them again, with the statistics of `pictures`."""
    layers = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)]
    folded: list[tuple[Tensor, Tensor]] = []
    for layer, (weight, bias) in zip(layers, _convolutions(path), strict=True):
        if layer.bias is None:
            lengths = weight.flatten(1).norm(dim=1) + 1e-9  # Muon keeps filters at a length of about 1
            layer.weight.copy_(weight / lengths[:, None, None, None])
            folded.append((lengths, bias))
        else:
            layer.weight.copy_(weight)
            layer.bias.copy_(bias)

    def unfold(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        lengths, bias = folded.pop(0)
        norm.running_var, norm.running_mean = torch.var_mean(inputs[0], (0, 2, 3))
        norm.weight.copy_(lengths * (norm.running_var + norm.eps).sqrt())
        norm.bias.copy_(bias + lengths * norm.running_mean)

    hooks = [norm.register_forward_pre_hook(unfold) for norm in network.modules() if isinstance(norm, nn.BatchNorm2d)]
    network.eval()(pictures)
    for hook in hooks:
        hook.remove()
