"""The play prompt, with completion and history."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from enfilade.app.game import Game, referee_of
from enfilade.cli.game.menu import show_menu
from enfilade.cli.game.session import COMMANDS, Session
from enfilade.cli.terminal.output import note
from enfilade.core.actions import quoted
from enfilade.core.errors import EnfiladeError, InputError
from enfilade.core.leaving import verbs_of
from enfilade.core.reading.names import fold, printable
from enfilade.formats.encounter.fighters import status_keys
from enfilade.formats.saves.recovery import home


class GameCompleter(Completer):
    """Completes whole lines: the legal actions, the verbs, the commands and the paths to set."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        start = fold(typed + "x")[:-1]  # The x keeps a trailing space from being dropped.
        for line in dict.fromkeys(self._lines(typed)):
            if fold(line).startswith(start):
                yield Completion(line, -len(typed), display=printable(line))

    def _lines(self, typed: str) -> Iterator[str]:
        encounter = self._game.encounter
        if fold(typed + "x").startswith("set-f"):
            keys = [
                "at",
                "loaded",
                "spare",
                *(f"status.{k}" for k in status_keys(encounter.ruleset)),
            ]
            names = self._game.show().fighters
            yield from (f"set fighters.{quoted(n)}.{key}=" for n in names for key in keys)
            return
        actions = self._game.legal_actions()
        if ":" in typed:
            yield from actions
            return
        bare = [action.partition(": ")[2] for action in actions]
        yield from (f"odds {action}" for action in bare) if typed.startswith("odds") else bare
        yield from (f"{verb.verb} " for verb in verbs_of(encounter.ruleset))
        yield from COMMANDS


def converse(session: Session, *, menus: bool) -> None:
    """Read lines until the player leaves. A mistake is reported, and costs nothing."""
    if sys.stdin is None:
        return
    game = session.game
    read = _terminal_reader(game) if sys.stdin.isatty() and menus else _plain_reader
    shown = None
    while not (session.finishing and referee_of(game).moment.waiting is None):
        moment = referee_of(game).moment
        try:
            if menus and moment is not shown:
                shown = moment
                show_menu(game)
            if not session.obey(read()):
                return
        except EOFError:
            return
        except KeyboardInterrupt:
            note("Stopped. To leave, type quit.")
        except EnfiladeError as error:
            note(error)


def _plain_reader() -> str:
    return input().removeprefix("\ufeff")


def _terminal_reader(game: Game) -> Callable[[], str]:
    history: History = InMemoryHistory()
    with suppress(InputError, OSError):
        path = home() / "prompt-history"
        path.touch()
        history = FileHistory(path)
    session: PromptSession[str] = PromptSession(
        history=history, completer=GameCompleter(game), complete_while_typing=False
    )
    return lambda: session.prompt(f"{printable(game.show().next or 'GM')}> ")
