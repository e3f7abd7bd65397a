"""What one fighter sees of another, and what stands in the way: facts, in no game's words."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple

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


class Crossing(NamedTuple):
    """A wall, and the rays that go through it."""

    wall: int
    material: str
    door: bool
    covers: bool
    """Whether it hides, slows or stops anything; glass does not."""
    rays: int


class RayPaths(NamedTuple):
    """Where the rays run and what they meet, nearest wall first."""

    ends: tuple[tuple[Spot, Spot], ...]
    crossings: tuple[Crossing, ...]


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
    """The 16 rays from a shooter's eyes to a target. `exposed + slowed + stopped` is 1."""

    def __init__(
        self,
        masks: int,
        visibility: Visibility,
        trace: Callable[[], RayPaths],
        bodies: tuple[Body, ...] = (),
    ) -> None:
        self.masks = masks
        """Which rays are hidden, slowed and stopped, as one number."""
        self.visibility = visibility
        self.bodies = bodies
        """Those whom a ray crosses, nearest first."""
        self._find_trace = trace
        self._masks, self.line, shares = _unpacked(masks)
        self.hidden, self.seen, self.slowed, self.stopped, self.exposed = shares

    def share(
        self, *, hidden: bool = False, slowed: bool = False, stopped: bool = False
    ) -> Fraction:
        """The share of rays that are any of the things named, each counted once."""
        masks = self._masks
        return _SIXTEENTHS[(masks[0] * hidden | masks[1] * slowed | masks[2] * stopped).bit_count()]

    @cached_property
    def _trace(self) -> RayPaths:
        return self._find_trace()

    @cached_property
    def _crossings(self) -> tuple[Crossing, ...]:
        return self._trace.crossings if self.masks & CROSSED else ()

    def path_of(self, ray: int) -> tuple[tuple[Spot, Spot], list[Crossing]]:
        """The ends of one ray, and the walls that it meets."""
        return self._trace.ends[ray], [one for one in self._crossings if one.rays >> ray & 1]

    @cached_property
    def rays(self) -> tuple[Ray, ...]:
        hidden, slowed, stopped = self._masks
        rays = []
        for number, (start, end) in enumerate(self._trace.ends):
            bit = 1 << number
            met = [crossing for crossing in self._crossings if crossing.rays & bit]
            shots: Shots = "stopped" if stopped & bit else "slowed" if slowed & bit else "pass"
            walls, materials = tuple(c.wall for c in met), tuple(c.material for c in met)
            row, column = divmod(number, 4)
            rays.append(Ray(row, column, bool(hidden & bit), shots, walls, materials, start, end))
        return tuple(rays)

    @cached_property
    def parts(self) -> dict[str, Part]:
        """head, chest, abdomen, arms and legs; and "left arm", "right leg" and so on."""
        rays: dict[str, list[Ray]] = {}
        for ray in self.rays:
            name = _SILHOUETTE[3 - ray.row][ray.column]
            rays.setdefault(name, []).append(ray)
            if " " in name:
                rays.setdefault(name.split()[1] + "s", []).append(ray)
        return {name: _part(own) for name, own in rays.items()}

    @cached_property
    def _cover(self) -> list[Crossing]:
        if not any(self._masks):
            return []
        covering = (crossing for crossing in self._crossings if crossing.covers)
        return sorted(covering, key=lambda crossing: -crossing.rays.bit_count())

    @cached_property
    def walls(self) -> tuple[int, ...]:
        """The indexes of the walls that hide or protect the target, most cover first."""
        return tuple(crossing.wall for crossing in self._cover)

    @cached_property
    def materials(self) -> tuple[str, ...]:
        """Every material that a ray crosses, nearest first."""
        return tuple(dict.fromkeys(crossing.material for crossing in self._crossings))

    def why(self) -> str:
        """What gives cover, such as "brick wall, 56% of the body"."""
        return self._why

    @cached_property
    def _why(self) -> str:
        covered = self.share(hidden=True, slowed=True, stopped=True)
        if not covered:
            return "nothing in the way"
        names = list(dict.fromkeys(_name(crossing) for crossing in self._cover))
        names[:0] = ["someone in the way"] * bool(self.bodies)
        what = " and ".join(names[:2]) + (" and more" if len(names) > 2 else "")
        return f"{what}, {int(covered * 100 + Fraction(1, 2))}% of the body"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sight):
            return NotImplemented
        return (
            self.masks == other.masks
            and self.visibility == other.visibility
            and bool(self.bodies) == bool(other.bodies)
            and self._crossings == other._crossings
        )

    def __hash__(self) -> int:
        return self.masks

    def __repr__(self) -> str:
        return f"<Sight seen={self.seen} exposed={self.exposed} {self.visibility}>"


@lru_cache(maxsize=1 << 14)
def _unpacked(masks: int) -> tuple[tuple[int, int, int], bool, tuple[Fraction, ...]]:
    hidden, stopped = masks & ALL_RAYS, masks >> 32 & ALL_RAYS
    slowed = masks >> 16 & ALL_RAYS & ~stopped
    counted = hidden, ALL_RAYS & ~hidden, slowed, stopped, ALL_RAYS & ~(slowed | stopped)
    shares = tuple(_SIXTEENTHS[mask.bit_count()] for mask in counted)
    return (hidden, slowed, stopped), hidden != ALL_RAYS, shares


def _name(crossing: Crossing) -> str:
    if crossing.door:
        return f"{crossing.material} door"
    bare = crossing.material in ("curtain", "foliage")
    return crossing.material if bare else f"{crossing.material} wall"


def _part(rays: list[Ray]) -> Part:
    shots = Counter(ray.shots for ray in rays)
    routes = Counter(ray.materials for ray in rays)
    typical = max(
        rays,
        key=lambda ray: (
            routes[ray.materials],
            ray.shots == "stopped",
            ray.shots == "slowed",
            len(ray.materials),
        ),
    )
    counts = sum(ray.hidden for ray in rays), shots["pass"], shots["slowed"], shots["stopped"]
    hidden, exposed, slowed, stopped = (Fraction(count, len(rays)) for count in counts)
    return Part(tuple(rays), hidden, exposed, slowed, stopped, typical.materials)
