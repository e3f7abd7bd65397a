"""What a change does to the odds and to the wins."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, Literal, Unpack

from msgspec import Struct

from enfilade.agents.advisor import Advisor
from enfilade.analysis.simulation.results import Estimate, Simulation, difference
from enfilade.analysis.sweep import Risk
from enfilade.app.keywords import keywords_of
from enfilade.app.studies.study import Interrupted, Sampling, Study
from enfilade.app.studies.sweeping import risks
from enfilade.core import knowledge
from enfilade.core.actions import Action
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError, Refused
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import fold
from enfilade.formats.encounter.groups import name_of
from enfilade.formats.encounter.settings import merged
from enfilade.outcomes.memory import remembering

_MOST_ATTACKS = 12
_TITLES = ("name", "description", "format")
_SAFE = Risk(Fraction(0), Fraction(0))


class Change(Struct, frozen=True):
    """A value that the two encounters give differently; None where one gives none."""

    path: str
    a: Any
    b: Any


class OddsChange(Struct, frozen=True):
    """The exact chances of a row of actions in each; None where it cannot be taken."""

    actions: tuple[str, ...]
    target: str
    a: Risk | None
    b: Risk | None


class Comparison(Struct, frozen=True):
    method: Literal["sampled"]
    """Of the wins. The odds are exact."""
    changes: tuple[Change, ...]
    odds: tuple[OddsChange, ...]
    a: Simulation
    b: Simulation
    gains: dict[str, Estimate]
    """For each side that is in both: its chance to win in B, less that in A."""
    interrupted: bool = False


@keywords_of(Study)
def compare(
    a: Encounter,
    b: Encounter,
    *,
    odds: Sequence[str] | str = (),
    **sampling: Unpack[Sampling],
) -> Comparison:
    """Two encounters side by side, both simulated with one seed.

    The odds are of the row of actions in `odds`, or else of each fighter's best attack in A.
    """
    study = Study(**sampling)
    trials = study.trials(a, b)
    rows = [(odds,) if isinstance(odds, str) else tuple(odds)] if odds else _best_attacks(a)
    exact = tuple(change for row in rows for change in _odds_changes(a, b, row))
    with study.pool(trials[0]) as pool:
        (before, after), cut = study.simulate_each(trials, pool)
    if before is None or after is None:
        raise KeyboardInterrupt
    shared = [side for side in a.sides if side in b.sides]
    gains = {side: difference(before.chances[side], after.chances[side]) for side in shared}
    one, other = (
        _with_rules(e) if a.ruleset.name == b.ruleset.name else e.document for e in (a, b)
    )
    changes = tuple(c for c in _changes(one, other, ()) if c.path not in _TITLES)
    found = Comparison("sampled", changes, exact, before, after, gains, cut)
    if cut:
        raise Interrupted(found)
    return found


def _best_attacks(encounter: Encounter) -> list[tuple[str, ...]]:
    """What each fighter would open with. Where there are many, each side has its share."""
    rows: list[tuple[str, ...]] = []
    start: AnyFight = Fight(encounter, encounter.start)
    for side in encounter.sides:
        view = knowledge.view(encounter, encounter.start, side)
        own = [one.name for one in start.fighters if one.side == side and not one.down]
        for name in own[: max(1, _MOST_ATTACKS // len(encounter.sides))]:
            fight: AnyFight = Fight(encounter, view)
            idle: Action = encounter.ruleset.idle(fight, fight[name])
            fight.scene.alone = True
            encounter.ruleset.out_of_turn(fight, idle)
            fight.give_turn(name)
            with remembering(encounter, fight.freeze()) as memory:
                attack = Advisor(memory).best_attack()
            if attack:
                rows.append((str(attack),))
    return rows


def _odds_changes(a: Encounter, b: Encounter, actions: tuple[str, ...]) -> Iterator[OddsChange]:
    found: list[dict[str, Risk]] = []
    errors: list[Exception] = []
    for encounter in (a, b):
        try:
            found.append(risks(encounter, actions))
        except (InputError, Refused) as error:
            found.append({})
            errors.append(error)
    if len(errors) == 2:
        raise errors[0]
    for name in found[0] | found[1]:
        before, after = (side.get(name, _SAFE) if side else None for side in found)
        yield OddsChange(actions, name, before, after)


def _with_rules(encounter: Encounter) -> Any:
    """The document with the rule book's own numbers, so that an override shows what it replaces."""
    numbers = {short_id: rule.numbers for short_id, rule in encounter.ruleset.rulebook.items()}
    return merged({"rules": numbers}, encounter.document)


def _changes(a: Any, b: Any, path: tuple[str, ...]) -> Iterator[Change]:
    if a == b:
        return
    before, after = _entries(a), _entries(b)
    whole = len(path) == 2 and fold(path[0]) == "fighters" and None in (a, b)
    if before is None or after is None or whole:
        yield Change(".".join(path), a, b)
        return
    for folded, (key, _) in (before | after).items():
        one, other = (entries.get(folded, (key, None))[1] for entries in (before, after))
        yield from _changes(one, other, (*path, key))


def _entries(value: Any) -> dict[str, tuple[str, Any]] | None:
    """A table's entries or a list's named items, by folded key; None for a single value."""
    if isinstance(value, list) and value and all(map(name_of, value)):
        value = {name_of(item): item for item in value}
    if value is None or isinstance(value, dict):
        return {fold(key): (key, item) for key, item in (value or {}).items()}
    return None
