"""Running a game: taking decisions and faces, rolling on, and keeping the history."""

from collections.abc import Container, Sequence

from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError, Refused
from enfilade.core.events import Edited, Ended, Event, Resumed
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.parsing import parse_action
from enfilade.core.state import AGENDA, OVER, PENDING, Decision, State
from enfilade.play.deciding import Policy, choose
from enfilade.play.history import Deed, Entry, EntryKind, History, Moment
from enfilade.play.log import LoggedEvent, Told, seen_by, tell
from enfilade.play.match import Standing, deciding_side, read_action, run_on
from enfilade.play.players import Player


class Referee:
    """Every change is one entry of the history, which is written before it counts."""

    def __init__(self, history: History, seed: int, real_dice: bool) -> None:
        self.history = history
        self.seed = seed
        self.real_dice = real_dice

    def start(self, encounter: Encounter) -> None:
        """Begin a fight. After an earlier one in the same history, the dice go on."""
        moment = Moment(encounter.start, self.moment.rolls if len(self.history) else ())
        self._record("start", encounter.name, encounter, moment, [], before=encounter.start)

    @property
    def encounter(self) -> Encounter:
        return self.history.entry(self.history.cursor).encounter

    @property
    def moment(self) -> Moment:
        return self.history.entry(self.history.cursor).moment

    @property
    def decision(self) -> Decision | None:
        """The decision that can be answered now; None at the end, or while dice are awaited."""
        pending: Decision | None = self.moment.state[0][PENDING]
        return pending

    def fight(self, side: str | None = None) -> AnyFight:
        """A draft of the present state, as a side or the GM knows it."""
        state = self.moment.state
        return Fight(self.encounter, knowledge.view(self.encounter, state, side) if side else state)

    def deciding_side(self) -> str | None:
        """Whose decision is pending; None if it is the GM's, or if there is none."""
        return deciding_side(self.encounter, self.moment.state)

    def read(self, text: str, side: str | None = None) -> Action:
        """The action that `text` spells, if it is legal both as `side` believes and in truth."""
        if side is None:
            self._require_no_roll()
        action = read_action(self.encounter, self.moment.state, text, side)
        if side is not None and not flow.allows(fight := self.fight(), action):
            raise Refused(fight.rule("knowledge"), f"things are not as {side} believes")
        return action

    def default_before(self, text: str) -> Action | None:
        """The pending question's default answer, if `text` is an action that does not answer it."""
        decision = self.decision
        if decision is None or decision.kind == "turn":
            return None
        ruleset, names = self.encounter.ruleset, self.encounter.names
        try:
            action = parse_action(text, ruleset, names, decision)
        except InputError as unanswered:
            try:
                action = parse_action(text, ruleset, names, Decision(decision.who))
            except InputError:
                raise unanswered from None
        answers = action.actor == flow.decider(decision) and flow.offers(decision, action)
        return None if answers else decision.choices[0].action

    def act(self, action: Action, *, by_policy: bool = False) -> tuple[Told, ...]:
        self._require_no_roll()
        moment, decision = self.moment, self.decision
        log: list[Event] = []
        fight: AnyFight = Fight(self.encounter, moment.state, log)
        flow.act(fight, action)
        actor = action.actor if decision and decision.kind == "turn" else None
        begun = Moment(fight.freeze(), moment.rolls)
        return self._record(
            "action", str(action), self.encounter, begun, log, actor=actor, by_policy=by_policy
        )

    def act_by_policy(self, policy: Policy) -> tuple[Told, ...]:
        self._require_no_roll()
        if self.decision is None:
            raise Refused(self.fight().rule("turn"), "the fight is over")
        return self.act(choose(self.encounter, self.moment.state, policy), by_policy=True)

    def act_by_player(self, player: Player) -> tuple[Told, ...]:
        """After an undo, or in a game that was saved and opened, it chooses the same again."""
        return self.act_by_policy(player.policy(self.seed, self.history.cursor))

    def roll(self, typed: Sequence[int | str]) -> tuple[Told, ...]:
        moment = self.moment
        if moment.waiting is None:
            raise InputError("no dice are being waited for")
        faces = moment.waiting.read_faces(typed)
        resumed = Moment(moment.state, moment.rolls, None, (*moment.entered, faces), moment.told)
        return self._record("roll", " ".join(map(str, faces)), self.encounter, resumed, [])

    def edit(self, text: str, encounter: Encounter, state: State) -> tuple[Told, ...]:
        """Go on from a state and an encounter that the GM has changed."""
        self._require_no_roll()
        return self._record(
            "edit", text, encounter, Moment(state, self.moment.rolls), [Edited(text)]
        )

    def undo(self, *, past_policy: bool = False) -> str:
        """Take back the last action or edit with its rolls, and say what it was.

        With `past_policy`, go back to the last one that a person made, if there is one.
        """
        history = self.history
        earlier = range(history.cursor, 0, -1)
        index = next((i for i in earlier if self._is_stop(i, past_policy)), None)
        if index is None and past_policy:
            return self.undo()
        if index is None and not earlier:
            raise InputError("there is nothing to undo")
        index = index or history.cursor  # Only the opening rolls are left.
        history.seek(index - 1)
        return _described(history.deed(index))

    def undo_roll(self, rollers: Container[str] | None = None, *, past_policy: bool = False) -> str:
        """Take back the faces that were entered last, so that they are asked for again.

        Nothing may have happened since but, with `past_policy`, the policy's decisions. With
        `rollers`, the dice must have been rolled for one of those fighters.
        """
        history = self.history
        index = history.cursor
        while past_policy and history.deed(index).by_policy:
            index -= 1
        entered = history.deed(index).kind == "roll"
        request = history.entry(index - 1).moment.waiting if entered else None
        if request is None or (rollers is not None and request.by not in rollers):
            raise InputError("the last thing done was not to enter a roll of yours")
        history.seek(index - 1)
        return _described(history.deed(index))

    def redo(self, *, past_policy: bool = False) -> str:
        history = self.history
        first = history.cursor + 1
        if first == len(history):
            raise InputError("there is nothing to redo")
        later = range(first + 1, len(history))
        history.seek(next((i for i in later if self._is_stop(i, past_policy)), len(history)) - 1)
        return _described(history.deed(first))

    def last_rolls(self, *, past_policy: bool = False) -> list[LoggedEvent]:
        """The rolls since the latest action that made any; with `past_policy`, a person's."""
        rolls: list[LoggedEvent] = []
        for index in range(self.history.cursor, -1, -1):
            deed = self.history.deed(index)
            rolls[:0] = [event for event in seen_by(deed.told, None) if "modifiers" in event]
            if rolls and self._is_stop(index, past_policy):
                break
        return rolls

    def _is_stop(self, index: int, past_policy: bool) -> bool:
        deed = self.history.deed(index)
        return deed.kind != "roll" and not (past_policy and deed.by_policy)

    def _require_no_roll(self) -> None:
        if self.moment.waiting is not None:
            raise InputError(f"dice come first: {self.moment.waiting}. Enter the faces, or undo")

    def _record(
        self,
        kind: EntryKind,
        text: str,
        encounter: Encounter,
        moment: Moment,
        log: list[Event],
        *,
        before: State | None = None,
        actor: str | None = None,
        by_policy: bool = False,
    ) -> tuple[Told, ...]:
        before = before or self.moment.state
        moment = run_on(Standing(encounter, moment, self.seed), log, real_dice=self.real_dice)
        if kind == "edit" and before[0][OVER]:
            log = _after_the_end(log, Fight(self.encounter, before), Fight(encounter, moment.state))
        told = tuple(tell(encounter, before, _observed(encounter, moment.state), log))
        if kind == "roll":
            next(one.event for one in told if one.event.get("faces"))["entered"] = True
        self.history.append(Entry(Deed(kind, text, actor, by_policy, told), encounter, moment))
        return told


def _after_the_end(log: list[Event], before: AnyFight, after: AnyFight) -> list[Event]:
    """An edit that undoes the end of a fight says so. One that does not is no news."""
    if before.scene.how_ended == after.scene.how_ended:
        return [event for event in log if not isinstance(event, Ended)]
    return [log[0], Resumed(), *log[1:]]


def _observed(encounter: Encounter, state: State) -> State:
    """The state with everyone's knowledge up to date, as it may not be in mid-action."""
    if not state[0][AGENDA]:
        return state
    fight: AnyFight = Fight(encounter, state)
    flow.look_round(fight)
    return fight.freeze()


def _described(deed: Deed) -> str:
    return {"start": "the start of ", "edit": "set ", "roll": "roll "}.get(
        deed.kind, ""
    ) + deed.text
