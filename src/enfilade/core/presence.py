"""Who is in the fight: up, down, not yet there, or gone.

To the rules, anyone who takes no part is `down`, so every turn order passes them over. Why they
take none is in `Fighter.out_of_fight`, which only this module sets.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from enfilade.core.fight import AnyFight
from enfilade.core.state import Fighter, OutOfFight, Trace
from enfilade.geometry.lengths import Length

_ROOM = Length(3)
"""How far from a place that is taken a fighter looks for a free one."""
FighterState = Literal["up", "down", "waiting", "left", "surrendered", "removed", "unknown"]
"""No viewer is shown a fighter who is `removed` or, in a side's view, `unknown`."""


def state_of(fighter: Fighter) -> FighterState:
    if not fighter.down:
        return "up"
    if fighter.presence == "unknown":
        return "unknown"
    why = fighter.out_of_fight
    return "left" if why == "dragged" else why or "down"


def is_down(fighter: Fighter) -> bool:
    """Whether a fighter has been put down, which `down` alone does not tell."""
    return fighter.down and fighter.presence != "unknown" and has_fallen(fighter.out_of_fight)


def has_fallen(why: OutOfFight | None) -> bool:
    """Of a fighter who is `down` to the rules, whether it really is."""
    return why in (None, "dragged")


@contextmanager
def unmasked(fighter: Fighter) -> Iterator[None]:
    """Let the rules describe the wounds of a fighter who is out of the fight but not down."""
    masked = fighter.down and not has_fallen(fighter.out_of_fight)
    if masked:
        fighter.down = False
    try:
        yield
    finally:
        if masked:
            fighter.down = True


def prepare(fight: AnyFight) -> None:
    """Have the ruleset derive its fields, and keep out whoever is out of the fight."""
    encounter, scene = fight.encounter, fight.scene
    out = [one for one in fight.everyone if one.out_of_fight and one.presence == "here"]
    believed = [(one, one.down) for one in fight.everyone if one.presence != "here"]
    for fighter in out:
        fighter.down = fighter.out_of_fight == "dragged"
    scene.off_map = frozenset()
    encounter.ruleset.prepare(fight)
    for fighter, down in believed:
        fighter.down = down
    for fighter in out:
        why = fighter.out_of_fight
        if why in ("left", "dragged"):
            fighter.out_of_fight = "dragged" if fighter.down else "left"
        elif why == "surrendered" and fighter.down:
            fighter.out_of_fight = None
        keep_unknown(fight, fighter)
        fighter.down = True
    out = [fighter for fighter in out if fighter.out_of_fight]
    scene.off_map = frozenset(one.name for one in out if one.out_of_fight != "surrendered")
    for fighter in out:
        encounter.ruleset.end_upkeep(fight, fighter)


def keep_unknown(fight: AnyFight, fighter: Fighter) -> None:
    """Only its friends know of a reserve, and no one of a fighter who has been removed."""
    encounter, why = fight.encounter, fighter.out_of_fight
    if why in ("waiting", "removed"):
        unaware = encounter.strangers[fighter.side] if why == "waiting" else encounter.sides
        fighter.traces = tuple(map(Trace, unaware))


def take_out(
    fight: AnyFight, names: Sequence[str], why: Literal["waiting", "left", "surrendered", "removed"]
) -> None:
    """Take fighters out of the fight, with whoever goes along, and end what they kept up."""
    for fighter in _parties(fight, names):
        if why == "left" and is_down(fighter):
            fighter.out_of_fight = "dragged"
        elif fighter.name in names or not is_down(fighter):
            fighter.out_of_fight = why
    prepare(fight)


def bring_in(fight: AnyFight, names: Iterable[str]) -> None:
    """Put fighters who were waiting on the map."""
    for fighter in _parties(fight, names):
        if fighter.out_of_fight == "waiting":
            fighter.out_of_fight, fighter.down = None, False
            find_room(fight, fighter)
    prepare(fight)


def find_room(fight: AnyFight, fighter: Fighter) -> None:
    """With `bodies`, move someone who arrives or gets up on another's place to a free one near."""
    terrain = fight.terrain
    if not (terrain.layout.bodies and fight.encounter.placed):
        return
    standing = [one.body() for one in fight.standing(fighter, unseen=True)]
    for place in terrain.places(fighter.body(), max(_ROOM, 2 * terrain.layout.cell)):
        if not any(terrain.overlap(fighter.body(place), body) for body in standing):
            fighter.at = place
            return


def _parties(fight: AnyFight, names: Iterable[str]) -> list[Fighter]:
    along = fight.encounter.ruleset.goes_along
    return [fight[one] for name in names for one in (name, *along(fight, fight[name]))]
