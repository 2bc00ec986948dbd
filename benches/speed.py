"""Sets the whole HTTP request beside the same model in eager PyTorch, and beside its encoder alone in ONNX Runtime.

PYTHONPATH=models/training python benches/speed.py CORPUS BUNDLE LANGUAGE
"""

import argparse
import asyncio
import os
import statistics
import time
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import torch

from serving import Client, Server, dev_problems, percentile, processor, serve
from showwork_training import bundle
from showwork_training.batches import Batch
from showwork_training.config import LANGUAGES
from showwork_training.corpus import read_examples
from showwork_training.search import Search

CORES = len(os.sched_getaffinity(0))
BEAM_WIDTH = 5
CLIENTS_PER_CORE = 4
# The contenders take turns, so that a machine whose speed drifts favours none.
ROUNDS = 3


def pytorch_times(search: Search, batches: Sequence[Batch], threads: int) -> list[float]:
    """The encoder and the beam search, on tokens that are already tensors."""
    torch.set_num_threads(threads)
    times = []
    for batch in batches:
        start = time.perf_counter()
        search.best_in(batch, BEAM_WIDTH)
        times.append(time.perf_counter() - start)
    return times


def encoder_sessions(folder: Path) -> list[Any]:
    """One per core, set up as the service's are."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    if "vnni" not in Path("/proc/cpuinfo").read_text():
        options.add_session_config_entry("session.x64quantprecision", "1")
    return [onnxruntime.InferenceSession(folder / "encoder.int8.onnx", options) for _ in range(CORES)]


def encoder_rate(sessions: Sequence[Any], batches: Sequence[Batch]) -> float:
    inputs = [{port.name: getattr(batch, port.name).numpy() for port in sessions[0].get_inputs()} for batch in batches]

    def work(session: Any) -> float:
        start = time.perf_counter()
        for one in inputs:
            session.run(None, one)
        return len(inputs) / (time.perf_counter() - start)

    with ThreadPoolExecutor(CORES) as pool:
        return sum(pool.map(work, sessions))


async def request_times(server: Server, texts: Sequence[str], clients: int) -> list[float]:
    waiting, times = iter(texts), []

    async def work(client: Client) -> None:
        for text in waiting:
            start = time.perf_counter()
            status, reply = await client.solve(text)
            times.append(time.perf_counter() - start)
            if status != 200:
                raise SystemExit(reply.decode())
        client.close()

    await asyncio.gather(*(work(Client(server.port)) for _ in range(clients)))
    return times


def stage_times(server: Server, texts: Sequence[str]) -> dict[str, list[float]]:
    """Per problem, from the growth of the server's own metrics."""
    times, before = defaultdict(list), server.stage_seconds()
    for text in texts:
        asyncio.run(request_times(server, [text], 1))
        after = server.stage_seconds()
        for stage in after:
            times[stage].append(after[stage] - before[stage])
        times["logic engine"].append(times["encode"][-1] + times["search"][-1])
        before = after
    return times


def show(name: str, times: Sequence[float]) -> None:
    mean, median, slow = (1000 * t for t in (statistics.mean(times), percentile(times, 0.5), percentile(times, 0.99)))
    print(f"{name:28} mean {mean:6.2f} ms   p50 {median:6.2f}   p99 {slow:6.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("bundle", type=Path)
    parser.add_argument("language", choices=LANGUAGES)
    parser.add_argument("--binary", default="showwork")
    parser.add_argument("--problems", type=int, default=300)
    arguments = parser.parse_args()
    rows = dev_problems(arguments.corpus, arguments.problems, arguments.language)
    trained = bundle.read(arguments.bundle, arguments.language)
    network = next(
        n for n in bundle.read_manifest(arguments.bundle)["networks"] if arguments.language in n["languages"]
    )
    search, texts = Search(trained.model, trained.tokenizer), [row["text"] for row in rows]
    examples = {(example.source, example.id): example for example in read_examples(arguments.corpus / "dev.jsonl")}
    batches = [search.batcher.batch([search.batcher.item(examples[row["source"], row["id"]])]) for row in rows]
    sessions, crowd = encoder_sessions(arguments.bundle / network["folder"]), CLIENTS_PER_CORE * CORES
    print(f"{processor()}, {CORES} cores; {statistics.mean(b.tokens.shape[1] for b in batches):.0f} tokens a problem")

    times: defaultdict[str, list[float]] = defaultdict(list)
    limits, wall, generator = [], 0.0, 0.0
    with serve(arguments.binary, ["--model", str(arguments.bundle)]) as server:
        pytorch_times(search, batches[:10], CORES)
        encoder_rate(sessions, batches[:10])
        for _ in range(ROUNDS):
            for threads in sorted({1, CORES}):
                times[f"PyTorch, {threads} threads"] += pytorch_times(search, batches, threads)
            times["One request at a time"] += asyncio.run(request_times(server, texts, 1))
            limits.append(encoder_rate(sessions, batches))
            start, used = time.perf_counter(), time.process_time()
            times["Saturated"] += asyncio.run(request_times(server, texts * CORES, crowd))
            wall, generator = wall + time.perf_counter() - start, generator + time.process_time() - used
        stages = stage_times(server, texts)

    for name, measured in (times | {f"Stage: {stage}": own for stage, own in stages.items()}).items():
        show(name, measured)
    pytorch = min(statistics.mean(own) for name, own in times.items() if name.startswith("PyTorch"))
    print(f"One at a time: {pytorch / statistics.mean(times['One request at a time']):.2f} times PyTorch's best")
    rate, limit = len(times["Saturated"]) / wall, statistics.mean(limits)
    print(f"Saturated by {crowd} clients: {rate:.0f} a second, {rate / limit:.1%} of the encoder's {limit:.0f}")
    print(f"The load generator took {generator / wall / CORES:.1%} of the cores")


if __name__ == "__main__":
    main()
