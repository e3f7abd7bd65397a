import io

import pytest
from rich.console import Console

import enfilade
from enfilade.app.queries import position
from enfilade.reports.terminal.map_view import draw_map
from tests.support.encounters import encounter


def drawn(subject, side=None, width=80):
    file = io.StringIO()
    Console(file=file, width=width).print(draw_map(*position(subject, side)))
    return file.getvalue().splitlines()


def test_a_small_map_cell_by_cell():
    walls = [
        {"from": [0, 0], "to": [2, 0]},
        {"from": [2, 0], "to": [2, 1]},
        {"from": [2, 1], "to": [2, 2], "door": "closed"},
    ]
    subject = encounter(
        "victory",
        {"name": "Ada", "side": "blue", "at": [0, 0]},
        {"name": "Al", "side": "red", "at": [2, 1]},
        map={"grid": "square", "size": [3, 2], "walls": walls},
    )
    assert drawn(subject)[:7] == [
        "      0   1   2",
        "    ━━━━━━━━┓",
        "  0   A   · ┃ ·",
        "            ┃",
        "  1   ·   · + L",
        "            +",
        "A Ada   L Al",
    ]


def test_a_side_sees_the_same_map_wherever_unknown_enemies_are():
    elsewhere = enfilade.load("warehouse", ["fighters.Bo.at=[5,5]", "fighters.Di.at=[18,11]"])
    assert drawn(enfilade.load("warehouse"), "blue") == drawn(elsewhere, "blue")
    assert "B Bo" in "".join(drawn(elsewhere))
    assert "Bo" not in "".join(drawn(elsewhere, "blue"))


@pytest.mark.parametrize("width", [20, 60, 200])
@pytest.mark.parametrize("grid", ["none", "square", "hex"])
@pytest.mark.parametrize("far", [[0, 0], [3, 0], [0, 400], [500_000, 9]])
def test_any_map_fits_the_terminal_and_shows_everyone(width, grid, far):
    subject = encounter(
        "victory",
        {"name": "Q", "side": "blue", "at": [0, 0]},
        {"name": "Z", "side": "red", "at": far},
        map={"grid": grid, "walls": [{"from": [1, 1], "to": [5, 3]}]},
    )
    lines = drawn(subject, width=width)
    picture = "".join(lines[: lines.index("Q Q   Z Z")])
    assert max(map(len, lines)) <= width
    assert len(lines) < 70
    assert (picture.count("Q"), picture.count("Z")) == (1, 1)


def test_a_door_opened_out_of_sight_stays_shut_on_a_sides_map():
    game = enfilade.Game(enfilade.load("warehouse", ["fighters.Bo.at=[17,3]"]), seed=1)
    before = drawn(game, "blue")
    for action in ("Ada: pass", "Cy: pass", "Bo: open"):
        game.act(action)
    assert "open door" in "".join(drawn(game))
    assert drawn(game, "blue") == before
