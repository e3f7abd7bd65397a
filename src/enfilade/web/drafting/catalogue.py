"""An encounter's gear and the numbers of its rules, described so that the page can change them."""

from typing import Any

from msgspec import Struct

from enfilade.core.encounter import Encounter
from enfilade.core.reading.schema import struct_keys
from enfilade.web.forms import Field, fields_of, shown_value


class Gear(Struct, frozen=True):
    fields: tuple[Field, ...]
    items: dict[str, dict[str, Any]]
    """Each item's values as they now are."""
    stock: tuple[str, ...]
    """The items that come with the ruleset."""


class Numbered(Struct, frozen=True):
    summary: str
    numbers: dict[str, Any]
    """As the ruleset has them."""


class Catalogue(Struct, frozen=True):
    weapons: Gear
    armour: Gear
    rules: dict[str, Numbered]
    """The rules that have numbers, by their keys under `[rules]`."""


def catalogue(encounter: Encounter) -> Catalogue:
    ruleset = encounter.ruleset

    def gear(section: str, schema: type, items: Any) -> Gear:
        fields = tuple(field for field in fields_of(schema) if field.key != "name")
        names = {field.key: struct_keys(schema)[field.key][0] for field in fields}
        values = {
            name: {key: shown_value(getattr(item, names[key])) for key in names}
            for name, item in items.items()
        }
        return Gear(fields, values, tuple(ruleset.gear.get(section, {})))

    rules = ruleset.rulebook.items()
    return Catalogue(
        gear("weapons", ruleset.weapon, encounter.weapons),
        gear("armour", ruleset.armour, encounter.armour),
        {key: Numbered(rule.summary, rule.numbers) for key, rule in rules if rule.numbers},
    )
