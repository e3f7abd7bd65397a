"""A player's own link."""

import pytest

from tests.support.serving import duel

CY = {"name": "Cy", "side": "blue", "at": [0, 2], "player": "Kim"}


@pytest.fixture
def table(serve):
    table = serve(duel("victory", CY | {"stats": {"dexterity": 8, "wits": 8}}))
    table["gm"].do("edits", setting="fighters.Ada.player=Sam")
    table.tokens = table["gm"].ask("tokens")["tokens"]
    return table


def test_a_player_sees_what_the_side_does_and_acts_only_for_their_own(table):
    sam, kim = table["player:Sam"], table["player:Kim"]
    assert kim.ask("state") == table["blue"].ask("state")
    assert kim.ask("actions")["actions"] == []
    assert kim.post("actions", action="Ada: pass").json()["error"].startswith("Kim must wait")
    assert kim.get("tokens").status_code == 403
    sam.act("pass")
    assert sam.post("actions", action="Cy: pass").status_code == 422
    table["gm"].do("arrangement", dice="ask")
    kim.act("Cy: precise Bo")
    assert sam.post("rolls", faces=[6, 6, 6]).status_code == 422
    kim.do("rolls", faces=[6, 6, 5])
    assert sam.post("retractions").status_code == 400


def test_a_players_link_is_revoked_alone(table):
    old = table["player:Sam"]
    tokens = table["gm"].do("revocations", player="sam")["tokens"]
    assert [key for key in tokens if tokens[key] != table.tokens[key]] == ["player:Sam"]
    assert old.get("state").status_code == 401
    assert table["gm"].post("revocations").status_code == 400
    assert 'did you mean "Sam"' in table["gm"].post("revocations", player="Samm").json()["error"]


def test_a_players_link_follows_them_to_another_side_and_waits_while_they_have_no_one(table):
    kim, gm = table["player:Kim"], table["gm"]
    gm.do("edits", setting="fighters.Cy.player=")
    assert kim.get("state").status_code == 403
    gm.do("edits", setting="fighters.Bo.player=KIM")
    assert kim.ask("state") == table["red"].ask("state")
