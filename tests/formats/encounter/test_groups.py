"""Counted fighters, groups, and the paths that name several at once."""

import itertools
import math

import pytest

import enfilade
from enfilade import Game, InputError
from enfilade.core.fight import Fight
from tests.support.encounters import state_of

GUARDS = """
ruleset = "victory"
weapons.stub = { dice = 3, range = [10, 20], capacity = 6 }
weapons.long = { dice = 6, range = [40, 60], capacity = 9 }
[[fighters]]
name = "Ada"
side = "blue"
at = [0, 0]
weapon = "long"
[[fighters]]
name = "Guard"
count = 3
group = "mooks"
side = "red"
at = [10, 5]
weapon = "stub"
loaded = 4
status = { posture = "kneeling" }
[[fighters]]
name = "Dog"
group = "Mooks"
side = "red"
at = [20, 5]
[[fighters]]
name = "Boss"
side = "red"
at = [22, 5]
"""
EVERYONE = ("Ada", "Guard 1", "Guard 2", "Guard 3", "Dog", "Boss")


@pytest.fixture
def load(tmp_path):
    (tmp_path / "guards.toml").write_text(GUARDS)
    return lambda *settings: enfilade.load(tmp_path / "guards.toml", settings)


def each(encounter, field):
    fight = Fight(encounter, encounter.start)
    return {name: getattr(fight[name], field) for name in encounter.names}


def having(encounter, field, value):
    return [name for name, found in each(encounter, field).items() if found == value]


def guards_places(encounter):
    return [each(encounter, "at")[name] for name in encounter.groups["Guard"]]


def test_a_count_is_that_many_alike_and_a_group(load):
    encounter = load()
    assert encounter.names == EVERYONE
    assert encounter.groups == {"Guard": EVERYONE[1:4], "mooks": EVERYONE[1:5]}
    assert having(encounter, "loaded", 4) == list(EVERYONE[1:4])
    assert load("fighters.Guard.count=1").names == ("Ada", "Guard 1", "Dog", "Boss")


@pytest.mark.parametrize(
    ("who", "named"),
    [
        ("Guard", EVERYONE[1:4]),
        ("1", EVERYONE[1:4]),
        ("mooks", EVERYONE[1:5]),
        ("RED", EVERYONE[1:]),
        ('"Guard 2"', ["Guard 2"]),
        ("guard-3", ["Guard 3"]),
    ],
)
def test_a_path_names_a_fighter_a_group_or_a_side(load, who, named):
    setting = f"fighters.{who}.status.posture=prone"
    assert having(load(setting), "posture", "prone") == list(named)
    assert load(f"fighters.{who}=").names == tuple(n for n in EVERYONE if n not in named)
    game = Game(load(), seed=1)
    game.set(setting)
    assert [n for n, one in game.show().fighters.items() if one.posture == "prone"] == list(named)


def test_a_fighters_own_name_wins_and_a_group_called_as_a_side_is_refused(load):
    renamed = load("fighters.Boss.name=Red", "fighters.red.status.posture=prone")
    assert having(renamed, "posture", "prone") == ["Red"]
    with pytest.raises(InputError, match="both a group and a side"):
        load("fighters.Dog.group=red", "fighters.red.spare=1")


def test_one_member_keeps_its_own_values_until_the_group_is_set(load):
    own = ['fighters."Guard 2".spare=1', 'fighters."Guard 2".status.posture=']
    more = load(*own, "fighters.Guard.count=5")
    assert having(more, "spare", 1) == ["Guard 2"]
    assert having(more, "posture", "kneeling") == ["Guard 1", "Guard 3", "Guard 4", "Guard 5"]
    assert having(load(*own, "fighters.Guard.spare=7"), "spare", 7) == list(EVERYONE[1:4])
    assert "members.2: unused" in load(*own, "fighters.Guard.count=1").warnings[0]


def test_a_member_who_changed_sides_is_not_set_with_the_old_side(load):
    encounter = load('fighters."Guard 2".side=blue', "fighters.blue.spare=1")
    assert having(encounter, "spare", 1) == ["Ada", "Guard 2"]


def test_a_table_under_a_new_name_adds_a_fighter(load):
    assert load('fighters.Gil={ side = "red", at = [9, 9] }').names == (*EVERYONE, "Gil")
    with pytest.raises(InputError, match='did you mean "Boss"'):
        load("fighters.Bos.stats={ shoot = 3 }")


def test_an_edit_of_one_member_in_play_leaves_the_others_alone(load):
    game = Game(load(), seed=1)
    before = game.show().fighters
    game.set('fighters."Guard 1".at=[3, 3]')
    game.set('fighters."Guard 2".weapon=long')
    after = game.show().fighters
    assert (after["Guard 1"].at, after["Guard 2"].loaded) == ((3, 3), 9)
    assert after["Guard 2"].at == before["Guard 2"].at
    assert (after["Guard 3"].at, after["Guard 3"].loaded) == (before["Guard 3"].at, 4)


@pytest.mark.parametrize(("grid", "count"), [("none", 5), ("square", 5), ("hex", 7)])
def test_they_stand_on_the_nearest_places(load, grid, count):
    places = guards_places(load(f"map.grid={grid}", f"fighters.Guard.count={count}"))
    ring = {(11, 5), (9, 5), (10, 6), (10, 4)} | ({(11, 4), (9, 6)} if grid == "hex" else set())
    assert (places[0], set(places[1:])) == ((10, 5), ring)


@pytest.mark.parametrize("grid", ["none", "square", "hex"])
def test_they_keep_off_taken_places_and_on_the_map(load, grid):
    encounter = load(
        f"map.grid={grid}",
        "map.size=[30, 6]",
        "fighters.Boss.at=[10, 5]",
        "fighters.Guard.count=40",
    )
    places = list(each(encounter, "at").values())
    assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) >= 1
    assert all(map(encounter.terrain.layout.contains, places))


def walls(*corners, more=""):
    lines = (
        f"{{ from = {list(a)}, to = {list(b)}{more} }}" for a, b in itertools.pairwise(corners)
    )
    return f"map.walls=[{', '.join(lines)}]"


@pytest.mark.parametrize("more", ["", ", height = 1", ', door = "closed"'])
def test_they_stay_on_their_side_of_a_wall(load, more):
    wall = walls((11, 3), (11, 8), more=more)
    places = guards_places(load("map.grid=square", wall, "fighters.Guard.count=25"))
    assert not [(x, y) for x, y in places if x >= 11 and 3 <= y < 8]


def test_a_room_holds_only_so_many(load):
    room = ["map.grid=square", walls((9, 4), (12, 4), (12, 6), (9, 6), (9, 4))]
    places = guards_places(load(*room, "fighters.Guard.count=6"))
    assert set(places) == set(itertools.product((9, 10, 11), (4, 5)))
    with pytest.raises(InputError, match=r"Guard\.count: found 7, but there is room for only 6"):
        load(*room, "fighters.Guard.count=7")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("fighters.Guard.count=0", "Guard.count: expected 1 to 500, found 0"),
        ("fighters.Guard.count=501", "Guard.count: expected 1 to 500, found 501"),
        ("fighters.Guard.count=498", "more than the limit of 500"),
        ("fighters.Guard.count=2.5", "Guard.count: expected a whole number"),
        ("fighters.Guard.count=true", "Guard.count: expected a whole number"),
        ("fighters.Guard.weapon=lnog", 'Guard.weapon: unknown weapon "lnog"'),
        ("fighters.Boss.name=guard 2", 'two fighters are named "guard 2"'),
        ("fighters.Boss.name=Guard", 'two fighters are named "Guard"'),
        ("fighters.Boss.group=3", "Boss.group: expected text"),
        ("fighters.Boss.members.1.spare=3", "only a fighter with a `count`"),
        ("fighters.rde.spare=3", 'did you mean "red"'),
    ],
)
def test_a_mistake_is_told_once(load, setting, message):
    with pytest.raises(InputError) as raised:
        load(setting)
    (problem,) = raised.value.problems
    assert message in problem


def test_a_warning_is_no_problem(load, cli, tmp_path, caplog):
    path, setting = tmp_path / "guards.toml", "fighters.Guard.members.9.spare=1"
    assert enfilade.check(path, [setting]) == []
    assert cli("check", path, "--set", setting, "--json").json["warnings"] == [
        *load(setting).warnings
    ]
    assert "members.9: unused" in caplog.text
    said = cli("check", path, "--set", setting).out
    assert "1 warning" in said
    assert "no problems" not in said


def test_two_sides_a_keystroke_apart_are_a_warning(load):
    (warning,) = load("fighters.Boss.side=red.").warnings
    assert '"red" and "red." are different sides' in warning


def test_the_rounds_of_a_carried_weapon_can_be_set_in_play(load):
    game = Game(load("fighters.Guard.carries=['long']"), seed=1)
    game.set('fighters."Guard 2".carries=[{ weapon = "long", loaded = 1 }]')
    game.set('fighters."Guard 2".carries=["stub", "long"]')
    rounds = [[arm.loaded for arm in state_of(game, f"Guard {n}").stowed] for n in (1, 2)]
    assert rounds == [[9], [6, 1]]
