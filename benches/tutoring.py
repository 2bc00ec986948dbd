"""Checks generated working, with and without a fault, and hints, on 500 dev problems.

python benches/tutoring.py http://127.0.0.1:8080 CORPUS
"""

import json
import operator
import random
import re
import sys
import urllib.request
from collections import Counter
from fractions import Fraction
from pathlib import Path
from typing import Any

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SIGNS = {"+": "+", "-": "-", "*": "×", "/": "÷"}
FAULTS = ("arithmetic_slip", "swapped_operands", "wrong_operation", "missed_last_step", "unneeded_number")
PROBLEMS = 500
TIME_OF_DAY = 10  # Of the feature `dimension`.


def post(url: str, body: dict[str, Any]) -> dict[str, Any]:
    request = urllib.request.Request(url, json.dumps(body).encode(), {"content-type": "application/json"})
    with urllib.request.urlopen(request, timeout=60) as reply:
        return json.load(reply)


def spelled(value: Fraction) -> str:
    text = f"{float(value):.6f}".rstrip("0").rstrip(".") if 10**6 % value.denominator == 0 else str(value)
    return f"({text})" if value < 0 or "/" in text else text


def work(row: dict[str, Any], fault: str | None, at: int, rng: random.Random) -> tuple[list[str], Fraction]:
    """One line per operator, and the last result. Later lines carry on from the fault, as a pupil's do."""
    tokens, values = iter(row["prefix"]), [Fraction(quantity["value"]) for quantity in row["quantities"]]
    unused = [value for index, value in enumerate(values) if f"N{index}" not in row["prefix"]]
    lines: list[str] = []

    def evaluate() -> Fraction:
        token = next(tokens)
        if token not in OPERATIONS:
            return values[int(token[1:])] if token.startswith("N") else Fraction(token)
        left, right = evaluate(), evaluate()
        here = fault if len(lines) == at else None
        if here == "swapped_operands":
            left, right = right, left
        if here == "wrong_operation":
            token = rng.choice([other for other in OPERATIONS if other != token])
        text, result = f"{spelled(left)} {SIGNS[token]} {spelled(right)}", OPERATIONS[token](left, right)
        if here == "arithmetic_slip":
            result += rng.choice([-10, -2, -1, 1, 2, 10])
        if here == "unneeded_number" and unused:
            text, result = f"{text} + {spelled(unused[0])}", result + unused[0]
        lines.append(f"{text} = {spelled(result)}")
        return result

    result = evaluate()
    return (lines[:-1], Fraction(-1)) if fault == "missed_last_step" else (lines, result)


def is_plain(row: dict[str, Any]) -> bool:
    """Arithmetic in the four operations, with no rounding and no time of day."""
    tokens_fit = all(token in OPERATIONS or re.fullmatch(r"N?[0-9./]+", token) for token in row["prefix"] or ())
    has_clock = any(quantity["dimension"] == TIME_OF_DAY for quantity in row["quantities"])
    return len(row["prefix"] or ()) > 1 and tokens_fit and not has_clock and row["rounding"] in (None, "none")


def main(server: str, corpus: Path) -> None:
    rows = [json.loads(line) for line in (corpus / "dev.jsonl").read_text().splitlines()]
    plain = [row for row in rows if is_plain(row)]
    rng, counts = random.Random(0), Counter[str]()
    for row in rng.sample(plain, PROBLEMS):
        lines, key = work(row, None, 0, rng)
        request = {"problem": row["text"], "key": str(key)}
        verdict = post(f"{server}/v1/check", request | {"working": lines})["verdict"]
        counts[f"fault-free: {verdict}"] += 1
        for fault in FAULTS:
            at = rng.randrange(len(lines))
            try:
                faulty, result = work(row, fault, at, rng)
            except ZeroDivisionError:
                continue
            if not faulty or (result == key and fault != "arithmetic_slip"):
                continue
            reply = post(f"{server}/v1/check", request | {"working": faulty})
            counts[f"{fault}: cases"] += 1
            counts[f"{fault}: marked incorrect"] += reply["verdict"] == "incorrect"
            counts[f"{fault}: named"] += reply["mistake"] == fault
            counts[f"{fault}: line found"] += reply["first_wrong_line"] == at

        # With no threshold every problem gets hints, which is the harder test.
        unsure = {"problem": row["text"], "min_confidence": 0}
        for answer in post(f"{server}/v1/solve", unsure)["answers"]:
            forms = "|".join(
                re.escape(form)
                for form in (answer["exact"] or answer["display"], f"{answer['value']:g}", answer["display"])
            )
            for level in (1, 2, 3):
                text = post(f"{server}/v1/hint", unsure | {"level": level})["text"]
                counts["hints"] += 1
                given_away = re.search(rf"[=≈] ?(?:{forms})(?![\d./%]| [-+×÷^])", text)
                counts["hints that show the answer as a result"] += bool(given_away)
    for name, count in sorted(counts.items()):
        print(f"{count:6}  {name}")


if __name__ == "__main__":
    main(sys.argv[1].rstrip("/"), Path(sys.argv[2]))
