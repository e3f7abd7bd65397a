"""What differs on Windows and elsewhere, as far as it can be shown on any system."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PurePosixPath, PureWindowsPath

import pexpect
import pytest

import enfilade
from enfilade.analysis.simulation.worker import WorkerProcess
from enfilade.formats.saves.database import file_uri
from enfilade.web.worker import Worker

DUEL = """
ruleset = "victory"
[[fighters]]
name = "Łukasz"
side = "blue"
at = [0, 0]
weapon = "medium-pistol"
stats = { dexterity = 9, wits = 9 }
[[fighters]]
name = "Zoë"
side = "red"
at = [25, 0]
weapon = "medium-pistol"
status = { cover = "light" }
"""


@pytest.fixture
def duel(tmp_path):
    (tmp_path / "duel.toml").write_text(DUEL, "utf-8")
    return str(tmp_path / "duel.toml")


def under(encoding):
    return os.environ | {"PYTHONIOENCODING": encoding}


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_pipes_lose_no_sign_and_no_name(duel, encoding):
    typed = "Łukasz: fire Zoë\n".encode() + "Zoë: pass\n".encode("cp1252") + "Żak: pass".encode()
    command = [sys.executable, "-m", "enfilade", "play", duel, "--seed", "1"]
    ran = subprocess.run(command, input=typed, capture_output=True, env=under(encoding), check=True)
    out = ran.stdout.decode("utf-8")
    assert "Łukasz rolls to hit" in out and "−1 VP" in out and "\nZoë: pass" in out
    assert "Żak" in ran.stderr.decode("utf-8")


def test_a_terminal_is_given_in_ascii_what_its_encoding_lacks(duel):
    arguments = ["-m", "enfilade", "odds", duel, "Łukasz: fire Zoë"]
    with pexpect.spawn(sys.executable, arguments, env=under("latin-1"), timeout=90) as terminal:
        out = terminal.read().decode("latin-1")
    assert "\\u0141ukasz: fire Zoë" in out and "-1 VP" in out and "?" not in out


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\to night.game"), "file:////nas/games/to%20night.game"),
        (PureWindowsPath(r"C:\Users\Zoë\a.game"), "file:///C:/Users/Zo%C3%AB/a.game"),
        (PurePosixPath("/games/50%?#.game"), "file:///games/50%25%3F%23.game"),
    ],
)
def test_a_saves_address_names_no_host(path, uri):
    assert file_uri(path) == uri


def test_sqlite_takes_the_address_of_a_network_drive(tmp_path):
    enfilade.Game(enfilade.load("crossroads"), seed=7, save=tmp_path / "a.game").close()
    # Here //tmp/x is the folder /tmp/x; to Windows it would be the share x of the host tmp.
    shared = PureWindowsPath(f"/{tmp_path}/a.game")
    with closing(sqlite3.connect(f"{file_uri(shared)}?mode=rw", uri=True)) as database:
        assert database.execute("SELECT seed FROM game").fetchall() == [("7",)]


@pytest.mark.parametrize("start", [WorkerProcess, lambda: Worker()._running()])
def test_on_windows_a_worker_is_out_of_reach_of_ctrl_c(start, monkeypatch):
    asked = {}
    monkeypatch.setattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0x200, raising=False)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: asked.update(options))
    start()
    assert asked["creationflags"] == 0x200


def test_a_walled_map_is_measured_where_threads_have_no_clock():
    program = (
        "import time; del time.thread_time; import enfilade; "
        "print(enfilade.measure(enfilade.load('warehouse'), 'Ada', 'Bo').line)"
    )
    ran = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("False\n", "")
