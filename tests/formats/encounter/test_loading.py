from fractions import Fraction

import pytest

import enfilade
from tests.support.encounters import lines

DUEL = """
format = 1
ruleset = "victory"
[[fighters]]
name = "Ada"
side = "blue"
at = [0, 0]
weapon = "smg"
[[fighters]]
name = "Sgt. Bo"
side = "red"
at = [10, 0]
"""
SHOT = 'Ada: precise "Sgt. Bo"'


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL)
    return path


def problems(source, *settings):
    with pytest.raises(enfilade.InputError) as raised:
        enfilade.load(source, settings)
    return raised.value.problems


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("nmae=x", 'unknown key "nmae"; did you mean "name"?'),
        ("format=2", "a newer Enfilade"),
        ("ruleset=victry", 'did you mean "victory"?'),
        ("options.stray_shots=alway", 'options.stray_shots: unknown value "alway"; did you mean'),
        (
            "fighters.Ada.stats.shot=3",
            'fighters.Ada.stats: unknown stat "shot"; did you mean "shoot"',
        ),
        ("fighters.Ada.stats.shoot=11", "fighters.Ada.stats.shoot: expected 1 to 10, found 11"),
        ("fighters.Ada.stats.shoot=true", "expected a whole number, found true"),
        ("fighters.Ada.stats.firearms=9", "it belongs to ease, not victory"),
        ("fighters.Ada.status.steadied=true", "it belongs to ranks, not victory"),
        ('fighters.Ada.plan=["aim"]', "it belongs to ease and ranks, not victory"),
        ("fighters.Ada.weapon=smgg", 'did you mean "smg"?'),
        ("fighters.Ada.loaded=21", "found 21, but the smg holds 20"),
        ("fighters.Ada.spare=-1", "expected 0 or more"),
        ("fighters.Ada.armour=101", "expected 0 to 100"),
        ("fighters.Ada.at=[1]", "expected a list of 2"),
        ("fighters.Ada.at=[nan, 0]", "expected a number"),
        ("fighters.Ada.side=", 'the key "side" is missing'),
        ("fighters.Ada.name=SGT. BO", "two fighters are named"),
        ("fighters.Adda.at=[1,1]", 'did you mean "Ada"?'),
        ("weapons.gun.dice=5", 'weapons.gun: the key "range" is missing'),
        ("weapons.gun.like=gun", "is like itself"),
        ('weapons.smg.range=["5 parsecs", 9]', "weapons.smg.range[0]"),
        ("weapons.smg.range=[9, 5]", "must not be longer"),
        ("rules.precis.goal=1", 'unknown rule "precis"; did you mean "precise"?'),
        ("rules.precise.gaol=1", 'did you mean "goal"?'),
        ("rules.order.first=1", "no numbers to override"),
        ("map.image=../secret.png", "map.image"),
        ("cover", "expected PATH=VALUE"),
    ],
)
def test_a_problem_is_named_with_what_would_do(duel, setting, message):
    assert message in "\n".join(problems(duel, setting))


def test_every_problem_is_listed_once_with_the_file(duel):
    found = problems(duel, "weapons.smg.dice=-1", "fighters.Ada.stats.x=1", "map.grid=round")
    assert len(found) == 3
    assert all(problem.startswith(f"{duel}: ") for problem in found)


def test_a_near_miss_of_an_example_is_suggested():
    assert 'did you mean "crossroads"' in problems("crosroads")[0]


@pytest.mark.parametrize(
    "setting",
    [
        "fighters.Sgt. Bo.status.cover=heavy",
        'FIGHTERS."sgt. bo".Status.Cover="Heavy"',
        "fighters[1].status={ cover = 'heavy' }",
    ],
)
def test_a_path_can_be_spelt_in_many_ways(duel, setting):
    assert lines(enfilade.load(duel, [setting]), SHOT)["victory.cover"] == -3


def test_includes_share_rules_and_gear_and_the_file_wins(duel, tmp_path):
    (tmp_path / "house").mkdir()
    (tmp_path / "house/gear.toml").write_text("[weapons.smg]\ngoal = 1\n")
    (tmp_path / "house/all.toml").write_text(
        'include = ["gear.toml"]\n[rules]\nprecise.goal = 5\nrange.vp = [0, 1, 2]\n'
    )
    duel.write_text(f'include = ["house/all.toml"]\n{DUEL}[rules.precise]\ngoal = 3\n')
    odds = enfilade.odds(enfilade.load(duel), SHOT)
    assert odds.targets["Sgt. Bo"].hit == Fraction(160, 216)  # Goal 5 + 3 + 1 + 3.
    assert "Overridden by this encounter: victory.precise, victory.range." in odds.assumptions


def test_a_cycle_of_includes_is_an_error(duel, tmp_path):
    (tmp_path / "house.toml").write_text('include = ["duel.toml"]')
    duel.write_text(f'include = ["house.toml"]\n{DUEL}')
    assert "duel.toml → house.toml → duel.toml" in problems(duel)[0]


@pytest.mark.parametrize("ruleset", ["victory", "ranks", "ease", "bands"])
def test_the_starter_of_each_ruleset_plays(tmp_path, ruleset):
    path = tmp_path / "first.toml"
    path.write_text(enfilade.starter(ruleset), encoding="utf-8")
    assert any(e["type"] == "hit" for e in enfilade.Game(enfilade.load(path), seed=1).finish())


def test_the_fighters_of_the_usual_starter_can_shoot():
    encounter = enfilade.loads(enfilade.starter())
    for shooter, target in (("Ada", "Bo"), ("Bo", "Ada")):
        assert enfilade.odds(encounter, [f"{shooter}: fire {target}"]).targets[target].hit > 0.5


@pytest.mark.parametrize("ruleset", ["victory", "ranks", "ease", "bands"])
def test_every_number_of_a_ruleset_can_be_overridden_with_itself(tmp_path, ruleset):
    from enfilade.formats.encounter.building import build

    given = {r.id.partition(".")[2]: r.numbers for r in enfilade.rules(ruleset) if r.numbers}
    assert len(given) > 5
    assert build({"ruleset": ruleset, "rules": given}, "test").overridden == frozenset()


def test_check_lists_problems_and_show_needs_no_game(duel):
    assert enfilade.check(duel) == []
    assert len(enfilade.check(duel, ["map.grid=round", "fighters.Ada.spare=-1"])) == 2
    assert enfilade.show(enfilade.load(duel), side="red").next == "Ada"
