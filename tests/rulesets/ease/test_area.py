from fractions import Fraction

import icepool
import pytest

import enfilade
from tests.support.ease import ada, bo, fight, game, wall
from tests.support.encounters import lines, play, refusal, state_of

pytestmark = pytest.mark.rule("ease.area-fire")
QUALITIES = {1: Fraction(4, 100), 2: Fraction(6, 100), 3: Fraction(10, 100), 4: Fraction(20, 100)}
"""At a Success Chance of 40."""
ONE_IN_QR = sum(chance / quality for quality, chance in QUALITIES.items())


def gunner():
    return ada(weapon="smg")


def test_per_person_everyone_in_the_zone_is_hit_one_time_in_qr_however_they_hide():
    dodger = bo({"motion": "zigzag", "concealed": True, "presents": "sliver"})
    others = ada(name="Cy", at=[10, 2]), bo(name="Di", at=[10, 2.1])
    crowd = fight(gunner(), dodger, *others, options={"area": "per-person"})
    targets = enfilade.odds(crowd, "Ada: area 10,0").targets
    assert {name: odds.hit for name, odds in targets.items()} == {"Bo": ONE_IN_QR, "Cy": ONE_IN_QR}
    assert targets["Bo"].down == ONE_IN_QR / 10
    assert targets["Bo"].wounds["2 wounds"] == ONE_IN_QR * 3 / 10
    assert "Di" in enfilade.odds(crowd, "Ada: area 10,0 radius=3").targets


def crowd_of(count, shooter, **sections):
    people = (bo(name=f"P{n}", at=[30, 9 + 6 * (n % 4 - 1.5) + n // 4 / 10]) for n in range(count))
    return fight(shooter, *people, **sections)


@pytest.mark.parametrize(("people", "rounds"), [(1, 1), (1, 20), (2, 3), (4, 1), (8, 20), (1, 60)])
def test_one_round_in_qr_finds_someone_and_the_rounds_are_shared_evenly(people, rounds):
    # A machine gun's +1 and the GM's −1 cancel. Its Damage Class of 11 does 5, 4, 2 or 1 wounds.
    wounds = icepool.Die([5, 4, 2, 2, 2, 1, 1, 1, 1, 1])
    hit = down = 0
    for quality, chance in QUALITIES.items():
        finds = icepool.coin(1, quality * people)
        hit += chance * (1 - finds.probability(False) ** rounds)
        down += chance * (rounds @ finds.if_else(wounds, 0)).probability(">=", 4)
    scene = crowd_of(people, ada(weapon="machine-gun"))
    targets = enfilade.odds(scene, f"Ada: area 30,9 radius=10 rounds={rounds} mod=-1").targets
    assert [(odds.hit, odds.down) for odds in targets.values()] == [(hit, down)] * people


@pytest.mark.parametrize("area", ["per-round", "per-person"])
def test_one_arrow_strikes_one_person_and_anyone_as_likely_as_another(area):
    scene = crowd_of(4, ada(weapon="bow"), options={"area": area})
    for seed in range(10):
        events = enfilade.Game(scene, seed=seed).act("Ada: area 30,9 radius=10 mod=11")
        assert [event["type"] for event in events].count("hit") <= 1
    tries = 4 if area == "per-person" else 1
    anyone = sum(p * (1 - (1 - Fraction(1, qr)) ** tries) for qr, p in QUALITIES.items())
    targets = enfilade.odds(scene, "Ada: area 30,9 radius=10").targets
    assert [odds.hit for odds in targets.values()] == [anyone / 4] * 4


@pytest.mark.parametrize("area", ["per-round", "per-person"])
def test_a_round_that_has_hit_is_no_danger_to_whoever_comes_later(area):
    table = game(gunner(), bo(name="Cy", at=[10, -3]), bo(), options={"area": area})
    play(table, "Ada: area 10,0 rounds=1", 1, 10, 1)
    play(table, "Ada: end")
    play(table, "Cy: move to=10,-1")
    assert (table.show().question.kind, table.show().notes) == ("turn", ())
    assert (state_of(table, "Bo").wounds, state_of(table, "Cy").wounds) == (1, 0)


def test_whoever_comes_later_faces_a_share_of_the_rounds_that_are_left():
    table = game(gunner(), bo(name="Cy", at=[10, -3]), bo())
    play(table, "Ada: area 10,0 rounds=3", 10, [1, 2, 2], 10, 1)
    assert table.show().notes == ("Ada beats 2 m round 10,0 at QR2, with 2 rounds left",)
    assert enfilade.odds(table, "Cy: move to=10,-1").targets["Cy"].hit == 1 - Fraction(3, 4) ** 2


def test_someone_sealed_off_from_the_centre_is_not_at_risk():
    beside = {"walls": [{"from": [5, 1], "to": [15, 1], "material": "brick"}]}
    scene = fight(ada(weapon="smg", at=[0, 1]), bo(), bo(name="Cy", at=[10, 1.8]), map=beside)
    assert set(enfilade.odds(scene, "Ada: area 10,0").targets) == {"Bo"}


def test_a_zone_does_not_tell_its_shooter_of_a_hit_on_someone_unseen():
    table = game(gunner(), bo({"hidden": True}), bo(name="Cy", at=[30, 0]))
    play(table, "Ada: area 10,0 rounds=1", 1, 10, 1)
    assert (table.show().notes, len(table.show("blue").notes)) == ((), 1)


def test_the_roll_takes_range_and_visibility_but_no_bead():
    murk = fight(ada({"bead": 4}), bo(), map={"visibility": "poor"})
    assert lines(murk, "Ada: area 20,0") == {
        "ease.fire": 4,
        "ease.range": -1,
        "ease.visibility": -1,
    }


def test_rounds_default_to_the_burst_and_must_be_loaded():
    table = game(gunner(), bo())
    assert refusal(table, "Ada: area 10,0 rounds=31").rule == "ease.reload"
    play(table, "Ada: area 10,0", 50)
    assert (state_of(table, "Ada").loaded, state_of(table, "Ada").jammed) == (24, True)
    assert table.show().notes == ()


@pytest.mark.parametrize(
    ("material", "at_risk"), [("curtain", True), ("wood", True), ("brick", False)]
)
def test_only_a_wall_that_stops_shots_keeps_someone_safe(material, at_risk):
    targets = enfilade.odds(fight(gunner(), bo(), map=wall(material)), "Ada: area 10,0").targets
    assert ("Bo" in targets) == at_risk


def beaten(runner, centre, **sections):
    """Bo's turn, with a zone at QR1, which never misses."""
    table = game(gunner(), runner, **sections)
    play(table, f"Ada: area {centre}", 1)
    play(table, "Ada: end")
    return table


def test_a_runner_who_crosses_is_hit_and_falls_there():
    table = beaten(bo(at=[10, -3]), "10,0 rounds=1")
    play(table, "Bo: move to=10,3 gait=run", 1, 1)
    assert (state_of(table, "Bo").down, state_of(table, "Bo").at) == (True, (10, -2))
    table.undo()
    play(table, "Bo: move to=10,3 gait=run", 10, 1)
    assert (state_of(table, "Bo").wounds, state_of(table, "Bo").at) == (1, (10, 3))


def test_the_zone_ends_at_the_shooters_next_turn():
    table = beaten(bo(at=[10, -3]), "10,0")
    assert table.show().notes == ("Ada beats 2 m round 10,0 at QR1",)
    play(table, "Bo: move to=13,-3")
    play(table, "Bo: end")
    assert (table.show().notes, state_of(table, "Bo").wounds) == ((), 0)


def test_breaking_cover_in_the_zone_draws_fire():
    table = beaten(bo({"posture": "prone"}), "10,0 rounds=1", map=wall("brick", height=1.0))
    play(table, "Bo: brace")
    play(table, "Bo: stand", 10, 1)
    assert state_of(table, "Bo").wounds == 1


def test_the_default_policy_keeps_out_of_the_zone():
    def first_place(face):
        table = game(gunner(), bo(at=[50, 0], weapon="shotgun"))
        play(table, "Ada: area 44,0 radius=3", face)
        play(table, "Ada: end")
        table.auto()
        return state_of(table, "Bo").at[0]

    assert first_place(95) < 47 < first_place(1)


def test_a_side_is_not_shown_the_zone_of_a_shooter_it_does_not_know_of():
    table = game(gunner(), bo(), map=wall("curtain"))
    play(table, "Ada: area 10,5", 1)
    assert (len(table.show("blue").notes), table.show("red").notes) == (1, ())
