"""Whether a side begins only because it is first in the file."""

from contextlib import suppress

from enfilade.core import flow
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import match
from enfilade.core.rolls.dice import SeededDice
from enfilade.core.state import ROUND, State
from enfilade.formats.encounter.groups import value_of
from enfilade.formats.encounter.loading import with_document
from enfilade.kit.ties import TieOptions

_MOST_RIVALS = 3
_OPENINGS = 16
"""Tried where a game rolls for initiative, and the file's order breaks only the ties."""
_MOST_ROLLS = 400
_MOST_STEPS = 5000


def file_order_notes(encounter: Encounter, start: State) -> tuple[str, ...]:
    """A sentence, if putting another side first in the file would give it the first turn.

    It is found by trying, so it holds for any ruleset. Everyone rolls the same dice either way.
    """
    options = encounter.options
    if start[0][ROUND] or (isinstance(options, TieOptions) and options.order == "rolled"):
        return ()
    seeds = range(max(2, min(_OPENINGS, _MOST_ROLLS // len(encounter.names))))
    first = [_first_side(encounter, seed) for seed in seeds]
    rivals = [
        side for side in encounter.sides if side not in encounter.neutral and {side} != {*first}
    ]
    for rival in rivals[: _MOST_RIVALS + 1]:
        with suppress(InputError):
            other = _with_first(encounter, rival)
            lost = [side for seed, side in enumerate(first) if side != _first_side(other, seed)]
            if lost:
                cause = "When the dice are level, the order of the file decides who goes first."
                if lost == first and len({*lost}) == 1:
                    cause = f"{lost[0]} goes first only because of the order of the file."
                cure = ' To draw for it, set options.order = "rolled".'
                return (cause + cure * isinstance(options, TieOptions),)
    return ()


def _with_first(encounter: Encounter, side: str) -> Encounter:
    entries = encounter.document["fighters"]
    behind = sorted(entries, key=lambda entry: not match(value_of(entry, "side") or "", [side]))
    return with_document(encounter, encounter.document | {"fighters": behind})


def _first_side(encounter: Encounter, seed: int) -> str | None:
    fight: AnyFight = Fight(encounter, encounter.start)
    scene, dice = fight.scene, SeededDice(seed, {})
    for _ in range(_MOST_STEPS):
        if scene.over or (scene.pending and scene.pending.kind != "turn"):
            break
        if not scene.pending:
            flow.step(fight, dice)
        elif (actor := fight[scene.pending.who]).side in encounter.neutral:
            flow.act(fight, encounter.ruleset.idle(fight, actor))
        else:
            return str(actor.side)
    return None
