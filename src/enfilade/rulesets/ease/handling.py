"""The beats round a shot: drawing, bracing, spotting, clearing a jam and reloading."""

from enfilade.kit import Action, Dice, Refused, Who, ammunition, memoised, verbs
from enfilade.kit.arms import blade_of, require_shooter
from enfilade.kit.verbs import Drew
from enfilade.kit.words import match
from enfilade.rulesets.ease.beats import beats_in_turn, end_turn
from enfilade.rulesets.ease.model.events import Jammed, Reloading
from enfilade.rulesets.ease.model.state import Fight, Fighter

RELOAD, FALL_OF_SHOT = "ease.reload", "ease.fall-of-shot"


def require_drawn(fight: Fight, fighter: Fighter) -> None:
    require_shooter(fight, fighter)
    if not fighter.drawn:
        raise Refused("ease.beats", f"{fighter.name} must draw the {fighter.weapon.name} first")


@memoised
def require_ready(fight: Fight, fighter: Fighter, rounds: int = 1, /) -> None:
    """Refuse unless the weapon can fire this many rounds now."""
    require_drawn(fight, fighter)
    if fighter.jammed:
        raise Refused("ease.jam", f"{fighter.name}'s {fighter.weapon.name} is jammed: clear it")
    if fighter.reloading:
        raise Refused(RELOAD, f"{fighter.name} is still reloading")
    ammunition.require_rounds(fight, fighter, rounds, RELOAD)


def discharge(fight: Fight, shooter: Fighter, rounds: int) -> None:
    fight.spend(shooter, rounds)
    shooter.recoiling = bool(shooter.weapon.recoil)


def jam(fight: Fight, shooter: Fighter) -> None:
    shooter.jammed = True
    fight.tell(Jammed(shooter.name))


class Draw(Action, frozen=True):
    """Draw the weapon, or swap it for a carried one."""

    verb = "draw"
    positional = ("weapon",)
    weapon: str = ""

    def _swaps(self, fighter: Fighter) -> bool:
        own = not fighter.drawn and fighter.weapon and match(self.weapon, [fighter.weapon.name])
        return bool(self.weapon) and not own

    def check(self, fight: Fight) -> None:
        fighter = fight[self.actor]
        if self._swaps(fighter):
            verbs.Draw(self.actor, self.weapon).check(fight)
            return
        verbs.require_weapon(fight, fighter)
        if fighter.drawn:
            raise Refused("ease.beats", f"{self.actor}'s {fighter.weapon.name} is already drawn")

    def run(self, fight: Fight, dice: Dice) -> None:
        fighter = fight[self.actor]
        if self._swaps(fighter):
            jammed = fighter.stowed_jammed
            if fighter.jammed and fighter.weapon:
                jammed |= {fighter.weapon.name}
            verbs.take_out(fight, fighter, self.weapon)
            fighter.jammed = fighter.weapon.name in jammed
            fighter.stowed_jammed = jammed - {fighter.weapon.name}
            fighter.recoiling = False
        else:
            fight.tell(Drew(self.actor, fighter.weapon.name))
        fighter.drawn = True


class Brace(Action, frozen=True):
    """Steady the weapon, for a bonus that lasts until the next move."""

    verb = "brace"
    role = "prepare"

    def check(self, fight: Fight) -> None:
        if fight[self.actor].braced:
            raise Refused("ease.balance", f"{self.actor} is already braced")

    def run(self, fight: Fight, dice: Dice) -> None:
        fight[self.actor].braced = True


class Spot(Action, frozen=True):
    """Call the fall of an ally's shots, until the next turn."""

    verb = "spot"
    positional = ("ally",)
    ally: Who

    def check(self, fight: Fight) -> None:
        spotter = fight[self.actor]
        ally = fight.target(spotter, self.ally)
        if not fight.are_friends(spotter, ally):
            raise Refused(FALL_OF_SHOT, f"{self.ally} is no ally of {self.actor}")
        if self.ally in spotter.spots_for:
            raise Refused(FALL_OF_SHOT, f"{self.actor} is spotting for {self.ally} already")

    def run(self, fight: Fight, dice: Dice) -> None:
        fight[self.actor].spots_for += (self.ally,)


class Clear(Action, frozen=True):
    """Clear a jam."""

    verb = "clear"

    def check(self, fight: Fight) -> None:
        fighter = fight[self.actor]
        require_drawn(fight, fighter)
        if not fighter.jammed:
            raise Refused("ease.jam", f"{self.actor}'s {fighter.weapon.name} is not jammed")

    def run(self, fight: Fight, dice: Dice) -> None:
        fight[self.actor].jammed = False


class DropMagazine(Action, frozen=True):
    """Empty the weapon. Its rounds go back among the spares."""

    verb = "drop-magazine"

    def check(self, fight: Fight) -> None:
        require_drawn(fight, fight[self.actor])

    def run(self, fight: Fight, dice: Dice) -> None:
        fighter = fight[self.actor]
        fighter.loaded, fighter.spare = 0, fighter.spare + fighter.loaded


class Reload(Action, frozen=True):
    """Reload: in whole turns or, for a small weapon, in a beat and at a cost in Initiative."""

    verb = "reload"

    def check(self, fight: Fight) -> None:
        fighter = fight[self.actor]
        require_drawn(fight, fighter)
        ammunition.require_something_to_load(fight, fighter, RELOAD)

    def run(self, fight: Fight, dice: Dice) -> None:
        fighter = fight[self.actor]
        turns = fighter.weapon.reload
        if turns:
            # This action's own beat has been taken already.
            turns -= fighter.beats + 1 == beats_in_turn(fight, fighter)
            end_turn(fighter)
        else:
            fighter.slowed = True
        go_on_reloading(fight, fighter, 0 if fight.scene.alone else turns)


def go_on_reloading(fight: Fight, fighter: Fighter, turns_left: int) -> None:
    fighter.reloading = turns_left
    if turns_left:
        fight.tell(Reloading(fighter.name, turns_left))
    else:
        fight.load(fighter)
        fighter.recoiling = False


@memoised
def chore(fight: Fight, fighter: Fighter) -> Action | None:
    """What must be done before the fighter can shoot."""
    if blade_of(fighter):
        return None if fighter.drawn else Draw(fighter.name)
    if fighter.weapon is None or not (fighter.loaded or fighter.spare):
        other = ammunition.draw_loaded(fighter)
        return Draw(fighter.name, other.weapon) if other else None
    if not fighter.weapon.shoots:
        return None
    if not fighter.drawn:
        return Draw(fighter.name)
    if fighter.jammed:
        return Clear(fighter.name)
    return None if fighter.loaded else Reload(fighter.name)
