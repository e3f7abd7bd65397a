from fractions import Fraction

import icepool
import pytest

import enfilade
from tests.support.bands import BLADE, Table, ally, enemy, gun, scene, status

NPC = {"npc": True}


def through_the_smoke():
    carbine = {"weapon": gun("Limited")}
    return scene(
        ada=carbine | {"stats": {"attack": 2, "defence": 1}},
        bo=carbine | NPC | status(cover="partial", targeting="obscured"),
    )


def test_the_known_answers():
    bo = enfilade.odds(through_the_smoke(), "Ada: attack Bo").targets["Bo"]
    ada = enfilade.odds(through_the_smoke(), "Bo: attack Ada").targets["Ada"]
    assert (bo.hit, bo.down, ada.hit, ada.down) == (Fraction(13, 18), 0, Fraction(1, 12), 0)


@pytest.mark.rule("bands.roll")
@pytest.mark.parametrize("bonus", range(-4, 7))
def test_the_roll_against_an_independent_sum(bonus):
    total = 2 @ icepool.d6 + 1 + bonus
    odds = enfilade.odds(scene(), f"Ada: attack Bo mod={bonus}").targets["Bo"]
    assert (odds.hit, odds.down) == (total.probability(">=", 7), total.probability(">=", 12))


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ((1, 2), "trouble"),
        ((2, 2), "unstable"),
        ((2, 3), "unstable"),
        ((3, 3), "costly"),
        ((4, 4), "costly"),
        ((4, 5), "clean"),
        ((5, 5), "clean"),
        ((5, 6), "breakthrough"),
    ],
)
def test_the_tables_own_outcome_does_what_the_dice_would(faces, outcome):
    rolled = Table().do("Ada: attack Bo", faces=[faces])
    assert rolled.state == Table().do(f"Ada: attack Bo outcome={outcome}").state


def test_odds_take_a_stated_outcome():
    odds = enfilade.odds(through_the_smoke(), "Ada: attack Bo outcome=costly")
    assert odds.targets["Bo"].hit == 1


def test_with_the_tables_own_dice_the_pressure_is_told_and_then_the_outcome_is_asked():
    game = enfilade.Game(scene(bo=status(crowd=True), options={"dice": "own"}), seed=1)
    assert [event["type"] for event in game.act("Ada: attack Bo")][-2:] == ["at-risk", "pressed"]
    assert (game.show().next, len(game.legal_actions())) == ("GM", 5)
    game.act("breakthrough")
    assert game.show().fighters["Bo"].down


def test_an_exchange_is_reported_in_six_steps_with_the_risk_before_the_roll():
    game = enfilade.Game(scene(ally(at=(29, 0))), seed=1)
    kinds = [event["type"] for event in game.act("Ada: attack Bo")][1:8]
    assert kinds == ["measured", "sighted", "permitted", "at-risk", "pressed", "rolled", "resolved"]


@pytest.mark.rule("bands.attack")
@pytest.mark.parametrize(
    ("outcome", "wounds", "pinned", "cost", "momentum"),
    [
        ("breakthrough", 4, False, 0, "blue"),
        ("clean", 2, False, 0, None),
        ("costly", 1, False, 1, None),
        ("unstable", 0, True, 1, None),
        ("trouble", 0, False, 1, None),
    ],
)
def test_the_five_outcomes_of_an_attack(outcome, wounds, pinned, cost, momentum):
    table = Table().do(f"Ada: attack Bo outcome={outcome}")
    assert (table["Bo"].wounds, "pinned" in table["Bo"].marks) == (wounds, pinned)
    assert (table["Ada"].pressure, table.momentum) == (cost, momentum)


def test_trouble_loses_momentum():
    assert Table(options={"momentum": "blue"}).do("Ada: attack Bo outcome=trouble").momentum is None


@pytest.mark.rule("bands.wounds")
@pytest.mark.parametrize(
    ("harm", "armour", "points"), [(1, 0, 1), (2, 0, 2), (3, 0, 4), (6, 0, 4), (3, 1, 2), (2, 2, 0)]
)
def test_harm_less_armour_is_a_wound(harm, armour, points):
    table = Table(ada={"weapon": gun(harm=harm)}, bo={"armour": armour})
    bo = table.do("Ada: attack Bo outcome=clean")["Bo"]
    assert (bo.wounds, bo.down, table.struck) == (points, points >= 4, ["Bo"])


def test_two_minor_wounds_are_not_a_serious_one():
    minor = "Ada: attack Bo outcome=costly"
    assert Table().do(minor, minor).net("Bo: attack Ada") == 0
    assert Table().do("Ada: attack Bo outcome=clean").net("Bo: attack Ada") == -1


@pytest.mark.rule("bands.pressure")
@pytest.mark.parametrize(
    ("stated", "net"),
    [
        ({"suppressed": True}, -1),
        ({"targeting": "locked"}, -1),
        ({"wounds": 1}, 0),
        ({"wounds": 2}, -1),
        ({"pressure": 2}, -2),
        ({"pressure": 2, "suppressed": True, "wounds": 2, "resource": "spent"}, -3),
    ],
)
def test_a_fighters_own_pressure_counts_up_to_three(stated, net):
    assert Table(ada=status(**stated)).net() == net


@pytest.mark.rule("bands.edge")
def test_edge_counts_up_to_two_and_setting_up_lasts_one_exchange():
    assert Table(options={"momentum": "blue"}).net() == 1
    assert Table().do("Ada: set-up").net() == 1
    assert Table().do("Ada: set-up", "Ada: pass").net() == 0
    table = Table(options={"momentum": "blue"}, bo=status(targeting="locked"))
    assert table.do("Ada: set-up").net() == 2


@pytest.mark.rule("bands.order")
def test_carried_pressure_goes_with_a_roll_and_a_pin_with_an_exchange():
    table = Table(ada=status(pressure=2)).do("Ada: pass")
    assert (table.net(), table.do("Ada: attack Bo outcome=clean").net()) == (-2, 0)
    table = Table().do("Ada: attack Bo outcome=unstable")
    assert (table.net("Bo: attack Ada"), table.do("Bo: pass").net("Bo: attack Ada")) == (-1, 0)


def test_sides_alternate_from_the_one_with_momentum():
    game = enfilade.Game(scene(ally(), enemy(), ally(at=(0, 9), name="Eve")), seed=1)
    for action in ["pass", "pass", "pass", "attack Eve outcome=breakthrough", *["pass"] * 4]:
        game.act(action)
    assert game.turns == ["Ada", "Bo", "Cy", "Di", "Bo", "Ada", "Di", "Cy"]


@pytest.mark.rule("bands.cost")
def test_a_cost_is_the_first_that_applies():
    costly = "Ada: attack Bo outcome=costly"
    hidden, friend = status(targeting="concealed"), ally(at=(29, 0))
    table = Table(friend, ada={"weapon": gun("Limited")} | hidden).do(costly)
    assert (table["Ada"].resource, table["Cy"].wounds) == ("low", 0)
    table = Table(friend, ada=hidden).do(costly)
    assert (table["Cy"].wounds, table.sees("Bo", "Ada")) == (1, "concealed")
    table = Table(ada=hidden).do(costly)
    assert (table.sees("Bo", "Ada"), table["Ada"].pressure) == ("clear", 0)


def test_the_gm_may_ask_to_choose_the_cost():
    asking = scene(ally(at=(29, 0)), ada={"weapon": gun("Limited")}, options={"rulings": "ask"})
    game = enfilade.Game(asking, seed=1)
    game.act("Ada: attack Bo outcome=unstable")
    assert game.legal_actions() == ["GM: resource", "GM: graze", "GM: pressure"]
    game.act("graze")
    assert (game.show().fighters["Cy"].harm, game.show().next) == (0.25, "Bo")


def test_a_player_cannot_state_an_outcome():
    with pytest.raises(enfilade.EnfiladeError, match="outcome"):
        enfilade.Game(scene(), seed=1).act("Ada: attack Bo outcome=clean", "blue")


@pytest.mark.rule("bands.groups", "bands.groups-crowd")
def test_a_crowd_is_pressure_and_puts_a_bystander_at_risk():
    table = Table(bo=status(crowd=True))
    assert (table.net(), table.at_risk()) == (-1, ["a bystander"])
    assert (Table().net(), Table().at_risk()) == (0, [])


@pytest.mark.rule("bands.groups-ally-engaged")
def test_an_ally_engaged_with_the_target_is_grazed_on_costly_or_worse():
    odds = enfilade.odds(scene(ally(at=(28.5, 0))), "Ada: attack Bo")
    assert odds.targets["Cy"].hit == Fraction(26, 36)  # 2d6 + 1 is 9 or less
    assert "Cy" not in enfilade.odds(scene(ally(at=(28, 0))), "Ada: attack Bo").targets


@pytest.mark.rule("bands.groups-fragile")
def test_a_fragile_objective_is_damaged_once():
    table = Table(bo=status(fragile="the relic"))
    assert table.at_risk() == ["the relic"]
    table.do("Ada: attack Bo outcome=trouble")
    assert (table.fight.scene.broken, table["Ada"].pressure, table.at_risk()) == (
        ("the relic",),
        0,
        [],
    )


@pytest.mark.rule("bands.groups-area-near-allies")
def test_an_area_weapon_near_allies_needs_the_risk_accepted():
    launcher = {"weapon": gun(profile="area-ranged")}
    table = Table(ally(at=(24, 0)), ada=launcher)
    assert table.refusal("Ada: attack Bo").rule == "bands.groups"
    assert table.net("Ada: attack Bo accept_risk=true") == -1
    assert Table(ally(at=(23, 0)), ada=launcher).net() == 0


@pytest.mark.rule("bands.groups-guided")
def test_guidance_picks_a_target_out_of_a_crowd_until_jammed():
    smart, crowd = {"weapon": gun("Smart")}, status(crowd=True)
    assert Table(ada=smart, bo=crowd).net() == 0
    assert Table(ada=smart | status(jammed=True), bo=crowd).net() == -1


@pytest.mark.rule("bands.closing-engaged")
def test_a_melee_threat_is_pressure_and_one_cause_with_shooting_at_engaged():
    def net(target, weapon, **keys):
        table = Table(enemy(at=(1, 0), weapon=BLADE), apart=15, ada={"weapon": weapon, **keys})
        return table.net(f"Ada: attack {target}")

    assert net("Bo", gun()) == -1
    assert [net("Bo", gun(tag)) for tag in ("Fast", "Concealable", "Stun")] == [0, 0, 0]
    assert net("Bo", gun(), talents=["Close Quarters"]) == 0
    assert (net("Di", gun()), net("Di", gun(profile="short-ranged")), net("Di", BLADE)) == (
        -2,
        -1,
        0,
    )
    assert Table(enemy(at=(1, 0)), apart=15).net() == 0


@pytest.mark.rule("bands.closing-shoot-retreating")
def test_shooting_while_backing_from_an_enemy_with_momentum_only_pins():
    def wounds(to, momentum):
        table = Table(options={"momentum": momentum})
        return table.do(f"Ada: attack Bo to={to} outcome=clean")["Bo"].wounds

    assert (wounds("-3,0", "red"), wounds("3,0", "red"), wounds("-3,0", "blue")) == (0, 2, 2)


@pytest.mark.rule("bands.thrown-weapon")
def test_a_thrown_knife_reaches_short_and_is_silent():
    ada = {"weapon": "throwing-knife"} | status(targeting="hidden")
    assert Table(apart=19, ada=ada).net() is None
    assert Table(apart=18, ada=ada).do("Ada: attack Bo outcome=clean").sees("Bo", "Ada") == "hidden"


@pytest.mark.rule("bands.thrown-hurled")
def test_a_hurled_object_pins_more_surely_than_it_wounds():
    unarmed = {"apart": 5, "ada": {"weapon": None}}
    assert not Table(**unarmed).allows("Ada: attack Bo")
    costly = Table(**unarmed).do("Ada: hurl Bo outcome=costly")["Bo"]
    assert (costly.wounds, "pinned" in costly.marks) == (0, True)
    assert Table(**unarmed).do("Ada: hurl Bo outcome=clean")["Bo"].wounds == 1


@pytest.mark.rule("bands.thrown-grenade")
def test_a_grenade_has_a_blast_and_a_knife_has_none():
    friend = ally(at=(10, 4))
    assert not Table(friend, apart=10, ada={"weapon": "grenade"}).allows("Ada: attack Bo")
    assert Table(friend, apart=10, ada={"weapon": "throwing-knife"}).allows("Ada: attack Bo")


@pytest.mark.rule("bands.thrown-token")
def test_a_nullifying_charm_is_used_up_and_strips_a_glamour_and_a_mark():
    def after(weapon):
        table = Table(apart=5, ada={"weapon": weapon}, bo=status(targeting="spoofed"))
        table.do("Bo: lock Ada with=mark outcome=clean", "Ada: attack Bo outcome=clean")
        return table["Ada"].resource, table.sees(), table.sees("Bo", "Ada")

    assert after("null-charm") == ("spent", "clear", "clear")
    assert after("throwing-knife") == ("ready", "spoofed", "locked")


@pytest.mark.rule("bands.thrown", "bands.thrown-improvised")
@pytest.mark.parametrize(
    ("improvised", "weapon", "apart"),
    [
        ("attack Bo improvised=true", gun(), 30),
        ("hurl Bo", gun(profile="thrown"), 5),
        ("strike Bo", BLADE, 1),
    ],
)
def test_an_improvised_attack_is_worse_than_the_proper_tool(improvised, weapon, apart):
    armed = scene(apart=apart, ada={"weapon": weapon})
    worse, proper = (
        enfilade.odds(armed, f"Ada: {a}").targets["Bo"] for a in (improvised, "attack Bo")
    )
    assert worse.hit < proper.hit and worse.down < proper.down
