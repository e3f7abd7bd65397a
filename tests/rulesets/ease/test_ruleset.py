"""The conformance suite, on what the bundled example leaves out."""

import pytest

import enfilade
from enfilade.testing.conformance import check_conformance
from tests.support.ease import ada, bo, fight

EVERY_OPTION = {
    "initiative": "rolled",
    "failed_aim": "penalty",
    "beats": "score",
    "area": "per-person",
    "stun": True,
}
WALLS = [
    {"from": [3, 0], "to": [3, 2], "material": "brick", "height": 1.0},
    {"from": [3, 2], "to": [3, 3], "material": "wood", "door": "closed"},
    {"from": [3, 3], "to": [3, 5], "material": "curtain"},
]


def close_quarters(grid, options):
    return fight(
        ada({"spotting": True}, at=[2, 2], weapon="smg", carries=["bow"], armour="combat"),
        ada({"drawn": False}, name="Cy", at=[0, 0], armour="powered"),
        bo({"aware": False}, at=[5, 3], weapon="revolver", loaded=1, armour="tactical"),
        bo(name="Di", at=[5, 1], weapon="smg", armour="powered"),
        map={"grid": grid, "walls": WALLS},
        options=options,
    )


@pytest.mark.parametrize(("grid", "options"), [("square", EVERY_OPTION), ("hex", {})])
def test_random_play_at_close_quarters_keeps_every_promise(grid, options):
    check_conformance(close_quarters(grid, options), games=2, decisions=60)


def test_a_fighter_with_no_weapon_is_no_obstacle():
    unarmed = {"name": "Bo", "side": "red", "at": [10, 0]}
    check_conformance(fight(ada(), unarmed), games=1)
    game = enfilade.Game(fight(ada(), unarmed), seed=1)
    game.finish()
    assert game.show().winner == "blue"
