"""How a fight ends."""

import enfilade
from tests.support.scenarios import (
    fell,
    fighter,
    of_type,
    pass_rounds,
    scene,
    start,
    take_turn,
    trio,
)


def ending(game):
    shown = game.show()
    return shown.over, shown.winner, shown.objective


def test_an_objective_ends_the_fight_while_its_enemies_are_still_up(ruleset):
    game = start(
        ruleset, objectives=[{"side": "blue", "when": "down Bo", "name": "The boss falls"}]
    )
    (event,) = of_type(fell(game, "Bo"), "ended")
    assert ending(game) == (True, "blue", "The boss falls")
    assert (event["winner"], event["objective"]) == ("blue", "The boss falls")
    assert event["text"] == "The fight is over: blue wins (The boss falls)."
    game.undo()
    assert ending(game) == (False, None, None)
    game.redo()
    assert ending(game) == (True, "blue", "The boss falls")


def test_the_clock_runs_out_as_the_round_ends(ruleset):
    game = start(ruleset, objectives=[{"side": "red", "when": "after 2"}])
    assert game.show("blue").last_round == 2
    turns = pass_rounds(game, 9)
    assert turns[-1] == (2, "Cy")
    assert (ending(game), game.show().round) == ((True, "red", "after 2"), 2)
    assert [event["round"] for event in of_type(game.events(), "round-began")] == [1, 2]


def test_an_objective_of_a_round_is_met_as_it_begins(ruleset):
    game = start(ruleset, objectives=[{"when": "round 2"}])
    assert pass_rounds(game, 9)[-1] == (1, "Cy")
    assert (ending(game), game.show().round) == ((True, None, "round 2"), 2)
    assert game.show().verdict == "a draw (round 2)"


def test_a_fight_goes_on_in_order_when_the_gm_puts_the_clock_back(ruleset):
    for when in ("after 1", "round 2"):
        game = start(ruleset, objectives=[{"side": "red", "when": when}])
        pass_rounds(game, 9)
        game.set("objectives.0.when=after 2")
        assert pass_rounds(game, 9) == [(2, "Ada"), (2, "Bo"), (2, "Cy")]


def test_of_two_that_are_met_at_once_the_first_in_the_file_wins():
    both = [{"side": "red", "when": "down Bo"}, {"side": "blue", "when": "down red count=1"}]
    for objectives in (both, both[::-1]):
        game = start("victory", objectives=objectives)
        fell(game, "Bo")
        assert game.show().winner == objectives[0]["side"]


def test_an_objective_comes_before_the_last_side_standing():
    game = start("victory", objectives=[{"side": "blue", "when": "down Ada"}])
    fell(game, "Ada")
    assert game.show().winner == "blue"


def test_a_list_of_conditions_needs_them_all():
    game = start("victory", objectives=[{"side": "blue", "when": ["down Bo", "round 2"]}])
    fell(game, "Bo")
    assert not game.over
    pass_rounds(game, 9)
    assert (ending(game), game.show().round) == ((True, "blue", "down Bo and round 2"), 2)


def test_neutrals_do_not_keep_a_fight_going_and_can_still_be_shot(ruleset):
    game = start(ruleset, trio(Cy={"side": "crowd"}), sides={"crowd": {"neutral": True}})
    assert not any("Cy" in action for action in game.legal_actions())
    fell(game, "Bo")
    assert ending(game) == (True, "blue", None)


def test_a_person_may_shoot_a_neutral():
    cast = trio(Ada={"weapon": "rifle"}, Cy={"side": "crowd"})
    bystander = scene("victory", cast, sides={"crowd": {"neutral": True}})
    enemy = scene("victory", cast)
    hits = [enfilade.odds(one, ["Ada: fire Cy"]).targets["Cy"].hit for one in (bystander, enemy)]
    assert hits[0] == hits[1] > 0


def test_allies_win_together_even_when_one_of_them_is_down(ruleset):
    cast = [*trio(), fighter("Di", "green", 0), fighter("Eve", "gold", 2)]
    game = start(
        ruleset, cast, sides={"green": {"allies": ["blue", "gold"]}, "gold": {"allies": "blue"}}
    )
    for name in ("Eve", "Bo", "Cy"):
        assert not game.over
        fell(game, name)
    assert game.show().winners == ("blue", "green", "gold")
    assert game.show().verdict == "blue, green and gold win"


def test_an_allys_ally_is_still_an_enemy():
    cast = [fighter("Ada", "blue"), fighter("Bo", "red", 5), fighter("Cy", "green", 9)]
    game = start("victory", cast, sides={"green": {"allies": ["blue", "red"]}})
    assert not game.over
    take_turn(game, "Bo", "surrender")
    assert game.show().winners == ("blue", "green")


def test_allies_know_of_one_another_when_hidden(ruleset):
    cast = [*trio(), fighter("Di", "green", 0, status={"hidden": True})]
    game = start(ruleset, cast, sides={"green": {"allies": "blue"}})
    assert ("Di" in game.show("blue").fighters, "Di" in game.show("red").fighters) == (True, False)


def test_the_outcome_is_saved(tmp_path):
    objectives = [{"side": "blue", "when": "out Bo"}]
    with enfilade.Game(scene("victory", objectives=objectives), save=tmp_path / "a.game") as game:
        take_turn(game, "Bo", "surrender")
        before = game.show()
    with enfilade.Game.open(tmp_path / "a.game") as game:
        assert (game.show(), ending(game)) == (before, (True, "blue", "out Bo"))
