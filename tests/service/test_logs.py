"""What the log holds, and what it must not."""

import json

import pytest
from bundles import FATAL_WORD, add_fatal_word
from contract import REQUESTS
from problems import FATAL, VAN

TRACEPARENT = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01"
TRACED = {"x-request-id": "lesson-7", "traceparent": TRACEPARENT}


def test_a_text_line_names_the_request_and_its_trace(start):
    server = start().ready()
    server.post("/v1/solve", {"problem": VAN}, TRACED)
    line = server.logged("lesson-7")[0]
    assert [part for part in [TRACEPARENT, "/v1/solve", "status=200", "milliseconds="] if part not in line] == []
    assert "\x1b" not in server.log


def test_every_json_line_parses_and_a_requests_lines_carry_its_trace(start, bundle):
    add_fatal_word(bundle)
    server = start("--log-format=json", model=bundle).ready()
    server.post("/v1/solve", {"problem": FATAL}, TRACED)
    assert server.stop() == 0
    lines = [json.loads(line) for line in server.log.splitlines()]
    assert all({"timestamp", "level", "message"} <= line.keys() for line in lines)
    span = {"name": "request", "route": "/v1/solve", "request_id": "lesson-7", "traceparent": TRACEPARENT}
    own = [line for line in lines if line.get("span") == span]
    assert (own[-2]["level"], own[-1]["message"], own[-1]["status"]) == ("ERROR", "answered", 500)


def test_a_fatal_error_is_a_json_line_too(start):
    server = start("--log-format=json", "--device=cuda")
    assert server.exit_code() == 1
    last = [json.loads(line) for line in server.log.splitlines()][-1]
    assert (last["level"], "CUDA" in last["message"]) == ("ERROR", True)


def test_a_malformed_trace_is_left_out_and_a_long_id_is_cut(start):
    server = start("--log-format=json").ready()
    server.get("/v1/info", {"traceparent": "00-made-up-01", "x-request-id": "r" * 1000})
    span = json.loads(server.logged("answered")[0])["span"]
    assert span == {"name": "request", "route": "/v1/info", "request_id": "r" * 128}


@pytest.mark.parametrize(("level", "count"), [("info", 0), ("debug", 3)])
def test_probes_and_scrapes_are_logged_only_for_debugging(start, level, count):
    server = start("--log-level", level).ready()
    for path in ["/health/live", "/health/ready", "/metrics"]:
        server.get(path)
    assert server.stop() == 0
    assert server.log.count("answered") == count


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_no_text_or_key_is_logged_even_for_debugging(start, bundle, log_format):
    add_fatal_word(bundle)
    server = start("--log-level=debug", "--log-format", log_format, model=bundle, SHOWWORK_API_KEYS="quince").ready()
    key, problem = {"authorization": "Bearer quince"}, "Philippa has 918273645 figs and eats 5. How many are left?"
    bodies = [
        *((path, request | {"problem": problem}) for path, request in REQUESTS.items()),
        ("/v1/solve/batch", {"problems": [{"problem": problem}, problem, {"problem": FATAL}]}),
        ("/v1/check", {"problem": problem, "answer": problem, "working": [problem], "key": "918273640"}),
        ("/v1/solve", {"problem": FATAL}),
        ("/v1/solve", {"problem": VAN, "engine": problem}),
        ("/v1/solve", problem.encode()),
        ("/v1/solve?problem=Philippa", {"problem": problem}),
        ("/Philippa", {}),
    ]
    replies = [server.post(path, body, key) for path, body in bodies]
    replies.append(server.post("/v1/solve", {"problem": problem}, {"authorization": "Bearer medlar"}))
    assert {reply.status for reply in replies} == {200, 400, 401, 404, 422, 500}
    assert server.stop() == 0
    assert server.log.count("answered") == len(replies)
    assert [
        word for word in ["philippa", "91827364", FATAL_WORD, "quince", "medlar"] if word in server.log.lower()
    ] == []
