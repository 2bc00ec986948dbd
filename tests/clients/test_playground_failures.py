"""What the playground says when a request fails, and its field for an API key."""

import re

import pytest
from browsing import CHANGE, SUM, curl_arguments, expect_verdict, solve, submit
from playwright.sync_api import Page, Route, expect


def test_a_key_is_asked_for_sent_kept_and_put_in_the_curl_command(page: Page, keyed_url: str, api_key: str) -> None:
    page.goto(keyed_url)
    submit(page, SUM)
    expect(page.get_by_role("alert")).to_contain_text("needs an API key")
    page.keyboard.type("不对\n")
    expect(page.get_by_role("alert")).to_contain_text("does not know that API key")
    page.locator("#api-key").fill(f" {api_key} ")
    page.get_by_role("button", name="Use key").click()
    expect(page.locator("#marked")).to_have_text(SUM)
    assert f"authorization: Bearer {api_key}" in curl_arguments(page)

    page.reload()
    page.get_by_label("Your answer").fill("42")
    page.locator("#check").click()
    expect_verdict(page, "correct")


@pytest.mark.parametrize(
    ("status", "code", "english", "chinese"),
    [
        (429, "queue_full", "Too many people", "人太多了"),
        (503, "not_ready", "not ready yet", "还没准备好"),
        (504, "deadline_passed", "ran out of time", "规定的时间"),
    ],
)
def test_an_overloaded_server_is_explained_and_tried_again(
    page: Page, status: int, code: str, english: str, chinese: str
) -> None:
    page.route("**/v1/solve", lambda route: route.fulfill(status=status, json={"code": code, "detail": "in English"}))
    submit(page, SUM)
    alert = page.get_by_role("alert")
    expect(alert).to_contain_text(english)
    page.get_by_role("button", name="中文").click()
    expect(alert).to_contain_text(chinese)
    expect(alert).not_to_contain_text(re.compile("[a-z]"))
    page.unroute("**/v1/solve")
    page.get_by_role("button", name="再试一次").click()
    expect(page.locator("#marked")).to_have_text(SUM)
    expect(alert).to_be_empty()


def test_a_proxys_error_on_a_check_keeps_the_pupils_work(page: Page) -> None:
    solve(page, SUM)
    page.route("**/v1/check", lambda route: route.fulfill(status=504, body="<h1>Gateway Timeout</h1>"), times=1)
    page.get_by_label("Your answer").fill("42")
    page.locator("#check").click()
    expect(page.locator("#verdict")).to_contain_text("ran out of time")
    page.get_by_role("button", name="Try again").click()
    expect_verdict(page, "correct")


def test_a_hung_server_gets_a_message(page: Page) -> None:
    held: list[Route] = []
    page.clock.install()
    page.route("**/v1/solve", lambda route: held.append(route))
    submit(page, SUM)
    page.clock.fast_forward(5_000)
    expect(page.get_by_role("alert")).to_contain_text("longer than usual")
    page.clock.fast_forward(30_000)
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    held[0].abort()


def test_a_server_that_is_gone_gets_a_message(page: Page) -> None:
    page.route("**/v1/solve", lambda route: route.abort())
    submit(page, SUM)
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")


def test_bad_input_is_explained_in_the_pages_language(page: Page) -> None:
    page.get_by_role("button", name="中文").click()
    solve(page, SUM)
    submit(page, "   ")
    expect(page.get_by_role("alert")).to_contain_text("请先输入一道题")
    expect(page.locator("#solution")).to_be_hidden()
    submit(page, CHANGE, "20 - × 4")
    expect(page.get_by_role("alert")).to_contain_text("老师的解法算不出来")
    expect(page.locator("#expression")).to_be_focused()


def test_a_stale_reply_is_dropped(page: Page) -> None:
    held: list[Route] = []
    page.route("**/v1/solve", lambda route: route.continue_() if held else held.append(route))
    with page.expect_request("**/v1/solve"):
        submit(page, "1 + 1")
    solve(page, SUM)
    held[0].fulfill(status=500)
    page.locator("#show-answer").click()
    expect(page.locator("#answer strong")).to_have_text("42")
    expect(page.get_by_role("alert")).to_be_empty()
