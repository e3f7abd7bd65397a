"""What a sensible player does, in every game. Ada is the default policy's, and the rest pass."""

from contextlib import suppress
from itertools import groupby, pairwise

import pytest

import enfilade
from enfilade.app.measure import measure
from tests.support.scenarios import of_type, scene

SKILLED = {
    "victory": {"dexterity": 7, "shoot": 6, "resolve": 4},
    "ranks": {"shoot": "Excellent"},
    "ease": {"firearms": 12},
    "bands": {"attack": 2},
}
PISTOL = {"victory": "light-pistol", "ranks": "pistol", "ease": "pistol", "bands": "pistol"}
LOW_WALL = {"from": [5, 11], "to": [5, 14], "material": "concrete", "height": 1.1}
HIGH_WALL = {"from": [14, 4], "to": [14, 17], "material": "concrete"}
NOVICE = {"stats": {}}
DRY = {game: {"loaded": 0, "spare": 0} for game in SKILLED} | {
    "bands": {"status": {"resource": "empty", "supplies": 0}}
}


@pytest.fixture(params=SKILLED)
def ruleset(request):
    return request.param


def fight(ruleset, *cast, walls=(), size=(40, 21), seed=1, **sections):
    """Each of the cast is a name, a side, a place and perhaps further keys."""
    usual = {"weapon": "assault-rifle", "stats": SKILLED[ruleset]}
    fighters = [
        {"name": name, "side": side, "at": list(at)} | usual | (keys[0] if keys else {})
        for name, side, at, *keys in cast
    ]
    layout = {"grid": "square", "size": list(size), "walls": list(walls)}
    return enfilade.Game(scene(ruleset, fighters, map=layout, **sections), seed=seed)


def watch(game, rounds, until=lambda events: False):
    """Ada's actions, without her name, and all the events."""
    events, last = [], game.show().round + rounds
    while not game.over and game.show().round < last and not until(events):
        events += game.auto() if game.show().next == "Ada" else do_nothing(game)
    acted = [one["action"] for one in of_type(events, "acted") if one["actor"] == "Ada"]
    return [action.removeprefix("Ada: ") for action in acted], events


def do_nothing(game):
    for action in ("pass", "end"):
        with suppress(enfilade.Refused):
            return game.act(action)
    return game.auto()


def attacked(events):
    """Not every game counts rounds, and not every attack is rolled against someone."""
    rolls = [one for one in of_type(events, "rolled") if one["against"]]
    return any(one["by"] == "Ada" for one in (*rolls, *of_type(events, "fired")))


def hit(events):
    return any(one["by"] == "Ada" for one in of_type(events, "hit"))


def place(game):
    return game.show().fighters["Ada"].at


def is_covered(game):
    lies = game.show().ruleset == "ranks" and game.show().fighters["Ada"].posture == "prone"
    return lies or measure(game, "Bo", "Ada").stopped >= 0.5


def test_it_goes_for_its_objective(ruleset):
    game = fight(
        ruleset,
        ("Ada", "blue", (2, 2)),
        ("Bo", "red", (2, 18)),
        places={"flag": {"centre": [22, 2], "radius": 2}},
        objectives=[{"side": "blue", "when": "in Ada flag"}],
    )
    watch(game, 8)
    assert game.show().winner == "blue"
    assert not game.show().fighters["Bo"].down


def test_it_roots_out_an_unseen_enemy_from_the_place_that_it_must_hold(ruleset):
    game = fight(
        ruleset,
        ("Ada", "blue", (2, 10)),
        ("Bo", "red", (16, 10)),
        walls=[HIGH_WALL],
        places={"hall": {"centre": [14, 10], "radius": 6}},
        objectives=[{"side": "blue", "when": "holds blue hall rounds=2"}],
    )
    assert attacked(watch(game, 25, attacked)[1])


def test_it_stops_the_enemy_who_is_about_to_win(ruleset):
    game = fight(
        ruleset,
        ("Ada", "blue", (2, 10)),
        ("Bo", "red", (10, 8)),
        ("Cy", "red", (11, 12)),
        places={"flag": {"centre": [11, 15], "radius": 2}},
        objectives=[{"side": "red", "when": "in Cy flag"}],
    )
    actions, _ = watch(game, 6, attacked)
    assert "Cy" in actions[-1] or actions[-1] == "area 11,12"


def test_it_takes_cover_within_reach_and_gets_back_when_flushed(ruleset):
    cast = ("Ada", "blue", (3, 10), NOVICE), ("Bo", "red", (16, 10))
    game = fight(ruleset, *cast, walls=[LOW_WALL])
    for _ in range(2):
        assert not is_covered(game)
        watch(game, 3, lambda _: is_covered(game))
        assert is_covered(game)
        game.set("fighters.Ada.at=[3,10]", "fighters.Ada.status.posture=standing")


def test_it_shoots_from_good_cover_and_keeps_it(ruleset):
    game = fight(ruleset, ("Ada", "blue", (4, 12)), ("Bo", "red", (16, 12)), walls=[LOW_WALL])
    _, events = watch(game, 4)
    assert attacked(events)
    assert place(game) == (4, 12)


def test_it_closes_when_out_of_range(ruleset):
    pistol = {"weapon": PISTOL[ruleset]}
    game = fight(ruleset, ("Ada", "blue", (2, 10), pistol), ("Bo", "red", (90, 10)), size=(95, 21))
    assert hit(watch(game, 30, hit)[1])


def test_it_flanks_an_enemy_who_lies_behind_a_wall(ruleset):
    cast = ("Ada", "blue", (8, 10)), ("Bo", "red", (14, 10))
    game = fight(ruleset, *cast, walls=[HIGH_WALL | {"height": 1.1}])
    game.set("fighters.Bo.status.posture=prone")
    assert not measure(game, "Ada", "Bo").line
    assert hit(watch(game, 25, hit)[1])


def test_with_no_rounds_it_draws_another_weapon(ruleset):
    ada = DRY[ruleset] | {"carries": [PISTOL[ruleset]]}
    game = fight(ruleset, ("Ada", "blue", (2, 10), ada), ("Bo", "red", (9, 10)))
    actions, events = watch(game, 6, attacked)
    assert any(action.startswith("draw") for action in actions)
    assert attacked(events)


def test_with_no_rounds_it_closes_to_strike(ruleset):
    ada = DRY[ruleset] | {"carries": ["sword"]}
    game = fight(ruleset, ("Ada", "blue", (2, 10), ada), ("Bo", "red", (12, 10)))
    assert hit(watch(game, 20, hit)[1])
    assert measure(game, "Ada", "Bo").cells <= 2


@pytest.mark.parametrize("ruleset", ["victory", "ease", "bands"])
def test_with_no_rounds_it_clubs_an_enemy_at_arms_length(ruleset):
    game = fight(ruleset, ("Ada", "blue", (2, 10), DRY[ruleset]), ("Bo", "red", (3, 10)))
    assert watch(game, 2)[0][0].startswith("strike Bo")


def test_with_nothing_to_fight_with_it_leaves(ruleset):
    gate = {"gate": {"centre": [2, 2], "radius": 2, "exit": True}}
    game = fight(
        ruleset, ("Ada", "blue", (2, 10), DRY[ruleset]), ("Bo", "red", (20, 10)), places=gate
    )
    assert watch(game, 6)[0][-1] == "leave"


@pytest.mark.parametrize("seed", range(2))
def test_it_finishes_what_it_began(ruleset, seed):
    cast = ("Ada", "blue", (2, 9)), ("Bo", "red", (25, 6)), ("Cy", "red", (26, 14))
    game, places, actions = fight(ruleset, *cast, walls=[LOW_WALL], seed=seed), [], []

    def one_is_down(_=None):
        return any(one.down for one in game.show().fighters.values())

    while len(places) < 6 and not one_is_down():
        actions += watch(game, 1, one_is_down)[0]
        places.append(place(game))
    stops = [at for at, _ in groupby(places)]
    assert len(stops) == len(set(stops))
    named = [action.split()[:2] for action in actions if "Bo" in action or "Cy" in action]
    assert named or one_is_down()
    assert all(then[1] == first[1] for first, then in pairwise(named) if first[0] == "aim")


def test_it_does_not_dart_in_and_out_of_cover_before_an_enemy_whom_it_cannot_hurt(ruleset):
    walls = [{"from": [x, 9], "to": [x, 11], "height": 1.1} for x in (4, 36)]
    game = fight(ruleset, ("Ada", "blue", (3, 3)), ("Bo", "red", (36, 9)), walls=walls)
    game.set("fighters.Bo.status.posture=kneeling")
    moves = [action.split()[1] for action in watch(game, 6, attacked)[0] if " to=" in action]
    assert len(moves) == len(set(moves))


def bunch(ruleset, *others, **sections):
    ada = {"weapon": PISTOL[ruleset], "carries": ["grenade"]}
    enemies = (("Bo", "red", (12, 10)), ("Cy", "red", (12, 11)), ("Di", "red", (13, 10)))
    return fight(ruleset, ("Ada", "blue", (2, 10), ada), *enemies, *others, **sections)


def test_it_throws_at_a_bunched_enemy(ruleset):
    assert any(action.startswith("throw") for action in watch(bunch(ruleset), 3)[0])


@pytest.mark.parametrize("ruleset", ["victory", "ranks", "ease"])
def test_with_a_friend_in_the_blast_it_puts_the_grenade_away_and_does_not_pace(ruleset):
    ada = {"weapon": "grenade", "carries": [PISTOL[ruleset]]}
    cast = ("Ada", "blue", (2, 10), ada), ("Eve", "blue", (9, 11)), ("Bo", "red", (9, 10))
    actions = watch(fight(ruleset, *cast), 3)[0]
    moves = [action for action in actions if " to=" in action]
    assert f"draw {PISTOL[ruleset]}" in actions
    assert len(moves) == len(set(moves))


@pytest.mark.parametrize("side", ["blue", "town"])
def test_it_spares_friends_and_neutrals(ruleset, side):
    near = ("Eve", side, (13, 11)), ("Fay", side, (12, 9))
    sides = {"town": {"neutral": True}} if side == "town" else {}
    actions, events = watch(bunch(ruleset, *near, sides=sides), 4, attacked)
    assert attacked(events)
    assert not any(action.startswith(("throw", "suppress", "area")) for action in actions)


def test_in_a_lull_it_aids_a_fallen_friend(ruleset):
    cast = ("Ada", "blue", (2, 10)), ("Eve", "blue", (4, 10)), ("Bo", "red", (16, 10))
    game = fight(ruleset, *cast, walls=[HIGH_WALL])
    field = "serious" if ruleset == "victory" else "wounds"
    for wounds in ['["incapacitated"]'] if ruleset == "ranks" else range(1, 9):
        if not game.show().fighters["Eve"].down:
            game.set(f"fighters.Eve.status.{field}={wounds}")
    assert any(action.startswith("aid Eve") for action in watch(game, 3)[0])


def test_it_searches_and_knows_only_what_its_side_does(ruleset):
    def search(at):
        game = fight(ruleset, ("Ada", "blue", (2, 10)), ("Bo", "red", at), walls=[HIGH_WALL])
        first = watch(game, 2, lambda events: any(one.get("actor") == "Ada" for one in events))[0]
        watch(game, 25, lambda _: measure(game, "Ada", "Bo").line)
        assert measure(game, "Ada", "Bo").line
        return first

    assert search((15, 9)) == search((17, 12)) != []
