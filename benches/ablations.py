"""Trains small models at one budget, and prints their accuracy on real dev problems.

python benches/ablations.py DATA CORPUS
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

TRAINER = Path(__file__).parents[1] / "models/training/run"
CHINESE, ENGLISH, STORIES = ("intermwp", "math23k"), ("mawps", "fomas"), ("generated", "questions")
# Per variant: the sources trained on, the trainer's flags, and the dev sets scored.
VARIANTS = {
    "no prompts": (CHINESE, "--prompts 0", CHINESE),
    "3 random": (CHINESE, "--prompts 3 --random-prompts", CHINESE),
    **{f"{count} retrieved": (CHINESE, f"--prompts {count}", CHINESE) for count in (1, 2, 3, 4)},
    "without stories": (CHINESE + ENGLISH, "", CHINESE + ENGLISH),
    "with stories": (CHINESE + ENGLISH + STORIES, "", CHINESE + ENGLISH),
}


def part_of(corpus: Path, sources: tuple[str, ...], folder: Path) -> None:
    """The spread labels are left behind, since a model with three prompts made them."""
    (folder / "corpus.json").write_bytes((corpus / "corpus.json").read_bytes())
    (folder / "dev.jsonl").touch()
    with (corpus / "train.jsonl").open("rb") as lines:
        (folder / "train.jsonl").write_bytes(b"".join(line for line in lines if json.loads(line)["source"] in sources))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("variants", nargs="*", default=list(VARIANTS), help=", ".join(VARIANTS))
    parser.add_argument("--binary", default="showwork")
    parser.add_argument("--steps", default="300")
    parser.add_argument("--layers", default="3")
    arguments = parser.parse_args()
    for name in arguments.variants:
        sources, flags, sets = VARIANTS[name]
        with tempfile.TemporaryDirectory() as folder:
            part_of(arguments.corpus, sources, Path(folder))
            budget = ["--steps", arguments.steps, "--layers", arguments.layers, "--dev-points", "0"]
            subprocess.run(
                [TRAINER, "train", folder, folder, *budget, *flags.split()], check=True, stdout=subprocess.DEVNULL
            )
            print(name, flush=True)
            model = ["--model", f"{folder}/bundle", "--split", "dev", "--engine", "logic"]
            subprocess.run([arguments.binary, "eval", arguments.data, *sets, *model], check=True)


if __name__ == "__main__":
    main()
