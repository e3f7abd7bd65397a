"""Where on the map a shot is good, as numbers and as a picture."""

from collections.abc import Callable, Sequence
from typing import Literal

from enfilade.analysis.heatmap import Heatmap, hit_chances
from enfilade.app.measure import require_places
from enfilade.app.queries import MOST_ACTIONS, Subject, position
from enfilade.core.errors import InputError
from enfilade.core.fight import Fight
from enfilade.reports.drawing import PictureFormat, draw_fight


def heatmap(
    subject: Subject,
    name: str,
    *,
    role: Literal["shooter", "target"] = "shooter",
    other: str | None = None,
    actions: Sequence[str] | str = (),
    step: float | str | None = None,
    side: str | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> Heatmap:
    """The chance of a hit with `name` where it is, in this role, and `other` at every place.

    `other` is by default the nearest enemy. `actions` are written as in a plan, and are by default
    the ruleset's first attack that is legal. `step` is the length between places. `progress` is
    told how many places are done, and how many there are.
    """
    if role not in ("shooter", "target"):
        raise InputError(f'expected role to be "shooter" or "target", found {role!r}')
    texts = [actions] if isinstance(actions, str) else actions
    if len(texts) > MOST_ACTIONS:
        raise InputError(f"expected at most {MOST_ACTIONS} actions, found {len(texts)}")
    encounter, state = position(subject, side)
    require_places(encounter)
    return hit_chances(encounter, state, name, role, other, texts, step, progress)


def heatmap_picture(
    subject: Subject, chances: Heatmap, *, side: str | None = None, format: PictureFormat = "png"
) -> bytes:
    """A heatmap drawn over its map. Give the subject and side that it was made for."""
    return draw_fight(Fight(*position(subject, side)), format, chances)
