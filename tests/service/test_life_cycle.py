"""Starting and stopping."""

import json
import signal
import subprocess
from socket import MSG_WAITALL

import pytest
from bundles import stall
from contract import REQUESTS
from problems import LONG, VAN
from running import BINARY, eventually
from wire import PATIENCE_SECONDS, connect

CONTINUE = b"HTTP/1.1 100 Continue\r\n\r\n"


def health_command(server):
    command = [BINARY, "health", "--host=127.0.0.1", f"--port={server.port}"]
    return subprocess.run(command, capture_output=True, timeout=PATIENCE_SECONDS).returncode


def accepted(server, problem):
    """A request whose body the server has asked for, and has not been sent."""
    body = json.dumps({"problem": problem}).encode()
    call = server.call("POST", "/v1/solve", body, {"expect": "100-continue"}, held=len(body))
    assert call.socket.recv(len(CONTINUE), MSG_WAITALL) == CONTINUE
    return call


def refuses_connections(server):
    try:
        connect(server.port).close()
    except ConnectionError:
        return True
    return False


def test_it_is_live_before_it_is_ready(start, bundle):
    release = stall(bundle)
    server = start(model=bundle).live()
    assert (server.get("/health/live").status, server.metric("ready"), health_command(server)) == (200, 0, 1)
    early = [server.get("/health/ready"), server.get("/v1/info"), *(server.post(*pair) for pair in REQUESTS.items())]
    assert {reply.error for reply in early} == {(503, "not_ready")}

    release()
    eventually(lambda: server.get("/health/ready").status == 200, "readiness")
    assert (server.solve(VAN).status, server.metric("ready"), health_command(server)) == (200, 1, 0)


def test_a_bad_model_ends_it_with_the_cause(start, bundle):
    (bundle / "weights.safetensors").write_bytes(b"cut short")
    server = start(model=bundle)
    assert server.exit_code() == 1
    assert "weights.safetensors: the file is damaged" in server.log


def test_a_port_in_use_ends_it_with_the_cause(start, server):
    second = start("--port", server.port)
    assert second.exit_code() == 1
    assert f"cannot listen on 127.0.0.1:{server.port}" in second.log


def test_after_sigterm_it_is_not_ready_but_serves_through_the_delay(start):
    server = start("--shutdown-delay-ms=3600000").ready()
    server.process.terminate()
    eventually(lambda: server.get("/health/ready").status == 503, "readiness to turn off")
    reply = server.solve(VAN)
    assert (reply.status, reply.headers["connection"]) == (200, "close")
    assert (server.get("/health/live").status, server.metric("ready")) == (200, 0)


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_request_still_arriving_is_answered_after_the_port_closes(start, stop):
    server = start().ready()
    call = accepted(server, VAN)
    server.process.send_signal(stop)
    eventually(lambda: refuses_connections(server), "the port to close")
    assert (call.finish().status, server.exit_code()) == (200, 0)


def test_sigterm_finishes_the_queue(start):
    server = start(model=None).ready()
    calls = [accepted(server, LONG) for _ in range(8)]
    for call in calls:
        call.socket.sendall(call.rest)
    server.process.terminate()
    assert [call.reply().status for call in calls] == [200] * 8
    assert server.exit_code() == 0


@pytest.mark.parametrize("sent", [b"", b"GET /health/live HTTP/1.1\r\nhost: localhost\r\n\r\n"])
def test_an_idle_connection_does_not_hold_up_the_exit(start, sent):
    server = start().ready()
    with connect(server.port) as idle:
        idle.sendall(sent)
        assert server.stop() == 0


def test_a_stalled_client_holds_up_the_exit_only_until_the_deadline(start):
    server = start("--deadline-ms=1").ready()
    with connect(server.port) as stalled:
        stalled.sendall(b"GET /health/live HTTP/1.1\r\nhost: local")
        assert server.get("/health/live").status == 200
        assert server.stop() == 0


def test_sigterm_during_a_stalled_load_ends_it(start, bundle):
    stall(bundle)
    assert start(model=bundle).live().stop() == 0


def test_sigterm_as_soon_as_it_is_live_ends_it_cleanly(start):
    assert start(model=None).live().stop() == 0
