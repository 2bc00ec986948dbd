"""Starts one real server, with the settings that the CPU overlay gives it."""

import shutil

import pytest

pytest.register_assert_rewrite("harness")

from harness import ROOT, container_of, manifest, settings_of, showwork  # noqa: E402


@pytest.fixture(scope="session")
def bundle(tmp_path_factory):
    """A copy of the model, which a test may damage to make a reload fail."""
    return shutil.copytree(ROOT / "tests/fixtures/bundle-v2", tmp_path_factory.mktemp("bundle") / "default")


@pytest.fixture(scope="session")
def server(tmp_path_factory, bundle):
    settings = settings_of(container_of(manifest("cpu", "Deployment")))
    with showwork(
        tmp_path_factory.mktemp("server") / "log", "--port=0", "--model", bundle, settings=settings
    ) as started:
        yield started
