"""Waypoints, bodies and stated cover, through the games' own moves."""

import pytest

from enfilade import kit
from enfilade.core import flow
from enfilade.kit.moving import follow
from tests.support.close_quarters import (
    COVER,
    DOWN,
    SQUARES,
    begun,
    each_game,
    one,
    place_of,
)
from tests.support.encounters import encounter, lines, refusal, state_of

ADA, FAR = one("Ada", "blue", 0), one("Zed", "red", 30)
CORRIDOR = SQUARES | {"size": [40, 1], "bodies": True}


def length(events):
    return [event["length"] for event in events if event["type"] == "moved"]


@each_game
def test_waypoints_are_walked_and_diagonals_are_counted_across_them(game):
    scene = {"map": SQUARES | {"diagonals": "alternating"}}
    assert length(begun(game, ADA, FAR, **scene).act('move to=2,2 through="1,1"')) == ["4.572 m"]
    events = begun(game, ADA, FAR, **scene).act('move to=0,1 through="1, 0  1,1"')
    assert events[0]["text"] == 'Ada: move to=0,1 through="1,0 1,1"'
    assert length(events) == ["4.572 m"]


@each_game
@pytest.mark.parametrize(("through", "cause"), [("20,0", "the limit is"), ("1,9", "off the map")])
def test_a_waypoint_is_checked_as_a_place_is(game, through, cause):
    assert (
        cause
        in refusal(begun(game, ADA, FAR, map=CORRIDOR), f"move to=1,0 through={through}").reason
    )


@each_game
@pytest.mark.parametrize(
    ("side", "to", "cause"),
    [("red", 1, "Bo stands there"), ("red", 2, "an enemy bars it"), ("blue", 1, "Bo stands there")],
)
def test_no_one_passes_an_enemy_or_stops_on_anyone(game, side, to, cause):
    fighters = ADA, one("Bo", side, 1), FAR
    assert refusal(begun(game, *fighters, map=CORRIDOR), f"move to={to},0").reason.endswith(cause)
    without = begun(game, *fighters, map=CORRIDOR | {"bodies": False})
    without.act(f"move to={to},0")
    assert place_of(without, "Ada") == (to, 0)


@each_game
def test_a_friend_is_passed_and_the_fallen_are_stood_on(game):
    fight = begun(
        game, ADA, one("Bo", "blue", 1), one("Cy", "red", 2, status=DOWN[game]), FAR, map=CORRIDOR
    )
    fight.act("move to=2,0")
    assert place_of(fight, "Ada") == (2, 0)


@each_game
@pytest.mark.parametrize("to", [2, 3])
def test_someone_unseen_refuses_nothing_but_stops_the_move_short(game, to):
    fight = begun(game, ADA, one("Bo", "red", 2, status={"hidden": True}), FAR, map=CORRIDOR)
    fight.act(f"move to={to},0")
    assert place_of(fight, "Ada") == (1, 0)
    assert "stops short" in repr(fight.events("blue"))
    assert "Bo" not in repr(fight.events("blue"))


@each_game
def test_someone_between_is_cover_while_up(game):
    def cover(status, **changes):
        fighters = ADA | {"weapon": "smg"}, one("Bo", "red", 6), one("Cy", "red", 5, status=status)
        return lines(encounter(game, *fighters, map=CORRIDOR | changes), "Ada: fire Bo").get(
            f"{game}.cover", 0
        )

    assert cover({}) < 0
    assert cover(DOWN[game]) == cover({}, bodies=False) == 0


@each_game
@pytest.mark.parametrize(("metres", "kept"), [(2, True), (2.01, False), (5, False)])
def test_stated_cover_is_left_behind_by_more_than_two_metres(game, metres, kept):
    fight = begun(game, ADA | {"status": {"cover": COVER[game]}}, FAR)
    fight.act(f"move to=0,{metres}")
    assert state_of(fight, "Ada").cover == (COVER[game] if kept else None)


@each_game
def test_the_gm_can_state_the_same_cover_again_and_other_edits_do_not_bring_it_back(game):
    fight = begun(game, ADA | {"status": {"cover": COVER[game]}}, FAR)
    fight.act("move to=0,5")
    fight.set("fighters.Ada.status.posture=kneeling")
    assert state_of(fight, "Ada").cover is None
    fight.set(f"fighters.Ada.status.cover={COVER[game]}")
    assert state_of(fight, "Ada").cover == COVER[game]


class Trip(kit.Step, frozen=True):
    falls: bool

    def run(self, fight, dice):
        fight["Ada"].down = self.falls


@pytest.mark.parametrize(
    ("falls", "moves"),
    [(False, [((0, 1), "1.524 m"), ((1, 0), "6.096 m")]), (True, [((0, 1), "1.524 m")])],
)
def test_an_interrupted_move_keeps_its_waypoints_and_ends_where_the_mover_falls(falls, moves):
    assert followed([(0, 2), (1, 2)], (1, 0), falls) == (moves, "heavy")


def test_short_legs_of_a_long_move_leave_cover_behind():
    assert followed([], (0, 2), falls=False) == ([((0, 1), "1.524 m"), ((0, 2), "1.524 m")], None)


def test_an_interrupted_move_gets_round_the_end_of_a_wall():
    scene = encounter("victory", ADA, FAR, map={"walls": [{"from": [2, -5], "to": [2, 1]}]})
    fight = kit.Fight(scene, scene.start)
    ada = fight["Ada"]
    follow(fight, ada, kit.way(fight, ada, (4, 0), None, ""), [((4, 0), Trip(falls=False))])
    while fight.scene.agenda:
        flow.step(fight, None)
    assert ada.at == (4, 0)


def followed(through, to, falls):
    """Ada's moves, and her stated cover, after a way with a danger at 0,1."""
    scene = encounter("victory", ADA | {"status": {"cover": "heavy"}}, FAR, map=SQUARES)
    log = []
    fight = kit.Fight(scene, scene.start, log)
    ada = fight["Ada"]
    follow(fight, ada, kit.way(fight, ada, to, None, "", tuple(through)), [((0, 1), Trip(falls))])
    while fight.scene.agenda:
        flow.step(fight, None)
    return [(event.to, event.length) for event in log], ada.cover
