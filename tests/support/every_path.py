"""An oracle for exact odds."""

from fractions import Fraction

import enfilade
from enfilade.core import flow
from enfilade.core.events import Hit
from enfilade.core.fight import Fight
from enfilade.core.rolls.enumeration import chances
from enfilade.outcomes.foresight import answer_by_default


def every_path(fight, state, actions):
    """Every path from first to last, with nothing packed, merged or remembered."""

    def whole(dice):
        draft, struck = Fight(fight, state), set()
        for action in actions:
            before = draft.freeze()
            draft = Fight(fight, before)
            try:
                flow.act_alone(draft, action)
            except enfilade.Refused:
                draft = Fight(fight, before)
                continue
            while draft.scene.agenda or draft.scene.pending:
                (answer_by_default if draft.scene.pending else flow.step)(draft, dice)
            struck |= {event.target for event in draft.tally if isinstance(event, Hit)}
        return draft.freeze()[1:], frozenset(struck)

    ends, weights, total = chances(whole)
    return {end: Fraction(weight, total) for end, weight in zip(ends, weights, strict=True)}
