"""The plain engine: the rules themselves, run on one draft from the first turn to the last."""

from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.draws import DrawnDice, stream_of
from enfilade.analysis.simulation.trial import Trial
from enfilade.core import flow
from enfilade.core.dice import Dice
from enfilade.core.errors import TooLarge
from enfilade.core.fight import AnyFight, Fight
from enfilade.play.policy import choose


def play_out(fight: AnyFight, dice: Dice, trial: Trial) -> list[int]:
    """Play a fight to its end, and return its line of the ledger."""
    encounter, scene, last_round = trial.encounter, fight.scene, trial.last_round
    ledger = trial.ledger
    line = [0] * ledger.width
    for _ in range(trial.most_steps):
        if scene.over or scene.round > last_round:
            line[ledger.round :] = [scene.round, *[one.down for one in fight.fighters]]
            return line
        if scene.pending:
            flow.begin(fight, choose(encounter, fight.freeze()))
        else:
            flow.step(fight, dice)
        if fight.tally:
            for column, amount in ledger.entries(fight.tally):
                line[column] += amount
            fight.tally = ()
    raise TooLarge(f"round {scene.round} of a fight has not ended in {trial.most_steps:,} steps")


def play_one(trial: Trial, number: int) -> list[int]:
    dice = DrawnDice(stream_of(trial.seed, number))
    return play_out(Fight(trial.encounter, trial.start), dice, trial)


def play_plain(trial: Trial, numbers: range) -> Counts:
    return trial.ledger.count([play_one(trial, number) for number in numbers], numbers[0])
