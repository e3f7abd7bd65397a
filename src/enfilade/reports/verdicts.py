"""What a simulation's numbers come to, in sentences."""

from collections.abc import Iterator

from enfilade.analysis.simulation.results import Simulation, difference
from enfilade.core.events import counted

CLOSE = 0.2
"""A lead up to this, as in 60% against 40%, is only an edge."""


def share(chance: float) -> str:
    """A sampled chance in a sentence. Only never and always read as 0% and 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def verdicts(result: Simulation) -> Iterator[str]:
    yield _lead(result)
    rounds = result.rounds
    yield (
        f"A fight lasts {rounds.mean:.1f} rounds on average; "
        f"nine in ten last {rounds.low} to {rounds.high}."
    )
    for side, losses in result.losses.items():
        if len(losses) > 2:
            wiped, unscathed = (share(count / result.fights) for count in (losses[-1], losses[0]))
            yield f"{side} is wiped out in {wiped} of fights, and loses no one in {unscathed}."
    if result.friendly_fire.value:
        yield f"Someone hits their own side in {share(result.friendly_fire.value)} of fights."
    if result.out_of_time:
        limit = counted(result.round_limit, "round")
        yield f"Still undecided after {limit}: {share(result.out_of_time / result.fights)}."
    if result.overridden:
        yield f"Overridden by this encounter: {', '.join(result.overridden)}."


def _lead(result: Simulation) -> str:
    ranked = sorted(result.chances.items(), key=lambda entry: -entry[1].value)
    (leader, best), (_, second) = ranked[:2]
    if not best.value:
        return "No side ever wins."
    lead = best.value - second.value
    # Two sides' wins are not independent: what one gains, the other loses.
    error = ((best.value + second.value - lead**2) / result.fights) ** 0.5
    if lead <= 2 * error or difference(second, best).low <= 0:
        return "No side is clearly ahead."
    odds = f"{share(best.value)} against {share(second.value)}"
    return f"{leader} {'has the edge' if lead <= CLOSE else 'is the favourite'}: {odds}."
