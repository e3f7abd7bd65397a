"""Matching what people type against names, verbs and values."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

_STRAIGHT_QUOTES = str.maketrans("‘’‚‛ʼ“”„‟", "'''''\"\"\"\"")
_SEPARATORS = re.compile(r"[\s_\-‐‑–]+")
_MOST_LISTED = 24
_MOST_COMPARED = 1000


def straighten(text: str) -> str:
    """Replace curly quotes with straight ones."""
    return text if text.isascii() else text.translate(_STRAIGHT_QUOTES)


def well_formed(text: str) -> str:
    """Text that can be stored. Arguments arrive as undecoded bytes under an ASCII locale."""
    try:
        return text.encode("utf-8", "surrogateescape").decode("utf-8", "replace")
    except UnicodeError:
        return text.encode("utf-8", "replace").decode()


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which two spellings of one word are equal."""
    if text.isascii() and text.isalnum():
        return text.lower()
    text = well_formed(text)
    plain = unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", text).casefold())
    return _SEPARATORS.sub("-", straighten(plain).strip())


def match(word: str, known: Iterable[str]) -> str | None:
    """The member of `known` that `word` spells, if any."""
    folded = fold(word)
    for candidate in known:
        if candidate == word or fold(candidate) == folded:
            return candidate
    return None


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The member of `known` that `word` spells or nearly spells, if any."""
    by_fold = {fold(candidate): candidate for candidate in known}
    near = difflib.get_close_matches(fold(word[:100]), by_fold, n=1, cutoff=0.6)
    return by_fold[near[0]] if near else None


def suggest(word: str, known: Iterable[str]) -> str:
    """What would do instead of `word`: the near miss, or else the choices."""
    choices = list(dict.fromkeys(islice(known, _MOST_COMPARED)))
    if (near := nearest(word, choices)) is not None:
        return f"did you mean {quote(near)}?"
    if not choices:
        return "there are none to choose from"
    more = ", …" if len(choices) > _MOST_LISTED else ""
    return f"expected one of: {', '.join(choices[:_MOST_LISTED])}{more}"


def quote(text: str) -> str:
    """A user's text, shortened and in quotes, for a message."""
    return f'"{text}"' if len(text) <= 60 else f'"{text[:57]}…"'


def printable(text: str) -> str:
    """Text with its control and direction codes spelt out, so that a terminal only shows them."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
