"""Tags and talents, and what a fighter's add up to."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from enfilade.kit.words import fold
from enfilade.rulesets.bands.model.numbers import Rules, Trait
from enfilade.rulesets.bands.model.state import Extras, Fight, Fighter, Weapon
from enfilade.rulesets.bands.model.vocabulary import Band, Era, Means


class Traits(NamedTuple):
    """Names are folded, as in "heavy-armor"."""

    own: frozenset[str]
    """The fighter's tags and talents."""
    weapon: frozenset[str]
    all: frozenset[str]
    supplies: frozenset[Means]
    signal: frozenset[Means]
    comfortable: frozenset[Band]
    refused: frozenset[Band]
    quick: bool
    slow: bool


_NONE: frozenset[Any] = frozenset()
_PLAIN = Traits(_NONE, _NONE, _NONE, _NONE, _NONE, _NONE, _NONE, quick=False, slow=False)


def traits_of(fight: Fight, fighter: Fighter, weapon: Weapon | None = None) -> Traits:
    """With the weapon in hand, unless another is given."""
    return _summed(
        fight.rules,
        fight.encounter.extras,
        fight.options.era,
        fighter.tags,
        fighter.talents,
        weapon or fighter.weapon,
    )


def is_vehicle(fight: Fight, fighter: Fighter) -> bool:
    return fighter.scale != "personal" or "vehicle" in traits_of(fight, fighter).own


@lru_cache(maxsize=4096)
def _summed(
    rules: Rules,
    extras: Extras,
    era: Era | None,
    tags: tuple[str, ...],
    talents: tuple[str, ...],
    weapon: Weapon | None,
) -> Traits:
    weapon_tags = _weapon_tags(rules, era, weapon)
    if not (tags or talents or weapon_tags):
        return _PLAIN
    known = _folded(rules.tag.tags | extras.tags)
    own = _traits(tags, known, known)
    own |= _traits(talents, _folded(rules.tag.talents | extras.talents), known)
    held = _traits(weapon_tags, known, known)
    traits = [*own.values(), *held.values()]
    return Traits(
        frozenset(own),
        frozenset(held),
        frozenset(own | held),
        frozenset(means for trait in traits for means in trait.supplies),
        frozenset(means for trait in traits for means in trait.signal),
        frozenset(band for trait in traits for band in trait.comfortable),
        frozenset(band for trait in traits for band in trait.refused),
        quick=any(trait.pace > 0 for trait in own.values()),  # A Fast knife moves no one faster.
        slow=any(trait.pace < 0 for trait in traits),
    )


def _weapon_tags(rules: Rules, era: Era | None, weapon: Weapon | None) -> tuple[str, ...]:
    if weapon is None:
        return ()
    era = weapon.era or era
    if weapon.tags is None and era and not weapon.melee:
        return rules.era.eras[era].tags
    return weapon.tags or ()


def _folded(table: Mapping[str, Trait]) -> dict[str, Trait]:
    return {fold(name): trait for name, trait in table.items()}


def _traits(
    names: Iterable[str], table: Mapping[str, Trait], tags: Mapping[str, Trait]
) -> dict[str, Trait]:
    """These traits, and all the tags that they are like."""
    found = {fold(name): table[fold(name)] for name in names}
    waiting = [fold(name) for trait in found.values() for name in trait.like]
    while waiting:
        name = waiting.pop()
        if name not in found:
            found[name] = tags[name]
            waiting += map(fold, tags[name].like)
    return found
