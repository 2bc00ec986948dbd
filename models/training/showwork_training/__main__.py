"""The command line: `python -m showwork_training train | spread | export | predict`."""

import argparse
import json
import sys
from dataclasses import fields
from pathlib import Path
from typing import Any

import torch

from . import bundle, checkpoint, pretrained, search, spreading, stage
from .checkpoint import Progress, Trained
from .corpus import read_corpus, read_examples
from .errors import InputError
from .growth import fit_to_corpus
from .refit import refit


def load(folder: Path) -> Trained:
    """A run's checkpoint, or a bundle."""
    return checkpoint.load(folder)[0] if (folder / checkpoint.FILE).exists() else bundle.read(folder)


def train(arguments: argparse.Namespace) -> None:
    given: dict[str, Any] = vars(arguments) | {"weights": dict(arguments.weight)}
    settings = stage.Settings(**{field.name: given[field.name] for field in fields(stage.Settings)})
    torch.manual_seed(settings.seed)
    corpus, progress = read_corpus(arguments.corpus), Progress()
    arguments.run.mkdir(parents=True, exist_ok=True)
    if (arguments.run / checkpoint.FILE).exists():
        trained, progress = checkpoint.load(arguments.run)
        print(f"Resuming {arguments.run} at minute {progress.seconds / 60:.1f}")
    elif arguments.start:
        trained = load(arguments.start)
    else:
        shape = arguments.encoder, arguments.layers, arguments.prompts, arguments.random_prompts
        model, tokenizer = pretrained.new_model(corpus, *shape)
        trained = Trained(model, tokenizer, corpus.reader_version)
    if fit_to_corpus(trained, corpus):
        progress.optimiser = None
    if not stage.train(trained, progress, corpus, settings, arguments.run):
        sys.exit("Stopped early. The same command resumes the stage.")
    bundle.write(trained, arguments.run / "bundle")
    refit(arguments.run / "bundle", arguments.data)


def spread(arguments: argparse.Namespace) -> None:
    trained, corpus = load(arguments.model), read_corpus(arguments.corpus)
    fit_to_corpus(trained, corpus)
    print("Labelled {} of {} problems.".format(*spreading.spread(trained, corpus, arguments.corpus)))


def export(arguments: argparse.Namespace) -> None:
    bundle.write(load(arguments.model), arguments.output)
    refit(arguments.output, arguments.data)


def predict(arguments: argparse.Namespace) -> None:
    trained = load(arguments.model)
    solver = search.Search(trained.model, trained.tokenizer)
    for example in read_examples(arguments.problems):
        prefix = solver.best(example, arguments.beam_width)
        print(json.dumps({"source": example.source, "id": example.id, "prefix": prefix}), flush=True)


def source_weight(text: str) -> tuple[str, float]:
    source, _, weight = text.partition("=")
    return source, float(weight)


def positive(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be above zero")
    return float(text)


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="showwork_training", description=__doc__)
    commands = top.add_subparsers(required=True)
    defaults = stage.Settings(minutes=90)

    exporting = argparse.ArgumentParser(add_help=False)
    exporting.add_argument("--data", type=Path, help="the data sets, on which to train templates and fit confidence")

    command = commands.add_parser("train", parents=[exporting], help="run or resume one stage, then export RUN/bundle")
    command.set_defaults(action=train)
    command.add_argument("corpus", type=Path, help="a folder from `showwork prepare`")
    command.add_argument("run", type=Path, help="the stage's folder; a checkpoint in it is resumed")
    command.add_argument("--start", type=Path, help="a bundle or an earlier run to go on from")
    command.add_argument("--minutes", type=positive, default=defaults.minutes, help="the stage's time budget")
    command.add_argument("--steps", type=int, help="a budget in steps, in place of the clock")
    command.add_argument("--weight", type=source_weight, action="append", default=[], metavar="SOURCE=TIMES")
    for name in ("batch_size", "encoder_rate", "head_rate", "weight_decay", "dropout", "dev_points", "seed"):
        value = getattr(defaults, name)
        command.add_argument(f"--{name.replace('_', '-')}", type=type(value), default=value, help=f"default {value}")
    new = command.add_argument_group("a new model")
    new.add_argument("--encoder", default=pretrained.DEFAULT_ENCODER, help="a hub name, a folder, or `tiny`")
    new.add_argument("--layers", type=int, default=pretrained.DEFAULT_LAYERS, help="how many lower layers to keep")
    new.add_argument("--prompts", type=int, default=3, help="retrieved formulas placed behind the problem")
    new.add_argument("--random-prompts", action="store_true", help="draw them at random, as an ablation")

    command = commands.add_parser("spread", help="label a corpus's training problems where a model is sure")
    command.set_defaults(action=spread)
    command.add_argument("model", type=Path)
    command.add_argument("corpus", type=Path)

    command = commands.add_parser(
        "export", parents=[exporting], help="write a run's checkpoint, or a bundle, as a bundle"
    )
    command.set_defaults(action=export)
    command.add_argument("model", type=Path)
    command.add_argument("output", type=Path)

    command = commands.add_parser("predict", help="print the likeliest expression for each prepared problem")
    command.set_defaults(action=predict)
    command.add_argument("model", type=Path)
    command.add_argument("problems", type=Path, help="such as CORPUS/dev.jsonl")
    command.add_argument("--beam-width", type=int, default=5)
    return top


def main(words: list[str] | None = None) -> None:
    arguments = parser().parse_args(words)
    torch.set_flush_denormal(True)
    try:
        arguments.action(arguments)
    except (InputError, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
