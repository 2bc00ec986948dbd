"""The parts of LogicSolver that deal in formulas: their vectors, the retriever and the scorer."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .config import ARITHMETIC, Config
from .layers import MASKED, AdditiveScore, Dense, Table, attend, masked_mean, product

RETRIEVAL_WIDTH, SCORING_WIDTH = 128, 192


class FormulaVectors(NamedTuple):
    """One row per formula. They do not depend on the problem, so a bundle stores them ready-made."""

    retrieval_keys: Tensor
    prompts: Tensor
    scoring_keys: Tensor


class FormulaEncoder(nn.Module):
    """A formula is its text, operator and relation, so that a rare form borrows from its common relatives."""

    text: Tensor
    relation_of: Tensor
    operator_of: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__()
        count, width = len(config.formulas), config.width
        last = max(index for index, symbol in enumerate(config.symbols) if symbol in ARITHMETIC)
        operators = [None, *config.symbols[: last + 1]]
        # The pretrained encoder's mean vector (equation 1) of each of the three role names.
        self.register_buffer("text", torch.randn(count, 3 * width))
        self.register_buffer("relation_of", torch.tensor([config.relations.index(r) for r in config.relations]), False)
        self.register_buffer("operator_of", torch.tensor([operators.index(o) for o in config.operators]), False)
        self.from_text = Dense(3 * width, width)
        self.relations = Table(count, width, 0.3)  # A relation uses the row of its first formula.
        self.operators = Table(len(operators), width, 0.3)
        self.forms = Table(count, width, 0.1)
        self.norm = nn.LayerNorm(width)
        self.retrieval_key = Dense(width, RETRIEVAL_WIDTH)
        self.prompt = Dense(width, width)
        self.scoring_key = Dense(width, SCORING_WIDTH)

    def forward(self) -> FormulaVectors:
        learned = self.relations(self.relation_of) + self.operators(self.operator_of) + self.forms.rows
        vectors = self.norm(self.from_text(self.text) + learned)
        return FormulaVectors(self.retrieval_key(vectors), self.prompt(vectors), self.scoring_key(vectors))


class Retriever(nn.Module):
    """Equations 1 and 2, with a product term beside the sum so that few labels are enough."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.query = Dense(config.width, RETRIEVAL_WIDTH)
        self.score = AdditiveScore(RETRIEVAL_WIDTH)
        self.prior = nn.Parameter(torch.full((len(config.formulas),), -4.0))

    def forward(self, states: Tensor, mask: Tensor, keys: Tensor) -> Tensor:
        query = self.query(masked_mean(states, mask[:, None]))
        scores = self.score(query + keys) + (query @ keys.t())[:, 0] * RETRIEVAL_WIDTH**-0.5 + self.prior
        # The common-sense step is no knowledge to prompt with.
        return torch.cat([torch.full_like(scores[:, :1], MASKED), scores[:, 1:]], 1)


def ranking_loss(scores: Tensor, used: Tensor) -> Tensor:
    """Equation 3 with its signs as the prose has them: used formulas score above zero, the rest below."""
    zero = torch.zeros_like(scores[:, :1])
    positives = torch.cat([zero, (-scores).masked_fill(~used, MASKED)], 1)
    negatives = torch.cat([zero, scores.masked_fill(used, MASKED)], 1)
    return positives.logsumexp(1) + negatives.logsumexp(1)


class Scorer(nn.Module):
    """Equations 8 and 9. It also sees both operands, since their order decides a formula's form."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.heads, self.width = config.heads, config.width
        self.join = Dense(3 * config.width, config.width)
        self.query = Dense(config.width, config.width)
        self.project = Dense(2 * config.width, SCORING_WIDTH)
        self.score = AdditiveScore(SCORING_WIDTH)
        self.prior = nn.Parameter(torch.zeros(len(config.formulas)))
        self.dropout = nn.Dropout(0.0)

    def forward(self, goal: Tensor, left: Tensor, right: Tensor, memory: Tensor, mask: Tensor, keys: Tensor) -> Tensor:
        step = nn.functional.gelu(self.join(self.dropout(torch.cat([goal, left, right], -1))))
        memory_keys, memory_values = memory.split(self.width, -1)
        context = attend(self.query(step), memory_keys, memory_values, mask, self.heads, self.width)
        query = self.project(self.dropout(torch.cat([step, context], -1)))
        return self.score(query[:, :, None] + keys) + product(query, keys.t()) * SCORING_WIDTH**-0.5 + self.prior
