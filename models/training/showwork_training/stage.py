"""One stage of training: a time budget, checkpoints on the way, and a dev curve."""

import json
import random
import signal
import threading
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import torch
from tqdm import tqdm

from . import checkpoint
from .batches import Batcher, Item
from .checkpoint import Progress, Trained
from .corpus import Corpus
from .errors import InputError
from .forcing import run_batch
from .model import LogicSolver
from .optimiser import Optimiser
from .recipe import Recipe
from .sampling import by_length, endless_batches

WARM_UP_STEPS = 60
CHECKPOINT_SECONDS = 240
CURVE_PROBLEMS_PER_SOURCE = 200


def has_fast_bfloat16(device: torch.device) -> bool:
    """Without hardware support, bf16 is several times slower than fp32."""
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    cpu_info = Path("/proc/cpuinfo")
    return cpu_info.exists() and "avx512_bf16" in cpu_info.read_text()


@torch.no_grad()
def measure(model: LogicSolver, batcher: Batcher, items: Sequence[Item]) -> dict[str, float]:
    """Teacher-forced percentages per source. A whole tree must match, so they lie under answer accuracy."""
    model.eval()
    figures: defaultdict[str, list[float]] = defaultdict(list)
    for group in by_length(items, 32):
        outcome = run_batch(model, batcher.batch(group).to(model.refusal.bias.device))
        for item, loss, tree, formulas, refusal in zip(group, *(part.tolist() for part in outcome), strict=True):
            figures["loss"].append(loss)
            figures[item.example.source].append(100 * (refusal if item.example.refusal else tree))
            if item.example.formulas:
                figures[f"{item.example.source} formulas"].append(100 * formulas)
    model.train()
    return {name: round(sum(values) / len(values), 2) for name, values in sorted(figures.items())}


def curve_sample(items: Sequence[Item]) -> list[Item]:
    by_source: defaultdict[str, list[Item]] = defaultdict(list)
    for item in items:
        by_source[item.example.source].append(item)
    return [item for group in by_source.values() for item in group[:CURVE_PROBLEMS_PER_SOURCE]]


def train(trained: Trained, progress: Progress, corpus: Corpus, recipe: Recipe, folder: Path) -> bool:
    """Trains until the budget is spent (True), or until a signal asks to stop (False)."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    model, bfloat16 = trained.model.to(device).train(), has_fast_bfloat16(device)
    model.set_dropout(recipe.dropout)
    batcher, weights = Batcher(model.config, trained.tokenizer), recipe.weights
    items, dev = (
        [item for item in map(batcher.item, examples) if len(item.tokens) <= model.config.positions]
        for examples in (corpus.train, corpus.dev)
    )
    items, dev = [item for item in items if weights.get(item.example.source, 1) > 0], curve_sample(dev)
    if not items:
        raise InputError("the corpus has no training problem with a weight above zero")
    trained.sources = sorted({*trained.sources, *(item.example.source for item in items)})
    trained.reader_version = corpus.reader_version
    optimiser = Optimiser(model, recipe, torch.bfloat16 if bfloat16 else torch.float32)
    # A new optimiser warms up, also where a stage is resumed on a corpus that has grown the model.
    cold_start = 0 if progress.optimiser else progress.steps
    if progress.optimiser:
        optimiser.restore(progress.optimiser)

    def share_done() -> float:
        return progress.steps / recipe.steps if recipe.steps else progress.seconds / (60 * recipe.minutes)

    def save() -> None:
        progress.optimiser = optimiser.state()
        checkpoint.save(folder, trained, progress)

    stop = threading.Event()
    handlers = {number: signal.signal(number, lambda *_: stop.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    rng = random.Random(recipe.seed + trained.problems_seen)
    batches = endless_batches(items, batcher, recipe.batch_size, weights, rng)
    started, saved, loss = time.monotonic() - progress.seconds, progress.seconds, 0.0
    points = int(share_done() * recipe.dev_points)
    layout = "{percentage:3.0f}%|{bar}| {elapsed}<{remaining}{postfix}"
    with tqdm(total=1.0, initial=min(1, share_done()), bar_format=layout, mininterval=10) as bar:
        while share_done() < 1 and not stop.is_set():
            group = next(batches)
            with torch.autocast(device.type, torch.bfloat16, enabled=bfloat16):
                mean_loss = run_batch(model, batcher.batch(group).to(device)).loss.mean()
            torch.autograd.backward(mean_loss)
            torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0, error_if_nonfinite=True)
            warmth = (progress.steps - cold_start + 1) / WARM_UP_STEPS
            optimiser.step(min(warmth, (1 - share_done()) / recipe.decay_share, 1), progress.steps)

            progress.steps, progress.seconds = progress.steps + 1, time.monotonic() - started
            trained.problems_seen += len(group)
            loss = 0.98 * loss + 0.02 * mean_loss.item() if loss else mean_loss.item()
            bar.set_postfix_str(f"{trained.problems_seen} problems, loss {loss:.2f}", refresh=False)
            bar.update(min(1, share_done()) - bar.n)
            if share_done() * recipe.dev_points >= points + 1:
                points = int(share_done() * recipe.dev_points)
                point = {"minutes": round(progress.seconds / 60, 1), "problems": trained.problems_seen}
                line = json.dumps(point | measure(model, batcher, dev))
                bar.write(line)
                with (folder / "curve.jsonl").open("a", encoding="utf-8") as curve:
                    print(line, file=curve)
            if progress.seconds - saved > CHECKPOINT_SECONDS:
                save()
                saved = progress.seconds
    save()
    for number, handler in handlers.items():
        signal.signal(number, handler)
    return share_done() >= 1
