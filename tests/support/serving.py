"""Tables to test against, on loopback: in a thread, or in a process of their own."""

import json
import subprocess
import sys
import threading
from contextlib import contextmanager

import httpx

from enfilade import Game
from enfilade.web import serving
from enfilade.web.routing import Room
from enfilade.web.table import Table
from tests.support.encounters import encounter

PATIENCE = 90


class Seat:
    """One viewer's client."""

    def __init__(self, url, token):
        self.link = f"{url}/#{token}"
        headers = {"authorization": f"Bearer {token}"}
        self.http = httpx.Client(
            base_url=f"{url}/api/", headers=headers, timeout=PATIENCE, trust_env=False, verify=False
        )

    def get(self, path, **query):
        return self.http.get(path, params=query)

    def post(self, path, **body):
        return self.http.post(path, json=body)

    def ask(self, path, **query):
        return _json(self.get(path, **query))

    def do(self, path, **body):
        return _json(self.post(path, **body))

    def act(self, action, **guards):
        return self.do("actions", action=action, **guards)

    @property
    def version(self):
        return self.get("state").headers["etag"].strip('"')

    @contextmanager
    def stream(self):
        """The stream's messages, as they were sent."""
        with self.http.stream("GET", "stream") as response:
            assert response.status_code == 200, response.read()
            yield (line[6:] for line in response.iter_lines() if line.startswith("data: "))


def _json(response):
    assert response.status_code == 200, response.text
    return response.json()


class Served:
    def __init__(self, url, tokens):
        self.url, self.tokens = url, tokens
        self._seats = {}

    def __getitem__(self, name):
        token = self.tokens[name]
        if token not in self._seats:
            self._seats[token] = Seat(self.url, token)
        return self._seats[token]

    def leave(self):
        for seat in self._seats.values():
            seat.http.close()


@contextmanager
def in_thread(encounter, save, *, seed=1, dice="seeded", names=(), **room):
    room = Room(Table(Game(encounter, seed=seed, dice=dice, save=save)), **room)
    ready = threading.Event()
    server = serving.Server(room, "127.0.0.1", names, ready.set)
    with serving.listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run_on, args=(listener,))
        thread.start()
        served = Served(serving.address("127.0.0.1", listener), room.table.tokens())
        served.room = room
        try:
            assert ready.wait(PATIENCE)
            yield served
        finally:
            served.leave()
            server.should_exit = True
            thread.join()


@contextmanager
def in_process(*arguments, port=0, env=None):
    """`enfilade serve`, as a user starts it."""
    command = [sys.executable, "-m", "enfilade", "serve", "--json", "--port", port, *arguments]
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, env=env) as process:
        try:
            ready = json.loads(process.stdout.readline())
            served = Served(ready["url"], ready["tokens"])
            served.process, served.port = process, int(ready["url"].rpartition(":")[2])
            yield served
            served.leave()
        finally:
            process.terminate()


def duel(ruleset="victory", *others, ada="Ada", **sections):
    """Ada of blue and Bo of red, ten metres apart with pistols. In victory, Ada goes first."""
    weapon = {"victory": "medium-pistol", "bands": "sidearm"}.get(ruleset, "pistol")
    if ruleset == "bands":
        sections["weapons"] = {"sidearm": {"profile": "short-ranged"}}
    quick = {"stats": {"dexterity": 9, "wits": 9}} if ruleset == "victory" else {}
    fighters = [
        {"name": ada, "side": "blue", "at": [0, 0], **quick},
        {"name": "Bo", "side": "red", "at": [10, 0]},
        *others,
    ]
    return encounter(ruleset, *({"weapon": weapon} | one for one in fighters), **sections)
