"""What a stage trains on, how fast and for how long. A TOML file sets it, and flags overrule the file."""

import tomllib
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from .config import LANGUAGES
from .errors import InputError


@dataclass(frozen=True)
class Recipe:
    language: str | None = None  # None trains one network for both.
    minutes: float = 90.0
    steps: int | None = None  # Replaces the clock, for a run that must repeat exactly.
    batch_size: int = 32
    encoder_rate: float = 2e-4
    head_rate: float = 6e-4
    weight_decay: float = 0.05
    rotate: bool = False  # Adam works on each matrix in the eigenbasis of its gradients.
    dropout: float = 0.05
    decay_share: float = 0.7  # The rate falls linearly to zero over this last share of the stage.
    dev_points: int = 6
    seed: int = 0
    threads: int | None = None
    weights: dict[str, float] = field(default_factory=dict)  # Times that a source is seen per pass, if not once.

    # The shape of a new model.
    encoder: str = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
    layers: int = 6
    prompts: int = 3
    random_prompts: bool = False

    @property
    def languages(self) -> list[str]:
        return [self.language] if self.language else list(LANGUAGES)


def read_recipe(file: Path, overruled: dict[str, Any], weights: dict[str, float]) -> Recipe:
    try:
        recipe = Recipe(**tomllib.loads(file.read_text(encoding="utf-8-sig")))
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"{file}: {error}") from error
    if recipe.language not in (None, *LANGUAGES):
        raise InputError(f"{file}: language must be {' or '.join(LANGUAGES)}")
    return replace(recipe, **overruled, weights=recipe.weights | weights)
