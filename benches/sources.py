"""Trains a small network without each source in turn, and prints its answer accuracy on dev as a table.

python benches/sources.py DATA CORPUS LANGUAGE
"""

import argparse
import json
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean

ROOT = Path(__file__).parents[1]
TRAINER = ROOT / "models/training/run"
SOURCES = {"en": ("written", "worlds", "tinygsm", "math23k_en"), "zh": ("written", "worlds", "ccf")}
DEV_SETS = {"en": ("ew10k", "written", "questions", "tinygsm"), "zh": ("math23k", "written", "questions", "ccf")}
UNIT_FEATURES = ("dimension", "per", "scale", "to_asked", "asked")
BUDGET = ("--layers", "3", "--encoder-rate", "2e-4", "--head-rate", "6e-4", "--dev-points", "0")


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)


def copy_corpus(corpus: Path, folder: Path, dropped_features: tuple[str, ...]) -> None:
    header = json.loads((corpus / "corpus.json").read_bytes())
    header["features"] = {name: count for name, count in header["features"].items() if name not in dropped_features}
    (folder / "corpus.json").write_text(json.dumps(header), encoding="utf-8")
    (folder / "train.jsonl").symlink_to((corpus / "train.jsonl").resolve())
    (folder / "dev.jsonl").touch()


def accuracies(arguments: argparse.Namespace, flags: list[str], dropped_features: tuple[str, ...]) -> list[float]:
    language, sets = arguments.language, DEV_SETS[arguments.language]
    with tempfile.TemporaryDirectory() as name:
        folder, recipe = Path(name), ROOT / f"models/training/recipes/{language}.toml"
        copy_corpus(arguments.corpus, folder, dropped_features)
        run(TRAINER, "train", folder, folder, "--recipe", recipe, "--steps", arguments.steps, *BUDGET, *flags)
        files = ("--problems", ROOT / "data/problems", "--model", folder / "bundle", "--predictions", folder / "out")
        run(arguments.binary, "eval", arguments.data, *sets, *files, "--split", "dev", "--engine", "logic")
        outcomes = defaultdict(list)
        for row in map(json.loads, (folder / "out").read_bytes().splitlines()):
            if row["reply"]["problem_language"] == language:
                outcomes[row["source"]].append(row["right"])
    return [100 * mean(outcomes[source]) for source in sets]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("language", choices=SOURCES)
    parser.add_argument("--binary", default="showwork")
    parser.add_argument("--steps", default="250")
    arguments = parser.parse_args()
    variants: dict[str, tuple[list[str], tuple[str, ...]]] = {
        "Everything": ([], ()),
        "Everything, with another seed": (["--seed", "1"], ()),
        **{f"Without `{source}`": (["--weight", f"{source}=0"], ()) for source in SOURCES[arguments.language]},
        "Without the unit features": ([], UNIT_FEATURES),
    }
    print("| Trained on |", " | ".join(DEV_SETS[arguments.language]), "|")
    for name, (flags, dropped_features) in variants.items():
        figures = accuracies(arguments, flags, dropped_features)
        print(f"| {name} |", " | ".join(f"{figure:.1f}" for figure in figures), "|", flush=True)


if __name__ == "__main__":
    main()
