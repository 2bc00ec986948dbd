"""The cache of decisions."""

import signal

import pytest
from problems import BOOK, PEARS, VAN

DEFAULT = {"SHOWWORK_CACHE_SIZE": None}


def lookups(server):
    return [server.metric("cache_lookups_total", outcome=outcome) for outcome in ["miss", "hit"]]


@pytest.mark.parametrize("problem", [VAN, BOOK])
def test_a_lesson_solves_its_problem_once_and_gets_the_replies_of_a_server_without_a_cache(start, problem):
    cached, plain = start(**DEFAULT).ready(), start("--cache-size=0").ready()
    lesson = [
        ("/v1/solve", {"min_confidence": 1}),
        ("/v1/solve", {"min_confidence": 0}),
        ("/v1/solve", {}),
        ("/v1/solve", {"language": "zh"}),
        ("/v1/solve", {"language": "en"}),
        ("/v1/hint", {"level": 2, "min_confidence": 0}),
        ("/v1/check", {"answer": "7", "min_confidence": 0}),
    ]
    for path, fields in lesson:
        request = {"problem": problem} | fields
        assert cached.post(path, request).json == plain.post(path, request).json
    assert (lookups(cached), cached.metric("cache_entries")) == ([1, 6], 1)
    assert (cached.metric("stage_seconds_count", stage="encode"), cached.metric("results_total")) == (1, 7)
    assert (lookups(plain), plain.metric("cache_entries")) == ([0, 0], 0)


def test_other_text_or_options_are_solved_anew(start):
    server = start(**DEFAULT).ready()
    for problem, options in [
        (PEARS, {}),
        (f" {PEARS}", {}),
        (PEARS, {"alternatives": 2}),
        (PEARS, {"engine": "logic"}),
    ]:
        assert server.solve(problem, **options).status == 200
    assert lookups(server) == [4, 0]


def test_it_keeps_to_its_size(start):
    server = start("--cache-size=4").ready()
    server.post("/v1/solve/batch", {"problems": [{"problem": VAN.replace("55", str(speed))} for speed in range(20)]})
    assert 0 < server.metric("cache_entries") <= 4


def test_a_reload_empties_it(start):
    server = start(**DEFAULT).ready()
    server.solve(VAN)
    server.process.send_signal(signal.SIGHUP)
    server.logged("reloaded the model")
    assert server.metric("cache_entries") == 0
    server.solve(VAN)
    assert lookups(server) == [2, 0]
