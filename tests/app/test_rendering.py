import io
import shlex

import pytest
from PIL import Image

import enfilade
from enfilade import Game, InputError
from tests.support.encounters import encounter
from tests.support.victory import duel, extra

CROSSROADS = enfilade.load("crossroads")


@pytest.mark.parametrize("name", ["warehouse", "powder-and-smoke"])
@pytest.mark.parametrize("side", [None, "blue"])
def test_render_is_what_show_prints(cli, name, side):
    printed = cli("show", name, *(["--as", side] if side else [])).out
    assert enfilade.render(enfilade.load(name), side=side) == printed


def test_render_is_plain_and_fits_its_width_whatever_the_environment_asks(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("COLUMNS", "200")
    text = enfilade.render(duel({"name": "[red]Ada"}), width=60)
    assert "\x1b" not in text and "[red]Ada" in text
    assert max(map(len, text.splitlines())) <= 60


def with_lurker(at):
    return Game(duel(None, None, extra("Cy", status={"hidden": True}) | {"at": at}), seed=1)


@pytest.mark.parametrize("draw", [enfilade.render, enfilade.picture])
def test_a_sides_map_is_the_same_wherever_an_unknown_enemy_is(draw):
    near, far = with_lurker([5, 3]), with_lurker([80, -40])
    assert draw(near, side="blue") == draw(far, side="blue")
    assert draw(near, side="red") != draw(far, side="red")


def test_the_picture_is_a_png_with_each_side_in_its_colour():
    image = Image.open(io.BytesIO(enfilade.picture(enfilade.load("warehouse"))))
    colours = {colour for _, colour in image.convert("RGB").getcolors(1 << 24)}
    assert image.format == "PNG" and {(0x2F, 0x7F, 0xE0), (0xE0, 0x45, 0x3A)} <= colours


def test_a_fight_with_no_map_has_no_picture():
    with pytest.raises(InputError, match="no places"):
        enfilade.picture(encounter("bands", {"name": "Ada", "side": "blue"}))


@pytest.mark.parametrize(
    ("command", "result"),
    [
        ("show crossroads", lambda: enfilade.show(CROSSROADS)),
        ("odds crossroads 'Ada: fire Bo'", lambda: enfilade.odds(CROSSROADS, "Ada: fire Bo")),
        ("odds crossroads 'Ada: ? Bo'", lambda: enfilade.attacks(CROSSROADS, "Ada", "Bo")),
        ("measure crossroads Ada Bo", lambda: enfilade.measure(CROSSROADS, "Ada", "Bo")),
        ("simulate crossroads -n 2 --seed 1", lambda: enfilade.simulate(CROSSROADS, 2, seed=1)),
        ("rules ease", lambda: enfilade.rules("ease")),
        ("examples", enfilade.examples),
        (
            "play crossroads --auto --seed 1",
            lambda: Game(CROSSROADS, seed=1, policies={"blue": "default", "red": "default"}),
        ),
    ],
)
def test_to_json_is_what_the_command_prints(cli, command, result):
    assert enfilade.to_json(result()) + "\n" == cli(*shlex.split(command), "--json").out


def test_to_json_refuses_what_is_no_result():
    with pytest.raises(InputError, match="expected a result"):
        enfilade.to_json(CROSSROADS)
