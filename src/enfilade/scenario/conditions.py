"""Conditions: the small language of `when`, `arrives`, `breaks` and the solver's goals."""

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple

from enfilade.core.fight import AnyFight
from enfilade.core.presence import is_down, state_of, unmasked
from enfilade.scenario.places import Place

Kind = Literal["round", "after", "down", "hurt", "left", "out", "in", "seen", "holds"]


class Condition(NamedTuple):
    kind: Kind
    text: str
    """As it would be typed, with names as the encounter spells them."""
    negated: bool = False
    who: tuple[str, ...] = ()
    """The fighters that it is about; for `holds`, those of `side`."""
    least: int | None = None
    """How many of them are needed, from `count=`; None for all."""
    place: Place | None = None
    side: str | None = None
    rounds: int = 0
    """The N of `round N` and `after N`, or the `rounds=` of `holds`."""

    @property
    def is_clock(self) -> bool:
        """Whether time alone is sure to make it hold."""
        return self.kind in ("round", "after") and not self.negated

    @property
    def needs_rounds(self) -> bool:
        return self.kind in ("round", "after", "holds")

    def holds(self, fight: AnyFight) -> bool:
        """In a side's view, a fighter unknown to it meets nothing."""
        return self._is_so(fight) != self.negated

    def _is_so(self, fight: AnyFight) -> bool:
        scene = fight.scene
        if self.kind == "round":
            return bool(scene.round >= self.rounds)
        if self.kind == "after":
            return bool(scene.round + (scene.between_rounds == "ended") > self.rounds)
        if self.kind == "holds":
            return rounds_held(fight, self) >= self.rounds
        fighters = [fight[name] for name in self.who]
        if self.least is not None:
            return sum(self.is_met_by(fight, one) for one in fighters) >= self.least
        # Whom the GM has removed is not waited for, and is no more than out.
        met = self.kind == "out"
        for one in fighters:
            if self.is_met_by(fight, one):
                met = True
            elif state_of(one) != "removed":
                return False
        return met

    def is_met_by(self, fight: AnyFight, fighter: Any) -> bool:
        """Whether one fighter is as it asks, leaving `not` aside."""
        if self.place is not None:
            return not fighter.down and self.place.has(fighter)
        return _TESTS[self.kind](fight, fighter)


Conditions = tuple[Condition, ...]


def all_hold(conditions: Iterable[Condition], fight: AnyFight) -> bool:
    return all(condition.holds(fight) for condition in conditions)


def wording(conditions: Iterable[Condition]) -> str:
    return " and ".join(condition.text for condition in conditions)


def due_round(conditions: Conditions) -> int | None:
    """The round by whose start they are sure to hold, if they ask only for time to pass."""
    if not conditions or not all(condition.is_clock for condition in conditions):
        return None
    return max(one.rounds + (one.kind == "after") for one in conditions)


def rounds_held(fight: AnyFight, condition: Condition) -> int:
    """For `holds`: at the end of how many rounds running the side has held the place."""
    assert condition.place is not None
    held = (condition.side, condition.place.name)
    return next((rounds for *which, rounds in fight.scene.places_held if tuple(which) == held), 0)


def _is_hurt(fight: AnyFight, fighter: Any) -> bool:
    if state_of(fighter) in ("unknown", "waiting", "removed"):
        return False
    with unmasked(fighter):
        return fight.encounter.ruleset.harm(fight, fighter) > 0


def _is_seen(fight: AnyFight, fighter: Any) -> bool:
    if state_of(fighter) not in ("up", "down", "surrendered"):
        return False
    return any(fighter.trace_for(enemy.side) is None for enemy in fight.enemies(fighter))


_TESTS: dict[str, Callable[[AnyFight, Any], bool]] = {
    "down": lambda fight, fighter: is_down(fighter),
    "hurt": _is_hurt,
    "left": lambda fight, fighter: state_of(fighter) == "left",
    "out": lambda fight, fighter: state_of(fighter) in ("down", "left", "surrendered"),
    "seen": _is_seen,
}
