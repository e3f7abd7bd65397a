import csv
import io
from fractions import Fraction

import pytest
from msgspec.structs import replace

import enfilade
from enfilade.app.studies import balancing
from enfilade.app.studies.comparing import Change, compare
from enfilade.app.studies.grids import read_axis
from enfilade.app.studies.simulating import simulate
from enfilade.app.studies.study import Interrupted
from enfilade.app.studies.sweeping import sweep
from enfilade.formats.encounter.loading import with_settings
from enfilade.reports import sweep_output
from tests.support.skirmishes import duel

QUICK = {"seed": 1, "workers": 1}
SHOOT = "fighters.Ada.stats.shoot"


@pytest.mark.parametrize(
    ("listed", "values"),
    [
        ("1..4", [1, 2, 3, 4]),
        ("0..100:50", [0, 50, 100]),
        ("-2..3:2", [-2, 0, 2]),
        ("0.1..0.3:0.1", [0.1, 0.2, 0.3]),
        ("10ft..30ft:10", ["10 ft", "20 ft", "30 ft"]),
        ("none, light,none", ["none", "light"]),
        ("[5,0],[9,1]", [[5, 0], [9, 1]]),
        ('"a,b",true,7', ["a,b", True, 7]),
    ],
)
def test_values(listed, values):
    axis = read_axis(f"a.b={listed}", duel())
    assert [axis.value(text) for text in axis.texts] == values


@pytest.mark.parametrize(
    ("vary", "words"),
    [
        ([], "one or two"),
        ([SHOOT], "expected PATH=A..B"),
        ([f"{SHOOT}="], "expected PATH=A..B"),
        ([f"{SHOOT}=1.."], "expected PATH=A..B"),
        ([f"{SHOOT}=5..1"], "did you mean 1..5"),
        ([f"{SHOOT}=1..5:0"], "a step above 0"),
        ([f"{SHOOT}=1..999999999999"], "999,999,999,999 points"),
        ([f"{SHOOT}=1..100", "fighters.Bo.armour=1..100"], "10,000 points"),
        ([f"{SHOOT}=1..2", f"{SHOOT.upper()}=3..4"], "given twice"),
        ([f"{SHOOT}=9..11"], "shoot=11"),
        (["fighters.Ada.stats.shot=1..2"], "did you mean .shoot"),
        (["fighters.Adda.armour=1..2"], "did you mean .Ada"),
        (["rules.precise.gaol=1..2"], "did you mean .goal"),
    ],
)
def test_a_bad_grid_is_refused_before_any_work(vary, words):
    def progress(done, total):
        pytest.fail("work began")

    with pytest.raises(enfilade.InputError, match=words):
        sweep(duel(), vary, progress=progress)


def test_exact_rows():
    # No Get Down and a goal of 7 + shoot: any success hits at short range.
    fight = duel(bo={"status": {"aware": False}})
    rows = sweep(fight, f"{SHOOT}=2..4", odds="Ada: fire Bo").rows
    assert [row.values for row in rows] == [{SHOOT: 2}, {SHOOT: 3}, {SHOOT: 4}]
    assert [row.targets["Bo"].hit * 216 for row in rows] == [81, 108, 135]


def test_a_refused_point_is_a_row_and_a_grid_of_them_an_error():
    result = sweep(duel(), "fighters.Ada.loaded=0,1", odds="Ada: fire Bo")
    assert [bool(row.refused) for row in result.rows] == [True, False]
    assert sweep_output.chances(result)["Bo hit"][0] is None
    with pytest.raises(enfilade.Refused):
        sweep(duel(), "fighters.Ada.loaded=0,1", odds="Ada: snapshot Bo")


def test_each_sampled_row_is_that_simulation():
    result = sweep(duel(), [f"{SHOOT}=3,9", "fighters.Bo.armour=0,6"], fights=300, **QUICK)
    assert [list(row.values.values()) for row in result.rows] == [[3, 0], [3, 6], [9, 0], [9, 6]]
    alone = simulate(with_settings(duel(), [f"{SHOOT}=3", "fighters.Bo.armour=6"]), 300, **QUICK)
    assert result.rows[1].wins == alone.wins


def test_an_interrupted_sweep_keeps_its_rows():
    def interrupt(done, total):
        if done >= 50:
            raise KeyboardInterrupt

    with pytest.raises(Interrupted) as raised:
        sweep(duel(), f"{SHOOT}=3..9", fights=50, progress=interrupt, **QUICK)
    assert [row.fights for row in raised.value.partial.rows] == [50]


def test_csv_holds_no_formula():
    fight = duel(ada={"side": "=cmd()"})
    result = sweep(fight, ['name="@SUM(1)"', "rules.precise.goal=-1"], fights=20, **QUICK)
    head, row = csv.reader(io.StringIO(sweep_output.as_csv(result).lstrip("\ufeff")))
    assert (head[2], row[0], row[1]) == ("'=cmd() wins", "'@SUM(1)", "-1")
    assert float(row[2]) == result.rows[0].wins["=cmd()"] / 20


def test_balance_finds_the_nearest_of_a_long_range_without_trying_it_all(monkeypatch):
    monkeypatch.setattr(balancing, "TRIED_AT_ONCE", 3)
    vary, options = "weapons.gun.goal=-8..4", {"fights": 1000, **QUICK}
    fight = duel(ada={"weapon": "gun"}, sections={"weapons": {"gun": {"like": "heavy-revolver"}}})
    rows = sweep(fight, vary, **options).rows
    nearest = min(rows, key=lambda row: abs(row.wins["blue"] - 300))
    found = balancing.balance(fight, vary, "Blue", 0.3, **options)
    assert {found.path: found.value} == nearest.values
    assert len(found.rows) < len(rows)


def test_balance_says_when_the_target_is_out_of_reach():
    found = balancing.balance(duel(), f"{SHOOT}=1..3", "blue", 0.99, fights=500, **QUICK)
    assert (found.setting, found.reached) == (f"{SHOOT}=3", False)


def test_compare_shows_the_change_and_what_it_does():
    before = duel(bo={"status": {"aware": False}}, stats={"dexterity": 5, "shoot": 3})
    after = with_settings(before, ["rules.precise.goal=3", "fighters.Bo.armour=9"])
    result = compare(before, after, odds="Ada: precise Bo", fights=2000, **QUICK)
    assert result.changes == (
        Change("rules.precise.goal", 2, 3),
        Change("fighters.Bo.armour", None, 9),
    )
    (odds,) = result.odds
    assert (odds.a.hit, odds.b.hit) == (Fraction(1, 2), Fraction(5, 8))
    assert result.gains["blue"].high < 0 < result.gains["red"].low
    assert result.a == replace(simulate(before, 2000, **QUICK), notes=())


@pytest.mark.parametrize("name", ["crossroads", "standoff", "overwatch", "ford"])
def test_compare_finds_attacks_to_show_in_every_ruleset(name):
    encounter = enfilade.load(name)
    result = compare(encounter, encounter, fights=1, rounds=1, engine="plain", **QUICK)
    assert result.odds
    assert all(change.a == change.b for change in result.odds)
    assert not result.changes


def test_a_star_stands_for_every_weapon_each_with_its_own_rounds():
    own = ["weapons.45={ like = 'rifle' }", "fighters.Ada.weapon=smg", "fighters.Ada.loaded=19"]
    encounter = enfilade.load("crossroads", own)
    rows = enfilade.sweep(encounter, "fighters.Ada.weapon=*", odds="Ada: snapshot Bo").rows
    tried = [row.values["fighters.Ada.weapon"] for row in rows]
    assert tried == [*encounter.weapons]
    assert {"derringer", "45"} <= set(tried)
    with pytest.raises(enfilade.InputError, match="every weapon"):
        enfilade.sweep(encounter, "fighters.Ada.spare=*")


def test_balance_finds_how_many_guards(cli):
    guards = [
        "--set",
        "fighters.red.weapon=",
        "--set",
        "fighters.Bo.name=Guard",
    ]  # They cannot win.
    vary = ["--vary", "fighters.Guard.count=2..4", "--target", "red=90%"]
    found = cli("balance", "crossroads", *guards, *vary, "-n", 5, "--rounds", 2, "--json").json
    assert [row["values"] for row in found["rows"]] == [
        {"fighters.Guard.count": n} for n in (2, 3, 4)
    ]
    assert not found["reached"]
