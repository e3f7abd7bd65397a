"""The rule registry: each rule's id, origin, summary and numbers, read from TOML."""

import tomllib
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


def read_rules(ruleset: str, path: Path) -> dict[str, Rule]:
    """A ruleset's rules and the ones that all rulesets share, by their ids without the prefix."""
    tables = read_data(path)
    for short_id, table in read_data(Path(__file__).with_name("shared_rules.toml")).items():
        tables.setdefault(short_id, table)
    for short_id, table in tables.items():
        if table.get("origin") not in get_args(Origin) or "summary" not in table:
            origins = ", ".join(get_args(Origin))
            raise ValueError(f"{path.name}: [{short_id}] needs a summary and an origin: {origins}")
    return {
        short_id: Rule(f"{ruleset}.{short_id}", table.pop("origin"), table.pop("summary"), table)
        for short_id, table in tables.items()
    }
