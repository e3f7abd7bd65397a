import pytest

from tests.support.bands import BLADE, Table, ally, enemy, gun

NAMES = ["Engaged", "Near", "Short", "Long", "Far", "Beyond Scene"]
CELLS = [1, 4, 12, 30, 100]
MEASURES = {
    "metres": ([1.5, 6, 18, 45, 150], 0.001, {}),
    "squares": (CELLS, 1, {"map": {"grid": "square"}}),
    "large squares": (CELLS, 1, {"map": {"grid": "square", "cell": 5}}),
    "five-foot hexes": (CELLS, 1, {"map": {"grid": "hex", "cell": "5 ft"}}),
    "centimetres": ([2.5, 10, 30, 75, 250], 0.001, {"options": {"measure": "cm"}}),
    "inches": (CELLS, 0.001, {"options": {"measure": "inches"}}),
}


@pytest.mark.rule("bands.band")
@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize(
    "index",
    [
        pytest.param(0, marks=pytest.mark.rule("bands.measure-engaged")),
        pytest.param(1, marks=pytest.mark.rule("bands.measure-near")),
        pytest.param(2, marks=pytest.mark.rule("bands.measure-short")),
        pytest.param(3, marks=pytest.mark.rule("bands.measure-long")),
        pytest.param(4, marks=pytest.mark.rule("bands.measure-far", "bands.measure-beyond")),
    ],
)
def test_an_edge_is_in_the_nearer_band_and_a_hair_more_is_in_the_next(measure, index):
    edges, hair, sections = MEASURES[measure]
    assert Table(apart=edges[index], **sections).band() == NAMES[index]
    assert Table(apart=round(edges[index] + hair, 3), **sections).band() == NAMES[index + 1]


@pytest.mark.parametrize(
    ("metres", "weapon", "here", "nearer_or_further"),
    [
        pytest.param(1.5, BLADE, 0, (2, None), marks=pytest.mark.rule("bands.band-engaged")),
        pytest.param(
            6, gun(profile="thrown"), 0, (7, -1), marks=pytest.mark.rule("bands.band-near")
        ),
        pytest.param(18, gun(), 0, (6, -1), marks=pytest.mark.rule("bands.band-short")),
        pytest.param(
            45, gun(profile="short-ranged"), -1, (18, 0), marks=pytest.mark.rule("bands.band-long")
        ),
        pytest.param(150, gun(), None, (45, 0), marks=pytest.mark.rule("bands.band-far")),
        pytest.param(
            151, gun("Precise"), None, (150, -1), marks=pytest.mark.rule("bands.band-beyond")
        ),
    ],
)
def test_the_band_decides_what_a_weapon_can_do(metres, weapon, here, nearer_or_further):
    other, there = nearer_or_further
    assert Table(apart=metres, ada={"weapon": weapon}).net() == here
    assert Table(apart=other, ada={"weapon": weapon}).net() == there


def test_an_edge_is_exact_on_a_diagonal():
    assert Table(bo={"at": [10.8, 14.4]}).band() == "Short"


def test_bases_and_hulls_are_measured_from_their_nearest_points():
    bases = {"ada": {"base": 1}, "bo": {"base": 3}, "apart": 8}
    assert Table(**bases).band() == "Short"
    assert Table(**bases, map={"measure": "edges"}).band() == "Near"
    assert Table(apart=6, ada={"size": 3}, map={"grid": "square"}).band() == "Near"


def test_elevation_gives_the_higher_band_with_a_map_or_none():
    high = {"ada": {"elevation": 20}}
    assert Table(apart=3, map={"grid": "square"}, **high).band() == "Long"
    assert Table(apart=None, options={"band": "near"}, **high).band() == "Long"


def test_with_no_map_a_band_comes_from_a_pair_the_option_or_the_action():
    assert "band=" in Table(apart=None).refusal("Ada: attack Bo").reason
    assert Table(apart=None).net("Ada: attack Bo band=near") == -1
    assert Table(apart=None).do("Ada: attack Bo band=near outcome=clean").band() == "Near"
    pairs = [{"between": ["bo", "ADA"], "band": "far"}]
    table = Table(enemy(), apart=None, pairs=pairs, options={"band": "short"})
    assert (table.band(), table.band("Ada", "Di")) == ("Far", "Short")


def test_on_a_map_a_stated_band_holds_for_one_action():
    table = Table()
    assert table.net("Ada: attack Bo band=beyond-scene") is None
    assert table.do("Ada: attack Bo band=near outcome=clean").band() == "Long"


def test_with_no_map_moving_changes_the_bands():
    pairs = [{"between": ["Cy", "Bo"], "band": "engaged"}]
    table = Table(ally(), apart=None, pairs=pairs, options={"band": "long"})
    assert not table.allows("Ada: move Bo to=short")
    assert table.do("Ada: rush Bo to=short").band() == "Short"
    assert table.band("Ada", "Cy") == "Short"
    assert table.do("Ada: attack Bo to=near outcome=clean").band() == "Near"
    assert not table.allows("Ada: move to=3,0")
