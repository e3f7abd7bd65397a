"""`export fighters`: what a fight has done to them comes back in the next one."""

import tomllib

import pytest

import enfilade
from enfilade import Game, InputError, kit
from enfilade.app.queries import position
from enfilade.core.fight import Fight
from enfilade.formats.encounter.exporting import roster_of
from tests.promises.conftest import nerve  # noqa: F401 (a fixture)
from tests.support.encounters import encounter, state_of


def next_fight(subject, folder, **options):
    """Export, and take everyone into an encounter that gives only their places."""
    enfilade.export_fighters(subject, folder / "party.toml", force=True, **options)
    roster = tomllib.loads((folder / "party.toml").read_text("utf-8"))
    places = (
        f'[[fighters]]\nname = "{one["name"]}"\nat = [{x}, 0]\n'
        for x, one in enumerate(roster["fighters"])
    )
    head = f'ruleset = "{roster["ruleset"]}"\nroster = ["party.toml"]\n'
    (folder / "next.toml").write_text(head + "".join(places), "utf-8")
    return enfilade.load(folder / "next.toml"), roster


def play_on(game):
    for _ in range(50):
        if game.show().next:
            game.auto()


def lasting(subject):
    loaded, state = position(subject)
    fields = ("side", "stats", "weapon", "loaded", "spare", "stowed", "armour")
    fields += loaded.ruleset.wound_fields + loaded.ruleset.lasting_fields
    return {
        one.name: [getattr(one, field) for field in fields] for one in Fight(loaded, state).everyone
    }


@pytest.mark.parametrize("example", ["crossroads", "standoff", "warehouse", "ford", "ghost-signal"])
def test_a_played_fight_comes_back_whole(example, tmp_path):
    game = Game(enfilade.load(example), seed=2)
    play_on(game)
    following, _ = next_fight(game, tmp_path)
    assert lasting(following) == lasting(game) != lasting(game.encounter)
    assert following.warnings == ()


def party():
    ada = {
        "name": "Ada",
        "side": "blue",
        "at": [0, 0],
        "elevation": 3,
        "player": "Sam",
        "weapon": "zip",
        "loaded": 1,
        "carries": ["rifle", "smg"],
        "armour": "coat",
        "plan": ["snapshot"],
        "status": {"serious": 1, "cover": "heavy", "posture": "prone", "hidden": True},
    }
    guards = {"name": "Guard", "count": 3, "side": "red", "at": [9, 0], "weapon": "spare"}
    weapons = {"base": {"like": "derringer"}, "zip": {"like": "base"}, "spare": {"like": "smg"}}
    return encounter("victory", ada, guards, weapons=weapons, armour={"coat": 2})


def test_only_what_lasts_is_written(tmp_path):
    game = Game(party(), seed=1)
    game.act("Ada: draw rifle")
    _, roster = next_fight(game, tmp_path, side="BLUE")
    (ada,) = roster["fighters"]
    assert sorted(ada.pop("carries"), key=str) == [
        "smg",
        {"weapon": "zip", "loaded": 1, "spare": 8},
    ]
    assert ada == {
        "name": "Ada",
        "side": "blue",
        "player": "Sam",
        "weapon": "rifle",
        "loaded": 8,
        "spare": 16,
        "armour": "coat",
        "status": {"serious": 1},
    }
    assert (list(roster["weapons"]), roster["armour"]) == (["base", "zip"], {"coat": 2})


def test_one_who_gave_up_is_on_their_feet_and_one_removed_is_gone(tmp_path):
    game = Game(party(), seed=1)
    game.set('fighters."Guard 2"=')
    game.act("Ada: surrender")
    following, _ = next_fight(game, tmp_path)
    assert following.groups == {"Guard": ("Guard 1", "Guard 3")}
    assert not enfilade.show(following).fighters["Ada"].down


def test_the_state_of_each_weapon_lasts_in_bands(tmp_path):
    ada = {"name": "Ada", "side": "blue", "weapon": "pistol", "carries": ["bow"], "tags": ["Odd"]}
    ada["status"] = {"resource": "low", "pressure": 1}
    fight = encounter("bands", ada, {"name": "Bo", "side": "red"}, tags={"Odd": {}})
    game = Game(fight, seed=1)
    game.act("Ada: draw bow")
    following = Game(next_fight(game, tmp_path)[0], seed=1)
    following.act("Ada: draw pistol")
    assert (state_of(following, "Ada").resource, state_of(following, "Ada").pressure) == ("low", 0)


def test_the_released_plug_in_keeps_its_wounds_and_not_its_ducking(nerve, tmp_path):  # noqa: F811
    game = Game(enfilade.load(nerve / "orchard.toml"), seed=3)
    play_on(game)
    following, roster = next_fight(game, tmp_path)
    for name, one in game.show().fighters.items():
        again = enfilade.show(following).fighters[name]
        assert (again.wounds, again.down) == (one.wounds, one.down)
    assert {key for one in roster["fighters"] for key in one.get("status", ())} == {"shaken"}
    assert not any("carried_over" in one for one in roster["fighters"])


class Bruised(kit.Fighter):
    bruises: int = 0
    winded: bool = False


class Brawl(kit.Ruleset):
    """A game whose wounds cannot be stated, and which never works `down` out."""

    name, title, actions, fighter = "brawl", "", (kit.Pass,), Bruised
    rulebook, gear, next_turn, candidates = {}, {}, None, None

    def harm(self, fight, fighter):
        return 1.0 if fighter.down else fighter.bruises / 3

    def wounds(self, fight, fighter):
        return f"{fighter.bruises} bruises"


def test_wounds_that_are_no_status_are_carried_over(monkeypatch):
    monkeypatch.setattr("enfilade.formats.encounter.building.find_ruleset", lambda _: Brawl())
    start = encounter("brawl", {"name": "A", "side": "a", "at": [0, 0]})
    fight = Fight(start, start.start)
    fight["A"].bruises, fight["A"].down, fight["A"].winded = 3, True, True
    (entry,) = roster_of(start, fight.freeze())["fighters"]
    assert entry["carried_over"] == {"bruises": 3, "down": True}


def test_the_command_reads_a_save_and_overwrites_nothing(cli, tmp_path):
    save, out = tmp_path / "one.game", tmp_path / "party.toml"
    assert cli("play", "crossroads", "--auto", "--seed", 1, "--save", save).code == 0
    assert cli("export", "fighters", save, "-o", out, "--side", "bleu").code == 2
    assert not out.exists()
    done = cli("export", "fighters", save, "-o", out, "--side", "blue", "--json").json
    assert [line.partition(":")[0] for line in done["taken"]][:3] == ["Ada", "Cy", "Eve"]
    assert "already exists" in cli("export", "fighters", save, "-o", out).err
    with pytest.raises(InputError, match="no fighters"):
        enfilade.export_fighters(encounter("victory"), tmp_path / "none.toml")
