"""Every way that a row of actions can turn out, with no one else acting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import lcm
from typing import NamedTuple, Self

from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.dice import Dice
from enfilade.core.encounter import Encounter
from enfilade.core.enumeration import EnumeratingDice
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.events import Hit
from enfilade.core.fight import AnyFight
from enfilade.core.state import Decision, State, Step
from enfilade.outcomes.packed import MaskedCache, PackedFight
from enfilade.outcomes.tracking import Reads

_MOST_BYTES = 150_000_000
_MOST_EFFECTS, _MOST_BITS = 50_000, 20_000
_BYTES_A_STATE = 150
"""Besides the bits of the state and of its weight."""

Weights = dict[int, int]
"""Packed states with their weights. Bit N says that the fighter of row N has been struck."""
_Agenda = tuple[Step, ...]
_Edge = tuple[int, int, int]
"""The mask of the bits that stay, the new bits, and the weight."""


class _Effect(NamedTuple):
    """What a step does: its edges by the steps that they queue. The weights sum to `total`."""

    total: int
    forks: dict[_Agenda, list[_Edge]]
    reads: int
    refusal: Refused | None = None


class _Begin(Step, frozen=True):
    action: Action
    opening: bool
    """The first action may be an answer to the decision that is pending, so that stays."""

    def run(self, fight: AnyFight, dice: Dice) -> None:
        flow.act_alone(fight, self.action)


class _Reply(Step, frozen=True):
    decision: Decision
    action: Action

    def run(self, fight: AnyFight, dice: Dice) -> None:
        fight.scene.pending = self.decision
        flow.act(fight, self.action)


def answer_by_default(fight: AnyFight, dice: Dice) -> None:
    flow.begin(fight, fight.scene.pending.choices[0].action)


class Foresight:
    """Outcomes with integer weights that sum to `total`.

    Equal states are merged after every step, and a step is run only once for all the states that
    agree on what it reads.
    """

    def __init__(self, encounter: Encounter, base: State) -> None:
        self.encounter = encounter
        self._fight = PackedFight(encounter, base, first_bit=len(base))
        self._tables: dict[Step, MaskedCache[_Effect]] = defaultdict(MaskedCache)
        self._learnt = 0
        self._clear()

    def _clear(self) -> None:
        self.total = 1
        self.skipped: dict[tuple[Action, str], Refused] = {}
        """Later actions that were refused on some branch, by the rule that refused."""
        self.defaults: dict[Decision, None] = {}
        """The reactions and rulings that were given their default answers."""
        self._weights: Weights = {}
        self._reads = 0
        self._next: Action | None = None
        self._replied = False

    @property
    def worn(self) -> bool:
        """Whether it has learnt so much that a new one would be lighter."""
        return self._learnt > _MOST_EFFECTS or self._fight.size > _MOST_BITS

    def run(self, state: State, actions: Sequence[Action], reads: Reads | None = None) -> Self:
        """Take these actions from `state`. What earlier runs learnt is used again."""
        self._clear()
        self._weights = {self._fight.pack(state): 1}
        try:
            for index, action in enumerate(actions):
                replied, self._replied = self._replied, False
                self._next = actions[index + 1] if index + 1 < len(actions) else None
                if not replied:
                    self._play(_Begin(action, opening=index == 0))
        finally:
            if reads is not None:
                reads.update(dict.fromkeys(self._fight.slots_in(self._reads)))
        return self

    def outcomes(self, about: str | None = None) -> Iterator[tuple[State, frozenset[str], int]]:
        """Each state, who was struck on the way, and its weight.

        With `about`, they tell of that fighter alone, and everyone else is as they began.
        """
        rows, weights = self.encounter.rows, self._weights
        if about is not None:
            rows = {about: rows[about]}
            mask, weights = self._fight.mask_of(about) | 1 << rows[about], defaultdict(int)
            for packed, weight in self._weights.items():
                weights[packed & mask] += weight
        for packed, weight in weights.items():
            struck = frozenset([name for name, row in rows.items() if packed >> row & 1])
            yield self._fight.unpack(packed), struck, weight

    def at_risk(self) -> list[str]:
        """Everyone who is struck in some outcome, in file order."""
        bits = 0
        for packed in self._weights:
            bits |= packed
        return [name for name, row in self.encounter.rows.items() if bits >> row & 1]

    def _play(self, begin: _Begin) -> None:
        going: dict[_Agenda, Weights] = {(begin,): self._weights}
        self._weights = defaultdict(int)
        while going:
            going = self._step(going)

    def _step(self, going: dict[_Agenda, Weights]) -> dict[_Agenda, Weights]:
        """Run the first step of each agenda. States with none left join the outcomes."""
        groups = [
            group for agenda, states in going.items() for group in self._group(agenda, states)
        ]
        common = lcm(*{effect.total for effect, _, _ in groups})
        done = self._weights
        if common > 1:
            self.total *= common
            for packed in done:
                done[packed] *= common
        after: dict[_Agenda, Weights] = defaultdict(lambda: defaultdict(int), {(): done})
        size = _BYTES_A_STATE + (self._fight.size + self.total.bit_length()) // 7
        room = _MOST_BYTES // size - len(done)
        for (total, forks, _, _), rest, members in groups:
            for queued, edges in forks.items():
                into = after[queued + rest]
                room += len(into)
                for kept, bits, weight in edges:
                    weight *= common // total
                    for packed, share in members:
                        into[packed & kept | bits] += share * weight
                    if len(into) > room:
                        raise TooLarge(
                            f"these odds need more than {_MOST_BYTES // size:,} states at once; "
                            "ask about fewer actions, targets or bystanders"
                        )
                room -= len(into)
        del after[()]
        return after

    def _group(
        self, agenda: _Agenda, states: Weights
    ) -> list[tuple[_Effect, _Agenda, list[tuple[int, int]]]]:
        """The states, by the effect that the agenda's first step has on them."""
        step, rest = agenda[0], agenda[1:]
        if type(step) is _Reply:
            step = self._reply_to(step)
        table = self._tables[step]
        groups: dict[int, tuple[_Effect, _Agenda, list[tuple[int, int]]]] = {}
        for member in states.items():
            packed = member[0]
            effect = table.known.get(packed & table.mask) or self._learn(step, table, packed)
            group = groups.get(id(effect))
            if group is None:
                groups[id(effect)] = (effect, rest, [member])
                self._reads |= effect.reads
                if effect.refusal:
                    self._refuse(step, effect.refusal)
            else:
                group[2].append(member)
        return list(groups.values())

    def _reply_to(self, default: _Reply) -> _Reply:
        """The next action, if it answers the question; otherwise the default."""
        decision, following = default.decision, self._next
        if following and following.actor == decision.who and flow.offers(decision, following):
            self._replied = True
            return _Reply(decision, following)
        self.defaults[decision] = None
        return default

    def _refuse(self, step: Step, refusal: Refused) -> None:
        if not isinstance(step, _Begin) or step.opening:
            raise Refused(refusal.rule, refusal.reason)
        self.skipped.setdefault((step.action, refusal.rule), refusal)

    def _learn(self, step: Step, table: MaskedCache[_Effect], packed: int) -> _Effect:
        fight, refusal = self._fight, None
        fight.enter(packed)
        self._learnt += 1
        try:
            paths = self._paths(step)
        except Refused as error:
            paths, refusal = [((), -1, 0, 1, 1)], Refused(error.rule, error.reason)
        common = lcm(*{path[-1] for path in paths})
        forks: dict[_Agenda, list[_Edge]] = {}
        for queued, kept, bits, weight, total in paths:
            forks.setdefault(queued, []).append((kept, bits, weight * (common // total)))
        return table.keep(packed, fight.reads, _Effect(common, forks, fight.reads, refusal))

    def _paths(self, step: Step) -> list[tuple[_Agenda, int, int, int, int]]:
        """Run a step for every way that the dice fall, as if nothing came after it."""
        fight, rows, dice = self._fight, self.encounter.rows, EnumeratingDice()
        scene, paths = fight.scene, []
        opening = isinstance(step, _Begin) and step.opening
        while True:
            scene.agenda = ()
            if not opening:
                scene.pending = None
            step.run(fight, dice)
            queued, decision = scene.agenda, scene.pending
            del scene.agenda, scene.pending
            if decision:
                queued = (_Reply(decision, decision.choices[0].action), *queued)
            tally = fight.tally
            wrote, bits = fight.take_back()
            for event in tally:
                if type(event) is Hit:
                    bits |= 1 << rows[event.target]
            paths.append((queued, ~wrote, bits, dice.weight, dice.total))
            if not dice.advance():
                return paths


def foresee(
    encounter: Encounter,
    state: State,
    actions: Sequence[Action],
    reads: Reads | None = None,
    *,
    reuse: bool = False,
) -> Foresight:
    """Raises `Refused` for the first action; later ones are skipped where they are refused.

    Every slot of the state on which the answer or the refusal depends is added to `reads`. With
    `reuse`, one Foresight serves the whole encounter: finish with it before asking again.
    """
    if reuse:
        kept: Foresight | None = encounter.memos.get(Foresight)
        if kept is None or kept.worn:
            kept = encounter.memos[Foresight] = Foresight(encounter, encounter.start)
        try:
            return kept.run(state, actions, reads)
        except TooLarge:
            del encounter.memos[Foresight]  # What it had learnt may be what made it too large.
    return Foresight(encounter, state).run(state, actions, reads)
