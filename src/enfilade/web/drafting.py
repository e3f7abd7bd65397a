"""The encounter that the GM is preparing. It is always valid, and no side is told of it."""

import base64
import io
import re
import threading
import zipfile
from pathlib import PurePosixPath
from typing import Any

import msgspec
from msgspec import Struct

from enfilade.core import limits
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.names import fold, match, quote, suggest
from enfilade.core.registry import find_ruleset, ruleset_names
from enfilade.formats import reading
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.examples import example_paths
from enfilade.formats.encounter.loading import load
from enfilade.formats.encounter.settings import Document
from enfilade.formats.maps import pictures
from enfilade.formats.maps.importing import convert_map
from enfilade.formats.summary import Summary
from enfilade.formats.writing import to_toml
from enfilade.play.history import Moment
from enfilade.web.encoding import digest, encode
from enfilade.web.forms import Sheet, sheet
from enfilade.web.table import Table
from enfilade.web.views import Look, View

_DOCUMENT, _PICTURE = "draft", "draft picture"
_SOURCE = "the encounter"
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_PICTURE_METRES = 45.0
_IN_EVERY_GAME = ("name", "side", "at", "elevation", "base", "size")


class Prepared(Struct, frozen=True):
    version: str
    document: dict[str, Any]
    """The encounter file's data."""
    view: View
    sheet: Sheet
    summary: Summary | None = None
    """After an import, what it took and what it left out."""


def blank(ruleset: str | None = None) -> Encounter:
    """An encounter with no one in it."""
    names = ruleset_names()
    return build({"name": "New encounter", "ruleset": ruleset or names[-1]}, _SOURCE)


class Draft:
    """Kept in the table's save. Until the GM changes it, it is the encounter in play."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._own: Encounter | None = None
        self._set_aside: bytes | None = None
        self.lock = threading.RLock()
        if kept := table.memo(_DOCUMENT):
            picture = base64.b64decode(table.memo(_PICTURE) or "") or None
            try:
                self._own = build(msgspec.json.decode(kept), _SOURCE, picture=picture)
            except InputError:
                self._own = None  # Its ruleset has gone; that must not keep the fight from opening.

    @property
    def encounter(self) -> Encounter:
        return self._own or self._table.feed(None).shown.look.encounter

    def look(self) -> Look:
        encounter = self.encounter
        return Look(encounter, Moment(encounter.start), None)

    def version(self) -> str:
        return digest(encode(self.encounter.document))

    def prepared(self, summary: Summary | None = None) -> Prepared:
        with self.lock:
            look = self.look()
            document = look.encounter.document
            return Prepared(self.version(), document, look.view(), sheet(look.encounter), summary)

    def forget(self) -> None:
        """Go back to the encounter in play."""
        with self.lock:
            self._table.set_memo(_DOCUMENT, "")
            self._table.set_memo(_PICTURE, "")
            self._own = None

    def write(self, document: Document) -> None:
        """The picture stays while the data names one, and comes back if an undo does."""
        present = self.encounter
        self._keep(document, present.picture if present.terrain.layout.image else self._set_aside)

    def take_example(self, name: str) -> None:
        paths = example_paths()
        found = match(name, paths)
        if found is None:
            raise InputError(f"unknown example {quote(name)}; {suggest(name, paths)}")
        example = load(paths[found])
        self._keep(example.document, example.picture)

    def take_ruleset(self, name: str) -> None:
        """Keep the map and who stands where. Stats and gear mean nothing in another game."""
        old, ruleset = self.encounter.document, find_ruleset(name)
        kept = {key: old[key] for key in ("format", "name", "description", "map") if key in old}
        fighters = [
            {fold(key): value for key, value in fighter.items() if fold(key) in _IN_EVERY_GAME}
            for fighter in old.get("fighters", [])
        ]
        if ruleset.needs_places:
            fighters = [{"at": [2 * i, 0]} | fighter for i, fighter in enumerate(fighters)]
        self.write(kept | {"ruleset": ruleset.name, "fighters": fighters})

    def take_file(self, name: str, content: bytes) -> Summary | None:
        """An encounter, a picture to lay under the map, or another tool's map."""
        suffix = PurePosixPath(name).suffix.lower()
        if suffix == ".toml":
            reading.check_size(len(content), limits.ENCOUNTER_BYTES, name)
            self._keep(reading.parse_toml(reading.decode(content, name), name), None, name)
            return None
        if suffix in _PICTURE_SUFFIXES:
            self._keep(self._with_picture(content), content)
            return None
        converted = convert_map(content, name, ruleset=self.encounter.ruleset.name)
        self._keep(converted.document, converted.picture, name)
        return converted.summary

    def download(self) -> tuple[str, bytes]:
        """A file's name and content: TOML or, with a picture, a zip of the two."""
        encounter = self.encounter
        stem = re.sub("[^a-z0-9]+", "-", fold(encounter.name)).strip("-")[:60] or "encounter"
        document = dict(encounter.document)
        layout = {k: v for k, v in document.get("map", {}).items() if fold(k) != "image"}
        if encounter.picture is None:
            document["map"] = layout or None
            return f"{stem}.toml", to_toml(document).encode()
        image = stem + pictures.describe(encounter.picture)[0]
        document["map"] = {"image": image} | layout
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w") as files:
            files.writestr(f"{stem}.toml", to_toml(document))
            files.writestr(image, encounter.picture)
        return f"{stem}.zip", archive.getvalue()

    def _with_picture(self, picture: bytes) -> Document:
        suffix, (width, height) = pictures.describe(picture)
        encounter = self.encounter
        layout = encounter.terrain.layout
        table = {k: v for k, v in encounter.document.get("map", {}).items() if fold(k) != "image"}
        if layout.image_box is None:
            across = _PICTURE_METRES / layout.scale
            table["image_size"] = [round(across, 3), max(round(across * height / width, 3), 0.001)]
        return encounter.document | {"map": table | {"image": f"map{suffix}"}}

    def _keep(self, document: Document, picture: bytes | None, source: str = _SOURCE) -> None:
        with self.lock:
            encounter = build(document, source, picture=picture, like=self.encounter)
            if encounter.terrain.layout.image is None:
                self._set_aside = self.encounter.picture or self._set_aside
                encounter.picture = picture = None
            if self._own is None or picture is not self._own.picture:
                self._table.set_memo(_PICTURE, base64.b64encode(picture or b"").decode())
            self._table.set_memo(_DOCUMENT, encode(encounter.document).decode())
            self._own = encounter
