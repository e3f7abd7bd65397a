"""Every way that a row of actions can turn out, with no one else acting."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from math import gcd, lcm
from typing import NamedTuple

from enfilade.core import flow
from enfilade.core.actions import Action
from enfilade.core.dice import Dice
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused, TooLarge
from enfilade.core.events import Hit
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.records import mentions
from enfilade.core.state import Decision, State, Step
from enfilade.outcomes.packed import MaskedCache, PackedFight

_MOST_BYTES = 150_000_000
_BYTES_A_STATE = 150
"""Besides the bits of the state and of its weight."""
_CROWDED = 24
"""With more states than this, bystanders whom the rules have finished with are summed out."""

_Agenda = tuple[Step, ...]
_Edge = tuple[int, int, int]
"""The mask of the bits that stay, the new bits, and the weight."""


class _Weights(defaultdict[int, int]):
    """Packed states with weights out of `total`. Bit N says that row N has been struck."""

    total = 1

    def __init__(self) -> None:
        super().__init__(int)

    def scale_for(self, total: int) -> int:
        """Make room for weights out of another total, and give the factor that they need."""
        common = lcm(self.total, total)
        if (factor := common // self.total) > 1:
            for packed in self:
                self[packed] *= factor
        self.total = common
        return common // total

    def reduce(self) -> None:
        """Put the weights in their lowest terms, which would else grow with the crowd."""
        if (common := gcd(self.total, *self.values())) > 1:
            self.total //= common
            for packed in self:
                self[packed] //= common


class _Effect(NamedTuple):
    """What a step does: its edges by the steps that they queue. The weights sum to `total`."""

    total: int
    forks: dict[_Agenda, list[_Edge]]
    touches: int
    """The bits that it reads or writes."""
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
        self._written = 0
        self._kept = set(encounter.names if joint else ())
        """Those who are never summed out."""
        self._kept.update(*map(mentions, set(actions)))
        self._needed = 0
        """The bits of the scene that are never forgotten."""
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
        self._summed: dict[str, _Weights] = {}
        self._summed_bits = 0
        self._ends = _Weights()
        self._ends[0] = 1
        self._replied = False
        for index, action in enumerate(actions):
            replied, self._replied = self._replied, False
            self._next = actions[index + 1] if index + 1 < len(actions) else None
            if not replied:
                self._play(_Begin(action, index == 0) if isinstance(action, Action) else action)
        for name, summed in self._summed.items():
            if any(packed & self._bits_of(name) for packed in self._ends):
                self._kept.add(name)
                raise _TooSoon
            self._ends.scale_for(summed.total)
        self.total = self._ends.total

    def ends_of(self, name: str) -> Iterator[tuple[bool, int]]:
        """Whether a fighter was struck, with the weight, while `fight` has them as they end up."""
        ends = self._summed.get(name) or self._sum_for(name, [self._ends])
        bit, factor = 1 << self.encounter.rows[name], self.total // ends.total
        for packed, weight in ends.items():
            self.fight.enter(packed)
            yield bool(packed & bit), weight * factor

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
        going[first,], going[()] = self._ends, _Weights()
        # The longest agenda goes first, so that the others wait for it and merge with it.
        while agenda := max(going, key=len):
            touches = self._step(agenda, going.pop(agenda), going)
            crowded = len(self._kept) < len(self.encounter.names)
            if crowded and sum(map(len, going.values())) > _CROWDED:
                self._sum_out(going, touches)
        self._ends = going[()]

    def _step(self, agenda: _Agenda, states: _Weights, going: dict[_Agenda, _Weights]) -> int:
        """Run the first step of an agenda. Returns the bits that it touched."""
        groups, rest, touches = self._group(agenda[0], states), agenda[1:], 0
        size = _BYTES_A_STATE + (self.fight.size + states.total.bit_length()) // 7
        room = _MOST_BYTES // size - sum(map(len, going.values()))
        common = lcm(*[effect.total for effect, _ in groups])
        for (total, forks, bits_touched, _), members in groups:
            touches |= bits_touched
            for queued, edges in forks.items():
                into = going[queued + rest]
                factor = into.scale_for(states.total * common) * (common // total)
                room += len(into)
                for kept, bits, weight in edges:
                    weight *= factor
                    for packed, share in members:
                        into[packed & kept | bits] += share * weight
                    if len(into) > room:
                        raise TooLarge(
                            f"these odds need more than {_MOST_BYTES // size:,} states at once; "
                            "ask about fewer actions, targets or bystanders"
                        )
                room -= len(into)
        if needed := touches & self._summed_bits:
            self._needed |= needed
            self._kept.update(name for name in self._summed if needed & self._bits_of(name))
            raise _TooSoon
        return touches

    def _group(self, step: Step, states: _Weights) -> list[tuple[_Effect, list[tuple[int, int]]]]:
        """The states, by the effect that a step has on them."""
        if type(step) is _Reply:
            step = self._reply_to(step)
        cache = self._caches[step]
        groups: dict[int, tuple[_Effect, list[tuple[int, int]]]] = {}
        for member in states.items():
            packed = member[0]
            effect = cache.known.get(packed & cache.mask) or self._learn(step, cache, packed)
            group = groups.get(id(effect))
            if group is None:
                groups[id(effect)] = (effect, [member])
                if effect.refusal:
                    self._refuse(step, effect.refusal)
            else:
                group[1].append(member)
        return list(groups.values())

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

    def _learn(self, step: Step, cache: MaskedCache[_Effect], packed: int) -> _Effect:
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
            ends, weights, total = fight.outcomes(run, packed)
        except Refused as refusal:
            effect = _Effect(1, {(): [(-1, 0, 1)]}, fight.reads, refusal.with_traceback(None))
            return cache.keep(packed, fight.reads, effect)
        forks: dict[_Agenda, list[_Edge]] = {}
        written = 0
        for ((queued, struck), wrote, bits), weight in zip(ends, weights, strict=True):
            forks.setdefault(queued, []).append((~wrote, bits | struck, weight))
            written |= wrote | struck
        self._written |= written
        return cache.keep(packed, fight.reads, _Effect(total, forks, fight.reads | written))

    # Summing out

    def _bits_of(self, name: str) -> int:
        return self.fight.mask_of(name) | 1 << self.encounter.rows[name]

    def _sum_for(self, name: str, everywhere: Sequence[_Weights]) -> _Weights:
        ends, mask = _Weights(), self._bits_of(name)
        for states in everywhere:
            factor = ends.scale_for(states.total)
            for packed, weight in states.items():
                ends[packed & mask] += weight * factor
        return ends

    def _sum_out(self, going: dict[_Agenda, _Weights], in_hand: int) -> None:
        """Set aside the chances of those who have changed, but whom the last step left alone.

        What differs in the scene, and was left alone too, is simply forgotten.
        """
        changed, common, bits = 0, -1, 0
        for states in going.values():
            for packed in states:
                changed |= packed
                common &= packed
        for field in self.fight.scene._fields.values():
            if field.mask & (changed ^ common) and not field.mask & (in_hand | self._needed):
                bits |= field.mask
        for row in self.fight.rows[1:]:
            name = row.name
            if name in self._kept or name in self._summed:
                continue
            own = self._bits_of(name) & self._written
            if own & changed and not own & in_hand:
                self._summed[name] = self._sum_for(name, list(going.values()))
                bits |= own
        self._summed_bits |= bits
        for agenda, states in going.items() if bits else ():
            going[agenda] = merged = _Weights()
            merged.total = states.total
            for packed, weight in states.items():
                merged[packed & ~bits] += weight
            merged.reduce()


def foresee(
    encounter: Encounter, state: State, actions: Sequence[Action], *, joint: bool = False
) -> Foresight:
    return Foresight(PackedFight(Fight(encounter, state), first_bit=len(state)), actions, joint)
