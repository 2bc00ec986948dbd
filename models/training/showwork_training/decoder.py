"""The goal-driven tree decoder (Xie and Sun 2019), as pieces that training and search both call."""

import torch
from torch import Tensor, nn

from .config import OTHER_CONSTANT, Config
from .layers import MASKED, AdditiveScore, Dense, Gate, Table, attend, product

POINTER_WIDTH = 192


class Decoder(nn.Module):
    never_chosen: Tensor

    def __init__(self, config: Config) -> None:
        super().__init__()
        width = config.width
        self.heads, self.width, self.symbol_count = config.heads, width, len(config.symbols)
        self.operator_count = config.operator_count
        self.register_buffer(
            "never_chosen", torch.tensor([MASKED * (s == OTHER_CONSTANT) for s in config.symbols]), False
        )
        self.memory = Dense(width, 2 * width)
        self.root = Dense(2 * width, width)
        self.root_norm = nn.LayerNorm(width)
        self.quantity_norm = nn.LayerNorm(width)
        self.symbols = Table(len(config.symbols), width, 0.7)

        self.split = Gate(3 * width, width)
        self.split_shift = Table(3 * self.operator_count, 2 * width, 0.5)
        self.goal_norm = nn.LayerNorm(width)
        self.query = Dense(width, width)
        self.attended = Dense(width, width)
        self.attention_norm = nn.LayerNorm(width)
        self.expand = Dense(width, 2 * width)
        self.contract = Dense(2 * width, width)
        self.output_norm = nn.LayerNorm(width)

        self.merger = Gate(2 * width, width)
        self.merge_shift = Table(self.operator_count, 2 * width, 0.5)
        self.merge_norm = nn.LayerNorm(width)

        self.symbol_scores = Dense(width, len(config.symbols))
        self.pointer_query = Dense(width, POINTER_WIDTH)
        self.pointer_key = Dense(width, POINTER_WIDTH)
        self.pointer_used = nn.Parameter(torch.randn(POINTER_WIDTH) * 0.3)
        self.pointer = AdditiveScore(POINTER_WIDTH)
        self.dropout = nn.Dropout(0.0)

    def subgoal(self, parent: Tensor, operator: Tensor, side: Tensor, sibling: Tensor, unused: Tensor) -> Tensor:
        """A child's goal from its parent's, its finished left sibling, and the mean of the quantities still unused."""
        shift = self.split_shift(side * self.operator_count + operator)
        return self.goal_norm(
            0.5 * parent + 2 * self.split(self.dropout(torch.cat([parent, sibling, unused], -1)), shift)
        )

    def look(self, queries: Tensor, memory: Tensor, mask: Tensor) -> Tensor:
        keys, values = memory.split(self.width, -1)
        return attend(queries, keys, values, mask, self.heads, self.width)

    def absorb(self, goal: Tensor, context: Tensor) -> Tensor:
        goal = self.attention_norm(goal + self.dropout(self.attended(context)))
        return self.output_norm(goal + self.dropout(self.contract(nn.functional.gelu(self.expand(goal)))))

    def merge(self, operator: Tensor, left: Tensor, right: Tensor) -> Tensor:
        """The vector of a finished subtree."""
        merged = self.merger(torch.cat([left, right], -1), self.merge_shift(operator))
        return self.merge_norm(2 * merged + 0.25 * (left + right))

    def leaves(self, quantities: Tensor) -> Tensor:
        """Each symbol's and quantity's vector. A quantity's is followed by its pointer key, which no step changes."""
        no_keys = torch.zeros_like(self.pointer_used).expand(self.symbol_count, -1)
        symbols = torch.cat([self.symbols.rows, no_keys], -1).expand(quantities.shape[0], -1, -1)
        return torch.cat([symbols, torch.cat([quantities, self.pointer_key(quantities)], -1)], 1)

    def quantities(self, leaves: Tensor) -> tuple[Tensor, Tensor]:
        """Their vectors and their pointer keys."""
        return leaves[:, self.symbol_count :, : self.width], leaves[:, self.symbol_count :, self.width :]

    def choose(self, goals: Tensor, keys: Tensor, quantity_mask: Tensor, used: Tensor) -> Tensor:
        """Log-probabilities [B, K, symbols + Q] of the token that meets each goal."""
        query = self.pointer_query(goals)
        pointed = self.pointer(query[:, :, None] + keys[:, None] + used[..., None] * self.pointer_used)
        pointed = (
            pointed + product(query, keys.transpose(1, 2)) * POINTER_WIDTH**-0.5 + (1 - quantity_mask)[:, None] * MASKED
        )
        return torch.log_softmax(torch.cat([self.symbol_scores(goals) + self.never_chosen, pointed], -1).float(), -1)
