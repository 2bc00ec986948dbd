"""The encoder: a BERT whose input also describes each quantity."""

import torch
from torch import Tensor, nn

from .config import BASIC_FEATURES, Config
from .layers import Dense, Table, attend, product

NORM_EPSILON = 1e-12


class Layer(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.heads, self.width = config.heads, config.width
        self.query_key_value = Dense(config.width, 3 * config.width)
        self.attended = Dense(config.width, config.width)
        self.attention_norm = nn.LayerNorm(config.width, eps=NORM_EPSILON)
        self.expand = Dense(config.width, config.inner_width)
        self.contract = Dense(config.inner_width, config.width)
        self.output_norm = nn.LayerNorm(config.width, eps=NORM_EPSILON)
        self.dropout = nn.Dropout(0.0)

    def forward(self, x: Tensor, mask: Tensor) -> Tensor:
        queries, keys, values = self.query_key_value(x).split(self.width, -1)
        context = attend(queries, keys, values, mask, self.heads, self.width)
        x = self.attention_norm(x + self.dropout(self.attended(context)))
        return self.output_norm(x + self.dropout(self.contract(nn.functional.gelu(self.expand(x)))))


class Encoder(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.words = Table(config.vocabulary, config.width, 0.05)
        # Frozen, so that a word that no training problem holds stays near its neighbours and translations.
        self.words.requires_grad_(False)
        self.positions = Table(config.positions, config.width, 0.02)
        self.kinds = Table(config.features["kind"], config.width, 0.02)
        self.ranks = Table(config.features["rank"], config.width, 0.005)
        self.sizes = Table(config.features["size"], config.width, 0.005)
        # These start at zero, so that a trained model can gain one and lose nothing.
        further = {name: count for name, count in config.features.items() if name not in BASIC_FEATURES}
        self.features = nn.ModuleDict({name: Table(count, config.width, 0.0) for name, count in further.items()})
        self.norm = nn.LayerNorm(config.width, eps=NORM_EPSILON)
        self.dropout = nn.Dropout(0.0)
        self.layers = nn.ModuleList(Layer(config) for _ in range(config.layers))

    def embed(self, tokens: Tensor, features: Tensor, placement: Tensor) -> Tensor:
        """`placement` [B, Q, T] is 1 where a quantity stands; `features` is [B, Q, features]."""
        described = self.kinds(features[:, :, 0])
        for column, table in enumerate([self.ranks, self.sizes, *self.features.values()], 1):
            described = described + table(features[:, :, column])
        places = self.positions(tokens.new_ones(tokens.shape[1]).cumsum(0) - 1)
        return self.dropout(self.norm(self.words(tokens) + places + product(placement.transpose(1, 2), described)))

    def run(self, x: Tensor, mask: Tensor, layers: slice) -> Tensor:
        if torch.is_autocast_enabled("cpu"):
            # Otherwise every layer converts its states to and fro, which takes a tenth of a step.
            x = x.bfloat16()
        for layer in list(self.layers)[layers]:
            x = layer(x, mask)
        return x
