"""Building blocks, written so that each exports to the plain operators that ONNX Runtime fuses."""

import torch
from torch import Tensor, nn

MASKED = -1e4


class Dense(nn.Module):
    """A linear layer stored as [inputs, outputs], the layout that ONNX's MatMul reads from the weights file."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.matrix = nn.Parameter(torch.randn(inputs, outputs) * (3 * inputs) ** -0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, x: Tensor) -> Tensor:
        if self.training:
            return nn.functional.linear(x, self.matrix.t(), self.bias)
        return x @ self.matrix + self.bias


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
            return torch.tanh(summed) @ self.direction
        # ONNX Runtime is several times faster at a product with one row than at one with one column.
        return (self.direction[None] @ torch.tanh(summed).transpose(-1, -2)).squeeze(-2)


def attend(queries: Tensor, keys: Tensor, values: Tensor, mask: Tensor, heads: int, width: int) -> Tensor:
    """Multi-head attention of [B, K, width] over [B, T, width]; `mask` [B, T] is 0 at padding."""
    depth = width // heads

    def by_head(x: Tensor) -> Tensor:
        return x.reshape(x.shape[0], -1, heads, depth).transpose(1, 2)

    scores = by_head(queries) @ by_head(keys).transpose(2, 3) * depth**-0.5
    weights = torch.softmax(scores + (1 - mask)[:, None, None, :] * MASKED, -1)
    return (weights @ by_head(values)).transpose(1, 2).reshape(queries.shape[0], -1, width)


def masked_mean(x: Tensor, mask: Tensor) -> Tensor:
    """Means of the rows of `x` [B, T, D], one for each row of `mask` [B, K, T]."""
    return (mask / mask.sum(-1, keepdim=True).clamp(min=1)) @ x
