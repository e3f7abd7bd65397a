"""The rule registry: each rule's id, origin, summary and numbers, read from TOML."""

import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, get_args

from enfilade.core.records import Numbers

Origin = Literal["source", "parent", "house"]


class Rule(Numbers, frozen=True):
    """One entry of the rule reference. `numbers` is what an encounter may override."""

    id: str
    origin: Origin
    summary: str
    numbers: dict[str, Any]


def read_data(path: Path) -> dict[str, Any]:
    """One of the TOML files that come with a ruleset."""
    return tomllib.loads(path.read_text(encoding="utf-8"))


def read_rules(games: Mapping[Path, str]) -> dict[str, Rule]:
    """The rules in each folder, by their ids without the prefix, which is the name of its game.

    The first game has the rules that all share. A later one adds to it, or amends its rules.
    """
    book: dict[str, Rule] = {}
    for folder, game in games.items():
        path = folder / "rules.toml"
        tables = read_data(path) if not book or path.exists() else {}
        if not book:
            for short_id, table in read_data(Path(__file__).with_name("shared_rules.toml")).items():
                tables.setdefault(short_id, table)
        for short_id, table in tables.items():
            book[short_id] = _rule(game, short_id, table, book.get(short_id))
    return book


def _rule(game: str, short_id: str, table: dict[str, Any], amended: Rule | None) -> Rule:
    rule_id = f"{game}.{short_id}"
    if amended:
        # It keeps the id that its game's code cites, and is no longer that game's own word.
        inherited = {"origin": "house", "summary": amended.summary, **amended.numbers}
        rule_id, table = amended.id, laid_over(inherited, table)
    if table.get("origin") not in get_args(Origin) or "summary" not in table:
        origins = ", ".join(get_args(Origin))
        raise ValueError(f"rules.toml: [{short_id}] needs a summary and an origin: {origins}")
    return Rule(rule_id, table.pop("origin"), table.pop("summary"), table)


def laid_over(base: Any, over: Any) -> Any:
    """Tables are merged key by key, and anything else is replaced."""
    if not (isinstance(base, dict) and isinstance(over, dict)):
        return over
    return base | {key: laid_over(base.get(key), value) for key, value in over.items()}
