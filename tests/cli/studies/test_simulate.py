import json
import os
import signal
import subprocess
import sys
from html.parser import HTMLParser

import pytest

from enfilade.app.studies import simulating

NASTY = "<script>$\\frac$[bold]"
DUEL = f"""
ruleset = "victory"
name = '{NASTY}'
[[fighters]]
name = "Ada"
side = '{NASTY}'
at = [0, 0]
weapon = "heavy-revolver"
stats = {{ dexterity = 7, shoot = 6, resolve = 3 }}
[[fighters]]
name = '"><img src=x>'
side = "red"
at = [12, 0]
weapon = "heavy-revolver"
stats = {{ dexterity = 7, shoot = 6, resolve = 3 }}
"""
QUICK = ("-n", 100, "--seed", 1, "--workers", 1)
VARY = ("--vary", "fighters.Ada.stats.shoot=5..6")


@pytest.fixture
def duel(tmp_path):
    path = tmp_path / "duel.toml"
    path.write_text(DUEL)
    return path


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.sources, self.text = set(), [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.sources += [value for key, value in attributes if key in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def test_json_has_the_fixed_keys(cli, duel):
    result = cli("simulate", duel, *QUICK, "--json").json
    assert (result["method"], result["fights"], result["engine"]) == ("sampled", 100, "auto")
    assert sum(result["wins"].values()) + result["draws"] == 100
    plain = cli("simulate", duel, *QUICK, "--engine", "plain", "--json").json
    assert plain == result | {"engine": "plain"}


def test_the_first_win_can_be_read(cli, duel):
    number = cli("simulate", duel, *QUICK, "--json").json["first_wins"]["red"]
    story = cli("simulate", duel, "--seed", 1, "--replay", number).out
    assert story.rstrip().endswith("The fight is over: red wins.")


@pytest.mark.parametrize("command", [("simulate",), ("sweep", *VARY)])
def test_a_report_stands_alone_and_names_stay_text(cli, duel, tmp_path, command):
    report = tmp_path / "report.html"
    ran = cli(*command, duel, *QUICK, "--report", report)
    assert f"{NASTY} wins" in ran.out
    page = Page(report)
    assert NASTY in page.text
    assert "script" not in page.tags
    assert page.sources
    assert all(source.startswith("data:image/svg+xml") for source in page.sources)


def test_a_sweep_writes_its_files_and_overwrites_none(cli, duel, tmp_path):
    files = ("--csv", tmp_path / "rows.csv", "--plot", tmp_path / "map.png")
    grid = (*VARY, "--vary", "fighters.1.status.cover=none,heavy")
    assert len(cli("sweep", duel, *grid, *QUICK, *files, "--json").json["rows"]) == 4
    assert files[3].read_bytes().startswith(b"\x89PNG")
    assert len(files[1].read_text(encoding="utf-8").splitlines()) == 5
    again = cli("sweep", duel, *grid, *QUICK, *files)
    assert (again.code, again.out) == (2, "")
    assert "already exists" in again.err


def test_balance_and_compare(cli, duel):
    assert "--set fighters.Ada.stats.shoot=5" in (
        cli("balance", duel, *VARY, "--target", "red=100%", "-n", 3000, *QUICK[2:]).out
    )
    shown = cli("compare", duel, "--change", "rules.range.vp=[3,3,3]", *QUICK).out
    assert "rules.range.vp  [1, 2, 3]  [3, 3, 3]" in shown


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("simulate", "--until", "soon"), "a share such as"),
        (("simulate", "--replay", 3), "needs the --seed"),
        (("simulate", "-n", 0), "fights: expected"),
        (("simulate", "--report", "no/such/folder.html"), "no/such"),
        (("sweep", *VARY, "--plot", "plot.bmp"), ".png, .svg or .pdf"),
        (("sweep", *VARY, "--odds", "Ada: pass", "-n", 5), "plays no fights"),
        (("balance", *VARY, "--target", "60%"), "SIDE=SHARE"),
        (("balance", *VARY, "--target", "rad=60%"), "did you mean"),
        (("balance", *VARY, "--target", "red=160%"), "a share such as"),
        (("compare",), "nothing to compare"),
    ],
)
def test_bad_input(cli, duel, arguments, words):
    ran = cli(*arguments, duel)
    assert (ran.code, ran.out) == (2, "")
    assert words in ran.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a terminal and signals")
def test_ctrl_c_reports_what_is_done(duel, tmp_path):
    import pty

    import pexpect.fdpexpect

    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "enfilade", "simulate", duel, "-n", str(10**10), "--json"]
    environment = os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=terminal, env=environment) as run:
        try:
            os.close(terminal)
            bar = pexpect.fdpexpect.fdspawn(screen, timeout=90)
            bar.expect(r"\d,\d\d\d of 10,000,000,000")
            run.send_signal(signal.SIGINT)
            bar.expect("Interrupted")
            result = json.loads(run.communicate(timeout=30)[0])
        finally:
            run.kill()
            os.close(screen)
    assert (run.returncode, result["interrupted"]) == (130, True)
    assert 0 < sum(result["wins"].values()) + result["draws"] == result["fights"] < 10**10


@pytest.mark.parametrize(("start_up", "left"), [(2, 3), (4, 2.5)])
def test_seconds_count_from_the_start_of_the_command(cli, monkeypatch, start_up, left):
    given, simulate = [], simulating.simulate

    def watched(*subject, seconds, **rest):
        given.append(seconds)
        return simulate(*subject, **rest)

    monkeypatch.setattr("enfilade.cli.main.monotonic", lambda: 100)
    monkeypatch.setattr("enfilade.cli.studies.simulate.monotonic", lambda: 100 + start_up)
    monkeypatch.setattr(simulating, "simulate", watched)
    cli("simulate", "crossroads", "-n", 1, "--engine", "plain", "--seconds", 5)
    assert given == [left]
