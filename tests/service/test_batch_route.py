"""What /v1/solve/batch replies."""

from problems import BOOK, PEARS, RUSSIAN, VAN


def test_results_keep_their_order_across_solvers_and_a_queue_shorter_than_the_batch(start):
    server = start("--threads=3", "--queue-length=1").ready()
    problems = [f"{'It is a warm day. ' * (number % 5 * 3)}{VAN.replace('55', str(number))}" for number in range(40)]
    requests = [{"problem": problem} for problem in problems]
    alone = [server.post("/v1/solve", request).json for request in requests]
    assert len({str(solution) for solution in alone}) > 20
    assert server.post("/v1/solve/batch", {"problems": requests}).json["results"] == alone


def test_each_item_gets_what_it_would_get_alone(server):
    requests = [
        {"problem": VAN * 4},
        {"problem": " "},
        {"problem": BOOK, "language": "en", "alternatives": 2},
        {"problem": VAN, "engine": "abacus"},
        {},
        {"problem": RUSSIAN},
        {"problem": "7" * 5000},
        {"problem": PEARS, "engine": "template"},
    ]
    named = {"x-request-id": "batch-1"}
    alone = [server.post("/v1/solve", request, named) for request in requests]
    assert [reply.status for reply in alone] == [200, 422, 200, 422, 422, 200, 422, 200]
    results = server.post("/v1/solve/batch", {"problems": requests}, named).json["results"]
    assert results == [reply.json if reply.status == 200 else {"error": reply.json} for reply in alone]


def test_an_item_that_is_no_object_gets_an_error_in_its_place(server):
    results = server.post("/v1/solve/batch", {"problems": [VAN, None, {"problem": VAN}]}).json["results"]
    assert [result.get("error", {}).get("code") for result in results] == ["invalid_field", "invalid_field", None]


def test_an_empty_batch_has_no_results(server):
    assert server.post("/v1/solve/batch", {"problems": []}).json == {"results": []}
