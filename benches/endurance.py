"""The service with default settings under a crowd, under SIGTERM, and at ten times its capacity. Linux only.

python benches/endurance.py CORPUS
"""

import argparse
import asyncio
import itertools
import time
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from serving import Client, Server, dev_problems, processor, serve

CLIENTS = 64
CROWD_SECONDS = 15
OVERLOAD = 10
LOST = (OSError, asyncio.IncompleteReadError)


async def slowest_probe(server: Server, until: float) -> float:
    slowest = 0.0
    while time.monotonic() < until:
        for path in ("live", "ready"):
            client, start = Client(server.port), time.monotonic()
            if (await client.send(f"GET /health/{path}"))[0] != 200:
                raise SystemExit(f"the {path} probe failed")
            slowest = max(slowest, time.monotonic() - start)
            client.close()
        await asyncio.sleep(0.1)
    return slowest


async def crowd(server: Server, texts: Sequence[str]) -> float:
    """Returns the requests answered a second."""
    first = Client(server.port)
    alone = {text: await first.solve(text) for text in texts}
    first.close()
    outcomes: Counter[str] = Counter()
    waiting, until = itertools.cycle(texts), time.monotonic() + CROWD_SECONDS

    async def work(client: Client) -> None:
        while time.monotonic() < until:
            text = next(waiting)
            reply = await client.solve(text)
            outcomes[f"{reply[0]}, {'as' if reply == alone[text] else 'not as'} alone"] += 1
        client.close()

    clients = asyncio.gather(*(work(Client(server.port)) for _ in range(CLIENTS)))
    slowest = await slowest_probe(server, until)
    await clients
    peak = server.mebibytes("VmHWM")
    print(f"{CLIENTS} clients: {dict(outcomes)}; slowest probe {1000 * slowest:.0f} ms; peak memory {peak:.0f} MiB")
    return outcomes.total() / CROWD_SECONDS


async def terminate(server: Server, texts: Sequence[str]) -> None:
    """A request counts as accepted once its connection is."""
    outcomes: Counter[int | str] = Counter()

    async def work(client: Client) -> None:
        for text in itertools.cycle(texts):
            try:
                outcomes[(await client.solve(text))[0]] += 1
            except ConnectionRefusedError:
                return
            except LOST:
                outcomes["lost"] += 1
                client.close()

    clients = asyncio.gather(*(work(Client(server.port)) for _ in range(CLIENTS)))
    await asyncio.sleep(2)
    start = time.monotonic()
    server.process.terminate()
    code = await asyncio.to_thread(server.process.wait, 60)
    print(f"SIGTERM among {CLIENTS} clients: exit {code} after {time.monotonic() - start:.1f} s;", end=" ")
    await clients
    print(dict(outcomes))


async def overload(server: Server, texts: Sequence[str], rate: float, minutes: float) -> None:
    """Requests leave by the clock, whether or not earlier ones have been answered."""
    outcomes: Counter[int | str] = Counter()
    idle: list[Client] = []

    async def send(text: str) -> None:
        client = idle.pop() if idle else Client(server.port)
        # As any pool does, it drops a connection that the server has closed for being idle.
        if client.streams and client.streams[0].at_eof():
            client.close()
        try:
            outcomes[(await client.solve(text))[0]] += 1
            idle.append(client)
        except LOST:
            outcomes["lost"] += 1

    start, sent = time.monotonic(), 0
    memory: list[int] = []
    async with asyncio.TaskGroup() as tasks:
        probe = tasks.create_task(slowest_probe(server, start + 60 * minutes))
        while (elapsed := time.monotonic() - start) < 60 * minutes:
            while sent < rate * elapsed:
                tasks.create_task(send(texts[sent % len(texts)]))
                sent += 1
            if elapsed > 60 * len(memory) + 30:
                memory.append(round(server.mebibytes("VmRSS")))
            await asyncio.sleep(0.01)
    print(f"{sent / elapsed:.0f} requests a second for {minutes:g} minutes: {dict(outcomes)}")
    print(f"Slowest probe {1000 * probe.result():.0f} ms; MiB resident, minute by minute: {memory}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--binary", default="showwork")
    parser.add_argument("--minutes", type=float, default=10, help="of overload; 0 leaves it out")
    arguments, flags = parser.parse_known_args()
    texts = [row["text"] for row in dev_problems(arguments.corpus, 600)]
    print(processor())
    with serve(arguments.binary, flags) as server:
        capacity = asyncio.run(crowd(server, texts))
        asyncio.run(terminate(server, texts))
    if arguments.minutes:
        with serve(arguments.binary, flags) as server:
            asyncio.run(overload(server, texts, OVERLOAD * capacity, arguments.minutes))


if __name__ == "__main__":
    main()
