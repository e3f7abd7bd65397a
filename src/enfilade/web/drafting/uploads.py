"""What a file dropped on the page makes of the draft."""

from pathlib import PurePosixPath
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import fold, printable, quote
from enfilade.formats import reading
from enfilade.formats.encounter import archive
from enfilade.formats.encounter.groups import value_of
from enfilade.formats.encounter.settings import Document
from enfilade.formats.maps import pictures
from enfilade.formats.maps.importing import convert_map
from enfilade.formats.summary import Summary
from enfilade.formats.tables.importing import Reading, convert_table
from enfilade.web.drafting import ground
from enfilade.web.drafting.wording import page_words

_Words = Annotated[str, Meta(max_length=2000)]
_TABLES = (".csv", ".tsv", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
_PICTURES = (*pictures.MEDIA_TYPES, ".jpeg", ".bmp", ".tif", ".tiff", ".avif", ".heic", ".svg")


class Upload(Struct, forbid_unknown_fields=True):
    """The keys after `walls` are the options of `enfilade import`."""

    name: Annotated[str, Meta(max_length=300)]
    picture_from: Annotated[str, Meta(max_length=10)] | None = None
    """Where in the body a picture begins that came with the file. It is a number of bytes."""
    walls: bool | None = None
    """Whether a picture keeps the map's walls. By default, only those that had no picture."""
    cell: _Words | None = None
    level: _Words | None = None
    keep_outside: bool = False
    kind: Literal["weapons", "fighters"] | None = None
    sheet: _Words | None = None
    column: _Words = ""
    """`THEIRS=OURS`, with a semicolon between each two; and so is `default`."""
    default: _Words = ""
    unit: Literal["m", "ft", "yd"] | None = None
    decimal: Literal["point", "comma"] | None = None
    skip_bad: bool = False


class Taken(NamedTuple):
    document: Document
    picture: bytes | None
    summary: Summary | None = None
    whole: bool = False
    """Whether it is an encounter of its own, and no change to the draft."""


def taken(draft: Encounter, upload: Upload, content: bytes) -> Taken:
    try:
        result = _taken(draft, upload, content)
    except InputError as error:
        raise InputError(*map(page_words, error.problems)) from None
    if (summary := result.summary) is None:
        return result
    parts = ("taken", "approximated", "left_out")
    lines = {part: list(map(page_words, getattr(summary, part))) for part in parts}
    return result._replace(summary=replace(summary, **lines))


def _taken(draft: Encounter, upload: Upload, content: bytes) -> Taken:
    name, suffix = upload.name, PurePosixPath(upload.name).suffix.lower()
    picture = None
    if upload.picture_from is not None:
        if not upload.picture_from.isdecimal():
            raise InputError(f"picture_from: expected a number, found {quote(upload.picture_from)}")
        cut = int(upload.picture_from)
        content, picture = content[:cut], content[cut:]
        pictures.describe(picture)
    if pictures.is_picture(content) or suffix in _PICTURES:
        keep = draft.picture is None if upload.walls is None else upload.walls
        return Taken(ground.with_picture(draft, content, keep), content)
    if upload.kind or suffix in _TABLES:
        return _table(draft, upload, content)
    if content.startswith(archive.SIGNATURE):
        files = archive.Archive(content, name)
        image = _image(document := files.document())
        return _encounter(document, picture or (files.picture(image) if image else None))
    if suffix == ".toml":
        reading.check_size(len(content), limits.ENCOUNTER_BYTES, name)
        return _encounter(reading.parse_toml(reading.decode(content, name), name), picture)
    converted = convert_map(
        content,
        name,
        ruleset=draft.ruleset.name,
        cell=upload.cell,
        level=upload.level,
        keep_outside=upload.keep_outside,
        picture=picture,
    )
    document, kept = ground.with_map(draft, converted.document)
    summary = replace(converted.summary, taken=[*converted.summary.taken, *kept])
    return Taken(document, converted.picture, summary)


def _image(document: Document) -> str | None:
    image = value_of(value_of(document, "map"), "image")
    return image if isinstance(image, str) else None


def _encounter(document: Document, picture: bytes | None) -> Taken:
    image, summary = _image(document), None
    if picture is not None:
        pictures.describe(picture)
    if image is not None and picture is None:
        line = (
            f"the picture {printable(quote(image))}, which the file only names; drop it on the page"
        )
        summary = Summary(format="encounter", taken=["all but its picture"], left_out=[line])
    elif image is None and picture is not None:
        line = "the picture, as the encounter names none; drop it on the page by itself"
        summary = Summary(format="encounter", taken=["all of the file"], left_out=[line])
    return Taken(document, picture, summary, whole=True)


def _table(draft: Encounter, upload: Upload, content: bytes) -> Taken:
    if upload.kind is None:
        raise InputError(f"{upload.name}: say with “Kind” whether these are weapons or fighters")
    # The gear and the ground, but nothing that could name the draft's own fighters.
    tables = ground.without(draft.document, "sides", "options").items()
    said = Reading(
        upload.kind,
        draft.ruleset,
        columns=_pairs(upload.column, "--column"),
        defaults=_pairs(upload.default, "--default"),
        sheet=upload.sheet,
        mark=None if upload.decimal is None else "." if upload.decimal == "point" else ",",
        unit=upload.unit or "",
        skip_bad=upload.skip_bad,
        base={key: value for key, value in tables if isinstance(value, dict)},
    )
    section, summary = convert_table(content, upload.name, said)
    if upload.kind == "fighters":
        return Taken(ground.with_fighters(draft, section), draft.picture, summary)
    own = ground.without(draft.document.get("weapons"), *map(fold, section))
    return Taken(draft.document | {"weapons": own | section}, draft.picture, summary)


def _pairs(text: str, flag: str) -> dict[str, str]:
    parts = [part.rpartition("=") for part in text.split(";") if part.strip()]
    if not all(key.strip() for key, _, _ in parts):
        raise InputError(f"{flag}: expected pairs such as a=b; c=d, found {quote(text)}")
    return {key.strip(): value.strip() for key, _, value in parts}
