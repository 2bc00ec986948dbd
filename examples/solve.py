#!/usr/bin/env python3
"""Solves a problem, checks a pupil's answer and asks for a hint, with the standard library alone."""

import json
import os
import sys
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

URL = os.environ.get("SHOWWORK_URL", "http://127.0.0.1:8080").rstrip("/")
PROBLEM = "A van drives 55 km an hour for 4 hours. How far does it go?"


def post(route: str, **fields: object) -> dict[str, Any]:
    """Returns the reply, or exits with the cause of the error."""
    request = Request(f"{URL}/v1/{route}", json.dumps(fields).encode(), {"content-type": "application/json"})
    try:
        with urlopen(request, timeout=30) as response:
            reply: dict[str, Any] = json.load(response)
            return reply
    except HTTPError as error:
        sys.exit(f"HTTP {error.code}: {error.read().decode()}")
    except URLError as error:
        sys.exit(f"Cannot reach {URL}: {error.reason}")


def main() -> None:
    solution = post("solve", problem=PROBLEM)
    # "uncertain" and "declined" are HTTP 200 too, so look at the status before you trust an answer.
    if solution["status"] != "solved":
        sys.exit(f"Not solved: {solution['status']} ({solution['reason']})")
    for step in solution["steps"]:
        print("Step:", step["text"])
    for answer in solution["answers"]:
        print("Answer:", answer["display"])

    check = post("check", problem=PROBLEM, answer="220 km")
    print(f"Check: {check['verdict']} ({check['feedback']})")

    hint = post("hint", problem=PROBLEM, level=2)
    print("Hint:", hint["text"])


if __name__ == "__main__":
    main()
