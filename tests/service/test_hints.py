"""Hints on random stories. Each comes with its expression, so no weights matter."""

import random
import re

import pytest

# With a in 101..199, b in 3..9 and c in 11..49, no answer is a number of the story or of an earlier step.
STORIES = [
    ("A crate holds {a} pears. We buy {b} crates and eat {c} pears. How many pears are left?", "{a} × {b} - {c}"),
    ("A hall has {b} rows of {a} seats and {c} stools. How many places are there?", "{b} × {a} + {c}"),
    ("每箱有{a}个梨，买了{b}箱，吃了{c}个，还剩多少个？", "{a} × {b} - {c}"),
    ("A number less {c} is {b} times {a}. Find the number.", "x - {c} = {b} × {a}"),
]


@pytest.mark.parametrize(("story", "expression"), STORIES)
def test_only_the_last_hint_presents_the_answer(server, story, expression):
    dice = random.Random(0)
    for _ in range(8):
        numbers = {"a": dice.randint(101, 199), "b": dice.randint(3, 9), "c": dice.randint(11, 49)}
        request = {"problem": story.format(**numbers), "expression": expression.format(**numbers)}
        answer = server.post("/v1/explain", request).json["answers"][0]["exact"]
        first_step = "{a} × {b} = {product}".format(**numbers, product=numbers["a"] * numbers["b"])
        for progress in ({}, {"working": [first_step]}):
            for level in (1, 2, 3, 4):
                text = server.post("/v1/hint", request | progress | {"level": level}).json["text"]
                assert (answer in re.findall("[0-9]+", text)) == (level == 4), text
