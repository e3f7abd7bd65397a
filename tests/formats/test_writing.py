import errno
import os
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from enfilade.core.errors import InputError
from enfilade.formats.writing import spreadsheet_safe, to_toml, write_all, write_new


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir()}


def failing(code):
    def fail(*_args, **_kwargs):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("has_links", [True, False])
def test_only_force_overwrites(tmp_path, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(os, "link", failing(errno.EPERM))
    write_new(tmp_path / "a", "Zoë")
    with pytest.raises(InputError, match="--force"):
        write_new(tmp_path / "a", "new")
    assert contents(tmp_path) == {"a": "Zoë"}
    write_new(tmp_path / "a", b"new", force=True)
    assert contents(tmp_path) == {"a": "new"}


@pytest.mark.parametrize(
    ("name", "message"),
    [("no/a", "no folder"), (".", "is a folder"), ("x" * 300, "cannot be written")],
)
def test_a_place_that_cannot_be_written(tmp_path, name, message):
    with pytest.raises(InputError, match=message):
        write_new(tmp_path / name, "text", force=True)
    assert contents(tmp_path) == {}


def test_a_full_disk_leaves_what_was_there(tmp_path, monkeypatch):
    write_new(tmp_path / "a", "old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(InputError, match="No space left"):
        write_new(tmp_path / "a", "new", force=True)
    assert contents(tmp_path) == {"a": "old"}


def test_a_late_failure_takes_back_the_earlier_files(tmp_path, monkeypatch):
    write_new(tmp_path / "a", "old")
    link = os.link

    def someone_gets_there_first(source, target, **options):
        if target.name == "c":
            target.write_text("theirs")
        link(source, target, **options)

    monkeypatch.setattr(os, "link", someone_gets_there_first)
    with pytest.raises(InputError, match="already exists"):
        write_all({tmp_path / name: "new" for name in "abc"}, force=True)
    assert contents(tmp_path) == {"a": "old", "c": "theirs"}


def test_toml_is_laid_out_for_people():
    document = {
        "map": {"size": (3, 4), "image": None, "walls": [{"from": [0, 0], "to": [1.5, 0]}]},
        "format": 1,
        "weapons": {"old pistol": {"dice": 5}},
        "fighters": [{"name": 'Zoë "Ace"', "stats": {"shoot": 5}}],
    }
    assert to_toml(document) == (
        "format = 1\n\n"
        "[map]\nsize = [3, 4]\nwalls = [\n  { from = [0, 0], to = [1.5, 0] },\n]\n\n"
        '[weapons."old pistol"]\ndice = 5\n\n'
        '[[fighters]]\nname = "Zoë \\"Ace\\""\nstats = { shoot = 5 }\n'
    )


VALUES = st.recursive(
    st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=12,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.dictionaries(st.text(), VALUES, max_size=3))
def test_toml_reads_back_the_same(document):
    assert tomllib.loads(to_toml(document)) == document


@pytest.mark.parametrize("text", ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "\t1"])
def test_formulas_become_text(text):
    assert spreadsheet_safe(text) == "'" + text


@pytest.mark.parametrize("text", ["Ada", "-2", "+1.5", "a=b", ""])
def test_other_cells_are_unchanged(text):
    assert spreadsheet_safe(text) == text
