"""Every way that a row of actions can turn out, with no one else acting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from itertools import zip_longest
from operator import and_, or_
from typing import Any

from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.records import mentions
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import Decision, State, Step
from enfilade.outcomes.effects import LearningFight, Work, make_divisible

_MOST_BYTES = 150_000_000
_BYTES_A_STATE = 150
"""Besides the bits of the state and of its weight."""
_CROWDED = 12
"""With more states than this, bystanders whom the rules have finished with are summed out."""

_Agenda = tuple[Step, ...]


class _Weights(dict[int, int]):
    """Packed states, with weights out of the foresight's `total`."""

    lost = 0
    """The bits that have been summed out of some of them, and that no step may now touch."""

    def add(self, states: "_Weights", mask: int) -> "_Weights":
        """Add the chances of only some bits of other states."""
        for packed, weight in states.items():
            packed &= mask
            self[packed] = self.get(packed, 0) + weight
        return self


_Going = dict[_Agenda, _Weights]


class _Begin(Step, frozen=True):
    action: Action

    def run(self, fight: AnyFight, dice: Dice) -> None:
        flow.act_alone(fight, self.action)


class _Reply(Step, frozen=True):
    decision: Decision
    action: Action

    def run(self, fight: AnyFight, dice: Dice) -> None:
        fight.scene.pending = self.decision
        flow.act(fight, self.action)


class _TooSoon(Exception):
    """The rules had not finished with someone who was summed out."""


def answer_by_default(fight: AnyFight, dice: Dice) -> None:
    flow.begin(fight, fight.scene.pending.choices[0].action)


def _run_alone(fight: AnyFight, dice: Dice, step: Step) -> _Agenda:
    """Run a step as if nothing came after it, and take what it queues out of the state."""
    step.run(fight, dice)
    scene = fight.scene
    queued: _Agenda = scene.agenda
    if queued:
        scene.agenda = ()
    if decision := scene.pending:
        scene.pending = None
        return _Reply(decision, decision.choices[0].action), *queued
    return queued


class Foresight:
    """Outcomes with integer weights that sum to `total`.

    Equal states are merged after every step. In a crowd only each fighter's own chances are kept,
    so a blast takes time in proportion to the crowd.

    Raises `Refused` for the first action; later ones are skipped where they are refused. A step
    among them that is no action is simply run.
    """

    def __init__(self, fight: LearningFight, actions: Sequence[Step]) -> None:
        self.fight = fight
        self.encounter = encounter = fight.encounter
        self.skipped: dict[tuple[Action, str], Refused] = {}
        """Later actions that were refused on some branch, by the rule that refused."""
        self.defaults: dict[Decision, None] = {}
        """The reactions and rulings that were given their default answers."""
        self._works: dict[Step, Work] = {}
        named = {name for one in set(actions) for name in mentions(one)}
        self._bystanders = {row for name, row in encounter.rows.items() if name not in named}
        """The rows that may be summed out."""
        self._needed = 0
        """The bits that were once summed out too soon."""
        self.run(actions)

    def run(self, actions: Sequence[Step]) -> None:
        """Work it all out from the state that `fight` is in, with all that has been learnt."""
        self.fight.scene.agenda = ()
        if not isinstance(actions[0], Action):  # An action may answer the decision that is pending.
            self.fight.scene.pending = None
        start = self.fight.packed
        while True:
            with suppress(_TooSoon):
                self._run(actions, start)
                break

    def ends_of(self, name: str) -> Iterator[tuple[bool, int]]:
        """Whether a fighter was struck, with the weight, while `fight` has them as they end up."""
        row, fight = self.encounter.rows[name], self.fight
        for packed, weight in _Weights(self._summed[row]).add(self._ends, fight.masks[row]).items():
            if weight:
                fight.packed = packed
                yield bool(packed >> row & 1), weight

    def at_risk(self) -> list[str]:
        """Everyone who is struck in some outcome, in file order."""
        groups = self._ends, *self._summed.values()
        return self.fight.struck(reduce(or_, [reduce(or_, group, 0) for group in groups]))

    def _run(self, actions: Sequence[Step], start: int) -> None:
        self.total, self._ends, self._replied, self._room = 1, _Weights({start: 1}), False, 0
        self._summed: dict[int, _Weights] = defaultdict(_Weights)
        """What to add to a row's chances, where the states show it as it began."""
        for index, (action, following) in enumerate(zip_longest(actions, actions[1:])):
            if self._replied:
                self._replied = False
                continue
            self._opening = index == 0
            going: _Going = defaultdict(_Weights)
            going[_Begin(action) if isinstance(action, Action) else action,] = self._ends
            # The longest agenda goes first, so that the others wait for it and merge with it.
            while agenda := max(going, key=len):
                step = self._reply(agenda[0], following) if type(agenda[0]) is _Reply else agenda[0]
                self._step(step, agenda[1:], going.pop(agenda), going)
            self._ends = going[()]

    def _step(self, step: Step, rest: _Agenda, states: _Weights, going: _Going) -> None:
        """Run a step, and hand its states on to the agendas that follow."""
        fight, works = self.fight, self._works
        work = works.get(step) or works.setdefault(step, fight.work(_run_alone, step))
        if states.lost or (self._bystanders and len(states) > _CROWDED):
            states = self._sum_out(work, states)
        last = None
        for packed, share in states.items():
            effect = work.known.get(packed & work.mask) or fight.outcomes(work, packed)
            if effect.total != 1:
                if share % effect.total:
                    others = *going.values(), *self._summed.values()
                    factor = make_divisible(share, effect.total, states, *others)
                    share, self.total = share * factor, self.total * factor
                share //= effect.total
                self._room -= len(effect.edges)
                if self._room < 0:
                    self._room = self._room_left(going)
            for queued, wrote, flip, weight in effect.edges:
                if queued is not last:
                    last = queued
                    if isinstance(queued, Refused):
                        queued = self._skip(step, queued)
                    into = going[queued + rest]
                    if states.lost:
                        into.lost |= states.lost
                end = (packed | wrote) ^ flip
                into[end] = into.get(end, 0) + weight * share

    def _room_left(self, going: _Going) -> int:
        most = _MOST_BYTES // (_BYTES_A_STATE + (self.fight.size + self.total.bit_length()) // 7)
        if (room := most - sum(map(len, going.values()))) < 0:
            raise TooLarge(
                f"these odds need more than {most:,} states at once; "
                "ask about fewer actions, targets or bystanders"
            )
        return room

    def _reply(self, default: _Reply, following: Step | None) -> _Reply:
        """The next action, if it answers the question; otherwise the default."""
        decision = default.decision
        if (
            isinstance(following, Action)
            and following.actor == decision.who
            and flow.offers(decision, following)
        ):
            self._replied = True
            return _Reply(decision, following)
        self.defaults[decision] = None
        return default

    def _skip(self, step: Step, refusal: Refused) -> _Agenda:
        if self._opening or not isinstance(step, _Begin):
            raise Refused(refusal.rule, refusal.reason)
        self.skipped.setdefault((step.action, refusal.rule), refusal)
        return ()

    def _sum_out(self, work: Work, states: _Weights) -> _Weights:
        """Set aside the chances of those who have changed, but whom this work leaves alone.

        What differs in the scene, and is left alone too, is simply forgotten.
        """
        fight, in_hand, wrote = self.fight, 0, 0
        for effect in {work.known.get(s & work.mask) or fight.outcomes(work, s) for s in states}:
            in_hand |= effect.reads
            for edge in effect.edges:
                wrote |= edge[1]
        in_hand |= wrote | sum([1 << row for row in self._bystanders if fight.masks[row] & wrote])
        if needed := in_hand & states.lost:
            self._needed |= needed
            self._bystanders = {row for row in self._bystanders if not fight.masks[row] & needed}
            raise _TooSoon
        if len(states) <= _CROWDED:
            return states
        some, kept = reduce(or_, states), in_hand | self._needed
        lost = _fields_in(fight.scene, some ^ reduce(and_, states)) & ~_fields_in(fight.scene, kept)
        for row in fight.rows:
            if row._number in self._bystanders and fight.masks[row._number] & some:
                own = 1 << row._number | _fields_in(row, some)
                if not own & kept:
                    ends = self._summed[row._number].add(states, own)
                    ends[0] = ends.get(0, 0) - sum(states.values())
                    lost |= own
        merged = _Weights().add(states, ~lost) if lost else states
        merged.lost = states.lost | lost
        return merged


def _fields_in(row: Any, bits: int) -> int:
    return sum([field.mask for field in row._fields.values() if field.mask & bits])


def foresee(encounter: Encounter, state: State, actions: Sequence[Action]) -> Foresight:
    return Foresight(LearningFight(Fight(encounter, state), by_pieces=len(actions) > 2), actions)
