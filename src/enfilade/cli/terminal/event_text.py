"""Events and rolls, in the terminal."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from enfilade.cli.terminal.output import console, show, table, text
from enfilade.core.encounter import Encounter
from enfilade.core.reading.names import printable
from enfilade.play.log import LoggedEvent
from enfilade.reports.story import OVERRIDDEN, amount, indented, story_lines

_STYLES = {"heading": "bold underline", "action": "bold", "event": "", "working": "dim"}


def tell_events(encounter: Encounter, events: Iterable[LoggedEvent]) -> None:
    terminal = console()
    for level, line in story_lines(events, encounter.overridden):
        if level == "heading":
            terminal.print()
        whole, indent = printable(indented(level, line)), indented(level, "")
        rows = [whole]
        if terminal.is_terminal:
            rows = textwrap.wrap(whole, max(terminal.width, 20), subsequent_indent=indent)
        for row in rows:
            terminal.print(text(row, _STYLES[level]), soft_wrap=True)


def show_modifiers(encounter: Encounter, modifiers: Sequence[dict[str, Any]]) -> None:
    """A target number line by line, with each rule's origin and each unit's total."""
    origins = {rule.id: rule.origin for rule in encounter.ruleset.rulebook.values()}
    rows: list[Sequence[object]] = []
    for unit in dict.fromkeys(line["unit"] for line in modifiers):
        lines = [line for line in modifiers if line["unit"] == unit]
        for line in lines:
            rule = line["rule"]
            source = f"{rule}, {origins.get(rule, '')}{OVERRIDDEN * (rule in encounter.overridden)}"
            rows.append((f"  {line['label']}", amount(line), text(source, "dim")))
        total = amount({"value": sum(line["value"] for line in lines), "unit": unit})
        rows.append((text("  total", "bold"), text(total, "bold"), ""))
    show(table(["", ">", ""], rows))
