import resource
import shutil
import signal
import sqlite3
from contextlib import closing
from random import Random

import pytest

import enfilade
from enfilade import Game, InputError
from enfilade.app.game import referee_of
from tests.support.encounters import play
from tests.support.victory import duel, extra


@pytest.fixture
def save(tmp_path):
    return tmp_path / "tonight.game"


@pytest.fixture
def played(save):
    with Game(enfilade.load("crossroads"), seed=1, save=save) as game:
        game.finish(rounds=1)
        return game.events()


@pytest.mark.parametrize("name", [example["name"] for example in enfilade.examples()])
def test_a_game_reopened_at_every_decision_goes_on_as_if_it_had_never_stopped(save, name):
    unbroken = Game(enfilade.load(name), seed=3)
    Game(enfilade.load(name), seed=3, save=save).close()
    for _ in range(12):
        if not unbroken.over:
            with Game.open(save) as game:
                assert game.auto() == unbroken.auto()
    with Game.open(save) as game:
        for side in (None, *game.encounter.sides):
            assert (game.events(side), game.show(side)) == (
                unbroken.events(side),
                unbroken.show(side),
            )


def test_it_goes_on_from_the_middle_of_a_roll_and_of_a_ruling(save):
    in_it = {"status": {"melee": "pit"}}
    fight = duel(None, in_it, extra("Cy", "blue", **in_it), options={"stray_shots": "ask"})
    with Game(fight, dice="ask", save=save) as game:
        play(game, "Ada: wide-burst Bo", [2, 2, 2])
    with Game.open(save) as game:
        game.roll([6] * 5)
    with Game.open(save) as game:
        play(game, "GM: yes", [1] * 5)
        assert game.show().fighters["Cy"].wounds == "1 serious"
        assert sum(event["type"] == "rolled" for event in game.events()) == 3


def test_undo_redo_and_edits_outlast_the_program(save):
    with Game(duel(), seed=1, save=save) as game:
        game.set("rules.precise.goal=9")
        game.act("Ada: precise Bo")
        events = game.events()
        game.undo()
        game.undo()
    with Game.open(save) as game:
        assert game.encounter.overridden == frozenset()
        game.redo()
        game.redo()
        assert (game.events(), game.encounter.overridden) == (events, {"victory.precise"})


def test_the_save_needs_neither_the_encounter_nor_its_picture(save, tmp_path):
    folder = tmp_path / "source"
    folder.mkdir()
    (folder / "map.png").write_bytes(b"picture")
    (folder / "fight.toml").write_text(enfilade.starter())
    Game(enfilade.load(folder / "fight.toml", ["map.image=map.png"]), save=save).close()
    shutil.rmtree(folder)
    with Game.open(save) as game:
        game.set("fighters.Bo.armour=2")
    with Game.open(save) as game:
        assert game.encounter.picture == b"picture"
    assert list(tmp_path.iterdir()) == [save]


def test_a_new_game_never_overwrites(save, played):
    before = save.read_bytes()
    with pytest.raises(InputError, match="never overwrites"):
        Game(duel(), save=save)
    assert save.read_bytes() == before


def test_a_second_writer_is_told_and_a_reader_is_let_in(save, played, cli):
    with Game.open(save):
        with pytest.raises(InputError, match="in use"):
            Game.open(save)
        assert cli("log", save, "--json").json["events"] == played
    Game.open(save).close()


def test_a_full_disk_keeps_what_was_saved(save, played):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    with Game.open(save) as game:
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
        try:
            with pytest.raises(InputError, match="full"):
                game.auto()
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
            signal.signal(signal.SIGXFSZ, handler)
        assert game.events() == played
        later = played + game.auto()
    with Game.open(save) as game:
        assert game.events() == later


@pytest.mark.parametrize(
    ("statement", "message"),
    [
        ("PRAGMA user_version = 99", "a newer Enfilade"),
        ("PRAGMA application_id = 1", "not a saved game"),
        ("UPDATE game SET cursor = 99", "damaged"),
        ("UPDATE entries SET moment = x'00'", "damaged"),
        ("DELETE FROM encounters", "damaged"),
        ("CREATE TRIGGER t AFTER UPDATE ON game BEGIN DELETE FROM entries; END", "damaged"),
    ],
)
def test_a_save_that_is_not_ours_is_refused_and_left_alone(save, played, statement, message):
    with closing(sqlite3.connect(save, isolation_level=None)) as database:
        database.execute(statement)
    before = save.read_bytes()
    with pytest.raises(InputError, match=message):
        Game.open(save)
    assert save.read_bytes() == before


def test_damage_anywhere_gives_the_whole_story_or_a_clear_error(save, played, cli):
    whole, random, refused = save.read_bytes(), Random(1), 0
    for trial in range(60):
        at = random.randrange(16, len(whole))
        save.write_bytes(whole[:at] + (random.randbytes(200) + whole[at + 200 :]) * (trial % 4 > 0))
        ran = cli("log", save, "--json")
        assert ran.code == 2 or ran.json["events"] == played
        refused += ran.code == 2
    assert refused > 10


def test_the_log_as_text_markdown_and_for_a_side(save, cli):
    lurker = extra("Cy", status={"hidden": True})
    with Game(duel({"name": "*A* <b>"}, None, lurker), seed=1, save=save) as game:
        for _ in range(3):
            game.act("pass")
    assert '"*A* <b>": pass\nBo: pass\nCy: pass\n' in cli("log", save).out
    assert '**"\\*A\\* &lt;b&gt;": pass**' in cli("log", save, "--format", "markdown").out
    assert "Cy" not in cli("log", save, "--as", "blue").out


def test_a_failed_command_leaves_the_save_as_it_was(save, played, cli):
    before = save.read_bytes()
    for command in (
        ("log", save, "-o", save, "--force"),
        ("play", save, "--set", "fighters.Bo.loaded=1", "--set", "fighters.Bo.nope=1"),
        ("play", save, "--dice", "ask", "--policy", "green"),
    ):
        assert (cli(*command).code, save.read_bytes()) == (2, before)


@pytest.mark.parametrize("statement", ["INSERT", "COMMIT"])
def test_play_goes_on_after_ctrl_c_in_the_middle_of_saving(save, played, statement):
    class Interrupted:
        """A connection that is interrupted once, just after a statement."""

        def __init__(self, real):
            self.real = real

        def __getattr__(self, name):
            return getattr(self.real, name)

        def __enter__(self):
            return self

        def __exit__(self, *error):
            self.real.__exit__(*error)
            self.after("COMMIT")

        def execute(self, query, *arguments):
            rows = self.real.execute(query, *arguments)
            self.after(query)
            return rows

        def after(self, query):
            if query.startswith(statement) and history._database is self:
                history._database = self.real
                raise KeyboardInterrupt

    with Game.open(save) as game:
        history, turns = referee_of(game).history, len(game.turns)
        history._database = Interrupted(history._database)
        with pytest.raises(KeyboardInterrupt):
            game.auto()
        game.auto()
        assert len(game.turns) == turns + (2 if statement == "COMMIT" else 1)
