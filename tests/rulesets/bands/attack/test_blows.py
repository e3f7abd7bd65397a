"""What the kind of a blow does, and what giving Moving Cover costs."""

import pytest

from tests.support.bands import Table, enemy, gun, status


def after(outcome, *tags, bo=(), **keys):
    table = Table(ada={"weapon": gun(*tags)}, bo=bo, **keys)
    return table.do(f"Ada: attack Bo outcome={outcome}")


@pytest.mark.rule("bands.wounds")
@pytest.mark.parametrize(("armour", "plain", "pierced"), [(0, 2, 2), (1, 1, 2), (2, 0, 1)])
def test_piercing_ignores_one_step_of_armour(armour, plain, pierced):
    bo = {"armour": armour}
    assert after("clean", bo=bo)["Bo"].wounds == plain
    assert after("clean", "Piercing", bo=bo)["Bo"].wounds == pierced


def test_piercing_counts_when_the_target_rolls_defence():
    table = Table(ada={"npc": True, "weapon": gun("Piercing")}, bo={"armour": 1})
    assert table.do("Ada: attack Bo outcome=trouble")["Bo"].wounds == 1


def test_a_cutting_wound_leaves_the_unarmoured_under_pressure():
    assert after("clean", "Cutting")["Bo"].pressure == 1
    assert after("clean")["Bo"].pressure == 0
    assert after("clean", "Cutting", bo={"armour": 1})["Bo"].pressure == 0
    assert after("costly", "Cutting", bo=status(cover="partial"))["Bo"].pressure == 0


def test_a_crushing_hit_pins_where_it_does_not_wound():
    assert "pinned" in after("clean", "Crushing", bo={"armour": 2})["Bo"].marks
    assert "pinned" not in after("clean", bo={"armour": 2})["Bo"].marks
    assert "pinned" not in after("clean", "Crushing")["Bo"].marks
    assert "pinned" not in after("trouble", "Crushing")["Bo"].marks


def test_a_hooking_hit_takes_momentum_and_cover():
    keys = {"bo": status(cover="partial"), "options": {"momentum": "red"}}
    hooked, plain = after("clean", "Hooking", **keys), after("clean", **keys)
    assert (hooked["Bo"].cover, hooked.momentum) == (None, None)
    assert (plain["Bo"].cover, plain.momentum) == ("partial", "red")


@pytest.mark.rule("bands.cover-moving")
@pytest.mark.parametrize(
    ("cover", "place", "helper"),
    [
        ("moving", (30, 1), "under-fire"),
        ("moving", (30, 3), "exposed"),
        ("partial", (30, 1), "exposed"),
    ],
)
def test_fire_on_moving_cover_exposes_those_who_carry_it(cover, place, helper):
    table = Table(enemy(at=place), bo=status(cover=cover)).do("Ada: attack Bo outcome=trouble")
    assert table.cover("Ada", "Di") == helper


def test_shielding_an_ally_draws_fire():
    table = Table(enemy(tags=["Shield"])).do("Di: shield Bo")
    assert (table.cover("Ada", "Bo"), table.cover("Ada", "Di")) == ("moving", "under-fire")
