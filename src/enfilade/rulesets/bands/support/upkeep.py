"""Reloading, cooling, resupplying and changing weapons."""

from enfilade.kit import Dice, Refused, memoised, verbs
from enfilade.kit.ammunition import Gained
from enfilade.rulesets.bands.attack.cover import standing_cover
from enfilade.rulesets.bands.exchange import Exchange
from enfilade.rulesets.bands.model import conditions
from enfilade.rulesets.bands.model.state import Fight, Fighter
from enfilade.rulesets.bands.model.vocabulary import title
from enfilade.rulesets.bands.movement.closing import covers_ground
from enfilade.rulesets.bands.support.resources import RULE, become, is_counted, is_grenade

_REMEDIES = {"spent": "reload", "low": "resupply", "empty": "resupply", "overheated": "cool"}


@memoised
def is_safe(fight: Fight, fighter: Fighter) -> bool:
    """Not under fire or in a melee, and with Hard Cover from any known enemy who could shoot."""
    if conditions.draws_fire(fight, fighter) or conditions.melee_threats(fight, fighter):
        return False
    return not any(
        not enemy.trace_for(fighter.side)
        and enemy.presence == "here"
        and standing_cover(fight, enemy, fighter).state != "hard"
        and covers_ground(fight, enemy, fighter)
        for enemy in conditions.foes(fight, fighter)
    )


def has_supplies(fight: Fight, fighter: Fighter) -> bool:
    """Unless stated they are endless, but hold no grenades beyond those that are counted."""
    if fighter.supplies is None:
        left = fighter.loaded or fighter.spare
        return not is_grenade(fight, fighter, fighter.weapon) or bool(left)
    return fighter.supplies > 0


class _Upkeep(Exchange, frozen=True):
    def is_needed(self, fight: Fight, fighter: Fighter) -> bool:
        return _REMEDIES.get(fighter.resource) == self.verb

    def permit(self, fight: Fight) -> None:
        doer = self.doer(fight)
        verbs.require_weapon(fight, doer)
        if not self.is_needed(fight, doer):
            remedy = _REMEDIES.get(doer.resource, self.verb)
            remedy = "resupply" if remedy == self.verb else remedy
            advice = f"it needs {remedy}" if doer.resource != "ready" else f"no need to {self.verb}"
            reason = f"{doer.name}'s {doer.weapon.name} is {title(doer.resource)}: {advice}"
            raise Refused(RULE, reason)

    def is_incidental(self, fight: Fight) -> bool:
        return self.to is None and is_safe(fight, self.doer(fight))


class Reload(_Upkeep, frozen=True):
    """Make a Spent weapon ready again. It is free when safe."""

    verb = "reload"

    def is_needed(self, fight: Fight, fighter: Fighter) -> bool:
        if is_counted(fight, fighter) and fighter.loaded < fighter.weapon.capacity:
            return fighter.resource != "empty" and bool(
                fighter.spare or (fighter.loaded and fighter.resource == "spent")
            )
        return fighter.resource == "spent"

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        if is_counted(fight, doer):
            fight.load(doer)
        if doer.resource == "spent":
            become(fight, doer, "low" if doer.short else "ready", "resource-spent")


class Cool(_Upkeep, frozen=True):
    """Make an Overheated weapon ready again. It is free when safe."""

    verb = "cool"

    def perform(self, fight: Fight) -> None:
        become(fight, self.doer(fight), "ready", "resource-overheated")


class Resupply(_Upkeep, frozen=True):
    """Make a Low or Empty weapon ready again. It is free when safe."""

    verb = "resupply"

    def is_needed(self, fight: Fight, fighter: Fighter) -> bool:
        dry = is_counted(fight, fighter) and not (fighter.loaded or fighter.spare)
        return dry or fighter.short or fighter.resource in ("low", "empty")

    def permit(self, fight: Fight) -> None:
        _Upkeep.permit(self, fight)
        if not has_supplies(fight, self.doer(fight)):
            raise Refused(RULE, f"{self.doer(fight).name} has no supplies left")

    def perform(self, fight: Fight) -> None:
        doer = self.doer(fight)
        if doer.supplies:
            doer.supplies -= 1
        if is_counted(fight, doer):
            if (lacking := doer.weapon.capacity - doer.loaded - doer.spare) > 0:
                doer.spare += lacking
                fight.count(Gained(doer.name, lacking))
            fight.load(doer)
        become(fight, doer, "ready", "resource-empty")


class Draw(verbs.Draw, frozen=True):
    """Put the weapon in hand away and take out a carried one. Each keeps its own resource."""

    def run(self, fight: Fight, dice: Dice) -> None:
        actor = fight[self.actor]
        states = {name: (resource, short) for name, resource, short in actor.put_away}
        if actor.weapon is not None and actor.resource != "ready":
            states[actor.weapon.name] = actor.resource, actor.short
        verbs.take_out(fight, actor, self.weapon)
        actor.resource, actor.short = states.pop(actor.weapon.name, ("ready", False))
        actor.put_away = tuple((name, *state) for name, state in sorted(states.items()))


@memoised
def remedy_for(fight: Fight, actor: Fighter) -> Exchange | None:
    """The verb that the weapon in hand is waiting for, short of being merely Low."""
    if actor.weapon is None or actor.weapon.melee:
        return None
    if actor.resource in ("ready", "low") and (actor.loaded or not is_counted(fight, actor)):
        return None
    for verb in (Cool, Reload, Resupply):
        action = verb(actor.name)
        if action.is_needed(fight, actor) and (verb is not Resupply or has_supplies(fight, actor)):
            return action
    return None
