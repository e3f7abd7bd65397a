"""What a fighter plays for, and when that is settled."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from enfilade.core.actions import quoted
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight
from enfilade.core.parsing import find_fighter, split_words
from enfilade.core.presence import is_down, state_of
from enfilade.core.reading.names import match, quote, straighten, suggest
from enfilade.scenario import parsing
from enfilade.scenario.conditions import Condition
from enfilade.scenario.model import scenario_of

WON, LOST = 10_000, 0
"""A verdict is a whole number between these."""
_WITH_A_NAME = ("hit", "down")
_PLAIN = ("survive", "win", "advantage")
KINDS = tuple(dict.fromkeys((*_WITH_A_NAME, *_PLAIN, *parsing.KINDS, "not")))
_DOWN_SHARE = 1 / 3
"""How much of a fighter's loss comes only with going down."""
_NOT_THERE = ("unknown", "waiting", "removed")


@dataclass(frozen=True)
class Goal:
    kind: str
    by: str
    target: str | None = None
    knows_an_enemy: bool = True
    """False in an unfinished fight with no known enemy up, which a view would take for a win."""
    last_round: int | None = None
    """With this, the default policy takes over after the last action, and plays out that round."""
    reversed_close: bool = False
    """Count a horizon that closes unsettled the other way, which bounds every longer horizon."""
    condition: Condition | None = None

    def __str__(self) -> str:
        if self.condition:
            return self.condition.text
        return f"{self.kind} {quoted(self.target)}" if self.target else self.kind

    def is_late(self, fight: AnyFight) -> bool:
        return self.last_round is not None and fight.scene.round > self.last_round

    def verdict(self, fight: AnyFight, closing: bool) -> int | None:
        """Between two actions: what the fight is worth, or None if play goes on."""
        fighter, encounter = fight[self.by], fight.encounter
        if self.condition and self.condition.holds(fight):
            return WON
        if self.kind in ("win", "advantage") and scenario_of(encounter).objectives:
            if ending := fight.scene.how_ended:
                won = fighter.side in encounter.winners(ending.winner)
                draw = ending.winner is None and self.kind == "advantage"
                return WON // 2 if draw else WON * won
            if self.kind == "win":
                return WON * self.reversed_close if closing or _is_gone(fighter) else None
        if self.kind == "advantage":
            closed = (closing or fighter.down) if self.last_round is None else self.is_late(fight)
            ended = closed or fight.scene.over or not fight.enemies(fighter)
            return _advantage(fight, fighter) if ended else None
        if self.target is not None and _is_gone(target := fight[self.target]):
            return WON if self.kind == "down" and is_down(target) else LOST
        if _is_gone(fighter):
            return WON if self.kind == "survive" and state_of(fighter) == "left" else LOST
        if self.kind == "win" and not fight.enemies(fighter):
            return WON if self.knows_an_enemy else LOST
        if fight.scene.over:
            return WON if self.kind == "survive" else LOST
        if closing:
            return WON if (self.kind == "survive") != self.reversed_close else LOST
        return None


def _is_gone(fighter: Any) -> bool:
    return bool(fighter.down and fighter.out_of_fight != "waiting")


def _advantage(fight: AnyFight, fighter: Any) -> int:
    """A half, raised by the enemies' mean loss and lowered by that of the fighter's side."""
    harm = fight.encounter.ruleset.harm
    losses: dict[bool, list[float]] = {True: [], False: []}
    for one in fight.everyone:
        friend = fight.are_friends(fighter, one)
        if state_of(one) not in _NOT_THERE and (friend or fight.are_enemies(fighter, one)):
            losses[friend].append(1.0 if one.down else (1 - _DOWN_SHARE) * harm(fight, one))
    score = (1 + fmean(losses[False] or [0]) - fmean(losses[True])) / 2
    return round(score * WON)


def parse_goal(text: str, by: str, encounter: Encounter, names: Sequence[str]) -> Goal:
    """A goal that names only fighters among `names`."""
    word, _, rest = " ".join(text.split()).partition(" ")
    kind = match(word, KINDS)
    if kind is None:
        raise InputError(f"unknown goal {quote(word)}; {suggest(word, KINDS)}")
    if kind in _PLAIN:
        if rest:
            raise InputError(f'the goal "{kind}" takes no name, found {quote(rest)}')
        return Goal(kind, by)
    if kind in _WITH_A_NAME:
        if not rest:
            example = quoted(next((name for name in names if name != by), by))
            raise InputError(f'the goal "{kind}" needs a fighter\'s name, as in: {kind} {example}')
        name = rest
        if straighten(rest).startswith('"') and match(rest, names) is None:
            name = " ".join(split_words(rest)[0])
        several = "=" in rest or match(name, [*encounter.sides, *encounter.groups])
        if kind == "hit" or match(name, names) or not several:
            target = find_fighter(name, names)
            if target == by:
                raise InputError(f'the goal "{kind}" needs someone other than {by}, who is acting')
            return Goal(kind, by, target)
    words = parsing.Vocabulary(encounter, scenario_of(encounter).places, names)
    return Goal("condition", by, condition=words.condition(text))
