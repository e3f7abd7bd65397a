"""How soon an action reaches 20 viewers, with 50 fighters among 2,000 walls, beside the library.

Run as `python benchmarks/table.py`. Times are by the clock, so run it on an idle machine.
"""

import json
import math
import platform
import random
import selectors
import socket
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack
from http.client import HTTPResponse
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from cover import scatter
from playwright.sync_api import sync_playwright

import enfilade
from enfilade.formats.writing import to_toml
from enfilade.play.log import plain

sys.path.insert(0, str(Path(__file__).parents[1]))
from tests.support.browsing import DESKTOP, launch
from tests.support.serving import in_process

FIGHTERS, WALLS, VIEWERS, SPAN = 50, 2000, 20, 200
WARM_UP, TIMED, POINTINGS = 50, 150, 20
QUIET_SECONDS = 0.1
LONGEST_SECONDS = 14  # Any longer, and heartbeats would keep the wait going for ever.
SEED = 1
# From the pointer's arrival on a counter to the frame that shows that target's odds.
TIME_POINTING = """async (name) => {
    const counter = document.querySelector(`[data-fighter="${name}"]`);
    const card = document.querySelector(".target");
    const started = performance.now();
    counter.dispatchEvent(new PointerEvent("pointermove", { bubbles: true }));
    while (card.ariaBusy) await new Promise(requestAnimationFrame);
    await new Promise((painted) => setTimeout(painted));
    const shown = card.querySelector("h3")?.textContent.endsWith(name);
    return shown && card.querySelector(".hit") ? performance.now() - started : null;
}"""


def write_encounter(path):
    rng = random.Random(SEED)
    fighters = [
        {
            "name": f"F{number}",
            "side": ("blue", "red")[number % 2],
            "at": [round(rng.uniform(70, 130), 1), round(rng.uniform(70, 130), 1)],
            "weapon": "rifle",
        }
        for number in range(FIGHTERS)
    ]
    layout = plain(scatter(rng, WALLS, SPAN))
    path.write_text(to_toml({"ruleset": "victory", "map": layout, "fighters": fighters}))


def script(path):
    """Half shots, where there is a target, and the rest short moves."""
    rng, game, actions = random.Random(SEED), enfilade.Game(enfilade.load(path), seed=SEED), []
    while len(actions) < WARM_UP + TIMED:
        situation = game.show()
        actor = situation.fighters[situation.next]
        shots = [action for action in game.legal_actions(actor.side) if ": fire " in action]
        angle = rng.uniform(0, math.tau)
        x, y = actor.at[0] + 3 * math.cos(angle), actor.at[1] + 3 * math.sin(angle)
        action = rng.choice(shots) if shots and rng.random() < 0.5 else f"move to={x:.1f},{y:.1f}"
        try:
            game.act(action)
        except enfilade.Refused:
            game.act(action := "pass")
        actions.append(action)
    return actions


class Viewers:
    """Open streams, read as bare sockets so that the client costs next to nothing."""

    def __init__(self, table, sockets):
        self.url, self.tokens, self.sockets = urlsplit(table.url), table.tokens, sockets
        self.streams = selectors.DefaultSelector()
        for number in range(VIEWERS):
            stream = self._connect()
            viewer = ("blue", "red")[number % 2] if number else "gm"
            stream.sendall(self._request("GET /api/stream", viewer, b""))
            self.streams.register(stream, selectors.EVENT_READ)
        self.actor = self._connect()
        while len(self.streams.select(1)) < VIEWERS:
            time.sleep(0.1)
        self._last_arrival(1)

    def _connect(self):
        return self.sockets.enter_context(socket.create_connection(("127.0.0.1", self.url.port)))

    def _request(self, line, viewer, body):
        head = f"{line} HTTP/1.1\r\nhost: {self.url.netloc}\r\ncontent-length: {len(body)}\r\n"
        return f"{head}authorization: Bearer {self.tokens[viewer]}\r\n\r\n".encode() + body

    def _last_arrival(self, patience):
        last, reached = None, set()
        while ready := self.streams.select(QUIET_SECONDS if last else patience):
            for key, _ in ready:
                if len(key.fileobj.recv(1 << 20)) > 20:  # A heartbeat is shorter.
                    last = time.perf_counter()
                    reached.add(key.fd)
        return last, len(reached)

    def act(self, action):
        """Seconds until an action has reached the last viewer, and how many it reached."""
        body = json.dumps({"action": action, "key": str(time.time_ns())}).encode()
        started = time.perf_counter()
        self.actor.sendall(self._request("POST /api/actions", "gm", body))
        last, reached = self._last_arrival(LONGEST_SECONDS)
        with HTTPResponse(self.actor) as answer:
            answer.begin()
            content = answer.read()
        assert answer.status == 200, content
        return last - started, reached


def library_seconds(game, action):
    started = time.perf_counter()
    game.act(action)
    for side in game.encounter.sides:
        game.show(side)
    return time.perf_counter() - started


def pointing_milliseconds(table):
    """For targets that have not been pointed at before, and that can be attacked."""
    times = []
    with sync_playwright() as playwright:
        page = launch(playwright).new_page(**DESKTOP)
        page.goto(table["gm"].link)
        while len(times) < POINTINGS:
            state = table["gm"].ask("state")
            page.get_by_role("heading", name=f"{state['next']}’s turn").wait_for()
            page.locator("[aria-busy]").first.wait_for(state="detached")
            aimed = page.locator('.targets [aria-pressed="true"]').all_inner_texts()
            names = page.locator(".targets button").all_inner_texts()
            times += filter(
                None, (page.evaluate(TIME_POINTING, n) for n in names if n not in aimed)
            )
            table["gm"].act("pass")
    return times


def summary(seconds):
    milliseconds = [time_taken * 1e3 for time_taken in seconds]
    middle, high = statistics.median(milliseconds), statistics.quantiles(milliseconds, n=20)[-1]
    return f"{middle:.1f} ms | {high:.1f} ms"


def main():
    with tempfile.TemporaryDirectory() as name, ExitStack() as stack:
        folder = Path(name)
        write_encounter(path := folder / "field.toml")
        actions = script(path)
        unsaved = enfilade.Game(enfilade.load(path), seed=SEED)
        saved = enfilade.Game(enfilade.load(path), seed=SEED, save=folder / "library.game")
        stack.enter_context(saved)
        table = stack.enter_context(in_process(path, "--seed", SEED, "--save", folder / "t.game"))
        viewers = Viewers(table, stack)
        laps = [
            (library_seconds(unsaved, one), library_seconds(saved, one), *viewers.act(one))
            for one in actions
        ]
        in_memory, on_disk, served, reached = zip(*laps[WARM_UP:], strict=True)
        assert table["gm"].ask("log")["events"] == unsaved.events()
        pointing = pointing_milliseconds(table)
        memory = psutil.Process(table.process.pid).memory_info().rss
    print("| | Median | 95th percentile | The table takes |\n|---|---|---|---|")
    print(f"| the table: from the request to the last viewer | {summary(served)} | |")
    for label, times in (("in memory", in_memory), ("with a save", on_disk)):
        ratio = statistics.median(served) / statistics.median(times)
        print(f"| the library, {label} | {summary(times)} | {ratio:.1f}× |")
    print(f"| from pointing at a target to its odds | {summary([ms / 1e3 for ms in pointing])} | |")
    print(f"\n{reached.count(VIEWERS)} of {TIMED} actions changed what all {VIEWERS} viewers see")
    print(f"Server memory: {memory / 1e6:.0f} MB")
    print(f"Python {platform.python_version()} on {platform.machine()}")


if __name__ == "__main__":
    main()
