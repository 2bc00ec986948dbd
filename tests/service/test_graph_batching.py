"""Batching across requests, which CUDA uses, run on the CPU with the float graphs."""

import pytest
from bundles import FROZEN, add_fatal_word
from problems import BOOK, FATAL, PEARS, SYSTEMS, VAN
from running import eventually

# Of different lengths and numbers of quantities, so that every axis is padded.
PROBLEMS = [VAN, BOOK, PEARS, *SYSTEMS, "It is a warm day. " * 8 + PEARS, "What is half of 18?"]


def close_to(value):
    """Padding changes the order of floating-point sums."""
    if isinstance(value, dict):
        return {key: close_to(item) for key, item in value.items()}
    if isinstance(value, list):
        return [close_to(item) for item in value]
    return pytest.approx(value, abs=1e-3) if isinstance(value, float) else value


def solve_at_once(server, problems):
    calls = [server.call("POST", "/v1/solve", {"problem": problem, "min_confidence": 0}) for problem in problems]
    return [call.reply() for call in calls]


def batches_above_one(server, graph):
    buckets = [sample for sample in server.samples() if sample.name == "showwork_batch_size_bucket"]
    counts = {float(sample.labels["le"]): sample.value for sample in buckets if sample.labels["graph"] == graph}
    return counts[float("inf")] - counts[1]


def test_a_problem_gets_the_same_solution_in_a_batch_as_alone(start):
    server = start("--device=cpu", "--batch-tokens=8192", "--threads=8", model=FROZEN).ready()
    alone = [server.solve(problem, min_confidence=0).json for problem in PROBLEMS]
    assert batches_above_one(server, "encoder") == 0

    together = [reply.json for reply in solve_at_once(server, PROBLEMS * 4)]
    assert together == close_to(alone * 4)
    assert batches_above_one(server, "encoder") > 0
    assert batches_above_one(server, "step") > 0
    assert server.stop() == 0
    # A batch that fails is rerun call by call, which would hide the failure from the replies.
    assert "WARN" not in server.log


def test_the_token_budget_bounds_a_batch(start):
    server = start("--batch-tokens=1", "--threads=8").ready()
    assert {reply.status for reply in solve_at_once(server, PROBLEMS * 2)} == {200}
    assert [batches_above_one(server, graph) for graph in ["encoder", "step"]] == [0, 0]


def test_a_problem_that_fails_does_not_fail_its_batch(start, bundle):
    add_fatal_word(bundle)
    server = start("--batch-tokens=8192", "--threads=8", model=bundle).ready()

    def has_failed_together():
        results = server.post("/v1/solve/batch", {"problems": [{"problem": VAN}, {"problem": FATAL}] * 8}).json
        assert ["error" in result for result in results["results"]] == [False, True] * 8
        return "a batch of" in server.log

    eventually(has_failed_together, "a batch to fail")


def test_batching_refuses_the_int8_graphs(start):
    server = start("--batch-tokens=8192", "--precision=int8")
    assert server.exit_code() == 1
    assert "--batch-tokens needs the float graphs" in server.log
