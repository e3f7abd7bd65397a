"""The actions worth listing, and how the default policy picks among them."""

from collections.abc import Iterator, Sequence

from enfilade.kit import Action, Advisor, Point, nearest_first
from enfilade.kit.close_quarters import close_candidates
from enfilade.kit.moving import bodies_along
from enfilade.kit.verbs import Kneel, Open, Prone, Shut, Stand
from enfilade.rulesets.ease import handling, movement
from enfilade.rulesets.ease.area import Area
from enfilade.rulesets.ease.beats import End, has_task_left, splits_open
from enfilade.rulesets.ease.cover import protections, sees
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
WORTH_A_RETORT = 0.2
"""The expected harm at which firing first beats diving."""


def candidates(fight: Fight, actor: Fighter, targets: Sequence[Fighter]) -> Iterator[Action]:
    name = actor.name
    for target in targets if actor.weapon and actor.weapon.shoots else ():
        yield Aim(name, target.name)
        for location in dict.fromkeys((None, _weak_spot(fight, actor, target))):
            for split in splits_open(fight, actor):
                yield Fire(name, target.name, None, location, split)
        if actor.weapon.burst and not target.hidden:
            yield Area(name, target.at)
        yield Wait(name, target.name)
    yield from close_candidates(fight, actor, targets)
    armed = (ally for ally in fight.allies(actor) if ally.weapon and ally.weapon.shoots)
    yield from (handling.Spot(name, ally.name) for ally in armed if not ally.spotting)
    yield from (plain(name) for plain in _WITHOUT_ARGUMENTS)
    yield from (handling.Draw(name, stowed.weapon.name) for stowed in actor.stowed)
    if not fight.encounter.terrain.open:
        yield from (Open(name), Shut(name))


def _weak_spot(fight: Fight, shooter: Fighter, target: Fighter) -> Part | None:
    """The least protected part, if the parts differ: no other is worth calling."""
    parts = fight.rules.location.faces
    guards = protections(fight, target, fight.sight(shooter, target), parts)
    return parts[guards.index(min(guards))] if min(guards) < max(guards) else None


def move(fight: Fight, actor: Fighter, to: Point) -> Action:
    """A run or, under an enemy's eye, a zig-zag if that gets there; the turn's tasks all split."""
    zigzag = fight.terrain.path(actor.body(), to, fight.rules.move.metres["zigzag"])
    return movement.Move(
        actor.name, to, "zigzag" if zigzag else "run", splits_open(fight, actor)[-1]
    )


def crosses_fire(fight: Fight, actor: Fighter, to: Point) -> bool:
    zones = live_zones(fight, actor)
    path = fight.terrain.path(actor.body(), to) if zones and to != actor.at else None
    if path is None:
        return False
    upright = [b._replace(posture="standing") for b in bodies_along(fight, actor, path)]
    return any(movement.first_caught(fight, zone, path, upright) for zone in zones)


def react(fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
    """Spring an ambush. Against a threat, fire first if that is likely to tell, else dive."""
    pending = fight.scene.pending
    if pending is None or pending.rule == "ease.wait":
        return None
    _, dive, *retort = (choice.action for choice in pending.choices)
    if retort and advisor.worth(retort[0]) >= WORTH_A_RETORT:
        return retort[0]  # type: ignore[no-any-return]
    harder_to_hit = actor.motion == "still" and not actor.braced
    safe = not crosses_fire(fight, actor, dive.to or actor.at)
    return dive if safe and (dive.to is not None or harder_to_hit) else None


def take_beat(fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
    if chore := handling.chore(actor):
        return chore
    free = has_task_left(actor)
    if free and not actor.bead and (place := advisor.better_place()):
        return place
    aims = [action for action in advisor.legal("prepare") if isinstance(action, Aim)]
    shots = [Fire(actor.name, aim.target) for aim in aims]
    if free and (attack := advisor.best_attack()):
        return _best_opening(fight, actor, advisor, attack)
    shot = max(shots, key=advisor.worth, default=None)
    if shot is not None:
        # Beats that no task can use are free to aim with, and the bead carries over.
        aim = Aim(actor.name, shot.target)
        if advisor.worth(aim, shot) > advisor.worth(shot):
            return aim
        if not actor.braced and not actor.bead and advisor.worth(handling.Brace(actor.name), shot):
            return handling.Brace(actor.name)
    return _lie_in_wait(fight, actor) or End(actor.name)


def _best_opening(fight: Fight, actor: Fighter, advisor: Advisor, attack: Action) -> Action:
    """The first action of the best way to spend the beats that are left."""
    brace = handling.Brace(actor.name)
    ways: list[tuple[Action, ...]] = [(attack,), (brace, attack)]
    if isinstance(attack, Fire):
        aim = Aim(actor.name, attack.target)
        ways += [(aim, attack), (brace, aim, attack)]
        if not actor.split:
            first = Fire(actor.name, attack.target, None, attack.location, 2)
            ways.append((first, attack))
    usable = [w for w in ways if len(w) <= actor.beats and not (w[0] is brace and actor.braced)]
    return max(usable, key=lambda way: advisor.worth(*way))[0]


def _lie_in_wait(fight: Fight, actor: Fighter) -> Action | None:
    if not has_task_left(actor) or not actor.loaded:
        return None
    unseen = [enemy for enemy in fight.enemies(actor) if not sees(fight, actor, enemy)]
    return Wait(actor.name, nearest_first(fight, actor, unseen)[0].name) if unseen else None
