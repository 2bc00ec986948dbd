"""Searches each route for its dearest request, at one and ten times the usual size. Linux only.

python benches/worst_case.py

A request is made from a recipe of choices. The search tries random recipes, and then changes the dearest one choice by
choice. A cost is the server's CPU time for each problem or question of the request, over that of the median solve.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from serving import Client, Server, processor, serve, written_problems

# The numbers in a usual problem, the terms of a usual expression, and the lines of a usual working.
USUAL = 4
BOUND = 25
Recipe = dict[str, str]

NUMBERS: dict[str, Callable[[random.Random], str]] = {
    "small": lambda dice: str(dice.randrange(2, 100)),
    "long": lambda dice: str(dice.randrange(10**28, 10**29)),
    "decimal": lambda dice: f"1.{dice.randrange(10**27):027}",
    "fraction": lambda dice: f"{dice.randrange(2, 10**6)}/{dice.randrange(2, 10**9)}",
    "percent": lambda dice: f"{dice.randrange(1, 99)}.{dice.randrange(1000)}%",
}
FACTS = {
    "figs": ("Ann picks {} figs. ", "How many figs has she in all? "),
    "units": ("A rope is {} km 5 m long. ", "How many centimetres are the ropes in all? "),
    "wordy": ("On a long warm day the class walks {} miles. ", "What is the average of the walks? "),
    "system": ("One number is {} more than the next. ", "Find the numbers. "),
    "Chinese": ("甲车每小时行{}千米，", "一共行了多少米？"),
}
QUESTION = re.compile("|".join(re.escape(question) for _, question in FACTS.values()))
TERMS = ["{}", "(1/{})", "{}^99", "(1+1/{})^120", "{}^0.5", "(1/2)^{}", "({}-π)", "(x/{})", "(x+{})", "{} km"]
JOINERS = ["+", "-", "*", "/", "^", "="]
CHOICES = {
    "number": list(NUMBERS),
    "facts": list(FACTS),
    "questions": ["one", "many", "bare sum"],
    "term": TERMS,
    "joiner": JOINERS,
    "shape": ["flat", "nested", "equation", "system"],
    "source": ["solver", "teacher"],
    "seed": list("0123"),
}


class Maker:
    def __init__(self, recipe: Recipe, size: int) -> None:
        self.recipe, self.size = recipe, size
        dice = random.Random(recipe["seed"])
        self.numbers = [NUMBERS[recipe["number"]](dice) for _ in range(size)]

    def expression(self, numbers: list[str]) -> str:
        terms, joiner = [self.recipe["term"].format(number) for number in numbers], self.recipe["joiner"]
        match self.recipe["shape"]:
            case "nested":
                return f"{joiner}(".join(terms) + ")" * (len(terms) - 1)
            case "equation":
                return f"x*{joiner.join(terms)}=7"
            case "system":
                sums = [joiner.join(terms[row::4]) or "1" for row in range(4)]
                return ";".join(f"({sums[row]})*x+({sums[row - 1]})*y+{row + 2}z-w={row}" for row in range(4))
        return joiner.join(terms)

    def problem(self) -> str:
        if self.recipe["questions"] == "bare sum":
            return self.expression(self.numbers)
        fact, question = FACTS[self.recipe["facts"]]
        questions = 1 if self.recipe["questions"] == "one" else max(2, self.size // 4)
        return "".join(map(fact.format, self.numbers)) + question * questions

    def working(self) -> list[str]:
        return [f"{self.expression([number, '3'])} = {number}" for number in self.numbers]

    def given(self) -> dict[str, str]:
        return {"expression": self.expression(self.numbers)} if self.recipe["source"] == "teacher" else {}


ROUTES: dict[str, Callable[[Maker], dict[str, Any]]] = {
    "solve": lambda make: {"problem": make.problem(), "alternatives": 5},
    "solve/batch": lambda make: {"problems": [{"problem": make.problem(), "alternatives": 5}] * 2},
    "explain": lambda make: {"problem": make.problem(), "expression": make.expression(make.numbers)},
    "check": lambda make: {"problem": make.problem(), "answer": make.expression(make.numbers), "key": "7"},
    "check working": lambda make: (
        {"problem": make.problem(), "working": make.working(), "min_confidence": 0} | make.given()
    ),
    "hint": lambda make: (
        {"problem": make.problem(), "working": make.working(), "level": 3, "min_confidence": 0} | make.given()
    ),
    "practice": lambda make: {"problem": make.problem(), "count": make.size // 2} | make.given(),
}


@dataclass
class Trial:
    seconds: float
    status: int
    recipe: Recipe
    request: dict[str, Any]


async def cost(server: Server, client: Client, route: str, request: dict[str, Any]) -> tuple[float, int]:
    """CPU seconds for each problem or question, and the status."""
    before = server.cpu_seconds()
    status, _ = await client.send(f"POST /v1/{route.split()[0]}", json.dumps(request).encode())
    # Work may go on after a 504, so wait for the one solver.
    if status == 504:
        await client.solve(" ")
    problems = [one["problem"] for one in request.get("problems", [request])]
    return (server.cpu_seconds() - before) / sum(max(1, len(QUESTION.findall(text))) for text in problems), status


async def search(server: Server, client: Client, route: str, size: int, tries: int) -> list[Trial]:
    """Every trial, the dearest first."""
    dice = random.Random(0)
    trials: list[Trial] = []
    for turn in range(tries):
        recipe = {name: dice.choice(options) for name, options in CHOICES.items()}
        if turn > tries // 2:
            changed = dice.choice(list(CHOICES))
            recipe = max(trials, key=lambda trial: trial.seconds).recipe | {changed: recipe[changed]}
        request = ROUTES[route](Maker(recipe, size))
        trials.append(Trial(*await cost(server, client, route, request), recipe, request))
    return sorted(trials, key=lambda trial: -trial.seconds)


async def measure(server: Server, arguments: argparse.Namespace) -> None:
    client = Client(server.port)
    solves = [await cost(server, client, "solve", {"problem": text}) for text in written_problems(arguments.tries)]
    median = statistics.median(seconds for seconds, _ in solves)
    print(
        f"{processor()}. The median solve takes {1000 * median:.1f} ms of CPU time; the bound is {BOUND} times that.\n"
    )
    print("| Route | Size | Answered | Dearest, ms | Times the median | Its status | Its recipe |\n" + "|---" * 7 + "|")
    for route in arguments.routes:
        for scale in (1, 10):
            trials = await search(server, client, route, USUAL * scale, arguments.tries)
            worst, answered = trials[0], sum(trial.status == 200 for trial in trials)
            # The least of three runs, so that a first use or a busy moment does not count.
            seconds = min([worst.seconds] + [(await cost(server, client, route, worst.request))[0] for _ in range(2)])
            cells = [
                route,
                f"{scale}×",
                f"{answered} of {len(trials)}",
                f"{1000 * seconds:.0f}",
                f"{seconds / median:.1f}",
            ]
            print("|", " | ".join([*cells, str(worst.status), " ".join(worst.recipe.values())]), "|", flush=True)
            if arguments.keep:
                name = f"{route.replace('/', '-').replace(' ', '-')}-{scale}.json"
                (arguments.keep / name).write_text(json.dumps(worst.request, ensure_ascii=False), encoding="utf-8")
    client.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="showwork")
    parser.add_argument("--tries", type=int, default=200, help="for each route and size")
    parser.add_argument("--routes", nargs="+", choices=ROUTES, default=list(ROUTES))
    parser.add_argument("--keep", type=Path, help="a folder for the dearest requests")
    arguments, flags = parser.parse_known_args()
    with serve(arguments.binary, ["--threads=1", *flags]) as server:
        asyncio.run(measure(server, arguments))


if __name__ == "__main__":
    main()
