"""The small test bundle, which starts at once, and ways to alter a copy of it."""

import hashlib
import json
import os
from contextlib import contextmanager, suppress

from contract import ROOT
from running import eventually

SMALL = ROOT / "tests/fixtures/bundle-v1"
# It has templates and a network that knows the tests' problems.
FROZEN = ROOT / "tests/fixtures/bundle-v2"
FATAL_WORD = "zebras"


@contextmanager
def edited(file):
    content = json.loads(file.read_bytes())
    yield content
    file.write_text(json.dumps(content))


def rename(bundle, name):
    with edited(bundle / "manifest.json") as manifest:
        manifest["id"] = name


def add_fatal_word(bundle):
    """Gives the tokenizer a word that the encoder has no row for, so that the runtime fails on that word alone."""
    with edited(bundle / "tokenizer.json") as tokenizer:
        tokenizer["model"]["vocab"].append([f"▁{FATAL_WORD}", 0.0])
    with edited(bundle / "manifest.json") as manifest:
        manifest["files"]["tokenizer.json"] = hashlib.sha256((bundle / "tokenizer.json").read_bytes()).hexdigest()


def stall(bundle):
    """Puts a named pipe in the manifest's place, so that a load waits. Returns the function that lets it go on."""
    file = bundle / "manifest.json"
    content = file.read_bytes()
    file.unlink()
    os.mkfifo(file)

    def open_pipe():
        # It fails until the server has opened the other end.
        with suppress(OSError):
            return os.open(file, os.O_WRONLY | os.O_NONBLOCK)

    def release():
        descriptor = eventually(open_pipe, "the server to read the manifest")
        os.set_blocking(descriptor, True)
        with open(descriptor, "wb") as pipe:
            pipe.write(content)

    return release
