"""Every dependency is used once. `.ci/smoke` runs this with nothing else installed but pytest."""

import http.client
import json
import shutil
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest
from PIL import Image
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output import DummyOutput

import enfilade
from enfilade.cli.game import prompt
from enfilade.cli.main import COMMANDS, main

TESTS = Path(__file__).parent


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.setenv("ENFILADE_HOME", str(tmp_path))
    monkeypatch.chdir(shutil.copytree(TESTS / "promises" / "inputs", tmp_path / "inputs"))

    def run(*words, code=0):
        with pytest.raises(SystemExit) as ended:
            main(list(words))
        out, err = capsys.readouterr()
        assert (ended.value.code or 0) == code, err
        return out + err

    return run


def test_help_and_mistakes(run):
    for words in ([], *([name] for name in COMMANDS), ["import", "map"], ["import", "table"]):
        assert "Usage: enfilade" in run(*words, "--help")
    assert "did you mean" in run("plya", code=2)
    assert "seeded" in run("play", "duel.toml", "--dice", "loaded", code=2)
    assert "FILE" in run("odds", code=2)


@pytest.mark.parametrize("ruleset", ["victory", "ranks", "ease", "bands"])
def test_a_fight_is_played_saved_and_shown(run, ruleset):
    run("play", "warehouse", f"--set=ruleset={ruleset}", "--auto", "--rounds=1", "--save=a.game")
    assert "round 2" in run("show", "a.game")
    game = enfilade.Game.loads(Path("a.game").read_bytes())
    assert enfilade.Game.loads(game.dumps()).events() == game.events()


def test_questions(run):
    assert "Bo" in run("odds", "duel.toml", "Ada: ? Bo")
    assert "8 m" in run("measure", "duel.toml", "Ada", "Bo")
    assert "precise Bo" in run("solve", "duel.toml", "--by=Ada", "--goal=hit Bo", "--within=1")


def test_the_engines_agree_and_a_worker_is_sent_an_agent(run):
    duel = enfilade.load("duel.toml")
    quick = enfilade.simulate(duel, 300, seed=1)
    assert quick.wins == enfilade.simulate(duel, 300, seed=1, engine="plain").wins
    idle = {"red": lambda view: "Bo: pass"}
    assert enfilade.simulate(duel, 20, seed=1, workers=2, policies=idle).wins["red"] == 0


def test_pictures(run):
    run("sweep", "duel.toml", "--vary=fighters.Bo.armour=0,2", "-n9", "--plot=sweep.png")
    run("heatmap", "duel.toml", "--from=Ada", "--step=4", "-o", "heat.png")
    run("import", "map", "room.dd2vtt", "--image=heat.png", "-o", "room.toml")
    Path("room map.png").write_bytes(enfilade.picture(enfilade.load("room.toml")))
    run("export", "map", "room.toml", "-o", "again.dd2vtt")
    for name in ("sweep.png", "heat.png", "room map.png"):
        with Image.open(name) as image:
            assert min(image.size) > 200


def test_a_workbook_is_imported(run):
    book = openpyxl.Workbook()
    for row in (["name", "dice", "range", "capacity"], ["pepperbox", 4, "5/10", 6]):
        book.active.append(row)
    book.save("guns.xlsx")
    run("import", "table", "guns.xlsx", "--as=weapons", "--ruleset=victory", "-o", "guns.toml")
    assert "pepperbox" in Path("guns.toml").read_text("utf-8")


def test_the_prompt_reads_a_line(run):
    with create_pipe_input() as keys, create_app_session(keys, DummyOutput()):
        keys.send_text("kneel\n")
        assert prompt._terminal_reader(enfilade.Game(enfilade.load("duel.toml")))() == "kneel"


def test_the_table_answers(run):
    command = [sys.executable, "-m", "enfilade", "serve", "duel.toml", "--port=0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            ready = json.loads(server.stdout.readline())
            table = http.client.HTTPConnection(ready["url"].removeprefix("http://"), timeout=90)

            def status(path, **body):
                token = {"authorization": f"Bearer {ready['tokens']['blue']}"}
                table.request(
                    "POST" if body else "GET", path, json.dumps(body) if body else None, token
                )
                with table.getresponse() as response:
                    response.read()
                    return response.status

            for path in ("/", "/static/main.js", "/openapi.json", "/api/state"):
                assert status(path) == 200
            assert status("/api/actions", action="Ada: kneel") == 200
            assert status("/static/%00") == status(f"/static/{'x' * 5000}") == 404
        finally:
            server.terminate()
