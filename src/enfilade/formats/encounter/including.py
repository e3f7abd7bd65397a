"""The other files that an encounter names: `include` and `roster`."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import fold, match
from enfilade.core.reading.schema import shown
from enfilade.formats.encounter.archive import Archive, is_archive
from enfilade.formats.encounter.groups import name_of, value_of
from enfilade.formats.encounter.rosters import check_ruleset, with_rosters
from enfilade.formats.encounter.settings import Document, apply_settings, merged
from enfilade.formats.reading import is_save, parse_toml, read_text

FILE_KEYS = ("include", "roster")
MOST_FILES = 50
_MOST_NAMED = 8
_Rosters = list[tuple[str, Document]]


def read_document(path: Path) -> Document:
    if is_archive(path):
        return Archive.open(path).document()
    return parse_toml(read_text(path, limits.ENCOUNTER_BYTES), str(path))


class Assembler:
    """Makes one document of several files, and keeps account of them."""

    def __init__(self, permit: Callable[[Path], None] = lambda file: None) -> None:
        self.permit = permit
        """Raises InputError for a file that must not be read."""
        self.read: list[Path] = []
        self.warnings: list[str] = []

    def whole(
        self,
        document: Document,
        path: Path,
        settings: Iterable[str] = (),
        chain: Iterable[str] = (),
    ) -> Document:
        """The document that is at `path`, with the files that it names and with the settings."""
        early: list[str] = []
        late: list[str] = []
        for setting in settings:
            (early if fold(setting.partition("=")[0]) in FILE_KEYS else late).append(setting)
        chain = [*chain] or [os.path.realpath(path)]
        document, rosters = self._with_includes(apply_settings(document, early), path, chain)
        document, warnings = with_rosters(document, rosters or [], f"{path}: roster")
        self.warnings += warnings
        document = apply_settings(document, late)
        for name, roster in rosters or ():
            check_ruleset(document, roster, f"{path}: roster: {name}")
        return document

    def _with_includes(
        self, document: Document, path: Path, chain: list[str]
    ) -> tuple[Document, _Rosters | None]:
        """Later includes win over earlier ones, and the file itself over them all."""
        own = {key: value for key, value in document.items() if fold(key) not in FILE_KEYS}
        layers = [
            (name, *self._with_includes(data, file, longer))
            for name, file, data, longer in self._named(document, "include", path, chain)
        ]
        rosters = [
            (name, self.whole(data, file, chain=longer))
            for name, file, data, longer in self._named(document, "roster", path, chain)
        ]
        layers.append((path.name, own, rosters if match("roster", document) else None))
        whole: Document = {}
        cast_from, latest = "", None
        for name, layer, listed in layers:
            if value_of(layer, "fighters") is not None:
                self._note_replaced(value_of(whole, "fighters"), cast_from, name, path)
                cast_from = name
            whole, latest = merged(whole, layer), latest if listed is None else listed
        return whole, latest

    def _named(
        self, document: Document, key: str, path: Path, chain: list[str]
    ) -> Iterator[tuple[str, Path, Document, list[str]]]:
        """Each file under a key: its name, its path, its data and the files that lead to it."""
        listed: Any = document.get(match(key, document) or key, [])
        names = [listed] if isinstance(listed, str) else listed
        if not isinstance(names, list) or not all(
            isinstance(name, str) and "\0" not in name for name in names
        ):
            raise InputError(f"{path}: {key}: expected a list of file names, found {shown(listed)}")
        for name in (name.replace("\\", "/") for name in names):
            file = path.parent / name
            if os.path.realpath(file) in chain:
                cycle = " → ".join(Path(link).name for link in [*chain, name])
                raise InputError(f"{path}: {key}: these files include one another: {cycle}")
            self.read.append(file)
            if len(self.read) > MOST_FILES:
                raise InputError(f"{path}: {key}: more than {MOST_FILES} files are included")
            try:
                self.permit(file)
                if key == "roster" and is_save(file):
                    raise InputError(f"{name} is a saved game; use `enfilade export fighters`")
                data = read_document(file)
            except InputError as error:
                raise InputError(f"{path}: {key}: {error}") from None
            yield name, file, data, [*chain, os.path.realpath(file)]

    def _note_replaced(self, entries: Any, theirs: str, ours: str, path: Path) -> None:
        if not (entries and isinstance(entries, list)):
            return
        names = [name_of(entry) or "one with no name" for entry in entries]
        if len(names) > _MOST_NAMED:
            names[_MOST_NAMED:] = [f"and {len(names) - _MOST_NAMED} more"]
        self.warnings.append(
            f"{path}: include: the [[fighters]] of {ours} replace those of {theirs} "
            f'({", ".join(names)}); to have both, write roster = ["{theirs}"]'
        )
