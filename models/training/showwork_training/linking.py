"""Points a traced graph at the weights file, either to compute in int8 or to compute in float."""

import onnx
import torch
from onnx import NodeProto, TensorProto, helper
from torch import Tensor

from .weights import SCALE, Location

ELEMENT_TYPES = {torch.int8: TensorProto.INT8, torch.float32: TensorProto.FLOAT}


def external(name: str, tensor: Tensor, location: Location, file: str) -> TensorProto:
    proto = TensorProto(
        name=name, dims=tensor.shape, data_type=ELEMENT_TYPES[tensor.dtype], data_location=TensorProto.EXTERNAL
    )
    for key, value in {"location": file, **location._asdict()}.items():
        proto.external_data.add(key=key, value=str(value))
    return proto


def scaled(source: str, scale: str, result: str) -> list[NodeProto]:
    return [
        helper.make_node("Cast", [source], [f"{result}:unscaled"], to=TensorProto.FLOAT),
        helper.make_node("Mul", [f"{result}:unscaled", scale], [result]),
    ]


def rewritten(node: NodeProto, weight: str, int8: bool) -> list[NodeProto]:
    """The nodes that do `node`'s work from a quantised weight."""
    result, scale = node.output[0], weight + SCALE
    if node.op_type == "Gather":
        # Only the rows in use are widened, so the table never exists in float.
        return [
            helper.make_node("Gather", [weight, node.input[1]], [f"{result}:rows"]),
            helper.make_node("Gather", [scale, node.input[1]], [f"{result}:scales"]),
            *scaled(f"{result}:rows", f"{result}:scales", result),
        ]
    if not int8:
        # ONNX Runtime folds this into a float matrix as it loads the graph.
        return [
            *scaled(weight, scale, f"{result}:matrix"),
            helper.make_node("MatMul", [node.input[0], f"{result}:matrix"], [result]),
        ]
    values, step, zero = (f"{result}:{part}" for part in ("values", "step", "zero"))
    return [
        helper.make_node("DynamicQuantizeLinear", [node.input[0]], [values, step, zero]),
        helper.make_node("MatMulInteger", [values, weight, zero, f"{weight}:zero"], [f"{result}:integer"]),
        helper.make_node("Mul", [step, scale], [f"{result}:scale"]),
        *scaled(f"{result}:integer", f"{result}:scale", result),
    ]


def link(
    traced: onnx.ModelProto, stored: dict[str, Tensor], locations: dict[str, Location], file: str, int8: bool
) -> bytes:
    nodes: list[NodeProto] = []
    for node in traced.graph.node:
        weight = next((name for name in node.input if name + SCALE in stored), None)
        nodes += rewritten(node, weight, int8) if weight else [node]
    used = sorted({name for node in nodes for name in node.input})
    tensors = [external(name, stored[name], locations[name], file) for name in used if name in stored]
    # Without an explicit zero point, ONNX Runtime neither fuses the product nor protects it from saturating.
    tensors += [helper.make_tensor(name, TensorProto.INT8, [], [0]) for name in used if name.endswith(".matrix:zero")]
    inputs = [value for value in traced.graph.input if value.name not in stored]
    graph = helper.make_graph(nodes, traced.graph.name, inputs, traced.graph.output, tensors)
    model = helper.make_model(
        graph, opset_imports=traced.opset_import, ir_version=traced.ir_version, producer_name="showwork"
    )
    return bytes(model.SerializeToString())
