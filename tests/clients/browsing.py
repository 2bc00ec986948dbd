"""What a user does in the playground. Each problem is a bare sum or has a teacher's solution, so no weights matter."""

import subprocess
from typing import Any

from playwright.sync_api import Page, expect

SUM = "12 + 30"
CHANGE = "Mia buys 3 notebooks at $4 each. She pays with $20. How much change does she get?"
CHANGE_SOLUTION = "20 - 3 × 4"
PHONE: Any = {"width": 360, "height": 700}


def submit(page: Page, problem: str, expression: str = "", right_answer: str = "") -> None:
    page.locator("#problem").fill(problem)
    if expression or right_answer:
        page.locator("#teacher summary").click()
        page.locator("#expression").fill(expression)
        page.locator("#right-answer").fill(right_answer)
    page.locator("#solve").click()


def solve(page: Page, problem: str, expression: str = "", right_answer: str = "") -> None:
    submit(page, problem, expression, right_answer)
    expect(page.locator("#marked")).to_have_text(problem)


def amend(page: Page, route: str, **fields: Any) -> None:
    """Overrides fields of a route's real replies."""
    page.route(f"**/v1/{route}", lambda sent: sent.fulfill(json=sent.fetch().json() | fields))


def expect_verdict(page: Page, verdict: str) -> None:
    expect(page.locator("#verdict .notice")).to_have_attribute("data-verdict", verdict)


def curl_arguments(page: Page) -> list[str]:
    """What a shell would pass to curl."""
    script = f"curl() {{ printf '%s\\n' \"$@\"; }}\n{page.locator('#curl').text_content()}"
    return subprocess.check_output(["sh", "-c", script], encoding="utf-8").splitlines()
