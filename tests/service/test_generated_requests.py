"""Schemathesis finds no 5xx and no reply outside the specification."""

import os
import subprocess
import sys
from pathlib import Path

from bundles import FROZEN
from contract import POSTS, SPEC_FILE

SETTINGS = Path(__file__).with_name("schemathesis.toml")


def test_generated_requests_get_documented_replies(start, tmp_path):
    server = start(model=FROZEN).ready()
    command = [sys.executable, "-m", "schemathesis.cli", "--config-file", SETTINGS, "run", SPEC_FILE]
    flags = [f"--url=http://127.0.0.1:{server.port}", "--seed=1", "--max-examples=15", "--suppress-health-check=all"]
    direct = os.environ | {"no_proxy": "127.0.0.1"}
    run = subprocess.run([*command, *flags], cwd=tmp_path, env=direct, capture_output=True, text=True, timeout=900)
    assert run.returncode == 0, run.stdout + run.stderr
    for path in POSTS:
        assert server.metric("requests_total", route=path, code="200") > 0, f"nothing got past the checks of {path}"
        assert server.metric("requests_total", route=path, code="422") > 0, f"nothing bad was sent to {path}"
