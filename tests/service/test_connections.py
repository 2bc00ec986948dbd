"""Slow clients, kept connections and compression."""

import http.client
import select
from contextlib import closing, suppress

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
