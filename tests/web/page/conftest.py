import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browsing import DESKTOP, launch
from tests.support.serving import PATIENCE

expect.set_options(timeout=PATIENCE * 1000 / 3)


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def sit(browser, serve):
    """Open a seat's link. Any error in the console or the page fails the test."""
    errors, contexts = [], []

    def open_link(seat, device=DESKTOP, *, outages=False):
        def note(message):
            if message.type == "error" and not (outages and "net::ERR_" in message.text):
                errors.append(message.text)

        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(seat.link)
        expect(page.locator("#table")).to_be_visible()
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert errors == []
