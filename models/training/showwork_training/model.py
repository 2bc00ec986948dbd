"""LogicSolver on one encoder. `encode` and `step` are what the bundle's graphs compute."""

from typing import NamedTuple

import torch
from torch import Tensor, nn

from .config import ROUNDINGS, Config
from .decoder import Decoder
from .encoder import Encoder
from .formulas import FormulaEncoder, FormulaVectors, Retriever, Scorer
from .layers import Dense, masked_mean, product


class Encoded(NamedTuple):
    memory: Tensor  # [B, T + prompts, 2 * width]: attention keys and values.
    memory_mask: Tensor
    root: Tensor  # [B, 1, width]
    leaves: Tensor  # [B, symbols + Q, width + pointer key]
    quantity_mask: Tensor
    retrieval: Tensor  # [B, formulas]
    refusal: Tensor  # [B, refusals]
    rounding: Tensor  # [B, roundings]


def arbitrary_formulas(tokens: Tensor, like: Tensor, count: int) -> Tensor:
    """Formulas drawn by a hash of the problem, so that an exported graph draws the same ones."""
    return 1 + (tokens.sum(1, keepdim=True) + 7919 * torch.ones_like(like).cumsum(1)) % (count - 1)


class LogicSolver(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.config = config
        self.encoder = Encoder(config)
        self.formulas = FormulaEncoder(config)
        self.retriever = Retriever(config)
        self.decoder = Decoder(config)
        self.scorer = Scorer(config)
        self.refusal = Dense(config.width, len(config.refusals))
        self.rounding = Dense(config.width, len(ROUNDINGS))

    def set_dropout(self, rate: float) -> None:
        for module in self.modules():
            if isinstance(module, nn.Dropout):
                module.p = rate

    def encode(
        self, tokens: Tensor, mask: Tensor, positions: Tensor, features: Tensor, formulas: FormulaVectors
    ) -> Encoded:
        """`positions` [B, Q] holds each quantity's token index, and 0 as padding."""
        quantity_mask = (positions > 0).float()
        index = torch.ones_like(tokens).cumsum(1) - 1
        placement = (positions[:, :, None] == index[:, None]).float() * quantity_mask[..., None]
        lower = self.config.retriever_layers
        states = self.encoder.run(self.encoder.embed(tokens, features, placement), mask, slice(lower))

        retrieval = self.retriever(states, mask, formulas.retrieval_keys)
        memory_mask = mask
        if self.config.prompts:
            scores, best = retrieval.detach().topk(self.config.prompts, 1)
            if self.config.random_prompts:
                scores, best = torch.zeros_like(scores), arbitrary_formulas(tokens, best, len(self.config.formulas))
            # A weak match enters faintly, so that a near tie for the last place hardly moves the result.
            prompts = nn.functional.embedding(best, formulas.prompts) * torch.sigmoid(scores + 2)[..., None]
            states = torch.cat([states, prompts], 1)
            memory_mask = torch.cat([mask, torch.ones_like(scores)], 1)
        states = self.encoder.run(states, memory_mask, slice(lower, None))

        words = states[:, : tokens.shape[1]]
        summary = torch.cat([words[:, :1], masked_mean(words, mask[:, None])], -1)
        root = self.decoder.root_norm(self.decoder.root(summary))
        leaves = self.decoder.leaves(self.decoder.quantity_norm(product(placement, words)))
        refusal, rounding = self.refusal(root)[:, 0], self.rounding(root)[:, 0]
        return Encoded(
            self.decoder.memory(states), memory_mask, root, leaves, quantity_mask, retrieval, refusal, rounding
        )

    def step(
        self,
        parent: Tensor,
        operator: Tensor,
        side: Tensor,
        sibling: Tensor,
        used: Tensor,
        memory: Tensor,
        memory_mask: Tensor,
        leaves: Tensor,
        quantity_mask: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """The next goal of each of K hypotheses, and the log-probabilities of its token."""
        decoder = self.decoder
        quantities, keys = decoder.quantities(leaves)
        unused = masked_mean(quantities, (1 - used) * quantity_mask[:, None])
        goals = decoder.subgoal(parent, operator, side, sibling, unused)
        goals = decoder.absorb(goals, decoder.look(decoder.query(goals), memory, memory_mask))
        return goals, decoder.choose(goals, keys, quantity_mask, used)
