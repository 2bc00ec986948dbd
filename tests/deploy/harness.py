"""Runs programs on loopback and reads the manifests, for all the deployment tests."""

import functools
import itertools
import json
import os
import random
import re
import shutil
import socket
import subprocess
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest
import yaml

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
BINARY = os.environ.get("SHOWWORK_BIN", ROOT / "target/debug/showwork")
OVERLAYS = ["cpu", "gpu"]
PROBLEM = "A van drives 55 km an hour for 4 hours. How far does it go?"
# A first start may have to install ONNX Runtime.
START_SECONDS = 180
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def tool(name):
    return shutil.which(name) or pytest.fail(f"{name} is not on PATH: add the folder that tests/deploy/install prints")


def run(name, *arguments, **options):
    return subprocess.run([tool(name), *arguments], capture_output=True, text=True, timeout=120, **options)


def output_of(result):
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def is_free(port):
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True


def free_ports(count):
    """Below the range that the kernel hands out, so that no connection takes one while its server is down."""
    return list(itertools.islice(filter(is_free, random.sample(range(20_000, 32_000), 1000)), count))


def fetch(url, body=None):
    """The status and text of a GET, or of a POST if there is a body. The status is None if no reply comes."""
    data = None if body is None else json.dumps(body).encode()
    try:
        with OPENER.open(urllib.request.Request(url, data, {"content-type": "application/json"}), timeout=60) as reply:
            return reply.status, reply.read().decode()
    except urllib.error.HTTPError as error:
        return error.code, error.read().decode()
    except OSError as error:
        return None, str(error)


class Daemon:
    def __init__(self, process, log):
        self.process = process
        self.log = log

    def wait_for(self, what, check, seconds=60):
        deadline = time.monotonic() + seconds
        while self.process.poll() is None and time.monotonic() < deadline:
            if found := check():
                return found
            time.sleep(0.2)
        pytest.fail(f"gave up waiting for {what}:\n{self.log.read_text(errors='replace')[-4000:]}")

    def server_url(self):
        def listening():
            return re.search(r"listening on (http://127\.0\.0\.1:\d+)\D", self.log.read_text(errors="replace"))

        return self.wait_for("showwork to listen", listening, START_SECONDS)[1]


@contextmanager
def daemon(command, log, **options):
    # A file, because a pipe that nobody reads would fill up and stall the program.
    with log.open("wb") as output:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output, **options)
    try:
        yield Daemon(process, log)
    finally:
        process.kill()
        process.wait()


def showwork(log, *flags, settings=None):
    """A server that ignores the caller's own settings, but for where ONNX Runtime is."""
    kept = {"SHOWWORK_ONNXRUNTIME", "SHOWWORK_NO_INSTALL"}
    inherited = {name: value for name, value in os.environ.items() if name in kept or not name.startswith("SHOWWORK_")}
    command = [BINARY, "serve", "--threads=1", "--device=cpu", *flags]
    return daemon(command, log, env=inherited | (settings or {}))


@functools.cache
def rendered(overlay):
    return output_of(run("kustomize", "build", ROOT / "k8s/overlays" / overlay))


def manifest(overlay, kind):
    """A fresh copy of the overlay's only object of that kind."""
    (found,) = (item for item in yaml.safe_load_all(rendered(overlay)) if item["kind"] == kind)
    return found


def container_of(deployment):
    (container,) = deployment["spec"]["template"]["spec"]["containers"]
    return container


def settings_of(container):
    return {variable["name"]: variable["value"] for variable in container["env"] if "value" in variable}
