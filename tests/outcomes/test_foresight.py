from collections import Counter
from fractions import Fraction
from random import Random

import icepool
import pytest

import enfilade
from enfilade.app.game import referee_of
from enfilade.core import flow
from enfilade.core.fight import Fight
from enfilade.outcomes import foresight
from enfilade.outcomes.foresight import foresee
from tests.support.encounters import encounter
from tests.support.every_path import every_path


@pytest.mark.parametrize("name", [example["name"] for example in enfilade.examples()])
def test_packed_and_reused_steps_give_what_brute_force_does(name, monkeypatch):
    monkeypatch.setattr(foresight, "_CROWDED", 10**9)
    game, random, compared = enfilade.Game(enfilade.load(name), seed=4), Random(4), 0
    while compared < 3 and not game.over:
        fight, state = game.encounter, referee_of(game).moment.state
        legal = (
            flow.legal_actions(Fight(fight, state)) if game.show().question.kind == "turn" else []
        )
        if attacks := [a for a in legal if a.role == "attack" and a.verb in ("fire", "attack")]:
            actions = [random.choice(attacks), random.choice(attacks)]
            expected = every_path(fight, state, actions)
            found, ends = foresee(fight, state, actions), Counter()
            for packed, weight in found._ends.items():
                end, struck = found.fight.unpack(packed), frozenset(found.fight.struck(packed))
                ends[end[1:], struck] += Fraction(weight, found.total)
            assert ends == expected
            compared += 1
        game.auto()
    assert compared


@pytest.mark.parametrize(("defence", "penalty"), [([], 0), (["Bo: catch"], -2)])
def test_the_next_action_can_answer_a_reaction(defence, penalty):
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "throwing-knife"}
    fight = encounter("ranks", ada, {"name": "Bo", "side": "red", "at": [5, 0]})
    roll = 4 @ icepool.Die([-1, 0, 1])
    hit = icepool.map(lambda throw, guard: throw >= 0 and guard + penalty < throw, roll, roll)
    odds = enfilade.odds(fight, ["Ada: fire Bo", *defence])
    assert odds.targets["Bo"].hit == hit.probability(True)
    assert any("Assumed" in assumption for assumption in odds.assumptions) == (not defence)


def test_odds_that_outgrow_the_budget_say_what_to_lower(monkeypatch):
    monkeypatch.setattr(foresight, "_MOST_BYTES", 20_000)
    with pytest.raises(enfilade.TooLarge, match="fewer actions"):
        enfilade.odds(enfilade.load("crossroads"), ["Bo: snapshot Eve burst=2"] * 3)
