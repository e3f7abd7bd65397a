"""Cover: from the map or as stated, then prone, crossing, head down and the melee."""

from functools import lru_cache
from typing import NamedTuple, get_args

from enfilade.kit import Modifier, Modifiers
from enfilade.kit.space import Sight
from enfilade.rulesets.victory.melee import others_in_melee
from enfilade.rulesets.victory.numbers import Level, MapCover, Rules
from enfilade.rulesets.victory.roll import VP
from enfilade.rulesets.victory.state import Fight, Fighter

LEVELS: tuple[Level, ...] = get_args(Level)
HEAVY = LEVELS.index("heavy")


class Cover(NamedTuple):
    level: Level
    modifiers: Modifiers
    melee_margin: int
    """The VP that the melee adds to the other cover."""
    unreachable: bool


def sight_of(fight: Fight, shooter: Fighter, target: Fighter) -> Sight:
    """Those in the target's melee are cover by their number, and so not by their bodies too."""
    return fight.sight(shooter, target, others_in_melee(fight, target))


def cover_of(fight: Fight, target: Fighter, sight: Sight, *, crowd: bool = True) -> Cover:
    rules = fight.rules
    level, why = target.cover, ""
    if level is None:
        level = _from_map(rules.map_cover, sight)
        why = f": {sight.why()}" if level != "none" and fight.log is not None else ""
    if target.posture == "prone" and LEVELS.index(level) < LEVELS.index(rules.cover.prone):
        level, why = rules.cover.prone, ": prone"
    people = 1 + len(others_in_melee(fight, target)) if crowd else 1
    return _adjusted(rules, level, why, target.crossing, target.head_down, people)


@lru_cache(maxsize=4096)
def _adjusted(
    rules: Rules, level: Level, why: str, crossing: int, head_down: bool, people: int
) -> Cover:
    vp = rules.cover.vp
    lines = []
    if level != "none":
        lines.append(Modifier("victory.cover", -vp[level], f"{level} cover{why}", VP))

    if crossing and level != "none":
        was: Level = level
        level = LEVELS[max(0, LEVELS.index(level) - crossing)]
        label = f"crossing between covers: down to {level}"
        lines.append(Modifier("victory.crossing", vp[was] - vp[level], label, VP))

    unreachable = False
    if head_down:
        raised = LEVELS.index(level) + rules.head_down.levels
        unreachable = raised > HEAVY
        was, level = level, LEVELS[min(HEAVY, raised)]
        label = "head down: cannot be hit" if unreachable else f"head down: up to {level}"
        lines.append(Modifier("victory.head-down", vp[was] - vp[level], label, VP))

    margin = 0
    if people > 1:
        crowd = _from_melee(rules.melee_cover.people, people)
        if vp[crowd] > vp[level]:
            margin, level = vp[crowd] - vp[level], crowd
            label = f"a melee of {people}: up to {level}"
            lines.append(Modifier("victory.melee-cover", -margin, label, VP))
    return Cover(level, tuple(lines), margin, unreachable)


def _from_map(shares: MapCover, sight: Sight) -> Level:
    if sight.seen == 1 and sight.exposed == 1:
        return "none"
    if sight.stopped >= shares.heavy_stopped:
        return "heavy"
    impeded = sight.slowed + sight.stopped
    if sight.stopped >= shares.medium_stopped or impeded >= shares.medium_slowed_or_stopped:
        return "medium"
    if sight.share(hidden=True, slowed=True) >= shares.light_hidden_or_slowed:
        return "light"
    return "none"


def _from_melee(least: dict[Level, int], people: int) -> Level:
    return next((level for level in reversed(LEVELS) if people >= least.get(level, 0)), "none")
