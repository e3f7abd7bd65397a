"""Blocking, catching and dodging: the only reactions, and only to thrown weapons."""

from typing import ClassVar

from enfilade.kit import Choice, Dice, Modifier, Rolling, total
from enfilade.rulesets.ranks.difficulty import skill_lines
from enfilade.rulesets.ranks.numbers import Parry
from enfilade.rulesets.ranks.shot import Guard, Resolve
from enfilade.rulesets.ranks.state import Fight, Shot


class Defence(Rolling, frozen=True):
    verb: ClassVar[Parry]

    def guard(self, fight: Fight) -> Guard:
        lines = skill_lines(fight, fight[self.actor], self.verb)
        if ranks := fight.rules.thrown.ranks[self.verb]:
            lines.append(Modifier("ranks.thrown", ranks, f"to {self.verb}"))
        return Guard(self.verb, (*lines, *self.gm_modifier(fight)))

    def run(self, fight: Fight, dice: Dice) -> None:
        throw, fight.scene.throw = fight.scene.throw, None
        if throw is not None:
            fight.then(Resolve(throw, self.guard(fight)))


class Block(Defence, frozen=True):
    """Knock a thrown weapon aside."""

    verb = "block"


class Catch(Defence, frozen=True):
    """Catch a thrown weapon, and hold it."""

    verb = "catch"


class Dodge(Defence, frozen=True):
    """Step out of a thrown weapon's way."""

    verb = "dodge"


DEFENCES = (Block, Catch, Dodge)


def offer_defences(fight: Fight, throw: Shot) -> None:
    """Have the target choose before the dice fall. The likeliest defence is the default."""
    defences = [verb(throw.target) for verb in DEFENCES]
    defences.sort(key=lambda defence: -total(defence.guard(fight).modifiers))
    fight.scene.throw = throw
    prompt = f"A {throw.weapon.name} is thrown at {throw.target}."
    fight.ask("reaction", throw.target, "ranks.thrown", prompt, [Choice(d) for d in defences])
