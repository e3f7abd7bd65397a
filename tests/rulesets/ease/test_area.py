from fractions import Fraction

import pytest

import enfilade
from tests.support.ease import ada, bo, fight, game, odds_on, wall
from tests.support.encounters import lines, play, refusal, state_of

pytestmark = pytest.mark.rule("ease.area-fire")
QUALITIES = {1: Fraction(4, 100), 2: Fraction(6, 100), 3: Fraction(10, 100), 4: Fraction(20, 100)}
"""At a Success Chance of 40."""
ONE_IN_QR = sum(chance / quality for quality, chance in QUALITIES.items())


def gunner():
    return ada(weapon="smg")


def test_everyone_in_the_zone_is_hit_one_time_in_qr_however_they_hide():
    dodger = bo({"motion": "zigzag", "concealed": True, "presents": "sliver"})
    crowd = fight(gunner(), dodger, ada(name="Cy", at=[10, 2]), bo(name="Di", at=[10, 2.1]))
    targets = enfilade.odds(crowd, "Ada: area 10,0").targets
    assert {name: odds.hit for name, odds in targets.items()} == {"Bo": ONE_IN_QR, "Cy": ONE_IN_QR}
    assert targets["Bo"].down == ONE_IN_QR / 10
    assert targets["Bo"].wounds["2 wounds"] == ONE_IN_QR * 3 / 10
    assert "Di" in enfilade.odds(crowd, "Ada: area 10,0 radius=3").targets


def test_per_round_shares_the_rounds_among_those_exposed():
    pair = fight(gunner(), bo(), bo(name="Cy", at=[10, 1]), options={"area": "per-round"})
    expected = sum(p * (1 - (1 - Fraction(1, 2 * qr)) ** 3) for qr, p in QUALITIES.items())
    assert odds_on(pair, "area 10,0 rounds=3").hit == expected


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
    table = beaten(bo(at=[10, -3]), "10,0")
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
    table = beaten(bo({"posture": "prone"}), "10,0", map=wall("brick", height=1.0))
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
