"""The shape of a model. It is stored in checkpoints and manifests, so that either can rebuild the model."""

from dataclasses import dataclass

ARITHMETIC = ("+", "-", "*", "/", "^")
OPERATORS = (*ARITHMETIC, "=", ";")
UNKNOWNS = ("x", "y", "z", "w")
OTHER_CONSTANT = "?"
ROUNDINGS = ("none", "up", "down")
ROOT, LEFT, RIGHT = range(3)

# The ranges of the reader's quantity features; see docs/bundle.md.
KINDS, RANKS, SIZES = 4, 16, 6


@dataclass(frozen=True)
class Config:
    encoder: str
    vocabulary: int
    positions: int
    width: int
    heads: int
    inner_width: int
    layers: int
    retriever_layers: int  # The retriever reads these lower layers; prompts enter above them.
    prompts: int
    symbols: list[str]  # Operators first, in the order of OPERATORS.
    refusals: list[str]
    formulas: list[str]  # The common-sense step first.
    relations: list[str]  # Per formula.
    operators: list[str | None]  # Per formula.
    random_prompts: bool = False  # The paper's ablation: prompts that the retriever did not choose.
