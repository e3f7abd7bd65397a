"""A GM at the preparing page, and the files that one might drop on it."""

import base64
import io
import json
import mimetypes

from PIL import Image
from playwright.sync_api import expect

from tests.support import browsing

# Firefox saves the file, but its driver does not say so.
_CATCH_DOWNLOAD = """() => {
    const make = URL.createObjectURL;
    let blob;
    URL.createObjectURL = (given) => make((blob = given));
    window.downloaded = new Promise((caught) => {
        HTMLAnchorElement.prototype.click = async function () {
            caught([this.download, [...new Uint8Array(await blob.arrayBuffer())]]);
        };
    });
}"""


def picture(width, height, kind="PNG", **options):
    Image.new("RGB", (width, height), "olive").save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def uvtt(*lines, size=(20, 20), pictured=True):
    """A Universal VTT map, with a wall along each list of points."""
    document = {
        "format": 0.3,
        "resolution": {"map_size": {"x": size[0], "y": size[1]}, "pixels_per_grid": 10},
        "line_of_sight": [[{"x": x, "y": y} for x, y in line] for line in lines],
    }
    if pictured:
        document["image"] = base64.b64encode(picture(size[0] * 10, size[1] * 10)).decode()
    return json.dumps(document).encode()


class Desk:
    """Each gesture returns once the page shows what came of it."""

    def __init__(self, page, seat, way_in="Prepare"):
        self.page, self.seat = page, seat
        self.dialog = page.get_by_role("dialog")
        self.press(way_in)

    def settle(self):
        expect(self.page.locator("body.preparing:not(.drafting) .tools")).to_be_attached()

    def press(self, name):
        browsing.press(self.page, name)
        self.settle()

    def close(self, name="Save"):
        """Press a dialog's button, and see that dialog go."""
        box = self.dialog.element_handle()
        self.dialog.get_by_role("button", name=name, exact=True).click()
        box.wait_for_element_state("hidden")
        self.settle()

    def enter(self, values, within=None):
        """Fill in fields by their labels. A list stands for a menu's choice."""
        for label, value in values.items():
            control = (within or self.dialog).get_by_role(
                {list: "combobox", bool: "checkbox", int: "spinbutton"}.get(type(value), "textbox"),
                name=label,
                exact=True,
            )
            if isinstance(value, list):
                control.last.select_option(value[0])
            elif isinstance(value, bool):
                control.last.set_checked(value)
            else:
                control.last.fill(str(value))

    def set(self, values):
        """The same for the panel and the tools, whose fields are saved as they are left."""
        self.enter(values, self.page.locator("#table"))
        self.page.locator("#board").focus()
        self.settle()

    def drop(self, files):
        self.page.locator("[type=file]").set_input_files(
            [
                {"name": name, "mimeType": mimetypes.guess_type(name)[0] or "", "buffer": content}
                for name, content in files.items()
            ]
        )
        self.settle()

    def download(self):
        """The name and the content of the file that Download gives."""
        if browsing.FIREFOX:
            self.page.evaluate(_CATCH_DOWNLOAD)
            self.press("Download")
            name, content = self.page.evaluate("downloaded")
            return name, bytes(content)
        with self.page.expect_download() as download:
            self.press("Download")
        return download.value.suggested_filename, download.value.path().read_bytes()

    def drag(self, start, end):
        browsing.drag(self.page, start, end)
        self.settle()

    def click(self, x, y):
        self.page.mouse.click(*browsing.pixel(self.page, x, y))
        self.settle()

    def open(self, name):
        """A fighter's card, or a row of a list."""
        self.page.locator(".card, .rows button").filter(has_text=name).first.click()
        expect(self.dialog.locator("form")).to_be_visible()

    @property
    def document(self):
        return self.seat.ask("draft")["document"]

    @property
    def map(self):
        """As it is drawn, in metres."""
        return self.seat.ask("map", draft=True)
