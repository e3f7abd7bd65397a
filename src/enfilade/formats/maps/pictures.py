"""Checking a map's picture, which is known by its bytes and never by its name."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from enfilade.core.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image

_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "WEBP": ".webp"}


@contextmanager
def opened(picture: bytes) -> Iterator["Image"]:
    """The picture, not yet decoded. Any fault in it, then or later, is an InputError."""
    from PIL import Image

    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(picture), formats=("PNG", "JPEG", "WEBP")) as image,
        ):
            yield image
    except (Image.DecompressionBombError, MemoryError):
        raise InputError("the picture has too many pixels; export it at fewer to a cell") from None
    except (OSError, SyntaxError, ValueError, EOFError, IndexError):
        raise InputError("the picture is damaged, or is not PNG, JPEG or WebP") from None


def describe(picture: bytes) -> tuple[str, tuple[int, int]]:
    """The file suffix that suits a sound picture, and its size in pixels."""
    with opened(picture) as image:
        found = _SUFFIXES[image.format or ""], image.size
        if found[0] == ".jpg":
            # Only decoding shows that a JPEG is cut off. At an eighth of the size that is cheap.
            image.draft(None, (1, 1))
            image.load()
        else:
            image.verify()
    return found
