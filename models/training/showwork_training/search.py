"""Beam search in eager PyTorch: the reference that the Rust engine is checked against."""

from dataclasses import dataclass, replace

import torch
from tokenizers import Tokenizer
from torch import Tensor

from .batches import Batch, Batcher
from .config import ARITHMETIC, COMPARING, JOINING, LEFT, OPERATORS, OTHER_CONSTANT, RIGHT, ROOT, UNKNOWNS
from .corpus import Example
from .model import Encoded, LogicSolver

MAX_NODES = 45
AND = OPERATORS.index(";")


@dataclass(frozen=True)
class Open:
    """An operator that still waits for an operand."""

    operator: int
    goal: Tensor
    left: Tensor | None = None


@dataclass(frozen=True)
class Hypothesis:
    score: float
    tokens: tuple[int, ...]
    stack: tuple[Open, ...]

    @property
    def finished(self) -> bool:
        return bool(self.tokens) and not self.stack


class Search:
    def __init__(self, model: LogicSolver, tokenizer: Tokenizer) -> None:
        self.model, self.batcher = model.eval(), Batcher(model.config, tokenizer)
        self.symbols, self.operator_count = model.config.symbols, model.config.operator_count
        with torch.no_grad():
            self.formulas = model.formulas()

    def allowed(self, hypothesis: Hypothesis, token: int) -> bool:
        """The grammar: `;` joins equations, `=` and comparisons join arithmetic, and unknowns come in order."""
        parent = hypothesis.stack[-1].operator if hypothesis.stack else None
        if token < self.operator_count:
            waiting = 1 + sum(entry.left is None for entry in hypothesis.stack)
            fits = len(hypothesis.tokens) + waiting + 2 <= MAX_NODES
            return fits and (parent is None or OPERATORS[token] in (JOINING if parent == AND else ARITHMETIC))
        if parent in (None, AND):
            return False
        if token < self.operator_count + len(UNKNOWNS):
            in_order = token == self.operator_count or token - 1 in hypothesis.tokens
            return OPERATORS[hypothesis.tokens[0]] in JOINING + COMPARING and in_order
        return token >= len(self.symbols) or self.symbols[token] != OTHER_CONSTANT

    def extend(self, hypothesis: Hypothesis, token: int, score: float, goal: Tensor, leaves: Tensor) -> Hypothesis:
        stack = list(hypothesis.stack)
        if token < self.operator_count:
            stack.append(Open(token, goal))
        else:
            subtree = leaves[token, : self.model.config.width]
            while stack and (left := stack[-1].left) is not None:
                subtree = self.model.decoder.merge(torch.tensor(stack.pop().operator), left, subtree)
            if stack:
                stack[-1] = replace(stack[-1], left=subtree)
        return Hypothesis(score, (*hypothesis.tokens, token), tuple(stack))

    def step(self, beam: list[Hypothesis], encoded: Encoded) -> tuple[Tensor, Tensor]:
        root = Open(0, encoded.root[0, 0])
        parents = [hypothesis.stack[-1] if hypothesis.stack else root for hypothesis in beam]
        quantities = range(len(self.symbols), encoded.leaves.shape[1])
        goals, scores = self.model.step(
            torch.stack([parent.goal for parent in parents])[None],
            torch.tensor([[parent.operator for parent in parents]]),
            torch.tensor([[ROOT if p is root else LEFT if p.left is None else RIGHT for p in parents]]),
            torch.stack([torch.zeros_like(p.goal) if p.left is None else p.left for p in parents])[None],
            torch.tensor([[[float(token in hypothesis.tokens) for token in quantities] for hypothesis in beam]]),
            encoded.memory,
            encoded.memory_mask,
            encoded.leaves,
            encoded.quantity_mask,
        )
        return goals[0], scores[0]

    def advance(self, beam: list[Hypothesis], encoded: Encoded, width: int) -> list[Hypothesis]:
        """The beam one token on, likeliest first."""
        growing = [hypothesis for hypothesis in beam if not hypothesis.finished]
        goals, scores = self.step(growing, encoded)
        options = [
            (hypothesis.score + score, row, token)
            for row, hypothesis in enumerate(growing)
            for token, score in enumerate(scores[row].tolist())
            if self.allowed(hypothesis, token)
        ]
        grown = [
            self.extend(growing[row], token, score, goals[row], encoded.leaves[0])
            for score, row, token in sorted(options, reverse=True)[:width]
        ]
        return sorted([h for h in beam if h.finished] + grown, key=lambda hypothesis: -hypothesis.score)[:width]

    def prefix(self, hypothesis: Hypothesis) -> list[str]:
        count = len(self.symbols)
        return [self.symbols[token] if token < count else f"N{token - count}" for token in hypothesis.tokens]

    def best(self, example: Example, width: int) -> list[str]:
        return self.best_in(self.batcher.batch([self.batcher.item(example)]), width)

    @torch.inference_mode()
    def best_in(self, batch: Batch, width: int) -> list[str]:
        """Takes a batch of one problem."""
        encoded = self.model.encode(batch.tokens, batch.mask, batch.positions, batch.features, self.formulas)
        beam = [Hypothesis(0.0, (), ())]
        while beam and not beam[0].finished:
            beam = self.advance(beam, encoded, width)
        return self.prefix(beam[0]) if beam else []
