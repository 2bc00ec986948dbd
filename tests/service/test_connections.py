"""Slow clients, kept connections and compression."""

import http.client
import select
from contextlib import ExitStack, closing, suppress

import pytest
from problems import VAN
from running import eventually
from wire import PATIENCE_SECONDS, connect


def is_closed(connection):
    """Discards what has arrived, and does not wait."""
    try:
        return bool(select.select([connection], [], [], 0)[0]) and connection.recv(65536) == b""
    except ConnectionError:
        return True


@pytest.mark.parametrize(
    ("opening", "drip"),
    [
        pytest.param(b"", b"", id="silent"),
        pytest.param(b"GET /health/live HTTP/1.1\r\nx-slow: ", b"a", id="dripping headers"),
        pytest.param(b"GET /health/live HTTP/1.1\r\nhost: localhost\r\n\r\n", b"", id="idle after a reply"),
    ],
)
def test_a_connection_that_completes_no_headers_is_closed(start, opening, drip):
    server = start("--header-timeout-ms=200").ready()
    with connect(server.port) as connection, suppress(ConnectionError):
        connection.sendall(opening)
        eventually(lambda: connection.sendall(drip) or is_closed(connection), "the server to hang up")
    assert server.process.poll() is None


def ask_live(connection):
    connection.sendall(b"GET /health/live HTTP/1.1\r\nhost: localhost\r\n\r\n")
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        return response.status, response.read()


def test_an_idle_connection_outlasts_the_header_timeout_until_it_starts_a_request(start):
    server = start("--header-timeout-ms=500", "--idle-timeout-ms=3600000").ready()
    with connect(server.port) as idle:
        assert ask_live(idle)[0] == 200
        # Opened later, so its end shows that the header timeout has passed.
        with connect(server.port) as silent:
            eventually(lambda: is_closed(silent), "the header timeout")
        assert ask_live(idle)[0] == 200
        idle.sendall(b"GET /hea")
        eventually(lambda: is_closed(idle), "the server to hang up")


def test_the_idle_timeout_closes_a_connection(start):
    with connect(start("--idle-timeout-ms=200").ready().port) as idle:
        assert ask_live(idle)[0] == 200
        eventually(lambda: is_closed(idle), "the server to hang up")


@pytest.mark.parametrize("has_asked", [False, True])
def test_idle_connections_give_way_when_descriptors_run_short(start, has_asked):
    server = start(descriptors=160).ready()
    with ExitStack() as stack:
        crowd = []
        for _ in range(200):
            crowd.append(stack.enter_context(connect(server.port)))
            assert not has_asked or ask_live(crowd[-1])[0] == 200
        assert (server.get("/health/ready").status, server.solve(VAN).status) == (200, 200)
        assert (is_closed(crowd[0]), is_closed(crowd[-1])) == (True, False)
    assert "cannot accept" not in server.log


@pytest.mark.parametrize("size", [100, 200_000, 8_000_000])
@pytest.mark.parametrize(
    ("path", "key", "media_type", "status"),
    [
        ("/v1/solve", "wrong", "application/json", 401),
        ("/v1/nothing", "key", "application/json", 404),
        ("/v1/solve", "key", "application/json", 413),
        ("/v1/solve", "key", "text/plain", 415),
    ],
)
def test_an_early_refusal_arrives_and_spares_the_next_request(start, size, path, key, media_type, status):
    server = start("--api-keys=key").ready()
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)) as client:
        body = b" " * (size + 262_144 * (status == 413))
        client.request("POST", path, body, {"authorization": f"Bearer {key}", "content-type": media_type})
        refusal = client.getresponse()
        assert (refusal.status, refusal.getheader("connection"), b"detail" in refusal.read()) == (status, "close", True)
        client.request("GET", "/health/live")
        assert client.getresponse().status == 200


def test_a_client_that_does_not_read_is_cut_off(start):
    server = start("--header-timeout-ms=1000", "--deadline-ms=1000").ready()

    def is_cut_off():
        try:
            connection.sendall(b"\r\n")
        except ConnectionError:
            return True
        return False

    with connect(server.port) as connection:
        # Far more replies than the kernel's buffers hold.
        connection.sendall(b"GET /v1/formulas HTTP/1.1\r\nhost: localhost\r\n\r\n" * 1000)
        eventually(is_cut_off, "the server to hang up")
    assert server.process.poll() is None


def test_a_slow_body_gets_504(start):
    server = start("--deadline-ms=200").ready()
    reply = server.call("POST", "/v1/solve", {"problem": VAN}, held=1).reply()
    assert reply.error == (504, "deadline_passed")


def test_slow_bodies_hold_neither_a_solver_nor_a_place_in_the_queue(start):
    server = start("--queue-length=1").ready()
    slow = [server.call("POST", "/v1/solve", {"problem": VAN}, held=1) for _ in range(8)]
    assert server.solve(VAN).status == 200
    assert [call.finish().status for call in slow] == [200] * 8


def test_one_connection_carries_several_requests_and_outlives_an_error(server):
    statuses, sockets = [], set()
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_SECONDS)) as client:
        for body in [f'{{"problem": "{VAN}"}}', "{", f'{{"problem": "{VAN}"}}']:
            client.request("POST", "/v1/solve", body, {"content-type": "application/json"})
            sockets.add(client.sock)
            response = client.getresponse()
            response.read()
            statuses.append(response.status)
    assert (statuses, len(sockets)) == ([200, 400, 200], 1)


def test_a_large_reply_is_compressed_for_a_client_that_asks(server):
    plain, packed = server.get("/v1/formulas"), server.get("/v1/formulas", {"accept-encoding": "br, gzip"})
    assert (plain.headers.get("content-encoding"), packed.headers.get("content-encoding")) == (None, "gzip")
    assert packed.body == plain.body
    assert "accept-encoding" in packed.headers["vary"]


def test_a_small_reply_is_not_compressed(server):
    assert "content-encoding" not in server.get("/health/live", {"accept-encoding": "gzip"}).headers


def test_an_error_keeps_its_body_under_compression(server):
    reply = server.post("/v1/solve", {"problem": VAN, "x" * 5000: 1}, {"accept-encoding": "gzip"})
    assert (reply.error, reply.headers.get("content-encoding")) == ((422, "invalid_field"), "gzip")
