"""The wound track."""

from functools import lru_cache
from typing import NamedTuple, get_args

from enfilade.rulesets.ranks.events import level_name
from enfilade.rulesets.ranks.numbers import Level, WoundRule

LEVELS: tuple[Level, ...] = get_args(Level)
_RANK = {level: rank for rank, level in enumerate(LEVELS)}
_NAMES = {level: level_name(level) for level in LEVELS}
Wounds = tuple[Level, ...]


class Track(NamedTuple):
    """The ticked boxes, worst first, and what follows from them."""

    wounds: Wounds = ()
    penalty: int = 0
    down: bool = False


def level_of(rule: WoundRule, damage: int) -> Level | None:
    for level in reversed(LEVELS):
        if damage >= rule.damage[level]:
            return level
    return None


def penalty_level(rule: WoundRule, penalty: int) -> Level:
    return next(level for level in LEVELS if rule.ranks[level] == penalty)


@lru_cache(maxsize=4096)
def tick(rule: WoundRule, wounds: Wounds, level: Level) -> tuple[Level, Track]:
    """The level at which a wound finds a free box, and the track with that box ticked."""
    for higher in LEVELS[_RANK[level] :]:
        if wounds.count(higher) < rule.boxes[higher]:
            wounds = tuple(sorted((*wounds, higher), key=_RANK.__getitem__, reverse=True))
            break
    if _RANK[wounds[0]] >= _RANK[rule.down]:
        # Lesser wounds no longer matter, and without them more states merge.
        return higher, Track(wounds[:1], rule.ranks[wounds[0]], True)
    return higher, Track(wounds, min(map(rule.ranks.__getitem__, wounds)))


def stated_track(rule: WoundRule, wounds: Wounds) -> Track:
    """The track of a fighter whose wounds the GM lists, in any order."""
    track = Track()
    for level in wounds:
        _, track = tick(rule, track.wounds, level)
    return track


def eased(rule: WoundRule, wounds: Wounds) -> Track:
    """The track once its lightest wound has dropped a level. A Scratch is gone."""
    *worse, lightest = wounds
    lower = LEVELS[: LEVELS.index(lightest)][-1:]
    return stated_track(rule, (*worse, *lower))


@lru_cache(maxsize=64)
def _weights(rule: WoundRule) -> tuple[dict[Level, float], float]:
    """A box weighs as much as all the boxes under it. With the weight of them all."""
    weights, below = {}, 0.0
    for level in LEVELS[: _RANK[rule.down]]:
        weights[level] = below or 1 / rule.boxes[level]
        below += weights[level] * rule.boxes[level]
    return weights, below


def harm_of(rule: WoundRule, wounds: Wounds) -> float:
    """Below 1 until the fighter is down."""
    weights, whole = _weights(rule)
    if wounds and wounds[0] not in weights:
        return 1.0
    return sum(map(weights.__getitem__, wounds)) / (whole + 1)


def wounds_in_words(wounds: Wounds) -> str:
    names = [
        _NAMES[level] + (f" ×{n}" if (n := wounds.count(level)) > 1 else "")
        for level in dict.fromkeys(wounds)
    ]
    return ", ".join(names) or "unhurt"
