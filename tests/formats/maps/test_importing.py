import base64
import io
import json
import math
import random

import pytest
from PIL import Image

from enfilade.core.errors import InputError
from enfilade.formats.maps.importing import convert_map
from tests.support.encounters import SAMPLES, needs_samples


def picture(format="PNG", side=8):
    file = io.BytesIO()
    Image.frombytes("L", (side, side), random.Random(1).randbytes(side * side)).save(file, format)
    return file.getvalue()


def line(*points):
    return [{"x": x, "y": y} for x, y in points]


def uvtt(pixels=70, origin=(0, 0), **keys):
    resolution = {
        "map_origin": line(origin)[0],
        "map_size": {"x": 10, "y": 8},
        "pixels_per_grid": pixels,
    }
    return {"format": 0.3, "resolution": resolution, **keys}


def scene(**keys):
    grid = {"type": 1, "size": 100, "distance": 5, "units": "ft"}
    return {"width": 1000, "height": 800, "padding": 0, "grid": grid, **keys}


def convert(document, **options):
    data = document if isinstance(document, bytes) else json.dumps(document).encode()
    return convert_map(data, "yard.json", ruleset="victory", **options)


def walls(document, **options):
    return convert(document, **options).document["map"]["walls"]


@pytest.mark.parametrize("pixels", [70, 256])
def test_the_origin_is_taken_off_whatever_the_pixels(pixels):
    document = uvtt(pixels, (2, 3), line_of_sight=[line((4, 3), (4, 6))])
    assert walls(document) == [{"from": [2, 0], "to": [2, 3]}]


def test_a_wall_from_outside_to_outside_is_clipped_not_lost():
    converted = convert(uvtt(line_of_sight=[line((-5, 4), (15, 4), (15, 9)), line((1, 1), (1, 1))]))
    assert converted.document["map"]["walls"] == [{"from": [0, 4], "to": [10, 4]}]
    assert "walls outside the picture: 1" in converted.summary.left_out
    assert "walls of no length: 1" in converted.summary.left_out


@pytest.mark.parametrize(
    ("closed", "expected"),
    [
        ({"closed": True}, {"material": "wood", "door": "closed"}),
        ({}, {"material": "wood", "door": "closed"}),
        ({"closed": False}, {"material": "glass"}),
    ],
)
def test_portals(closed, expected):
    document = uvtt(portals=[{"bounds": line((1, 1), (2, 1)), **closed}], line_of_sight=None)
    assert walls(document) == [{"from": [1, 1], "to": [2, 1], **expected}]


def test_an_outline_that_just_misses_its_start_is_closed():
    outline = line((1, 1), (2, 1), (2, 2), (1.05, 1))
    assert walls(uvtt(objects_line_of_sight=[outline]))[-1]["to"] == [1, 1]


@pytest.mark.parametrize("side", [8, 500])
@pytest.mark.parametrize(
    "spell",
    [
        lambda text: text,
        lambda text: text.replace("/", "\\/"),
        lambda text: text.replace("+", "\\u002B"),
        lambda text: "data:image/png;base64," + text,
    ],
)
def test_the_picture_comes_out_as_it_went_in(side, spell):
    image = spell(base64.b64encode(picture(side=side)).decode())
    assert convert(json.dumps(uvtt(image="@")).replace("@", image).encode()).picture == picture(
        side=side
    )


@pytest.mark.parametrize(("format", "name"), [("WEBP", "map.webp"), ("JPEG", "map.jpg")])
def test_a_picture_is_named_for_what_it_is(format, name):
    document = uvtt(image=base64.b64encode(picture(format)).decode())
    assert convert(document).document["map"]["image"] == name


@pytest.mark.parametrize(
    "content",
    [b"<svg/>", *(picture(format, 50)[:-200] for format in ("PNG", "JPEG", "WEBP"))],
    ids=range(4),
)
def test_a_bad_picture_is_reported_and_the_walls_are_kept(content):
    image = base64.b64encode(content).decode()
    converted = convert(uvtt(image=image, line_of_sight=[line((0, 0), (1, 0))]))
    assert converted.picture is None
    assert "image" not in converted.document["map"]
    assert len(converted.document["map"]["walls"]) == 1
    assert "damaged" in converted.summary.left_out[0]


OLD_GRID = {"grid": 100, "gridType": 1, "gridDistance": 5, "gridUnits": "ft"}
SHIFTED = {
    "v9": {**OLD_GRID, "shiftX": 20, "shiftY": -10, "img": "a/b%20c.png"},
    "v12": {"background": {"src": "a/b%20c.png", "offsetX": 20, "offsetY": -10}},
    "v14": {"shiftX": 20, "shiftY": -10, "levels": [{"background": {"src": "a/b%20c.png"}}]},
}


@pytest.mark.parametrize("keys", SHIFTED.values(), ids=SHIFTED)
def test_padding_moves_the_walls_and_a_shift_moves_only_the_picture(keys):
    # A quarter of 1000 by 800, rounded up to cells, is 300 by 200.
    document = scene(padding=0.25, walls=[{"c": [400, 200, 400, 500]}], **keys)
    table = convert(document, find_picture={"a/b c.png": picture()}.get).document["map"]
    assert table["walls"] == [{"from": [1, 0], "to": [1, 3]}]
    assert (table["image"], table["image_at"], table["image_size"]) == (
        "map.png",
        [-0.2, 0.1],
        [10, 8],
    )


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"move": 1, "sense": 1}, {}),
        ({"move": 1, "sense": 0}, {"material": "glass"}),
        ({"move": 20, "sight": 30}, {"material": "glass"}),
        ({"move": 0, "sight": 20}, {"material": "curtain"}),
        ({"move": 0, "sense": 2}, {"material": "foliage"}),
        ({"move": 0, "sight": 10}, {"material": "foliage"}),
        ({"door": 1, "ds": 1}, {"material": "wood", "door": "open"}),
        ({"door": 1, "ds": 2}, {"material": "wood", "door": "closed"}),
        ({"door": 2}, {"door": "closed"}),
        ({"move": 0, "sight": 0}, None),
    ],
)
def test_kinds_of_foundry_wall(fields, expected):
    found = walls(scene(walls=[{"c": [0, 0, 100, 0], **fields}]))
    assert found == ([] if expected is None else [{"from": [0, 0], "to": [1, 0], **expected}])


def test_a_gridless_scene_is_in_metres():
    grid = {"type": 0, "size": 100, "distance": 10, "units": "ft."}
    table = convert(scene(grid=grid, walls=[{"c": [0, 0, 200, 0]}])).document["map"]
    assert (table["grid"], table["size"]) == ("none", [30.48, 24.384])
    assert table["walls"][0]["to"] == [6.096, 0]


def test_a_map_with_no_scale_gets_the_usual_cell_and_says_so():
    converted = convert(uvtt())
    assert converted.document["map"]["cell"] == "1.5 m"
    assert "a cell is 1.5 m; --cell" in converted.summary.approximated[0]


def test_an_unknown_unit_is_reported_and_can_be_overruled():
    document = scene(grid={"size": 100, "distance": 1, "units": "squares"})
    assert '"1 squares"' in convert(document).summary.approximated[0]
    assert convert(document, cell="2 m").document["map"]["cell"] == "2 m"


@pytest.mark.parametrize("padding", [0, 0.1, 0.25])
@pytest.mark.parametrize("grid_type", [2, 3, 4, 5])
def test_foundrys_hex_centres_land_on_whole_coordinates(grid_type, padding):
    def centre(line_number, place):
        shifted = (line_number % 2 == 1) == (grid_type in (2, 4))
        along = 100 * (place + 0.5 * shifted)
        across = 100 / math.sqrt(3) + line_number * 50 * math.sqrt(3)
        return [across, along] if grid_type >= 4 else [along, across]

    tip = 100 / math.sqrt(3)
    half_box = (tip, 50) if grid_type >= 4 else (50, tip)
    corner = {key: at - half for key, at, half in zip("xy", centre(5, 5), half_box, strict=True)}
    document = scene(
        grid={"type": grid_type, "size": 100, "distance": 2, "units": "m"},
        padding=padding,
        walls=[{"c": centre(5, 5) + centre(6, 7)}],
        tokens=[corner],
    )
    converted = convert(document).document
    (wall,) = converted["map"]["walls"]
    assert all(isinstance(number, int) for number in wall["from"] + wall["to"])
    assert converted["fighters"][0]["at"] == wall["from"]


def test_tokens_become_fighters():
    tokens = [
        {"name": "Guard", "x": 100, "y": 200, "disposition": -1, "hidden": True},
        {"name": "guard", "x": 300, "y": 300, "width": 2, "height": 2, "elevation": 10},
        {"name": "Ada", "x": 0, "y": 0, "disposition": 1},
        {"name": "Waiting", "x": -300, "y": 0},
    ]
    converted = convert(scene(tokens=tokens))
    assert converted.document["fighters"] == [
        {"name": "Guard", "side": "hostile", "at": [1, 2], "status": {"hidden": True}},
        {"name": "guard 2", "side": "hostile", "at": [3, 3], "size": 2, "elevation": 3.048},
        {"name": "Ada", "side": "friendly", "at": [0, 0]},
    ]
    assert "tokens outside the picture: 1" in converted.summary.left_out


def test_one_level_is_taken_at_a_time():
    document = scene(
        levels=[{"_id": "a", "name": "Cellar"}, {"_id": "b", "name": "Hall"}],
        initialLevel="b",
        walls=[{"c": [0, 0, 100, 0], "levels": ["a"]}, {"c": [0, 0, 200, 0], "levels": ["b"]}],
    )
    assert [wall["to"] for wall in walls(document)] == [[2, 0]]
    assert [wall["to"] for wall in walls(document, level="cellar")] == [[1, 0]]
    with pytest.raises(InputError, match='did you mean "Cellar"'):
        walls(document, level="celar")


@pytest.mark.parametrize(
    ("document", "message"),
    [
        (json.dumps(uvtt(image="A" * 200_000)).encode()[:-50], "cut off"),
        (b"", "not a map"),
        (b"name = 'x'", "not a map"),
        (picture(), "a PNG picture"),
        ({"name": "an actor"}, "JSON, but not a map"),
        ({"line_of_sight": []}, "resolution"),
        (uvtt(line_of_sight=[line((0, 0), (math.nan, 1))]), r"line_of_sight\[0\]\[1\].x"),
        (scene(grid=0), "grid"),
        (scene(width=1e9), "too large"),
        (scene(walls=[{"c": [1, 2]}]), r"walls\[0\].c"),
    ],
    ids=range(10),
)
def test_a_bad_map_is_refused_by_name(document, message):
    with pytest.raises(InputError, match=f"^yard.json.*{message}"):
        convert(document)


def sample(name):
    return convert_map((SAMPLES / "maps" / name).read_bytes(), name, ruleset="victory").document


@pytest.mark.parametrize(
    ("name", "start", "end"),
    [
        ("litch-tomb.dd2vtt", [30, 9], [39, 9]),
        ("red-tower-cropped.dd2vtt", [2, 5], [2, 4]),
        ("headmasters-quarters-v02.dd2vtt", [6.876953, 1], [7, 1]),
        ("uvtt2fgu-sample.dd2vtt", [5, 1.5], [5, 2.5]),
        ("foundry-v14-basic-walls.json", [9.63, 12.38], [12.25, 11.63]),
        ("foundry-v07-dead-king.json", [6, 12], [6, 13]),
        ("foundry-v07-garden-padded.json", [3, 4], [1, 4]),
    ],
)
@needs_samples
def test_real_maps(name, start, end):
    assert (start, end) in [(wall["from"], wall["to"]) for wall in sample(name)["map"]["walls"]]


@needs_samples
def test_real_tokens_on_legacy_hexes():
    grenadier, officer, *_ = sample("foundry-v9-hex-ambush.json")["fighters"]
    assert [b - a for a, b in zip(grenadier["at"], officer["at"], strict=True)] == [2, 0]
