"""Runs the clients in examples/ as a reader would."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
INTERPRETERS = {"solve.sh": "sh", "solve.py": sys.executable, "solve.mjs": "node"}


def run(example: str, url: str) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [INTERPRETERS[example], EXAMPLES / example],
        env={**os.environ, "SHOWWORK_URL": url},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )


def test_curl_prints_the_three_replies(server_url: str) -> None:
    result = run("solve.sh", server_url)
    assert result.returncode == 0, result.stderr
    solution, check, hint = map(json.loads, result.stdout.splitlines())
    assert solution["status"] == "solved"
    assert solution["answers"][0]["exact"] == "220"
    assert check["verdict"] == "correct"
    assert hint["level"] == 2
    assert "speed × time" in hint["text"]


@pytest.mark.parametrize("example", ["solve.py", "solve.mjs"])
def test_client_solves_checks_and_hints(example: str, server_url: str) -> None:
    result = run(example, server_url)
    assert result.returncode == 0, result.stderr
    solution, hint = result.stdout.split("Hint: ", 1)
    assert solution.startswith("Step: ")
    assert "Answer: 220 km\n" in solution
    assert "Check: correct" in solution
    assert "speed × time" in hint
    assert "220" not in hint


@pytest.mark.parametrize("example", INTERPRETERS)
def test_client_fails_with_the_cause_of_an_error(example: str, server_url: str) -> None:
    result = run(example, f"{server_url}/nowhere")
    assert result.returncode != 0
    assert "not_found" in result.stderr


@pytest.mark.parametrize(("expression", "outcome"), [("14 * 3", "Verdict: correct"), ("14 * 37", "Ask a teacher")])
def test_an_unsure_problem_goes_to_the_apps_own_model(expression: str, outcome: str, server_url: str) -> None:
    # A vague amount is never solved, whatever the weights, so the model is asked. `echo` stands in for it.
    problem = "A crate holds 14 melons. How many are in 3 crates, give or take dozens of pips?"
    result = subprocess.run(
        [sys.executable, EXAMPLES / "escalate.py", problem, "42", "echo", expression],
        env={**os.environ, "SHOWWORK_URL": server_url},
        capture_output=True,
        encoding="utf-8",
        timeout=60,
        check=False,
    )
    assert outcome in result.stdout + result.stderr
