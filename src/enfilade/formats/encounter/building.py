"""Checking an encounter's data against its ruleset, and making the Encounter."""

from typing import Any

from msgspec.structs import astuple

from enfilade.core import knowledge, presence
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading.names import match
from enfilade.core.reading.schema import FAILED, MOST_PROBLEMS, Reader, shown, struct_keys
from enfilade.core.registry import belongs_elsewhere, find_ruleset, ruleset_names
from enfilade.core.ruleset import Ruleset
from enfilade.formats.encounter.fighters import FighterReader
from enfilade.formats.encounter.gear import read_armour, read_weapons
from enfilade.formats.encounter.scenario import (
    ROLE_KEYS,
    ScenarioReader,
    read_entries,
    scenario_keys,
)
from enfilade.formats.encounter.settings import Document, merged
from enfilade.geometry.layout import Layout
from enfilade.geometry.terrain import Terrain
from enfilade.scenario.doubts import doubts
from enfilade.scenario.model import scenario_of

FORMAT = 1
KEYS = (
    "format",
    "name",
    "description",
    "ruleset",
    "options",
    "rules",
    "map",
    "weapons",
    "armour",
    "fighters",
)


def build(
    document: Document,
    source: str,
    *,
    default_name: str = "Encounter",
    picture: bytes | None = None,
    like: Encounter | None = None,
) -> Encounter:
    """Raises one InputError with every problem. The map of `like` is shared if it is the same."""
    if not document:
        raise InputError(f"{source}: the file is empty")
    reader = Reader()
    encounter = _build(reader, document, source, default_name, like)
    if encounter is None:
        problems = [f"{source}: {problem}" for problem in dict.fromkeys(reader.problems)]
        if len(problems) > MOST_PROBLEMS:
            problems[MOST_PROBLEMS:] = [f"and {len(problems) - MOST_PROBLEMS:,} more"]
        raise InputError(*problems)
    encounter.picture = picture
    encounter.warnings = tuple(f"{source}: {one}" for one in dict.fromkeys(reader.warnings))
    return encounter


def _build(
    reader: Reader, document: Document, source: str, default_name: str, like: Encounter | None
) -> Encounter | None:
    ruleset = _ruleset(reader, document)
    if ruleset is None:
        return None
    extra_keys = struct_keys(ruleset.extras)

    def elsewhere(key: str) -> str:
        return belongs_elsewhere(key, ruleset, lambda other: struct_keys(other.extras))

    data = reader.table(
        document, dict.fromkeys([*KEYS, *scenario_keys(ruleset), *extra_keys]), "", aside=elsewhere
    )
    name = reader.read(data.get("name", default_name), str, "name")
    description = reader.read(data.get("description", ""), str, "description")
    extras = reader.struct({k: v for k, v in data.items() if k in extra_keys}, ruleset.extras, "")
    options = _options(reader, ruleset, data.get("options", {}))
    rules, overridden = _rules(reader, ruleset, data.get("rules", {}))
    same_map = like is not None and like.document.get("map") == data.get("map")
    terrain = like.terrain if like and same_map else _terrain(reader, data.get("map", {}))
    weapons = read_weapons(reader, ruleset, data.get("weapons", {}))
    armour = read_armour(reader, ruleset, data.get("armour", {}))
    fighter_reader = FighterReader(reader, ruleset, weapons, armour, terrain)
    fighters = fighter_reader.read(data.get("fighters", []))
    entries = read_entries(reader, ruleset, data)
    if reader.problems or terrain is None:
        return None
    encounter = Encounter(
        name=name,
        description=description,
        source=source,
        names=tuple(fighter.name for fighter in fighters),
        sides=tuple(dict.fromkeys(fighter.side for fighter in fighters)),
        ruleset=ruleset,
        terrain=terrain,
        rules=rules,
        options=options,
        extras=extras,
        weapons=weapons,
        armour=armour,
        overridden=overridden,
        placed=fighter_reader.placed,
        groups=fighter_reader.groups,
        document={"format": FORMAT, "name": name} | data,
        picture=None,
        start=(astuple(ruleset.scene()), *map(astuple, fighters)),
    )
    if entries or fighter_reader.roles:
        ScenarioReader(reader, encounter, entries).read(fighter_reader.roles)
    fight: AnyFight = Fight(encounter, encounter.start)
    reader.problems += ruleset.problems(fight)
    if reader.problems:
        return None
    ruleset.prepare(fight)
    knowledge.begin_unknown(fight)
    if reserves := [name for name, role in scenario_of(encounter).roles.items() if role.arrives]:
        presence.take_out(fight, reserves, "waiting")
    knowledge.look_round(fight)
    encounter.start = fight.freeze()
    for owner, key, cause in doubts(encounter) if encounter.scenario else ():
        path = fighter_reader.roles[owner][0] if key in ROLE_KEYS else owner
        reader.warn(f"{path}.{key}", cause)
    return encounter


def _ruleset(reader: Reader, document: Document) -> Ruleset | None:
    version = document.get(match("format", document) or "", FORMAT)
    if isinstance(version, bool) or version != FORMAT:
        newer = isinstance(version, int) and version > FORMAT
        advice = "; a newer Enfilade wrote this file" if newer else ""
        reader.fail("format", f"expected {FORMAT}, found {shown(version)}{advice}")
        return None
    name = document.get(match("ruleset", document) or "")
    if not isinstance(name, str):
        found = shown(name)
        if name is None:
            found = "none (to check a file of house rules, add --set ruleset=NAME)"
        reader.fail("ruleset", f"expected one of {', '.join(ruleset_names())}, found {found}")
        return None
    try:
        return find_ruleset(name)
    except InputError as error:
        reader.fail("ruleset", str(error))
        return None


def _options(reader: Reader, ruleset: Ruleset, given: object) -> Any:
    def elsewhere(key: str) -> str:
        return belongs_elsewhere(key, ruleset, lambda other: struct_keys(other.options))

    return reader.struct(given, ruleset.options, "options", "option", elsewhere)


def _rules(reader: Reader, ruleset: Ruleset, given: object) -> tuple[Any, frozenset[str]]:
    """The ruleset's numbers with the encounter's overrides, and the ids that they change."""
    book = ruleset.rulebook
    numbers = {short_id: rule.numbers for short_id, rule in book.items() if rule.numbers}
    changed = set()
    for short_id, override in reader.table(given, book, "rules", "rule").items():
        if short_id not in numbers:
            reader.fail(f"rules.{short_id}", "this rule has no numbers to override")
        elif (table := merged(numbers[short_id], override)) != numbers[short_id]:
            numbers[short_id] = table
            changed.add(book[short_id].id)
    return reader.struct(numbers, ruleset.numbers, "rules"), frozenset(changed)


def _terrain(reader: Reader, given: object) -> Terrain | None:
    layout = reader.struct(given, Layout, "map")
    try:
        return None if layout is FAILED else Terrain(layout)
    except ValueError as error:
        reader.fail("map", str(error))
        return None
