"""Which problems a pass over the corpus holds, how they are roughened, and how they are batched."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .batches import Batcher, Item
from .config import OPERATORS

# Formula labels are scarce.
LABELLED_WEIGHT = 1.3
UNPUNCTUATED_RATE = 0.06
WITHOUT_PUNCTUATION = str.maketrans(",.?!;", "     ")
BATCHES_PER_SORT = 24
COMMUTING = [OPERATORS.index(operator) for operator in ("+", "*", "gcd", "lcm", "min", "max")]


def roughen(item: Item, batcher: Batcher, rng: random.Random) -> Item:
    """People often type a problem with no punctuation."""
    if rng.random() >= UNPUNCTUATED_RATE:
        return item
    words = item.example.masked.translate(WITHOUT_PUNCTUATION).split()
    # The reader keeps spaces only between Latin words.
    joiner = " " if item.example.language == "en" else ""
    return replace(item, tokens=batcher.tokenizer.encode(joiner.join(words)).ids)


def either_order(item: Item, rng: random.Random) -> Item:
    """Makes `a + b` and `b + a` one target: either may come first, and each is followed by the other half of the time.

    A named formula fixes the order, since its roles follow its operands.
    """
    nodes = list(item.nodes)
    for node in item.nodes:
        if node.token in COMMUTING and node.height == 1 and node.formula <= 0:
            first, second = rng.sample([nodes[node.left], nodes[node.right]], 2)
            nodes[node.left] = replace(nodes[node.left], token=first.token, accepted=first.accepted + second.accepted)
            nodes[node.right] = replace(nodes[node.right], token=second.token, accepted=second.accepted)
    return replace(item, nodes=nodes)


def by_length(items: Sequence[Item], size: int) -> list[list[Item]]:
    ordered = sorted(items, key=lambda item: len(item.tokens))
    return [ordered[start : start + size] for start in range(0, len(ordered), size)]


def endless_batches(
    items: Sequence[Item], batcher: Batcher, size: int, weights: dict[str, float], rng: random.Random
) -> Iterator[list[Item]]:
    """A weight of 0.3 draws a problem in three passes of ten, spread evenly."""
    credit = [rng.random() for _ in items]
    while True:
        drawn = []
        for index, item in enumerate(items):
            labelled = item.example.formulas and not item.example.spread
            credit[index] += weights.get(item.example.source, 1.0) * (LABELLED_WEIGHT if labelled else 1.0)
            drawn += [either_order(roughen(item, batcher, rng), rng) for _ in range(int(credit[index]))]
            credit[index] %= 1
        rng.shuffle(drawn)
        for start in range(0, len(drawn), size * BATCHES_PER_SORT):
            batches = by_length(drawn[start : start + size * BATCHES_PER_SORT], size)
            rng.shuffle(batches)
            yield from batches
