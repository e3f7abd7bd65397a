import base64
import io
import itertools
import json
import math
import random
from collections import Counter

import pytest
from PIL import Image

from enfilade.core.errors import InputError
from enfilade.formats.maps.exporting import to_uvtt
from enfilade.formats.maps.importing import convert_map
from enfilade.geometry.layout import Layout, Wall
from enfilade.geometry.lengths import Length

ROOM = Layout(
    grid="square",
    size=(6, 4),
    walls=(
        Wall((1, -2), (1, 2)),
        Wall((1, 2), (1, 3), "wood", door="closed"),
        Wall((2, 1), (3, 1), "glass"),
        Wall((4, 1), (5, 1), height=Length(1)),
    ),
)


def exported(layout, picture=None, places=()):
    return json.loads(to_uvtt(layout, picture, list(places), "f")[0])


def image_of(document):
    return Image.open(io.BytesIO(base64.b64decode(document["image"])))


def test_the_file_has_everything_that_other_importers_need():
    document = exported(ROOM)
    assert document["format"] == 0.3
    assert document["line_of_sight"] == [[{"x": 1, "y": 0}, {"x": 1, "y": 2}]]
    assert document["objects_line_of_sight"] == document["lights"] == []
    assert document["portals"][0] == {
        "position": {"x": 1, "y": 2.5},
        "bounds": [{"x": 1, "y": 2}, {"x": 1, "y": 3}],
        "rotation": pytest.approx(math.pi / 2),
        "closed": True,
        "freestanding": False,
    }
    assert [portal["closed"] for portal in document["portals"]] == [True, False, False]
    assert (image_of(document).format, image_of(document).size) == ("PNG", (420, 280))


def test_it_imports_again():
    table = convert_map(to_uvtt(ROOM, None, [], "f")[0], "f", ruleset="ease").document["map"]
    assert table["size"] == [6, 4]
    assert table["walls"][1] == {"from": [1, 2], "to": [1, 3], "material": "wood", "door": "closed"}


def test_a_shifted_picture_stays_under_its_walls():
    art = Image.new("RGB", (200, 100), "blue")
    art.paste("red", (100, 0, 200, 100))
    file = io.BytesIO()
    art.save(file, "PNG")
    layout = Layout(grid="square", size=(2, 1), image_at=(-0.5, 0), image_size=(2, 1))
    image = image_of(exported(layout, file.getvalue()))
    assert [image.getpixel((x, 50)) for x in (45, 55, 145)] == [(0, 0, 255), *[(255, 0, 0)] * 2]
    assert image.getpixel((155, 50)) != (255, 0, 0)


def test_metres_become_cells_and_a_map_with_no_size_holds_everything():
    document = exported(Layout(walls=(Wall((-3, 0), (3, 0)),)), places=[(6, 3)])
    assert document["line_of_sight"] == [[{"x": 0, "y": 0}, {"x": 4, "y": 0}]]
    assert document["resolution"]["map_size"] == {"x": 7, "y": 3}


@pytest.mark.parametrize(
    ("layout", "message"), [(Layout(), "no map"), (Layout(size=(9e5, 9e5)), "too large")]
)
def test_what_cannot_be_drawn_is_refused(layout, message):
    with pytest.raises(InputError, match=message):
        exported(layout)


def polylines(*walls):
    document = exported(Layout(grid="square", size=(9, 9), walls=walls))
    return [[(point["x"], point["y"]) for point in line] for line in document["line_of_sight"]]


@pytest.mark.parametrize("seed", range(20))
def test_joined_walls_become_the_fewest_polylines(seed):
    """Euler: a joined figure takes one line for each pair of odd corners, and at least one."""
    rng, corners, edges = random.Random(seed), [(4, 4)], set()
    while len(edges) < 4 + 3 * seed:
        x, y = start = rng.choice(corners)
        end = rng.choice([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
        if 0 <= min(end) <= max(end) <= 9:
            corners.append(end)
            edges.add(tuple(sorted((start, end))))
    lines = polylines(*(Wall(*rng.sample(edge, 2)) for edge in sorted(edges)))
    drawn = [tuple(sorted(pair)) for line in lines for pair in itertools.pairwise(line)]
    assert sorted(drawn) == sorted(edges)
    odd = sum(count % 2 for count in Counter(itertools.chain(*edges)).values())
    assert len(lines) == max(1, odd // 2)


def test_a_very_short_wall_stands_alone_and_one_overhead_is_left_out():
    corners = [(1, 1), (2, 1), (3, 1), (3, 1.2)]
    lines = polylines(*itertools.starmap(Wall, itertools.pairwise(corners)))
    assert sorted(map(len, lines)) == [2, 3]
    assert polylines(Wall((1, 1), (2, 1), bottom=Length(3))) == []
