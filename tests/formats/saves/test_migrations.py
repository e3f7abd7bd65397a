"""A game is saved by one release of a plug-in and opened by the next."""

import sys
import types
from collections import Counter
from itertools import count

import pytest

import enfilade
from enfilade import Game, InputError, kit
from enfilade.core import registry
from enfilade.formats.saves import migrations, tags
from enfilade.rulesets.victory import Victory
from tests.support.encounters import encounter, state_of

RELEASES = count()
HOUSE = '''
from enfilade import kit
from enfilade.rulesets.victory import Victory

class Fighter(Victory.fighter):
    {field}: int = 0

class {step}(kit.Step, frozen=True):
    {tag}
    who: str

    def run(self, fight, dice):
        fight[self.who].{field} += dice.roll(kit.Sum(kit.d(1, 6)), "house.turn", self.who, "luck")

class Pray(kit.Action, frozen=True):
    """Gain luck."""
    verb = "pray"

    def run(self, fight, dice):
        fight.then({step}(self.actor), {step}(self.actor))

class House(Victory):
    name = "house"
    folder = Victory().folder
    fighter = Fighter
    actions = (*Victory.actions, Pray)
'''


@pytest.fixture
def install(monkeypatch):
    """Put a release of the plug-in in place of the last. Each lives in a module of its own."""
    load = registry._load

    def release(step="Shot", field="luck", tag="", migrations=()):
        module = types.ModuleType(f"house_{next(RELEASES)}")
        monkeypatch.setitem(sys.modules, module.__name__, module)
        exec(HOUSE.format(step=step, field=field, tag=tag), vars(module))
        module.House.migrations = migrations
        house = module.House()
        monkeypatch.setitem(registry._entry_points(), "house", None)
        monkeypatch.setattr(registry, "_load", lambda n: house if n == "house" else load(n))

    return release


@pytest.fixture
def save(install, tmp_path):
    """Ada has 4 luck, and is about to roll for more. The step shares its name with victory's."""
    install()
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "assault-rifle"}
    duel = encounter("house", ada | {"stats": {"wits": 9}}, ada | {"name": "Bo", "side": "red"})
    with Game(duel, dice="ask", save=tmp_path / "house.game") as game:
        game.act("Ada: pray")
        game.roll([4])
    return tmp_path / "house.game"


def rename_luck(saved):
    for fighter in saved.fighters:
        fighter["fate"] = fighter.pop("luck")


def test_a_record_may_move_and_with_a_tag_be_renamed(install, save):
    install(step="Blessing", tag='saved_as = "house.Shot"')
    with Game.open(save) as game:
        game.roll([2])
        assert state_of(game, "Ada").luck == 6


def test_a_record_that_is_gone_is_named(install, save):
    install(migrations=(lambda saved: saved.scene["agenda"].append({"$": "house.Vow"}),))
    with pytest.raises(InputError, match=r"house\.Vow"):
        Game.open(save)


def test_each_moment_has_each_migration_once(install, save):
    def double(saved):
        saved.fighters[0]["fate"] *= 2

    install(field="fate", migrations=(rename_luck,))
    with Game.open(save) as game:
        game.roll([2])
    install(field="fate", migrations=(rename_luck, double))
    with Game.open(save) as game:
        game.act("Bo: pass")
    with Game.open(save) as game:
        fates = [state_of(game, "Ada").fate]
        for _ in range(2):
            game.undo()
            fates.append(state_of(game, "Ada").fate)
    assert fates == [12, 12, 0]


def test_a_migration_retags_changes_and_removes_records(install, save):
    def give_it_to_bo(saved):
        for record in saved.records("house.Shot"):
            record.update({"$": "house.Gift", "who": "Bo"})

    def drop_the_vow(saved):
        saved.scene["agenda"].append({"$": "house.Vow"})
        saved.remove("house.Vow")

    install(step="Gift", migrations=(give_it_to_bo, drop_the_vow))
    with Game.open(save) as game:
        game.roll([2])
        assert [state_of(game, name).luck for name in ("Ada", "Bo")] == [4, 2]


def test_the_engine_migrates_first_then_the_game_then_its_extension(install, save, monkeypatch):
    ran = []
    engine = (*migrations.MIGRATIONS, lambda saved: ran.append("engine"))
    monkeypatch.setattr(migrations, "MIGRATIONS", engine)
    game = (*Victory.migrations, lambda saved: ran.append("victory"))
    monkeypatch.setattr(Victory, "migrations", game)
    install(migrations=(lambda saved: ran.append("house"),))
    Game.open(save).close()
    assert ran == ["engine", "victory", "house"]


def test_an_earlier_release_says_that_it_is_too_old(install, save):
    install(field="fate", migrations=(rename_luck,))
    with Game.open(save) as game:
        game.roll([2])
    install()
    with pytest.raises(InputError, match="a newer release of the ruleset house saved this"):
        Game.open(save)


def test_an_extension_saves_the_steps_of_the_game_that_it_extends(save):
    with Game.open(save) as game:
        game.roll([2])
        game.act("Bo: fire Ada")
        asked = game.show().question
    with Game.open(save) as game:
        assert game.show().question == asked
        assert any(event["type"] == "rolled" for event in game.roll([6, 6, 6]))


@pytest.mark.parametrize("name", ["victory", "ranks", "ease", "bands"])
def test_no_two_records_share_a_tag(name):
    ruleset = enfilade.load("warehouse", [f"ruleset={name}"]).ruleset
    kept = {
        cls: tag
        for cls, tag in tags.tagged(ruleset).items()
        if cls.__module__.startswith("enfilade.") and not issubclass(cls, kit.Event | kit.Roll)
    }
    assert len(kept) > 30
    assert [tag for tag, uses in Counter(kept.values()).items() if uses > 1] == []
