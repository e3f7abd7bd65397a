"""Keeping an encounter's references true when what they name is renamed or taken away."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.parsing import split_words
from enfilade.core.reading.names import fold, match, straighten
from enfilade.core.records import fighter_fields
from enfilade.core.ruleset import Ruleset
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.groups import groups_of, members_of, name_of, value_of
from enfilade.formats.encounter.settings import Document, parse_setting

Path = tuple[str | int, ...]
_GONE = "\ufffe"
"""Stands for a name that is no more, until whatever holds it is dropped."""
_SLOTS = {
    **dict.fromkeys(("down", "hurt", "left", "out", "seen", "guard"), ("who",)),
    "go": ("place",),
    "in": ("who", "place"),
    "holds": ("side", "place"),
}
"""What the words after the first name, in conditions and in orders."""
_PATH = re.compile(r'^(?:"(?:[^"\\]|\\.)*"|[^=])*')
_DEFINITIONS = {("fighters", "name"), ("fighters", "side"), ("fighters", "group")}
_LISTS_THAT_SHRINK = ("set", "plan", "carries", "allies")


def followed(
    before: Encounter, document: Document, renames: Mapping[str, str]
) -> tuple[Document, list[str]]:
    """`document`, an edit of `before`, with its references put right; and what that dropped.

    `renames` has the new name for an old one. Any other name that has gone takes with it whatever
    refers to it.
    """
    names = _Names(before, document, renames)
    if not any(names.changes.values()):
        return document, []
    dropped: list[str] = []
    document = _pruned(_mapped(document, names.rewritten), dropped)
    return _pruned(_with_rulesets_references(before, document, names), dropped), dropped


def _defined(document: Document, ruleset: Ruleset) -> dict[str, list[str]]:
    """The names that a reference of each kind may give."""

    def listed(value: Any, kind: type) -> list[Any]:
        return list(value) if isinstance(value, kind) else []  # type: ignore[call-overload]

    def gear(section: str) -> list[str]:
        return [*ruleset.gear.get(section, {}), *listed(value_of(document, section), dict)]

    members = members_of(listed(value_of(document, "fighters"), list), ruleset)
    fighters = [one.name for one in members if not one.removed]
    sides = [str(value_of(one.table, "side")) for one in members if not one.removed]
    return {
        "fighter": fighters,
        "side": sides,
        "who": [*fighters, *sides, *groups_of(members)],
        "place": listed(value_of(document, "places"), dict),
        "weapons": gear("weapons"),
        "armour": gear("armour"),
    }


class _Names:
    """What has become of each name, and how the engine's own keys spell names."""

    def __init__(self, before: Encounter, document: Document, renames: Mapping[str, str]) -> None:
        self._ruleset = before.ruleset
        old, new = _defined(before.document, self._ruleset), _defined(document, self._ruleset)
        self._places = [*old["place"], *new["place"]]
        renames = {fold(name): to for name, to in renames.items()}
        self.changes = {kind: _successors(old[kind], new[kind], renames) for kind in old}
        self.changes["wall"] = _renumbered(before.document, document)

    def rewritten(self, path: Path, text: str) -> str:
        """The text at a path. It changes only if it is one of the engine's references."""
        keys = [fold(key) for key in path if isinstance(key, str)]
        if keys[:2] == ["fighters", "members"]:
            del keys[1:3]
        match keys:
            case ["objectives" | "triggers", "when"] | [
                "fighters",
                "arrives" | "breaks" | "orders",
            ]:
                return self._condition(text)
            case ["sides", _, "orders" | "breaks"]:
                return self._condition(text)
            case ["objectives", "side"] | ["sides"] | ["sides", _, "allies"]:
                return self._name("side", text)
            case ["triggers", "set"]:
                return self._setting(text)
            case ["fighters", "plan"]:
                return self._planned(text)
            case ["fighters", "weapon" | "carries"] | ["weapons", _, "like"]:
                return self._name("weapons", text)
            case ["fighters", "carries", "weapon"]:
                return self._name("weapons", text)
            case ["fighters", "armour"] | ["armour", _, "like"]:
                return self._name("armour", text)
        return text

    def _name(self, kind: str, word: str) -> str:
        return self.changes[kind].get(fold(word), word)

    def _condition(self, text: str) -> str:
        words, keys = _words(text)
        start = next((i for i, word in enumerate(words) if fold(word) != "not"), 0) + 1
        slots, rest = _SLOTS.get(fold(words[start - 1]), ()) if words else (), words[start:]
        # A name with spaces may have been written with no quotes.
        cuts = (i for i in range(1, len(rest)) if match(" ".join(rest[i:]), self._places))
        cut = next(cuts, 1) if len(slots) == 2 else len(rest)
        names = [" ".join(rest[:cut]), " ".join(rest[cut:])][: len(slots)]
        new = [self._name(kind, name) for kind, name in zip(slots, names, strict=True)]
        return text if new == names else _line([*words[:start], *new], keys)

    def _planned(self, text: str) -> str:
        words, keys = _words(text)
        changes = self.changes["weapons"] | self.changes["fighter"]
        naming = {
            "weapon",
            *(key for verb in self._ruleset.actions for key in fighter_fields(verb)),
        }
        whole = " ".join(words[1:])
        names = [whole] if fold(whole) in changes else words[1:]
        new = [changes.get(fold(name), name) for name in names]
        new_keys = [(k, changes.get(fold(v), v) if match(k, naming) else v) for k, v in keys]
        return text if (new, new_keys) == (names, keys) else _line([*words[:1], *new], new_keys)

    def _setting(self, text: str) -> str:
        try:
            keys = parse_setting(text)[0]
        except InputError:
            return text
        folded = list(map(fold, keys))
        if folded[:2] == ["map", "walls"] and len(keys) > 3:
            kind, first, last = "wall", 2, 3
        elif folded[0] == "fighters" and "status" in folded[2:]:
            kind, first, last = "who", 1, folded.index("status", 2)
        else:
            return text
        # A name's own dots cut it into several keys, and take the spaces round them.
        spelt = (".".join(keys[first:last]), ". ".join(keys[first:last]))
        new = next(filter(None, (self.changes[kind].get(fold(name)) for name in spelt)), None)
        if new is None:
            return text
        path = ".".join([*keys[:first], _quoted(new), *keys[last:]])
        return path + text[len(_PATH.findall(straighten(text))[0]) :]


def _successors(old: list[str], new: list[str], renames: Mapping[str, str]) -> dict[str, str]:
    """For each name that has gone, in its folded form, the one that takes its place."""
    present = {fold(name): name for name in new}
    found = {}
    for name in set(map(fold, old)) - present.keys():
        stem, _, number = name.rpartition("-")
        counted = f"{renames[stem]} {number}" if number.isdecimal() and stem in renames else name
        heir = fold(renames.get(name, counted))
        # A fighter who is given a count, or loses it, is the first of that count.
        heirs = (heir, f"{heir}-1", heir.removesuffix("-1"))
        found[name] = next((present[one] for one in heirs if one in present), _GONE)
    return found


def _renumbered(before: Document, after: Document) -> dict[str, str]:
    """A door is named by its place in the list of walls."""
    old, new = (value_of(value_of(one, "map"), "walls") or [] for one in (before, after))
    if not isinstance(new, list) or not value_of(after, "triggers"):
        return {}
    if list(map(_ends, old)) == list(map(_ends, new)):
        return {}
    grids = [str(value_of(value_of(one, "map"), "grid")) for one in (before, after)]
    numbers = {_ends(wall): str(number) for number, wall in enumerate(new)}
    if len(old) == len(new) and len(set(grids)) > 1:
        return {}
    return {str(number): numbers.get(_ends(wall), _GONE) for number, wall in enumerate(old)}


def _ends(wall: Any) -> str:
    """A door is the same door whatever it is made of. 4 and 4.0 are the same end."""
    ends = repr([value_of(wall, "from"), value_of(wall, "to"), bool(value_of(wall, "door"))])
    return re.sub(r"\.0\b", "", ends)


def _with_rulesets_references(before: Encounter, document: Document, names: _Names) -> Document:
    """A ruleset's own keys are plain text to the engine, so its own checks say which are names.

    A key names something if changing it changes what the ruleset objects to, and adds nothing.
    """
    changes = names.changes["weapons"] | names.changes["side"] | names.changes["fighter"]

    def objections(data: Document) -> tuple[str, ...]:
        try:
            build(data, "", like=before)
        except InputError as error:
            return tuple(problem.partition("; ")[0] for problem in error.problems)  # No hints.
        return ()

    def with_changes(only: Path, path: Path, text: str) -> str:
        return changes.get(fold(text), text) if _keys(path) == only else text

    def where(problems: Iterable[str]) -> set[str]:
        return {problem.split(": ")[1] for problem in problems if ": " in problem}

    found = {_keys(path): None for path, text in _texts(document) if fold(text) in changes}
    suspects = [keys for keys in found if tuple(map(fold, map(str, keys))) not in _DEFINITIONS]
    problems = objections(document) if suspects else ()
    for keys in suspects:
        if problems:
            tried = _mapped(document, partial(with_changes, keys))
            now = objections(tried)
            if now != problems and where(now) <= where(problems):
                document, problems = tried, now
    return document


def _keys(path: Path) -> Path:
    return tuple(key for key in path if isinstance(key, str))


def _texts(value: Any, path: Path = ()) -> Iterator[tuple[Path, str]]:
    if isinstance(value, str):
        yield path, value
    elif isinstance(value, dict | list) and path != ("map",):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _texts(item, (*path, key))


def _mapped(value: Any, change: Callable[[Path, str], str], path: Path = ()) -> Any:
    """A copy with each text changed. The names of `[sides]` count as texts."""
    if isinstance(value, str):
        return change(path, value)
    if isinstance(value, list):
        return [_mapped(item, change, (*path, index)) for index, item in enumerate(value)]
    if not isinstance(value, dict) or path == ("map",):
        return value
    return {
        change(path, key) if path == ("sides",) else key: _mapped(item, change, (*path, key))
        for key, item in value.items()
    }


def _pruned(document: Document, dropped: list[str]) -> Document:
    """Without whatever names something that has gone. Each is described in `dropped`."""
    pruned = dict(document)
    for key, value in document.items():
        if isinstance(value, dict) and key != "map":
            pruned[key] = _trimmed(value, key, dropped)
        elif isinstance(value, list) and _is_stale(value):
            pruned[key] = []
            for number, table in enumerate(value, 1):
                name = name_of(table) or f"number {number}"
                if key == "fighters":
                    pruned[key].append(_trimmed(table, name, dropped))
                elif _can_shrink(table):
                    pruned[key].append(_trimmed(table, f"{key}: {name}", dropped))
                else:
                    dropped.append(f"{key}: {name}")
    return pruned


def _is_stale(value: Any) -> bool:
    return any(_GONE in text for _, text in _texts(value))


def _can_shrink(table: Any) -> bool:
    """An objective or a trigger that lost a condition would mean something else."""
    if not isinstance(table, dict):
        return True
    settings = value_of(table, "set")
    spared = [one for one in settings if not _is_stale(one)] if isinstance(settings, list) else []
    stale = [fold(key) for key, value in table.items() if _is_stale(value)]
    return not stale or (stale == ["set"] and bool(spared or value_of(table, "say")))


def _trimmed(table: Any, owner: str, dropped: list[str]) -> Any:
    if not isinstance(table, dict):
        return table
    kept: dict[str, Any] = {}
    for key, value in table.items():
        if _GONE in key:
            continue
        if isinstance(value, dict) or not _is_stale(value):
            kept[key] = _trimmed(value, f"{owner}, {key}", dropped)
        elif isinstance(value, list) and fold(key) in _LISTS_THAT_SHRINK:
            kept[key] = [item for item in value if not _is_stale(item)]
            dropped.append(f"{owner}: part of “{key}”")
        else:
            dropped.append(f"{owner}: “{key}”")
    return kept


def _words(text: str) -> tuple[list[str], list[tuple[str, str]]]:
    try:
        return split_words(text)
    except InputError:
        return [], []


def _quoted(word: str) -> str:
    bare = re.fullmatch(r"[\w-]+", word)
    return word if bare else '"' + re.sub(r'["\\]', r"\\\g<0>", word) + '"'


def _line(words: Iterable[str], keys: Iterable[tuple[str, str]]) -> str:
    return " ".join([*map(_quoted, words), *(f"{key}={_quoted(value)}" for key, value in keys)])
