"""Reading an encounter file, with its includes and its picture."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import match, printable, quote, suggest, well_formed
from enfilade.formats.encounter.archive import Archive, is_archive
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.examples import example_paths
from enfilade.formats.encounter.including import Assembler, read_document
from enfilade.formats.encounter.mappings import as_document
from enfilade.formats.encounter.settings import Document, apply_settings
from enfilade.formats.reading import check_size, decode, inside, is_save, parse_toml, read_bytes

Source = str | os.PathLike[str]
_GIVEN = "the encounter"


def as_path(source: Source, otherwise: str = "") -> Path:
    """`otherwise` names the function that takes content in place of a path."""
    is_toml = isinstance(source, str) and "=" in source and "\n" in source
    if isinstance(source, str | os.PathLike) and not is_toml:
        return Path(source)
    advice = f"; {otherwise} takes the content itself" * bool(otherwise)
    raise InputError(f"expected the path of a file, found {source!r:.60}{advice}")


def locate(source: Source) -> Path:
    """The file at a path or, failing that, the example of that name."""
    path, examples = as_path(source, "enfilade.loads"), example_paths()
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
    return _warn(load_quietly(source, settings))


def loads(
    text_or_mapping: str | bytes | Mapping[str, Any],
    settings: Iterable[str] = (),
    *,
    folder: Source | None = None,
) -> Encounter:
    """As `load`, from TOML text or from a dict with the same keys.

    No file is read, but for the includes, rosters and picture that it names inside `folder`.
    """
    given, root = text_or_mapping, None if folder is None else as_path(folder)
    if isinstance(given, Mapping):
        document = as_document(given, _GIVEN)
    elif isinstance(given, str | bytes):
        data = well_formed(given).encode() if isinstance(given, str) else given
        check_size(len(data), limits.ENCOUNTER_BYTES, _GIVEN)
        document = parse_toml(decode(data, _GIVEN), _GIVEN)
    else:
        raise InputError(f"expected TOML text or a dict, found {given!r:.60}")
    files = Assembler(partial(_require_inside, root))
    return _warn(_built(document, files, (root or Path()) / _GIVEN, _GIVEN, "Encounter", settings))


def _require_inside(folder: Path | None, file: Path) -> None:
    if folder is None:
        raise InputError(f"{printable(quote(str(file)))} is a file, and no folder= was given")
    # Past the folder, the path is as the encounter wrote it.
    inside(folder, str(file.relative_to(folder) if file.is_relative_to(folder) else file))


def _warn(encounter: Encounter) -> Encounter:
    for warning in encounter.warnings:
        import_module("logging").getLogger("enfilade").warning("warning: %s", printable(warning))
    return encounter


def load_quietly(source: Source, settings: Iterable[str] = ()) -> Encounter:
    path = locate(source)
    if is_save(path):
        raise InputError(f"{source} is a saved game, and an encounter is wanted here")
    return _built(read_document(path), Assembler(), path, str(source), path.stem, settings)


def _built(
    own: Document, files: Assembler, path: Path, source: str, name: str, settings: Iterable[str]
) -> Encounter:
    settings = [settings] if isinstance(settings, str) else list(settings)
    document = files.whole(own, path, settings)
    others = ", ".join(one.name for one in files.read)
    encounter = build(
        document, f"{source} (with {others})" if others else source, default_name=name
    )
    encounter.warnings = (*files.warnings, *encounter.warnings)
    image = encounter.terrain.layout.image
    if image is not None:
        try:
            files.permit(path.parent / image)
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
