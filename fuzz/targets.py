"""The parsers to fuzz. Each takes bytes, and may raise only an EnfiladeError."""

import io
import json
import re
import tomllib
import zipfile
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import enfilade
from enfilade.core.parsing import usage
from enfilade.core.registry import find_ruleset
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.examples import example_paths
from enfilade.formats.encounter.loading import with_settings
from enfilade.formats.maps.importing import convert_map
from enfilade.formats.reading import decode, parse_toml
from enfilade.formats.tables.importing import Reading, convert_table
from enfilade.formats.writing import to_toml
from enfilade.geometry.lengths import LONGEST, Length

AWKWARD = [
    word.encode()
    for word in (
        *("", " ", "0", "-1", "1", "0.5", "1e-300", "1e308", "1000000", "-1000000", "9" * 30),
        *("nan", "inf", "NaN", "null", "true", "1979-05-27", "[]", "{}", "[[]]", "[0, 0]", "0,0"),
        *('""', '"x"', '" "', '"45 ft"', '"\\ud800"', '"\\u0000"', '"../x"', "²", "٣", "1,200"),
        *("\n", "\x1b[2J", "[/]", "“", "İ", "name", "like", "fighters", "Bo", *"\"'\\.,;:=/-[]{}"),
    )
]
_NUMBER = re.compile(rb"-?\b\d[\d.]*(?:e-?\d+)?")
_TOKEN = re.compile(rb'"[^"\n]*"|\[[^\[\]\n]*\]|[\w.\-\x80-\xff]+|\S')


def spliced(data: bytes, place: int, word: bytes) -> bytes:
    """The data with one token replaced. This reaches past the syntax more often than noise does."""
    # Most often a number stands in for a number, so that the rules themselves meet it.
    like_for_like = _NUMBER.fullmatch(word) and place % 5
    tokens = list((_NUMBER if like_for_like else _TOKEN).finditer(data))
    if not tokens:
        return word
    token = tokens[place % len(tokens)]
    return data[: token.start()] + word + data[token.end() :]


@cache
def _examples() -> dict[str, enfilade.Encounter]:
    """The smallest example of each ruleset."""
    paths = sorted(example_paths().values(), key=lambda path: -path.stat().st_size)
    return {encounter.ruleset.name: encounter for encounter in map(enfilade.load, paths)}


def _ruleset_and_text(data: bytes) -> tuple[enfilade.Encounter, str]:
    """The first word picks the ruleset. Bytes that are not UTF-8 come as they would in argv."""
    name, _, text = data.decode("utf-8", "surrogateescape").partition(" ")
    return _examples().get(name, _examples()["victory"]), text


def action(data: bytes) -> None:
    encounter, text = _ruleset_and_text(data)
    enfilade.Game(encounter, seed=0).act(text)


def _action_seeds() -> list[bytes]:
    seeds = []
    for name, encounter in _examples().items():
        game = enfilade.Game(encounter, seed=0)
        texts = [f'{text} mod=-2 why="rain"' for text in game.legal_actions()]
        texts += [
            re.sub(r"[A-Z]+…?", f'"{encounter.names[-1]}"', usage(verb))
            .translate(str.maketrans("", "", "[]"))
            .replace("to=…", "to=1,1")
            .replace("…", "1")
            for verb in encounter.ruleset.actions
        ]
        seeds += [f"{name} {text}".encode() for text in texts]
    return seeds


def length(data: bytes) -> None:
    try:
        metres = Length.parse(data.decode("utf-8", "replace"))
    except ValueError as error:
        raise enfilade.InputError(str(error)) from None
    assert 0 <= metres <= LONGEST


def setting(data: bytes) -> None:
    encounter, text = _ruleset_and_text(data)
    game = enfilade.Game(encounter, seed=0)
    try:
        game.set(text)
        game.show()
    finally:
        _start(with_settings(encounter, [text]))


def _setting_seeds() -> list[bytes]:
    seeds = []
    for name, encounter in _examples().items():
        fighter = f'fighters."{encounter.names[0]}"'
        texts = [f"{fighter}.{rest}" for rest in ("at=[2, 1]", "status.posture=prone", "spare=3")]
        texts += ["map.walls=[{from=[1, -1], to=[1, 1], height=1}]", "map.grid=hex", "map.cell=2"]
        texts += [
            f"rules.{key}.{number}={json.dumps(value).replace(':', ' =')}"
            for key, rule in encounter.ruleset.rulebook.items()
            for number, value in rule.numbers.items()
        ]
        seeds += [f"{name} {text}".encode() for text in texts]
    return seeds


def encounter_file(data: bytes) -> None:
    _start(build(parse_toml(decode(data, "fuzz"), "fuzz"), "fuzz"))


def _start(encounter: enfilade.Encounter) -> None:
    """What the loader accepts must be playable."""
    game = enfilade.Game(encounter, seed=0)
    game.show()
    game.auto()


def map_file(data: bytes) -> None:
    document = convert_map(data, "fuzz", ruleset="victory").document
    build(tomllib.loads(to_toml(document).encode().decode()), "fuzz")


def _map_seeds() -> list[bytes]:
    ends = [{"x": 2, "y": 3}, {"x": 4.5, "y": 3}]
    uvtt = {
        "resolution": {"map_origin": {"x": 1, "y": 1}, "map_size": {"x": 9, "y": 9}},
        "line_of_sight": [ends],
        "objects_line_of_sight": [ends * 2],
        "portals": [{"bounds": ends, "closed": True}],
        "image": "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAAAAAA6fptVAAAACklEQVR4nGNgAAAAAgABSK+kcQAAAABJRU5ErkJggg==",  # noqa: E501
    }
    scene = {
        "name": "Yard",
        "width": 900,
        "height": 900,
        "padding": 0.25,
        "shiftX": 3,
        "levels": [{"_id": "a", "name": "Hall", "background": {"src": "a.png"}}],
        "walls": [{"c": [400, 400, 500, 600], "move": 20, "sight": 10, "door": 1, "ds": 1}],
        "tokens": [{"name": "Bo", "x": 400, "y": 500, "width": 2, "height": 2, "elevation": 5}],
    }
    grids = [{"grid": {"type": n, "size": 100, "distance": 5, "units": "ft"}} for n in (0, 1, 3)]
    old_grid = {"grid": 91, "gridType": 4, "gridDistance": 2, "gridUnits": "m"}
    documents = [uvtt, *(scene | grid for grid in (*grids, old_grid))]
    return [json.dumps(document).encode() for document in documents]


def table(data: bytes) -> None:
    kind = "fighters" if b"side" in data else "weapons"
    section, _ = convert_table(data, "fuzz", Reading(kind, find_ruleset("victory"), skip_bad=True))
    build(tomllib.loads(to_toml({"ruleset": "victory", kind: section})), "fuzz")


_TABLES = [
    b'Guns\nName,Like,Dice,Range (ft),Max range,Automatic\nA,smg,5,20 / 30,"1,5 km",yes\nB,A,4,,,',
    b"name;side;x;y;weapon;carries;armour;shoot;melee;plan\nA;b;0;1,5;smg;rifle, smg;2;7;;pass\n"
    b"Bo;red;;;;;;;A;",
]
_SHEET = "xl/worksheets/sheet1.xml"


@cache
def _workbook_parts() -> dict[str, bytes]:
    import openpyxl

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in (["name", "like", "dice", "max range"], ["A", "smg", 5, 1.5], ["B", None, 4, "=1"]):
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(file)
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def workbook(data: bytes) -> None:
    """The data is a sheet's XML: changing the zip itself would only break its checksums."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, part in (_workbook_parts() | {_SHEET: data}).items():
            archive.writestr(name, part)
    table(file.getvalue())


class Target(NamedTuple):
    run: Callable[[bytes], None]
    seeds: Callable[[], list[bytes]]


TARGETS = {
    "action": Target(action, _action_seeds),
    "length": Target(length, lambda: [b"45 ft", b"1.5e2 m", b"5' 6\"", b"1000 km"]),
    "setting": Target(setting, _setting_seeds),
    "encounter": Target(encounter_file, lambda: [p.read_bytes() for p in example_paths().values()]),
    "map": Target(map_file, _map_seeds),
    "table": Target(table, lambda: _TABLES),
    "workbook": Target(workbook, lambda: [_workbook_parts()[_SHEET]]),
}
