"""Where something thrown comes down."""

import math
from array import array

from enfilade.geometry.bodies import BURST, EYES_BELOW_TOP, HEIGHTS, Body
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.geometry.shapes import between
from enfilade.geometry.walls import WallIndex

_BOUNCE = 0.25
"""Metres short of a wall at which a throw that it stops comes down."""


def landing(
    index: WallIndex, kinds: "array[int]", thrower: Body, to: Point, elevation: Length
) -> Point:
    layout = index.layout
    here, there = layout.place_to_metres(thrower.at, thrower.size), layout.place_to_metres(to)
    hand = thrower.elevation.metres + HEIGHTS[thrower.posture] - EYES_BELOW_TOP

    def reaches(spot: Point) -> bool:
        ends = (*here, hand, *spot, elevation.metres + BURST)
        on_map = layout.contains(layout.metres_to_place(spot))
        return on_map and not (index.segments and index.stops_throw(kinds, ends))

    if reaches(there):
        return to
    length, low, high = math.dist(here, there), 0.0, 1.0
    while (high - low) * length > 0.01:
        middle = (low + high) / 2
        low, high = (middle, high) if reaches(between(here, there, middle)) else (low, middle)
    while length and (low := low - _BOUNCE / length) > 0:
        place = layout.metres_to_place(between(here, there, low))
        if reaches(layout.place_to_metres(place)):
            return place
    return thrower.at
