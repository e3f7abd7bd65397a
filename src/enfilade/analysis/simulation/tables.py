"""The `auto` engine: the kernel plays a trial's fights, and their lines go to the ledger."""

from typing import Any

import numpy as np

from enfilade.agents import playouts
from enfilade.analysis.simulation.trial import Trial


def tabled_lines(trial: Trial, numbers: range) -> Any:
    """The ledger's lines of these fights."""
    ledger = trial.ledger
    cells, values = playouts.play(
        trial.encounter, trial.start, trial.seed, numbers, trial.last_round, ledger.slots
    )
    lines = np.frombuffer(cells, np.int32).reshape(len(numbers), ledger.width)
    for column, known in enumerate(values, start=ledger.round):
        used, places = np.unique(lines[:, column], return_inverse=True)
        lines[:, column] = np.array([ledger.code(known[number]) for number in used])[places]
    return lines
