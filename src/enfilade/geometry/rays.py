"""The ray tests, in the subset of Python that Numba compiles.

The same functions run interpreted on a small job and compiled on a large one (see compiling.py),
so they allocate nothing and touch only flat arrays. Numba's cache notices changes to this file
alone: keep everything that they call or read in it.

A query works in its own frame: `u` runs from the first point to the second and `v` runs across.
"""

import math
from collections.abc import MutableSequence
from typing import NamedTuple

Floats = MutableSequence[float]
Ints = MutableSequence[int]
Span = tuple[float, float]
"""The lowest and the highest of some heights."""
Rows = tuple[float, float, float, float]
"""Heights of four rays: where all start, where the lowest ends, and each next one's gap and bow."""

# What a wall does, as one bit for each of the four rows of rays. The first three are laid out so
# that a shift by the column turns them into Sight's three masks, 16 bits apart.
HIDES = 0x1111
SLOWS = HIDES << 16
"""Slows or stops."""
STOPS = HIDES << 32
STANDS = HIDES << 1
BARS = HIDES << 2
"""Cannot simply be walked through."""
HIGH = HIDES << 3
"""Cannot be climbed either."""
SOLID = SLOWS << 1
"""Cannot be opened either."""
HARD = SLOWS << 2
"""Stops what is thrown."""
COVER = HIDES | SLOWS | STOPS
_LOWEST_ROW = 0xF000F000F
_EVERY_ROW = (1 << 48) - 1
CROSSED = 1 << 48
"""Beside the three masks of a look: some ray meets some wall, if only of glass."""
ALL_RAYS = 0xFFFF
"""A set of rays is a mask, in which a ray is bit `4 * row + column`."""
GRANTED_RAY = 13
"""The ray that stands for the target's own line of sight, when the shooter has none."""

TOUCH = 1e-7
"""Metres within which a ray touches a wall's end and does not cross the wall."""
_SAME_JOINT = 1e-3
_CLEARANCE = 0.01
_LEFT, _ALONG, _RIGHT = -1, 0, 1


class World(NamedTuple):
    """The walls, their spatial hash, and working space with room for every segment."""

    scale: Floats  # the side of a hashed square, the lean, the eyes' depth below the top
    segments: Floats  # x1, y1, x2, y2, bottom, top
    starts: Ints  # bucket b is members[starts[b]:starts[b + 1]]
    members: Ints
    stamps: Ints  # the last query to meet each segment; the query count comes last
    near: Ints  # the segments that `gather` kept; `look` ends them with -1
    framed: Floats  # their u1, v1, u2, v2
    met: Ints  # the rays through each of them, when recording
    touches: Ints  # near slot, side, effect, effect linked to the left
    extents: Floats  # the stretch of u that each touch covers
    aim: Floats  # v of the four columns and of the eyes, at the last look


def bucket_of(column: int, row: int, buckets: int) -> int:
    return (column * 7919 + row) & (buckets - 1)


def keep_if_near(
    world: World, segment: int, count: int, frame: tuple[float, float, float, float, float, float]
) -> bool:
    """Put a segment in slot `count`, in the query's frame, if it enters the query's band."""
    x, y, dx, dy, length, band = frame
    segments, at = world.segments, 6 * segment
    x1, y1, x2, y2 = (
        segments[at] - x,
        segments[at + 1] - y,
        segments[at + 2] - x,
        segments[at + 3] - y,
    )
    v1, v2 = y1 * dx - x1 * dy, y2 * dx - x2 * dy
    if (v1 > band and v2 > band) or (v1 < -band and v2 < -band):
        return False
    u1, u2 = x1 * dx + y1 * dy, x2 * dx + y2 * dy
    if (u1 < -TOUCH and u2 < -TOUCH) or (u1 > length + TOUCH and u2 > length + TOUCH):
        return False
    framed, at = world.framed, 4 * count
    framed[at], framed[at + 1], framed[at + 2], framed[at + 3] = u1, v1, u2, v2
    world.near[count], world.met[count] = segment, 0
    return True


def shuts_band(world: World, slot: int, length: float, band: float, span: Span) -> bool:
    """Whether one wall stands across the whole band, and the whole span of heights."""
    framed, at = world.framed, 4 * slot
    u1, v1, u2, v2 = framed[at], framed[at + 1], framed[at + 2], framed[at + 3]
    if min(v1, v2) > -band or max(v1, v2) < band:
        return False
    slope = (u2 - u1) / (v2 - v1)
    middle, spread = u1 - v1 * slope, abs(slope) * band + _CLEARANCE
    at = 6 * world.near[slot]
    covers = world.segments[at + 4] <= span[0] and world.segments[at + 5] >= span[1]
    return covers and spread < middle < length - spread


def gather(
    world: World,
    kinds: Ints,
    frame: tuple[float, float, float, float, float, float],
    enough: int,
    span: Span,
) -> int:
    """Collect the segments near a line, from its start onwards, and count them.

    Gives -1 as soon as one that does all of `enough` shuts the band, since no other can matter.
    """
    x, y, dx, dy, length, band = frame
    side, stamps, starts = world.scale[0], world.stamps, world.starts
    stamps[len(kinds)] += 1
    stamp, buckets, count = stamps[len(kinds)], len(starts) - 1, 0
    steep = abs(dy) > abs(dx)
    major, minor, ahead, aside = (y, x, dy, dx) if steep else (x, y, dx, dy)
    step, slope = (1 if ahead > 0 else -1), aside / ahead
    first = math.floor((major - step * band) / side)
    strips = abs(math.floor((major + ahead * length + step * band) / side) - first) + 1
    spread = abs(slope) * side / 2 + band * 1.5
    everything = strips * (2 + 2 * spread / side) > buckets
    for number in range(1 if everything else strips):
        strip = first + step * number
        middle = minor + ((strip + 0.5) * side - major) * slope
        low, high = math.floor((middle - spread) / side), math.floor((middle + spread) / side)
        for across in range(low, low + 1 if everything else high + 1):
            bucket = (
                bucket_of(across, strip, buckets) if steep else bucket_of(strip, across, buckets)
            )
            begin, end = (0, len(kinds)) if everything else (starts[bucket], starts[bucket + 1])
            for member in range(begin, end):
                segment = member if everything else world.members[member]
                if stamps[segment] == stamp:
                    continue
                stamps[segment] = stamp
                if kinds[segment] and keep_if_near(world, segment, count, frame):
                    decides = kinds[segment] & enough == enough
                    if decides and shuts_band(world, count, length, band, span):
                        return -1
                    count += 1
    return count


def rows_between(bottom: float, top: float, share: float, heights: Rows) -> int:
    """The rows that pass between two heights, this share of the way from the eyes to the target."""
    eyes, lowest, gap, bow = heights
    if eyes == math.inf or (top == math.inf and bottom == -math.inf):
        return _EVERY_ROW
    rows, arc = 0, bow * 4 * share * (1 - share)
    for row in range(4):
        # A ray along a bottom meets the wall, so that none leaks between it and the one below.
        if bottom - TOUCH <= eyes + share * (lowest + row * gap - eyes) + row * arc < top - TOUCH:
            rows |= _LOWEST_ROW << 4 * row
    return rows


def close_joints(world: World, count: int, column: int) -> int:
    """What the walls that a ray only touches do to it.

    They do nothing unless they close the way: a wall on the left must be linked to one on the
    right, at a point or by walls along the ray. Such a chain is as strong as its weakest wall.
    """
    touches, extents = world.touches, world.extents
    spreading = True
    while spreading:
        spreading = False
        for one in range(count):
            for other in range(count):
                gain = touches[4 * one + 3] & touches[4 * other + 2] & ~touches[4 * other + 3]
                start = max(extents[2 * one], extents[2 * other])
                if (
                    gain
                    and start <= min(extents[2 * one + 1], extents[2 * other + 1]) + _SAME_JOINT
                ):
                    touches[4 * other + 3] |= gain
                    spreading = True
    closed = 0
    for one in range(count):
        linked = touches[4 * one + 3]
        if touches[4 * one + 1] == _RIGHT and linked & ~closed:
            closed |= linked
            # The ray counts as going through one wall of the joint: the weakest.
            weakest = one
            for other in range(count):
                if touches[4 * other + 2] == linked == touches[4 * other + 3]:
                    weakest = other
            if column >= 0:
                world.met[touches[4 * weakest]] |= (linked & STANDS) >> 1 << column
    return closed


def cast(
    world: World,
    kinds: Ints,
    count: int,
    ray: tuple[float, float, float],
    heights: Rows,
    column: int,
    arriving: bool,
) -> int:
    """What the gathered walls do to the four rays that share one line on the plane.

    A wall at the line's very end counts only when `arriving` there on foot. A `column` of 0 or
    more records in `world.met` which walls were met.
    """
    start, end, length = ray
    framed, touches, slope = world.framed, world.touches, (end - start) / length
    result = touched = 0
    for slot in range(count):
        u1, u2 = framed[4 * slot], framed[4 * slot + 2]
        off1 = framed[4 * slot + 1] - start - slope * u1
        off2 = framed[4 * slot + 3] - start - slope * u2
        if (off1 > TOUCH and off2 > TOUCH) or (off1 < -TOUCH and off2 < -TOUCH):
            continue
        on1, on2 = abs(off1) <= TOUCH, abs(off2) <= TOUCH
        if on1 and on2:
            side, low, high = _ALONG, min(u1, u2), max(u1, u2)
        else:
            side = _LEFT if off1 + off2 < 0 else _RIGHT
            low = high = u1 if on1 else u2 if on2 else u1 + (u2 - u1) * off1 / (off1 - off2)
        at_end = high >= length - TOUCH
        if high <= TOUCH or low > (length + TOUCH if arriving else length - TOUCH):
            continue
        segment = world.near[slot]
        share = max(low, 0.0) / length
        bottom, top = world.segments[6 * segment + 4], world.segments[6 * segment + 5]
        effect = kinds[segment] & rows_between(bottom, top, share, heights)
        if (on1 or on2) and not (arriving and at_end):
            at = 4 * touched
            touches[at], touches[at + 1], touches[at + 2] = slot, side, effect
            touches[at + 3] = effect if side == _LEFT else 0
            world.extents[2 * touched], world.extents[2 * touched + 1] = low, high
            touched += 1
        else:
            result |= effect
            if column >= 0:
                world.met[slot] |= (effect & STANDS) >> 1 << column
    return result | close_joints(world, touched, column) if touched > 1 else result


def elbow_room(world: World, count: int, u: float, span: Span, most: float) -> tuple[float, float]:
    """How far left (negative) and right of the line a body reaches before it meets a wall."""
    framed, left, right = world.framed, -most, most
    for slot in range(count):
        off1, off2 = framed[4 * slot] - u, framed[4 * slot + 2] - u
        if (off1 > TOUCH and off2 > TOUCH) or (off1 < -TOUCH and off2 < -TOUCH):
            continue
        at = 6 * world.near[slot]
        if world.segments[at + 5] <= span[0] + TOUCH or world.segments[at + 4] > span[1]:
            continue
        v1, v2 = framed[4 * slot + 1], framed[4 * slot + 3]
        if abs(off1 - off2) > 2 * TOUCH:
            v = v1 + (v2 - v1) * min(max(off1 / (off1 - off2), 0.0), 1.0)
        else:
            v = min(max(min(v1, v2), 0.0), max(v1, v2))
        if TOUCH < v < right + TOUCH:
            right = min(right, v - min(_CLEARANCE, v / 2))
        elif left - TOUCH < v < -TOUCH:
            left = max(left, v + min(_CLEARANCE, -v / 2))
    return left, right


def count_rays(mask: int) -> int:
    mask &= ALL_RAYS
    mask -= mask >> 1 & 0x5555
    mask = (mask & 0x3333) + (mask >> 2 & 0x3333)
    mask = (mask + (mask >> 4)) & 0x0F0F
    return (mask + (mask >> 8)) & 0x1F


def shade(world: World, bodies: Floats, a: int, b: int, other: int, eye: float, aim: Floats) -> int:
    """The rays from `a` to `b` that cross the silhouette of the body at offset `other`."""
    dx, dy = bodies[b] - bodies[a], bodies[b + 1] - bodies[a + 1]
    x, y = bodies[other] - bodies[a], bodies[other + 1] - bodies[a + 1]
    length = math.sqrt(dx * dx + dy * dy)
    if not TOUCH * length < x * dx + y * dy < (length - TOUCH) * length:
        return 0
    share, aside = (x * dx + y * dy) / (length * length), (y * dx - x * dy) / length
    eyes, gap = bodies[a + 2] + bodies[a + 3] - world.scale[2], bodies[b + 3] / 4
    feet, heights = bodies[other + 2], (eyes, bodies[b + 2] + gap / 2, gap, 0.0)
    rows, mask = rows_between(feet, feet + bodies[other + 3], share, heights) & HIDES, 0
    for column in range(4):
        if abs(eye + share * (aim[column] - eye) - aside) < bodies[other + 4] / 2 - TOUCH:
            mask |= rows << column
    return mask


def view_from(
    world: World, kinds: Ints, count: int, eye: float, length: float, heights: Rows
) -> int:
    """What the gathered walls do to the sixteen rays from one place of the eyes."""
    masks = 0
    for column in range(4 if count else 0):
        effect = cast(world, kinds, count, (eye, world.aim[column], length), heights, -1, False)
        masks |= (effect & COVER) << column | (CROSSED if effect else 0)
    return masks


def look(
    world: World, kinds: Ints, bodies: Floats, a: int, b: int, crowd: int, record: bool
) -> int:
    """The hidden, slowed-or-stopped and stopped masks from the body at offset `a` to that at `b`.

    A body is x, y, elevation, height, width. Those from offset `crowd` on may be in the way. One
    with no width is a point, and cannot lean. Gives -1 where one wall shuts both off entirely.
    """
    dx, dy = bodies[b] - bodies[a], bodies[b + 1] - bodies[a + 1]
    length = math.sqrt(dx * dx + dy * dy)
    lean, aim = world.scale[1] if bodies[a + 4] else 0.0, world.aim
    feet, gap, width = bodies[b + 2], bodies[b + 3] / 4, bodies[b + 4]
    eyes, head = bodies[a + 2] + bodies[a + 3] - world.scale[2], feet + bodies[b + 3]
    count, left, right = 0, -width, width
    if length > TOUCH:
        band = max(lean, width * 0.375, bodies[a + 4] * 0.375) + _CLEARANCE
        frame = (bodies[a], bodies[a + 1], dx / length, dy / length, length, band)
        span = (min(bodies[a + 2], feet), max(eyes, head) + 1e-3)
        count = gather(world, kinds, frame, -1 if record else COVER, span)
        if count < 0:
            return -1
        # A body beside a wall does not stick out through it.
        left, right = elbow_room(world, count, length, (feet, head), width * 0.375)
    for column in range(4):
        aim[column] = min(max((column - 1.5) * width / 4, left), right)
    aim[4] = 0.0
    world.near[count] = -1
    if length <= TOUCH or (count == 0 and crowd == len(bodies)):
        return 0
    heights = (eyes, feet + gap / 2, gap, 0.0)
    left, right = elbow_room(world, count, 0.0, (eyes, eyes), lean)
    best, least = 0, 1 << 20
    for eye in (0.0, left, right):
        masks = view_from(world, kinds, count, eye, length, heights)
        for other in range(crowd, len(bodies), 5):
            masks |= shade(world, bodies, a, b, other, eye, aim) * (1 | 1 << 16)
        cover = count_rays(masks) << 10 | count_rays(masks >> 16) << 5 | count_rays(masks >> 32)
        if cover < least:
            best, least, aim[4] = masks, cover, eye
        if cover == 0:
            break
    for column in range(4 if record else 0):
        cast(world, kinds, count, (aim[4], aim[column], length), heights, column, False)
    return best


def clearest_ray(masks: int) -> int:
    """Of the rays that are not hidden, the least protected and then the highest; else -1."""
    best, least = -1, 3
    for ray in range(16):
        protection = (masks >> 16 + ray & 1) + (masks >> 32 + ray & 1)
        if not masks >> ray & 1 and protection <= least:
            best, least = ray, protection
    return best


def grant(masks: int, source: int, ray: int) -> int:
    """The masks, with the granted ray made as one ray of another look is."""
    one = 1 | 1 << 16 | 1 << 32
    return masks & ~(one << GRANTED_RAY) | (source >> ray & one) << GRANTED_RAY


def look_each(world: World, kinds: Ints, bodies: Floats, out: Ints, record: bool) -> None:
    """`look` for each pair of bodies; any bodies after the pairs are a crowd.

    Unless recording, a line from either end serves both.
    """
    crowd = 10 * len(out)
    for pair in range(len(out)):
        a, b = 10 * pair, 10 * pair + 5
        masks = look(world, kinds, bodies, a, b, crowd, record)
        if masks < 0:
            masks = _EVERY_ROW | CROSSED
        elif masks & ALL_RAYS == ALL_RAYS and bodies[a + 4] and not record:
            back = look(world, kinds, bodies, b, a, crowd, record)
            ray = clearest_ray(back)
            if ray >= 0:
                masks = grant(masks, back, ray)
        out[pair] = masks


def throw_each(world: World, kinds: Ints, throws: Floats, out: Ints, _record: bool) -> None:
    """Whether walls stop each throw, given as x, y and height at both ends.

    Four arcs are tried, from flat to a lob that rises by half the distance.
    """
    for throw in range(len(out)):
        x, y, at = throws[6 * throw], throws[6 * throw + 1], 6 * throw
        dx, dy = throws[at + 3] - x, throws[at + 4] - y
        length = math.sqrt(dx * dx + dy * dy)
        out[throw] = 0
        if length > TOUCH:
            frame = (x, y, dx / length, dy / length, length, _CLEARANCE)
            count = gather(world, kinds, frame, HARD, (-math.inf, math.inf))
            arcs = (throws[at + 2], throws[at + 5], 0.0, length / 6)
            met = (
                HARD if count < 0 else cast(world, kinds, count, (0.0, 0.0, length), arcs, -1, True)
            )
            out[throw] = 1 if met & HARD == HARD else 0


def walk_each(world: World, kinds: Ints, legs: Floats, out: Ints, _record: bool) -> None:
    """What stands in the way of each leg, given as x1, y1, x2, y2.

    The kinds are those for this walker, which have heights reckoned in.
    """
    for leg in range(len(out)):
        x, y = legs[4 * leg], legs[4 * leg + 1]
        dx, dy = legs[4 * leg + 2] - x, legs[4 * leg + 3] - y
        length = math.sqrt(dx * dx + dy * dy)
        out[leg] = 0
        if length > TOUCH:
            frame = (x, y, dx / length, dy / length, length, _CLEARANCE)
            count = gather(world, kinds, frame, SOLID, (math.inf, -math.inf))
            if count < 0:
                out[leg] = BARS | HIGH | SOLID
            else:
                ray, any_height = (0.0, 0.0, length), (math.inf, 0.0, 0.0, 0.0)
                out[leg] = cast(world, kinds, count, ray, any_height, -1, True)
