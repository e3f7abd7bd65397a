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


@pytest.mark.parametrize("role", ["shooter", "target"])
@pytest.mark.parametrize(
    ("game", "weapon", "actions"),
    [
        ("victory", "rifle", ["snapshot"]),
        ("ranks", "pistol", ["fire"]),
        ("ease", "pistol", ["fire"]),
        ("ease", "pistol", ["aim", "fire"]),
        ("bands", "long-rifle", ["attack", "attack"]),
    ],
)
def test_places_that_share_their_odds_have_the_odds_of_each_alone(game, weapon, actions, role):
    walls = [
        {"from": [2, 0], "to": [2, 2], "material": "wood", "height": 1.1},
        {"from": [4, 3], "to": [6, 3], "material": "brick", "height": 1.1},
        {"from": [5, 0], "to": [5, 1]},
    ]
    smoke = [{"kind": "smoke", "centre": [1, 4], "radius": 3}]
    layout = {"grid": "square", "cell": 4, "size": [8, 5], "walls": walls, "zones": smoke}

    def yard(at):
        places = {"Ada": ("blue", [3, 2]), "Bo": ("red", at), "Cy": ("blue", [4, 2])}
        fighters = [
            {"name": name, "side": side, "at": place, "weapon": weapon}
            for name, (side, place) in places.items()
        ]
        return encounter(game, *fighters, map=layout | {"bodies": True})

    chances = heatmap(yard([7, 4]), "Ada", role=role, actions=actions)
    for chance in chances.places:
        try:
            expected = enfilade.odds(yard(list(chance.at)), chances.actions)
        except enfilade.Refused:
            assert chance.hit is None
        else:
            assert chance.hit == expected.targets[chances.target].hit
    assert len({chance.hit for chance in chances.places}) >= 2


@pytest.mark.parametrize("looks_at", ["the place", "the wall"])
def test_a_rule_that_tells_alike_places_apart_is_heeded(monkeypatch, looks_at):
    def forbid(fight, shooter, target, body=None):
        if looks_at == "the place":
            barred = target.at in {(0, 2)}
        else:
            barred = fight.sight(shooter, target).walls == (0,)
        if barred:
            raise enfilade.Refused("victory.range", "not there")

    monkeypatch.setattr("enfilade.rulesets.victory.shooting.check_reach", forbid)
    ends = [([0, 2], [1, 2]), ([2, 0], [2, 1])]
    walls = [{"from": start, "to": end, "height": 1.1} for start, end in ends]
    chances = heatmap(pair(grid="square", size=[4, 3], walls=walls), "Ada", actions="fire")
    hits = {chance.at: chance.hit for chance in chances.places}
    assert hits[0, 2] is None
    assert hits[2, 0] is not None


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
