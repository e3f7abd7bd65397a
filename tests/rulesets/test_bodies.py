"""Bodies, areas and heights as every game meets them."""

import random
from fractions import Fraction
from itertools import combinations

import pytest

import enfilade
from enfilade.app.game import referee_of
from enfilade.core import knowledge
from enfilade.core.fight import Fight
from enfilade.geometry.lengths import Length
from tests.support.encounters import encounter, refusal

GUNS = {"victory": "rifle", "ranks": "pistol", "ease": "pistol", "bands": "long-rifle"}
SHOT = {"victory": "fire", "ranks": "fire", "ease": "fire", "bands": "attack"}
every_game = pytest.mark.parametrize("game", GUNS)


def scene(game, *others, bodies=True, **layout):
    """A, blue, at 0,0 on squares of 5 ft. The others are name, side, place and further keys."""
    fighters = [
        {"name": name, "side": side, "at": at, "weapon": GUNS[game], **dict(*more)}
        for name, side, at, *more in (("A", "blue", [0, 0]), *others)
    ]
    layout = {"grid": "square", "cell": "5 ft", "bodies": bodies} | layout
    return encounter(game, *fighters, map=layout)


def turn_of_a(subject):
    """A game in which A is about to move."""
    game = enfilade.Game(subject, seed=1)
    for _ in range(30):
        if game.show().next == "A" and not is_refused(game, "A: move to=0,1"):
            return game
        game.act("end" if subject.ruleset.name == "ease" else "pass")
    raise AssertionError("A never gets to move")


def is_refused(game, action):
    try:
        referee_of(game).read(action)
    except enfilade.Refused:
        return True
    return False


@every_game
@pytest.mark.parametrize("diagonals", ["one", "true"])
def test_no_one_passes_an_enemy_in_a_corridor_or_stops_on_anyone(game, diagonals):
    corridor = {"size": [9, 1], "diagonals": diagonals, "cell": 1}
    enemy, friend = [("B", "red", [1, 0])], [("B", "blue", [1, 0]), ("C", "red", [8, 0])]
    for others, to in [(enemy, "2,0"), (enemy, "1,0"), (friend, "1,0")]:
        assert "A has no way" in str(refusal(scene(game, *others, **corridor), f"A: move to={to}"))
        assert enfilade.odds(scene(game, *others, bodies=False, **corridor), f"A: move to={to}")
    assert enfilade.odds(scene(game, *friend, **corridor), "A: move to=2,0")


@every_game
def test_someone_between_is_cover_while_they_are_up(game):
    def measured(*between, **layout):
        subject = scene(game, ("B", "red", [6, 0]), *between, **layout)
        found = enfilade.measure(subject, "A", "B")
        return found.cover, found.seen, found.bodies, found.why

    in_the_open, c = measured(), ("C", "blue", [5, 0])
    cover, *facts = measured(c)
    assert facts == [Fraction(1, 16), ("C",), "C in the way, 94% of the body"]
    assert cover != in_the_open[0]
    assert measured(c, bodies=False) == in_the_open
    assert measured((*c, {"status": {"posture": "prone"}})) == in_the_open


@every_game
def test_someone_who_is_down_is_neither_cover_nor_in_the_way(game):
    subject = scene(game, ("B", "red", [6, 0]), ("C", "red", [1, 0]))
    fight = Fight(subject, subject.start)
    assert (fight.sight(fight["A"], fight["B"]).seen < 1, len(fight.standing(fight["A"]))) == (1, 2)
    fight["C"].down = True
    assert (fight.sight(fight["A"], fight["B"]).seen, len(fight.standing(fight["A"]))) == (1, 1)


@every_game
def test_no_one_is_lost_from_sight_behind_another(game):
    wall = {"from": [20, 20], "to": [20, 21]}
    subject = scene(game, ("B", "red", [6, 0]), ("C", "red", [3, 0]), walls=[wall])
    assert knowledge.traces_for(subject, subject.start, "blue") == {}
    there, back = (enfilade.measure(subject, *ends) for ends in ("AB", "BA"))
    assert (there.line, there.seen, back.line, back.seen) == (True, Fraction(1, 16)) * 2


@every_game
def test_a_hidden_enemy_shows_in_no_view_odds_or_refusal(game):
    def answers(at):
        lurker = ("H", "red", at, {"status": {"hidden": True}})
        subject = scene(game, ("B", "red", [4, 0]), lurker, size=[9, 3], cell=1)
        shot = f"A: {SHOT[game]} B"
        return (
            enfilade.to_json(enfilade.Game(subject, seed=1).show("blue")),
            [enfilade.odds(subject, shot, side=side) for side in ("blue", None)],
            enfilade.odds(subject, "A: move to=2,0"),
            enfilade.measure(subject, "A", "B", side="blue"),
        )

    assert answers([1, 0]) == answers([2, 0]) == answers([3, 0]) == answers([8, 2])


@every_game
@pytest.mark.parametrize(("lurks", "stops"), [([2, 0], (1, 0)), ([1, 0], (0, 0)), ([1, 1], (2, 0))])
def test_a_move_stops_short_of_an_unseen_enemy(game, lurks, stops):
    lurker = ("H", "red", lurks, {"status": {"hidden": True}})
    played = turn_of_a(scene(game, ("B", "red", [30, 9]), lurker, cell=1))
    played.act("A: move to=2,0", side="blue")
    assert played.show().fighters["A"].at == stops


@every_game
def test_the_count_of_diagonals_runs_on_across_a_waypoint(game):
    subject = scene(game, ("B", "red", [30, 9]), diagonals="alternating", cell=1)
    events = turn_of_a(subject).act('A: move to=2,2 through="1,1"')
    (text,) = [event["text"] for event in events if "to 2,2" in event["text"]]
    assert " 3 m" in text or " 3 cells" in text


@every_game
@pytest.mark.parametrize("grid", ["none", "square", "hex"])
def test_no_two_who_are_up_ever_end_a_turn_in_one_place(game, grid):
    """Played at random, in a yard so small that they are always in each other's way."""
    rng = random.Random(1)
    others = [("B", "red", [2, 2]), ("C", "blue", [1, 0]), ("D", "red", [1, 2])]
    lurker = ("H", "red", [1, 1], {"status": {"hidden": True}})
    played = enfilade.Game(scene(game, *others, lurker, grid=grid, size=[4, 3], cell=1), seed=1)
    moves = 0
    for _ in range(60):
        move = f"move to={rng.randrange(4)},{rng.randrange(3)}"
        if is_refused(played, move):
            calm = [one for one in played.legal_actions() if one.split()[1] in ("pass", "end")]
            move = (calm or played.legal_actions())[0]
        moves += "move" in move
        played.act(move)
        up = [one.at for one in played.show().fighters.values() if not one.down]
        assert all(abs(a[0] - b[0]) + abs(a[1] - b[1]) > 0.49 for a, b in combinations(up, 2))
    assert moves > 8


def test_the_count_of_diagonals_runs_on_across_the_moves_of_one_turn_and_no_further():
    played = turn_of_a(scene("ease", ("B", "red", [30, 9]), diagonals="alternating", cell=1))
    moves = ["A: move to=1,1 split=3", "A: move to=2,2", "A: move to=3,3"]
    texts = [played.act(move)[1]["text"] for move in moves]
    while is_refused(played, "A: move to=4,4"):
        played.act("end")
    texts.append(played.act("A: move to=4,4")[1]["text"])
    assert [text.split()[2] for text in texts] == ["1", "2", "1", "1"]


@pytest.mark.parametrize("grid", ["none", "square"])
def test_closing_in_bands_goes_round_another_enemy_and_ends_beside_the_target(grid):
    subject = scene("bands", ("B", "red", [4, 0]), ("C", "red", [2, 0]), grid=grid)
    played = turn_of_a(subject)
    played.act("A: close B outcome=clean")
    assert 0.5 <= enfilade.measure(played, "A", "B").distance_m <= 1.524


def test_a_reserve_who_arrives_where_someone_stands_takes_a_place_beside_them():
    reserve = ("C", "red", [4, 0], {"arrives": "round 2"})
    played = enfilade.Game(scene("victory", ("B", "red", [4, 0]), reserve), seed=1)
    played.act("pass")
    played.act("pass")
    assert enfilade.measure(played, "B", "C").cells == 1


def test_an_area_holds_those_who_are_up_within_it_and_not_sealed_off():
    corners = [[2, -1], [4, -1], [4, 2], [2, 2], [2, -1]]
    room = [{"from": corners[n], "to": corners[n + 1]} for n in range(4)]
    others = [
        ("B", "red", [1, 0]),
        ("C", "red", [3, 0]),
        ("D", "red", [1, 3]),
        ("E", "red", [1, 2]),
    ]
    subject = scene("victory", *others, walls=room)
    fight = Fight(subject, subject.start)
    caught = fight.area((1, 0), Length.parse("10 ft"))
    assert [(one.name, gap.cells, sight.exposed) for one, gap, sight in caught] == [
        ("A", 1, 1),
        ("B", 0, 1),
        ("E", 2, 1),
    ]
    fight["A"].down = True
    assert [one.fighter.name for one in fight.area((1, 0), Length.parse("5 ft"))] == ["B"]


def test_one_who_stands_level_with_the_top_of_a_wall_goes_straight_over_it():
    wall = {"from": [2, -3], "to": [2, 4], "height": "10 ft"}
    others = [("B", "red", [4, 0]), ("C", "blue", [0, 0], {"elevation": "10 ft"})]
    subject = scene("victory", *others, walls=[wall])
    assert enfilade.measure(subject, "C", "B").walk_m == 4 * 1.524
    assert enfilade.measure(subject, "A", "B").walk_m > 6 * 1.524
