import io

import pytest
from PIL import Image

from enfilade.core.errors import InputError
from enfilade.formats.maps import pictures

RED, BLUE = (255, 0, 0, 255), (0, 0, 255, 255)


def saved(kind, orientation=None):
    """64 × 32 pixels: red on the left, and blue on the right."""
    image = Image.new("RGB", (64, 32), RED)
    image.paste(BLUE, (32, 0, 64, 32))
    exif = Image.Exif()
    exif[0x0112] = orientation or 1
    image.save(file := io.BytesIO(), kind, **({"exif": exif} if orientation else {}))
    return file.getvalue()


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_picture_is_turned_as_its_camera_noted(kind):
    picture = saved(kind, orientation=6)  # A quarter turn clockwise puts the left at the top.
    assert pictures.describe(picture)[1] == (32, 64)
    image = pictures.upright(picture)
    assert image.getpixel((16, 8)) == pytest.approx(RED, abs=9)
    assert image.getpixel((16, 56)) == pytest.approx(BLUE, abs=9)
    sent = Image.open(io.BytesIO(pictures.for_browser(picture)[0]))
    noted = (sent.size, sent.getexif().get(0x0112))
    assert noted == (((64, 32), 6) if kind == "JPEG" else ((32, 64), None))


def test_a_gif_is_a_picture():
    gif = saved("GIF")
    assert pictures.describe(gif) == (".gif", (64, 32))
    assert pictures.for_browser(gif) == (gif, "image/gif")
    assert pictures.upright(gif, 16).size == (16, 8)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "GIF"])
def test_a_picture_that_is_cut_off_is_refused(kind):
    cut = saved(kind)[:-30]
    assert pictures.is_picture(cut)
    with pytest.raises(InputError, match="damaged"):
        pictures.describe(cut)
