"""Drives the playground in real Chromium, which must be on PATH."""

import json
import subprocess
from collections.abc import Iterator
from typing import Any

import pytest
from playwright.sync_api import Browser, Page, Route, expect

VAN = "A van drives 55 km an hour for 4 hours. How far does it go?"
CHANGE = "Mia buys 3 notebooks at $4 each. She pays with $20. How much change does she get?"

# A debug build on a busy machine is slow.
expect.set_options(timeout=20_000)


@pytest.fixture
def errors() -> list[str]:
    """The page's console errors. A test that expects one takes it out."""
    return []


@pytest.fixture
def page(browser: Browser, server_url: str, errors: list[str]) -> Iterator[Page]:
    """The playground. Every test fails on a console error or a request to another host."""
    page = browser.new_page(locale="en-GB")
    urls: list[str] = []
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.on("request", lambda request: urls.append(request.url))
    page.goto(server_url)
    yield page
    page.context.close()
    assert errors == []
    assert [url for url in urls if not url.startswith((f"{server_url}/", "data:"))] == []


def submit(page: Page, problem: str) -> None:
    page.locator("#problem").fill(problem)
    page.locator("#solve").click()


def solve(page: Page, problem: str) -> None:
    submit(page, problem)
    expect(page.locator("#marked")).to_have_text(problem)


def amend_solutions(page: Page, **fields: Any) -> None:
    """Overrides fields of the real replies, for cases that must not depend on what the model thinks."""
    page.route("**/v1/solve", lambda route: route.fulfill(json=route.fetch().json() | fields))


def test_steps_come_one_by_one_and_the_answer_last(page: Page) -> None:
    page.get_by_role("button", name="Getting change").click()
    expect(page.locator("#marked mark")).to_have_text(["3", "4", "20"])
    expect(page.locator("#steps li")).to_have_count(0)
    for count in (1, 2):
        page.get_by_role("button", name=f"Show step {count} of 2").click()
        expect(page.locator("#steps li")).to_have_count(count)
        expect(page.locator("#answer")).to_be_empty()
        expect(page.locator("#tree svg")).to_have_count(0)
    page.locator("#show-answer").click()
    expect(page.locator("#answer strong")).to_have_text("$8")
    expect(page.locator("#tree .sign")).to_have_text(["×", "−"])
    expect(page.locator("#tree .operator").first).to_contain_text("price")


def test_checks_a_wrong_and_a_right_answer(page: Page) -> None:
    solve(page, VAN)
    for answer, verdict in [("59", "incorrect"), ("220 km", "correct")]:
        page.get_by_label("Your answer").fill(answer)
        page.locator("#check").click()
        expect(page.locator("#verdict .notice")).to_have_attribute("data-verdict", verdict)


def test_points_at_the_wrong_line_of_working(page: Page) -> None:
    solve(page, VAN)
    page.get_by_text("Add your working").click()
    page.get_by_label("Your working").fill("\n55 × 4 = 210")
    page.locator("#check").click()
    expect(page.locator("#verdict")).to_contain_text("line 1: 55 × 4 = 210")


def test_a_hint_keeps_the_answer_back(page: Page) -> None:
    solve(page, VAN)
    page.get_by_role("button", name="Formulas").click()
    expect(page.locator("#hint")).to_contain_text("speed × time")
    expect(page.locator("#solution")).not_to_contain_text("220")


def test_works_from_the_keyboard(page: Page) -> None:
    page.get_by_label("Word problem").fill(VAN)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#next-step")).to_be_visible()
    page.locator("#next-step").press("Enter")
    expect(page.locator("#show-answer")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#conclusion")).to_be_focused()


def test_switching_language_keeps_the_place(page: Page) -> None:
    solve(page, VAN)
    page.locator("#next-step").click()
    page.get_by_role("button", name="中文").click()
    expect(page.locator("#solve")).to_have_text("解题")
    expect(page.locator("#steps li")).to_contain_text(["速度"])
    expect(page.locator("#conclusion")).to_be_hidden()


def test_declined_gives_the_reason_and_nothing_to_reveal(page: Page) -> None:
    page.get_by_role("button", name="Not a maths problem").click()
    expect(page.locator("#solution")).to_have_attribute("data-status", "declined")
    expect(page.locator("#status")).to_contain_text("does not look like a maths problem")
    expect(page.locator("#explanation")).to_be_hidden()


def test_uncertain_is_called_a_guess(page: Page) -> None:
    amend_solutions(page, status="uncertain", reason="low_confidence", doubts=["several_questions"])
    solve(page, VAN)
    expect(page.locator("#status")).to_contain_text("only a guess")
    expect(page.locator("#status")).to_contain_text("several questions")
    page.locator("#show-answer").click()
    expect(page.locator("#answer")).to_contain_text("may be wrong")


def test_an_error_shows_its_detail(page: Page, errors: list[str]) -> None:
    solve(page, VAN)
    with page.expect_response("**/v1/solve") as reply:
        submit(page, "   ")
    expect(page.get_by_role("alert")).to_contain_text(reply.value.json()["detail"])
    expect(page.locator("#solution")).to_be_hidden()
    # Chromium itself logs every reply that is not a success.
    errors[:] = [error for error in errors if "422" not in error]


def test_a_stale_reply_is_dropped(page: Page) -> None:
    held: list[Route] = []
    page.route("**/v1/solve", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/v1/solve"):
        submit(page, VAN)
    solve(page, CHANGE)
    held[0].fulfill(status=500, json={"detail": "stale"})
    page.locator("#show-answer").click()
    expect(page.locator("#answer strong")).to_have_text("$8")
    expect(page.get_by_text("stale")).to_have_count(0)


def test_markup_is_shown_as_text(page: Page) -> None:
    solve(page, f"<script>window.ran = true</script><img src=x onerror='window.ran = true'> {VAN}")
    expect(page.locator("main script, main img")).to_have_count(0)
    assert page.evaluate("window.ran") is None


def test_marks_count_scalar_values(page: Page) -> None:
    solve(page, f"🚐🚐 {VAN}")
    expect(page.locator("#marked mark")).to_have_text(["55", "4"])


def test_the_curl_command_survives_a_shell(page: Page, server_url: str) -> None:
    problem = 'Mia\'s "big" jar holds $20 and `id` \\ 5 more! How much is there?'
    solve(page, problem)
    command = page.locator("#curl").text_content()
    script = f"curl() {{ printf '%s\\n' \"$@\"; }}\n{command}"
    url, *_, body = subprocess.check_output(["sh", "-c", script], encoding="utf-8").splitlines()
    assert url == f"{server_url}/v1/solve"
    assert json.loads(body) == {"problem": problem, "language": "en"}


def test_a_wide_tree_scrolls_in_its_box_on_a_phone(page: Page) -> None:
    page.set_viewport_size({"width": 375, "height": 700})
    amend_solutions(page, prefix=["+"] * 9 + ["N0"] * 10)
    solve(page, VAN)
    page.locator("#show-answer").click()
    overflows = "element => element.scrollWidth > element.clientWidth"
    assert page.locator("#tree").evaluate(overflows)
    assert not page.locator("html").evaluate(overflows)
