"""What `show` prints: the map, the fighters and who must decide."""

from collections.abc import Sequence

from rich.console import Console

from enfilade.core.encounter import Encounter
from enfilade.core.events import place_text
from enfilade.core.state import State
from enfilade.play.situation import FighterSituation, Situation
from enfilade.reports.terminal.map_view import draw_map
from enfilade.reports.terminal.safe_text import say_on, table

_TURNS_SHOWN = 10


def print_fight(console: Console, encounter: Encounter, view: State, situation: Situation) -> None:
    drawing = draw_map(encounter, view)
    if drawing is not None:
        console.print(drawing)
    print_situation(console, situation)


def print_situation(console: Console, situation: Situation) -> None:
    say_on(console, f"{situation.name} ({situation.ruleset}), {round_words(situation)}", "bold")
    rows = (_fighter_row(name, fighter) for name, fighter in situation.fighters.items())
    console.print(table(["Name", "Side", "At", "Weapon", ">Rounds", "Wounds", "Situation"], rows))
    for note in situation.notes:
        say_on(console, note)
    print_objectives(console, situation)
    print_timeline(console, situation)
    if situation.over:
        say_on(console, f"Over: {situation.verdict}.")
    elif situation.next:
        prompt = situation.question.prompt if situation.question else ""
        say_on(console, f"Next: {situation.next}" + f" ({prompt})" * bool(prompt))


def round_words(situation: Situation) -> str:
    """The round, against the clock if there is one."""
    last = situation.last_round
    timed = last is not None and situation.round <= last
    return f"round {situation.round}" + f" of {last}" * timed


def print_objectives(console: Console, situation: Situation) -> None:
    for objective in situation.objectives:
        when = " and ".join(objective.when)
        asides = [when] * (when != objective.name) + [objective.progress] * bool(objective.progress)
        asides += ["secret"] * objective.secret
        result = f"{objective.side} wins" if objective.side else "A draw"
        say_on(console, f"{result} on: {objective.name}" + f" ({'; '.join(asides)})" * bool(asides))


def print_timeline(console: Console, situation: Situation) -> None:
    turns = [f"{name} ({label})" if label else name for name, label in situation.timeline]
    if turns:
        say_on(console, f"Order: {' → '.join(turns[:_TURNS_SHOWN])}", "dim")


def _fighter_row(name: str, fighter: FighterSituation) -> Sequence[object]:
    at = place_text(fighter.at) if fighter.at else ""
    if fighter.remembered:
        return (
            name,
            fighter.side,
            at,
            "",
            "",
            fighter.state * (fighter.state != "up"),
            "last seen here",
        )
    rounds = f"{fighter.loaded} + {fighter.spare}" if fighter.counted else "–"
    posture = [fighter.posture or ""] * (fighter.posture != "standing")
    wounds = f"down: {fighter.wounds}" if fighter.down else fighter.wounds
    if fighter.state not in ("up", "down"):
        posture = [fighter.state]
    notes = ", ".join(dict.fromkeys([*posture, *fighter.notes]))
    return name, fighter.side, at, fighter.weapon or "", rounds, wounds, notes
