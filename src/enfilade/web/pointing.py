"""What the page shows of whatever is pointed at: a turn, a target or a place."""

from collections.abc import Container, Iterator
from contextlib import suppress
from typing import Any, Literal, get_args, get_origin

from msgspec import Struct
from msgspec.structs import replace

from enfilade.analysis.odds import Odds, compare_actions
from enfilade.app.measure import cover_cause
from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.errors import InputError, Refused, TooLarge
from enfilade.core.fight import AnyFight
from enfilade.core.parsing import parse_action
from enfilade.core.reading.schema import struct_keys
from enfilade.core.records import mentions
from enfilade.geometry.layout import Point
from enfilade.kit import moving
from enfilade.web.forms import shown_value
from enfilade.web.scenery import rounded
from enfilade.web.views import Look, Marker


class Option(Struct, frozen=True):
    """An action, as it is sent and as a button reads."""

    action: str
    verb: str
    words: str
    arguments: dict[str, Any]
    refusal: str | None = None
    """Why it cannot be taken at this moment."""


class Turn(Struct, frozen=True):
    options: tuple[Option, ...] = ()
    """The legal actions that need neither a target nor a place, or the answers to a question."""
    reach: tuple[Point, ...] = ()
    """The places within one move."""


class Ray(Struct, frozen=True):
    row: int
    column: int
    start: Point
    end: Point
    hidden: bool
    shots: str


class Attack(Struct, frozen=True):
    option: Option
    odds: Odds


class Target(Struct, frozen=True):
    separation: str
    cover: str
    why: str
    rays: tuple[Ray, ...]
    attacks: tuple[Attack, ...]
    refusal: str | None
    """Why there are no attacks."""
    others: tuple[Option, ...]
    """The other legal actions that name the target."""
    areas: tuple[Option, ...] = ()
    """What can be thrown or fired at the ground where the target stands."""


class Way(Struct, frozen=True):
    spots: tuple[Point, ...] = ()
    cost: str = ""
    moves: tuple[Option, ...] = ()
    refusal: str | None = None
    areas: tuple[Option, ...] = ()
    """What can be thrown or fired at the place."""
    takes_waypoints: bool = False


class Band(Struct, frozen=True):
    """The fighters that the game puts at one distance from another."""

    words: str
    fighters: tuple[str, ...]


def turn(look: Look) -> Turn:
    if not look.decides:
        return Turn()
    fight = look.fight()
    options = tuple(_option(look, fight, action) for action in flow.legal_actions(fight, []))
    decision = fight.scene.pending
    if decision.kind != "turn" or not look.encounter.placed:
        return Turn(options)
    actor = fight[decision.who]
    stride = look.encounter.ruleset.stride(fight, actor)
    return Turn(options, tuple(moving.places(fight, actor, stride)) if stride else ())


def target(look: Look, shooter_name: str, target_name: str) -> Target:
    fight, ruleset = look.fight(), look.encounter.ruleset
    shooter, victim = look.fighter(fight, shooter_name), look.fighter(fight, target_name)
    if shooter is victim:
        raise InputError(f"{shooter.name} cannot be their own target")
    naming = [a for a in flow.candidates(fight, shooter, [victim]) if victim.name in mentions(a)]
    by_text = {str(action): action for action in naming}
    try:
        table, refusal = (
            compare_actions(look.encounter, look.state, shooter.name, victim.name),
            None,
        )
    except (Refused, TooLarge, InputError) as error:
        table, refusal = [], error.reason if isinstance(error, Refused) else str(error)
    others = (_option(look, fight, action) for action in naming if action.role != "attack")
    sight = fight.sight(shooter, victim) if look.encounter.placed else None
    return Target(
        separation=ruleset.separation(fight, shooter, victim)[1],
        cover=ruleset.cover(fight, shooter, victim),
        why=cover_cause(fight.encounter, victim, sight) if sight else "",
        rays=tuple(
            Ray(ray.row, ray.column, rounded(ray.start), rounded(ray.end), ray.hidden, ray.shots)
            for ray in (sight.rays if sight else ())
        ),
        attacks=tuple(Attack(_option(look, fight, by_text[o.actions[0]]), o) for o in table),
        refusal=refusal,
        others=tuple(option for option in others if option.refusal is None),
        areas=_areas(look, fight, shooter, victim.at, {action.verb for action in naming}),
    )


def way(look: Look, name: str, to: Point, through: tuple[Point, ...] = ()) -> Way:
    fight, layout = look.fight(), look.encounter.terrain.layout
    fighter = look.fighter(fight, name)
    areas = () if through else _areas(look, fight, fighter, to)
    try:
        path = moving.way(fight, fighter, to, None, fight.rule("walk"), through)
    except Refused as error:
        return Way(refusal=error.reason, areas=areas)
    moves = list(dict.fromkeys(_moves(fight, fighter, to)))
    routed = [
        _with(move, through=through) for move in moves if "through" in struct_keys(type(move))
    ]
    options = [_option(look, fight, move) for move in (routed if through else moves)]
    legal = tuple(option for option in options if option.refusal is None)
    return Way(
        spots=tuple(rounded(layout.place_to_metres(p, fighter.frame.size)) for p in path.points),
        cost=str(path.cost),
        moves=legal,
        refusal=None if legal else options[0].refusal if options else "this game has no such move",
        areas=areas,
        takes_waypoints=bool(routed),
    )


def _moves(fight: AnyFight, fighter: Any, to: Point) -> Iterator[Action]:
    """The ruleset's own move and its variants, each verb that needs only a place, and dragging."""
    ruleset = fight.encounter.ruleset
    if usual := ruleset.move(fight, fighter, to):
        yield usual
        for field, annotation, _ in struct_keys(type(usual)).values():
            if get_origin(annotation) is Literal and field not in usual.for_gm:
                yield from (replace(usual, **{field: word}) for word in get_args(annotation))
    for action in _going_to(fight, fighter, "to", to, []):
        if action.role == "move" and all(fight[name].down for name in mentions(action)[1:]):
            yield action


def _areas(
    look: Look, fight: AnyFight, fighter: Any, at: Point, but: Container[str] = ()
) -> tuple[Option, ...]:
    """The legal actions that lay an area on a place. One that endangers friends says so later."""
    if not (look.decides and look.encounter.placed):
        return ()
    options = {}
    for action in _going_to(fight, fighter, "at", at, fight.enemies(fighter)[:1]):
        daring = (
            _with(action, accept_risk=True)
            if "accept_risk" in struct_keys(type(action))
            else action
        )
        if action.verb in but or set(mentions(action)) != {fighter.name}:
            continue
        if action not in options and flow.allows(fight, daring) and action.area(fight):
            options[action] = _option(look, fight, action)
    return tuple(options.values())


def _going_to(
    fight: AnyFight, fighter: Any, key: str, place: Point, targets: list[Any]
) -> Iterator[Action]:
    """Actions with a place under `key`: each verb that needs no more, and the listed ones."""
    for verb in fight.encounter.ruleset.actions:
        keys = struct_keys(verb)
        needed = {name for name, (_, _, required) in keys.items() if required}
        if key in keys and needed <= {"actor", key}:
            with suppress(ValueError):
                yield verb(fighter.name, **{keys[key][0]: place})
    for action in flow.candidates(fight, fighter, targets):
        keys = struct_keys(type(action))
        if key in keys:
            # Where a verb is aimed at someone or at a place, the place takes over.
            instead = {"target": None} if "target" in keys and not keys["target"][2] else {}
            with suppress(ValueError):
                yield _with(action, **{key: place}, **instead)


def _with(action: Action, **arguments: Any) -> Action:
    keys = struct_keys(type(action))
    return replace(action, **{keys[key][0]: value for key, value in arguments.items()})


def area(look: Look, text: str) -> Marker | None:
    """The circle that an action would cover."""
    fight, layout = look.fight(), look.encounter.terrain.layout
    action = parse_action(text, look.encounter.ruleset, knowledge.known_names(fight))
    if not (look.encounter.placed and (covered := action.area(fight))):
        return None
    return Marker("", rounded(layout.place_to_metres(covered[0])), float(covered[1]))


def bands(look: Look, name: str) -> list[Band]:
    """Everyone else by their distance from a fighter, nearest first."""
    fight, separation = look.fight(), look.encounter.ruleset.separation
    centre = look.fighter(fight, name)
    others = [one for one in look.situation.fighters if one != centre.name]
    apart = {one: separation(fight, centre, fight[one]) for one in others}
    rings: dict[str, list[str]] = {}
    for one in sorted(others, key=lambda one: apart[one][0]):
        rings.setdefault(apart[one][1], []).append(one)
    return [Band(words, tuple(names)) for words, names in rings.items()]


def _option(look: Look, fight: AnyFight, action: Action) -> Option:
    refusal = None if look.decides else f"it is not {action.actor}'s turn to choose"
    if look.decides:
        try:
            flow.check(fight, action)
        except Refused as error:
            refusal = error.reason
    keys = struct_keys(type(action)).items()
    arguments = {key: shown_value(getattr(action, field)) for key, (field, _, _) in keys}
    return Option(str(action), action.verb, action.words(), arguments, refusal)
