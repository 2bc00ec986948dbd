"""How the playground shows a solution: answers, questions, equations, bar models and trees."""

from typing import Any

import pytest
from browsing import CHANGE, CHANGE_SOLUTION, PHONE, SUM, amend, solve
from playwright.sync_api import Page, expect

FARM = "A farm has hens and goats. There are 20 heads. There are 56 legs. How many hens and goats are there?"
DRAW = """async (operation) => {
  const model = (await import("./playground/bar-model.js")).barModel(operation);
  const rows = model ? (await import("./playground/bars.js")).drawBars(model).querySelectorAll(".bar:not(.ticks)") : [];
  const cell = ({ className, textContent }) => (className === "found" ? `[${textContent}]` : textContent || "_");
  return [...rows].map((row) => [...row.children].map(cell).join("|")).join(" over ");
}"""

# A step's prefix and result, their units, its formula and its sentence; then its bars, with what it finds in brackets.
BARS = [
    ("+ 24 9 33", "cm cm cm", "common_sense", "24 + 9 = 33", "[33 cm] over 24 cm|9 cm"),
    ("- 5/2 1/2 2", "$ $ $", "change.change", "$2.50 - $0.50 = $2", "$2.50 over $0.50|[$2]"),
    ("* 4 2 8", "bags kg kg", "common_sense", "4 × 2 = 8", "[8 kg] over 2 kg|2 kg|2 kg|2 kg"),
    ("* 2 3 6", "个 个 个", "equal_groups.total", "2 × 3 = 6", "[6个] over 2个|2个|2个"),
    ("* 1250 40 50000", "g - g", "common_sense", "1,250 × 40 = 50,000", "[50000 g] over 1250|1250|…|1250"),
    ("* 120 2/5 48", "页 - 页", "common_sense", "120 × 40% = 48", "120页 over [48页]|_"),
    ("/ 48 2/5 120", "页 - 页", "common_sense", "48 ÷ (2/5) = 120", "[120页] over 48页|_"),
    ("/ 12 3 4", "个 个 个", "equal_groups.per_group", "12 ÷ 3 = 4", "12个 over [4个]|[4个]|[4个]"),
    ("/ 12 4 3", "m m ropes", "common_sense", "12 ÷ 4 = 3", "12 m over 4 m|4 m|4 m"),
    ("/ 19 8 19/8", "人 人 辆", "equal_groups.groups", "19 ÷ 8 = 2……3", "19人 over 8人|8人|3"),
    ("mod 19 8 3", "m m m", "whole_division.remainder", "19 ÷ 8 = 2 remainder 3", "19 m over 8 m|8 m|[3]"),
    ("> 30 18 1", "$ $ -", "comparing.greater", "$30 > $18", "$30 over $18|_"),
    ("* 4 3 12", "m m m²", "rectangle_area.area", "4 × 3 = 12", ""),
    ("* 2 60 120", "hours - minutes", "conversion.smaller_unit", "2 × 60 = 120", ""),
    ("- 15 9 6", "- - hours", "common_sense", "15:00 - 9:00 = 6 hours", ""),
    ("- 3 8 -5", "- - -", "common_sense", "3 - 8 = -5", ""),
    ("+ x 3 x+3", "- - -", "common_sense", "x + 3", ""),
]


def show(page: Page, problem: str, expression: str = "") -> None:
    solve(page, problem, expression)
    page.locator("#show-answer").click()


def test_each_kind_of_step_has_its_bar_model_or_none(page: Page) -> None:
    for numbers, units, formula, text, bars in BARS:
        operator, *operands, result = numbers.split()
        *sides, unit = (None if one == "-" else one for one in units.split())
        step: dict[str, Any] = {"operator": operator, "operands": operands, "result": result, "unit": unit}
        operation = {
            "step": step | {"formula": {"id": formula}, "text": text},
            "children": [{"unit": u} for u in sides],
        }
        assert page.evaluate(DRAW, operation) == bars, text


def test_bars_are_drawn_to_scale(page: Page) -> None:
    show(page, CHANGE, CHANGE_SOLUTION)
    cells = page.locator("#steps li").last.locator(".bar span")
    expect(cells).to_have_text(["$20", "$12", "$8"])
    paid, spent, change = cells.evaluate_all("cells => cells.map((cell) => cell.offsetWidth)")
    assert [spent / paid, change / paid] == pytest.approx([12 / 20, 8 / 20], abs=0.02)


def test_an_equation_points_to_its_sentence(page: Page) -> None:
    solve(page, FARM, "x + y = 20; 2x + 4y = 56")
    page.locator("#next-step").click()
    expect(page.locator("#steps li")).to_contain_text(["hens"])
    for passage in ("20 heads", "56 legs"):
        page.locator("#next-step").click()
        expect(page.locator("#marked u")).to_contain_text(passage)
    page.locator("#show-answer").click()
    expect(page.locator("#answer div")).to_have_text(["hens12", "goats8"])
    expect(page.locator("#trees figcaption")).to_contain_text(["x + y = 20", "= 56"])


def test_a_bare_equation_shows_its_working(page: Page) -> None:
    show(page, "Solve 3x + 5 = 20.")
    expect(page.locator("#status")).to_contain_text("worked out exactly")
    expect(page.locator("#steps")).to_contain_text("3x = 15")


def test_each_question_has_its_steps_and_its_answer(page: Page) -> None:
    show(page, CHANGE.replace("How", "What do they cost? How"), f"3 × 4; {CHANGE_SOLUTION}")
    expect(page.locator("#parts li")).to_contain_text(["What do they cost?", "How much change"])
    expect(page.locator("#steps li b")).to_have_text(["Question 1", "Question 2"])
    expect(page.locator("#answer div")).to_have_text(["Question 1$12", "Question 2$8"])


def test_answers_that_are_not_numbers_are_shown_as_written(page: Page) -> None:
    kinds = {"16:15": "time", "3:2": "ratio", "x > 3": "range", "B": "choice"}
    amend(page, "solve", answers=[{"label": "x", "kind": kinds[one], "value": 1, "display": one} for one in kinds])
    show(page, SUM)
    expect(page.locator("#answer strong")).to_have_text(list(kinds))


def test_a_wide_tree_is_whole_on_a_phone(page: Page) -> None:
    show(page, " + ".join(str(number) for number in range(101, 111)))
    page.get_by_text("Show it as a tree").click()
    page.set_viewport_size(PHONE)
    expect(page.locator(".tree.indented .quantity")).to_have_count(10)
    for element in (".tree", "html"):
        assert page.locator(element).evaluate("element => element.scrollWidth <= element.clientWidth")
    page.set_viewport_size({"width": 1280, "height": 700})
    show(page, SUM)
    expect(page.locator(".tree.spread .quantity")).to_have_text(["12", "30"])
