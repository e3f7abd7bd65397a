"""Foundry scenes with floors, large tokens, tiles and gaps in their data."""

import math

import pytest

import enfilade
from enfilade.core.errors import InputError
from enfilade.formats.encounter.building import build
from tests.formats.maps.test_importing import convert, line, scene, uvtt, walls

METRIC = {"type": 1, "size": 100, "distance": 1.5, "units": "m"}
PAIR = [
    {"name": "A", "x": 100, "y": 300, "disposition": 1},
    {"name": "B", "x": 700, "y": 300, "disposition": -1},
]


def wall(**heights):
    return {"c": [500, 0, 500, 800], "flags": {"wall-height": heights}}


def heights(document, **options):
    return [(one.get("bottom"), one.get("height")) for one in walls(document, **options)]


def said(converted):
    return "\n".join([*converted.summary.approximated, *converted.summary.left_out])


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"bottom": 3, "top": 7.5}, [(3, 7.5)]),
        ({"top": 1, "bottom": None}, [(None, 1)]),
        ({"top": "1", "bottom": -4}, [(None, 1)]),
        ({"top": None, "bottom": 2}, [(2, None)]),
        ({"top": "Infinity", "bottom": ""}, [(None, None)]),
        ({"top": 1e12, "bottom": -1e12}, [(None, None)]),
        ({"top": 0, "bottom": -3}, []),
        ({"top": 2, "bottom": 2}, []),
    ],
)
def test_wall_heights(given, expected):
    converted = convert(scene(grid=METRIC, walls=[wall(**given)]))
    assert heights(scene(grid=METRIC, walls=[wall(**given)])) == expected
    assert expected or converted.summary.left_out[1].startswith("walls ")
    build(converted.document, "scene")


def test_heights_are_in_the_scenes_units():
    assert heights(scene(walls=[wall(bottom=10, top=20)])) == [(3.048, 6.096)]
    unnamed = scene(grid={"distance": 5, "units": ""}, walls=[wall(top=5)])
    assert heights(unnamed, cell="2 m") == [(None, 2)]
    old = {"c": [0, 0, 100, 0], "flags": {"wallHeight": {"wallHeightTop": 5}}}
    assert heights(scene(walls=[old])) == [(None, 1.524)]


def test_an_upper_floor_does_not_block_the_ground_floor():
    converted = convert(scene(grid=METRIC, walls=[wall(bottom=3, top=7.5)], tokens=PAIR))
    assert enfilade.measure(build(converted.document, "scene"), "A", "B").line
    assert "walls above this floor" in said(converted)


@pytest.mark.parametrize("level", [3, "3", "300 cm", "loft"])
def test_a_floor_is_chosen_by_its_elevation_or_its_name(level):
    house = scene(
        grid=METRIC,
        flags={"levels": {"sceneLevels": [["3", "6", "Loft"]]}},
        walls=[wall(bottom=0, top=3), wall(bottom=3, top=7.5), wall(bottom=9)],
        tokens=[PAIR[0], PAIR[1] | {"elevation": 3}],
    )
    converted = convert(house, level=level)
    assert heights(house, level=level) == [(None, 4.5), (6, None)]
    assert converted.document["fighters"] == [{"name": "B", "side": "hostile", "at": [7, 3]}]
    assert "walls below this floor" in said(converted)
    assert "tokens below this floor: 1" in said(converted)


def test_a_cellar_and_the_levels_of_v14():
    assert heights(scene(grid=METRIC, walls=[wall(bottom=-3, top=0)]), level="-3") == [(None, 3)]
    levels = [
        {"_id": "a", "name": "Hall", "elevation": {"bottom": 0, "top": 20}},
        {"_id": "b", "name": "Roof", "elevation": {"bottom": 20, "top": 40}},
    ]
    tower = scene(levels=levels, tokens=[PAIR[0] | {"level": "b", "elevation": 25}])
    assert convert(tower, level="20").document["fighters"][0]["elevation"] == 1.524
    with pytest.raises(InputError, match='no level "99"; expected one of: Hall, Roof, or an elev'):
        convert(tower, level="99")


@pytest.mark.parametrize(
    ("grid", "width", "size", "exact"),
    [(2, 1, 1, True), (2, 2, 1, False), (4, 3, 2, True), (2, 5, 3, True), (1, 3, 3, True)],
)
def test_a_hex_tokens_width_counts_hexes_across(grid, width, size, exact):
    token = {"x": 200, "y": 200, "width": width, "height": width}
    converted = convert(scene(grid={"type": grid}, tokens=[token]))
    assert converted.document["fighters"][0].get("size", 1) == size
    assert ("size or shape" not in said(converted)) == exact


@pytest.mark.parametrize("grid", range(6))
def test_a_map_in_the_padding_is_kept_with_its_distances(grid):
    """The same scene, with a picture that covers everything, is the oracle."""
    corners = [[20, 30, 400, 30], [400, 30, 400, 250], [2900, 2300, 2950, 2400]]
    keys = {
        "grid": {"type": grid, "size": 100, "distance": 2, "units": "m"},
        "walls": [{"c": c} for c in corners],
        "tokens": [PAIR[0] | {"x": 110, "y": 190}, PAIR[1] | {"x": 610, "y": 90}],
    }
    grown = convert(scene(padding=1, **keys))
    whole = convert(scene(width=3000, height=2600, **keys))
    assert "larger than its picture" in said(grown)

    def offsets(converted):
        encounter = build(converted.document, "scene")
        layout, (a, b) = encounter.terrain.layout, converted.document["fighters"]
        ends = [layout.point_to_metres(end) for one in layout.walls for end in (one.start, one.end)]
        spots = [*ends, layout.place_to_metres(b["at"])]
        return [math.dist(layout.place_to_metres(a["at"]), spot) for spot in spots]

    assert offsets(grown) == pytest.approx(offsets(whole), abs=0.02)


def test_the_picture_keeps_its_place_on_a_grown_map():
    table = convert(scene(padding=0.5, walls=[{"c": [100, 100, 300, 100]}])).document["map"]
    # The picture begins at 500, 400 pixels.
    assert (table["walls"][0]["from"], table["image_at"]) == ([1, 1], [5, 4])
    assert (table["size"], table["image_size"]) == ([15, 12], [10, 8])


def test_a_few_things_outside_are_kept_only_when_asked():
    few = scene(tokens=[*PAIR, {"x": -300, "y": 0}])
    cropped = uvtt(line_of_sight=[line((-5, -5), (-5, -1))])
    assert "--keep-outside" in said(convert(few))
    assert (len(convert(few).document["fighters"]), walls(cropped)) == (2, [])
    assert len(convert(few, keep_outside=True).document["fighters"]) == 3
    assert walls(cropped, keep_outside=True) == [{"from": [1, 1], "to": [1, 5]}]


@pytest.mark.parametrize("fields", [{"sight": 30}, {"sight": 0}, {"move": 0}, {"sight": 10}])
def test_a_secret_door_is_a_concrete_door(fields):
    (door,) = walls(scene(walls=[{"c": [0, 0, 100, 0], "door": 2, **fields}]))
    assert door == {"from": [0, 0], "to": [1, 0], "door": "closed"}


@pytest.mark.parametrize(
    "keys",
    [
        {"walls": None, "tokens": None},
        {"walls": None, "grid": None, "gridType": None},
        {"walls": None, "width": None, "height": None},
        {"grid": {"size": None, "type": None}, "levels": [{"_id": "a", "name": None}]},
        {"tokens": [None, PAIR[0]]},
    ],
)
def test_null_is_as_good_as_left_out(keys):
    assert walls(scene(**keys)) == []


@pytest.mark.parametrize(
    ("document", "words"),
    [
        (scene(darkness=0.8), "dim light"),
        (scene(environment={"darknessLevel": 1}), "dim light"),
        (uvtt(environment={"ambient_light": "ff202020"}), "dim light"),
        (scene(weather="fog"), '"fog"'),
        (scene(tokens=[PAIR[0] | {"effects": ["icons/svg/falling.svg"]}]), "conditions on tokens"),
        (scene(walls=[{"c": [0, 0, 100, 0]}]), "full height"),
        (uvtt(line_of_sight=[line((1, 1), (2, 1))]), "full-height"),
        (scene(walls=[{"c": [0, 0, 100, 0], "sight": 30, "move": 0}]), "proximity walls"),
    ],
)
def test_what_would_change_a_shot_is_in_the_summary(document, words):
    assert words in said(convert(document))
    assert words not in said(convert(scene()))


def test_neutral_tokens_are_bystanders():
    converted = convert(scene(tokens=[*PAIR, {"x": 0, "y": 0, "disposition": 0}]))
    assert "neutral" in build(converted.document, "scene").neutral
    assert 'sides: "friendly" (1), "hostile" (1), "neutral" (1)' in converted.summary.taken
