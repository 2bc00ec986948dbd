#!/usr/bin/env python3
"""Hands a problem that showwork is unsure of to your own language model, and brings its expression back.

    examples/escalate.py "PROBLEM" "PUPIL'S ANSWER" COMMAND [ARGUMENT...]

COMMAND reads a prompt on standard input and prints the model's reply. showwork itself sends nothing out.
"""

import subprocess
import sys

from solve import post

PROMPT = """Write one line that solves this problem: arithmetic over its numbers with + - * / and brackets, or equations
in x and y separated by semicolons. Do not work anything out, and write nothing else.

"""


def main(problem: str, answer: str, *command: str) -> None:
    given = {}
    if post("solve", problem=problem)["status"] != "solved":
        reply = subprocess.run(command, input=PROMPT + problem, capture_output=True, text=True, check=True)
        given = {"expression": reply.stdout.strip()}
        # showwork takes an expression as right, so look at what it would query before a pupil is judged by it.
        explained = post("explain", problem=problem, **given)
        if explained["status"] != "solved" or explained["concerns"]:
            sys.exit(f"Ask a teacher: {explained['reason'] or explained['concerns']}")
    print("Verdict:", post("check", problem=problem, answer=answer, **given)["verdict"])


if __name__ == "__main__":
    main(*sys.argv[1:])
