"""The bounded queue, deadlines, and clients that leave.

A backlog is many long problems for one solver. It would take many seconds to clear, but it is abandoned.
"""

from contextlib import ExitStack, contextmanager

import pytest
from contract import REQUESTS
from problems import LONG, VAN
from running import Server, eventually

BACKLOG = 200


@pytest.fixture(scope="module")
def narrow(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("narrow"), "--queue-length=2") as server:
        yield server.ready()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """The built-in model, since the frozen ones are too quick for a queue to form. Its answers do not matter."""
    with Server(tmp_path_factory.mktemp("server")) as started:
        yield started.ready()


@contextmanager
def backlog(server, headers=None):
    with ExitStack() as leaving:
        calls = [server.call("POST", "/v1/solve", {"problem": LONG}, headers) for _ in range(BACKLOG)]
        for call in calls:
            leaving.callback(call.leave)
        yield calls


@contextmanager
def long_batches(server, count):
    with ExitStack() as leaving:
        before = server.metric("results_total")
        for _ in range(count):
            leaving.callback(server.call("POST", "/v1/solve/batch", {"problems": [{"problem": LONG}] * 128}).leave)
        eventually(lambda: server.metric("results_total") > before, "a batch to start")
        yield


def worked_once_idle(server):
    eventually(lambda: server.metric("queue_depth") == 0, "the queue to empty")
    # One solver takes tasks in order, and an explanation does not count as a result.
    assert server.post("/v1/explain", REQUESTS["/v1/explain"]).status == 200
    return server.metric("results_total")


def test_a_full_queue_gives_429_and_recovers(narrow):
    calls = [narrow.call("POST", "/v1/solve", {"problem": LONG}) for _ in range(40)]
    replies = [call.reply() for call in calls]
    assert {reply.error for reply in replies} == {(200, None), (429, "queue_full")}
    refused = [reply for reply in replies if reply.status == 429]
    assert all(int(reply.headers["retry-after"]) >= 1 for reply in refused)
    assert len(replies) - len(refused) >= 2
    assert narrow.metric("requests_total", route="/v1/solve", code="429") == len(refused)
    assert (narrow.metric("queue_capacity"), narrow.metric("queue_depth"), narrow.solve(VAN).status) == (2, 0, 200)


def test_64_clients_get_no_429_by_default_and_the_same_reply_as_alone(server):
    alone = server.solve(VAN).json
    calls = [server.call("POST", "/v1/solve", {"problem": VAN}) for _ in range(64)]
    assert [call.reply().json for call in calls] == [alone] * 64


def test_probes_pass_a_backlog_and_the_work_of_clients_that_left_is_dropped(server):
    before = worked_once_idle(server)
    with backlog(server):
        eventually(lambda: server.metric("queue_depth") > BACKLOG / 4, "a backlog")
        assert [server.get(path).status for path in ["/health/live", "/health/ready", "/v1/info"]] == [200] * 3
        assert server.metric("queue_depth") > 0
    assert worked_once_idle(server) - before < BACKLOG * 0.9


def test_a_deadline_that_passes_in_the_queue_gives_504_and_drops_the_work(server):
    before = worked_once_idle(server)
    with backlog(server, {"x-deadline-ms": 100}) as calls:
        errors = {call.reply().error for call in calls}
    assert errors - {(200, None)} == {(504, "deadline_passed")}
    assert worked_once_idle(server) - before < BACKLOG / 2


def test_a_client_that_left_is_counted_and_logged(start):
    server = start(model=None).ready()
    call = server.call("POST", "/v1/solve/batch", {"problems": [{"problem": LONG}] * 128}, {"x-request-id": "gone"})
    eventually(lambda: server.metric("results_total"), "the batch to start")
    call.leave()
    assert "gone" in server.logged("the client left")[0]
    assert server.metric("requests_total", route="/v1/solve/batch", code="499") == 1


def test_a_504_at_the_clients_own_deadline_is_counted_apart(start):
    server = start("--deadline-ms=200").ready()
    for headers, count in [({}, 0), ({"x-deadline-ms": 200}, 0), ({"x-deadline-ms": 20}, 1)]:
        assert server.call("POST", "/v1/solve", {"problem": VAN}, headers, held=1).reply().status == 504
        assert server.metric("client_deadlines_total") == count


def test_a_client_cannot_extend_the_servers_deadline(start):
    server = start("--deadline-ms=50").ready()
    reply = server.call("POST", "/v1/solve", {"problem": VAN}, {"x-deadline-ms": 10**30}, held=1).reply()
    assert reply.error == (504, "deadline_passed")
    assert "within 50 ms" in reply.json["detail"]


@pytest.mark.parametrize("deadline", ["", "0", "000", "-5", "1.5", "soon"])
def test_a_bad_deadline_is_named(server, deadline):
    reply = server.post("/v1/solve", {"problem": VAN}, {"x-deadline-ms": deadline})
    assert reply.error == (422, "invalid_field")
    assert "x-deadline-ms" in reply.json["detail"]


def test_batches_do_not_starve_single_requests_and_are_dropped_when_their_clients_leave(narrow):
    before, answered = worked_once_idle(narrow), narrow.metric("requests_total", route="/v1/solve/batch", code="200")
    with long_batches(narrow, 4):
        assert [narrow.solve(VAN).status for _ in range(3)] == [200] * 3
        assert narrow.metric("requests_total", route="/v1/solve/batch", code="200") == answered
    assert worked_once_idle(narrow) - before < 4 * 128 / 2


def test_too_many_batches_give_429_and_leave_room_for_single_requests(start):
    server = start(model=None).ready()

    def refused():
        return server.metric("requests_total", route="/v1/solve/batch", code="429")

    with long_batches(server, 17):
        eventually(refused, "the seventeenth batch to be refused")
        assert server.post("/v1/solve/batch", {"problems": []}).error == (429, "queue_full")
        assert server.solve(VAN).status == 200
    eventually(lambda: server.post("/v1/solve/batch", {"problems": []}).status == 200, "room for a batch")


def test_one_deadline_covers_a_whole_batch(narrow):
    reply = narrow.post("/v1/solve/batch", {"problems": [{"problem": LONG}] * 128}, {"x-deadline-ms": 50})
    assert reply.error == (504, "deadline_passed")
