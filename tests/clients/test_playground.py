"""Lessons in the playground, in real Chromium."""

import json
import re

import yaml
from browsing import CHANGE, CHANGE_SOLUTION, SUM, amend, curl_arguments, expect_verdict, solve
from playwright.sync_api import Page, expect


def test_a_lesson_from_the_first_hint_to_the_right_answer(page: Page) -> None:
    solve(page, CHANGE, CHANGE_SOLUTION)
    hint, working = page.locator("#hint"), page.get_by_label("Your working")
    expect(page.locator("#expression")).to_be_hidden()
    page.get_by_role("button", name="Numbers", exact=True).click()
    expect(hint).to_contain_text("20")
    page.get_by_role("button", name="Next step").click()
    expect(hint).to_contain_text(re.compile(r"3 × \$?4"))

    working.fill("3 × 4 = 14")
    page.get_by_role("button", name="Check my steps").click()
    expect_verdict(page, "incorrect")
    working.fill("3 × 4 = 12")
    page.get_by_role("button", name="Check my steps").click()
    expect_verdict(page, "on_track")
    page.get_by_role("button", name="Next step").click()
    expect(hint).to_contain_text(re.compile(r"20 - \$?12"))
    expect(page.locator("#solution")).not_to_contain_text("8")

    working.fill("3 × 4 = 12\n20 - 12 = 8")
    page.get_by_label("Your answer").fill("$8")
    page.get_by_role("button", name="Check my answer").click()
    expect_verdict(page, "correct")


def test_practice_is_a_lesson_with_new_numbers(page: Page) -> None:
    solve(page, CHANGE, CHANGE_SOLUTION)
    page.get_by_role("button", name="Try it with new numbers").click()
    expect(page.locator("#status")).to_contain_text("new numbers")
    expect(page.locator("#marked")).not_to_have_text(CHANGE)
    count, price, paid = map(float, page.locator("#marked mark").all_text_contents())
    page.get_by_label("Your answer").fill(f"${paid - count * price:.2f}")
    page.locator("#check").click()
    expect_verdict(page, "correct")


def test_practice_that_its_own_expression_does_not_answer_is_not_offered(page: Page) -> None:
    made = {"problem": CHANGE.replace("20", "50"), "infix": "50 - 3 × 4", "answers": [{"display": "$40"}]}
    amend(page, "practice", problems=[made])
    solve(page, CHANGE, CHANGE_SOLUTION)
    page.locator("#another").click()
    expect(page.locator("#practice-note")).to_contain_text("No other numbers")


def test_steps_come_one_by_one_and_the_answer_last(page: Page) -> None:
    solve(page, CHANGE, CHANGE_SOLUTION)
    expect(page.locator("#marked mark")).to_have_text(["3", "4", "20"])
    expect(page.locator("#steps li")).to_have_count(0)
    for count in (1, 2):
        page.get_by_role("button", name=f"Show step {count} of 2").click()
        expect(page.locator("#steps li")).to_have_count(count)
        expect(page.locator("#answer")).to_be_empty()
        expect(page.locator("#trees")).to_be_empty()
    page.locator("#show-answer").click()
    expect(page.locator("#answer strong")).to_have_text("$8")


def test_blank_lines_count_in_the_feedback_and_the_hint(page: Page) -> None:
    solve(page, CHANGE, CHANGE_SOLUTION)
    page.get_by_label("Your working").fill("\n3 × 4 = 12\n\n20 - 12 = 9\n")
    page.locator("#check").click()
    page.get_by_role("button", name="Plan").click()
    for box in ("#verdict", "#hint"):
        expect(page.locator(f"{box} p").first).to_contain_text("line 4", ignore_case=True)
        expect(page.locator(f"{box} .wrong-line")).to_have_text("Your line 4: 20 - 12 = 9")


def test_a_teacher_sees_the_concerns(page: Page) -> None:
    solve(page, CHANGE, "20 - 17")
    expect(page.locator("#status")).to_contain_text("a number that is not in the problem")
    expect(page.locator("#status")).to_contain_text("leaves out one of the problem's numbers")


def test_a_teachers_solution_does_not_outlive_its_problem(page: Page) -> None:
    solve(page, CHANGE, CHANGE_SOLUTION)
    solve(page, SUM)
    page.locator("#show-answer").click()
    expect(page.locator("#answer strong")).to_have_text("42")


def test_a_teachers_right_answer_overrules_the_solution(page: Page) -> None:
    solve(page, CHANGE, "3 × 4", right_answer="$8")
    expect(page.locator("#status")).to_contain_text("not the one that the teacher gave")
    expect(page.locator("#hint-levels")).to_be_hidden()
    page.get_by_label("Your answer").fill("8 dollars")
    page.locator("#check").click()
    expect_verdict(page, "correct")


def test_an_unsure_problem_offers_only_what_works(page: Page) -> None:
    amend(page, "solve", status="uncertain", reason="low_confidence", doubts=["ambiguous_number"])
    solve(page, SUM)
    expect(page.locator("#status")).to_contain_text("only a guess")
    expect(page.locator("#status")).to_contain_text("more than one way")
    page.locator("#show-answer").click()
    expect(page.locator("#answer")).to_contain_text("may be wrong")
    expect(page.locator("#solution button:visible")).to_have_text(["Type in a solution"])
    page.locator("#ask-teacher").click()
    page.keyboard.type(SUM)
    page.keyboard.press("Enter")
    expect(page.locator("#check")).to_be_visible()


def test_declined_gives_the_reason_and_nothing_to_reveal(page: Page) -> None:
    page.get_by_role("button", name="Not a maths problem").click()
    expect(page.locator("#solution")).to_have_attribute("data-status", "declined")
    expect(page.locator("#status")).to_contain_text("does not look like a maths problem")
    expect(page.locator("#explanation")).to_be_hidden()


def test_works_from_the_keyboard(page: Page) -> None:
    page.get_by_label("Your problem").fill(SUM)
    page.keyboard.press("Control+Enter")
    page.locator("#next-step").press("Enter")
    expect(page.locator("#show-answer")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#conclusion")).to_be_focused()


def test_switching_language_and_reloading_keep_the_place(page: Page) -> None:
    solve(page, CHANGE, CHANGE_SOLUTION)
    page.locator("#next-step").click()
    page.locator("#working").fill("3 × 4 = 12")
    page.get_by_role("button", name="中文").click()
    for _ in ("switched", "reloaded"):
        expect(page.locator("#solve")).to_have_text("解题")
        expect(page.locator("#status")).to_contain_text("老师的解法")
        expect(page.locator("#steps li")).to_have_text([re.compile("[一-鿿]")])
        expect(page.locator("#problem")).to_have_value(CHANGE)
        expect(page.locator("#working")).to_have_value("3 × 4 = 12")
        expect(page.locator("#conclusion")).to_be_hidden()
        page.reload()


def test_both_languages_have_every_word_and_every_code(page: Page, server_url: str) -> None:
    load = "async (name) => (await import(`./playground/${name}.js`))[name]"
    en, zh = (page.evaluate(load, language) for language in ("en", "zh"))
    assert en.keys() == zh.keys()
    assert {key: en[key].keys() for key in en if isinstance(en[key], dict)} == {
        key: zh[key].keys() for key in zh if isinstance(zh[key], dict)
    }
    schemas = yaml.safe_load(page.request.get(f"{server_url}/openapi.yaml").text())["components"]["schemas"]
    tables = {
        "Status": "statuses",
        "Reason": "reasons",
        "Doubt": "doubts",
        "Verdict": "verdicts",
        "Concern": "concerns",
    }
    for schema, table in tables.items():
        assert set(schemas[schema]["enum"]) <= en[table].keys()


def test_markup_is_shown_as_text(page: Page) -> None:
    markup = "<b id=typed>look</b>"
    solve(page, f"{markup} {CHANGE}", CHANGE_SOLUTION)
    amend(page, "check", first_wrong_line=0, feedback=markup)
    page.locator("#working").fill(markup)
    page.locator("#check").click()
    expect(page.locator("#verdict p")).to_contain_text([markup, markup])
    page.locator("#show-answer").click()
    expect(page.locator("#typed")).to_have_count(0)


def test_marks_count_scalar_values(page: Page) -> None:
    solve(page, f"📓📓 {CHANGE}", CHANGE_SOLUTION)
    expect(page.locator("#marked mark")).to_have_text(["3", "4", "20"])


def test_the_curl_command_survives_a_shell(page: Page, server_url: str) -> None:
    problem = 'Mia\'s "big" jar holds $20 and `five` \\ more! How much is there?'
    solve(page, problem)
    url, *_, body = curl_arguments(page)
    assert url == f"{server_url}/v1/solve"
    assert json.loads(body) == {"problem": problem, "language": "en"}
