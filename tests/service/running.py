"""Runs `showwork serve` on loopback, and reads its log and its metrics."""

import os
import re
import subprocess
import time

import pytest
from contract import ROOT
from prometheus_client.parser import text_string_to_metric_families
from wire import PATIENCE_SECONDS, Call

BINARY = os.path.abspath(os.environ.get("SHOWWORK_BIN", ROOT / "target/debug/showwork"))
KEPT_VARIABLES = ("SHOWWORK_ONNXRUNTIME", "SHOWWORK_NO_INSTALL")
# No clock runs out on a slow machine unless a test sets it, and no machine has a GPU.
VARIABLES = {
    "SHOWWORK_PORT": "0",
    "SHOWWORK_THREADS": "1",
    "SHOWWORK_DEADLINE_MS": "3600000",
    "SHOWWORK_HEADER_TIMEOUT_MS": "3600000",
    "SHOWWORK_SHUTDOWN_DELAY_MS": "0",
    # Many tests send one problem again and again, to keep the solver busy.
    "SHOWWORK_CACHE_SIZE": "0",
    "CUDA_VISIBLE_DEVICES": "",
}


def eventually(condition, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (outcome := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.02)
    return outcome


class Server:
    def __init__(self, folder, *flags, descriptors=None, **variables):
        """A variable that is None is left unset. `descriptors` is a hard limit on open files."""
        inherited = {
            name: value
            for name, value in os.environ.items()
            if name in KEPT_VARIABLES or not name.startswith("SHOWWORK_")
        }
        environment = {name: value for name, value in (inherited | VARIABLES | variables).items() if value is not None}
        limit = ["prlimit", f"--nofile={descriptors}"] if descriptors else []
        # A file, because a pipe that nobody reads would fill up.
        self.log_file = folder / "log"
        with self.log_file.open("wb") as log:
            self.process = subprocess.Popen(
                [*limit, BINARY, "serve", *map(str, flags)], env=environment, stdout=log, stderr=log
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()

    @property
    def log(self):
        return self.log_file.read_text(encoding="utf-8", errors="replace")

    def logged(self, pattern):
        """Waits for a whole line that matches."""

        def search():
            has_ended = self.process.poll() is not None
            found = re.search(f"(?m)^.*{pattern}.*\n", self.log)
            if has_ended and not found:
                pytest.fail(f"the server ended without logging {pattern!r}:\n{self.log}")
            return found

        return eventually(search, f"the log line {pattern!r}")

    def live(self):
        self.port = int(self.logged(r"live on http://127\.0\.0\.1:(\d+)")[1])
        return self

    def ready(self):
        self.live().logged("listening on")
        return self

    def exit_code(self):
        return self.process.wait(PATIENCE_SECONDS)

    def stop(self):
        self.process.terminate()
        return self.exit_code()

    def call(self, *request, **options):
        return Call(self.port, *request, **options)

    def get(self, path, headers=None):
        return self.call("GET", path, headers=headers).reply()

    def post(self, path, body, headers=None):
        return self.call("POST", path, body, headers).reply()

    def solve(self, problem, **options):
        return self.post("/v1/solve", {"problem": problem} | options)

    def families(self):
        return list(text_string_to_metric_families(self.get("/metrics").body.decode()))

    def samples(self):
        return [sample for family in self.families() for sample in family.samples]

    def metric(self, name, **labels):
        """The sum of the series that have these labels."""
        series = [sample for sample in self.samples() if sample.name == f"showwork_{name}"]
        assert series, f"there is no metric {name}"
        return sum(sample.value for sample in series if labels.items() <= sample.labels.items())
