"""Outcome tables, learnt from the rules one missing branch at a time.

When the kernel meets a case that it has not seen, the stage is run once on a tracked fight. The
slots that it read, the questions that it asked and the draws that it made become the way to a new
leaf, which holds what it wrote. A slot that has never changed is not tested; when it first does,
the trees that took it for granted are cleared and learnt again.
"""

from collections.abc import Hashable
from typing import Any

import numpy as np

from enfilade.analysis.simulation import kernel, stages
from enfilade.analysis.simulation.draws import GAMMA, run_key
from enfilade.analysis.simulation.effects import StageEffect, effect_of
from enfilade.analysis.simulation.kernel import ASK, END, TEST
from enfilade.analysis.simulation.plain import play_one
from enfilade.analysis.simulation.stages import Stage
from enfilade.analysis.simulation.trees import Path, Test, Trees
from enfilade.analysis.simulation.trial import Trial
from enfilade.core.fight import Fight
from enfilade.core.state import State
from enfilade.outcomes.recall import Inquiry, Trail, memory_of, steady_bits
from enfilade.outcomes.tracking import Slot, with_values

_MOST_JOINED = 8
_DEEPEST_QUESTION = 1000
"""Python's own recursion gives out first."""


class _Numbering:
    """Gives each distinct value the next number."""

    __slots__ = ("_numbers", "values")

    def __init__(self, *first: Hashable) -> None:
        self.values: list[Any] = list(first)
        self._numbers = {value: number for number, value in enumerate(first)}

    def __call__(self, value: Hashable) -> int:
        number = self._numbers.setdefault(value, len(self.values))
        if number == len(self.values):
            self.values.append(value)
        return number


class Tables:
    """The tables of one trial, and the kernel's working space."""

    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.lessons = 0
        """How many branches have been learnt."""
        self._trees = Trees()
        self._subjects = _Numbering(None)
        """By root: a stage, or a question."""
        self._replies: dict[int, _Numbering] = {}
        self._assumed: dict[int, int] = {}
        self._fixed: dict[Stage, StageEffect | None] = {}
        self._steady = steady_bits(trial.start)
        # The first cells are the ledger's line; then comes each slot as it first changes.
        self._tallies = trial.ledger.round
        self._slots: list[tuple[Slot, _Numbering]] = []
        self._cell_of: dict[Slot, tuple[int, _Numbering]] = {}
        self._space = np.zeros((2, self._tallies + len(self._steady)), np.int32)
        self._seen: list[int] = []
        self._state = trial.start
        for slot in trial.ledger.slots:
            self._let_change(slot)
        self._stack = np.zeros(_DEEPEST_QUESTION, np.int32)
        self._progress = np.zeros(4, np.int64)
        self._streams = np.zeros(2, np.uint64)
        self._first_root = self._root(stages.next_stage(Fight(trial.encounter, trial.start).scene))

    @property
    def words(self) -> int:
        return self._trees.size

    @property
    def subjects(self) -> int:
        return len(self._subjects.values)

    @property
    def steps(self) -> int:
        return int(self._progress[kernel.TOTAL_STEPS])

    def play(self, numbers: range, most_lessons: int) -> Any:
        """The ledger's lines of these fights; of fewer, if they take more lessons than allowed."""
        trial, progress, trees = self.trial, self._progress, self._trees
        lines = room = np.zeros((len(numbers), trial.ledger.width), np.int32)
        progress[kernel.FIGHT], progress[kernel.ROOT] = 0, END
        self._streams[1] = (run_key(trial.seed) + numbers[0] * GAMMA) % (1 << 64)
        fixed = (progress, self._streams, self._first_root, trial.most_steps)
        enough = self.lessons + most_lessons
        while True:
            root = kernel.advance(
                trees.code, trees.roots, self._cells, self._saved, self._stack, room, *fixed
            )
            if root == kernel.DONE:
                return self._as_values(room)
            if root == kernel.ENDLESS:
                play_one(trial, numbers[progress[kernel.FIGHT]])  # It raises the error.
                return self._as_values(lines[: progress[kernel.FIGHT]])
            self._learn(root)
            if self.lessons == enough:
                room = lines[: progress[kernel.FIGHT] + 1]

    def _as_values(self, lines: Any) -> Any:
        for column in range(self._tallies, lines.shape[1]):
            values = self._slots[column - self._tallies][1].values
            lines[:, column] = np.array([*map(self.trial.ledger.code, values)], np.int32)[
                lines[:, column]
            ]
        return lines

    def _learn(self, root: int) -> None:
        self.lessons += 1
        subject, state = self._subjects.values[root], self._present_state()
        if type(subject) is Stage:
            effect = effect_of(self.trial, subject, state, int(self._streams[0]))
            effect = self._run_on(effect, state)
            leaf, trail = self._leaf(effect), effect.trail
        else:
            work, arguments = subject
            fight = Inquiry(self.trial.encounter, state)
            leaf, trail = [kernel.REPLY, self._replies[root](work(fight, *arguments))], fight.trail
        self._trees.graft(root, self._path(root, trail), leaf, self._value_of)

    def _present_state(self) -> State:
        now = self._cells[self._tallies :].tolist()
        changes = {
            slot: numbering.values[number]
            for (slot, numbering), number, was in zip(self._slots, now, self._seen, strict=True)
            if number != was
        }
        if changes:
            self._state, self._seen = with_values(self._state, changes), now
        return self._state

    def _leaf(self, effect: StageEffect) -> list[int]:
        words: list[int] = []
        for slot, value in effect.writes.items():
            if slot in self._steady:
                if value == self.trial.start[slot[0]][slot[1]]:
                    effect.trail[slot] = None  # Should it ever change, this write will matter.
                    continue
                self._let_change(slot)
            cell, numbering = self._cell_of[slot]
            words += (cell, numbering(value))
        adds = [word for entry in self.trial.ledger.entries(effect.tally) for word in entry]
        following = self._root(effect.after) if effect.after else END
        return [effect.kind, following, 4 + len(words), 4 + len(words) + len(adds), *words, *adds]

    def _run_on(self, effect: StageEffect, state: State) -> StageEffect:
        """Add the stages that follow, for as long as they are the same in every fight."""
        for _ in range(_MOST_JOINED):
            stage = effect.after
            if stage is None or effect.kind != kernel.LEAF:
                break
            if stage not in self._fixed:
                self._fixed[stage] = effect_of(
                    self.trial, stage, with_values(state, effect.writes), 0
                )
            more = self._fixed[stage]
            if more is None:
                break
            start = self.trial.start
            changed = any(
                (row, field) in more.trail and value != start[row][field]
                for (row, field), value in effect.writes.items()
            )
            if changed or more.kind != kernel.LEAF or not more.trail.keys() <= self._steady.keys():
                self._fixed[stage] = None
                break
            effect = StageEffect(
                effect.trail | more.trail,
                effect.writes | more.writes,
                effect.tally + more.tally,
                more.after,
                more.kind,
            )
        return effect

    def _path(self, root: int, trail: Trail) -> Path:
        path: Path = {}
        steady, cell_of, seen, tallies = self._steady, self._cell_of, self._seen, self._tallies
        assumed = self._assumed.get(root, 0)
        for read, reply in trail.items():
            if read in steady:
                assumed |= steady[read]
            elif read in cell_of:
                cell = cell_of[read][0]
                path[TEST, cell] = seen[cell - tallies]
            elif len(read) == 3:
                path[read] = reply
            else:
                asked = self._root(read)
                path[ASK, asked] = self._replies[asked](reply)
        self._assumed[root] = assumed
        return path

    def _value_of(self, test: Test) -> int:
        kind, source = test
        if kind == TEST:
            return self._seen[source - self._tallies]
        work, arguments = self._subjects.values[source]
        reply = memory_of(self.trial.encounter).answer(self._state, work, *arguments)
        return self._replies[source](reply)

    def _root(self, subject: Hashable) -> int:
        root = self._subjects(subject)
        self._trees.make_room_for(root)
        if type(subject) is not Stage and root not in self._replies:
            self._replies[root] = _Numbering()
        return root

    def _let_change(self, slot: Slot) -> None:
        bit = self._steady.pop(slot)
        for root in [root for root, assumed in self._assumed.items() if assumed & bit]:
            self._trees.clear(root)
            del self._assumed[root]
        numbering = _Numbering(self.trial.start[slot[0]][slot[1]])
        self._cell_of[slot] = (self._tallies + len(self._slots), numbering)
        self._slots.append((slot, numbering))
        self._seen.append(0)
        self._cells, self._saved = self._space[:, : self._tallies + len(self._slots)]
