"""What hides a target and what protects it: as the GM states it, or else from the map."""

from functools import lru_cache
from typing import NamedTuple, get_args

from enfilade.kit import Modifier, Modifiers, memoised
from enfilade.kit.space import Sight, Visibility
from enfilade.kit.words import fold
from enfilade.rulesets.ease.model.numbers import Location, Part, Rules
from enfilade.rulesets.ease.model.state import Fight, Fighter

_PARTS: tuple[Part, ...] = get_args(Part)
_LIMBS: dict[str, tuple[Part, ...]] = {
    "arm": ("right-arm", "left-arm"),
    "leg": ("right-leg", "left-leg"),
}


def parts_of(location: Location) -> tuple[Part, ...]:
    return _LIMBS.get(location.removesuffix("s")) or (location,)  # type: ignore[return-value]


def is_concealed(target: Fighter, sight: Sight) -> bool:
    if target.presence != "here":
        return True
    return not sight.line if target.concealed is None else target.concealed


def is_sliver(fight: Fight, target: Fighter, sight: Sight) -> bool:
    if target.presents is not None:
        return target.presents == "sliver"
    return 0 < (seen := float(sight.seen)) <= fight.rules.size.sliver_seen and seen < 1


@memoised
def has_line(fight: Fight, viewer: Fighter, other: Fighter) -> bool:
    """Whether the other could be seen, were they not hiding."""
    return not view_of(fight, viewer, other).concealed


def sees(fight: Fight, viewer: Fighter, other: Fighter) -> bool:
    return not other.hidden and has_line(fight, viewer, other)


def armour_on(target: Fighter, parts: tuple[Part, ...]) -> tuple[int, ...]:
    armour = target.armour
    clad = parts if armour.covers is None else [p for c in armour.covers for p in parts_of(c)]
    return tuple(armour.value * (part in clad) for part in parts)


def protections(
    fight: Fight, target: Fighter, sight: Sight, parts: tuple[Part, ...]
) -> tuple[int, ...]:
    """The Protection of armour and cover together, for each of these parts."""
    worn, stated = armour_on(target, parts), target.protection
    if stated is None and (sight.materials or sight.bodies):
        return tuple(a + _before(fight, sight, p) for a, p in zip(worn, parts, strict=True))
    return tuple(armour + stated for armour in worn) if stated else worn


class View(NamedTuple):
    """All that the map, or the GM, says of a target from one shooter."""

    concealed: bool
    seen: Modifiers
    size: Modifiers
    guards: tuple[int, ...]
    """Protection, for each of `_PARTS`."""


@memoised
def view_of(fight: Fight, shooter: Fighter, target: Fighter) -> View:
    sight, rules = fight.sight(shooter, target), fight.rules
    seen = visibility_lines(fight, sight.visibility)
    size: Modifiers = ()
    told = fight.log is not None
    if concealed := is_concealed(target, sight):
        why = f": {sight.why()}" if told and target.concealed is None and not sight.line else ""
        seen = (Modifier("ease.concealed", rules.concealed.ease, f"concealed{why}"),)
    if is_sliver(fight, target, sight):
        why = f": {sight.why()}" if told and target.presents is None else ""
        size = (Modifier("ease.size", rules.size.ease, f"a sliver{why}"),)
    guards = protections(fight, target, sight, _PARTS)
    return View(concealed, fight.itemised(seen), fight.itemised(size), guards)


def visibility_lines(fight: Fight, visibility: Visibility) -> Modifiers:
    ease = fight.rules.visibility.ease.get(visibility)
    return (Modifier("ease.visibility", ease, f"{visibility} visibility"),) if ease else ()


@memoised
def guards_from(
    fight: Fight, shooter: Fighter, target: Fighter, called: Location | None
) -> tuple[int, ...]:
    """Protection for each face of the location die, or just that of the location called."""
    guard = dict(zip(_PARTS, view_of(fight, shooter, target).guards, strict=True)).__getitem__
    if called is None:
        return tuple(map(guard, fight.rules.location.faces))
    return (min(map(guard, parts_of(called))),)


def _before(fight: Fight, sight: Sight, part: Part) -> int:
    """The Protection of the walls before a part or, if they give none, of anyone in the way."""
    rays = sight.cover_of(part.replace("-", " "))
    walls = sum([_material(fight, name) for name in rays.materials]) if rays.materials else 0
    behind_someone = not walls and sight.bodies and rays.slowed > rays.exposed
    return fight.rules.cover.unlisted["slowed"] if behind_someone else walls


def _material(fight: Fight, name: str) -> int:
    cover = fight.rules.cover
    listed = _listed(fight.rules)
    if fold(name) in listed:
        return listed[fold(name)]
    return cover.unlisted[fight.encounter.terrain.layout.all_materials[name].shots or "stopped"]


@lru_cache(maxsize=64)
def _listed(rules: Rules) -> dict[str, int]:
    return {fold(key): value for key, value in rules.cover.protection.items()}


def cover_words(fight: Fight, target: Fighter, sight: Sight) -> str:
    if is_concealed(target, sight):
        return "concealed"
    if is_sliver(fight, target, sight):
        return "sliver"
    if target.protection is not None:
        return "protected" if target.protection else "none"
    walled = any(_before(fight, sight, part) for part in fight.rules.location.faces)
    return "protected" if walled else "none"
