"""A real browser: the Chromium on PATH or else Playwright's own, or on request Firefox."""

import os
import shutil

from playwright.sync_api import expect

FIREFOX = os.environ.get("ENFILADE_TEST_BROWSER") == "firefox"
_QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-proxy-server",
]
DESKTOP = {"viewport": {"width": 1440, "height": 860}}
PHONE = {"viewport": {"width": 390, "height": 800}, "is_mobile": not FIREFOX, "has_touch": True}


def launch(playwright):
    if FIREFOX:
        path = shutil.which("firefox") or shutil.which("firefox-esr")
        return playwright.firefox.launch(channel="moz-firefox", executable_path=path)
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    return playwright.chromium.launch(executable_path=next(found, None), args=_QUIET)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose_verb(page, verb):
    """Open a verb's form."""
    press(page, "Any action…")
    page.locator(f'[data-verb="{verb}"]').click()


def log_of(page):
    return page.locator(".events > li")


def catch_up(table, pages):
    for name, page in pages.items():
        expect(log_of(page)).to_have_count(len(table[name].ask("log")["events"]))


def counter(page, name):
    """A fighter's counter on the board."""
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')
    return page.locator(f'[data-fighter="{escaped}"] .shape')


def pixel(page, x, y):
    """Where a spot, in metres, is in the window."""
    return page.evaluate(
        """([x, y]) => {
            const onScreen = document.querySelector(".world").getScreenCTM();
            const spot = new DOMPoint(x, y).matrixTransform(onScreen);
            return [spot.x, spot.y];
        }""",
        [x, y],
    )


def drag(page, start, end):
    """Drag between two spots, given in metres."""
    page.mouse.move(*pixel(page, *start))
    page.mouse.down()
    page.mouse.move(*pixel(page, *end), steps=3)
    page.mouse.up()
