"""What a repeated problem costs with the cache on, and what repeated reloads do to memory. Linux only.

python benches/repeats.py
"""

import argparse
import asyncio
import signal
from collections.abc import Sequence

from serving import Client, Server, processor, serve, written_problems


async def solve_all(server: Server, texts: Sequence[str]) -> float:
    """Returns the server's CPU milliseconds for each."""
    client, before = Client(server.port), server.cpu_seconds()
    for text in texts:
        if (await client.solve(text))[0] != 200:
            raise SystemExit(f"not answered: {text}")
    client.close()
    return 1000 * (server.cpu_seconds() - before) / len(texts)


async def measure(server: Server, texts: Sequence[str], reloads: int) -> None:
    first, again = await solve_all(server, texts), await solve_all(server, texts)
    print(f"CPU time for a problem: {first:.2f} ms at first, {again:.2f} ms again ({again / first:.1%})")
    start = server.mebibytes("VmRSS")
    for done in range(1, reloads + 1):
        server.process.send_signal(signal.SIGHUP)
        while f'reloads_total{{outcome="ok"}} {done}\n' not in (metrics := server.metrics()):
            if 'reloads_total{outcome="failed"} 0\n' not in metrics:
                raise SystemExit("a reload failed")
            await asyncio.sleep(0.1)
        await solve_all(server, texts if done == reloads else texts[:4])
    end = server.mebibytes("VmRSS")
    print(f"Resident memory: {start:.0f} MiB at first, {end:.0f} MiB after {reloads} reloads ({end / start - 1:+.0%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="showwork")
    parser.add_argument("--problems", type=int, default=300)
    parser.add_argument("--reloads", type=int, default=30)
    arguments, flags = parser.parse_known_args()
    print(processor())
    with serve(arguments.binary, ["--cache-size=1024", *flags]) as server:
        asyncio.run(measure(server, written_problems(arguments.problems), arguments.reloads))


if __name__ == "__main__":
    main()
