"""The errors that a request brings on itself. 401, 429, 503 and 504 are tested with the features that give them."""

import json
import uuid

import pytest
from bundles import add_fatal_word
from contract import POSTS, REQUESTS
from problems import FATAL, VAN

WITH_A_PROBLEM = [path for path in POSTS if "problem" in REQUESTS[path]]


def check(reply, status, code, cause):
    assert reply.error == (status, code)
    assert cause in reply.json["detail"]
    assert reply.json["request_id"] == reply.headers["x-request-id"]


@pytest.mark.parametrize("path", POSTS)
@pytest.mark.parametrize(
    ("body", "status", "code", "cause"),
    [
        pytest.param(b"", 400, "malformed_json", "EOF", id="empty"),
        pytest.param(b'{"problem": ', 400, "malformed_json", "EOF", id="cut"),
        pytest.param(b"{} {}", 400, "malformed_json", "trailing", id="two"),
        pytest.param(b'{"problem": "\\ud800"}', 400, "malformed_json", "column", id="surrogate"),
        pytest.param(b"[" * 50_000, 400, "malformed_json", "recursion", id="deep"),
        pytest.param('{"problem": "三个"}'.encode("gbk"), 400, "invalid_utf8", "index 13", id="gbk"),
        pytest.param(b"[]", 422, "invalid_field", "object", id="array"),
        pytest.param(b"{}", 422, "invalid_field", "problem", id="no fields"),
    ],
)
def test_a_bad_body(server, path, body, status, code, cause):
    check(server.post(path, body), status, code, cause)


@pytest.mark.parametrize(
    ("path", "field", "value"),
    [
        ("/v1/solve", "problem", 5),
        ("/v1/solve", "engine", "abacus"),
        ("/v1/solve", "engine", {"logic": None}),
        ("/v1/solve", "language", "fr"),
        ("/v1/solve", "min_confidence", 1.5),
        ("/v1/solve", "min_confidence", "0.5"),
        ("/v1/solve", "min_confidense", 0.5),
        ("/v1/solve", "alternatives", 6),
        ("/v1/solve", "alternatives", -1),
        ("/v1/solve/batch", "problems", VAN),
        ("/v1/explain", "expression", "55 ×"),
        ("/v1/explain", "expression", "55 / 0"),
        ("/v1/check", "answer", None),
        ("/v1/check", "answer", True),
        ("/v1/check", "working", "55 × 4"),
        ("/v1/check", "key", "no idea"),
        ("/v1/check", "key", []),
        ("/v1/hint", "level", 0),
        ("/v1/hint", "level", 5),
    ],
)
def test_a_bad_field_is_named(server, path, field, value):
    check(server.post(path, REQUESTS[path] | {field: value}), 422, "invalid_field", f"{field}: ")


def test_a_whole_number_may_be_written_with_a_point(server):
    """JSON Schema counts 2.0 as an integer."""
    assert server.post("/v1/hint", {"problem": VAN, "level": 2.0, "alternatives": 1.0}).json.get("level") == 2


def test_an_engine_that_the_model_lacks(start):
    server = start().ready()
    assert server.get("/v1/info").json["engines"] == ["direct", "logic"]
    check(server.solve(VAN, engine="template"), 422, "invalid_field", "engine: ")


@pytest.mark.parametrize("path", WITH_A_PROBLEM)
@pytest.mark.parametrize("blank", ["", " \r\n\t", "\u3000\u200b"])
def test_a_blank_problem(server, path, blank):
    check(server.post(path, REQUESTS[path] | {"problem": blank}), 422, "empty_problem", "empty")


@pytest.mark.parametrize(
    ("path", "limit", "fields", "cause"),
    [
        ("/v1/solve", "characters", lambda n: {"problem": VAN.replace(" ", " " * (n - len(VAN) + 1), 1)}, "characters"),
        ("/v1/solve", "quantities", lambda n: {"problem": "Add up " + "7 and " * n + "stop."}, "quantities"),
        ("/v1/solve", "digits", lambda n: {"problem": VAN.replace("55", "5" * n)}, "digits"),
        ("/v1/solve/batch", "batch_problems", lambda n: {"problems": [{}] * n}, "problems"),
        ("/v1/explain", "characters", lambda n: {"expression": "55 × 4".ljust(n)}, "expression"),
        ("/v1/check", "working_lines", lambda n: {"working": ["55 × 4 = 220"] * n}, "working"),
        ("/v1/check", "characters", lambda n: {"answer": "220".ljust(n - 3), "key": "220"}, "together"),
    ],
)
def test_a_limit_is_where_info_says(server, path, limit, fields, cause):
    most = server.get("/v1/info").json["limits"][limit]
    assert server.post(path, REQUESTS[path] | fields(most)).status == 200
    check(server.post(path, REQUESTS[path] | fields(most + 1)), 422, "over_limit", cause)


def test_too_many_tokens_are_refused_and_not_cut(server):
    check(server.solve("天很热，" * 900 + "3个加4个是几个？"), 422, "over_limit", "tokens")


@pytest.mark.parametrize("is_chunked", [False, True])
def test_the_body_limit(server, is_chunked):
    def post(size):
        body = json.dumps({"problem": VAN}).encode().ljust(size)
        if not is_chunked:
            return server.post("/v1/solve", body)
        chunked = {"content-length": None, "transfer-encoding": "chunked"}
        return server.post("/v1/solve", b"%x\r\n%s\r\n0\r\n\r\n" % (size, body), chunked)

    most = server.get("/v1/info").json["limits"]["body_bytes"]
    assert post(most).status == 200
    check(post(most + 1), 413, "body_too_large", str(most))


def test_a_body_declared_too_large_is_not_asked_for(server):
    reply = server.post("/v1/solve", b"", {"content-length": 10**8, "expect": "100-continue"})
    check(reply, 413, "body_too_large", "bytes")


@pytest.mark.parametrize("media_type", [None, "text/plain", "application/x-www-form-urlencoded", "application/jsonl"])
def test_another_media_type(server, media_type):
    reply = server.post("/v1/solve", {"problem": VAN}, {"content-type": media_type})
    check(reply, 415, "unsupported_media_type", "application/json")


def test_json_as_windows_tools_send_it_is_taken(server):
    body = json.dumps({"problem": VAN}).encode("utf-8-sig")
    assert server.post("/v1/solve", body, {"content-type": "Application/JSON; charset=utf-8"}).status == 200


@pytest.mark.parametrize("path", ["/v1/nothing", "/v1/solve/", "/playground/nothing.js", "/playground/%ff"])
def test_an_unknown_path(server, path):
    check(server.get(path), 404, "not_found", "route")


def test_a_wrong_method(server):
    check(server.get("/v1/solve"), 405, "method_not_allowed", "method")


def test_a_runtime_failure_is_logged_under_its_request_and_spares_the_next(start, bundle):
    add_fatal_word(bundle)
    server = start(model=bundle).ready()
    reply = server.solve(FATAL)
    check(reply, 500, "internal", "log")
    assert reply.json["request_id"] in server.logged("ERROR")[0]
    assert server.solve(VAN).status == 200


def test_each_request_gets_a_new_id(server):
    ids = {uuid.UUID(server.get(path).headers["x-request-id"]) for path in ["/health/live", "/health/live", "/nothing"]}
    assert len(ids) == 3


def test_an_empty_request_id_is_replaced(server):
    assert server.get("/nothing", {"x-request-id": ""}).json["request_id"]


@pytest.mark.parametrize("problem", [VAN, ""])
def test_a_clients_request_id_is_kept(server, problem):
    assert server.post("/v1/solve", {"problem": problem}, {"x-request-id": "a-7"}).headers["x-request-id"] == "a-7"
