"""An encounter's weapons and armour: the ruleset's gear, with the file's own laid on it."""

from functools import cache
from typing import Any

from enfilade.core.reading.names import fold, quote
from enfilade.core.reading.schema import FAILED, Reader, shown, struct_keys
from enfilade.core.registry import belongs_elsewhere
from enfilade.core.ruleset import Ruleset
from enfilade.formats.encounter.settings import merged


def read_weapons(reader: Reader, ruleset: Ruleset, given: object) -> dict[str, Any]:
    return _read(reader, ruleset, "weapons", given)


def read_armour(reader: Reader, ruleset: Ruleset, given: object) -> dict[str, Any]:
    return _read(reader, ruleset, "armour", given)


@cache
def _stock(ruleset: Ruleset, section: str) -> dict[str, Any]:
    reader = Reader()
    stock = {
        name: _item(reader, ruleset, section, name, _as_table(section, entry))
        for name, entry in ruleset.gear.get(section, {}).items()
    }
    if reader.problems:
        raise ValueError(f"the gear of {ruleset.name} is faulty: {reader.problems}")
    return stock


def _read(reader: Reader, ruleset: Ruleset, section: str, given: object) -> dict[str, Any]:
    """Items by name. One that has a problem is FAILED, so that its users add no second one."""
    items = dict(_stock(ruleset, section))
    if not isinstance(given, dict):
        reader.fail(section, f"expected a table, as in [{section}.NAME]; found {shown(given)}")
        return items
    stock = {fold(name): (name, entry) for name, entry in ruleset.gear.get(section, {}).items()}
    own = {fold(name): (name, entry) for name, entry in given.items()}
    if len(own) < len(given):
        reader.fail(section, "two names differ only in spelling")
    for key in map(fold, ruleset.gear.get("replaceable", ())):
        if key in own and key in stock and _stands_alone(ruleset, section, key, own[key][1]):
            del items[stock.pop(key)[0]]
    for key, (name, _) in own.items():
        table = _resolved(reader, section, key, own, stock, ())
        name = stock[key][0] if key in stock else name
        items[name] = table if table is FAILED else _item(reader, ruleset, section, name, table)
    return items


def _stands_alone(ruleset: Ruleset, section: str, key: str, entry: Any) -> bool:
    """Whether a table is a whole item, as it had to be before the stock had one of its name."""
    table = _as_table(section, entry)
    if not isinstance(table, dict):
        return False
    given = {fold(name): value for name, value in table.items()}
    if "like" in given:
        return fold(str(given["like"])) != key
    keys = struct_keys(ruleset.weapon if section == "weapons" else ruleset.armour)
    return all(fold(name) in given for name, (*_, required) in keys.items() if required)


_Entries = dict[str, tuple[str, Any]]
_LONGEST_CHAIN = 20


def _resolved(
    reader: Reader, section: str, key: str, own: _Entries, stock: _Entries, chain: tuple[str, ...]
) -> Any:
    """An item's table, laid on the item that it is `like`, or on the stock item of its name."""
    base = _as_table(section, stock[key][1]) if key in stock else {}
    if key not in own:
        return base
    name, entry = own[key]
    table = _as_table(section, entry)
    if not isinstance(table, dict):
        return reader.fail(f"{section}.{name}", f"expected a table, found {shown(table)}")
    like_key = next((given for given in table if fold(given) == "like"), None)
    if like_key is not None:
        table, like, path = dict(table), table[like_key], f"{section}.{name}.like"
        del table[like_key]
        model = fold(str(like))
        if model not in own and model not in stock:
            names = (name for entries in (stock, own) for name, _ in entries.values())
            return reader.fail(
                path, f"unknown name {shown(like)}; {reader.suggest(str(like), names)}"
            )
        if model in chain or len(chain) > _LONGEST_CHAIN or (model == key and not base):
            return reader.fail(path, f"{quote(name)} is like itself in the end")
        if model != key:
            base = _resolved(reader, section, model, own, stock, (*chain, key))
    return base if base is FAILED else merged(base, table)


def _as_table(section: str, entry: Any) -> Any:
    return {"value": entry} if section == "armour" and not isinstance(entry, dict) else entry


def _item(reader: Reader, ruleset: Ruleset, section: str, name: str, table: Any) -> Any:
    def schema(of: Ruleset) -> type:
        return of.weapon if section == "weapons" else of.armour

    def elsewhere(key: str) -> str:
        return belongs_elsewhere(key, ruleset, lambda other: struct_keys(schema(other)))

    named = merged(table, {"name": name})
    return reader.struct(named, schema(ruleset), f"{section}.{name}", aside=elsewhere)
