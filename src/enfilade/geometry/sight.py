"""What one fighter sees of another, and what stands in the way: facts, in no game's words."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal, NamedTuple

from enfilade.geometry.bodies import Body
from enfilade.geometry.layout import Visibility
from enfilade.geometry.materials import Shots
from enfilade.geometry.rays import ALL_RAYS, CROSSED

Spot = tuple[float, float, float]
"""Metres on the plane, and height."""

RAYS = 16
_SIXTEENTHS = tuple(Fraction(count, RAYS) for count in range(RAYS + 1))

# Head first and feet last. The target faces the shooter, so its right is the shooter's left.
_SILHOUETTE = (
    ("right arm", "head", "head", "left arm"),
    ("right arm", "chest", "chest", "left arm"),
    ("abdomen", "abdomen", "abdomen", "abdomen"),
    ("right leg", "right leg", "left leg", "left leg"),
)


def _rays_of_parts() -> dict[str, list[int]]:
    rays: dict[str, list[int]] = {}
    for number in range(RAYS):
        name = _SILHOUETTE[3 - number // 4][number % 4]
        rays.setdefault(name, []).append(number)
        if " " in name:
            rays.setdefault(name.split()[1] + "s", []).append(number)
    return rays


_RAYS_OF = _rays_of_parts()


class Crossing(NamedTuple):
    """A wall, and the rays that go through it."""

    wall: int
    material: str
    door: bool
    covers: bool
    """Whether it hides, slows or stops anything; glass does not."""
    rays: int


Ends = tuple[Spot, Spot]


class RayPaths(NamedTuple):
    """What the rays meet, nearest wall first, and how to find where they run."""

    crossings: tuple[Crossing, ...]
    ends: Callable[[], list[Ends]]


class Ray(NamedTuple):
    row: int
    """0 at the feet to 3 at the head."""
    column: int
    """0 to 3, from the shooter's left."""
    hidden: bool
    shots: Shots
    walls: tuple[int, ...]
    materials: tuple[str, ...]
    """One for each of `walls`."""
    start: Spot
    end: Spot


class Part(NamedTuple):
    """A part of the body, with shares of its own rays."""

    rays: tuple[Ray, ...]
    hidden: Fraction
    exposed: Fraction
    slowed: Fraction
    stopped: Fraction
    materials: tuple[str, ...]
    """What a shot at it goes through: the materials on most of its rays (ties: the worse ray)."""


class Sight:
    """The 16 rays from a shooter's eyes to a target. `exposed + slowed + stopped` is 1.

    The shares are known at once. What the rays meet is found when it is first asked for.
    """

    __slots__ = (
        "_find",
        "_parts",
        "_paths",
        "_rays",
        "_row",
        "_story",
        "bodies",
        "exposed",
        "hidden",
        "line",
        "masks",
        "seen",
        "slowed",
        "stopped",
        "visibility",
    )

    def __init__(
        self,
        masks: int,
        visibility: Visibility,
        find: Callable[[Any], RayPaths],
        row: Any,
        bodies: tuple[Body, ...] = (),
    ) -> None:
        self.masks = masks
        """Which rays are hidden, slowed and stopped, as one number."""
        self.visibility = visibility
        self.bodies = bodies
        """Those whom a ray crosses, nearest first."""
        self.line, self.hidden, self.seen, self.slowed, self.stopped, self.exposed = _shares(masks)
        self._find, self._row = find, row
        self._paths: RayPaths | None = None
        self._story: _Story | None = None
        self._rays: tuple[Ray, ...] = ()
        self._parts: dict[str, Part] | None = None

    def share(
        self, *, hidden: bool = False, slowed: bool = False, stopped: bool = False
    ) -> Fraction:
        """The share of rays that are any of the things named, each counted once."""
        masks = _split(self.masks)
        return _SIXTEENTHS[(masks[0] * hidden | masks[1] * slowed | masks[2] * stopped).bit_count()]

    @property
    def rays(self) -> tuple[Ray, ...]:
        if not self._rays:
            both = zip(self._told().rays, self._traced().ends(), strict=True)
            self._rays = tuple([Ray(*facts, *ends) for facts, ends in both])
        return self._rays

    @property
    def parts(self) -> dict[str, Part]:
        """head, chest, abdomen, arms and legs; and "left arm", "right leg" and so on."""
        if self._parts is None:
            rays = self.rays
            self._parts = {
                name: Part(tuple([rays[number] for number in _RAYS_OF[name]]), *shares)
                for name, shares in self._told().parts.items()
            }
        return self._parts

    def cover_of(self, part: str) -> Part:
        """One of `parts` but for its `rays`, which are dear to find."""
        return Part((), *self._told().parts[part])

    @property
    def walls(self) -> tuple[int, ...]:
        """The indexes of the walls that hide or protect the target, most cover first."""
        return self._told().walls

    @property
    def materials(self) -> tuple[str, ...]:
        """Every material that a ray crosses, nearest first."""
        return self._told().materials

    def why(self, who: str = "someone") -> str:
        """What gives cover, such as "brick wall, 56% of the body". `who` names the bodies."""
        story = self._told()
        if not story.percent:
            return "nothing in the way"
        names = (f"{who} in the way", *story.names) if self.bodies else story.names
        what = " and ".join(names[:2]) + (" and more" if len(names) > 2 else "")
        return f"{what}, {story.percent}% of the body"

    @property
    def asked_for(self) -> Literal["shares", "likeness", "walls"]:
        """The most that may have been learnt from this sight, or from an equal one, so far."""
        if self._paths is None:
            return "shares"
        return "walls" if "walls" in vars(self._told()) else "likeness"

    @property
    def likeness(self) -> Hashable:
        """What the rays meet, but for which walls those are."""
        return self._told().likeness

    def path_of(self, ray: int) -> tuple[Ends, list[int]]:
        """The ends of one ray, and the walls that it meets."""
        return self._traced().ends()[ray], list(self._told().rays[ray][4])

    def _traced(self) -> RayPaths:
        if self._paths is None:
            self._paths = self._find(self._row)
        return self._paths

    def _told(self) -> "_Story":
        if self._story is None:
            crossings = self._traced().crossings if self.masks & CROSSED else ()
            self._story = _story(self.masks, crossings)
        return self._story

    def __eq__(self, other: object) -> bool:
        if type(other) is not Sight:
            return NotImplemented
        return (
            self.masks == other.masks
            and self.visibility == other.visibility
            and (not self.bodies) == (not other.bodies)
            and self._told().crossings == other._told().crossings
        )

    def __hash__(self) -> int:
        return self._told().hashed

    def __repr__(self) -> str:
        return f"<Sight seen={self.seen} exposed={self.exposed} {self.visibility}>"


_RayFacts = tuple[int, int, bool, Shots, tuple[int, ...], tuple[str, ...]]
"""A `Ray` without its ends."""
_PartFacts = tuple[Fraction, Fraction, Fraction, Fraction, tuple[str, ...]]
"""A `Part` without its rays."""


class _Story:
    """All that follows from what the rays meet, which many pairs of places have in common."""

    def __init__(self, masks: int, crossings: tuple[Crossing, ...]) -> None:
        self._masks, self.crossings = _split(masks), crossings
        self.hashed = hash((masks, crossings))
        self.likeness = tuple([crossing[1:] for crossing in crossings])
        covered = ((masks | masks >> 16) & ALL_RAYS).bit_count()
        cover = sorted(
            (crossing for crossing in crossings if crossing.covers and covered),
            key=lambda crossing: -crossing.rays.bit_count(),
        )
        self.percent = (200 * covered + RAYS) // (2 * RAYS)
        self._cover = cover
        self.names = tuple(dict.fromkeys(map(_name, cover)))
        self.materials = tuple(dict.fromkeys(crossing.material for crossing in crossings))

    @cached_property
    def walls(self) -> tuple[int, ...]:
        return tuple(crossing.wall for crossing in self._cover)

    @cached_property
    def rays(self) -> list[_RayFacts]:
        hidden, slowed, stopped = self._masks
        rays = []
        for number in range(RAYS):
            bit = 1 << number
            met = [crossing for crossing in self.crossings if crossing.rays & bit]
            shots: Shots = "stopped" if stopped & bit else "slowed" if slowed & bit else "pass"
            walls, materials = tuple([c.wall for c in met]), tuple([c.material for c in met])
            rays.append((number // 4, number % 4, bool(hidden & bit), shots, walls, materials))
        return rays

    @cached_property
    def parts(self) -> dict[str, _PartFacts]:
        rays = [(hidden, shots, materials) for _, _, hidden, shots, _, materials in self.rays]
        return {name: _part(tuple([rays[n] for n in own])) for name, own in _RAYS_OF.items()}


_story = lru_cache(maxsize=1 << 14)(_Story)


def _split(masks: int) -> tuple[int, int, int]:
    """The rays that are hidden, slowed but not stopped, and stopped."""
    stopped = masks >> 32 & ALL_RAYS
    return masks & ALL_RAYS, masks >> 16 & ALL_RAYS & ~stopped, stopped


@lru_cache(maxsize=1 << 14)
def _shares(masks: int) -> tuple[bool, Fraction, Fraction, Fraction, Fraction, Fraction]:
    hidden, slowed, stopped = (mask.bit_count() for mask in _split(masks))
    of = _SIXTEENTHS
    clear = of[RAYS - slowed - stopped]
    return hidden < RAYS, of[hidden], of[RAYS - hidden], of[slowed], of[stopped], clear


def _name(crossing: Crossing) -> str:
    if crossing.door:
        return f"{crossing.material} door"
    bare = crossing.material in ("curtain", "foliage")
    return crossing.material if bare else f"{crossing.material} wall"


@lru_cache(maxsize=1 << 12)
def _part(rays: tuple[tuple[bool, Shots, tuple[str, ...]], ...]) -> _PartFacts:
    shots = Counter(shot for _, shot, _ in rays)
    routes = Counter(materials for _, _, materials in rays)
    *_, typical = max(
        rays, key=lambda ray: (routes[ray[2]], ray[1] == "stopped", ray[1] == "slowed", len(ray[2]))
    )
    counts = sum(hidden for hidden, _, _ in rays), shots["pass"], shots["slowed"], shots["stopped"]
    hidden, exposed, slowed, stopped = (Fraction(count, len(rays)) for count in counts)
    return hidden, exposed, slowed, stopped, typical
