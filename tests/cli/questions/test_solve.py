import json
import signal
import subprocess
import sys
from fractions import Fraction

import pexpect
import pytest

import enfilade

QUESTION = ("solve", "crossroads", "--by", "Ada", "--goal", "hit Bo", "--only", "precise,pass")


def one_shot():
    return enfilade.odds(enfilade.load("crossroads"), "Ada: precise Bo").targets["Bo"].hit


def test_json_has_the_fixed_keys_with_exact_strings(cli):
    answer = cli(*QUESTION, "--within", 2, "--json").json
    assert (answer["method"], answer["best"]) == ("exact", "Ada: precise Bo")
    assert Fraction(answer["value"]) == 1 - (1 - one_shot()) ** 2
    assert {"action": "Ada: pass", "value": str(one_shot())} in answer["choices"]


def test_a_person_is_shown_the_choices_the_plan_and_the_assumptions(cli):
    lines = [" ".join(line.split()) for line in cli(*QUESTION, "--within", 2).out.splitlines()]
    assert lines[0].startswith(
        f"Ada, hit Bo within 2 actions: {float(1 - (1 - one_shot()) ** 2):.2%}"
    )
    assert any(line.startswith("precise Bo") and line.endswith("best") for line in lines)
    assert "always precise Bo" in lines
    assert "Turn order is set aside, and no one else acts." in lines


def test_a_truncated_answer_gives_bounds_and_says_what_to_lower(cli):
    ran = cli(*QUESTION[:4], "--goal", "down Bo", "--within", 50, "--budget", 3000)
    assert ran.code == 0
    assert "(truncated)" in ran.out
    assert "lower --within" in ran.out


def test_a_plot_is_written_once_and_a_bad_name_is_refused(cli, tmp_path):
    path = tmp_path / "value.svg"
    assert cli(*QUESTION, "--within", 3, "--plot", path, "--json").json["horizon"] == 3
    assert "Actions allowed" in path.read_text()
    assert cli(*QUESTION, "--within", 3, "--plot", path).code == 2
    assert cli(*QUESTION, "--within", 3, "--plot", tmp_path / "value.txt").code == 2
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("more", [("--within", 10**9), ("--within", 1, "--only", "dance")])
def test_bad_input_is_one_message_and_no_output(cli, more):
    ran = cli(*QUESTION, *more, "--json")
    assert (ran.code, ran.out, ran.err.count("\n")) == (2, "", 1)


def test_ctrl_c_gives_the_deepest_horizon_finished(tmp_path):
    arguments = [*QUESTION[:4], "--goal", "down Bo", "--within", "200", "--json"]
    command = subprocess.list2cmdline([sys.executable, "-m", "enfilade", *arguments])
    answer = tmp_path / "answer.json"
    child = pexpect.spawn("sh", ["-c", f'TERM=xterm exec {command} > "{answer}"'], timeout=60)
    child.expect(r"Horizon [2-9] of 200")
    child.kill(signal.SIGINT)
    child.expect(pexpect.EOF)
    child.close()
    solution = json.loads(answer.read_text())
    assert (child.exitstatus, solution["method"], solution["upper"]) == (0, "truncated", "1")
    assert solution["value"] == solution["lower"] == solution["horizons"][-1]["value"]
