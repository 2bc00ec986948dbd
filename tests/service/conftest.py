"""Real servers, on loopback."""

import shutil
from contextlib import ExitStack

import pytest

pytest.register_assert_rewrite("contract", "running")

from bundles import FROZEN, SMALL  # noqa: E402
from running import Server  # noqa: E402


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The frozen bundle with one solver, shared by the tests that need no other setting."""
    with Server(tmp_path_factory.mktemp("server"), "--model", FROZEN) as started:
        yield started.ready()


@pytest.fixture
def bundle(tmp_path):
    return shutil.copytree(SMALL, tmp_path / "bundle")


@pytest.fixture
def start(tmp_path_factory):
    """Starts servers that end with the test, and does not wait for them. `model=None` is the built-in one."""
    with ExitStack() as servers:

        def started(*flags, model=SMALL, **variables):
            flags += ("--model", model) if model else ()
            return servers.enter_context(Server(tmp_path_factory.mktemp("server"), *flags, **variables))

        yield started
