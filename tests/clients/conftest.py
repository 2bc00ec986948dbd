"""Starts a real server for the client tests, and Chromium for those that need it."""

import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).parents[2]
# A first start may have to install ONNX Runtime.
START_SECONDS = 180
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]

# A debug build on a busy machine is slow.
expect.set_options(timeout=20_000)


def wait_for_url(server: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        if found := re.search(r"listening on (http://127\.0\.0\.1:\d+)\s", log.read_text(errors="replace")):
            return found[1]
        time.sleep(0.1)
    pytest.fail(f"the server did not start:\n{log.read_text(errors='replace')}")


@contextmanager
def serving(folder: Path, *flags: str) -> Iterator[str]:
    binary = os.environ.get("SHOWWORK_BIN", ROOT / "target/debug/showwork")
    # A file, because a pipe that nobody reads would fill up and stall the server.
    log = folder / "stderr.log"
    with log.open("wb") as stderr:
        command = [binary, "serve", "--port", "0", "--threads", "1", "--model", ROOT / "tests/fixtures/bundle-v2"]
        server = subprocess.Popen([*command, *flags], stderr=stderr)
    try:
        yield wait_for_url(server, log)
    finally:
        server.terminate()
        try:
            server.wait(timeout=10)
        except subprocess.TimeoutExpired:
            server.kill()
            server.wait()


@pytest.fixture(scope="session")
def server_url(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    with serving(tmp_path_factory.mktemp("server")) as url:
        yield url


@pytest.fixture
def api_key() -> str:
    return "class-4b's"


@pytest.fixture
def keyed_url(tmp_path: Path, api_key: str) -> Iterator[str]:
    with serving(tmp_path, "--api-keys", api_key) as url:
        yield url


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    chromium = shutil.which("chromium")
    assert chromium, "chromium is not on PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture
def page(browser: Browser, server_url: str) -> Iterator[Page]:
    """The playground. Every test fails on an error in the page or a request to another host."""
    page = browser.new_page(locale="en-GB")
    errors: list[str] = []
    urls: list[str] = []
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: urls.append(request.url))
    page.goto(server_url)
    yield page
    page.context.close()
    # Chromium itself logs every reply that is not a success.
    assert [error for error in errors if not error.startswith("Failed to load resource")] == []
    assert [url for url in urls if not url.startswith(("http://127.0.0.1:", "data:"))] == []
