import sys

import pytest

import enfilade
from enfilade.app.policies import named_player
from tests.support.skirmishes import duel

BOT = """
print("loading")
def idle(view):
    print("thinking")
    return "pass"
def broken(view):
    return 1 / 0
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    (tmp_path / "bots.py").write_text(BOT)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("bots", None)


def actions(events, who):
    return [e["action"] for e in events if e["type"] == "acted" and e["action"].startswith(who)]


@pytest.mark.parametrize("name", ["random", "search:8"])
def test_a_seed_repeats_a_policy_that_draws_lots(name):
    def story(seed):
        return enfilade.Game(duel(), seed=seed).finish(3, policies={"Blue": name, "red": "random"})

    assert story(1) == story(1)
    assert len({tuple(actions(story(seed), "Bo")) for seed in range(4)}) > 1


def test_a_choice_that_is_undone_is_made_again():
    game = enfilade.Game(duel(), seed=2)
    first = game.auto(policies={"blue": "random"})
    game.undo()
    assert game.auto(policies={"blue": "random"}) == first


def test_an_agent_is_shown_only_its_sides_view():
    seen = []

    def watcher(view):
        seen.append((view.side, sorted(view.show().fighters)))
        return "pass"

    enfilade.Game(enfilade.load("warehouse"), seed=1).auto(policies={"blue": watcher})
    assert seen == [("blue", ["Ada", "Cy"])]


def test_an_agent_may_play_on_in_its_view():
    def meddler(view):
        view.apply("pass")
        return "precise Bo"

    events = enfilade.Game(duel(), seed=1).auto(policies={"blue": meddler})
    assert actions(events, "Ada") == ["Ada: precise Bo"]


@pytest.mark.parametrize(
    ("policies", "words"),
    [
        ({"blue": lambda view: "precise Bo mod=9"}, "<lambda>: only the GM can give mod="),
        ({"blue": lambda view: "Bo: pass"}, "it is Ada's turn"),
        ({"blue": lambda view: None}, "expected an action's text, found None"),
        ({"blue": "serch"}, 'did you mean "search"'),
        ({"blue": "search:0"}, "expected 1 to"),
        ({"blue": "bots.py:idle"}, "expected module:function"),
        ({"blue": "no_such_bots:idle"}, "cannot be imported"),
        ({"blue": "json:lods"}, 'did you mean "loads"'),
        ({"blue": 3}, "a policy's name or a function"),
        ({"blu": "random"}, "unknown side"),
        ("random", "expected {SIDE: POLICY}"),
    ],
)
def test_bad_policies(policies, words):
    game = enfilade.Game(duel(), seed=1)
    with pytest.raises(enfilade.InputError) as raised:
        game.auto(policies=policies)
    assert (words in str(raised.value), game.turns) == (True, [])


def test_a_name_from_a_stranger_imports_nothing():
    with pytest.raises(enfilade.InputError, match="unknown policy"):
        named_player("json:loads")


def test_play_takes_an_agent_from_the_working_folder(cli, bots):
    arguments = ["crossroads", "--auto", "--rounds", 1, "--seed", 1, "--json"]
    played = cli("play", *arguments, "--policy", "blue=bots:idle").json
    assert played["players"] == {"blue": "bots:idle", "red": "default"}
    assert actions(played["events"], "Ada") == ["Ada: pass"]
    failed = cli("play", *arguments, "--policy", "blue=bots:broken")
    assert failed.code == 2
    assert "ZeroDivisionError: division by zero (bots.py, line 7)" in failed.err


def test_a_save_keeps_a_named_policy_but_runs_no_agent(cli, bots, tmp_path):
    (tmp_path / "nothing.txt").write_text("")
    arguments = ["--script", "nothing.txt", "--rounds", 1, "--json"]
    policies = ["--policy", "red=bots:idle", "--policy", "blue=random"]
    cli("play", "crossroads", "--save", "a.game", "--seed", 1, *policies, *arguments)
    del sys.modules["bots"]
    resumed = cli("play", "a.game", *arguments)
    assert resumed.json["players"] == {"blue": "random", "red": "person"}
    assert ("give --policy again" in resumed.err, "bots" in sys.modules) == (True, False)
