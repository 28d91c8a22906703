"""Write a network as ONNX that both onnxruntime and cv2.dnn read."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn


def _pack_weights(graph: onnx.GraphProto) -> None:
    """A byte for each, and a step for each filter, which quarters the file. Both runtimes unpack them on loading."""
    for stored in [each for each in graph.initializer if len(each.dims) == 4]:
        name, weights = stored.name, onnx.numpy_helper.to_array(stored)
        steps = np.abs(weights).max((1, 2, 3), keepdims=True) / 127 + np.float32(1e-12)
        stored.CopyFrom(onnx.numpy_helper.from_array(np.rint(weights / steps).astype(np.int8), f"{name}.counts"))
        graph.initializer.append(onnx.numpy_helper.from_array(steps, f"{name}.steps"))
        graph.node.insert(0, onnx.helper.make_node("Mul", [f"{name}.wide", f"{name}.steps"], [name]))
        graph.node.insert(0, onnx.helper.make_node("Cast", [stored.name], [f"{name}.wide"], to=onnx.TensorProto.FLOAT))


@torch.no_grad()
def export(network: nn.Module, example: Tensor, path: Path) -> None:
    free, traced = {0: "batch", 2: "height", 3: "width"}, io.BytesIO()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # the tracing exporter is deprecated, but cv2.dnn reads what it writes
        torch.onnx.export(
            network.eval(), (example,), traced, input_names=["picture"],
            output_names=["scores"], dynamic_axes={"picture": free}, opset_version=13, dynamo=False,
        )  # fmt: skip
    model = onnx.load_from_string(traced.getvalue())
    _pack_weights(model.graph)
    onnx.save(model, path)
