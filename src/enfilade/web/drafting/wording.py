"""Messages that were written for the command line, in the page's own words."""

import re

_ON_THE_PAGE = (
    (r"put it beside the scene or give --image", "drop it on the page"),
    (r"--image adds one", "drop one on the page"),
    (r" \(--include [^)]*\)", " (bring in the weapons first)"),
    (r" \(to check a file of house rules[^)]*\)", ""),
    (r'set options\.order = "rolled"', "set “Order” to rolled"),
    (r"--unit ft or --unit yd", "“Unit”"),
    (r"--cell '([^']*)' changes that", r"a “Cell” such as \1 changes that"),
)
_FLAG = re.compile(r"(?<![\w\"-])--([a-z]+(?:-[a-z]+)*)")


def page_words(message: str) -> str:
    """On the page, each of the importers' flags is a field of the same name."""
    for flags, words in _ON_THE_PAGE:
        message = re.sub(flags, words, message)
    return _FLAG.sub(lambda flag: f"“{flag[1].replace('-', ' ').capitalize()}”", message)
