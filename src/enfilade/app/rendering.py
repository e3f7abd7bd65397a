"""A fight or an answer in a form to hand on: text, a picture or JSON."""

import io
import json

from enfilade.analysis.odds import Odds
from enfilade.app.game import PERSON, Game
from enfilade.app.queries import Subject, as_game, position
from enfilade.core.errors import InputError
from enfilade.core.fight import Fight
from enfilade.play.log import plain

_WIDTHS = range(20, 1001)


def render(subject: Subject, side: str | None = None, *, width: int = 120, seed: int = 0) -> str:
    """What `show` prints, as plain text: the map, the fighters and who must decide.

    The map and the table are fitted to `width`. `seed` is as for `show`.
    """
    from rich.console import Console

    from enfilade.reports.terminal.situation import print_fight

    if width not in _WIDTHS:
        raise InputError(f"expected a width of {_WIDTHS[0]} to {_WIDTHS[-1]}, found {width!r:.20}")
    game, text = as_game(subject, seed), io.StringIO()
    # Nothing is left to the environment, which may be a notebook, or ask for colour.
    console = Console(
        file=text, width=width, force_terminal=False, force_jupyter=False, legacy_windows=False
    )
    print_fight(console, *position(game, side), game.show(side))
    return text.getvalue()


def picture(subject: Subject, side: str | None = None) -> bytes:
    """The map as a side or the GM knows it, as a PNG."""
    from enfilade.app.measure import require_places
    from enfilade.reports.drawing import draw_fight

    encounter, state = position(subject, side)
    require_places(encounter)
    return draw_fight(Fight(encounter, state), "png")


def to_json(result: object) -> str:
    """A result as its command prints it with `--json`. A game is as `play` prints it."""
    try:
        return json.dumps(plain(_as_printed(result)), indent=2)
    except (NotImplementedError, TypeError):
        raise InputError(f"expected a result of Enfilade's, found {result!r:.60}") from None


def _as_printed(result: object) -> object:
    if isinstance(result, Game):
        return played(result)
    if not (isinstance(result, list) and result):
        return result
    from enfilade.reports.reference import RuleEntry

    if isinstance(result[0], Odds):
        return {"method": "exact", "attacks": result}
    if isinstance(result[0], RuleEntry):
        return {"rules": result}
    if isinstance(result[0], dict) and result[0].keys() == {"name", "ruleset", "description"}:
        return {"examples": result}
    return result


def played(game: Game, others: str = PERSON) -> dict[str, object]:
    """What `play --json` prints. `others` played the sides that have no policy."""
    return {
        "seed": game.seed,
        "players": dict.fromkeys(game.encounter.sides, others) | game.policies,
        "events": game.events(),
        "turns": game.turns,
        "state": game.show(),
    }
