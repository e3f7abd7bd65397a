"""Is the draft fair? These run in the analysis process, a step for each request.

The page asks until an answer is `done`, and stops a run by no longer asking.
"""

from collections.abc import Callable, Iterator
from itertools import starmap
from time import monotonic
from typing import Any

from msgspec import Struct

from enfilade.analysis.simulation.results import Estimate, Simulation
from enfilade.app.game import Game
from enfilade.app.studies.balancing import closer_to_target, nearest_to_target, spread_over
from enfilade.app.studies.simulating import frames, running
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.events import counted
from enfilade.core.reading import limits
from enfilade.core.reading.names import match
from enfilade.formats.encounter.loading import with_settings
from enfilade.geometry.layout import Point
from enfilade.play.history import Moment
from enfilade.play.situation import find_side
from enfilade.reports.verdicts import verdicts
from enfilade.web.drafting.wording import page_words
from enfilade.web.scenery import rounded
from enfilade.web.views import Look, View

FIGHTS = 2000
SECONDS = 60.0
_STEP_SECONDS = 0.3
_FIGHTS_AT_A_COUNT = 500
_MOST_FRAMES = 1000
_runs: dict[str, Iterator[Any]] = {}


class Ending(Struct, frozen=True):
    side: str | None
    words: str
    fights: int


class Fallen(Struct, frozen=True):
    side: str
    centre: Point
    count: int


class Weighing(Struct, frozen=True):
    done: bool
    simulation: Simulation
    verdicts: list[str]
    endings: list[Ending]
    falls: list[Fallen]
    """Where people were left down, in metres."""


class CountRow(Struct, frozen=True):
    count: int
    chance: Estimate


class Counting(Struct, frozen=True):
    done: bool
    fights: int
    """How many were played at `count`. Counts far from the target get fewer."""
    count: int
    """The one whose chance is nearest to the target."""
    reached: bool
    rows: list[CountRow]


class Frame(Struct, frozen=True):
    view: View
    lines: list[str]
    """What led to it."""


class Replayed(Struct, frozen=True):
    frames: list[Frame]


def step(game: Game, run: str, begin: Callable[..., Iterator[Any]], *given: Any) -> Any:
    """The next answer of a run. Only the latest run is kept."""
    answers = _runs.pop(run, None) or begin(game, *given)
    _runs.clear()
    answer = next(answers)
    if not answer.done:
        _runs[run] = answers
    return answer


def weighings(game: Game, seed: int | None) -> Iterator[Weighing]:
    due = 0.0
    for result in running(game, fights=FIGHTS, seconds=SECONDS, seed=seed, workers=1):
        if result.fights and monotonic() >= due:
            yield _weighing(game.encounter, result, done=False)
            due = monotonic() + _STEP_SECONDS
    yield _weighing(game.encounter, result, done=True)


def _weighing(encounter: Encounter, result: Simulation, done: bool) -> Weighing:
    layout = encounter.terrain.layout
    falls = [
        Fallen(fall.side, rounded(layout.place_to_metres(fall.at)), fall.count)
        for fall in (result.falls if encounter.placed else ())
    ]
    return Weighing(done, result, list(map(page_words, verdicts(result))), _endings(result), falls)


def _endings(result: Simulation) -> list[Ending]:
    """Each fight is in exactly one of these."""
    endings = [Ending(one.side, one.name, one.fights) for one in result.objectives]
    rest = result.fights - result.out_of_time - sum(one.fights for one in endings)
    endings += [
        Ending(None, "fought until no enemy was left", rest),
        Ending(None, f"undecided after {counted(result.round_limit, 'round')}", result.out_of_time),
    ]
    return sorted((one for one in endings if one.fights > 0), key=lambda one: -one.fights)


def countings(
    game: Game, fighter: str, side: str, target: float, seed: int | None
) -> Iterator[Counting]:
    """As `balance`, but a chunk at a time, for whichever count that may be the one has fewest."""
    encounter, deadline = game.encounter, monotonic() + SECONDS
    side = find_side(encounter, side) or side
    path = 'fighters."{}".count'.format(fighter.replace("\\", "\\\\").replace('"', '\\"'))
    runs: dict[int, Iterator[Simulation]] = {}
    results: dict[int, Simulation] = {}
    wanted, due = spread_over(1, _most(encounter, path, fighter)), 0.0
    while True:
        count = min(wanted, key=lambda one: results[one].fights if one in results else -1)
        if count not in runs:
            varied = with_settings(encounter, [f"{path}={count}"])
            runs[count] = running(varied, fights=_FIGHTS_AT_A_COUNT, seed=seed, workers=1)
        results[count] = next(result for result in runs[count] if result.fights)
        chances = {one: results[one].chances[side] for one in sorted(results)}
        gaps = {one: chance.value - target for one, chance in chances.items()}
        best = nearest_to_target(gaps)
        possible = [one for one, chance in chances.items() if chance.low <= target <= chance.high]
        wanted = [one for one in wanted if one not in results] or [
            one
            for one in (*closer_to_target(gaps), best - 1, best, best + 1, *possible)
            if min(gaps) <= one <= max(gaps)
            and (one not in results or results[one].fights < _FIGHTS_AT_A_COUNT)
        ]
        done = not wanted or monotonic() > deadline
        if done or monotonic() >= due:
            rows = list(starmap(CountRow, chances.items()))
            yield Counting(done, results[best].fights, best, best in possible, rows)
            due = monotonic() + _STEP_SECONDS
        if done:
            return


def _most(encounter: Encounter, path: str, fighter: str) -> int:
    """Well above both the present count and everyone else, if there is room for so many."""
    own = len(encounter.groups.get(match(fighter, encounter.groups) or "", (fighter,)))
    others = len(encounter.names) - own
    most = min(max(2 * own + 2, 3 * others, 8), limits.FIGHTERS - others)
    while most > own:
        try:
            with_settings(encounter, [f"{path}={most}"])
        except InputError:
            most -= max(1, (most - own) // 4)
        else:
            break
    return most


def replayed(game: Game, fight: int, seed: int) -> Replayed:
    shown = frames(game, fight, seed=seed)
    told = [shown[0], *(frame for frame in shown[1:] if frame[1])]
    # A very long fight loses its middle, and keeps its end.
    return Replayed(
        [
            Frame(Look(game.encounter, Moment(state), None).view(), [e["text"] for e in events])
            for state, events in [*told[:-1][:_MOST_FRAMES], told[-1]]
        ]
    )
