import io
import subprocess
import sys

import pexpect
import pytest


@pytest.fixture
def script(tmp_path):
    def write(*lines):
        path = tmp_path / "script.txt"
        path.write_text("\n".join(lines), encoding="utf-8")
        return path

    return write


def test_auto_plays_to_the_end_and_prints_the_seed_that_repeats_it(cli):
    first = cli("play", "crossroads", "--auto")
    seed = next(line.split()[1] for line in first.out.splitlines() if line.startswith("Seed "))
    assert cli("play", "crossroads", "--auto", "--seed", seed).out == first.out
    assert cli("play", "crossroads", "--auto", "--seed", 1, "--json").json["state"]["over"]


def test_a_script_plays_undoes_edits_and_stops(cli, script):
    lines = script(
        "# Ada opens fire",
        'Ada: precise Bo why="#1 shot"  # and misses?',
        "Bo: pass",
        "undo",
        "undo",
        "redo",
        "set fighters.Bo.loaded=3",
        "why",
    )
    played = cli("play", "crossroads", "--script", lines, "--seed", 1, "--json").json
    assert (played["turns"], played["state"]["next"]) == (["Ada"], "Bo")
    assert played["state"]["fighters"]["Bo"]["loaded"] == 3
    assert played["events"][-1]["text"] == "The GM sets fighters.Bo.loaded=3."


def test_a_refused_line_is_named_and_json_prints_nothing(cli, script):
    ran = cli("play", "crossroads", "--script", script("", "Bo: fire Ada"), "--json")
    assert (ran.code, ran.out) == (2, "")
    assert "script.txt, line 2: Bo cannot act: it is Ada's turn [victory.turn]" in ran.err


def test_real_dice_come_from_roll_lines(cli, script):
    lines = script("Ada: fire Bo", "roll 6 6 6")
    played = cli("play", "crossroads", "--script", lines, "--dice", "ask", "--json").json
    assert [e["faces"] for e in played["events"] if e["type"] == "rolled"] == [[6, 6, 6]]


def test_a_side_left_to_the_policy_answers_and_undo_goes_back_past_it(cli, script):
    def turns(*lines):
        arguments = ["--script", script(*lines), "--policy", "red", "--seed", 4, "--json"]
        return cli("play", "crossroads", *arguments).json["turns"]

    assert turns("Ada: pass") == ["Ada", "Bo", "Di"]
    assert turns("Ada: pass", "undo") == []


def test_play_with_no_save_keeps_one_and_says_where(cli, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("nonsense\nAda: pass\n"))
    ran = cli("play", "crossroads")
    assert (ran.code, 'unknown verb "nonsense"' in ran.err) == (0, True)
    path = ran.err.splitlines()[0].partition("enfilade play ")[2]
    assert cli("show", path, "--json").json["next"] == "Bo"


def test_the_prompt_in_a_real_terminal(tmp_path):
    command = ["-m", "enfilade", "play", "crossroads", "--dice", "ask"]
    terminal = pexpect.spawn(sys.executable, command, encoding="utf-8", timeout=60)
    for expected, typed in [
        (r"precise … +95\.4% / 2\.5%", ""),
        ("Ada>", "precise B\t"),
        ("o", "\r"),
        (r"Ada rolls 3d6 \(to hit\)", "1 2 9\r"),
        ("a d6 shows 1 to 6, not 9", "6 6 6\r"),
        ("Bo's turn", "why\r"),
        ("precise shot +\\+2", "undo\r"),
        ("Undone: Ada: precise Bo", "quit\r"),
    ]:
        terminal.expect(expected)
        terminal.send(typed)
    terminal.expect(pexpect.EOF)
    terminal.close()
    assert terminal.exitstatus == 0


def test_odds_on_an_open_field_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "enfilade"]
    ran = subprocess.run(
        [*command, "odds", "crossroads", "Ada: ? Bo"], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert (ran.returncode, "msgspec" in loaded) == (0, True)
    assert not loaded & {"numpy", "numba", "fastapi", "matplotlib", "PIL", "openpyxl"}


def test_a_question_that_a_script_does_not_answer_takes_its_default(cli, script):
    stray = ["--set", "options={stray_shots='ask', blow_through='never'}", "--seed", 1, "--json"]
    opening = "Ada: pass", "Bo: wide-burst Eve"

    def acts(*lines):
        events = cli("play", "crossroads", "--script", script(*opening, *lines), *stray).json[
            "events"
        ]
        return [event["text"] for event in events if event["type"] == "acted"][2:]

    assert acts() == []
    assert acts("Di: pass") == ["GM: yes", "Di: pass"]
    assert acts("GM: no", "Di: pass") == ["GM: no", "Di: pass"]
    assert cli("play", "crossroads", "--script", script(*opening, "GM: maybe"), *stray).code == 2


def test_why_reaches_back_past_the_policys_turns_and_a_typo_gets_a_hint(cli, script):
    ran = cli(
        "play", "crossroads", "--policy", "red", "--script", script("precise Bo", "why", "udno")
    )
    assert (ran.out.count("Ada rolls to hit"), 'did you mean "undo"' in ran.err) == (2, True)
