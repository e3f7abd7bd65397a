"""A new draft, and what is left of one after a change that not all of it can survive."""

import re
from contextlib import suppress

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.reading.names import fold
from enfilade.core.ruleset import Ruleset
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.groups import value_of
from enfilade.formats.encounter.references import followed
from enfilade.formats.encounter.settings import Document, merged, with_value
from enfilade.kit.ties import TieOptions

UNNAMED = "New encounter"
_STORY = ("format", "name", "description", "map", "places", "sides", "objectives", "triggers")
_IN_EVERY_GAME = (
    *("name", "side", "at", "elevation", "base", "size", "count", "group"),
    *("arrives", "breaks", "orders", "temper", "player"),
)
_MISFIT = re.compile(r": (options)\.([\w-]+)|: (\w+)\[(\d+)\]|: (places)\.(.+?): ")
_MOST_TRIES = 5


def new_document(ruleset: Ruleset) -> Document:
    """Fighters block shots, and no side goes first only because it was placed first."""
    named = {"name": UNNAMED, "ruleset": ruleset.name}
    return named | _usual(ruleset) | {"map": {"bodies": True}}


def empty_ground() -> Document:
    return {"map": {"grid": "square", "size": [24, 16]}}


def _usual(ruleset: Ruleset) -> Document:
    return {"options": {"order": "rolled"}} if issubclass(ruleset.options, TieOptions) else {}


def in_ruleset(encounter: Encounter, ruleset: Ruleset) -> tuple[Document, list[str]]:
    """The map, the story and who stands where. Stats and gear mean nothing in another game."""
    old = encounter.document
    if ruleset is encounter.ruleset:
        return old, []
    fighters = []
    for index, entry in enumerate(old.get("fighters", [])):
        kept = {fold(key): value for key, value in entry.items() if fold(key) in _IN_EVERY_GAME}
        if isinstance(members := value_of(entry, "members"), dict):
            kept["members"] = {
                number: own and {k: v for k, v in own.items() if fold(k) in _IN_EVERY_GAME}
                for number, own in members.items()
            }
        fighters.append({"at": [2 * index, 0]} | kept if ruleset.needs_places else kept)
    story = {key: old[key] for key in _STORY if key in old}
    document = merged(story | {"ruleset": ruleset.name, "fighters": fighters}, _usual(ruleset))
    return fitted(document, encounter)


def fitted(document: Document, like: Encounter) -> tuple[Document, list[str]]:
    """Without the options, places and entries of lists that no longer fit; and why each did not."""
    reasons: list[str] = []
    for _ in range(_MOST_TRIES):
        problems: tuple[str, ...] = ()
        try:
            build(document, "", like=like)
        except InputError as error:
            problems = tuple(error.problems)
        misfits = {
            tuple(filter(None, found.groups())): problem
            for problem in problems
            if (found := _MISFIT.match(problem)) and found[3] != "fighters"
        }
        if not misfits:
            break
        reasons += (problem.removeprefix(": ").partition(";")[0] for problem in misfits.values())
        # From the end, so that the numbers of the others hold.
        for keys in sorted(misfits, key=lambda keys: keys[1].zfill(9), reverse=True):
            with suppress(InputError):
                document = with_value(document, list(keys), None)
        if any(keys[0] == "places" for keys in misfits):
            document, dropped = followed(like, document, {})
            reasons += dropped
    return document, reasons
