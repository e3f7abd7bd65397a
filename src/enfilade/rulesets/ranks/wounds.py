"""The wound track."""

from functools import lru_cache
from typing import NamedTuple, get_args

from enfilade.rulesets.ranks.events import level_name
from enfilade.rulesets.ranks.numbers import Level, WoundRule

LEVELS: tuple[Level, ...] = get_args(Level)
Wounds = tuple[Level, ...]


class Track(NamedTuple):
    """The ticked boxes, worst first, and what follows from them."""

    wounds: Wounds = ()
    penalty: int = 0
    down: bool = False


def level_of(rule: WoundRule, damage: int) -> Level | None:
    return next((level for level in reversed(LEVELS) if damage >= rule.damage[level]), None)


def penalty_level(rule: WoundRule, penalty: int) -> Level:
    return next(level for level in LEVELS if rule.ranks[level] == penalty)


@lru_cache(maxsize=4096)
def tick(rule: WoundRule, wounds: Wounds, level: Level) -> tuple[Level, Track]:
    """The level at which a wound finds a free box, and the track with that box ticked."""
    for higher in LEVELS[LEVELS.index(level) :]:
        if wounds.count(higher) < rule.boxes[higher]:
            wounds = tuple(sorted((*wounds, higher), key=LEVELS.index, reverse=True))
            break
    if LEVELS.index(wounds[0]) >= LEVELS.index(rule.down):
        # Lesser wounds no longer matter, and without them more states merge.
        return higher, Track(wounds[:1], rule.ranks[wounds[0]], down=True)
    return higher, Track(wounds, min([rule.ranks[wound] for wound in wounds]))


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


@lru_cache(maxsize=4096)
def harm_of(rule: WoundRule, wounds: Wounds) -> float:
    """Below 1 until the fighter is down. A box weighs as much as all the boxes under it."""
    weights, below = {}, 0.0
    for level in LEVELS[: LEVELS.index(rule.down)]:
        weights[level] = below or 1 / rule.boxes[level]
        below += weights[level] * rule.boxes[level]
    if any(wound not in weights for wound in wounds):
        return 1.0
    return sum(weights[wound] for wound in wounds) / (below + 1)


def wounds_in_words(wounds: Wounds) -> str:
    counts = {level: wounds.count(level) for level in wounds}
    names = (level_name(level) + (f" ×{n}" if n > 1 else "") for level, n in counts.items())
    return ", ".join(names) or "unhurt"
