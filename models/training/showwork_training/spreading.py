"""Spreads formula labels to unlabelled training problems, where a trained scorer is sure of every step."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from .batches import Batcher, Item
from .checkpoint import Trained
from .config import ARITHMETIC
from .corpus import SPREAD_FILE, SPREAD_VERSION, Corpus
from .forcing import fitting_scores, force
from .model import LogicSolver
from .sampling import by_length

SURE = 0.9
# Sets like those that the scorer's own labels came from.
SOURCES = ("math23k", "ape210k", "ccf")


@torch.no_grad()
def sure_labels(model: LogicSolver, batcher: Batcher, items: Sequence[Item]) -> Iterator[tuple[str, list[str | None]]]:
    batch, formulas = batcher.batch(items), model.formulas()
    encoded = model.encode(batch.tokens, batch.mask, batch.positions, batch.features, formulas)
    goals, subtrees, _ = force(model, batch, encoded)
    places = [[at for at, token in enumerate(item.example.prefix) if token in ARITHMETIC] for item in items]
    most, width = max(map(len, places)), batch.node_tokens.shape[1]
    nodes = torch.tensor([[row * width + at for at in (own * most)[:most]] for row, own in enumerate(places)])
    scores = fitting_scores(model, batch, encoded, goals, subtrees, formulas.scoring_keys, nodes)
    probabilities, choices = (part.tolist() for part in scores.softmax(-1).max(-1))
    for item, own, chances, chosen in zip(items, places, probabilities, choices, strict=True):
        # All common sense is the scorer's default, and would teach it nothing.
        if min(chances) >= SURE and any(chosen):
            labels = {at: model.config.formulas[choice] for at, choice in zip(own, chosen, strict=False)}
            yield item.example.key(), [labels.get(at) for at in range(len(item.nodes))]


def spread(trained: Trained, corpus: Corpus, folder: Path) -> tuple[int, int]:
    """Writes the labels beside the corpus. Returns how many problems got them, and out of how many."""
    model, batcher = trained.model.eval(), Batcher(trained.model.config, trained.tokenizer)
    unlabelled = (e for e in corpus.train if e.source in SOURCES and (e.spread or not e.formulas))
    arithmetic = (batcher.item(e) for e in unlabelled if e.prefix and e.prefix[0] in ARITHMETIC)
    items = [item for item in arithmetic if len(item.tokens) <= model.config.positions]
    labels = dict(pair for group in tqdm(by_length(items, 64)) for pair in sure_labels(model, batcher, group))
    (folder / SPREAD_FILE).write_text(json.dumps({"format_version": SPREAD_VERSION, "formulas": labels}))
    return len(labels), len(items)
