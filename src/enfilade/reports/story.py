"""A game's events as text or Markdown."""

import re
from collections.abc import Container, Iterable, Iterator
from typing import Any, Literal

from enfilade.core.modifiers import signed
from enfilade.play.log import LoggedEvent

Level = Literal["heading", "action", "event", "working"]
OVERRIDDEN = " (overridden)"
_LEVELS: dict[str, Level] = {
    "round-began": "heading",
    "ended": "heading",
    "acted": "action",
    "edited": "action",
}
_INDENTS: dict[Level, str] = {"heading": "", "action": "", "event": "  ", "working": "    "}


def story_lines(
    events: Iterable[LoggedEvent], overridden: Container[str] = ()
) -> Iterator[tuple[Level, str]]:
    """Each event's sentence; under a roll, the lines of its target number."""
    for event in events:
        sentence = str(event.get("text", "")) + " (dice entered)" * bool(event.get("entered"))
        yield _LEVELS.get(event.get("type", ""), "event"), sentence
        if event.get("modifiers"):
            lines = (
                f"{line['label']} {amount(line)}{OVERRIDDEN * (line['rule'] in overridden)}"
                for line in event["modifiers"]
            )
            yield "working", "; ".join(lines)


def amount(modifier: dict[str, Any]) -> str:
    return f"{signed(modifier['value'])} {modifier.get('unit', '')}".rstrip()


def indented(level: Level, line: str) -> str:
    return _INDENTS[level] + line


def as_text(events: Iterable[LoggedEvent], overridden: Container[str] = ()) -> str:
    lines = (
        "\n" * (level == "heading") + indented(level, line.replace("\n", "\\n"))
        for level, line in story_lines(events, overridden)
    )
    return "\n".join(lines).lstrip("\n") + "\n"


def as_markdown(title: str, events: Iterable[LoggedEvent], overridden: Container[str] = ()) -> str:
    forms = {"heading": "\n## {}", "action": "\n**{}**\n", "event": "- {}", "working": "  - {}"}
    lines = [f"# {_escaped(title)}"]
    lines += [
        forms[level].format(_escaped(line)) for level, line in story_lines(events, overridden)
    ]
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)) + "\n"


def _escaped(text: str) -> str:
    """Text that Markdown shows as it is."""
    line = re.sub(r"[\\`*_\[\]#|~]", r"\\\g<0>", " ".join(text.split()))
    return line.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
