"""`enfilade serve`, as a process: starting, being killed, and going on."""

import signal
import socket
import threading
from itertools import count

import httpx
import pytest

import enfilade
from enfilade.web.opening import open_table
from tests.support.serving import in_process


def test_a_killed_server_has_lost_nothing_that_it_acknowledged(tmp_path):
    arguments = "crossroads", "--save", tmp_path / "g.game", "--set", "fighters.Bo.spare=9"
    acknowledged = []
    with in_process(*arguments) as table:
        assert table.url.startswith("http://127.0.0.1:")
        table["gm"].do("draft/example", name="warehouse")
        tokens = table["gm"].do("revocations", side="red")["tokens"]
        with pytest.raises(httpx.TransportError):
            for number in count():
                acknowledged.append(table["gm"].act("pass", key=str(number)))
                if number == 5:
                    threading.Timer(0.02, table.process.kill).start()
    with in_process(*arguments) as table:
        gm = table["gm"]
        assert table.tokens == tokens
        assert gm.ask("draft")["document"]["name"] == "Warehouse"
        # The one in flight may or may not have been played. Retrying it settles that.
        retried = [gm.act("pass", key=str(key)) for key in range(len(acknowledged) + 1)]
        assert all(answer["repeated"] for answer in retried[:-1])
        assert [one["events"] for one in retried[:-1]] == [one["events"] for one in acknowledged]
        kinds = [event["type"] for event in gm.ask("log")["events"]]
        assert (kinds.count("acted"), kinds.count("edited")) == (len(retried), 0)


def test_with_no_file_it_opens_empty_and_ctrl_c_ends_it_quietly(capfd):
    with in_process() as table, table["gm"].stream() as messages:
        assert list(table.tokens) == ["gm"]
        next(messages)
        table.process.send_signal(signal.SIGINT)
        assert (list(messages), table.process.wait(30)) == ([], 0)
    assert capfd.readouterr().err == ""


def test_a_version_holds_across_a_restart(tmp_path):
    versions = []
    for file, save in (("standoff", tmp_path / "g.game"), (str(tmp_path / "g.game"), None)):
        table, _ = open_table(file, save)
        versions.append(table.feed("blue").shown.view.version)
        table.close()
    assert versions[0] == versions[1]


def test_a_save_of_another_encounter_is_left_alone(cli, tmp_path):
    save = tmp_path / "g.game"
    enfilade.Game(enfilade.load("standoff"), save=save).close()
    before = save.read_bytes()
    ran = cli("serve", "crossroads", "--save", save, "--port", 0)
    assert (ran.code, save.read_bytes()) == (2, before)
    assert 'holds a game of "Standoff"' in ran.err


def test_a_port_in_use_is_reported_and_nothing_is_written(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = cli("serve", "crossroads", "--port", taken.getsockname()[1], "--save", tmp_path / "g")
    assert (ran.code, list(tmp_path.iterdir())) == (2, [])
    assert "--port 0 picks a free one" in ran.err
