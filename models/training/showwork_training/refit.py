"""Finishes an exported bundle with the `showwork` binary: its templates, and the confidence of both engines."""

import os
import subprocess
from pathlib import Path

from .errors import InputError


def refit(folder: Path, data: Path | None, problems: Path | None) -> None:
    if data is None:
        print(f"Wrote {folder}, without templates or a fitted confidence. Export it with --data to add both.")
        return
    binary = os.environ.get("SHOWWORK_BIN", "showwork")
    written = ["--problems", str(problems)] if problems else []
    for command in (["templates", "train", str(data), "--bundle"], ["calibrate", str(data), *written, "--model"]):
        try:
            subprocess.run([binary, *command, str(folder)], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            hint = "SHOWWORK_BIN names the binary"
            raise InputError(f"{folder} was written, but `showwork {command[0]}` failed ({error}); {hint}") from error
    print(f"Wrote {folder}, with templates and a fitted confidence.")
