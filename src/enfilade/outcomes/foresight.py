"""Every way that a row of actions can turn out, with no one else acting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import reduce
from math import gcd, lcm
from operator import and_, or_

from msgspec import Struct

from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.events import Hit
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.records import mentions
from enfilade.core.rolls.dice import Dice
from enfilade.core.state import Decision, State, Step
from enfilade.outcomes.packed import MaskedCache, PackedFight

_MOST_BYTES = 150_000_000
_BYTES_A_STATE = 150
"""Besides the bits of the state and of its weight."""
_CROWDED = 12
"""With more states than this, bystanders whom the rules have finished with are summed out."""

_Agenda = tuple[Step, ...]
_Edge = tuple[_Agenda, int, int, int]
"""(queued steps, wrote, flip, weight): a state becomes `(state | wrote) ^ flip`."""


class _Weights(dict[int, int]):
    """Packed states with weights out of `total`. Bit N says that row N has been struck."""

    total = 1
    changed = 0
    """Bit N says that row N may differ from its start."""
    lost = 0
    """The bits that have been summed out of some of them, and that no step may now touch."""

    def scale_for(self, total: int) -> int:
        """Make room for weights out of another total, and give the factor that they need."""
        if not self:
            self.total = total
            return 1
        common = lcm(self.total, total)
        if (factor := common // self.total) > 1:
            for packed, weight in self.items():
                self[packed] = weight * factor
        self.total = common
        return common // total

    def add(self, states: "_Weights", mask: int) -> "_Weights":
        """Add the chances of only some bits of other states."""
        factor = self.scale_for(states.total)
        for packed, weight in states.items():
            packed &= mask
            self[packed] = self.get(packed, 0) + weight * factor
        return self

    def reduce(self) -> None:
        """Put the weights in their lowest terms, which would else grow with the crowd."""
        if (common := gcd(self.total, *self.values())) > 1:
            self.total //= common
            for packed in self:
                self[packed] //= common


class _Effect(Struct, eq=False):
    """What a step does. The weights of its edges sum to `total`."""

    total: int
    edges: list[_Edge]
    touches: int
    """The bits that it reads or writes, and the bit of each row that it changes or strikes."""
    refusal: Refused | None = None


class _Effects(Struct):
    """One for each of some states, with a multiple of all their totals and all that they touch."""

    each: list[_Effect]
    total: int
    touches: int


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


class _TooSoon(Exception):
    """The rules had not finished with someone who was summed out."""


def answer_by_default(fight: AnyFight, dice: Dice) -> None:
    flow.begin(fight, fight.scene.pending.choices[0].action)


class Foresight:
    """Outcomes with integer weights that sum to `total`.

    Equal states are merged after every step, and a step is run only once for all the states that
    agree on what it reads. Unless `joint`, only each fighter's own chances are kept, so a blast in
    a crowd takes time in proportion to the crowd.

    Raises `Refused` for the first action; later ones are skipped where they are refused. A step
    among them that is no action is simply run.
    """

    def __init__(self, fight: PackedFight, actions: Sequence[Step], joint: bool = False) -> None:
        self.fight = fight
        self.encounter = encounter = fight.encounter
        self.skipped: dict[tuple[Action, str], Refused] = {}
        """Later actions that were refused on some branch, by the rule that refused."""
        self.defaults: dict[Decision, None] = {}
        """The reactions and rulings that were given their default answers."""
        self._caches: dict[Step, MaskedCache[_Effect]] = defaultdict(MaskedCache)
        self._agendas: dict[_Agenda, _Agenda] = {}
        """Equal agendas as one object, which is told from others without hashing it."""
        self._rows = (1 << len(encounter.start)) - 2
        """The bit of each fighter's row."""
        named = {encounter.rows[name] for one in set(actions) for name in mentions(one)}
        self._kept = -1 if joint else sum([1 << row for row in named])
        """The bits of the rows, and of the scene's fields, that are never summed out."""
        self.run(actions)

    def run(self, actions: Sequence[Step], forgetting: int = 0) -> None:
        """Work it all out anew, with what was learnt of every step that read none of these bits."""
        for step in [step for step, cache in self._caches.items() if cache.mask & forgetting]:
            del self._caches[step]
        while True:
            with suppress(_TooSoon):
                self._run(actions)
                break

    def _run(self, actions: Sequence[Step]) -> None:
        self._summed: dict[str, _Weights] = defaultdict(_Weights)
        """What to add to a fighter's chances, where the states show it as it began."""
        self._ends = _Weights({0: 1})
        self._replied = False
        for index, action in enumerate(actions):
            replied, self._replied = self._replied, False
            self._next = actions[index + 1] if index + 1 < len(actions) else None
            if not replied:
                self._play(_Begin(action, index == 0) if isinstance(action, Action) else action)
        for summed in self._summed.values():
            self._ends.scale_for(summed.total)
        self.total = self._ends.total

    def ends_of(self, name: str) -> Iterator[tuple[bool, int]]:
        """Whether a fighter was struck, with the weight, while `fight` has them as they end up."""
        ends, bit = _Weights().add(self._ends, self._bits_of(name)), 1 << self.encounter.rows[name]
        if name in self._summed:
            ends.add(self._summed[name], -1)
        for packed, weight in ends.items():
            if weight:
                self.fight.enter(packed)
                yield bool(packed & bit), weight

    def outcomes(self) -> Iterator[tuple[State, frozenset[str], int]]:
        """Each state, who was struck on the way, and its weight. For a `joint` foresight."""
        rows = self.encounter.rows
        for packed, weight in self._ends.items():
            struck = frozenset([name for name, row in rows.items() if packed >> row & 1])
            yield self.fight.unpack(packed), struck, weight

    def at_risk(self) -> list[str]:
        """Everyone who is struck in some outcome, in file order."""
        bits = 0
        for ends in (self._ends, *self._summed.values()):
            for packed in ends:
                bits |= packed
        return [name for name, row in self.encounter.rows.items() if bits >> row & 1]

    def _play(self, first: Step) -> None:
        going: dict[_Agenda, _Weights] = defaultdict(_Weights)
        going[first,] = self._ends
        # The longest agenda goes first, so that the others wait for it and merge with it.
        while agenda := max(going, key=len):
            self._step(agenda, going.pop(agenda), going)
        self._ends = going[()]

    def _step(self, agenda: _Agenda, states: _Weights, going: dict[_Agenda, _Weights]) -> None:
        """Run the first step of an agenda, and hand its states on to those that follow."""
        step = agenda[0]
        if type(step) is _Reply:
            step = self._reply_to(step)
        effects = self._effects(step, states)
        if needed := effects.touches & states.lost:
            self._keep(needed)
            raise _TooSoon
        if len(states) > _CROWDED and states.changed & ~self._kept:
            states = self._sum_out(states, effects.touches)
            effects = self._effects(step, states)
        self._hand_on(states, effects, agenda[1:], going)

    def _hand_on(
        self, states: _Weights, effects: _Effects, rest: _Agenda, going: dict[_Agenda, _Weights]
    ) -> None:
        common, changed = effects.total, states.changed | effects.touches & self._rows
        size = _BYTES_A_STATE + (self.fight.size + states.total.bit_length()) // 7
        room = _MOST_BYTES // size - sum(map(len, going.values()))
        targets: dict[int, tuple[_Weights, int]] = {}
        last = None
        for (packed, share), effect in zip(states.items(), effects.each, strict=True):
            if effect.total != common:
                share *= common // effect.total
            for queued, wrote, flip, weight in effect.edges:
                if queued is not last:
                    last = queued
                    if id(queued) not in targets:
                        into = going[queued + rest]
                        into.changed |= changed
                        into.lost |= states.lost
                        targets[id(queued)] = into, into.scale_for(states.total * common)
                    into, factor = targets[id(queued)]
                end = (packed | wrote) ^ flip
                if before := into.get(end):
                    into[end] = before + factor * weight * share
                else:
                    into[end] = factor * weight * share
                    room -= 1
            if room < 0:
                raise TooLarge(
                    f"these odds need more than {_MOST_BYTES // size:,} states at once; "
                    "ask about fewer actions, targets or bystanders"
                )

    def _effects(self, step: Step, states: _Weights) -> _Effects:
        cache, each, touches, common, learning = self._caches[step], [], 0, 1, False
        for packed in states:
            effect = cache.known.get(packed & cache.mask)
            if effect is None:
                (self.fight.shift if learning else self.fight.enter)(packed)
                effect, learning = self._learn(step), True
                cache.keep(packed, self.fight.reads, effect)
            each.append(effect)
        for effect in dict.fromkeys(each):
            touches |= effect.touches
            common = lcm(common, effect.total)
            if effect.refusal:
                self._refuse(step, effect.refusal)
        return _Effects(each, common, touches)

    def _reply_to(self, default: _Reply) -> _Reply:
        """The next action, if it answers the question; otherwise the default."""
        decision, following = default.decision, self._next
        if (
            isinstance(following, Action)
            and following.actor == decision.who
            and flow.offers(decision, following)
        ):
            self._replied = True
            return _Reply(decision, following)
        self.defaults[decision] = None
        return default

    def _refuse(self, step: Step, refusal: Refused) -> None:
        if not isinstance(step, _Begin) or step.opening:
            raise Refused(refusal.rule, refusal.reason)
        self.skipped.setdefault((step.action, refusal.rule), refusal)

    def _learn(self, step: Step) -> _Effect:
        """Run a step for every way that the dice fall, as if nothing came after it."""
        fight, rows = self.fight, self.encounter.rows
        opening = type(step) is _Begin and step.opening

        def run(fight: AnyFight, dice: Dice) -> tuple[_Agenda, int]:
            scene, struck = fight.scene, 0
            scene.agenda = ()
            if not opening:
                scene.pending = None
            step.run(fight, dice)
            queued, decision = scene.agenda, scene.pending
            del scene.agenda, scene.pending
            if decision:
                queued = (_Reply(decision, decision.choices[0].action), *queued)
            for event in fight.tally:
                if type(event) is Hit:
                    struck |= 1 << rows[event.target]
            return queued, struck

        try:
            ends, weights, total = fight.outcomes(run)
        except Refused as refusal:
            return _Effect(1, [((), 0, 0, 1)], fight.reads, refusal.with_traceback(None))
        edges, touches = [], fight.reads | fight.rows_written & self._rows
        for ((queued, struck), (wrote, bits)), weight in zip(ends, weights, strict=True):
            agenda = self._agendas.setdefault(queued, queued)
            edges.append((agenda, wrote | struck, wrote ^ bits, weight))
            touches |= wrote | struck
        return _Effect(total, edges, touches)

    # Summing out

    def _bits_of(self, name: str) -> int:
        return self.fight.mask_of(name) | 1 << self.encounter.rows[name]

    def _keep(self, needed: int) -> None:
        self._kept |= needed
        for name in self._summed:
            if needed & self._bits_of(name):
                self._kept |= 1 << self.encounter.rows[name]

    def _sum_out(self, states: _Weights, in_hand: int) -> _Weights:
        """Set aside the chances of those who have changed, but whom the next step leaves alone.

        What differs in the scene, and is left alone too, is simply forgotten.
        """
        some, every, lost = reduce(or_, states), reduce(and_, states), 0
        for field in self.fight.scene._fields.values():
            if field.mask & (some ^ every) and not field.mask & (in_hand | self._kept):
                lost |= field.mask
        idle = states.changed & ~self._kept & ~in_hand
        for row in self.fight.rows[1:]:
            if bit := idle & 1 << row._number:
                own = bit | sum([one.mask for one in row._fields.values() if one.mask & some])
                if own & some and not own & in_hand:
                    ends = self._summed[row.name].add(states, own)
                    share = sum(states.values()) * (ends.total // states.total)
                    ends[0] = ends.get(0, 0) - share
                    lost |= own
        if not lost:
            return states
        merged = _Weights().add(states, ~lost)
        merged.changed, merged.lost = states.changed & ~lost, states.lost | lost
        merged.reduce()
        return merged


def foresee(
    encounter: Encounter, state: State, actions: Sequence[Action], *, joint: bool = False
) -> Foresight:
    return Foresight(PackedFight(Fight(encounter, state), first_bit=len(state)), actions, joint)
