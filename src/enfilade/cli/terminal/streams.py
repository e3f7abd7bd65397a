"""The standard streams' encodings: no sign and no name is lost, whatever the system's own is."""

import codecs
import io
import sys
from contextlib import suppress

_LOOKALIKES = {
    **dict.fromkeys(map(chr, range(0x2500, 0x2580)), "+"),  # Box drawing
    **dict.fromkeys(map(chr, range(0x2580, 0x25A0)), "#"),  # Blocks
    **dict.fromkeys("−–—━─╌═", "-"),
    **dict.fromkeys("┃│╎║≀", "|"),
    **dict(zip("×·†╱╲‘’“”", "x.+/\\''\"\"", strict=True)),
    "±": "+/-",
    "→": "->",
    "…": "...",
}


def _spell_out(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    letter = error.object[error.start]
    return _LOOKALIKES.get(letter) or letter.encode("unicode_escape").decode(), error.start + 1


def _as_windows_text(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("enfilade.spell-out", _spell_out)
codecs.register_error("enfilade.windows-text", _as_windows_text)


def set_encodings() -> None:
    """Files and pipes are UTF-8. A terminal keeps its own, and is given what it lacks in ASCII."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # ASCII is what Python is told where no one has set a locale.
            its_own = stream.isatty() and codecs.lookup(stream.encoding).name != "ascii"
            stream.reconfigure(encoding=None if its_own else "utf-8", errors="enfilade.spell-out")
    if isinstance(sys.stdin, io.TextIOWrapper):
        with suppress(OSError, ValueError):  # It is refused once reading has begun.
            encoding = None if sys.stdin.isatty() else "utf-8"
            sys.stdin.reconfigure(encoding=encoding, errors="enfilade.windows-text")
