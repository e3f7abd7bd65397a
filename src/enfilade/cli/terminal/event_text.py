"""Events, rolls and situations, in the terminal."""

import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

from enfilade.cli.terminal.output import console, say, show, table, text
from enfilade.core.encounter import Encounter
from enfilade.core.events import place_text
from enfilade.core.names import printable
from enfilade.play.log import LoggedEvent
from enfilade.play.situation import FighterSituation, Situation
from enfilade.reports.story import OVERRIDDEN, amount, indented, story_lines

_STYLES = {"heading": "bold underline", "action": "bold", "event": "", "working": "dim"}
_TURNS_SHOWN = 10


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


def show_situation(situation: Situation) -> None:
    say(f"{situation.name} ({situation.ruleset}), round {situation.round}", "bold")
    rows = (_fighter_row(name, fighter) for name, fighter in situation.fighters.items())
    show(table(["Name", "Side", "At", "Weapon", ">Rounds", "Wounds", "Situation"], rows))
    for note in situation.notes:
        say(note)
    show_timeline(situation)
    if situation.over:
        say(f"Over: {situation.winner} wins." if situation.winner else "Over: no one is up.")
    elif situation.next:
        prompt = situation.question.prompt if situation.question else ""
        say(f"Next: {situation.next}" + f" ({prompt})" * bool(prompt))


def show_timeline(situation: Situation) -> None:
    turns = [f"{name} ({label})" if label else name for name, label in situation.timeline]
    if turns:
        say(f"Order: {' → '.join(turns[:_TURNS_SHOWN])}", "dim")


def _fighter_row(name: str, fighter: FighterSituation) -> Sequence[object]:
    at = place_text(fighter.at) if fighter.at else ""
    if fighter.remembered:
        return name, fighter.side, at, "", "", "down" * fighter.down, "last seen here"
    rounds = f"{fighter.loaded} + {fighter.spare}" if fighter.loaded or fighter.spare else "–"
    posture = [fighter.posture or ""] * (fighter.posture != "standing")
    wounds = f"down: {fighter.wounds}" if fighter.down else fighter.wounds
    notes = ", ".join(dict.fromkeys([*posture, *fighter.notes]))
    return name, fighter.side, at, fighter.weapon or "", rounds, wounds, notes
