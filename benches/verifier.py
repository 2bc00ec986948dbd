"""Trains a head that ranks the beam's finished trees on a network's frozen output, and prints what it adds on dev.

PYTHONPATH=models/training python benches/verifier.py CORPUS BUNDLE LANGUAGE --unseen REGEX
"""

import argparse
import copy
import json
import operator
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

import torch
from torch import Tensor, nn

from showwork_training import bundle
from showwork_training.config import LANGUAGES
from showwork_training.corpus import Example, read_examples
from showwork_training.forcing import force
from showwork_training.formulas import SCORING_WIDTH
from showwork_training.model import Encoded, LogicSolver
from showwork_training.search import Hypothesis, Search

BEAM_WIDTH, HOPELESS = 6, 9.0
EPOCHS, BATCH, RATE = 3, 16, 2e-4
DEV_PER_SOURCE = 400
OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


@dataclass(frozen=True)
class Beam:
    source: str
    memory: Tensor
    steps: Tensor  # [operators of all trees, 3, width]: each one's goal and operands.
    tree_of_step: Tensor
    scores: Tensor
    is_right: Tensor


class Verifier(nn.Module):
    """The formula scorer with one learned key. Its sum over a tree's steps corrects the tree's log-probability."""

    def __init__(self, model: LogicSolver) -> None:
        super().__init__()
        self.scorer = copy.deepcopy(model.scorer)
        self.scorer.prior = nn.Parameter(torch.zeros(1))
        self.key = nn.Parameter(torch.zeros(1, SCORING_WIDTH))
        self.scorer.dropout.p = 0.1
        nn.init.zeros_(self.scorer.score.direction)

    def forward(self, beam: Beam) -> Tensor:
        memory = beam.memory.float()
        steps = self.scorer(*beam.steps[None].float().unbind(2), memory, torch.ones(memory.shape[:2]), self.key)
        return beam.scores.index_add(0, beam.tree_of_step, steps[0, :, 0])


def value(prefix: list[str], quantities: list[Fraction]) -> Fraction | None:
    """None unless it is a plain sum."""
    stack: list[Fraction] = []
    try:
        for token in reversed(prefix):
            if token in OPERATIONS:
                stack.append(OPERATIONS[token](stack.pop(), stack.pop()))
            else:
                stack.append(quantities[int(token[1:])] if token.startswith("N") else Fraction(token))
        return stack.pop()
    except (ValueError, ZeroDivisionError, IndexError):
        return None


def plain_sums(file: Path, language: str) -> Iterator[tuple[Example, list[Fraction]]]:
    with file.open(encoding="utf-8") as lines:
        for example, line in zip(read_examples(file), lines, strict=True):
            quantities = [Fraction(quantity["value"]) for quantity in json.loads(line)["quantities"]]
            if example.language == language and quantities and value(example.prefix, quantities) is not None:
                yield example, quantities


@torch.no_grad()
def searched(search: Search, example: Example, quantities: list[Fraction]) -> Beam:
    one = search.batcher.batch([search.batcher.item(example)])
    encoded = search.model.encode(one.tokens, one.mask, one.positions, one.features, search.formulas)
    beam = [Hypothesis(0.0, (), ())]
    while not all(hypothesis.finished for hypothesis in beam):
        beam = search.advance(beam, encoded, BEAM_WIDTH)
        beam = [hypothesis for hypothesis in beam if hypothesis.score > beam[0].score - HOPELESS]
    prefixes = [search.prefix(hypothesis) for hypothesis in beam]
    trees = [replace(example, prefix=prefix, accepted=[[t] for t in prefix], formulas=None) for prefix in prefixes]
    batch = search.batcher.batch([search.batcher.item(tree) for tree in trees])
    for_each = Encoded(*(tensor.expand(len(trees), *tensor.shape[1:]) for tensor in encoded))
    goals, subtrees, _ = force(search.model, batch, for_each)
    nodes = torch.cat(batch.by_height)
    steps = torch.stack([goals[nodes], subtrees[batch.lefts.take(nodes)], subtrees[batch.rights.take(nodes)]], 1)
    return Beam(
        example.source,
        encoded.memory.half(),
        steps.half(),
        nodes // batch.node_tokens.shape[1],
        torch.tensor([hypothesis.score for hypothesis in beam]),
        torch.tensor([value(prefix, quantities) == value(example.prefix, quantities) for prefix in prefixes]),
    )


@torch.no_grad()
def report(title: str, dev: list[Beam], verifier: Verifier | None) -> None:
    """Without a verifier, the share of beams that hold a right tree at all."""
    right: defaultdict[str, list[float]] = defaultdict(list)
    for beam in dev:
        is_right = beam.is_right[verifier.eval()(beam).argmax()] if verifier else beam.is_right.any()
        for source in ("all", beam.source):
            right[source].append(float(is_right))
    print(f"{title:14}", *(f"{source} {100 * sum(own) / len(own):.1f} " for source, own in right.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("--unseen", required=True, help="the ids of training problems that the network has not seen")
    parser.add_argument("--problems", type=int, default=4000)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rng, trained = random.Random(0), bundle.read(arguments.bundle, arguments.language)
    search, verifier = Search(trained.model, trained.tokenizer), Verifier(trained.model)
    train, dev = (list(plain_sums(arguments.corpus / f"{name}.jsonl", arguments.language)) for name in ("train", "dev"))
    # Dev problems of the unseen kinds would show what the new data teaches, and not the head.
    train, dev = (
        [p for p in train if re.match(arguments.unseen, p[0].id)],
        [p for p in dev if not re.match(arguments.unseen, p[0].id)],
    )
    by_source: defaultdict[str, list[Beam]] = defaultdict(list)
    for example, quantities in rng.sample(dev, len(dev)):
        if len(by_source[example.source]) < DEV_PER_SOURCE:
            by_source[example.source].append(searched(search, example, quantities))
    held_out = [beam for own in by_source.values() for beam in own]
    beams = [searched(search, *problem) for problem in rng.sample(train, min(len(train), arguments.problems))]
    beams = [beam for beam in beams if beam.is_right.any() and not beam.is_right.all()]
    print(f"{len(beams)} beams with right and wrong trees to train on, {len(held_out)} dev problems")
    report("in the beam", held_out, None)
    report("decoder alone", held_out, verifier)

    optimiser = torch.optim.AdamW(verifier.parameters(), RATE)
    for epoch in range(1, EPOCHS + 1):
        for count, beam in enumerate(rng.sample(beams, len(beams)), 1):
            scores = verifier.train()(beam)
            (scores.logsumexp(0) - scores[beam.is_right].logsumexp(0)).backward()
            if count % BATCH == 0:
                optimiser.step()
                optimiser.zero_grad()
        report(f"epoch {epoch}", held_out, verifier)


if __name__ == "__main__":
    main()
