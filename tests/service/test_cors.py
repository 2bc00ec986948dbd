"""Calls from the pages of other origins."""

import pytest
from bundles import SMALL
from contract import SPEC
from running import Server

SCHOOL = "https://school.example"
ALLOWED = "access-control-allow-origin"


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    flags = ["--model", SMALL, "--api-keys=key", "--cors-origins=http://localhost:3000, https://School.example/"]
    with Server(tmp_path_factory.mktemp("shared"), *flags) as server:
        yield server.ready()


def preflight(server, origin):
    asking = {"origin": origin, "access-control-request-method": "POST"}
    return server.call("OPTIONS", "/v1/solve", headers=asking).reply()


def listed(reply, name):
    return {item.strip() for item in reply.headers[f"access-control-{name}"].split(",")}


def test_no_origin_is_allowed_by_default(server):
    assert ALLOWED not in preflight(server, SCHOOL).headers
    assert ALLOWED not in server.get("/v1/info", {"origin": SCHOOL}).headers


def test_a_preflight_needs_no_key_and_allows_every_documented_header(shared):
    reply = preflight(shared, SCHOOL)
    assert (reply.status, reply.headers[ALLOWED]) == (200, SCHOOL)
    assert listed(reply, "allow-methods") == {"GET", "POST"}
    documented = {parameter["name"] for parameter in SPEC["components"]["parameters"].values()}
    assert listed(reply, "allow-headers") == documented | {"authorization", "content-type", "tracestate", "baggage"}
    assert reply.headers["x-request-id"]


@pytest.mark.parametrize(("path", "key", "status"), [("/v1/info", "key", 200), ("/v1/info", "", 401), ("/no", "", 404)])
def test_a_page_can_read_replies_and_errors(shared, path, key, status):
    reply = shared.get(path, {"origin": SCHOOL, "authorization": f"Bearer {key}"})
    assert (reply.status, reply.headers[ALLOWED]) == (status, SCHOOL)
    assert listed(reply, "expose-headers") == {"x-request-id", "retry-after"}
    assert "origin" in reply.headers["vary"]


@pytest.mark.parametrize("origin", ["http://school.example", "https://school.example.test", "http://localhost", "null"])
def test_another_origin_is_not_allowed(shared, origin):
    assert ALLOWED not in preflight(shared, origin).headers


def test_a_star_allows_any_origin(start):
    assert preflight(start("--cors-origins=*").ready(), SCHOOL).headers[ALLOWED] == "*"


@pytest.mark.parametrize("origin", ["school.example", "https://school.example/app", "https://*.example"])
def test_an_origin_that_could_never_match_fails_at_start(start, origin):
    server = start("--cors-origins", origin)
    assert server.exit_code() == 2
    assert "--cors-origins" in server.log
