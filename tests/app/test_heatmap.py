import io

import pytest
from PIL import Image

import enfilade
from enfilade.app.heatmap import heatmap, heatmap_picture
from tests.support.encounters import encounter


@pytest.mark.parametrize(("role", "action"), [("shooter", "Di: {} Ada"), ("target", "Ada: {} Di")])
def test_each_place_has_the_odds_of_the_encounter_with_the_fighter_there(role, action):
    chances = heatmap(
        enfilade.load("warehouse"), "Di", role=role, actions="precise burst=2", step="4.5 m"
    )
    action = action.format("precise") + " burst=2"
    assert (chances.moving, chances.actions) == ("Ada", (action,))
    assert len(chances.places) == 7 * 4
    for chance in chances.places:
        moved = enfilade.load("warehouse", [f"fighters.Ada.at={list(chance.at)}"])
        try:
            expected = enfilade.odds(moved, action).targets[chances.target].hit
        except enfilade.Refused:
            expected = None
        assert chance.hit == expected
    assert len({chance.hit for chance in chances.places}) >= 3


def pair(name="Bo", **layout):
    return encounter(
        "victory",
        {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "rifle"},
        {"name": name, "side": "red", "at": [3, 1], "status": {"cover": "heavy"}},
        map=layout,
    )


def test_a_stated_cover_does_not_travel_with_the_target():
    stated = enfilade.odds(pair(), "Ada: precise Bo").targets["Bo"].hit
    assert all(chance.hit > stated for chance in heatmap(pair(), "Ada", step=5).places)


@pytest.mark.parametrize("tops", ["pointy", "flat"])
def test_every_hex_of_a_sized_map_is_tried_and_progress_is_told(tops):
    told = []
    subject = pair(grid="hex", hex_tops=tops, size=[6, 4])
    chances = heatmap(subject, "Ada", progress=lambda *counts: told.append(counts))
    assert len(chances.places) == 23
    assert told == [(done, 23) for done in range(1, 24)]


def test_the_picture_takes_any_name_as_text():
    subject = pair(r"$\frac$ <b> 李", grid="square", size=[5, 4])
    chances = heatmap(subject, "Ada")
    assert Image.open(io.BytesIO(heatmap_picture(subject, chances))).width > 600
    assert b"<b>" not in heatmap_picture(subject, chances, format="svg")


def test_a_file_is_overwritten_only_by_force(cli, tmp_path):
    path = tmp_path / "di.png"
    path.write_text("mine")
    command = ("heatmap", "warehouse", "--at", "Di", "--step", "6", "-o", path)
    assert "--force" in cli(*command).err
    assert path.read_text() == "mine"
    assert cli(*command, "--force", "--json").json["method"] == "exact"
    assert path.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((), "either --from"),
        (("--from", "Di", "--at", "Ada"), "either --from"),
        (("--from", "Di", "--with", "di"), "both the shooter and the target"),
        (("--from", "Di", "--as", "red"), "no known enemy"),
        (("--from", "Di", "--step", "0"), "step:"),
        (("--from", "Di", "--step", "wide"), "not a length"),
        (("--from", "Di", "--action", "presise"), "did you mean"),
        (("--from", "Di", "--set", "fighters.Di.loaded=0", "--action", "precise"), "victory."),
    ],
)
def test_bad_requests_write_nothing(cli, tmp_path, arguments, message):
    ran = cli("heatmap", "warehouse", *arguments, "-o", tmp_path / "out.png")
    assert (ran.code, list(tmp_path.iterdir())) == (2, [])
    assert message in ran.err
