"""The plain engine: the rules themselves, run on one draft from the first turn to the last."""

from collections.abc import Callable

from enfilade.agents.playouts import endless, most_steps
from enfilade.agents.policy import default_policy
from enfilade.analysis.simulation.counts import Counts
from enfilade.analysis.simulation.trial import Trial
from enfilade.core import flow
from enfilade.core.fight import AnyFight, Fight, Tally
from enfilade.core.rolls.dice import Dice
from enfilade.core.running import deadline
from enfilade.core.state import State
from enfilade.outcomes.draws import DrawnDice, stream_of
from enfilade.play.deciding import choose


def play_out(
    fight: AnyFight,
    dice: Dice,
    trial: Trial,
    number: int,
    watch: Callable[[State], None] | None = None,
) -> list[int]:
    """Play fight `number` to its end, and return its line of the ledger."""
    encounter, scene, last_round = trial.encounter, fight.scene, trial.last_round
    tally: list[Tally] = []
    limit = most_steps(encounter, trial.rounds)
    for step in range(limit):
        if scene.over or scene.round > last_round:
            return trial.ledger.line_of(fight, [*tally, *fight.tally])
        if scene.pending:
            deadline.check()
            state = fight.freeze()
            if watch:
                watch(state)
            player = trial.players.get(fight[scene.pending.who].side) if trial.players else None
            policy = (
                player.policy(stream_of(trial.seed, number), step) if player else default_policy
            )
            flow.begin(fight, choose(encounter, state, policy))
            tally += fight.tally
            fight.tally = ()
        else:
            flow.step(fight, dice)
    raise endless(limit)


def play_one(trial: Trial, number: int) -> list[int]:
    dice = DrawnDice(stream_of(trial.seed, number))
    return play_out(Fight(trial.encounter, trial.start), dice, trial, number)


def play_plain(trial: Trial, numbers: range) -> Counts:
    return trial.ledger.count([play_one(trial, number) for number in numbers], numbers[0])
