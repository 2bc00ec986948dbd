"""The flags of `serve`, their variables and the manual agree."""

import os
import re
import subprocess

from contract import ROOT
from running import BINARY


def help_text(**variables):
    command = [BINARY, "serve", "--help"]
    return subprocess.run(command, env=os.environ | variables, capture_output=True, text=True, check=True).stdout


def flags():
    return set(re.findall(r"(?m)^ +--([a-z-]+)", help_text()))


def test_every_flag_has_a_variable_of_its_name():
    variables = set(re.findall(r"\[env:\s+(\w+)", help_text()))
    assert variables == {f"SHOWWORK_{flag.upper().replace('-', '_')}" for flag in flags()}
    assert "SHOWWORK_PORT" in variables


def test_the_manual_lists_exactly_the_flags():
    manual = (ROOT / "docs/operations.md").read_text(encoding="utf-8")
    assert set(re.findall(r"(?m)^\| `--([a-z-]+)` \|", manual)) == flags()


def test_help_does_not_show_the_keys():
    assert "quince" not in help_text(SHOWWORK_API_KEYS="quince")


def test_a_flag_overrides_its_variable(start):
    server = start("--queue-length=7", SHOWWORK_QUEUE_LENGTH="9", SHOWWORK_DEADLINE_MS="4321", SHOWWORK_THREADS="3")
    limits = server.ready().get("/v1/info").json["limits"]
    assert (limits["queue_length"], limits["deadline_ms"], limits["threads"]) == (7, 4321, 3)
