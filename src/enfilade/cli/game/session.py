"""A game at the terminal: carrying out the lines of a script or of the prompt."""

import re
import sys
from collections.abc import Callable
from contextlib import redirect_stdout

from enfilade.app.game import Game, referee_of
from enfilade.app.policies import DEFAULT
from enfilade.app.solving import advise
from enfilade.cli.game.show import show_game
from enfilade.cli.questions import odds
from enfilade.cli.questions.solve import show_solution
from enfilade.cli.terminal.event_text import show_modifiers, tell_events
from enfilade.cli.terminal.output import say, show, table
from enfilade.core.actions import quoted
from enfilade.core.errors import InputError
from enfilade.core.leaving import verbs_of
from enfilade.core.parsing import split_action
from enfilade.core.reading.names import fold, nearest, quote, straighten
from enfilade.play.log import LoggedEvent, seen_by
from enfilade.play.players import Players
from enfilade.reports.reference import verbs

COMMANDS = {
    "undo": 'take back the last action or edit, with its dice; "undo roll" only the last faces',
    "redo": "do it again",
    "why": "the last rolls, line by line",
    "roll": "FACE…: the real dice that are being waited for",
    "set": "PATH=VALUE: a GM's edit, such as fighters.Bo.status.posture=prone",
    "odds": 'ACTION: its exact chances; "odds ? Bo" compares every attack',
    "advise": '[GOAL]: what the solver would do now, or for a goal such as "down Bo"',
    "auto": "let the plan or the default policy take this decision",
    "show": "[SIDE]: the situation and the map, as the GM or a side knows them",
    "help": "this list, and the ruleset's verbs",
    "quit": "leave; the game is saved",
}
_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|(?:^|\s)(#.*)')
_FACES = re.compile(r"[-+−\d\s,]+")


class Session:
    """`players` have the sides that no person plays. `quiet` prints nothing."""

    def __init__(self, game: Game, players: Players, rounds: int, quiet: bool) -> None:
        self.game = game
        self.players = players
        self.finishing = False
        """Whether the default policy takes every decision that no other policy does."""
        self._rounds = rounds
        self._quiet = quiet
        self._referee = referee_of(game)

    def tell(self, events: list[LoggedEvent]) -> None:
        if not self._quiet:
            tell_events(self.game.encounter, events)

    def run_policies(self) -> None:
        """Play on until a person is needed."""
        referee = self._referee
        last_round = self._rounds + (0 if self.finishing else referee.fight().scene.round)
        while referee.decision and referee.fight().scene.round <= last_round:
            player = self.players.get(referee.deciding_side() or "")
            if player is None and not self.finishing:
                return
            with redirect_stdout(sys.stderr):  # What a user's agent prints must not spoil --json.
                told = referee.act_by_player(player or DEFAULT)
            self.tell(seen_by(told, None))

    def obey(self, typed: str, *, scripted: bool = False) -> bool:
        """Carry out one line. False if it says to quit.

        A script cannot know which questions the dice will raise, so one that it does not answer
        takes its default.
        """
        line = without_comment(typed)
        word, _, rest = line.replace("\t", " ").partition(" ")
        command = fold(word) if not rest.lstrip().startswith(":") else ""
        if command in ("quit", "exit"):
            return False
        if command in COMMANDS:
            handler: Callable[[str], None] = getattr(self, f"_{command}")
            handler(rest.strip())
        elif _FACES.fullmatch(line):
            self._roll(line)
        elif line:
            self._catch_misspelt_command(line)
            while scripted and (default := self._referee.default_before(line)):
                self._changed(seen_by(self._referee.act(default, by_policy=True), None))
            self._changed(self.game.act(line))
        return True

    def _catch_misspelt_command(self, line: str) -> None:
        referee = self._referee
        answers = (
            [one.action.words() for one in referee.decision.choices] if referee.decision else []
        )
        known = [
            *COMMANDS,
            *answers,
            *(verb.verb for verb in verbs_of(self.game.encounter.ruleset)),
        ]
        if line.isalpha() and (meant := nearest(line, known)) in COMMANDS:
            raise InputError(f'unknown command {quote(line)}; did you mean "{meant}"?')

    def _changed(self, events: list[LoggedEvent]) -> None:
        self.tell(events)
        self.run_policies()

    def _roll(self, faces: str) -> None:
        self._changed(self.game.roll(faces.replace(",", " ").split()))

    def _set(self, setting: str) -> None:
        self._changed(self.game.set(setting))

    def _auto(self, rest: str) -> None:
        _takes_nothing("auto", rest)
        self._changed(self.game.auto())

    def _undo(self, rest: str) -> None:
        if fold(rest) not in ("", "roll"):
            raise InputError('undo takes nothing after it but "roll"')
        undo = self._referee.undo_roll if rest else self._referee.undo
        self._say(f"Undone: {undo(past_policy=bool(self.players))}")

    def _redo(self, rest: str) -> None:
        _takes_nothing("redo", rest)
        self._say(f"Redone: {self._referee.redo(past_policy=bool(self.players))}")

    def _say(self, words: str) -> None:
        if not self._quiet:
            say(words)

    def _why(self, rest: str) -> None:
        _takes_nothing("why", rest)
        rolls = self._referee.last_rolls(past_policy=bool(self.players))
        if not rolls:
            self._say("Nothing has been rolled yet.")
        for roll in () if self._quiet else rolls:
            say(roll["text"], "bold")
            if roll["modifiers"]:
                show_modifiers(self.game.encounter, roll["modifiers"])

    def _odds(self, action: str) -> None:
        decision = self._referee.decision
        if decision and split_action(action).actor is None:
            action = f"{quoted(decision.who)}: {action}"
        if not self._quiet:
            odds.answer(self.game, [action])

    def _advise(self, goal: str) -> None:
        if not self._quiet:
            show_solution(advise(self.game, goal=goal) if goal else advise(self.game))

    def _show(self, side: str) -> None:
        if not self._quiet:
            show_game(self.game, side or None)

    def _help(self, rest: str) -> None:
        if not self._quiet:
            show(table(["Verb", "Does"], verbs(self.game.encounter.ruleset)))
            say('Any roll takes mod=N why="…". The actor\'s name may be left out.')
            show(table(["Command", "Does"], COMMANDS.items()))


def _takes_nothing(command: str, rest: str) -> None:
    if rest:
        raise InputError(f"{command} takes nothing after it")


def without_comment(line: str) -> str:
    starts = (found.start(1) for found in _COMMENT.finditer(straighten(line)) if found[1])
    return line[: next(starts, None)].strip()
