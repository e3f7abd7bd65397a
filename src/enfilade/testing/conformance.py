"""What must hold in every ruleset, checked by random legal play."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import sqrt
from random import Random
from typing import Any

from msgspec.structs import replace

from enfilade.analysis.odds import exact_odds
from enfilade.app.game import Game, referee_of
from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.events import Hit
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.parsing import parse_action
from enfilade.core.rolls.dice import SeededDice
from enfilade.core.state import State
from enfilade.formats.saves.codec import Codec
from enfilade.outcomes.foresight import answer_by_default
from enfilade.outcomes.packed import PackedFight
from enfilade.play.log import plain
from enfilade.play.referee import Referee
from enfilade.play.situation import Situation
from enfilade.testing.scenarios import check_scenarios, require

_SAMPLES = 300
_STANDARD_ERRORS = 4.5


def check_conformance(encounter: Encounter, *, games: int = 3, decisions: int = 40) -> None:
    """Play an encounter at random, and raise AssertionError at the first broken promise."""
    for seed in range(games):
        _Trial(encounter, seed).play(decisions)
    check_scenarios(encounter)


class _Trial:
    def __init__(self, encounter: Encounter, seed: int) -> None:
        self.encounter = encounter
        self.random = Random(seed)
        self.game = Game(encounter, seed=seed)
        self.referee: Referee = referee_of(self.game)
        self.mirror = Game(encounter, seed=seed, dice="ask")
        self.rules = {rule.id for rule in encounter.ruleset.rulebook.values()}
        self.rounds = _rounds_held(Fight(encounter, encounter.start))
        self.odds_checked = 0
        self.codec = Codec(encounter.ruleset)

    def play(self, decisions: int) -> None:
        self._check_events(self.game.events())
        for _ in range(decisions):
            if self.game.over:
                return
            fight = self.referee.fight()
            actions = flow.legal_actions(fight) + list(self._moves(fight))
            require(actions, "whoever must decide has a legal action")
            attacks = [action for action in actions if action.role == "attack"]
            action = self.random.choice(
                attacks if attacks and self.random.random() < 0.5 else actions
            )
            self._check_refusals(fight)
            self._check_views()
            if action.role == "attack" and fight.scene.pending.kind == "turn":
                self._check_odds(action)
            self._check_action(action)

    def _moves(self, fight: AnyFight) -> Iterator[Action]:
        if fight.scene.pending.kind == "turn" and self.encounter.placed:
            actor, ruleset = fight[fight.scene.pending.who], self.encounter.ruleset
            places = sorted(fight.terrain.places(actor.body(), ruleset.stride(fight, actor)))
            for place in self.random.sample(places, min(2, len(places))):
                move = ruleset.move(fight, actor, place)
                if move and flow.allows(fight, move):
                    yield move

    def _check_action(self, action: Action) -> None:
        game, referee, text = self.game, self.referee, str(action)
        typed = parse_action(text, self.encounter.ruleset, self.encounter.names, referee.decision)
        require(typed == action, f"{text} reads back as itself")
        before = referee.moment
        events = game.act(text)
        after = referee.moment
        game.undo()
        require(referee.moment == before, f"undo restores everything after {text}")
        require(
            game.act(text) == events and referee.moment == after, f"{text} rolls the same again"
        )
        saved = self.codec.decode_moment(self.codec.encode_moment(after))
        require(
            saved == after and hash(saved) == hash(after), f"the state after {text} can be saved"
        )
        self._enter_faces([])
        self.mirror.act(text)
        self._check_events(events)

    def _check_events(self, events: list[dict[str, Any]]) -> None:
        self._enter_faces([event["faces"] for event in events if event.get("faces")])
        require(
            referee_of(self.mirror).moment.state == self.referee.moment.state, "real dice agree"
        )
        for event in events:
            require(event["text"], f"a {event['type']} event has a sentence")
            cited = {
                line["rule"] for line in [event, *event.get("modifiers", ())] if "rule" in line
            }
            require(cited <= self.rules, f"the rules {cited - self.rules} are registered")
            self.rounds += {"fired": -1, "gained": 1}.get(event["type"], 0) * event.get("rounds", 0)
        held = _rounds_held(self.referee.fight())
        require(held == self.rounds, "rounds fired, loaded and carried add up")

    def _enter_faces(self, rolls: list[list[int]]) -> None:
        for faces in rolls:
            self.mirror.roll(faces)
        require(
            referee_of(self.mirror).moment.waiting is None, "every roll is logged with its faces"
        )

    def _check_refusals(self, fight: AnyFight) -> None:
        state = fight.freeze()
        for fighter in (fight[fight.scene.pending.who], self.random.choice(fight.fighters)):
            for action in flow.candidates(fight, fighter, None):
                try:
                    flow.check(fight, action)
                except Refused as refusal:
                    require(refusal.rule in self.rules, f"{refusal} names a registered rule")
                else:
                    require(not fighter.down, f"{action}: no one who is down can act")
        require(fight.freeze() == state, "checking an action changes nothing")

    def _check_views(self) -> None:
        state = self.referee.moment.state
        for side in self.encounter.sides:
            traces = knowledge.traces_for(self.encounter, state, side)
            unknown = [name for name, trace in traces.items() if trace.at is None]
            shown = self.game.show(side)
            require(not set(unknown) & set(shown.fighters), f"{side} is shown no unknown enemy")
            seen = {word.strip("\"',.:;()") for word in repr(plain(_unbriefed(shown))).split()}
            require(not set(unknown) & seen, f"{side}'s view names none of {unknown}")
            other: AnyFight = Fight(self.encounter, state)
            for name in unknown:
                other[name].at = self.random.choice(other.fighters).at
                other[name].loaded, other[name].posture = 0, "prone"
            same = knowledge.view(self.encounter, other.freeze(), side)
            require(
                same == knowledge.view(self.encounter, state, side), "unknown enemies leave no mark"
            )

    def _check_odds(self, action: Action) -> None:
        encounter, state = self.encounter, self.referee.moment.state
        odds = exact_odds(encounter, state, [action])
        for name, target in odds.targets.items():
            require(sum(target.wounds.values()) == 1, f"{name}'s odds under {action} sum to 1")
        self.odds_checked += 1
        if self.odds_checked > 2:
            return
        hits: Counter[str] = Counter()
        downs: Counter[str] = Counter()
        for seed in range(_SAMPLES):
            fight = _played(Fight(encounter, state), action, seed)
            hits.update({event.target for event in fight.tally if isinstance(event, Hit)})
            downs.update(name for name in odds.targets if fight[name].down)
        require(set(hits) <= set(odds.targets), f"the odds of {action} list everyone at risk")
        for name, target in odds.targets.items():
            agree = _near(hits[name], target.hit) and _near(downs[name], target.down)
            require(agree, f"the odds of {action} on {name} are the frequencies of play")
        self._check_tracking(state, action)

    def _check_tracking(self, state: State, action: Action) -> None:
        packed = PackedFight(Fight(self.encounter, state))
        tracked = _played(packed, action, 0).freeze()
        plain_run = _played(Fight(self.encounter, state), action, 0).freeze()
        require(tracked == plain_run, f"{action} does the same while its reads are tracked")


def _unbriefed(shown: Situation) -> Situation:
    """An objective may name an enemy whom its side has yet to find."""
    return replace(shown, objectives=(), objective=None, verdict=None)


def _played(fight: AnyFight, action: Action, seed: int) -> AnyFight:
    dice = SeededDice(seed, {})
    flow.act_alone(fight, action)
    while fight.scene.agenda or fight.scene.pending:
        (answer_by_default if fight.scene.pending else flow.step)(fight, dice)
    return fight


def _near(count: int, chance: Fraction) -> bool:
    if chance in (0, 1):
        return count == chance * _SAMPLES
    spread = sqrt(_SAMPLES * chance * (1 - chance))
    return abs(count - _SAMPLES * chance) <= _STANDARD_ERRORS * spread + 2


def _rounds_held(fight: AnyFight) -> int:
    held = 0
    for fighter in fight.everyone:
        for arm in (fighter, *fighter.stowed):
            room = arm.weapon.capacity if arm.weapon else 0
            require(
                0 <= arm.loaded <= room and arm.spare >= 0, f"{fighter.name}'s rounds are possible"
            )
            held += arm.loaded + arm.spare
    return held
