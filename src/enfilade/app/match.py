"""The bare fight of the library, for search and for learning."""

import secrets
from collections.abc import Callable
from copy import copy
from numbers import Integral
from typing import Self

from enfilade.agents.choices import choices
from enfilade.agents.guessing import take_as_true
from enfilade.core import flow, knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import EnfiladeError, InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.rolls.dice import SeededDice
from enfilade.core.state import OVER, PENDING, ROUND, State
from enfilade.play.deciding import as_things_are, default_answer
from enfilade.play.history import Moment
from enfilade.play.match import Ongoing, Standing, deciding_side, read_action, run_on, standing_of
from enfilade.play.players import own_seed
from enfilade.play.situation import Situation, describe, find_side


class Match(Ongoing):
    """A fight with no history, log or save, of an encounter or of a game as it stands.

    It rolls the dice that a `Game` with its seed would. The GM's rulings take their defaults, so
    until it is over some side must decide.
    """

    _encounter: Encounter
    _moment: Moment
    _seed: int
    _viewer: str | None = None
    _decisions = 0

    def __init__(self, subject: Encounter | Ongoing, *, seed: int | None = None) -> None:
        if isinstance(subject, Ongoing):
            self._encounter, moment, self._seed = standing_of(subject)
        elif isinstance(subject, Encounter):
            self._encounter, moment, self._seed = subject, Moment(subject.start), game_seed(None)
        else:
            raise InputError(f"expected an Encounter, a Game or a Match, found {subject!r:.60}")
        if seed is not None:
            self._seed = game_seed(seed)
        if isinstance(subject, Match):
            self._moment, self._viewer = moment, subject._viewer
            self._decisions = subject._decisions
        else:
            self._run_on(moment)

    def __repr__(self) -> str:
        seen = f", as {self._viewer} knows it" if self._viewer else ""
        return f"<Match {self._encounter.name!r}: round {self.round}{seen}>"

    @property
    def encounter(self) -> Encounter:
        return self._encounter

    @property
    def seed(self) -> int:
        """A view's differs with each decision, and tells nothing of the match's own dice."""
        return self._seed

    @property
    def round(self) -> int:
        return int(self._moment.state[0][ROUND])

    @property
    def over(self) -> bool:
        return bool(self._moment.state[0][OVER])

    @property
    def winner(self) -> str | None:
        """None in a draw, and until the fight is over."""
        return self.show().winner if self.over else None

    @property
    def winners(self) -> tuple[str, ...]:
        """The winner with its allies."""
        return tuple(self._encounter.winners(self.winner))

    @property
    def side(self) -> str | None:
        """The side that must decide. None at the end, and in the view of a side that waits."""
        side = deciding_side(self._encounter, self._moment.state)
        return side if self._viewer in (None, side) else None

    def show(self) -> Situation:
        """The present situation. Its `next` is the fighter who must decide."""
        return describe(self._encounter, self._moment, self._viewer)

    def view(self, side: str | None) -> Self:
        """A match that holds only what `side` knows, with dice of its own."""
        found = find_side(self._encounter, side)
        if found is None:
            raise InputError("view: expected a side, found None")
        view = copy(self)
        view._moment = Moment(knowledge.view(self._encounter, self._moment.state, found))
        view._seed, view._viewer = own_seed(self._seed, self._decisions), found
        return view

    def clone(self, seed: int | None = None) -> Self:
        """An independent copy. Without a seed, it will roll the same dice as this one."""
        return type(self)(self, seed=seed)

    def legal_actions(self) -> list[str]:
        """What the deciding side knows that it can do. Moves are to a few useful places only."""
        side = self.side
        if side is None:
            return []
        view = knowledge.view(self._encounter, self._moment.state, side)
        return [str(action) for action in choices(self._encounter, view)]

    def apply(self, action: str) -> None:
        """Take any legal action, listed or not. One that is refused changes nothing.

        One that is legal only as its side believes things to be loses the turn. A view plays on as
        if the enemies that it remembers were where they were last seen, and there were no others.
        """
        fight: AnyFight = Fight(self._encounter, self._moment.state)
        flow.begin(fight, as_things_are(fight, self._read(action)))
        if self._viewer:
            take_as_true(fight, self._viewer)
        self._run_on(Moment(fight.freeze(), self._moment.rolls))
        self._viewer, self._decisions = None, self._decisions + 1

    def _read(self, text: str) -> Action:
        encounter, state = self._encounter, self._moment.state
        if not isinstance(text, str):
            raise InputError(f"expected an action's text, found {text!r:.60}")
        try:
            return read_action(encounter, state, text, self._viewer)
        except EnfiladeError as error:
            try:
                return read_action(encounter, state, text, self._viewer or self.side)
            except EnfiladeError:
                raise error from None

    def _run_on(self, moment: Moment) -> None:
        while True:
            moment = run_on(Standing(self._encounter, moment, self._seed), [])
            decision = moment.state[0][PENDING]
            if asked := moment.waiting:  # A game with real dice was in the middle of a roll.
                dice = SeededDice(self._seed, dict(moment.rolls))
                faces = tuple(dice.faces(asked.pool, asked.rule, asked.by, asked.label))
                entered = (*moment.entered, faces)
                moment = Moment(moment.state, tuple(dice.rolls.items()), entered=entered)
            elif decision and decision.kind == "ruling":
                fight: AnyFight = Fight(self._encounter, moment.state)
                flow.begin(fight, default_answer(fight))
                moment = Moment(fight.freeze(), moment.rolls)
            else:
                self._moment = moment
                return

    def _standing(self) -> Standing:
        return Standing(self._encounter, self._moment, self._seed)


Agent = Callable[[Match], str]
"""From a side's view to the text of an action."""


def ask(agent: Agent, encounter: Encounter, view: State, seed: int) -> Action:
    """An agent's answer to the decision that is pending in a view."""
    match = Match.__new__(Match)
    match._encounter, match._moment, match._seed = encounter, Moment(view), seed
    match._viewer = match.side
    return match._read(agent(match.clone()))


def game_seed(seed: int | None) -> int:
    if seed is not None and not (isinstance(seed, Integral) and abs(seed) < 10**100):
        raise InputError("expected the seed to be a whole number, of up to 100 digits")
    return secrets.randbelow(1_000_000) if seed is None else int(seed)
