import random

import pytest

import enfilade
from enfilade.agents.useful_places import useful_places
from enfilade.app.measure import measure
from enfilade.app.queries import position
from enfilade.core.fight import Fight
from tests.support.encounters import encounter

GRIDS = ["none", "square", "hex"]
PRONE = {"status": {"posture": "prone"}}


def wall(x1, y1, x2, y2, **keys):
    return {"from": [x1, y1], "to": [x2, y2], **keys}


def duel(a, b, *walls, ada=None, bo=None, **layout):
    """Ada acts first."""
    stats = {"dexterity": 9, "shoot": 8}
    return encounter(
        "victory",
        {"name": "Ada", "side": "blue", "at": a, "weapon": "rifle", "stats": stats} | (ada or {}),
        {"name": "Bo", "side": "red", "at": b, "weapon": "rifle"} | (bo or {}),
        map={"grid": "square", "walls": list(walls)} | layout,
    )


def after_one_choice(subject):
    game = enfilade.Game(subject, seed=1)
    game.auto()
    return game


def fires_within(subject, rounds):
    """Whether Ada shoots in time while Bo does nothing."""
    game = enfilade.Game(subject, seed=1)
    while game.show().round <= rounds:
        events = game.auto() if game.show().next == "Ada" else game.act("Bo: pass")
        if any(event["type"] == "fired" for event in events):
            return True
    return False


def test_a_fighter_in_the_open_takes_cover_and_keeps_its_shot():
    game = after_one_choice(duel([0, 0], [14, 0], wall(3, 2, 3, 5, height=1.1)))
    assert measure(game, "Bo", "Ada").stopped >= 0.5
    assert measure(game, "Ada", "Bo").cover == "none"


def test_a_fighter_on_a_long_way_stops_behind_a_wall_if_that_loses_no_time():
    low = wall(8, 2, 8, 5, height=1.1)
    fighters = [
        {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "rifle", "orders": "go gate"},
        {"name": "Bo", "side": "red", "at": [30, 3], "weapon": "rifle", "stats": {"dexterity": 1}},
    ]
    gate = {"gate": {"centre": [14, 0], "radius": 2}}
    subject = encounter("victory", *fighters, map={"grid": "square", "walls": [low]}, places=gate)
    assert measure(subject, "Bo", "Ada").stopped == 0
    game = after_one_choice(subject)
    assert game.show().fighters["Ada"].at[0] == 7
    assert measure(game, "Bo", "Ada").stopped >= 0.5


def test_a_fighter_whose_cover_is_stated_has_no_reason_to_move():
    subject = duel(
        [0, 0], [14, 0], wall(3, 2, 3, 5, height=1.1), ada={"status": {"cover": "light"}}
    )
    assert after_one_choice(subject).show().fighters["Ada"].at == (0, 0)


def test_a_fighter_who_cannot_hit_through_cover_leaves_its_own_to_flank():
    walls = wall(1, -1, 1, 2, height=1.1), wall(7, -2, 7, 3, height=1.1)
    subject = duel(
        [0, 0],
        [7, 0],
        *walls,
        ada={"stats": {"dexterity": 6, "shoot": 1}, "status": {"serious": 2}},
        bo={"stats": {"dexterity": 1}},
    )
    assert all(odds.targets["Bo"].hit == 0 for odds in enfilade.attacks(subject, "Ada", "Bo"))
    assert measure(after_one_choice(subject), "Ada", "Bo").cover == "none"


def test_a_fighter_in_range_on_an_open_field_stands_and_shoots():
    game = after_one_choice(duel([0, 0], [30, 0], grid="none", ada=PRONE))
    assert game.show().fighters["Ada"].at == (0, 0)
    assert game.show().fighters["Ada"].loaded < 8


@pytest.mark.parametrize("grid", GRIDS)
def test_an_enemy_who_sits_in_a_shut_room_is_found(grid):
    room = [wall(20.5, -3.5, 26.5, -3.5), wall(20.5, -3.5, 20.5, 3.5), wall(20.5, 3.5, 26.5, 3.5)]
    back = [wall(26.5, -3.5, 26.5, 1.5), wall(26.5, 1.5, 26.5, 3.5, door="closed")]
    assert fires_within(duel([0, 0], [22, -2], *room, *back, wall(9.5, -8, 9.5, 8), grid=grid), 25)


@pytest.mark.parametrize("grid", GRIDS)
def test_an_enemy_who_lies_behind_a_low_wall_is_found(grid):
    low = wall(2, 9.6, 12, 9.6, height=1.5)
    assert fires_within(duel([6, 2], [6, 10], low, bo=PRONE, grid=grid, size=[16, 14]), 25)


def test_an_enemy_who_slips_out_of_sight_is_followed():
    game = enfilade.Game(duel([0, 0], [20, 0], wall(19, 2, 19, 12), wall(19, 2, 30, 2)), seed=1)
    game.act("Ada: pass")
    game.act("Bo: move to=18,1")
    game.set("fighters.Bo.at=[21,4]")
    assert not measure(game, "Ada", "Bo").line
    for _ in range(20):
        game.auto() if game.show().next == "Ada" else game.act("Bo: pass")
        if measure(game, "Ada", "Bo").line:
            return
    pytest.fail("Ada never found Bo")


def maze(rng, across, down, room=4):
    """Rooms joined as a tree, by gaps and shut doors."""
    group = {(x, y): (x, y) for x in range(across) for y in range(down)}
    sides = [(a, b) for a in group for b in ((a[0] + 1, a[1]), (a[0], a[1] + 1)) if b in group]
    rng.shuffle(sides)
    walls = []
    for a, b in sides:
        (x, y), (dx, dy) = (b[0] * room, b[1] * room), (b[1] - a[1], b[0] - a[0])
        ends = [(x + dx * n, y + dy * n) for n in (0, 1, 2, room)]
        walls += [wall(*ends[0], *ends[1]), wall(*ends[2], *ends[3])]
        if group[a] == group[b]:
            walls.append(wall(*ends[1], *ends[2]))
            continue
        group = {cell: group[a] if own == group[b] else own for cell, own in group.items()}
        if rng.random() < 0.5:
            walls.append(wall(*ends[1], *ends[2], door="closed"))
    return walls


@pytest.mark.parametrize("grid", GRIDS[:2])
@pytest.mark.parametrize("seed", range(3))
def test_two_sides_at_the_ends_of_a_maze_come_to_a_fight(grid, seed):
    walls = maze(random.Random(seed), 4, 3)
    game = enfilade.Game(duel([1, 1], [14, 10], *walls, grid=grid, size=[16, 12]), seed=seed)
    game.finish()
    assert game.over


def test_a_side_acts_and_sees_alike_whatever_unknown_enemies_do():
    rng, seen = random.Random(0), set()
    for _ in range(6):
        bo, di = rng.sample([[x, y] for x in range(15, 19) for y in (0, 1, 3)], 2)
        settings = [f"fighters.Bo.at={bo}", f"fighters.Di.at={di}"]
        game = enfilade.Game(enfilade.load("warehouse", settings), seed=1)
        game.auto()
        game.act("Cy: pass")
        game.act(rng.choice(["Bo: kneel", "Bo: prone", "Bo: move to=17,2"]))
        game.act(rng.choice(["Di: pass", "Di: head-down", "Di: move to=18,2"]))
        seen.add(repr((game.show("blue"), game.legal_actions("blue"), game.events("blue"))))
    assert len(seen) == 1


def test_the_solvers_places_are_few_legal_and_of_each_kind():
    subject = duel([0, 0], [16, 0], wall(3, 2, 3, 5, height=1.1), wall(-2, -6, 2, -3))
    fight = Fight(*position(subject))
    firing, safest, closing = places = useful_places(fight, fight["Ada"])
    assert measure(subject, "Bo", firing).exposed < measure(subject, firing, "Bo").exposed == 1
    assert not measure(subject, "Bo", safest).line
    assert measure(subject, "Bo", closing).cells == 16 - 10  # a stride is 15 m
    for x, y in places:
        enfilade.Game(subject, seed=1).act(f"Ada: move to={x},{y}")


@pytest.mark.parametrize("ruleset", ["victory", "ranks", "ease", "bands"])
def test_the_warehouse_starts_out_of_sight_and_comes_to_an_end(ruleset):
    game = enfilade.Game(enfilade.load("warehouse", [f"ruleset={ruleset}"]), seed=1)
    assert set(game.show("blue").fighters) == {"Ada", "Cy"}
    game.finish()
    assert game.over
