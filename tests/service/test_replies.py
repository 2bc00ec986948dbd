"""Real replies of every kind. The client rejects an undocumented field; these tests look for the documented ones."""

from collections import defaultdict

import pytest
from contract import OPERATIONS, POSTS, REQUESTS, SCHEMAS, documented_response, example_path, examples_of, objects_in
from problems import BOOK, PEARS, RUSSIAN, SYSTEMS, VAN

EVERY_KIND = [
    *(("GET", path, b"") for path in ["/v1/formulas", "/v1/info", "/health/live"]),
    *(("POST", path, request) for path, request in REQUESTS.items()),
    *(
        ("POST", "/v1/solve", {"problem": problem, "engine": engine, "alternatives": 5})
        for problem in [VAN, BOOK, RUSSIAN, *SYSTEMS]
        for engine in ["logic", "template"]
    ),
    ("POST", "/v1/solve", {"problem": f"{PEARS} How many pears were there at first?"}),
    ("POST", "/v1/hint", {"problem": VAN, "expression": "55 × 4", "level": 1, "working": ["55 × 4 = 200"]}),
    ("POST", "/v1/solve/batch", {"problems": [{"problem": ""}]}),
    ("POST", "/v1/explain", {"problem": SYSTEMS[0], "expression": "x + y = 40; x - y = 6"}),
    ("POST", "/v1/explain", {"problem": VAN, "expression": "55 ^ 0.5"}),
]


def test_each_documented_field_is_sent_and_only_the_required_ones_always_are(server):
    seen = defaultdict(list)
    for method, path, request in EVERY_KIND:
        reply = server.call(method, path, request).reply()
        assert reply.status == 200, reply.body
        schema = documented_response(method, path, 200)["content"]["application/json"]["schema"]
        for name, found in objects_in(reply.json, schema):
            seen[name].append(set(found))
    of_requests = {content["schema"]["$ref"].rpartition("/")[2] for content in POSTS.values()}
    assert seen.keys() == {name for name, schema in SCHEMAS.items() if "properties" in schema} - of_requests
    for name, objects in seen.items():
        assert set.union(*objects) == SCHEMAS[name]["properties"].keys(), name
        assert set.intersection(*objects) == set(SCHEMAS[name]["required"]), name


@pytest.mark.parametrize(
    "path", [example_path(path, get) for (method, path), get in OPERATIONS.items() if method == "GET"]
)
def test_a_get_route_answers_get_and_head(server, path):
    whole, head = server.get(path), server.call("HEAD", path).reply()
    assert (whole.status, head.status) == (200, 200)
    assert head.headers["content-type"] == whole.headers["content-type"]


def test_a_declined_solution_is_as_the_example_shows(server):
    content = documented_response("POST", "/v1/solve", 200)["content"]["application/json"]
    example = examples_of(content)["declined"]
    assert server.solve(RUSSIAN).json == example | {"model": server.get("/v1/info").json["model"]}


@pytest.mark.parametrize(("expression", "reason"), [("x = 3; x = 5", "no_solution"), ("x + y = 14", "many_solutions")])
def test_equations_without_one_solution_are_declined(server, expression, reason):
    reply = server.post("/v1/explain", {"problem": PEARS, "expression": expression}).json
    assert (reply["status"], reply["reason"]) == ("declined", reason)


def test_offsets_count_scalar_values_in_the_text_as_sent(server):
    problem = "\ufeff  🚐 A van drives ５５ km an hour\r\nfor 4 hours. How far does it go?"
    quantities = server.post("/v1/explain", {"problem": problem, "expression": "N0 * N1"}).json["quantities"]
    assert [problem[quantity["start"] : quantity["end"]] for quantity in quantities] == ["５５", "4"]


@pytest.mark.parametrize(
    ("work", "verdict"),
    [
        ({"answer": 220, "key": ["220 km"]}, "correct"),
        ({"working": ["55 × 4 = 200"], "key": 220}, "incorrect"),
        ({"answer": "55 × 4", "key": "220"}, "wrong_form"),
        ({"answer": "220 kg", "key": "220 km"}, "wrong_unit"),
        ({"answer": "no idea", "key": "220"}, "unreadable"),
        ({"answer": ["5"], "problem": RUSSIAN}, "cannot_judge"),
    ],
)
def test_each_verdict(server, work, verdict):
    assert server.post("/v1/check", {"problem": VAN} | work).json["verdict"] == verdict


@pytest.mark.parametrize("level", [1, 2, 3, 4])
def test_a_hint_has_its_level_whether_or_not_the_problem_is_solved(server, level):
    for problem, status in [(VAN, "solved"), (RUSSIAN, "declined")]:
        hint = server.post("/v1/hint", {"problem": problem, "level": level, "min_confidence": 0}).json
        assert (hint["status"], hint["level"]) == (status, level)
