"""An ONNX Runtime library that is damaged."""

import re
from pathlib import Path

import pytest

UNSET = {"SHOWWORK_ONNXRUNTIME": None, "SHOWWORK_NO_INSTALL": None}


@pytest.fixture
def library(server):
    """The bytes of the library that a working server has loaded."""
    return Path(
        re.search(r"/\S*libonnxruntime\.so\S*", Path(f"/proc/{server.process.pid}/maps").read_text())[0]
    ).read_bytes()


def test_a_named_library_that_is_cut_short_is_refused(start, library, tmp_path):
    (tmp_path / "libonnxruntime.so").write_bytes(library[: len(library) // 2])
    server = start("--onnxruntime", tmp_path)
    assert (server.exit_code(), "cut short" in server.log) == (1, True)


@pytest.mark.parametrize("rest", [b"", b"\0"], ids=["cut short", "ends in zeros"])
def test_a_damaged_library_in_the_cache_is_installed_again(start, library, tmp_path, rest):
    # With no pip on the path, installing stops before it fetches anything. The first try leaves the cache's folder.
    variables = UNSET | {"XDG_CACHE_HOME": str(tmp_path), "PATH": str(tmp_path)}
    assert start(**variables).exit_code() == 1
    (folder,) = (tmp_path / "showwork").iterdir()
    half = len(library) // 2
    (folder / "libonnxruntime.so").write_bytes(library[:half] + rest * (len(library) - half))

    server = start(**variables)
    assert server.exit_code() == 1
    assert re.search(r"(?s)libonnxruntime\.so is damaged.*Installing ONNX Runtime", server.log)
    server = start("--no-install", **variables)
    assert (server.exit_code(), "is damaged, and installing it is switched off" in server.log) == (1, True)
