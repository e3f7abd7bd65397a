"""Checking a map's picture, which is known by its bytes and never by its name."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from enfilade.core.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "WEBP": ".webp", "GIF": ".gif"}
MEDIA_TYPES = {
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webp": "image/webp",
    ".gif": "image/gif",
}
_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP", re.DOTALL)
_ORIENTATION = 0x0112
_QUARTER_TURNS = (5, 6, 7, 8)


def is_picture(content: bytes) -> bool:
    return _SIGNATURE.match(content) is not None


@contextmanager
def _opened(picture: bytes) -> Iterator["Image"]:
    """The picture, not yet decoded. Any fault in it, then or later, is an InputError."""
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(picture), formats=("PNG", "JPEG", "WEBP", "GIF")) as image,
        ):
            yield image
    except (Image.DecompressionBombError, MemoryError):
        raise InputError("the picture has too many pixels; export it at fewer to a cell") from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError):
        raise InputError("the picture is damaged, or is not PNG, JPEG, WebP or GIF") from None


def _orientation(image: "Image") -> object:
    from PIL.Image import Image

    # A PNG's own method would decode all of it.
    return Image.getexif(image).get(_ORIENTATION, 1)


def describe(picture: bytes) -> tuple[str, tuple[int, int]]:
    """The file suffix that suits a sound picture, and its size in pixels when it is upright."""
    with _opened(picture) as image:
        suffix, (width, height) = _SUFFIXES[image.format or ""], image.size
        turned = _orientation(image) in _QUARTER_TURNS
        if suffix == ".png":
            image.verify()
        elif suffix != ".webp":
            # Only decoding shows that these are cut off. A JPEG is cheap at an eighth of its size.
            image.draft(None, (1, 1))
            image.load()
    return suffix, (height, width) if turned else (width, height)


def upright(picture: bytes, most_pixels: int | None = None) -> "Image":
    """The picture decoded, and turned as its camera noted; with no side over `most_pixels`."""
    from PIL import ImageOps

    with _opened(picture) as image:
        if most_pixels:
            image.thumbnail((most_pixels, most_pixels))
        return (ImageOps.exif_transpose(image) or image).convert("RGBA")


def for_browser(picture: bytes) -> tuple[bytes, str]:
    """Content that every browser shows upright, and its media type."""
    with _opened(picture) as image:
        suffix = _SUFFIXES[image.format or ""]
        # Browsers agree on turning a JPEG, and on nothing else.
        if suffix == ".jpg" or _orientation(image) == 1:
            return picture, MEDIA_TYPES[suffix]
    png = io.BytesIO()
    upright(picture).save(png, "PNG", compress_level=1)
    return png.getvalue(), MEDIA_TYPES[".png"]
