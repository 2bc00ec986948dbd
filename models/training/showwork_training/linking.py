"""Points a traced graph at the weights file, either to compute in int8 or to compute in float."""

from collections.abc import Iterator, Sequence

import onnx
import torch
from onnx import NodeProto, TensorProto, helper, inliner, parser
from torch import Tensor

from .graphs import OPSET
from .layers import MASKED
from .weights import SCALE, Location

ELEMENT_TYPES = {torch.int8: TensorProto.INT8, torch.float32: TensorProto.FLOAT}
CONTRIBUTED = "com.microsoft"
ZERO = ":zero"

# An int8 graph is given one problem at a time, so nothing is padded, and the kernel without a mask is the quicker one.
FUSED_ATTENTION = f"""
<domain: "showwork", opset_import: ["{CONTRIBUTED}": 1]>
Attend <heads, scale> (queries, keys, values, mask) => (context) {{
    context = {CONTRIBUTED}.MultiHeadAttention <num_heads: int = @heads, scale: float = @scale> (queries, keys, values)
}}"""
# Standard operators, which every device has.
PADDED_ATTENTION = f"""
<domain: "showwork", opset_import: ["": {OPSET}]>
Attend <heads, scale> (queries, keys, values, mask) => (context) {{
    count = Constant <value_int: int = @heads> ()
    first = Constant <value_ints = [0]> ()
    rest = Constant <value_ints = [-1]> ()
    heads = Unsqueeze(count, first)
    by_head = Concat <axis = 0> (first, first, heads, rest)
    query_heads = Reshape(queries, by_head)
    key_heads = Reshape(keys, by_head)
    value_heads = Reshape(values, by_head)
    q = Transpose <perm = [0, 2, 1, 3]> (query_heads)
    k = Transpose <perm = [0, 2, 3, 1]> (key_heads)
    v = Transpose <perm = [0, 2, 1, 3]> (value_heads)
    products = MatMul(q, k)
    scale = Constant <value_float: float = @scale> ()
    scores = Mul(products, scale)
    one = Constant <value_float = 1.0> ()
    padding = Sub(one, mask)
    masked = Constant <value_float = {MASKED}> ()
    penalty = Mul(padding, masked)
    inner = Constant <value_ints = [1, 2]> ()
    bias = Unsqueeze(penalty, inner)
    biased = Add(scores, bias)
    weights = Softmax(biased)
    mixed = MatMul(weights, v)
    by_row = Transpose <perm = [0, 2, 1, 3]> (mixed)
    flat = Concat <axis = 0> (first, first, rest)
    context = Reshape(by_row, flat)
}}"""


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


def from_quantised(node: NodeProto, weight: str) -> list[NodeProto]:
    """The nodes that do `node`'s work in float from a quantised weight."""
    result, scale = node.output[0], weight + SCALE
    if node.op_type == "Gather":
        # Only the rows in use are widened, so the table never exists in float.
        return [
            helper.make_node("Gather", [weight, node.input[1]], [f"{result}:rows"]),
            helper.make_node("Gather", [scale, node.input[1]], [f"{result}:scales"]),
            *scaled(f"{result}:rows", f"{result}:scales", result),
        ]
    # ONNX Runtime folds this into a float matrix as it loads the graph.
    return [
        *scaled(weight, scale, f"{result}:matrix"),
        helper.make_node("MatMul", [node.input[0], f"{result}:matrix"], [result]),
    ]


def int8_dense(product: NodeProto, biasing: NodeProto) -> NodeProto:
    """A product and the sum with its bias as one node. Only with a zero point is it protected from saturating."""
    source, matrix = product.input
    bias = next(name for name in biasing.input if name != product.output[0])
    inputs = [source, matrix, matrix + SCALE, matrix + ZERO, bias]
    return helper.make_node("DynamicQuantizeMatMul", inputs, biasing.output, domain=CONTRIBUTED)


def rewritten(traced: Sequence[NodeProto], stored: dict[str, Tensor], int8: bool) -> Iterator[NodeProto]:
    products: dict[str, NodeProto] = {}
    for node in traced:
        weight = next((name for name in node.input if name + SCALE in stored), None)
        if product := next((products.pop(name) for name in node.input if name in products), None):
            yield int8_dense(product, node)
        elif weight and int8 and node.op_type == "MatMul":
            products[node.output[0]] = node
        else:
            yield from from_quantised(node, weight) if weight else [node]


def link(
    traced: onnx.ModelProto, stored: dict[str, Tensor], locations: dict[str, Location], file: str, int8: bool
) -> bytes:
    nodes = list(rewritten(traced.graph.node, stored, int8))
    used = sorted({name for node in nodes for name in node.input})
    tensors = [external(name, stored[name], locations[name], file) for name in used if name in stored]
    tensors += [helper.make_tensor(name, TensorProto.INT8, [], [0]) for name in used if name.endswith(ZERO)]
    inputs = [value for value in traced.graph.input if value.name not in stored]
    graph = helper.make_graph(nodes, traced.graph.name, inputs, traced.graph.output, tensors)
    model = helper.make_model(
        graph,
        opset_imports=[*traced.opset_import, helper.make_opsetid(CONTRIBUTED, 1)],
        functions=[parser.parse_function(FUSED_ATTENTION if int8 else PADDED_ATTENTION)],
        ir_version=traced.ir_version,
        producer_name="showwork",
    )
    return bytes(inliner.inline_local_functions(model).SerializeToString())
