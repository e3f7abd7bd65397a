"""Questions about an encounter or a game, put in the words that people type."""

from collections.abc import Sequence

from enfilade.analysis.odds import Odds, compare_actions, exact_odds
from enfilade.app.game import Game, still_game
from enfilade.app.match import Match
from enfilade.core.encounter import Encounter
from enfilade.core.errors import InputError
from enfilade.core.fight import Fight
from enfilade.core.knowledge import known_names
from enfilade.core.parsing import find_fighter, parse_action
from enfilade.core.state import State
from enfilade.play.match import standing_of
from enfilade.play.situation import Situation, find_side, view_for

Subject = Encounter | Game | Match
"""What a question can be about: an encounter as it starts, or a fight as it stands."""
MOST_ACTIONS = 200


def position(subject: Subject, side: str | None = None) -> tuple[Encounter, State]:
    """The subject's encounter and present state, as a side or the GM knows it."""
    if isinstance(subject, Game | Match):
        encounter, state = subject.encounter, standing_of(subject).moment.state
    elif isinstance(subject, Encounter):
        encounter, state = subject, subject.start
    else:
        raise InputError(
            f"expected a Game, a Match, or an Encounter from enfilade.load; found {subject!r:.60}"
        )
    return encounter, view_for(encounter, state, find_side(encounter, side))


def as_game(subject: Subject, seed: int = 0) -> Game:
    """The game itself, one with no past of a match, or a new one of an encounter."""
    if isinstance(subject, Match):
        return still_game(subject.encounter, standing_of(subject).moment.state)
    return subject if isinstance(subject, Game) else Game(subject, seed=seed)


def show(subject: Subject, *, side: str | None = None, seed: int = 0) -> Situation:
    """The present situation. `seed` serves an encounter that rolls to see who is first."""
    return as_game(subject, seed).show(side)


def odds(subject: Subject, actions: Sequence[str] | str, *, side: str | None = None) -> Odds:
    """The exact chances if these actions are taken one after another while all others wait.

    With `side`, only what that side knows is used.
    """
    texts = [actions] if isinstance(actions, str) else actions
    if not 1 <= len(texts) <= MOST_ACTIONS:
        raise InputError(f"expected 1 to {MOST_ACTIONS} actions, found {len(texts)}")
    encounter, state = position(subject, side)
    names = known_names(Fight(encounter, state))
    parsed = {text: parse_action(text, encounter.ruleset, names) for text in dict.fromkeys(texts)}
    return exact_odds(encounter, state, [parsed[text] for text in texts])


def attacks(subject: Subject, shooter: str, target: str, *, side: str | None = None) -> list[Odds]:
    """The odds of every legal attack by one fighter on another."""
    encounter, state = position(subject, side)
    names = known_names(Fight(encounter, state))
    return compare_actions(
        encounter, state, find_fighter(shooter, names), find_fighter(target, names)
    )
