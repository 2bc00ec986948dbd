"""Examples as tensors. Trees are laid out so that a whole level of a batch is computed at once."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import torch
from tokenizers import Tokenizer
from torch import Tensor

from .config import LEFT, RIGHT, ROOT, ROUNDINGS, Config
from .corpus import QUANTITY_MARK, Example

NO_LABEL = -1


@dataclass
class Node:
    token: int
    accepted: list[int]
    formula: int
    parent: int = 0
    side: int = ROOT
    depth: int = 0
    height: int = 0
    left: int = 0
    right: int = 0


@dataclass(frozen=True)
class Item:
    """One example in the model's indices."""

    example: Example
    tokens: list[int]
    nodes: list[Node]


@dataclass(frozen=True)
class Batch:
    """Node tensors are [B, N] in prefix order. Links and levels index the flattened B * N nodes."""

    tokens: Tensor
    mask: Tensor
    positions: Tensor
    features: Tensor
    refusal: Tensor
    rounding: Tensor
    node_tokens: Tensor
    accepted: Tensor  # [B, N, symbols + Q]
    formulas: Tensor
    sides: Tensor
    parents: Tensor
    lefts: Tensor
    rights: Tensor
    by_height: list[Tensor]  # Operators only, lowest first.
    by_depth: list[Tensor]
    slots: list[Tensor]  # Per depth, each node's place among its problem's nodes of that depth.

    def to(self, device: torch.device) -> Self:
        moved: dict[str, Any] = {}
        for field in fields(self):
            value = getattr(self, field.name)
            moved[field.name] = [t.to(device) for t in value] if isinstance(value, list) else value.to(device)
        return replace(self, **moved)


def link(nodes: list[Node], operator_count: int, at: int = 0) -> int:
    """Fills in the tree links of the subtree that starts at `at`, and returns where it ends."""
    node, end = nodes[at], at + 1
    if node.token < operator_count:
        for side in (LEFT, RIGHT):
            child = nodes[end]
            child.parent, child.side, child.depth = at, side, node.depth + 1
            node.left, node.right = at + 1, end
            end = link(nodes, operator_count, end)
            node.height = max(node.height, child.height + 1)
    return end


class Batcher:
    def __init__(self, config: Config, tokenizer: Tokenizer) -> None:
        self.config, self.tokenizer = config, tokenizer
        self.mark = tokenizer.token_to_id(QUANTITY_MARK)
        self.symbols = {symbol: index for index, symbol in enumerate(config.symbols)}
        self.formulas = {formula: index for index, formula in enumerate(config.formulas)}

    def index(self, token: str) -> int:
        return self.symbols[token] if token in self.symbols else len(self.symbols) + int(token.removeprefix("N"))

    def item(self, example: Example) -> Item:
        labels = example.formulas or [None] * len(example.prefix)
        nodes = [
            Node(self.index(token), [self.index(a) for a in accepted], self.formulas[label] if label else NO_LABEL)
            for token, accepted, label in zip(example.prefix, example.accepted, labels, strict=True)
        ]
        if nodes:
            link(nodes, self.config.operator_count)
        return Item(example, self.tokenizer.encode(example.masked).ids, nodes)

    def batch(self, items: Sequence[Item]) -> Batch:
        width = max(1, *(len(item.nodes) for item in items))
        quantities = max(1, *(len(item.example.quantities) for item in items))
        accepted = torch.zeros(len(items), width, len(self.symbols) + quantities, dtype=torch.bool)
        heights: defaultdict[int, list[int]] = defaultdict(list)
        depths: defaultdict[int, list[int]] = defaultdict(list)
        slots: defaultdict[int, list[int]] = defaultdict(list)
        marks = []
        for row, item in enumerate(items):
            taken: Counter[int] = Counter()
            for column, node in enumerate(item.nodes):
                marks += [(row, column, token) for token in node.accepted]
                heights[node.height].append(row * width + column)
                depths[node.depth].append(row * width + column)
                slots[node.depth].append(taken[node.depth])
                taken[node.depth] += 1
        accepted[torch.tensor(marks, dtype=torch.long).reshape(-1, 3).unbind(1)] = True

        def padded(rows: list[list[int]], length: int, filler: int = 0) -> Tensor:
            return torch.tensor([row + [filler] * (length - len(row)) for row in rows])

        def per_node(name: str, filler: int = 0) -> Tensor:
            return padded([[getattr(node, name) for node in item.nodes] for item in items], width, filler)

        length = max(len(item.tokens) for item in items)
        offsets = torch.arange(len(items))[:, None] * width
        names = self.config.features
        features = [[q.get(name, 0) for q in item.example.quantities for name in names] for item in items]
        refusals = [item.example.refusal for item in items]
        roundings = [item.example.rounding for item in items]
        return Batch(
            tokens=padded([item.tokens for item in items], length),
            mask=padded([[1] * len(item.tokens) for item in items], length).float(),
            positions=padded([[i for i, t in enumerate(item.tokens) if t == self.mark] for item in items], quantities),
            features=padded(features, len(names) * quantities).reshape(len(items), quantities, -1),
            refusal=torch.tensor([self.config.refusals.index(reason) if reason else 0 for reason in refusals]),
            rounding=torch.tensor([ROUNDINGS.index(way) if way else NO_LABEL for way in roundings]),
            node_tokens=per_node("token"),
            accepted=accepted,
            formulas=per_node("formula", NO_LABEL),
            sides=per_node("side"),
            parents=per_node("parent") + offsets,
            lefts=per_node("left") + offsets,
            rights=per_node("right") + offsets,
            by_height=[torch.tensor(heights[height]) for height in sorted(heights) if height],
            by_depth=[torch.tensor(depths[depth]) for depth in sorted(depths)],
            slots=[torch.tensor(slots[depth]) for depth in sorted(depths)],
        )
