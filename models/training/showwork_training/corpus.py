"""Reads what `showwork prepare` writes. All reading of numbers has been done by then."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import MISSING, dataclass, fields, replace
from pathlib import Path
from typing import Any, Self

from .config import BASIC_FEATURES
from .errors import InputError, read_versioned

FORMAT_VERSION, SPREAD_VERSION = 2, 1
QUANTITY_MARK = "\ufffc"
SPREAD_FILE = "spread.json"


@dataclass(frozen=True)
class Formula:
    id: str
    relation: str
    operator: str | None  # None for the common-sense step, which fits every operator.
    roles: dict[str, list[str]]  # Per language: the names of the result and of the two operands.


@dataclass(frozen=True)
class Example:
    source: str
    id: str
    language: str
    masked: str
    quantities: list[dict[str, int]]  # Each one's features, by name.
    prefix: list[str]  # Empty for a problem that must be refused.
    accepted: list[list[str]]  # Per node, every token with the right value.
    formulas: list[str | None] | None
    rounding: str | None  # Known only where the result is not whole.
    refusal: str | None
    answers: list[str]
    spread: bool = False  # The formulas are an earlier model's.

    def key(self) -> str:
        """Names the problem and its target, whatever `prepare` run they came from."""
        return hashlib.sha256(" ".join([self.masked, *self.prefix]).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class Corpus:
    reader_version: int
    symbols: list[str]
    refusals: list[str]
    formulas: list[Formula]
    features: dict[str, int]
    train: list[Example]
    dev: list[Example]

    def inventories(self) -> dict[str, Any]:
        """The fields of a model's configuration that the corpus decides."""
        return {
            "symbols": self.symbols,
            "refusals": self.refusals,
            "formulas": [formula.id for formula in self.formulas],
            "relations": [formula.relation for formula in self.formulas],
            "operators": [formula.operator for formula in self.formulas],
            "features": self.features,
        }

    def only(self, languages: Sequence[str]) -> Self:
        train, dev = ([e for e in examples if e.language in languages] for examples in (self.train, self.dev))
        return replace(self, train=train, dev=dev)


def read_examples(path: Path) -> list[Example]:
    try:
        lines = path.read_text(encoding="utf-8").split("\n")
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}") from error
    examples = []
    for number, line in enumerate(lines, 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            row["quantities"] = [{k: v for k, v in q.items() if k != "value"} for q in row["quantities"]]
            if "language" not in row:  # Format 1 did not record it.
                row["language"] = "zh" if any("\u4e00" <= c <= "\u9fff" for c in row["masked"]) else "en"
            examples.append(Example(**{f.name: row[f.name] for f in fields(Example) if f.default is MISSING}))
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            raise InputError(f"{path}, line {number}: not a prepared problem ({error!r})") from error
    return examples


def with_spread_labels(examples: list[Example], file: Path) -> list[Example]:
    labels = read_versioned(file, SPREAD_VERSION)["formulas"] if file.exists() else {}
    return [
        replace(example, formulas=labels[example.key()], spread=True)
        if not example.formulas and example.key() in labels
        else example
        for example in examples
    ]


def read_corpus(folder: Path) -> Corpus:
    header = read_versioned(folder / "corpus.json", FORMAT_VERSION)
    try:
        return Corpus(
            reader_version=header["reader_version"],
            symbols=header["symbols"],
            refusals=header["refusals"],
            formulas=[Formula(**formula) for formula in header["formulas"]],
            features=header.get("features", BASIC_FEATURES),
            train=with_spread_labels(read_examples(folder / "train.jsonl"), folder / SPREAD_FILE),
            dev=read_examples(folder / "dev.jsonl"),
        )
    except (KeyError, TypeError) as error:
        raise InputError(f"{folder / 'corpus.json'}: not a corpus header ({error!r})") from error
