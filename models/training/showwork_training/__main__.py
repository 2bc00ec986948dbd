"""The command line: `python -m showwork_training train | spread | export | predict`."""

import argparse
import json
import sys
from dataclasses import fields, replace
from pathlib import Path

import torch

from . import bundle, checkpoint, pretrained, search, spreading, stage
from .checkpoint import Progress, Trained
from .config import LANGUAGES
from .corpus import read_corpus, read_examples
from .errors import InputError
from .growth import fit_to_corpus
from .recipe import Recipe, read_recipe
from .refit import refit

DEFAULT_RECIPE = Path(__file__).parents[1] / "recipes/both.toml"


def load(folder: Path, language: str | None) -> Trained:
    """A run's checkpoint, or a bundle's network. With a language, it is from then on for that one alone."""
    trained = checkpoint.load(folder)[0] if (folder / checkpoint.FILE).exists() else bundle.read(folder, language)
    if language and language not in trained.languages:
        raise InputError(f"{folder}: it has no network for {language}")
    return replace(trained, languages=[language]) if language else trained


def train(arguments: argparse.Namespace) -> None:
    given = {field.name: getattr(arguments, field.name, None) for field in fields(Recipe)}
    overruled = {name: value for name, value in given.items() if value is not None}
    recipe = read_recipe(arguments.recipe, overruled, dict(arguments.weight))
    torch.manual_seed(recipe.seed)
    torch.set_num_threads(recipe.threads or torch.get_num_threads())
    corpus, progress = read_corpus(arguments.corpus).only(recipe.languages), Progress()
    arguments.run.mkdir(parents=True, exist_ok=True)
    if (arguments.run / checkpoint.FILE).exists():
        trained, progress = checkpoint.load(arguments.run)
        print(f"Resuming {arguments.run} at minute {progress.seconds / 60:.1f}")
    elif arguments.start:
        trained = load(arguments.start, recipe.language)
    else:
        trained = Trained(*pretrained.new_model(corpus, recipe), corpus.reader_version, languages=recipe.languages)
    if fit_to_corpus(trained, corpus):
        progress.optimiser = None
    if not stage.train(trained, progress, corpus, recipe, arguments.run):
        sys.exit("Stopped early. The same command resumes the stage.")
    bundle.write(trained, arguments.run / "bundle")
    refit(arguments.run / "bundle", arguments.data, arguments.problems)


def spread(arguments: argparse.Namespace) -> None:
    trained, corpus = load(arguments.model, arguments.language), read_corpus(arguments.corpus)
    fit_to_corpus(trained, corpus)
    print("Labelled {} of {} problems.".format(*spreading.spread(trained, corpus, arguments.corpus)))


def export(arguments: argparse.Namespace) -> None:
    bundle.write(load(arguments.model, arguments.language), arguments.output)
    refit(arguments.output, arguments.data, arguments.problems)


def predict(arguments: argparse.Namespace) -> None:
    trained = load(arguments.model, arguments.language)
    solver = search.Search(trained.model, trained.tokenizer)
    for example in (e for e in read_examples(arguments.problems) if e.language in trained.languages):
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

    choosing = argparse.ArgumentParser(add_help=False)
    choosing.add_argument("--language", choices=LANGUAGES, help="whose network, in a bundle that has one for each")
    exporting = argparse.ArgumentParser(add_help=False, parents=[choosing])
    exporting.add_argument("--data", type=Path, help="the data sets, on which to train templates and fit confidence")
    exporting.add_argument("--problems", type=Path, help="the model-written problems, whose dev batches join that fit")

    command = commands.add_parser("train", parents=[exporting], help="run or resume one stage, then export RUN/bundle")
    command.set_defaults(action=train)
    command.add_argument("corpus", type=Path, help="a folder from `showwork prepare`")
    command.add_argument("run", type=Path, help="the stage's folder; a checkpoint in it is resumed")
    command.add_argument("--recipe", type=Path, default=DEFAULT_RECIPE, help="a TOML file, which flags overrule")
    command.add_argument("--start", type=Path, help="a bundle or an earlier run to go on from")
    command.add_argument("--minutes", type=positive, help="the stage's time budget")
    command.add_argument("--steps", type=int, help="a budget in steps, in place of the clock")
    command.add_argument("--weight", type=source_weight, action="append", default=[], metavar="SOURCE=TIMES")
    for name in ("batch_size", "encoder_rate", "head_rate", "weight_decay", "dropout", "dev_points", "seed"):
        command.add_argument(f"--{name.replace('_', '-')}", type=type(getattr(Recipe, name)))
    command.add_argument("--threads", type=int, help="on the CPU")
    new = command.add_argument_group("a new model")
    new.add_argument("--encoder", help="a hub name, a folder, or `tiny`")
    new.add_argument("--layers", type=int, help="how many lower layers to keep")
    new.add_argument("--prompts", type=int, help="retrieved formulas placed behind the problem")
    new.add_argument("--random-prompts", action="store_true", default=None, help="draw them at random, as an ablation")

    command = commands.add_parser(
        "spread", parents=[choosing], help="label a corpus's training problems where a model is sure"
    )
    command.set_defaults(action=spread)
    command.add_argument("model", type=Path)
    command.add_argument("corpus", type=Path)

    command = commands.add_parser(
        "export", parents=[exporting], help="write a run's checkpoint, or a bundle's network, into a bundle"
    )
    command.set_defaults(action=export)
    command.add_argument("model", type=Path)
    command.add_argument("output", type=Path)

    command = commands.add_parser(
        "predict", parents=[choosing], help="print the likeliest expression for each prepared problem"
    )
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
