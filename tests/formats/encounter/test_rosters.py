"""Taking fighters in from other files."""

import pytest

import enfilade
from enfilade import InputError
from enfilade.core.fight import Fight

PARTY = """
ruleset = "victory"
weapons.stub = { dice = 3, range = [10, 20], capacity = 6 }
[[fighters]]
name = "Ada"
side = "blue"
weapon = "stub"
loaded = 2
carries = ["rifle"]
stats = { shoot = 7 }
status = { flesh = 1 }
[[fighters]]
name = "Cy"
side = "blue"
at = [0, 2]
"""
NEXT = """
ruleset = "victory"
roster = ["party.toml"]
[[fighters]]
name = "Bo"
side = "red"
at = [9, 0]
[[fighters]]
name = "ada"
at = [1, 1]
status = { cover = "light" }
"""


@pytest.fixture
def load(tmp_path):
    def load(*settings, text=NEXT, party=PARTY):
        (tmp_path / "party.toml").write_text(party)
        (tmp_path / "next.toml").write_text(text)
        return enfilade.load(tmp_path / "next.toml", settings)

    return load


def at_start(encounter, name):
    return Fight(encounter, encounter.start)[name]


def test_an_entry_is_laid_over_the_rosters_fighter_of_its_name(load):
    encounter = load("fighters.Cy.armour=2")
    ada = at_start(encounter, "Ada")
    assert (encounter.names, encounter.warnings) == (("Ada", "Cy", "Bo"), ())
    assert (ada.at, ada.flesh, ada.cover, ada.stats.shoot) == ((1, 1), 1, "light", 7)
    assert (ada.weapon.dice, ada.loaded) == (3, 2)
    assert at_start(encounter, "Cy").armour.value == 2


def test_rounds_stay_with_their_weapon(load):
    drawn = at_start(load(text=NEXT + 'weapon = "rifle"'), "Ada")
    assert (drawn.weapon.name, drawn.loaded) == ("rifle", 8)
    assert [(arm.weapon.name, arm.loaded) for arm in drawn.stowed] == [("stub", 2)]
    assert at_start(load(text=NEXT + 'weapon = "smg"'), "Ada").loaded == 20


def test_a_roster_can_be_named_in_a_setting_or_an_included_file(load, tmp_path):
    bare = NEXT.replace('roster = ["party.toml"]', "")
    assert load("roster=party.toml", text=bare).names == ("Ada", "Cy", "Bo")
    (tmp_path / "campaign").mkdir()
    (tmp_path / "campaign" / "house.toml").write_text('roster = ["../party.toml"]')
    assert load("include=campaign/house.toml", text=bare).names == ("Ada", "Cy", "Bo")


def test_what_a_roster_cannot_give_is_a_warning(load):
    (changed,) = load(text=NEXT + "[weapons.stub]\ndice = 9").warnings
    assert "weapons.stub of party.toml is changed" in changed
    (unused,) = load(party=PARTY + "[map]\nsize = [9, 9]").warnings
    assert "not its map" in unused


@pytest.mark.parametrize(
    ("setting", "party", "message"),
    [
        ("name=x", PARTY.replace("victory", "ease"), 'party.toml is for the ruleset "ease"'),
        ("ruleset=ranks", PARTY, 'party.toml is for the ruleset "victory"'),
        ("name=x", 'ruleset = "victory"', "party.toml has no"),
        ("name=x", "format = 2\n" + PARTY, "format: expected 1"),
        ("name=x", PARTY.replace('name = "Cy"', ""), "needs a name"),
        ("name=x", 'roster = "next.toml"\n' + PARTY, "include one another"),
        ("name=x", PARTY.replace("at = [0, 2]", ""), 'Cy: the key "at" is missing'),
        ('roster=["party.toml", "party.toml"]', PARTY, '"Ada" is in party.toml, and again'),
        (f"roster={['party.toml'] * 51}", PARTY, "more than 50 files"),
        ("roster=gone.toml", PARTY, "roster: .*gone.toml"),
        ("roster=3", PARTY, "roster: expected a list of file names"),
    ],
)
def test_a_bad_roster_is_refused(load, setting, party, message):
    with pytest.raises(InputError, match=message):
        load(setting, party=party)


def test_fighters_that_replace_an_included_files_are_pointed_out(load, cli, tmp_path):
    text = NEXT.replace("roster", "include").replace('"ada"', '"Di"\nside = "blue"')
    encounter = load(text=text)
    assert encounter.names == ("Bo", "Di")
    notice = 'of next.toml replace those of party.toml (Ada, Cy); to have both, write roster = ["'
    assert notice in encounter.warnings[0]
    checked = cli("check", tmp_path / "next.toml")
    assert (checked.code, notice in checked.out, "no problems" in checked.out) == (0, True, False)
    assert (
        load(
            text='include = "party.toml"', party=PARTY.replace("loaded = 2", "at = [1, 1]")
        ).warnings
        == ()
    )
