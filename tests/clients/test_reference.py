"""The API's reference at /docs, in real Chromium."""

from playwright.sync_api import Browser, expect
from test_generated import PATHS


def test_it_shows_every_route_and_tries_one_with_nothing_from_other_hosts(browser: Browser, server_url: str) -> None:
    page, urls, errors = browser.new_page(), [], []
    page.on("console", lambda message: errors.append(message.text) if message.type == "error" else None)
    page.on("request", lambda request: urls.append(request.url))
    page.goto(f"{server_url}/docs")
    expect(page.locator(".opblock")).to_have_count(len(PATHS), timeout=60_000)

    page.locator(".opblock-summary-path[data-path='/v1/explain']").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text("220", timeout=60_000)
    assert errors == []
    assert [url for url in urls if not url.startswith((f"{server_url}/", f"blob:{server_url}/", "data:"))] == []
