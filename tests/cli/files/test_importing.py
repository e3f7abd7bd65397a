import json
from pathlib import Path

import pytest
from PIL import Image

from enfilade import load
from enfilade.core.registry import ruleset_names
from tests.support.encounters import SAMPLES


@pytest.fixture
def here(tmp_path, monkeypatch):
    folder = tmp_path / "maps"
    folder.mkdir()
    monkeypatch.chdir(folder)
    return folder


def write_scene(picture="worlds/a/yard.png"):
    scene = {
        "name": "Yard",
        "width": 400,
        "height": 300,
        "padding": 0,
        "grid": {"type": 1, "size": 100, "distance": 5, "units": "ft"},
        "background": {"src": picture},
        "walls": [{"c": [100, 0, 100, 300]}],
        "tokens": [{"name": "Ada", "x": 0, "y": 0}, {"name": "Ogre", "x": 200, "y": 0, "width": 2}],
    }
    Path("scene.json").write_text(json.dumps(scene))


def write_picture(path, colour="green"):
    Image.new("RGB", (400, 300), colour).save(path)


def listing(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("ruleset", ruleset_names())
def test_a_scene_becomes_an_encounter_with_its_picture(cli, here, ruleset):
    write_scene()
    write_picture("yard.png")
    ran = cli("import", "map", "scene.json", "-o", "fight.toml", "--ruleset", ruleset, "--json")
    assert ran.json["written"] == ["fight.toml", "fight.png"]
    encounter = load("fight.toml")
    assert (encounter.name, encounter.names) == ("Yard", ("Ada", "Ogre"))
    assert encounter.picture == Path("yard.png").read_bytes()


def test_a_picture_already_in_place_is_kept(cli, here):
    write_scene()
    write_picture("yard.png")
    ran = cli("import", "map", "scene.json", "-o", "yard.toml", "--json")
    assert ran.json["written"] == ["yard.toml"]


@pytest.mark.parametrize("taken", ["fight.toml", "fight.png"])
def test_neither_file_is_overwritten_without_force(cli, here, taken):
    write_scene()
    write_picture("yard.png")
    Path(taken).write_text("mine")
    before = listing(here)
    ran = cli("import", "map", "scene.json", "-o", "fight.toml")
    assert (ran.code, listing(here)) == (2, before)
    assert f"{taken}: already exists" in ran.err
    assert cli("import", "map", "scene.json", "-o", "fight.toml", "--force").code == 0
    assert Path(taken).read_bytes() != b"mine"


@pytest.mark.parametrize("named", ["../private.png", "..%2Fprivate.png", "link.png", None])
def test_a_scene_cannot_take_a_picture_from_outside_its_folder(cli, here, named):
    private = here.parent / "private.png"
    write_picture(private)
    Path("link.png").symlink_to(private)
    write_scene(named or str(private))
    ran = cli("import", "map", "scene.json", "-o", "fight.toml", "--json")
    assert ran.json["written"] == ["fight.toml"]
    assert "give --image" in ran.json["left_out"][0]


def test_a_cut_off_map_writes_nothing(cli, here):
    write_scene()
    Path("scene.json").write_text(Path("scene.json").read_text()[:-40])
    ran = cli("import", "map", "scene.json", "-o", "fight.toml")
    assert (ran.code, ran.out, list(listing(here))) == (2, "", ["scene.json"])
    assert "scene.json, line 1" in ran.err


def test_a_map_goes_out_and_comes_back(cli, here):
    write_scene()
    write_picture("other.jpg")
    cli("import", "map", "scene.json", "-o", "a.toml", "--image", "other.jpg")
    assert "1 wall\n" in cli("export", "map", "a.toml", "-o", "a.dd2vtt").out
    assert cli("export", "map", "a.toml", "-o", "a.dd2vtt").code == 2
    cli("import", "map", "a.dd2vtt", "-o", "b.toml", "--cell", "5 ft")
    assert load("b.toml").terrain.layout.walls == load("a.toml").terrain.layout.walls


def test_fighters_join_an_imported_map_only_beside_its_picture(cli, here):
    write_scene()
    write_picture("yard.png")
    cli("import", "map", "scene.json", "-o", "yard.toml")
    Path("gang.csv").write_text("name,side\nCy,blue\nDi,red\n")
    command = [
        "import",
        "table",
        "gang.csv",
        "--as=fighters",
        "--ruleset=ease",
        "--include=yard.toml",
    ]
    assert "write it beside yard.toml" in cli(*command, "-o", "../gang.toml").err
    assert cli(*command, "-o", "gang.toml").code == 0
    assert cli("measure", "gang.toml", "Cy", "Di", "--json").json["line"] is False


def test_a_table(cli, here):
    Path("guns.csv").write_text("Item,DMG\n[bold]Gun\x1b[0m,9\n")
    command = [
        "import",
        "table",
        "guns.csv",
        "--as=Weapons",
        "--ruleset=victory",
        "-oguns.toml",
        "--column",
    ]
    assert "expected --column THEIRS=OURS" in cli(*command, "Item").err
    ran = cli(*command, "Item=name", "--column", "DMG=dice", "--default", "like=rifle")
    assert "1 weapon\n" in ran.out
    assert load("guns.toml").weapons["[bold]Gun\x1b[0m"].dice == 9


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("maps/*")), ids=lambda path: path.name)
def test_real_maps_load_once_imported(cli, here, sample):
    assert cli("import", "map", sample, "-o", "out.toml").code == 0
    assert (load("out.toml").picture is None) == sample.name.startswith("foundry")
