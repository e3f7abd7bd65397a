"""Reading an encounter file, with its includes and its picture."""

import os
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path

from enfilade.core import limits
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.names import match, printable, quote, suggest
from enfilade.formats.encounter.archive import Archive, is_archive
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.examples import example_paths
from enfilade.formats.encounter.including import Assembler, read_document
from enfilade.formats.encounter.settings import Document, apply_settings
from enfilade.formats.reading import inside, is_save, read_bytes

Source = str | os.PathLike[str]


def locate(source: Source) -> Path:
    """The file at a path or, failing that, the example of that name."""
    path, examples = Path(source), example_paths()
    name = match(str(source), examples)
    if name is not None and not os.path.isfile(path):  # noqa: PTH113 (it never raises)
        return examples[name]
    if not os.path.lexists(path) and not path.suffix and len(path.parts) == 1:
        hint = suggest(str(source), examples)
        raise InputError(f"{quote(str(source))} is neither a file nor an example; {hint}")
    return path


def load(source: Source, settings: Iterable[str] = ()) -> Encounter:
    """Read and check the encounter in a file, or a bundled one by its name.

    Each of `settings` is a `PATH=VALUE`, as `--set` takes it. The encounter's `warnings` also go
    to the logger "enfilade", and so to standard error unless the program says otherwise.
    """
    encounter = load_quietly(source, settings)
    for warning in encounter.warnings:
        import_module("logging").getLogger("enfilade").warning("warning: %s", printable(warning))
    return encounter


def load_quietly(source: Source, settings: Iterable[str] = ()) -> Encounter:
    path = locate(source)
    if is_save(path):
        raise InputError(f"{source} is a saved game, and an encounter is wanted here")
    settings = [settings] if isinstance(settings, str) else list(settings)
    files = Assembler()
    document = files.whole(read_document(path), path, settings)
    others = ", ".join(one.name for one in files.read)
    label = f"{source} (with {others})" if others else str(source)
    encounter = build(document, label, default_name=path.stem)
    encounter.warnings = (*files.warnings, *encounter.warnings)
    image = encounter.terrain.layout.image
    if image is not None:
        try:
            encounter.picture = _picture(image, path, files.read)
        except InputError as error:
            raise InputError(f"{source}: map.image: {error}") from None
    return encounter


def with_settings(encounter: Encounter, settings: Iterable[str]) -> Encounter:
    """Another encounter: this one with the settings made. No file is read."""
    return with_document(encounter, apply_settings(encounter.document, settings))


def with_document(encounter: Encounter, document: Document) -> Encounter:
    """Another encounter from changed data, with this one's picture and, if it can, its map."""
    return build(document, encounter.source, picture=encounter.picture, like=encounter)


def _picture(image: str, path: Path, included: list[Path]) -> bytes:
    """From the zip that brings it, or else from the file's folder."""
    for archive in filter(is_archive, [path, *included]):
        if (picture := Archive.open(archive).picture(image)) is not None:
            return picture
    if is_archive(path):
        raise InputError(f"the zip has no file {printable(quote(image))}")
    return read_bytes(inside(path.parent, image), limits.IMPORT_BYTES)
