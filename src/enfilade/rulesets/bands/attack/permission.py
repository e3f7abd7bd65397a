"""Whether a weapon may be used at a band, and at what pressure."""

from collections.abc import Set
from typing import NamedTuple

from enfilade.kit import Refused
from enfilade.rulesets.bands.model.numbers import Profile
from enfilade.rulesets.bands.model.state import Fight, Weapon
from enfilade.rulesets.bands.model.tags import Traits
from enfilade.rulesets.bands.model.vocabulary import (
    BANDS,
    LONG_FORMS,
    RANK,
    Band,
    Means,
    either,
    title,
)

RULE = "bands.permission"


class Permission(NamedTuple):
    pressure: int
    reason: str


def permission(
    fight: Fight,
    weapon: Weapon,
    traits: Traits,
    band: Band,
    means: Set[Means],
    *,
    guided: bool = False,
    locked: bool = False,
) -> Permission:
    """Raises `Refused`, with what would grant it. `guided` is for guidance that is intact."""
    profile = fight.rules.permission.profiles[weapon.form]
    at = f"{weapon.form} at {title(band)}"
    means = {LONG_FORMS.get(one, one) for one in means}
    if profile.needs and means.isdisjoint(profile.needs):
        raise Refused(RULE, f"the {weapon.name} needs {_conditions(profile.needs)}")
    if band in traits.refused:
        raise Refused(RULE, f"a tag forbids the {weapon.name} at {title(band)}; change the band")
    if band in traits.comfortable and band not in profile.comfortable:
        return Permission(0, f"{at}, by a tag")
    granted = _by_profile(fight, profile, band, means, at)
    furthest = max(map(RANK.__getitem__, profile.comfortable), default=len(BANDS))
    if guided and RANK[band] > furthest:
        numbers = fight.rules.guidance
        nearer = BANDS[max(RANK[band] - numbers.bands, furthest)]
        how = "guided" if locked else "guided with no lock"
        if extended := _by_profile(fight, profile, nearer, means, f"{at}, {how}"):
            pressure = extended.pressure + (0 if locked else numbers.no_lock)
            if granted is None or pressure < granted.pressure:
                granted = Permission(pressure, extended.reason)
    if granted is None:
        raise Refused(RULE, _refusal(weapon, profile, band, at, guided))
    return granted


def _by_profile(
    fight: Fight, profile: Profile, band: Band, means: Set[Means], at: str
) -> Permission | None:
    if band in profile.comfortable:
        return Permission(0, at)
    if band in profile.pressured:
        return Permission(profile.pressured[band], at)
    for condition in profile.conditional.get(band, ()):
        if condition in means:
            return Permission(fight.rules.permission.conditional, f"{at}, with {condition}")
    return None


def _refusal(weapon: Weapon, profile: Profile, band: Band, at: str, guided: bool) -> str:
    ways = []
    if profile.conditional.get(band):
        ways.append(_conditions(profile.conditional[band]))
    if weapon.profile == "sensor-guided" and not guided and RANK[band] > 1:
        ways.append("working guidance on a target, for one band more")
    if usable := [title(b) for b in BANDS if b in profile.comfortable or b in profile.pressured]:
        ways.append(f"a target at {either(usable)}")
    return f"the {weapon.name} is refused as {at}: it needs {'; or '.join(ways) or 'a tag'}"


def _conditions(conditions: tuple[Means, ...]) -> str:
    return f"{either(conditions)} (from a tag, a talent, the map or with={conditions[0]})"


def require(verb: str, who: str, needs: tuple[Means, ...], means: Set[Means], rule: str) -> None:
    """Refuse a verb for which none of its conditions is at hand."""
    if needs and means.isdisjoint(needs):
        raise Refused(rule, f"{who} cannot {verb} without {_conditions(needs)}")
