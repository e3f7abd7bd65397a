"""What a chance to fire is for: firing, aiming and reloading."""

from typing import cast

from enfilade.kit import Action, Dice, Modifiers, NotNow, Refused, Rolling, Who, memoised
from enfilade.kit.ammunition import require_something_to_load
from enfilade.kit.arms import require_shooter
from enfilade.rulesets.ranks import difficulty
from enfilade.rulesets.ranks.events import Aimed, ReloadBegun
from enfilade.rulesets.ranks.exposure import exposure_of, mark, neighbour_of
from enfilade.rulesets.ranks.numbers import Location, Style
from enfilade.rulesets.ranks.order import AFTER_ONE_TURN
from enfilade.rulesets.ranks.shot import Resolve, lose_aim
from enfilade.rulesets.ranks.state import Aiming, Fight, Fighter, Shot, Weapon
from enfilade.rulesets.ranks.thrown import offer_defences

RELOAD = "ranks.reload"


def require_free_hands(fighter: Fighter) -> None:
    if fighter.reloading is not None:
        raise NotNow(RELOAD, f"{fighter.name} is still reloading")


@memoised
def _require_loaded(fight: Fight, shooter: Fighter) -> None:
    require_shooter(fight, shooter)
    require_free_hands(shooter)
    weapon = cast(Weapon, shooter.weapon)
    if not shooter.loaded:
        raise Refused(RELOAD, f"{shooter.name}'s {weapon.name} is empty")


def _require_line(fight: Fight, shooter: Fighter, target: Fighter) -> None:
    if not fight.line(shooter, target):
        raise Refused("ranks.map-cover", f"{shooter.name} has no line to {target.name}")


@memoised
def _line_of_fire(
    fight: Fight, shooter: Fighter, target: Fighter, called: Location | None
) -> tuple[Location, Location | None, Modifiers]:
    """Where a shot goes, where a near miss lands, and the lines for the range and the target."""
    band = difficulty.range_line(fight, shooter, cast(Weapon, shooter.weapon), target)
    _require_line(fight, shooter, target)
    exposure = exposure_of(fight, shooter, target)
    location = mark(exposure, target.name, called)
    lines = (band, *difficulty.target_lines(fight, shooter, target, exposure, location))
    return location, neighbour_of(fight, exposure, location), fight.itemised(lines)


class Fire(Rolling, frozen=True):
    """Shoot or throw, at a chance to fire."""

    verb = "fire"
    positional = ("target",)
    role = "attack"
    target: Who
    location: Location | None = None
    style: Style | None = None

    def check(self, fight: Fight) -> None:
        shooter = fight[self.actor]
        _require_loaded(fight, shooter)
        _line_of_fire(fight, shooter, fight.target(shooter, self.target), self.location)

    def run(self, fight: Fight, dice: Dice) -> None:
        shooter, target = fight[self.actor], fight[self.target]
        shot = self._declared(fight, shooter, target)
        fight.spend(shooter, 1)
        shooter.aim, shooter.aware = None, True
        if not target.aware:
            target.startled = True
        if shot.weapon.thrown and target.aware:
            offer_defences(fight, shot)
        else:
            fight.then(Resolve(shot))

    def _declared(self, fight: Fight, shooter: Fighter, target: Fighter) -> Shot:
        weapon = cast(Weapon, shooter.weapon)
        location, neighbour, modifiers = _reckon(fight, self)
        return Shot(
            by=self.actor,
            target=self.target,
            weapon=weapon,
            location=location,
            neighbour=neighbour,
            modifiers=modifiers,
            needs=fight.options.to_hit,
            armour=target.armour.value,
            toughness=target.stats.toughness,
        )


@memoised
def _reckon(fight: Fight, fire: Fire) -> tuple[Location, Location | None, Modifiers]:
    shooter = fight[fire.actor]
    location, neighbour, lines = _line_of_fire(fight, shooter, fight[fire.target], fire.location)
    weapon = cast(Weapon, shooter.weapon)
    modifiers = (
        *difficulty.skill_lines(fight, shooter, "throw" if weapon.thrown else "shoot"),
        *lines,
        *difficulty.shooter_lines(fight, shooter, weapon, fire.target, fire.style),
        *fire.gm_modifier(fight),
    )
    return location, neighbour, fight.itemised(modifiers)


class Aim(Action, frozen=True):
    """Put a chance to fire off by one turn, for one rank more."""

    verb = "aim"
    positional = ("target",)
    role = "prepare"
    target: Who

    def check(self, fight: Fight) -> None:
        shooter = fight[self.actor]
        _require_loaded(fight, shooter)
        _require_line(fight, shooter, fight.target(shooter, self.target))

    def gains(self, fight: Fight) -> bool:
        """Whether one more turn would add anything, under the cap."""
        turns = self.turns_so_far(fight)
        return difficulty.aim_bonus(fight, turns + 1) > difficulty.aim_bonus(fight, turns)

    def turns_so_far(self, fight: Fight) -> int:
        aim = fight[self.actor].aim
        return aim.turns if aim and aim.target == self.target else 0

    def run(self, fight: Fight, dice: Dice) -> None:
        shooter, turns = fight[self.actor], self.turns_so_far(fight) + self.gains(fight)
        shooter.aim = Aiming(self.target, turns) if turns else None
        shooter.wait = AFTER_ONE_TURN
        fight.tell(Aimed(self.actor, self.target, difficulty.aim_bonus(fight, turns)))


class Reload(Action, frozen=True):
    """Reload, or ready the next thing to throw. It takes one full round."""

    verb = "reload"

    def check(self, fight: Fight) -> None:
        fighter = fight[self.actor]
        require_free_hands(fighter)
        require_something_to_load(fight, fighter, RELOAD)

    def run(self, fight: Fight, dice: Dice) -> None:
        fighter = fight[self.actor]
        fighter.reloading = fight.scene.seat
        fight.tell(ReloadBegun(self.actor))
        lose_aim(fight, fighter)
