"""Finds expressions for problems that have only an answer, among showwork's own candidates.

    python data/find_expressions.py ccf/train.csv replies.jsonl --showwork target/release/showwork

The CSV's columns are id, text and answer. Without `--showwork`, the replies of an earlier run are read again.
It prints an `ID EXPRESSION` line for each problem where a candidate gives the stated answer.
"""

import argparse
import csv
import json
import math
import re
import subprocess
import tempfile
import unicodedata
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

SEARCH = ["--json", "--engine", "logic", "--beam-width", "12", "--alternatives", "5", "--threads", "1"]
# Many wrong expressions give a small whole number, so such a match needs more of the model's belief.
SMALL_ANSWER = 20
LEAST_CONFIDENCE_IF_SMALL = 0.05
LEAST_CONFIDENCE = 0.002
ASKS_FOR_ROUNDING = re.compile("保留|精确到|约")
ROUNDS_UP = re.compile("至少|最少")
ROUNDS_DOWN = re.compile("最多|至多")
PLAIN_INFIX = re.compile(r"[0-9x.%+\-*/()= ]+")


@dataclass
class Problem:
    id: str
    text: str
    answer: str


def read_problems(path: Path) -> list[Problem]:
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [Problem(id, text, unicodedata.normalize("NFKC", answer)) for id, text, answer in csv.reader(file)]


def solve(showwork: Path, problems: list[Problem], replies: Path) -> None:
    with tempfile.TemporaryDirectory() as folder, replies.open("wb") as output:
        texts = Path(folder) / "problems.jsonl"
        texts.write_text("".join(json.dumps({"problem": problem.text}) + "\n" for problem in problems))
        subprocess.run([showwork, "solve", "--file", texts, *SEARCH], stdout=output, check=True)


def value_of(answer: str) -> Fraction:
    """Reads `12`, `0.5`, `3/4`, `15%` and the mixed number `2_2/3`."""
    if answer.endswith("%"):
        return Fraction(answer[:-1]) / 100
    return sum((Fraction(part) for part in answer.split("_")), Fraction(0))


def rounds_to_answer(value: Fraction, problem: Problem) -> bool:
    stated = value_of(problem.answer)
    if ROUNDS_UP.search(problem.text) and math.ceil(value) == stated:
        return True
    if ROUNDS_DOWN.search(problem.text) and math.floor(value) == stated:
        return True
    if "/" in problem.answer or not ASKS_FOR_ROUNDING.search(problem.text):
        return False
    last_place = value_of(re.sub(r"\d(?=%?$)", "1", re.sub(r"\d", "0", problem.answer)))
    return abs(value - stated) <= min(last_place / 2, stated / 20)


def gives_answer(candidate: dict[str, Any], problem: Problem, is_first: bool) -> bool:
    answers = candidate.get("answers") or []
    if len(answers) != 1 or answers[0]["exact"] is None:
        return False
    exact = Fraction(answers[0]["exact"])
    unrounded = Fraction(answers[0]["unrounded"] or exact)
    stated = value_of(problem.answer)
    if unrounded == stated:
        return True
    # A rounded match is weak evidence, so only the model's first choice may have one.
    return is_first and (exact == stated or rounds_to_answer(unrounded, problem))


def find_expression(problem: Problem, reply: dict[str, Any]) -> str | None:
    stated = value_of(problem.answer)
    is_small = stated.denominator == 1 and stated <= SMALL_ANSWER
    least_confidence = LEAST_CONFIDENCE_IF_SMALL if is_small else LEAST_CONFIDENCE
    for rank, candidate in enumerate([reply, *reply.get("alternatives", [])]):
        if not gives_answer(candidate, problem, is_first=rank == 0):
            continue
        if rank > 0 and candidate["confidence"] < least_confidence:
            continue
        expression: str = candidate["infix"].replace("×", "*").replace("÷", "/")
        if PLAIN_INFIX.fullmatch(expression):
            return expression
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("problems", type=Path)
    parser.add_argument("replies", type=Path)
    parser.add_argument("--showwork", type=Path, help="the binary that writes the replies")
    arguments = parser.parse_args()
    problems = read_problems(arguments.problems)
    if arguments.showwork:
        solve(arguments.showwork, problems, arguments.replies)
    with arguments.replies.open(encoding="utf-8") as lines:
        for line in lines:
            reply = json.loads(line)
            problem = problems[reply["line"] - 1]
            if expression := find_expression(problem, reply):
                print(problem.id, expression)


if __name__ == "__main__":
    main()
