"""A model with what is known about its training, as it is kept between and during stages."""

import pickle
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from tokenizers import Tokenizer

from .config import LANGUAGES, Config
from .errors import InputError
from .model import LogicSolver

FORMAT_VERSION = 2
FILE = "checkpoint.pt"


@dataclass
class Trained:
    model: LogicSolver
    tokenizer: Tokenizer
    reader_version: int
    sources: list[str] = field(default_factory=list)
    problems_seen: int = 0
    languages: list[str] = field(default_factory=lambda: list(LANGUAGES))


@dataclass
class Progress:
    """How far a stage has come."""

    seconds: float = 0.0
    steps: int = 0
    optimiser: dict[int, Any] | None = None


def save(folder: Path, trained: Trained, progress: Progress) -> None:
    state = vars(trained) | {
        "format_version": FORMAT_VERSION,
        "config": asdict(trained.model.config),
        "model": trained.model.state_dict(),
        "tokenizer": trained.tokenizer.to_str(),
        "progress": vars(progress),
    }
    # Renamed into place, so that a stage that is killed leaves a whole checkpoint.
    partial = folder / f"{FILE}.partial"
    torch.save(state, partial)
    partial.replace(folder / FILE)


def load(folder: Path) -> tuple[Trained, Progress]:
    try:
        state = torch.load(folder / FILE, map_location="cpu", weights_only=True)
    except (OSError, RuntimeError, EOFError, pickle.UnpicklingError) as error:
        raise InputError(f"{folder / FILE}: {error}") from error
    if state["format_version"] > FORMAT_VERSION:
        raise InputError(f"{folder / FILE}: format version {state['format_version']} is newer than this release reads")
    model = LogicSolver(Config(**state["config"]))
    model.load_state_dict(state["model"])
    tokenizer = Tokenizer.from_str(state["tokenizer"])
    known = {name: state[name] for name in ("reader_version", "sources", "problems_seen", "languages") if name in state}
    return Trained(model, tokenizer, **known), Progress(**state["progress"])
