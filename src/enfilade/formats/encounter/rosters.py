"""How the fighters of a roster join an encounter."""

from collections.abc import Iterator, Sequence
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.reading.names import fold, quote
from enfilade.core.reading.schema import shown
from enfilade.formats.encounter.building import FORMAT
from enfilade.formats.encounter.groups import name_of, value_of
from enfilade.formats.encounter.settings import Document, merged

_ABOUT_THE_FILE = ("format", "name", "description", "ruleset", "fighters")
_ABOUT_ITS_FIGHT = ("map", "options", "rules", "places", "sides")


def check_ruleset(document: Document, roster: Document, name: str) -> None:
    ours, theirs = value_of(document, "ruleset"), value_of(roster, "ruleset")
    if isinstance(ours, str) and theirs is not None and fold(str(theirs)) != fold(ours):
        raise InputError(
            f"{name} is for the ruleset {shown(theirs)}, and this encounter is for {quote(ours)}; "
            "stats and wounds do not carry from one game to another"
        )


def with_rosters(
    document: Document, rosters: Sequence[tuple[str, Document]], where: str = "roster"
) -> tuple[Document, list[str]]:
    """An encounter with the fighters and gear of some named rosters; and any warnings.

    The rosters' fighters come first. An entry of the encounter's that has the name of one is
    laid over it.
    """
    own = value_of(document, "fighters") or []
    if not rosters or not isinstance(own, list):
        return document, []
    entries: dict[str, Any] = {}
    sources: dict[str, str] = {}
    base: Document = {}
    warnings: list[str] = []
    for source, roster in rosters:
        for entry in _entries(f"{where}: {source}", roster):
            name = name_of(entry) or ""
            if (first := sources.get(fold(name))) is not None:
                raise InputError(f"{where}: {quote(name)} is in {first}, and again in {source}")
            entries[fold(name)], sources[fold(name)] = entry, source
        tables = {key: one for key, one in roster.items() if fold(key) not in _ABOUT_THE_FILE}
        unused = [
            k for k, v in tables.items() if fold(k) in _ABOUT_ITS_FIGHT or type(v) is not dict
        ]
        if unused:
            warnings.append(f"{source} gives only fighters and gear, not its {', '.join(unused)}")
        tables = {key: one for key, one in tables.items() if key not in unused}
        warnings += _redefined(tables, source, merged(base, document))
        base = merged(tables, base)
    others = []
    for entry in own:
        key = fold(name_of(entry) or "")
        if sources.pop(key, None) is not None:
            entries[key] = merged(_laid_over(entries[key], entry), {"name": name_of(entries[key])})
        else:
            others.append(entry)
    whole = merged(merged(base, document), {"fighters": [*entries.values(), *others]})
    return whole, [f"{where}: {warning}" for warning in warnings]


def _entries(where: str, roster: Document) -> list[Any]:
    version, entries = value_of(roster, "format"), value_of(roster, "fighters")
    if version not in (None, FORMAT):
        raise InputError(f"{where}: format: expected {FORMAT}, found {shown(version)}")
    if not entries or not isinstance(entries, list):
        raise InputError(f"{where} has no [[fighters]]")
    if not all(map(name_of, entries)):
        raise InputError(f"{where}: each of its [[fighters]] needs a name")
    return entries


def _redefined(tables: Document, source: str, winner: Document) -> Iterator[str]:
    for section, items in tables.items():
        for name, item in items.items():
            over = value_of(value_of(winner, section), name)
            if over is not None and merged(item, over) != item:
                yield f"{section}.{name} of {source} is changed by another of that name"


def _laid_over(entry: Any, over: Any) -> Any:
    """Rounds stay with their weapon: naming one that is carried draws it, and stows the other."""
    held, wanted = value_of(entry, "weapon"), value_of(over, "weapon")
    if isinstance(wanted, str) and fold(wanted) != fold(str(held)):
        arm = {key: one for key, one in entry.items() if fold(key) in ("weapon", "loaded", "spare")}
        entry = {key: one for key, one in entry.items() if key not in arm}
        listed = value_of(entry, "carries")
        for index, carried in enumerate(listed if isinstance(listed, list) else ()):
            drawn = carried if isinstance(carried, dict) else {"weapon": carried}
            if fold(str(value_of(drawn, "weapon"))) == fold(wanted):
                rest = [*listed[:index], *listed[index + 1 :], *[arm] * bool(held)]
                entry = merged(entry, drawn | {"carries": rest})
                break
    return merged(entry, over)
