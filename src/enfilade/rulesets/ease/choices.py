"""The actions worth listing, and the moves that are open to the default policy."""

from collections.abc import Iterator, Sequence

from enfilade.kit import Action, Point, memoised
from enfilade.kit.close_quarters import close_candidates
from enfilade.kit.moving import bodies_along
from enfilade.kit.verbs import Kneel, Open, Prone, Shut, Stand
from enfilade.rulesets.ease import handling, movement
from enfilade.rulesets.ease.area import Area
from enfilade.rulesets.ease.beats import End, splits_open
from enfilade.rulesets.ease.cover import guards_from
from enfilade.rulesets.ease.numbers import Part
from enfilade.rulesets.ease.shooting import Aim, Fire, Wait
from enfilade.rulesets.ease.state import Fight, Fighter
from enfilade.rulesets.ease.zones import live_zones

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


def move(fight: Fight, actor: Fighter, to: Point) -> Action:
    """A run, with every beat a task; or a zig-zag if that gets there, leaving one for a shot."""
    most = splits_open(fight, actor)[-1]
    if fight.terrain.path(actor.body(), to, fight.rules.move.metres["zigzag"]):
        return movement.Move(actor.name, to, "zigzag", min(2, most))
    return movement.Move(actor.name, to, "run", most)


def crosses_fire(fight: Fight, actor: Fighter, to: Point) -> bool:
    zones = live_zones(fight, actor)
    path = fight.terrain.path(actor.body(), to) if zones and to != actor.at else None
    if path is None:
        return False
    upright = [b._replace(posture="standing") for b in bodies_along(fight, actor, path)]
    return any(movement.first_caught(fight, zone, path, upright) for zone in zones)
