"""Write a network as ONNX that both onnxruntime and cv2.dnn read."""

import io
import warnings
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor, nn


def _halve_weights(graph: onnx.GraphProto) -> None:
    """Stored in 16 bits, which halves the file. Both runtimes widen them once, on loading."""
    for stored in graph.initializer:
        if len(stored.dims) == 4:
            name, half = stored.name, f"{stored.name}.half"
            stored.CopyFrom(onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(stored).astype(np.float16), half))
            graph.node.insert(0, onnx.helper.make_node("Cast", [half], [name], to=onnx.TensorProto.FLOAT))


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
    _halve_weights(model.graph)
    onnx.save(model, path)
