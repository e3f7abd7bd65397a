"""`loads`: an encounter from text or from a dict."""

import tomllib
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType

import numpy as np
import pytest

import enfilade
from enfilade import InputError

TEXT = enfilade.starter()
DATA = tomllib.loads(TEXT)


def test_text_bytes_and_a_dict_give_what_the_file_does(tmp_path):
    (tmp_path / "fight.toml").write_text(TEXT, "utf-8")
    document = enfilade.load(tmp_path / "fight.toml", ["name=Duel"]).document
    windows = "\ufeff" + TEXT.replace("\n", "\r\n")
    for given in (TEXT, windows, windows.encode("utf-16-le"), DATA, MappingProxyType(DATA)):
        assert enfilade.loads(given, ["name=Duel"]).document == document


def test_a_programs_own_values_are_copied_as_tomls():
    ada = {"name": "Ada", "side": "blue", "at": (np.int64(1), Fraction(1, 2)), "weapon": None}
    bo = {"name": "Bo", "side": "red", "at": [Decimal("2.5"), np.float32(4)]}
    encounter = enfilade.loads({"ruleset": "ranks", "fighters": (ada, bo)})
    bo["at"][0] = 99
    game = enfilade.Game.loads(enfilade.Game(encounter).dumps())
    assert [one["at"] for one in game.encounter.document["fighters"]] == [[1, 0.5], [2.5, 4]]


def endless():
    loop = {}
    loop["map"] = loop
    return loop


@pytest.mark.parametrize(
    ("given", "message"),
    [
        (" \n", "is empty"),
        ({}, "is empty"),
        (None, "expected TOML text or a dict"),
        ("ruleset = ease", "the encounter, line 1"),
        (DATA | {"fighters": [{"at": {1, 2}}]}, r"fighters\.1\.at: expected text.* found a set"),
        (DATA | {"map": {"size": [10**400, 1]}}, r"map\.size\.1: .* too large"),
        (DATA | {"map": {"size": [float("nan"), 1]}}, r"map\.size"),
        (DATA | {7: 1}, "unknown key"),
        (endless(), "nested deeper"),
        ("#" * 5_000_001, "larger than the limit"),
    ],
    ids=range(10),
)
def test_what_is_no_encounter_is_refused(given, message):
    with pytest.raises(InputError, match=message):
        enfilade.loads(given)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    folder = tmp_path / "shared"
    folder.mkdir()
    for place in (tmp_path, folder):
        (place / "house.toml").write_text("[rules.precise]\ngoal = 9\n")
        (place / "map.png").write_bytes(b"picture")
    (folder / "onward.toml").write_text('include = "../house.toml"')
    (folder / "link.toml").symlink_to(tmp_path / "house.toml")
    monkeypatch.chdir(folder)
    return folder


@pytest.mark.parametrize(
    "setting", ["include=house.toml", "roster=house.toml", "map.image=map.png"]
)
def test_without_a_folder_no_file_is_read(folder, setting):
    with pytest.raises(InputError, match="no folder= was given"):
        enfilade.loads(TEXT, [setting])


@pytest.mark.parametrize("spelt", [lambda folder: folder, lambda folder: "."])
def test_with_a_folder_its_files_are_read_and_no_others(folder, spelt):
    settings = ["include=house.toml", "map.image=map.png"]
    encounter = enfilade.loads(TEXT, settings, folder=spelt(folder))
    assert (encounter.overridden, encounter.picture) == ({"victory.precise"}, b"picture")
    for name in ("../house.toml", folder.parent / "house.toml", "onward.toml", "link.toml"):
        with pytest.raises(InputError, match="is not inside"):
            enfilade.loads(DATA | {"include": name}, folder=spelt(folder))
