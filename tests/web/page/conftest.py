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

    def open_link(seat, device=DESKTOP, *, outages=False, refusals=False, stopped_clock=False):
        def note(message):
            excused = ["net::ERR_"] * outages + ["status of 4"] * refusals
            if message.type == "error" and not any(words in message.text for words in excused):
                errors.append(message.text)

        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("console", note)
        page.on("pageerror", lambda error: errors.append(error.stack))
        if stopped_clock:
            page.clock.install()
        page.goto(seat.link)
        expect(page.locator("#table")).to_be_visible()
        if stopped_clock:
            expect(page.locator("[aria-busy]")).to_have_count(0)
            page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert errors == []
