"""Firing into a melee: strays and blow-through."""

from msgspec.structs import replace

from enfilade.kit import GM, Answer, Choice, Dice, Step
from enfilade.rulesets.victory.damage import blow_at, injure, wound
from enfilade.rulesets.victory.events import Strayed
from enfilade.rulesets.victory.state import Fight, Fighter

BLOW_THROUGH = "victory.blow-through"


def others_in_melee(fight: Fight, fighter: Fighter) -> list[str]:
    """Who else is up in this fighter's melee."""
    melee = fighter.melee
    if not melee:
        return []
    return [o.name for o in fight.fighters if o.melee == melee and o is not fighter and not o.down]


class Stray(Step, frozen=True):
    """Strike someone else in the target's melee, at the GM's discretion."""

    rule: str
    shooter: str
    target: str
    dice: int
    damage: int
    allowed: bool = False
    everyone: bool = False

    def run(self, fight: Fight, dice: Dice) -> None:
        through = self.rule == BLOW_THROUGH
        discretion = fight.options.blow_through if through else fight.options.stray_shots
        victims = [n for n in others_in_melee(fight, fight[self.target]) if n != self.shooter]
        if not victims or discretion == "never":
            return
        if discretion == "ask" and not self.allowed:
            self._ask(fight, "blow through" if through else "stray")
            return
        if self.everyone:
            fight.then(*[StrayInto(self, victim) for victim in victims])
        else:
            label = "who else is struck, in file order"
            self.strike(fight, dice, dice.pick(victims, self.rule, self.shooter, label))

    def strike(self, fight: Fight, dice: Dice, name: str) -> None:
        victim = fight[name]
        fight.tell(Strayed(self.target, name, self.rule == BLOW_THROUGH))
        fight.hit(self.shooter, victim.name, self.rule)
        blow = blow_at(self.shooter, victim, self.dice)
        wound(fight, victim, dice.part(injure, fight.rules, blow, self.damage, False))

    def _ask(self, fight: Fight, how: str) -> None:
        allowed = replace(self, allowed=True)
        prompt = f"Does {self.shooter}'s shot at {self.target} {how} into someone else?"
        choices = [Choice(Answer(GM, "yes"), (allowed,)), Choice(Answer(GM, "no"))]
        fight.ask("ruling", self.target, self.rule, prompt, choices)


class StrayInto(Step, frozen=True):
    stray: Stray
    victim: str

    def run(self, fight: Fight, dice: Dice) -> None:
        self.stray.strike(fight, dice, self.victim)
