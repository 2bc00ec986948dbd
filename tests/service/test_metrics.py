"""What /metrics counts, and that clients cannot add series to it."""

import re
from collections import Counter

import pytest
from contract import OPERATIONS, REQUESTS, ROOT, SCHEMAS, SPEC
from problems import RUSSIAN, VAN

STAGES = {"queue", "read", "encode", "search", "template", "explain"}
LABELS = {
    "route": SPEC["paths"].keys() | {"unmatched"},
    "code": {code for operation in OPERATIONS.values() for code in operation["responses"]} | {"405", "499"},
    "status": set(SCHEMAS["Status"]["enum"]),
    "engine": {*SCHEMAS["Engine"]["enum"], "none"},
    "stage": STAGES | set(SCHEMAS["Engine"]["enum"]),
    "graph": {"encoder", "step", "merge", "scorer"},
    "outcome": {"ok", "failed", "hit", "miss"},
}


def test_labels_keep_to_their_fixed_values(server):
    for path in ["/v1/made-up", "/playground/made-up.js", "/v1/info?made=up"]:
        server.get(path, {"x-request-id": "made-up"})
    server.call("MADEUP", "/v1/solve").reply()
    for path, request in REQUESTS.items():
        server.post(path, request)
        server.post(path, request | {"engine": "made-up"})
    samples = [sample for sample in server.samples() if sample.name != "showwork_info"]
    used = {(label, value) for sample in samples for label, value in sample.labels.items() if label != "le"}
    assert {(label, value) for label, value in used if value not in LABELS.get(label, ())} == set()
    assert {("route", "unmatched"), ("route", "/playground/{name}"), ("code", "405")} <= used


def test_the_manual_lists_exactly_the_metrics(server):
    names = set(re.findall(r"(?m)^# TYPE (\S+)", server.get("/metrics").body.decode()))
    section = (ROOT / "docs/operations.md").read_text(encoding="utf-8").partition("## Metrics")[2].partition("\n## ")[0]
    documented = {f"showwork_{name}" for name in re.findall(r"(?m)^\| `(\w+)` \|", section)}
    assert {name for name in names if not name.startswith("showwork_process_")} == documented


def test_requests_and_results_are_counted_from_zero(start):
    server = start().ready()
    assert (server.metric("results_total"), server.metric("confidence_count")) == (0, 0)
    solutions = [server.solve(VAN, min_confidence=0).json, server.solve(RUSSIAN).json]
    solutions += server.post("/v1/solve/batch", {"problems": [{"problem": VAN}] * 2}).json["results"]
    server.solve("")

    for route, code, count in [("/v1/solve", "200", 2), ("/v1/solve", "422", 1), ("/v1/solve/batch", "200", 1)]:
        assert server.metric("requests_total", route=route, code=code) == count
    assert server.metric("request_seconds_count", route="/v1/solve") == 3
    assert server.metric("results_total") == 4
    for (status, engine), count in Counter((each["status"], each["engine"] or "none") for each in solutions).items():
        assert server.metric("results_total", status=status, engine=engine) == count
    assert server.metric("confidence_count") == 3
    assert server.metric("confidence_sum") == pytest.approx(sum(each["confidence"] for each in solutions))


def test_a_solution_is_timed_in_every_stage(start):
    server = start().ready()
    server.solve(VAN)
    # The small bundle has no templates.
    counts = dict.fromkeys(STAGES, 1) | {"template": 0}
    assert {stage: server.metric("stage_seconds_count", stage=stage) for stage in STAGES} == counts
    assert 0 < server.metric("stage_seconds_sum") <= server.metric("request_seconds_sum", route="/v1/solve")
