from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

import enfilade
from tests.support.encounters import lines, play, refusal
from tests.support.ranks import BLANKS, at_a_chance, duel, odds_on, pass_until, slots


def after_shots(encounter, *shots):
    """The game after each of Ada's shots has come up blank."""
    game = at_a_chance(encounter)
    for shot in shots:
        pass_until(game, "Ada!")
        play(game, f"fire Bo {shot}", BLANKS)
    return game


@pytest.mark.rule("ranks.damage")
@pytest.mark.parametrize(
    ("location", "cost", "extra"),
    [
        ("torso", 0, 0),
        ("head", 2, 2),
        ("eye", 4, 2),
        ("arm", 1, -1),
        ("leg", 1, -1),
        ("hand", 2, -2),
        ("foot", 2, -2),
        ("digit", 4, -2),
    ],
)
def test_damage_is_weapon_margin_and_location_less_armour_and_toughness(location, cost, extra):
    target = {"armour": "vest", "stats": {"toughness": "Good"}}
    game = after_shots(duel(bo=target), f"location={location} mod={cost + 5}")
    assert [e["damage"] for e in game.events() if "damage" in e] == [2 + 5 + extra - 2 - 1]


@pytest.mark.rule("ranks.damage")
def test_a_hit_on_the_gun_disarms_until_it_is_picked_up():
    game = after_shots(duel(bo={"weapon": "crossbow"}), "location=gun mod=9")
    bo = game.show().fighters["Bo"]
    assert (bo.weapon, bo.wounds) == (None, "unhurt")
    assert "Bo!" not in slots(game, 16)
    pass_until(game, "Bo")
    assert refusal(game, "reload").rule == "ranks.weapon"
    game.act("draw crossbow")
    bo = game.show().fighters["Bo"]
    assert (bo.weapon, bo.loaded, bo.spare) == ("crossbow", 1, 2)


@pytest.mark.rule("ranks.wounds")
@pytest.mark.parametrize(
    ("damages", "wounds", "down"),
    [
        ([0], "unhurt", False),
        ([1, 2, 2], "Scratch ×3", False),
        ([1, 1, 1, 1], "Hurt, Scratch ×3", False),
        ([3, 4], "Very Hurt, Hurt", False),
        ([5, 3, 1], "Very Hurt, Hurt, Scratch", False),
        ([5, 3, 3], "Incapacitated", True),
        ([6, 6], "Incapacitated", True),
        ([7], "Incapacitated", True),
        ([8], "Incapacitated", True),
        ([9], "Near Death", True),
    ],
)
def test_a_full_level_passes_the_wound_up(damages, wounds, down):
    game = after_shots(duel(bo={"armour": 2}), *(f"mod={damage}" for damage in damages))
    assert (game.show().fighters["Bo"].wounds, game.over) == (wounds, down)


@pytest.mark.rule("ranks.wounds")
@pytest.mark.parametrize(
    ("wounds", "penalty"),
    [(["scratch"], 0), (["hurt"], -1), (["Hurt", "Very Hurt"], -2), (["hurt", "hurt"], -2)],
)
def test_only_the_worst_penalty_applies(wounds, penalty):
    hurt = duel({"status": {"wounds": wounds}})
    assert lines(hurt, "Ada: fire Bo").get("ranks.wounds", 0) == penalty


def test_harm_grows_with_the_track():
    tracks = ([], ["scratch"], ["scratch"] * 2, ["hurt"], ["very-hurt"], ["hurt"] * 2, ["hurt"] * 3)
    games = (enfilade.Game(duel(bo={"status": {"wounds": wounds}})) for wounds in tracks)
    harms = [game.show().fighters["Bo"].harm for game in games]
    assert harms == sorted(set(harms))
    assert (harms[0], harms[-1]) == (0, 1)


def test_three_shots_agree_with_brute_force():
    totals = Counter(sum(dice) for dice in product((-1, 0, 1), repeat=4))
    down = 0
    for rolls in product(totals, repeat=3):
        free = [3, 1, 1, 9, 9]
        for result in (roll + 1 for roll in rolls):
            if result >= 0:
                level = (2 + result - 1) // 2
                free[next(i for i in range(level, 5) if free[i])] -= 1
        down += (free[3:] != [9, 9]) * totals[rolls[0]] * totals[rolls[1]] * totals[rolls[2]]
    odds = odds_on(duel(apart=10), *["Ada: fire Bo"] * 3)
    assert odds.down == Fraction(down, 81**3) > 0
