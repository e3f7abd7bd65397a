"""The library's functions for importing and exporting map files."""

from functools import partial
from pathlib import Path

from msgspec.structs import replace

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.reading import limits
from enfilade.core.registry import find_ruleset
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.loading import Source
from enfilade.formats.maps.exporting import to_uvtt
from enfilade.formats.maps.importing import convert_map
from enfilade.formats.maps.pictures import describe
from enfilade.formats.reading import inside, read_bytes
from enfilade.formats.summary import Summary
from enfilade.formats.writing import check_writable, encounter_text, write_all, write_new

DEFAULT_RULESET = "victory"


def import_map(
    source: Source,
    output: Source,
    *,
    ruleset: str = DEFAULT_RULESET,
    cell: str | None = None,
    level: str | float | None = None,
    keep_outside: bool = False,
    image: Source | None = None,
    force: bool = False,
) -> Summary:
    """Write an encounter, with its picture beside it, from a Universal VTT map or a Foundry scene.

    `cell` is the size of a cell, as in "5 ft". `level` picks a floor of a Foundry scene, by
    name or by elevation. With `keep_outside` the map grows to hold the walls and tokens that lie
    outside its picture. `image` is a picture to use in place of the map's own.
    """
    path, output = Path(source), Path(output)
    check_writable(output, force)
    converted = convert_map(
        read_bytes(path, limits.IMPORT_BYTES),
        str(path),
        ruleset=find_ruleset(ruleset).name,
        cell=cell,
        level=level,
        keep_outside=keep_outside,
        picture=None if image is None else _given_picture(Path(image)),
        find_picture=partial(_picture_beside, path.parent),
        picture_stem=output.stem,
    )
    text = encounter_text(converted.document, str(path))
    build(converted.document, str(path))
    files: dict[Path, bytes | str] = {output: text}
    if converted.picture is not None:
        beside = output.with_name(converted.document["map"]["image"])
        if beside == output:
            raise InputError(f"{output}: this is the name for the picture; end yours in .toml")
        if not _holds(beside, converted.picture):
            files[beside] = converted.picture
    write_all(files, force=force)
    return replace(converted.summary, written=list(map(str, files)))


def _given_picture(path: Path) -> bytes:
    picture = read_bytes(path, limits.IMPORT_BYTES)
    try:
        describe(picture)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return picture


def _picture_beside(folder: Path, named: str) -> bytes | None:
    """A scene's picture: by its path from the scene's folder, or else by its name alone."""
    for relative in (named, named.replace("\\", "/").rpartition("/")[2]):
        try:
            if (path := inside(folder, relative)).is_file():
                return read_bytes(path, limits.IMPORT_BYTES)
        except (InputError, OSError):
            continue
    return None


def _holds(path: Path, content: bytes) -> bool:
    """Whether the picture is already in place, as when it came with the scene."""
    try:
        return (
            not path.is_symlink() and path.is_file() and read_bytes(path, len(content)) == content
        )
    except (InputError, OSError):
        return False


def export_map(encounter: Encounter, output: Source, *, force: bool = False) -> Summary:
    """Write an encounter's map as a Universal VTT file."""
    output = Path(output)
    check_writable(output, force)
    fight: AnyFight = Fight(encounter, encounter.start)
    places = [fight[name].at for name in encounter.names if encounter.placed]
    content, summary = to_uvtt(encounter.terrain.layout, encounter.picture, places, encounter.name)
    write_new(output, content, force=force)
    return replace(summary, written=[str(output)])
