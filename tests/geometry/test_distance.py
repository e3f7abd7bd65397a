import decimal
import subprocess
import sys
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from enfilade.geometry.bodies import Body
from enfilade.geometry.distance import Distance
from enfilade.geometry.layout import Layout
from enfilade.geometry.lengths import Length
from enfilade.geometry.terrain import Terrain

L = Length.parse
DIAGONALS = ["one", "alternating", "true"]


def apart(a, b, **layout):
    a, b = (body if isinstance(body, Body) else Body(body) for body in (a, b))
    return Terrain(Layout(**layout)).distance(a, b)


@pytest.mark.parametrize(("cell", "cells", "reach"), [(1.5, 3, 4.5), (1.524, 9, "45 ft")])
def test_the_last_cell_of_a_range_is_in_range(cell, cells, reach):
    distance = apart((0, 0), (cells, 0), grid="square", cell=L(cell))
    assert distance <= L(reach)
    assert not distance < L(reach)
    assert distance > L(reach) - Fraction(1, 10**12)
    assert distance.cells == cells


@pytest.mark.parametrize(("diagonals", "cells"), [("one", 4), ("alternating", 5), ("true", 5)])
def test_diagonals(diagonals, cells):
    assert apart((0, 0), (3, -4), grid="square", diagonals=diagonals).cells == cells


@pytest.mark.parametrize("diagonals", DIAGONALS)
@pytest.mark.parametrize("to", [(3, 0), (0, 3), (-3, 3), (-3, 0), (0, -3), (3, -3)])
def test_three_hexes_are_fifteen_feet_every_way(diagonals, to):
    terrain = Terrain(Layout(grid="hex", cell=L("5 ft"), diagonals=diagonals))
    assert terrain.distance(Body((0, 0)), Body(to)) == L("15 ft")
    assert terrain.path(Body((0, 0)), to).cost == L("15 ft")


def test_elevation_is_a_hypotenuse_with_no_grid_and_the_larger_on_a_grid():
    low, high = Body((0, 0)), Body((9.144, 0), elevation=L("40 ft"))
    assert apart(low, high) == apart(high, low) == L("50 ft")
    assert apart(low, Body((2, 0), elevation=L(6)), grid="square").cells == 4
    assert apart(low, Body((5, 0), elevation=L(6)), grid="square").cells == 5


@pytest.mark.parametrize(
    ("diagonals", "at", "feet"),
    [
        ("one", (6, 0), 40),
        ("alternating", (6, 0), 55),
        ("alternating", (4, 4), 55),
        ("alternating", (10, 0), 70),
        ("true", (6, 0), 50),
        ("true", (9, 12), 85),
        ("true", (0, 0), 40),
    ],
)
def test_forty_feet_up_on_squares_of_five_feet(diagonals, at, feet):
    low, high = Body((0, 0)), Body(at, elevation=L("40 ft"))
    found = apart(low, high, grid="square", cell=L("5 ft"), diagonals=diagonals)
    assert (found, found.cells) == (L(f"{feet} ft"), feet // 5)


def test_edges_leave_out_the_bases():
    assert apart((0, 0), Body((3, 4), base=L(1.5)), measure="edges") == 4
    assert apart((0, 0), (0.1, 0.2), measure="edges") == 0
    assert apart((0, 0), Body((3.5, 0), elevation=L(4)), measure="edges") == 5


def test_a_large_fighter_is_measured_from_its_nearest_cell():
    ogre = Body((0, 0), size=2)
    assert apart(ogre, (4, 1), grid="square").cells == 3
    assert apart(ogre, (-4, 1), grid="square").cells == 4
    assert apart(ogre, (4, 0), grid="hex").cells == 3


def test_reading_a_distance():
    assert str(apart((0, 0), (25, 0))) == "25 m"
    assert str(apart((0, 0), (1, 1))) == "1.41 m"
    assert [apart((0.1, 0), (x, 0)).steps(L(0.1)) for x in (0.1, 0.4, 0.41)] == [0, 3, 4]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 400), st.integers(0, 5), st.integers(0, 9), st.sampled_from([-1, 1]))
def test_comparisons_are_exact_far_below_a_float(square, less, rise, side):
    with decimal.localcontext(prec=60):
        level = max(decimal.Decimal(square).sqrt() - less, decimal.Decimal(0))
        truth = Fraction((level**2 + rise**2).sqrt())
    assert (Distance(square, less, rise) < truth + Fraction(side, 10**30)) == (side > 0)


bodies = st.builds(
    Body,
    st.tuples(st.integers(-20, 20), st.integers(-20, 20)),
    elevation=st.integers(0, 30).map(L),
    base=st.sampled_from([L(0.5), L(2)]),
    size=st.integers(1, 3),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(bodies, bodies, st.sampled_from(["none", "square", "hex"]), st.sampled_from(DIAGONALS))
def test_distance_is_the_same_from_both_ends(a, b, grid, diagonals):
    layout = {"grid": grid, "diagonals": diagonals, "measure": "edges"}
    there, back = apart(a, b, **layout), apart(b, a, **layout)
    assert (there, there.cells, hash(there)) == (back, back.cells, hash(back))


def test_a_small_map_needs_no_numpy():
    script = (
        "import sys; from enfilade.geometry.terrain import *"
        "\nfrom enfilade.geometry.layout import Wall"
        "\nt = Terrain(Layout(walls=(Wall((1, -1), (1, 1)),))); a = Body((0, 0))"
        "\nt.sight(a, Body((5, 0))).why(); t.path(a, (5, 0)); sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
