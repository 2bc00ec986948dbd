"""What the service's benchmarks share: a server of their own on loopback, its problems, and a light client."""

import asyncio
import json
import os
import random
import re
import subprocess
import tempfile
import time
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"
# Arithmetic in Chinese and in English, and equation systems.
SETS = ("intermwp", "math23k", "mawps", "draw")


def dev_problems(corpus: Path, count: int, language: str | None = None) -> list[dict[str, Any]]:
    rows = map(json.loads, (corpus / "dev.jsonl").read_text(encoding="utf-8").strip().split("\n"))
    chosen = [row for row in rows if row["source"] in SETS and language in (None, row["language"])]
    return random.Random(0).sample(chosen, count)


def written_problems(count: int) -> list[str]:
    """A sample of data/problems, for benchmarks that need no corpus."""
    files = sorted((Path(__file__).parents[1] / "data/problems").glob("*/*.txt"))
    lines = [line for file in files for line in file.read_text(encoding="utf-8").splitlines()]
    return random.Random(0).sample([line.split("|")[2] for line in lines if line.count("|") > 2], count)


def processor() -> str:
    return re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())[0]


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    port: int

    def mebibytes(self, field: str) -> float:
        """`field` is VmRSS for resident memory now, or VmHWM for its peak."""
        return int(re.findall(rf"{field}:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[0]) / 1024

    def cpu_seconds(self) -> float:
        """Of the threads that are alive."""
        threads = Path(f"/proc/{self.process.pid}/task").iterdir()
        return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9

    def metrics(self) -> str:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        return opener.open(f"http://{HOST}:{self.port}/metrics").read().decode()

    def stage_seconds(self) -> dict[str, float]:
        text = self.metrics()
        return {name: float(total) for name, total in re.findall(r'stage_seconds_sum{stage="(\w+)"} (\S+)', text)}


@contextmanager
def serve(binary: str, flags: Sequence[str]) -> Iterator[Server]:
    with tempfile.NamedTemporaryFile() as log:
        # Benchmarks repeat their problems, so the cache is off unless a flag switches it on.
        command = [binary, "serve", "--host", HOST, "--port", "0", *flags]
        process = subprocess.Popen(command, stderr=log, env=os.environ | {"SHOWWORK_CACHE_SIZE": "0"})
        try:
            while not (found := re.search(r"listening on http://\S+:(\d+)", Path(log.name).read_text())):
                if process.poll() is not None:
                    raise SystemExit(Path(log.name).read_text())
                time.sleep(0.1)
            yield Server(process, int(found[1]))
        finally:
            process.kill()
            process.wait()


class Client:
    """One kept-alive connection. It leaves replies unparsed, so as to take little of the cores under test."""

    def __init__(self, port: int) -> None:
        self.port = port
        self.streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def send(self, line: str, body: bytes = b"") -> tuple[int, bytes]:
        reader, writer = self.streams = self.streams or await asyncio.open_connection(HOST, self.port)
        fields = f"host: {HOST}\r\ncontent-type: application/json\r\ncontent-length: {len(body)}"
        writer.write(f"{line} HTTP/1.1\r\n{fields}\r\n\r\n".encode() + body)
        head = await reader.readuntil(b"\r\n\r\n")
        reply = await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        if b"connection: close" in head:
            self.close()
        return int(head[9:12]), reply

    async def solve(self, text: str) -> tuple[int, bytes]:
        return await self.send("POST /v1/solve", json.dumps({"problem": text}).encode())

    def close(self) -> None:
        if self.streams:
            self.streams[1].close()
        self.streams = None
