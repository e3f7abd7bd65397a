"""Rate of Fire as a turn order: ordinary turns, and the chances to fire between them."""

from collections.abc import Iterator

from enfilade.kit import Fight as Draft
from enfilade.kit import memoised
from enfilade.kit.conditions import expire_at_turn
from enfilade.kit.grenades import thin_smoke
from enfilade.kit.ties import draw_ties, in_tie_order
from enfilade.rulesets.ranks.state import Fight, Fighter

AFTER_ONE_TURN = -1
"""The `wait` of a fighter who aims: one ordinary turn, whatever the rate is counted in."""
CHANCE, TURN = "chance to fire", "ordinary turn"
_TIMELINE = 12


def next_turn(fight: Fight) -> None:
    scene, names = fight.scene, fight.encounter.names
    if scene.seat < 0 and draw_ties(fight, lambda _: [names]):
        return
    while not scene.firing or fight[names[scene.seat]].down:
        _next_seat(fight)

    armed = _armed(fight)
    for fighter in armed:
        if _takes_chance(fight, fighter):
            fight.give_turn(fighter.name, CHANCE)
            return

    scene.firing = False
    for fighter in armed:
        _count_turn(fight, fighter)
    begin_turn(fight, fight[names[scene.seat]])
    fight.give_turn(names[scene.seat], TURN)


def _armed(fight: Fight) -> list[Fighter]:
    """Those who get chances to fire, each with a count to the next."""
    seated = (fight[name] for name in in_tie_order(fight, fight.encounter.names))
    return [one for one in seated if _is_counting(fight, one)]


@memoised
def _is_counting(fight: Fight, fighter: Fighter) -> bool:
    if fighter.down or not fighter.weapon or fighter.weapon.melee:
        return False
    if fighter.wait is None:
        # The first chance comes before the Nth turn, when only N − 1 have begun.
        fighter.wait = _rate(fighter) - (fight.options.rate_counts == "turns")
    return True


@memoised
def _takes_chance(fight: Fight, fighter: Fighter) -> bool:
    if due := fighter.wait == 0 and fighter.reloading is None:
        fighter.wait = _rate(fighter)
    return due


@memoised
def _count_turn(fight: Fight, fighter: Fighter) -> None:
    if fighter.wait == AFTER_ONE_TURN:
        fighter.wait = 0
    elif fight.options.rate_counts == "turns":
        _count_down(fight, fighter)


def _rate(fighter: Fighter) -> int:
    assert fighter.weapon is not None
    return fighter.weapon.rate


def _next_seat(fight: Fight) -> None:
    scene, names = fight.scene, fight.encounter.names
    order = in_tie_order(fight, names)
    place = (order.index(names[scene.seat]) + 1) % len(order) if scene.seat >= 0 else 0
    if place == 0:
        fight.begin_round()  # First, as a scenario may end the fight in it, or bring others in.
        thin_smoke(fight)
    scene.seat = seat = names.index(order[place])
    scene.firing = True
    armed = _armed(fight)
    for fighter in armed:
        if place == 0 and fight.options.rate_counts == "rounds":
            _count_down(fight, fighter)
        if fighter.reloading == seat:
            finish_reload(fight, fighter)


@memoised
def _count_down(fight: Fight, fighter: Fighter) -> None:
    if fighter.wait is not None and fighter.wait > 0:
        fighter.wait -= 1


def begin_turn(fight: Fight, fighter: Fighter) -> None:
    expire_at_turn(fight, fighter)
    if fighter.startled:
        fighter.aware, fighter.startled = True, False


def finish_reload(fight: Fight, fighter: Fighter) -> None:
    fighter.reloading = None
    fight.load(fighter)


def change_weapon(fighter: Fighter) -> None:
    """Forget what belonged to the weapon that was in hand."""
    fighter.aim = fighter.wait = fighter.reloading = None


def coming_turns(fight: Fight) -> Iterator[tuple[str, str]]:
    """The present turn or chance, and those that follow if everyone passes.

    There are always as many, and none is numbered: a gap would betray an unseen enemy.
    """
    ahead: Fight = Draft(fight.encounter, fight.freeze())
    shown = {one.name for one in ahead.fighters if one.presence == "here" and not one.down}
    listed = 0
    if ahead.scene.seat < 0:  # The order may be yet to draw.
        ahead.scene.drawn = ahead.encounter.names
    while shown and listed < _TIMELINE:
        pending = ahead.scene.pending
        if pending and pending.kind == "turn" and pending.who in shown:
            listed += 1
            yield pending.who, "fire" if ahead.scene.firing else ""
        next_turn(ahead)
