"""Finding rulesets by entry point."""

from collections.abc import Callable, Iterable
from functools import cache
from importlib.metadata import EntryPoint, entry_points

from enfilade.core.errors import EnfiladeError, InputError
from enfilade.core.reading.names import match, quote, suggest
from enfilade.core.reading.schema import Reader
from enfilade.core.ruleset import Ruleset


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group="enfilade.rulesets")}


def ruleset_names() -> list[str]:
    return sorted(_entry_points())


@cache
def _load(name: str) -> Ruleset:
    try:
        ruleset: Ruleset = _entry_points()[name].load()()
        _check_data(ruleset)
    except Exception as error:  # Whatever is wrong in a plug-in must not stop the other games.
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"the ruleset {name} is installed but will not load: {cause}") from error
    return ruleset


def _check_data(ruleset: Ruleset) -> None:
    """Read the ruleset's own files now, so that no encounter is blamed for a fault in them."""
    reader = Reader()
    numbers = {short: rule.numbers for short, rule in ruleset.rulebook.items() if rule.numbers}
    reader.struct(numbers, ruleset.numbers, "rules.toml", "rule")
    reader.table(ruleset.gear, {"weapons": None, "armour": None, "replaceable": None}, "gear.toml")
    if reader.problems:
        raise ValueError("; ".join(reader.problems))


def find_ruleset(name: str) -> Ruleset:
    found = match(name, ruleset_names())
    if found is None:
        raise InputError(f"unknown ruleset {quote(name)}; {suggest(name, ruleset_names())}")
    return _load(found)


def belongs_elsewhere(word: str, here: Ruleset, words: Callable[[Ruleset], Iterable[str]]) -> str:
    """A clause naming the other rulesets that have `word` among their `words`, or nothing."""
    owners = []
    for name in ruleset_names():
        try:
            if name != here.name and match(word, words(_load(name))):
                owners.append(name)
        except EnfiladeError:
            continue  # A broken plug-in must not hide the error at hand.
    return f" (it belongs to {' and '.join(owners)}, not {here.name})" if owners else ""
