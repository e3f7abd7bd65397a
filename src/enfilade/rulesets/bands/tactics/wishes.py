"""Taking the first legal action of a row of wishes, each row remembered by itself."""

from collections.abc import Callable, Iterator

from enfilade.kit import Action, Advisor
from enfilade.rulesets.bands.model.state import Fight, Fighter

_Wishes = Callable[..., Iterator[Action | None]]


def first(advisor: Advisor, wishes: _Wishes, *arguments: object) -> Action | None:
    return advisor.consider(_first_allowed, wishes, *arguments)


def _first_allowed(
    fight: Fight, actor: Fighter, advisor: Advisor, wishes: _Wishes, *arguments: object
) -> Action | None:
    wished = wishes(fight, actor, advisor, *arguments)
    return next((action for action in wished if action and advisor.allows(action)), None)
