"""The one error that the command line reports without a traceback."""

import json
from pathlib import Path
from typing import Any


class InputError(Exception):
    """A corpus, bundle, checkpoint or option that cannot be used. The message names the cause."""


def read_versioned(path: Path, newest: int) -> dict[str, Any]:
    """Reads a JSON object whose `format_version` is one that this release knows."""
    try:
        document = json.loads(path.read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise InputError(f"{path}: {error}") from error
    version = document.get("format_version") if isinstance(document, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path}: format_version is missing")
    if version > newest:
        raise InputError(f"{path}: format version {version} is newer than this release reads ({newest})")
    return dict(document)
