"""The actions worth listing, and the moves that are open to the default policy."""

from collections.abc import Iterator, Sequence

from enfilade.kit import Action, Point, memoised
from enfilade.kit.close_quarters import close_candidates
from enfilade.kit.moving import bodies_along
from enfilade.kit.verbs import Kneel, Open, Prone, Shut, Stand
from enfilade.rulesets.ease import handling, movement
from enfilade.rulesets.ease.area import Area
from enfilade.rulesets.ease.beats import End, splits_open
from enfilade.rulesets.ease.cover import guards_from, view_of
from enfilade.rulesets.ease.model.numbers import Part
from enfilade.rulesets.ease.model.state import Fight, Fighter
from enfilade.rulesets.ease.shooting import Aim, Fire, Wait
from enfilade.rulesets.ease.strike import Strike
from enfilade.rulesets.ease.zones import grounds_for, grounds_near

_WITHOUT_ARGUMENTS = (
    handling.Brace,
    handling.Clear,
    handling.Reload,
    handling.DropMagazine,
    handling.Draw,
    Prone,
    Kneel,
    Stand,
    End,
)


def candidates(fight: Fight, actor: Fighter, targets: Sequence[Fighter]) -> Iterator[Action]:
    name = actor.name
    for target in targets if actor.weapon and actor.weapon.shoots else ():
        yield Aim(name, target.name)
        for location in dict.fromkeys((None, weak_spot(fight, actor, target))):
            for split in splits_open(fight, actor):
                yield Fire(name, target.name, None, location, split)
        if actor.weapon.burst and not target.hidden:
            yield Area(name, target.at)
        yield Wait(name, target.name)
    yield from close_candidates(fight, actor, targets)
    yield from _spots(fight, actor)
    yield from (plain(name) for plain in _WITHOUT_ARGUMENTS)
    yield from (handling.Draw(name, stowed.weapon.name) for stowed in actor.stowed)
    if not fight.encounter.terrain.open:
        yield from (Open(name), Shut(name))


@memoised
def _spots(fight: Fight, actor: Fighter) -> tuple[Action, ...]:
    armed = (ally for ally in fight.allies(actor) if ally.weapon and ally.weapon.shoots)
    return tuple(handling.Spot(actor.name, ally.name) for ally in armed if not ally.spotting)


@memoised
def weak_spot(fight: Fight, shooter: Fighter, target: Fighter) -> Part | None:
    """The least protected part, if the parts differ: no other is worth calling."""
    parts, guards = fight.rules.location.faces, guards_from(fight, shooter, target, None)
    return parts[guards.index(min(guards))] if min(guards) < max(guards) else None


def shortlist(fight: Fight, attacks: Sequence[Action]) -> list[Action]:
    """A shot that is weighed alone only loses by a split. The tactic sees to area fire."""
    kept = [
        attack
        for attack in attacks
        if getattr(attack, "split", 1) == 1
        and not isinstance(attack, Area)
        and not (isinstance(attack, Fire) and _is_better_called(fight, attack))
    ]
    shoots = any(isinstance(attack, Fire) for attack in kept)
    return [attack for attack in kept if not (shoots and isinstance(attack, Strike))]


@memoised
def _is_better_called(fight: Fight, shot: Fire) -> bool:
    """At a sliver, to call the weak spot costs nothing more."""
    if shot.location or shot.target is None:
        return False
    pair = fight[shot.actor], fight[shot.target]
    return bool(view_of(fight, *pair).size and weak_spot(fight, *pair))


def move(fight: Fight, actor: Fighter, to: Point) -> Action:
    """A run, with every beat a task; or a zig-zag if that gets there, leaving one for a shot."""
    most = splits_open(fight, actor)[-1]
    metres = fight.rules.move.metres
    path = fight.terrain.path(actor.body(), to, max(metres["run"], metres["zigzag"]))
    if path and path.cost <= metres["zigzag"]:
        return movement.Move(actor.name, to, "zigzag", min(2, most))
    return movement.Move(actor.name, to, "run", most)


@memoised
def _is_any_zone(fight: Fight, actor: Fighter) -> bool:
    return bool(grounds_for(fight, actor))


def crosses_fire(fight: Fight, actor: Fighter, to: Point) -> bool:
    return _is_any_zone(fight, actor) and to != actor.at and _crosses_fire(fight, actor, to)


@memoised
def _crosses_fire(fight: Fight, actor: Fighter, to: Point) -> bool:
    path = fight.terrain.path(actor.body(), to)
    if path is None:
        return False
    slack = fight.encounter.terrain.layout.scale * actor.frame.size + actor.frame.base.metres
    grounds = grounds_near(fight, actor, path.cost.metres)
    zones = [one for one in grounds if path.passes_within(one.radius.metres + slack, one.centre)]
    if not zones:
        return False
    upright = [b._replace(posture="standing") for b in bodies_along(fight, actor, path)]
    return any(movement.first_caught(fight, zone, path, upright) for zone in zones)
