"""The shape of a model. It is stored in checkpoints and manifests, so that either can rebuild the model."""

from dataclasses import dataclass, field

JOINING = ("=", ";")
COMPARING = ("<", "<=", ">", ">=")
# A model has the first seven or more, in this order.
OPERATORS = ("+", "-", "*", "/", "^", *JOINING, "div", "mod", "gcd", "lcm", "min", "max", *COMPARING)
ARITHMETIC = tuple(operator for operator in OPERATORS if operator not in JOINING + COMPARING)
UNKNOWNS = ("x", "y", "z", "w")
OTHER_CONSTANT = "?"
ROUNDINGS = ("none", "up", "down")
LANGUAGES = ("zh", "en")
ROOT, LEFT, RIGHT = range(3)

# The features that every model has, and how many values each takes; see docs/bundle.md.
BASIC_FEATURES = {"kind": 4, "rank": 16, "size": 6}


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
    features: dict[str, int] = field(default_factory=BASIC_FEATURES.copy)  # The basic ones first.

    @property
    def operator_count(self) -> int:
        return sum(symbol in OPERATORS for symbol in self.symbols)
