import pytest

from enfilade.core.errors import Refused
from enfilade.core.fight import Fight
from enfilade.outcomes.pieces import RecallingFight
from tests.support.encounters import encounter


@pytest.fixture
def fight():
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "pistol", "spare": 7}
    duel = encounter("ranks", ada, {"name": "Bo", "side": "red", "at": [5, 0]})
    return RecallingFight(Fight(duel, duel.start), first_bit=0)


def test_a_reply_is_reused_only_while_what_it_read_stands(fight):
    runs = []

    def spare(fight, name):
        runs.append(name)
        return fight[name].spare

    assert [fight.recall(spare, "Ada") for _ in range(5)] == [7] * 5
    fight["Bo"].spare = 1
    assert (fight.recall(spare, "Ada"), len(runs)) == (7, 2)
    fight["Ada"].spare = 3
    assert fight.recall(spare, "Ada") == 3
    wrote, fewer = fight.take_back()
    for packed, expected in ((0, 7), (fewer, 3)):
        fight.enter(packed)
        assert (fight.recall(spare, "Ada"), len(runs)) == (expected, 3)
        assert fight.reads & wrote


def test_work_that_writes_or_refuses_does_so_once_for_each_call(fight):
    def use_one(fight, name):
        fight[name].spare -= 1

    def refuse(fight, name):
        fight[name].spare -= 1
        raise Refused("rule", "reason")

    for _ in range(3):
        fight.perform(use_one, "Ada")
        with pytest.raises(Refused):
            fight.perform(refuse, "Ada")
    assert fight["Ada"].spare == 1
