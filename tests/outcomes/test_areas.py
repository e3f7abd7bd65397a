"""Each person's chances in a crowd, which are found without the crowd's joint outcomes."""

from collections import Counter
from fractions import Fraction
from math import cos, sin

import pytest

import enfilade
from enfilade.core.fight import Fight
from enfilade.core.parsing import parse_action
from enfilade.outcomes import foresight
from tests.support.encounters import encounter
from tests.support.every_path import every_path

BLASTS = [
    ("victory", {"weapon": "grenade"}, "throw 12,0"),
    ("ranks", {"weapon": "grenade"}, "throw 12,0"),
    ("ease", {"weapon": "grenade"}, "throw 12,0"),
    ("bands", {"weapon": "grenade-launcher"}, "attack P0"),
    ("bands", {"weapon": "grenade-launcher", "npc": True}, "attack P0"),
    ("bands", {"weapon": "assault-rifle"}, "sweep P0"),
]


def crowd(ruleset, attacker, numbers, **more):
    """On a spiral, so that each way for a throw to scatter catches different people."""
    people = [
        {
            "name": f"P{n}",
            "side": "red",
            "at": [round(12 + n / 4 * cos(n), 2), round(n / 4 * sin(n), 2)],
        }
        for n in numbers
    ]
    ada = {"name": "Ada", "side": "blue", "at": [0, 0]}
    return encounter(ruleset, ada | attacker, *people, **more)


def by_every_path(fight, texts, name):
    """A fighter's chance of being hit, and of each way to end up."""
    actions = [parse_action(text, fight.ruleset, fight.names) for text in texts]
    hit, wounds = 0, Counter()
    for (fighters, struck), chance in every_path(fight, fight.start, actions).items():
        end = Fight(fight, (fight.start[0], *fighters))
        hit += chance * (name in struck)
        wounds["down" if end[name].down else fight.ruleset.wounds(end, end[name])] += chance
    return hit, wounds


@pytest.fixture
def little_room(monkeypatch):
    """A few thousand states, where twenty people have a million joint outcomes at the least."""
    monkeypatch.setattr(foresight, "_MOST_BYTES", 3_000_000)


@pytest.mark.parametrize(("ruleset", "attacker", "action"), BLASTS)
def test_each_of_twenty_fares_as_if_the_rest_were_not_there(ruleset, attacker, action, little_room):
    odds = enfilade.odds(crowd(ruleset, attacker, range(20)), f"Ada: {action}").targets
    assert sum(one.hit > 0 for one in odds.values()) == 20
    for n in range(20):
        alone = crowd(ruleset, attacker, {0, n} if "P0" in action else [n])
        expected = by_every_path(alone, [f"Ada: {action}"], f"P{n}")
        assert (odds[f"P{n}"].hit, odds[f"P{n}"].wounds) == expected


@pytest.mark.parametrize(("people", "rounds"), [(20, 12), (1, 230)])
def test_each_round_of_a_burst_finds_one_of_the_crowd(people, rounds, little_room):
    gunner = {"weapon": "belt-fed", "stats": {"firearms": 10}}
    gun = {"dc": 10, "range": [50, 400], "capacity": 250, "burst": 250}
    fight = crowd("ease", gunner, range(people), weapons={"belt-fed": gun})
    odds = enfilade.odds(fight, f"Ada: area 12,0 radius=6 rounds={rounds}")
    chance = 10 * sum(line.value for line in odds.modifiers)
    assert 0 < chance < 99
    edges = (0, chance // 10, chance // 4, chance // 2, chance)
    expected = sum(
        Fraction(edges[qr] - edges[qr - 1], 100) * (1 - (1 - Fraction(1, qr * people)) ** rounds)
        for qr in (1, 2, 3, 4)
    )
    assert [one.hit for one in odds.targets.values()] == [expected] * people


@pytest.mark.parametrize(
    ("ruleset", "attacker", "actions"),
    [
        ("ease", {"weapon": "machine-gun"}, ["area 12,0 radius=4 rounds=1"] * 2),
        ("ease", {"weapon": "machine-gun"}, ["area 12,0 radius=4 rounds=2", "fire P7"]),
        ("bands", {"weapon": "grenade", "npc": True}, ["attack P0 band=short"] * 2),
    ],
)
def test_someone_summed_out_too_soon_is_brought_back(ruleset, attacker, actions, monkeypatch):
    monkeypatch.setattr(foresight, "_CROWDED", 0)
    fight, texts = crowd(ruleset, attacker, (0, 7)), [f"Ada: {action}" for action in actions]
    odds = enfilade.odds(fight, texts).targets
    for name in ("P0", "P7"):
        assert (odds[name].hit, odds[name].wounds) == by_every_path(fight, texts, name)
