"""What is said beside the odds: the bonuses not yet claimed, and what is taken for granted."""

from collections.abc import Iterator, Sequence

from enfilade.kit import Action, Claim
from enfilade.kit import Fight as Draft
from enfilade.rulesets.ease.area import Area
from enfilade.rulesets.ease.factors import bead_on, is_spotted_for
from enfilade.rulesets.ease.handling import Brace
from enfilade.rulesets.ease.model.state import Fight
from enfilade.rulesets.ease.shooting import Aim, Fire, Wait


def claims(fight: Fight, action: Action) -> Iterator[Claim]:
    if not isinstance(action, Fire):
        return
    name, shooter = action.actor, fight[action.actor]
    if bead_on(shooter, action.mark) <= 0:
        aim = Aim(name, action.target, action.at, mod=action.mod, why=action.why)
        yield Claim("ease.aim", "aim first", (aim,))
    if not shooter.braced:
        yield Claim("ease.balance", "brace first", (Brace(name),))
    if not is_spotted_for(fight, shooter, action.mark):
        spotted: Fight = Draft(fight.encounter, fight.freeze())
        spotted[name].spotting = True
        label = "a spotter" + " (from the second shot on)" * (shooter.last_shot != action.mark)
        yield Claim("ease.fall-of-shot", label, (), spotted.freeze())


def assumptions(fight: Fight, actions: Sequence[Action]) -> Iterator[str]:
    if len(actions) > 1:
        yield "Running out of beats, or of declared tasks, starts the next turn."
    aimed_at = (action.target for action in actions if isinstance(action, Aim))
    if any(name is not None and fight[name].aware for name in aimed_at):
        yield "No one pre-empts an aim."
    if any(isinstance(action, Wait) for action in actions) or any(f.watch for f in fight.fighters):
        yield "No ambush is sprung."
    if any(isinstance(action, Area) for action in actions):
        yield "No one else moves into the beaten zone."
