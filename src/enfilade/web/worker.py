"""Long analysis, in a process of its own: it shares no lock with play, and it can be stopped."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from enfilade.app.game import still_game
from enfilade.core.encounter import Encounter
from enfilade.core.errors import EnfiladeError, TooLarge
from enfilade.core.running.processes import start_python
from enfilade.formats.encounter.building import build
from enfilade.web.encoding import encode
from enfilade.web.views import Look

SECONDS = 30.0
_IDLE_SECONDS = 300.0
_NICENESS = 10


class Worker:
    """Takes one question at a time. The process lives until it has long been idle."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._process: subprocess.Popen[bytes] | None = None
        self._timer: threading.Timer | None = None
        self._stopped = False
        self._lock = threading.Lock()

    def ask(self, function: Callable[..., object], look: Look, *given: Any, **named: Any) -> bytes:
        """The JSON of `function(game, *given, **named)`, for a game of what the viewer knows."""
        question = (function, look.encounter.document, look.state, given, named)
        with self._lock:
            process = self._running()
            self._stop_after(self._seconds)
            assert process.stdin and process.stdout
            try:
                pickle.dump(question, process.stdin)
                process.stdin.flush()
                answer: bytes | EnfiladeError = pickle.load(process.stdout)
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                self._let_go()
                if not self._stopped:
                    raise RuntimeError("the analysis failed; its traceback is above") from None
                raise TooLarge(
                    f"the table stops analysis after {self._seconds:g} seconds; "
                    "ask for less, or use the command line"
                ) from None
            self._stop_after(_IDLE_SECONDS)
        if isinstance(answer, EnfiladeError):
            raise answer
        return answer

    def stop(self) -> None:
        if process := self._process:
            self._stopped = True
            process.kill()

    def close(self) -> None:
        self.stop()
        with self._lock:
            self._let_go()

    def _stop_after(self, seconds: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = threading.Timer(seconds, self.stop)
        self._timer.daemon = True
        self._timer.start()

    def _running(self) -> "subprocess.Popen[bytes]":
        if self._process is None or self._stopped or self._process.poll() is not None:
            self._let_go()
            self._stopped = False
            # -P: a stray random.py among the GM's files must not be imported.
            self._process = start_python("-P", "-m", __name__)
        return self._process

    def _let_go(self) -> None:
        process, self._process = self._process, None
        if self._timer:
            self._timer.cancel()
        if process:
            with suppress(OSError), process:
                process.kill()


def _answer_questions() -> None:
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    encounter: Encounter | None = None
    with suppress(EOFError, BrokenPipeError):  # The server has gone.
        while True:
            function, document, state, given, named = pickle.load(questions)
            answer: bytes | EnfiladeError
            try:
                if encounter is None or encounter.document != document:
                    encounter = build(document, "the encounter", like=encounter)
                answer = encode(function(still_game(encounter, state), *given, **named))
            except EnfiladeError as error:
                answer = error
            pickle.dump(answer, answers)
            answers.flush()


if __name__ == "__main__":
    _answer_questions()
