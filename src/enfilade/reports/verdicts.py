"""What a simulation's numbers come to, in sentences."""

from collections.abc import Iterator, Mapping

from enfilade.analysis.simulation.results import Simulation
from enfilade.core.events import counted

ENOUGH = 40
"""With fewer fights, no share or range is put into words: nine in ten would be all but one."""


def share(chance: float) -> str:
    """A sampled chance in a sentence. Only never and always read as 0% and 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "under 1%" if chance < 0.5 else "over 99%"
    return f"{chance:.0%}"


def verdicts(result: Simulation) -> Iterator[str]:
    yield _lead(result)
    yield from result.notes
    if result.fights >= ENOUGH:
        yield from _course(result)
    if result.overridden:
        yield f"Overridden by this encounter: {', '.join(result.overridden)}."
    yield played_by(result.players)


def _course(result: Simulation) -> Iterator[str]:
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


def played_by(players: Mapping[str, str]) -> str:
    sides: dict[str, list[str]] = {}
    for side, name in players.items():
        sides.setdefault("plans and the default policy" if name == "default" else name, []).append(
            side
        )
    if len(sides) == 1:
        return f"Played by {next(iter(sides))}."
    return f"Played by {'; '.join(f'{name} for {_and(own)}' for name, own in sides.items())}."


def _and(words: list[str]) -> str:
    return " and ".join(words)


def _lead(result: Simulation) -> str:
    if not result.fights:
        return "No fight finished in the time: too few fights to tell."
    verdict, leader, rival = result.lead.verdict, result.lead.side, result.lead.over
    odds = " against ".join(share(result.chances[side].value) for side in (leader, rival))
    score = f"{result.wins[leader]:,} to {result.wins[rival]:,}"
    return {
        "too few fights to tell": f"After {result.fights:,}, there are too few fights to tell "
        "who is ahead.",
        "no winner": "No side ever wins.",
        "even": "No side is clearly ahead.",
        "ahead": f"{leader} is ahead, {score}, but there are too few fights to tell by how much.",
        "edge": f"{leader} has the edge: {odds}.",
        "favourite": f"{leader} is the favourite: {odds}.",
    }[verdict]
