"""The library's function for importing a table."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from msgspec.structs import replace

from enfilade.core.errors import InputError
from enfilade.core.reading import limits
from enfilade.core.reading.names import quote
from enfilade.core.reading.schema import Reader
from enfilade.core.registry import find_ruleset
from enfilade.formats.encounter.building import FORMAT
from enfilade.formats.encounter.loading import Source, load, locate
from enfilade.formats.reading import read_bytes
from enfilade.formats.summary import Summary
from enfilade.formats.tables.importing import Reading, convert_table
from enfilade.formats.tables.numbers import Mark
from enfilade.formats.writing import check_writable, encounter_text, write_new
from enfilade.geometry.lengths import Length

_MARKS: dict[str, Mark] = {"point": ".", "comma": ","}


def _is_unit(word: str) -> bool:
    try:
        return Length.parse(f"0 {word}") == 0
    except ValueError:
        return False


def import_table(
    source: Source,
    output: Source,
    *,
    kind: Literal["weapons", "fighters"],
    ruleset: str,
    columns: Mapping[str, str] | None = None,
    defaults: Mapping[str, str] | None = None,
    sheet: str | None = None,
    decimal: Literal["point", "comma"] | None = None,
    unit: str | None = None,
    include: Source | None = None,
    skip_bad: bool = False,
    force: bool = False,
) -> Summary:
    """Write an encounter file of the weapons or the fighters in a CSV, TSV or XLSX file.

    `columns` gives our name for a heading of theirs, or for a position such as "A" or "1", and
    `defaults` a value for empty cells. `unit` is that of lengths that name none.
    `include` is an encounter file whose gear and map the result will use. With `skip_bad`, a row
    that cannot be read is left out and reported; otherwise it is an error.
    """
    reader = Reader()
    kind = reader.read(kind, Literal["weapons", "fighters"], "--as")
    decimal = reader.read(decimal, Literal["point", "comma"] | None, "--decimal")
    if unit is not None and not _is_unit(unit):
        reader.fail("--unit", f"expected m, cm, km, in, ft or yd, found {quote(unit)}")
    if reader.problems:
        raise InputError(*reader.problems)
    path, output, game = Path(source), Path(output), find_ruleset(ruleset)
    check_writable(output, force)
    document: dict[str, Any] = {"format": FORMAT, "ruleset": game.name}
    base = {}
    if include is not None:
        included = locate(include).resolve()
        if included == output.resolve():
            raise InputError(f"{output}: a file cannot include itself; write to another")
        encounter = load(include, [f"ruleset={game.name}"])
        if encounter.picture is not None and included.parent != output.resolve().parent:
            raise InputError(f"{output}: write it beside {include}, where the map's picture is")
        base = encounter.document
        document["include"] = [Path(os.path.relpath(included, output.resolve().parent)).as_posix()]
    mark = _MARKS[decimal] if decimal else None
    reading = Reading(
        kind, game, columns or {}, defaults or {}, sheet, mark, skip_bad, base, unit or ""
    )
    try:
        document[kind], summary = convert_table(
            read_bytes(path, limits.IMPORT_BYTES), str(path), reading
        )
    except MemoryError:
        raise InputError(f"{path}: there is not enough memory to read this table") from None
    write_new(output, encounter_text(document, str(path)), force=force)
    return replace(summary, written=[str(output)])
