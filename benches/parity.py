"""Compares Rust with PyTorch, int8 with float, and a checkpoint with its bundle, on dev problems.

python benches/parity.py DATA CORPUS BUNDLE LANGUAGE [RUN]
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from serving import SETS, dev_problems

Rows = dict[tuple[str, str], dict[str, Any]]
TRAINER = Path(__file__).parents[1] / "models/training/run"
PROBLEMS = 300


def by_id(lines: str) -> Rows:
    return {(row["source"], row["id"]): row for row in map(json.loads, lines.splitlines())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "corpus", "bundle"):
        parser.add_argument(name, type=Path)
    parser.add_argument("language")
    parser.add_argument("run", type=Path, nargs="?", help="the run that the bundle was exported from")
    parser.add_argument("--binary", default="showwork")
    arguments = parser.parse_args()
    sample = {(row["source"], row["id"]): row for row in dev_problems(arguments.corpus, PROBLEMS, arguments.language)}

    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder) / "rows.jsonl"
        rust = {}
        for precision in ("float", "int8"):
            flags = ["--split", "dev", "--model", arguments.bundle, "--precision", precision, "--predictions", scratch]
            subprocess.run([arguments.binary, "eval", arguments.data, *SETS, *flags], check=True)
            rust[precision] = by_id(scratch.read_text())
            print(f"{precision}: answer {100 * sum(rust[precision][key]['right'] for key in sample) / PROBLEMS:.1f}")

        scratch.write_text("".join(json.dumps(row) + "\n" for row in sample.values()))
        for model in filter(None, (arguments.bundle, arguments.run)):
            pytorch = by_id(
                subprocess.check_output(
                    [TRAINER, "predict", model, scratch, "--language", arguments.language], text=True
                )
            )
            same = sum(pytorch[key]["prefix"] == rust["float"][key]["likeliest"] for key in sample)
            gold = sum(pytorch[key]["prefix"] == sample[key]["prefix"] for key in sample)
            print(
                f"PyTorch on {model}: same as Rust {100 * same / PROBLEMS:.1f}, gold tree {100 * gold / PROBLEMS:.1f}"
            )


if __name__ == "__main__":
    main()
