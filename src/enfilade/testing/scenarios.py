"""What every ruleset must get from the engine's scenarios, checked with everyone passing."""

from collections.abc import Callable

from enfilade.app.game import Game, referee_of
from enfilade.core.actions import Pass, quoted
from enfilade.core.encounter import Encounter
from enfilade.core.leaving import Surrender, verbs_of
from enfilade.core.reading.names import match
from enfilade.formats.encounter.loading import with_document
from enfilade.formats.encounter.scenario import ROLE_KEYS, scenario_keys
from enfilade.formats.encounter.settings import with_setting

_MOST_DECISIONS = 2_000
_NEWCOMER = "The newcomer"


def check_scenarios(encounter: Encounter) -> None:
    """Lay a clock, a reserve and changes of cast over an encounter, and see them kept."""
    bare = _without_scenario(encounter)
    rounds = _turns_by_round(Game(bare, seed=0), 2)
    if not rounds.get(2):  # It ends of itself, or the game has no rounds to lay them on.
        return
    if "objectives" in scenario_keys(bare.ruleset):
        _check_clock(bare)
    if "arrives" not in bare.ruleset.fighter.__struct_fields__:
        _check_reserve(bare, rounds[2][0])
    _check_adding(bare)
    _check_going(bare, "being removed", lambda game, name: game.set(f"fighters.{_key(name)}="))
    if Surrender in verbs_of(bare.ruleset):
        _check_going(
            bare, "surrendering", lambda game, name: game.act(f"{quoted(name)}: surrender")
        )


def require(holds: object, promise: str) -> None:
    if not holds:
        raise AssertionError(promise)


def _key(name: str) -> str:
    return quoted(name) if quoted(name) != name else f'"{name}"'


def _without_scenario(encounter: Encounter) -> Encounter:
    ruleset, document = encounter.ruleset, encounter.document
    own = ruleset.fighter.__struct_fields__
    dropped = [key for key in ROLE_KEYS if key not in own]
    fighters = [
        {key: value for key, value in entry.items() if match(key, dropped) is None}
        for entry in document["fighters"]
    ]
    kept = {key: value for key, value in document.items() if key not in scenario_keys(ruleset)}
    return with_document(encounter, kept | {"fighters": fighters})


def _turns_by_round(game: Game, last: int) -> dict[int, list[str]]:
    """Have everyone pass until round `last` is over, and say who had turns."""
    referee = referee_of(game)
    turns: dict[int, list[str]] = {}
    for _ in range(_MOST_DECISIONS):
        decision, now = referee.decision, referee.fight().scene.round
        if decision is None or now > last:
            break
        if decision.kind == "turn":
            turns.setdefault(now, []).append(decision.who)
            fight = referee.fight()
            idle = game.encounter.ruleset.idle(fight, fight[decision.who])
            game.act('pass why="waits"' if Pass in verbs_of(game.encounter.ruleset) else str(idle))
        else:
            game.act(str(decision.choices[0].action))
    return turns


def _check_clock(bare: Encounter) -> None:
    objective = {"side": bare.sides[-1], "when": "after 2"}
    game = Game(with_document(bare, bare.document | {"objectives": [objective]}), seed=0)
    turns, shown = _turns_by_round(game, 3), game.show()
    require(turns == _turns_by_round(Game(bare, seed=0), 2), "a clock changes no one's turns")
    ending = shown.over, shown.round, shown.winner, shown.objective
    require(ending == (True, 2, bare.sides[-1], "after 2"), "an objective ends the fight on time")


def _check_reserve(bare: Encounter, name: str) -> None:
    document = with_setting(bare.document, ["fighters", name, "arrives"], "round 2")
    game = Game(with_document(bare, document), seed=0)
    side = game.show().fighters[name].side
    require(game.show().fighters[name].state == "waiting" or game.show().round > 1, "reserves wait")
    for other in bare.sides if game.show().round < 2 else ():
        require((name in game.show(other).fighters) == (other == side), "a reserve is unknown")
    turns = _turns_by_round(game, 2)
    require(name not in turns.get(1, ()), "a reserve takes no turn before it arrives")
    require(name in turns.get(2, ()), "one who arrives as a round begins acts in it")


def _check_adding(bare: Encounter) -> None:
    game = Game(bare, seed=0)
    before = game.show()
    model = next(iter(before.fighters.values()))
    stated = f"side = {_key(model.side)}" + (f", at = {[*model.at]}" if model.at else "")
    game.set(f'fighters."{_NEWCOMER}"={{ {stated} }}')
    require(game.show().next == before.next, "adding a fighter takes no one's turn")
    turns = _turns_by_round(game, before.round + 1)
    require(_NEWCOMER in turns[before.round + 1], "a fighter who is added acts by the next round")


def _check_going(bare: Encounter, how: str, go: Callable[[Game, str], object]) -> None:
    game = Game(bare, seed=0)
    decision = referee_of(game).decision
    if decision is None or decision.kind != "turn":
        return
    before = referee_of(game).moment
    go(game, decision.who)
    game.set('name="Renamed"')  # An edit has the ruleset work out afresh who is down.
    turns = _turns_by_round(game, game.show().round + 1)
    require(all(decision.who not in who for who in turns.values()), f"no one acts after {how}")
    while referee_of(game).history.cursor:
        game.undo()
    require(referee_of(game).moment == before, f"{how} can be undone")
