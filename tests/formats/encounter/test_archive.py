import zipfile

import pytest

import enfilade
from enfilade.core.errors import InputError
from enfilade.formats.encounter.archive import zipped
from enfilade.formats.encounter.examples import example_paths

PLAIN = example_paths()["crossroads"].read_text(encoding="utf-8")
PICTURED = 'ruleset = "victory"\nmap = { size = [9, 9], image = "%s" }'


@pytest.fixture
def packed(tmp_path):
    def pack(files):
        (tmp_path / "got.zip").write_bytes(zipped(files))
        return tmp_path / "got.zip"

    return pack


def test_a_zipped_folder_opens_as_a_mac_makes_it(packed):
    files = {"__MACOSX/Mill/._a.toml": "\0", "Mill/a.toml": PICTURED % "art/Café.png"}
    path = packed(files | {"Mill/art/Cafe\u0301.png": b"art"})
    loaded = enfilade.load(path, ["name=Mill"])
    assert (loaded.name, loaded.picture) == ("Mill", b"art")
    (own := path.with_name("own.toml")).write_text('include = ["got.zip"]')
    assert enfilade.load(own).picture == b"art"


def test_a_zip_is_the_encounter_that_it_holds(packed):
    assert enfilade.load(packed({"a.toml": PLAIN})).start == enfilade.load("crossroads").start


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.png": ""}, "found no .toml files"),
        ({"a.toml": PLAIN, "b.toml": PLAIN}, "found 2 .toml files; unpack it"),
        ({"a.toml": PICTURED % "beside.png"}, 'the zip has no file "beside.png"'),
        ({"a.toml": PICTURED % "../beside.png", "../beside.png": ""}, "is not inside"),
        ({"a.toml": PICTURED % "/beside.png", "/beside.png": ""}, "is not inside"),
        ({"a.toml": 'include = ["beside.toml"]'}, "include: an encounter in a zip reads no other"),
        ({"a.toml": 'Roster = ["beside.toml"]'}, "roster: an encounter in a zip reads no other"),
        ({"a.toml": "#" * 5_000_001}, r"\(a.toml\): the file is larger than the limit of 5 MB"),
        ({"a.toml": "ruleset ="}, r"got.zip \(a.toml\), line 1"),
        (dict.fromkeys(map(str, range(1001)), ""), "more than 1,000 files"),
    ],
)
def test_a_zip_reads_nothing_outside_itself_and_says_what_is_wrong(packed, tmp_path, files, cause):
    (tmp_path / "beside.png").write_bytes(b"art")
    (tmp_path / "beside.toml").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(InputError, match=cause):
        enfilade.load(packed(files))


def test_damage_and_unbounded_packing_are_refused(packed):
    path = packed({"a.toml": PLAIN})
    whole = path.read_bytes()
    for broken in (whole[:-30], whole.replace(b"ruleset", b"RULESET")):
        path.write_bytes(broken)
        with pytest.raises(InputError, match="damaged or cut short"):
            enfilade.load(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_BZIP2) as archive:
        archive.writestr("a.toml", PLAIN)
    with pytest.raises(InputError, match="unusual method"):
        enfilade.load(path)
