"""Building blocks, written so that each exports to the plain operators that ONNX Runtime fuses."""

from typing import Any, cast

import torch
from torch import Tensor, nn

MASKED = -1e4
# A CPU compiles a bf16 kernel for each new shape, which takes longer than a small product itself.
ROW_MULTIPLE = 16


def product(a: Tensor, b: Tensor) -> Tensor:
    """`a @ b`, kept in fp32 under autocast, for small operands whose shapes seldom repeat."""
    if not torch.is_autocast_enabled("cpu"):
        return a @ b
    with torch.autocast("cpu", enabled=False):
        return a.float() @ b.float()


class Dense(nn.Module):
    """A linear layer stored as [inputs, outputs], the layout that ONNX's MatMul reads from the weights file."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.matrix = nn.Parameter(torch.randn(inputs, outputs) * (3 * inputs) ** -0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Tensor) -> Tensor:
        if not self.training:
            return x @ self.matrix + self.bias
        # Autocast converts the matrix once a step only if it is passed as it is, with no transpose.
        rows = x.reshape(-1, x.shape[-1])
        if spare := -len(rows) % ROW_MULTIPLE:
            y = torch.addmm(self.bias, nn.functional.pad(rows, (0, 0, 0, spare)), self.matrix)[:-spare]
        else:
            y = torch.addmm(self.bias, rows, self.matrix)
        return y.view(*x.shape[:-1], -1)


class Table(nn.Module):
    """An embedding table with a chosen starting scale."""

    def __init__(self, rows: int, width: int, scale: float) -> None:
        super().__init__()
        self.rows = nn.Parameter(torch.randn(rows, width) * scale)

    def forward(self, index: Tensor) -> Tensor:
        return nn.functional.embedding(index, self.rows)


class Gate(nn.Module):
    """The gated feed-forward unit of the goal-driven decoder: sigmoid(Wx) * tanh(Vx)."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.width = outputs
        self.dense = Dense(inputs, 2 * outputs)

    def forward(self, x: Tensor, shift: Tensor) -> Tensor:
        gate, value = (self.dense(x) + shift).split(self.width, -1)
        return torch.sigmoid(gate) * torch.tanh(value)


class AdditiveScore(nn.Module):
    """v . tanh(query + key): the scoring module of the paper's equations 2 and 9."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.direction = nn.Parameter(torch.randn(width) * width**-0.5)

    def forward(self, summed: Tensor) -> Tensor:
        if self.training:
            return product(torch.tanh(summed), self.direction)
        # ONNX Runtime is several times faster at a product with one row than at one with one column.
        return (self.direction[None] @ torch.tanh(summed).transpose(-1, -2)).squeeze(-2)


class TracedAttention(torch.autograd.Function):
    """One node in a trace, which `linking` spells out for each precision."""

    @staticmethod
    def forward(_: Any, queries: Tensor, *__: Any) -> Tensor:
        """A trace needs only the shape."""
        return queries.clone()

    @staticmethod
    def symbolic(graph: Any, queries: Any, keys: Any, values: Any, mask: Any, heads: int, depth: int) -> Any:
        node = graph.op("showwork::Attend", queries, keys, values, mask, heads_i=heads, scale_f=depth**-0.5)
        return node.setType(queries.type())


def attend(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor, heads: int, width: int) -> Tensor:
    """Multi-head attention of [B, K, width] over [B, T, width]; `mask` [B, T] is 0 at padding."""
    depth = width // heads
    if torch.onnx.is_in_onnx_export():
        return cast(Tensor, TracedAttention.apply(queries, keys, values, mask, heads, depth))

    def by_head(x: Tensor) -> Tensor:
        return x.reshape(x.shape[0], -1, heads, depth).transpose(1, 2)

    bias = (1 - mask)[:, None, None, :] * MASKED
    if torch.is_autocast_enabled("cpu"):
        with torch.autocast("cpu", enabled=False):
            queries, keys, values = (by_head(x.float()) for x in (queries, keys, values))
            context = nn.functional.scaled_dot_product_attention(queries, keys, values, bias)
        return context.transpose(1, 2).flatten(2)
    scores = by_head(queries) @ by_head(keys).transpose(2, 3) * depth**-0.5
    weights = torch.softmax(scores + bias, -1)
    return (weights @ by_head(values)).transpose(1, 2).reshape(queries.shape[0], -1, width)


def masked_mean(x: Tensor, mask: Tensor) -> Tensor:
    """Means of the rows of `x` [B, T, D], one for each row of `mask` [B, K, T]."""
    return product(mask / mask.sum(-1, keepdim=True).clamp(min=1), x)
