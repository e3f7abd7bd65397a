"""Tables as they come from other games and other people."""

import pytest

from enfilade import InputError
from enfilade.core.fight import Fight
from enfilade.formats.encounter.sides import near_misses
from tests.formats.tables.test_files import workbook
from tests.support.encounters import encounter

BOW = "name,dice,range,capacity\nBow,4,150/600,1\n"
BARE = "Pistol,2,10 / 20,6\nRifle,6,40 / 60,8\n"
GUNS = {
    "Pistol": {"dice": 2, "range": [10, 20], "capacity": 6},
    "Rifle": {"dice": 6, "range": [40, 60], "capacity": 8},
}
KEYS = ("name", "dice", "range", "capacity")


def test_lengths_with_no_unit_are_reported_and_can_be_given_one(imported):
    weapons, summary = imported(BOW)
    assert weapons["Bow"]["range"] == [150, 600]
    assert summary.approximated[0].startswith('lengths with no unit under "range", taken as metres')
    weapons, summary = imported(BOW + "Gun,4,5/10 m,1", unit="ft")
    assert [one["range"] for one in weapons.values()] == [["150 ft", "600 ft"], ["5 m", "10 m"]]
    assert summary.approximated == []
    with pytest.raises(InputError, match="--unit: expected m"):
        imported(BOW, unit="furlongs")


@pytest.mark.parametrize(
    "heading", ["Range （ft）", "range【ft】", "Ｒａｎｇｅ［ ｆｔ ］", "Range (ft)"]
)
def test_a_headings_unit_in_any_brackets_wins(imported, heading):
    weapons, summary = imported(BOW.replace("range", heading).replace("/", "／"), unit="yd")
    assert (weapons["Bow"]["range"], summary.left_out) == (["150 ft", "600 ft"], [])


@pytest.mark.parametrize("positions", ["ABCD", "1234", "abcd"])
@pytest.mark.parametrize(
    "table",
    [
        BARE,
        BARE.replace(",", ";"),
        "My guns\n" + BARE.replace(",", "\t"),
        workbook(["Pistol", 2, "10 / 20", 6], ["Rifle", 6, "40 / 60", 8]),
        "name,damage,range,rounds\n" + BARE,
    ],
    ids=["commas", "semicolons", "a title", "a workbook", "some headings"],
)
def test_columns_are_named_by_position_and_no_row_is_lost(imported, table, positions):
    assert imported(table, columns=dict(zip(positions, KEYS, strict=True)))[0] == GUNS


def test_a_first_entry_that_is_taken_for_headings_is_still_imported(imported):
    with pytest.raises(InputError, match="by position, as in --column A=name"):
        imported(BARE)
    first = BARE.splitlines()[0].split(",")
    assert imported(BARE, columns=dict(zip(first, KEYS, strict=True)))[0] == GUNS


def test_fighters_with_no_headings_and_no_numbers(imported):
    fighters, summary = imported(
        "Fighter,blue,x\nBo,red,y", "fighters", columns={"A": "name", "B": "side"}
    )
    assert [one["name"] for one in fighters] == ["Fighter", "Bo"]
    assert summary.left_out[0].startswith('columns "C"')


def test_a_heading_wins_over_a_position_of_the_same_spelling(imported):
    fighters, _ = imported("name,S,A\nAda,3,7", "fighters", columns={"A": "dexterity"})
    assert fighters[0]["stats"] == {"dexterity": 7}
    with pytest.raises(InputError, match='no column is headed "Z"'):
        imported(BOW, columns={"Z": "goal"})


def test_cells_under_no_heading_are_reported(imported):
    _, summary = imported("name,,dice,range (m),capacity\nBow,-2,4,20/30,1")
    assert summary.left_out[0].startswith("row 2: only the cells under no heading")


def dice_in_an_encounter(written):
    return encounter("victory", weapons={"rifle": {"dice": written}}).weapons["rifle"].dice


@pytest.mark.parametrize("written", ["4d6", "4D6", "4d", "4 d6", "４ｄ６"])
def test_damage_may_be_written_as_dice(imported, written):
    assert imported(BOW.replace("4", written))[0]["Bow"]["dice"] == 4
    assert dice_in_an_encounter(written) == 4
    fighters, _ = imported(f"name,armour\nAda,{written}", "fighters")
    assert fighters[0]["armour"] == 4
    ada = encounter("victory", fighters[0] | {"armour": written})
    assert Fight(ada, ada.start)["Ada"].armour.value == 4


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("4d6-1", "no place for the -1"),
        ("4d+2", r"for the \+2"),
        ("2d8", "d6s, not d8s"),
        ("101d6", "0 to 100"),
    ],
)
def test_other_dice_are_refused_by_name(imported, written, cause):
    with pytest.raises(InputError, match=f"cell B2.*{cause}"):
        imported(BOW.replace("4", written))
    with pytest.raises(InputError, match=f"rifle.dice.*{cause}"):
        dice_in_an_encounter(written)


def test_a_game_whose_damage_is_no_dice_says_so(imported):
    with pytest.raises(InputError, match=r'found "2d6".*takes no dice here'):
        imported("name,like,damage\nGun,pistol,2d6", ruleset="ranks")


def test_the_sides_are_listed_and_a_near_miss_is_flagged(imported):
    _, summary = imported("name,side\nA,blue\nB,Blue\nC,red\nD,blue.", "fighters")
    assert 'sides: "blue" (2), "red" (1), "blue." (1)' in summary.taken
    assert summary.approximated[-1].startswith('"blue" and "blue." are different sides')


@pytest.mark.parametrize("pair", ["blue bleu", "blue blu", "red reds", "blue blie", "rosé rose"])
def test_slips(pair):
    assert near_misses(pair.split())


@pytest.mark.parametrize(
    "pair", ["team1 team2", "teamA teamB", "north south", "a b", "red red2", "cats rats"]
)
def test_sides_that_are_only_alike(pair):
    assert not near_misses(pair.split())
