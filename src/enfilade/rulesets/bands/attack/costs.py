"""The cost of a Costly Success or worse."""

from enfilade.rulesets.bands.attack.groups import BYSTANDER, Group
from enfilade.rulesets.bands.attack.wounds import Blow, land
from enfilade.rulesets.bands.model.conditions import gain_momentum, lose_momentum, strain
from enfilade.rulesets.bands.model.events import Damaged
from enfilade.rulesets.bands.model.roll import DicelessStep, rule_on
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import Outcome
from enfilade.rulesets.bands.perception.targeting import give_away, is_lurking
from enfilade.rulesets.bands.support import resources

_NO_ONE = Group()


class Worsen(DicelessStep, frozen=True):
    fighter: str
    row: str

    def apply(self, fight: Fight) -> None:
        resources.worsen(fight, fight[self.fighter], self.row)


class Graze(DicelessStep, frozen=True):
    by: str
    ally: str

    def apply(self, fight: Fight) -> None:
        land(fight, Blow(self.by, self.ally, fight.rules.cost.graze, "groups"))


class Damage(DicelessStep, frozen=True):
    by: str
    thing: str

    def apply(self, fight: Fight) -> None:
        if self.thing != BYSTANDER:
            fight.scene.broken = tuple(sorted({*fight.scene.broken, self.thing}))
        fight.tell(Damaged(self.by, self.thing))


class Betray(DicelessStep, frozen=True):
    fighter: str

    def apply(self, fight: Fight) -> None:
        give_away(fight, fight[self.fighter], "cost")


class Strain(DicelessStep, frozen=True):
    fighter: str

    def apply(self, fight: Fight) -> None:
        strain(fight, fight[self.fighter], "cost")


def pay_cost(
    fight: Fight,
    fighter: Fighter,
    group: Group = _NO_ONE,
    *,
    weapon: bool = False,
    position: bool = True,
) -> None:
    """`weapon` and `position` say whether the resource and the fighter's hiding are at stake."""
    fight.perform(_pay_cost, fighter, group, weapon, position)


def _pay_cost(fight: Fight, fighter: Fighter, group: Group, weapon: bool, position: bool) -> None:
    if fighter.down:
        return
    name = fighter.name
    options: dict[str, DicelessStep] = {}
    if weapon and (row := resources.worsening(fight, fighter)):
        options["resource"] = Worsen(name, row)
    for index, ally in enumerate(ally for ally in group.allies if not fight[ally].down):
        options[f"graze-{index + 1}" if index else "graze"] = Graze(name, ally)
    for thing in group.things:
        options["bystander" if thing == BYSTANDER else "damage"] = Damage(name, thing)
    if position and is_lurking(fight, fighter):
        options["revealed"] = Betray(name)
    options["pressure"] = Strain(name)
    rule_on(fight, fighter, "cost", f"What does it cost {name}?", options)


def swing_momentum(fight: Fight, fighter: Fighter, outcome: Outcome) -> None:
    if outcome == "breakthrough":
        gain_momentum(fight, fighter)
    elif outcome == "trouble":
        lose_momentum(fight, fighter)
