import datetime
import zipfile

import openpyxl
import pytest

from enfilade import InputError, load
from enfilade.core.registry import find_ruleset, ruleset_names
from tests.support.encounters import SAMPLES, needs_samples

CLEAN = "name,dice,range,capacity,automatic\nZoë’s gun,5,4.5 / 30,10,yes\nBow,4,20 / 30,1,\n"
WEAPONS = {
    "Zoë’s gun": {"dice": 5, "range": [4.5, 30], "capacity": 10, "automatic": True},
    "Bow": {"dice": 4, "range": [20, 30], "capacity": 1},
}


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


SEMICOLONS = CLEAN.replace(",", ";").replace("4.5", "4,5")
AS_SAVED = {
    "clean": CLEAN,
    "tabs in UTF-16": CLEAN.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
    "semicolons in Windows-1252": SEMICOLONS.encode("cp1252"),
    "a separator line": "sep=;\n" + SEMICOLONS,
    "a quoted decimal comma": CLEAN.replace("4.5 / 30", '"4,5 / 30"'),
    "a title": 'Name, rank; and "notes"\n,,,\n\n' + CLEAN,
    "empty rows and columns": "".join(f",{line},,\n,,,\n\n" for line in CLEAN.splitlines()),
    "spaces and case": CLEAN.replace("name,dice", " NAME ,Dice").replace(",", " ,\u00a0"),
    "markdown": "".join(
        f"| {row.replace(',', ' | ')} |\n|---|---|\n" for row in CLEAN.splitlines()
    ),
    "sections and a total": CLEAN.replace("Bow", "Archery\n" + CLEAN.split()[0] + "\nBow")
    + "Total,9,,11\n",
    "words for numbers": CLEAN.replace(",10,yes", ",10 rounds,X").replace("20 / 30", "20–30"),
    "two columns for range": CLEAN.replace("range", "Short range,Range (long)").replace(" / ", ","),
    "headed Weapon": CLEAN.replace("name", "Weapon"),
}


@pytest.mark.parametrize("content", AS_SAVED.values(), ids=AS_SAVED)
def test_a_table_as_people_save_it_gives_the_clean_result(imported, content):
    assert imported(content)[0] == WEAPONS


@pytest.mark.parametrize(
    ("heading", "cell", "expected"),
    [
        ("range", "45 ft / 30 yd", ["45 ft", "30 yd"]),
        ("range", "45/90 FT", ["45 ft", "90 ft"]),
        ("range", "45'-90'", ["45 '", "90 '"]),
        ("Range (ft)", "45 / 90", ["45 ft", "90 ft"]),
        ("range_yd", "4,5 / 90 m", ["4.5 m", "90 m"]),
        ("range", "[50, 1 200]", [50, 1200]),
        ("range", "1,5 / 1.200", [1.5, 1200]),
    ],
)
def test_units(imported, heading, cell, expected):
    section, _ = imported(f"name;like;{heading}\nGun;rifle;{cell}\n")
    assert section["Gun"]["range"] == expected


def test_a_number_with_two_readings_needs_a_word_from_the_user(imported):
    table = "name;like;max range\nGun;rifle;1.200\n"
    with pytest.raises(InputError, match=r"cell C2 \(max range\).*1.2 or 1200.*--decimal"):
        imported(table)
    assert imported(table, decimal="comma")[0]["Gun"]["max_range"] == 1200
    assert imported(table, decimal="point")[0]["Gun"]["max_range"] == 1.2
    assert imported(table.replace(";", ","))[0]["Gun"]["max_range"] == 1.2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            CLEAN.replace(",5,", ",1d8,"),
            r'cell B2 \(dice\): found "1d8"; expected a number of dice',
        ),
        (CLEAN.replace(",5,", ",101,"), r"cell B2 \(dice\): expected .*100"),
        (CLEAN.replace("4.5 / 30", "4 / 30 paces"), "cell C2 .*with m, cm"),
        (CLEAN.replace("4.5 / 30", "40 / 30"), "row 2: the first range"),
        (CLEAN.replace("4.5", "4,5"), "cell A2 .*more cells than there are headings"),
        (CLEAN.replace("yes", "maybe"), "cell E2 .*yes or no"),
        (CLEAN + "bow,1,1/2,1\n", 'row 4: the name "bow" is in row 3 too'),
        (CLEAN.replace("Bow", '"Bow'), "row 3: a quote"),
        (CLEAN.replace("dice", "DMG"), 'rows 2, 3: the key "dice" is missing.*--column'),
        (CLEAN.replace("automatic", "Dice"), "cells B1 .* and E1 .* both"),
        (CLEAN.replace("name", "Item"), 'no column is headed "name"; row 1 has "Item", "dice"'),
        ("name,like,short,long\nGun,rifle,5,\n", "row 2: only part of range"),
        ("name,dice\n", "no weapons under the headings"),
        ("", "empty"),
        (b"PK\x03\x04 and no more", "damaged"),
    ],
)
def test_what_cannot_be_read_is_named_and_nothing_is_written(imported, tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        imported(content)
    assert [path.name for path in tmp_path.iterdir()] == ["table"]


def test_all_that_is_left_out_is_reported(imported):
    table = "name,like,price\nGun,rifle,9\n,rifle,2\nDud,rifel,3\nCopy,Dud,1\n"
    section, summary = imported(table, skip_bad=True)
    assert list(section) == ["Gun"]
    assert summary.left_out[0].startswith('columns "price"')
    assert summary.left_out[1] == "row 3: no name"
    assert summary.left_out[2].startswith('row 4: like: unknown name "rifel"')
    assert summary.left_out[3].startswith('row 5: like: unknown name "Dud"')


def test_other_headings_and_defaults(imported):
    table = "Item,DMG,dice,Reach (ft)\nGun,5,red,10/20\nBow,,blue,30/40\n"
    columns = {"item": "name", "dmg": "Dice", "reach": "range"}
    section, _ = imported(table, columns=columns, defaults={"dice": "2", "capacity": "6"})
    assert section == {
        "Gun": {"dice": 5, "capacity": 6, "range": ["10 ft", "20 ft"]},
        "Bow": {"dice": 2, "capacity": 6, "range": ["30 ft", "40 ft"]},
    }
    with pytest.raises(InputError, match='no column is headed "DGM"; did you mean "DMG"'):
        imported(table, columns=columns | {"DGM": "goal"})
    with pytest.raises(InputError, match='have no "dise"; did you mean "dice"'):
        imported(table, columns={"DMG": "dise"})


def test_fighters(imported, tmp_path):
    (tmp_path / "gear.toml").write_text('[weapons.Gun]\nlike = "rifle"\n')
    table = (
        "Name;Team;X;Y;Weapon;Carries;Armor;Shoot;status.posture;Plan\n"
        "Ada;blue;0;1,5;gun;smg, derringer;2;7;PRONE;precise\n"
        "D'Arcy;red;;;;;;;;pass\n"
    )
    section, summary = imported(table, "fighters", include=tmp_path / "gear.toml")
    assert section == [
        {
            "name": "Ada",
            "side": "blue",
            "at": [0, 1.5],
            "weapon": "gun",
            "carries": ["smg", "derringer"],
            "armour": 2,
            "stats": {"shoot": 7},
            "status": {"posture": "prone"},
            "plan": ["precise"],
        },
        {"name": "D'Arcy", "side": "red", "plan": ["pass"], "at": [10, 0]},
    ]
    assert summary.approximated == ["fighters with no place, stood in a line for each side: 1"]
    with pytest.raises(InputError, match=r'row 2: weapon: unknown weapon "gun".*--include'):
        imported(table, "fighters")


def test_a_workbook(imported):
    book = workbook(
        ["Armoury"],
        [],
        ["Name", "Like", "Dice", "Max range", "Automatic", "Bought"],
        [1911, "rifle", 5.0, 0.1 + 0.2, True, datetime.date(2020, 1, 2)],
        ["Bow", None, "4", 150],
    )
    book.active.merge_cells("B4:B5")
    book.active["D5"].number_format = '0 "ft"'
    book.create_sheet("Read me", 0).append(["Name your weapons well"])
    section, summary = imported(book)
    assert section == {
        "1911": {"like": "rifle", "dice": 5, "max_range": 0.3, "automatic": True},
        "Bow": {"like": "rifle", "dice": 4, "max_range": "150 ft"},
    }
    assert 'sheets "Read me"; --sheet takes one' in summary.left_out


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (datetime.date(2024, 5, 10), "made a date"),
        ("=A1*2", "no saved result"),
        ("#DIV/0!", "shows the error"),
    ],
)
def test_a_cell_that_the_spreadsheet_spoilt_is_named(imported, value, message):
    with pytest.raises(InputError, match=f'sheet "Sheet", cell C2 .*{message}'):
        imported(workbook(["name", "like", "range"], ["Gun", "rifle", value]))


def test_a_workbook_that_unpacks_too_far_is_refused(imported, tmp_path):
    with zipfile.ZipFile(tmp_path / "big", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("[Content_Types].xml", " " * 16_000_000)
    with pytest.raises(InputError, match="limit of 15 MB"):
        imported((tmp_path / "big").read_bytes())


def flattened(table, above=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{above}{key}.")
        elif value != []:
            yield (
                above + key,
                " / ".join(map(str, value)) if isinstance(value, list) else str(value),
            )


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_every_rulesets_own_weapons_survive_a_trip_through_a_table(imported, tmp_path, ruleset):
    stock = find_ruleset(ruleset).gear["weapons"]
    rows = [{"name": f"my {name}", **dict(flattened(table))} for name, table in stock.items()]
    headings = list(dict.fromkeys(key for row in rows for key in row))
    lines = [headings, *([row.get(key, "") for key in headings] for row in rows)]
    imported("\n".join(map("\t".join, lines)), ruleset=ruleset)
    weapons = load(tmp_path / "out.toml").weapons
    for name in stock:
        assert repr(weapons[f"my {name}"]).replace(f"my {name}", name) == repr(weapons[name])


@needs_samples
def test_a_real_table_of_another_games_enemies(imported):
    table = (SAMPLES / "tables" / "gmtoolkit-enemies.csv").read_bytes()
    columns = {"S": "strength", "WEAPON": "", "ARMOR": ""}
    section, summary = imported(table, "fighters", columns=columns, skip_bad=True)
    strengths = {fighter["name"]: fighter["stats"]["strength"] for fighter in section}
    assert strengths == {"molerat": 3, "test": 10, "jailbot": 6, "wally": 5}
    assert 'cell C3 (S): found "3-5"; expected a whole number' in summary.left_out
