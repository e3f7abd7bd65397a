"""What a target shows to a shooter: its cover, and the parts that cannot be reached."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple, cast, get_args

from enfilade.kit import Refused
from enfilade.kit.space import Sight, Visibility
from enfilade.rulesets.ranks.events import in_words
from enfilade.rulesets.ranks.numbers import CoverLevel, Location, Part, Rules
from enfilade.rulesets.ranks.state import Fight, Fighter

PARTS: tuple[Part, ...] = get_args(Part)
_LOCATIONS: tuple[Location, ...] = get_args(Location)
_COVER_LEVELS: tuple[CoverLevel, ...] = get_args(CoverLevel)
_PAIRS = {part: (f"left-{part}", f"right-{part}") for part in PARTS if f"left-{part}" in _LOCATIONS}
_ON_SILHOUETTE = {
    ("chest", "abdomen"): ("torso",),
    ("head",): ("head", "eye"),
    ("arms",): ("gun",),
    ("left arm",): ("left-arm", "left-hand", "left-digit"),
    ("right arm",): ("right-arm", "right-hand", "right-digit"),
    ("left leg",): ("left-leg", "left-foot"),
    ("right leg",): ("right-leg", "right-foot"),
}
"""The locations that are blocked when no clear ray reaches these parts of the silhouette."""


class Exposure(NamedTuple):
    cover: CoverLevel
    cause: str
    """The cover in words."""
    blocked: dict[str, str]
    """Why each location that is out of reach is so."""
    line: bool
    visibility: Visibility


def part_of(location: Location) -> Part:
    return cast(Part, location.rpartition("-")[2])


def exposure_of(fight: Fight, shooter: Fighter, target: Fighter) -> Exposure:
    return exposure_to(fight, target, fight.sight(shooter, target))


def exposure_to(fight: Fight, target: Fighter, sight: Sight) -> Exposure:
    return _exposure(
        fight.rules,
        sight,
        target.cover,
        target.took_cover,
        target.profile,
        target.blocked,
        target.weapon is not None,
    )


@lru_cache(maxsize=4096)
def _exposure(
    rules: Rules,
    sight: Sight,
    stated: CoverLevel | None,
    took_cover: bool,
    profile: str | None,
    ruled_out: tuple[Location, ...],
    armed: bool,
) -> Exposure:
    blocked: dict[str, str] = {}

    def block(locations: Iterable[str], why: str) -> None:
        for location in locations:
            blocked.update(dict.fromkeys((location, *_PAIRS.get(cast(Part, location), ())), why))

    def shelter(level: CoverLevel) -> str:
        cause = f"{in_words(level)} cover"
        shielded = {"half": rules.blocked.half, "nearly-full": rules.blocked.nearly_full}
        block(shielded.get(level, ()), f"it is behind {cause}")
        return cause

    if stated is None:
        cover = _map_cover(rules, sight)
        cause = f"{in_words(cover)} cover: {sight.why()}"
        block(_out_of_sight(sight), f"it is behind cover ({sight.why()})")
    else:
        cover, cause = stated, shelter(stated)
    taken = rules.take_cover.cover
    if took_cover and _COVER_LEVELS.index(taken) > _COVER_LEVELS.index(cover):
        cover, cause = taken, shelter(taken)
    if profile:
        block(["right-arm" if profile == "left" else "left-arm"], f"the {profile} side is turned")
    block(ruled_out, "it is stated to be blocked")
    if not armed:
        block(["gun"], "there is none in hand")
    for part, (left, right) in _PAIRS.items():
        if left in blocked and right in blocked:
            blocked[part] = blocked[left]
    return Exposure(cover, cause, blocked, sight.line, sight.visibility)


def _map_cover(rules: Rules, sight: Sight) -> CoverLevel:
    share = sight.share(hidden=True, slowed=True, stopped=True)
    if not share:
        return "none"
    if share >= rules.map_cover.nearly_full:
        return "nearly-full"
    return "half" if share >= rules.map_cover.half else "none"


def _out_of_sight(sight: Sight) -> Iterator[str]:
    if sight.share(hidden=True, slowed=True, stopped=True):
        for parts, locations in _ON_SILHOUETTE.items():
            rays = (ray for part in parts for ray in sight.parts[part].rays)
            if all(ray.hidden or ray.shots != "pass" for ray in rays):
                yield from locations


def mark(exposure: Exposure, target: str, called: Location | None) -> Location:
    """Where a shot goes: as called, or else at the torso or the head. Refuses a blocked one."""
    blocked = exposure.blocked
    location = called or ("head" if "torso" in blocked else "torso")
    if location in blocked:
        open_parts = ", ".join(part for part in PARTS if part not in blocked) or "nothing"
        what = in_words(called or "torso or head")
        reason = f"{target}'s {what} cannot be reached: {blocked[location]}"
        raise Refused("ranks.blocked", f"{reason}; in reach: {open_parts}")
    return location


def neighbour_of(fight: Fight, exposure: Exposure, location: Location) -> Location | None:
    """Where a near miss lands: the next part on the same side, if that can be reached."""
    side, _, part = location.rpartition("-")
    beside = fight.rules.deviation.neighbour.get(cast(Part, part))
    if beside is None or not fight.options.deviation:
        return None
    neighbour = cast(Location, f"{side}-{beside}") if side and beside in _PAIRS else beside
    return None if neighbour in exposure.blocked else neighbour
