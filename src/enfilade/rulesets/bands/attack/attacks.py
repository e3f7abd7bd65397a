"""Attacks on one target, and their consequences."""

from typing import ClassVar

from msgspec.structs import replace

from enfilade.kit import Length, Modifiers, Refused, Who
from enfilade.kit.blows import require_reach
from enfilade.kit.verbs import require_weapon
from enfilade.rulesets.bands.attack import blast, shot
from enfilade.rulesets.bands.attack.blast import Splash, players_roll
from enfilade.rulesets.bands.attack.costs import pay_cost, swing_momentum
from enfilade.rulesets.bands.attack.cover import PROTECTING, destroy_cover
from enfilade.rulesets.bands.attack.defence import Defending
from enfilade.rulesets.bands.attack.groups import Group, blast_round, has_blast, require_acceptance
from enfilade.rulesets.bands.attack.pressure import defence_lines, pressure, stat_line
from enfilade.rulesets.bands.attack.wounds import Blow, blow_of, land
from enfilade.rulesets.bands.exchange import Exchange, pick_target
from enfilade.rulesets.bands.model import conditions
from enfilade.rulesets.bands.model.areas import catches
from enfilade.rulesets.bands.model.conditions import note
from enfilade.rulesets.bands.model.distance import within
from enfilade.rulesets.bands.model.events import AtRisk
from enfilade.rulesets.bands.model.roll import Stakes
from enfilade.rulesets.bands.model.state import Fight, Fighter, Weapon
from enfilade.rulesets.bands.model.tags import traits_of
from enfilade.rulesets.bands.model.vocabulary import AT_A_COST, SUCCESSES, Means, Outcome
from enfilade.rulesets.bands.perception import guidance, targeting
from enfilade.rulesets.bands.support import resources

_ANY_REACH = Length(10**7)
"""Permission has settled the distance of a blow, so only a wall is in question."""
_ON_HIT = ("cutting", "crushing", "hooking", "nullifying", "revealing")
AS_ATTACKER: dict[Outcome, Outcome] = {
    "trouble": "breakthrough",
    "unstable": "clean",
    "costly": "costly",
    "clean": "trouble",
    "breakthrough": "trouble",
}
"""What a player's defence means for the `npc` whose attack does something other than wound."""


class Attacking(Stakes, frozen=True):
    shooter: str
    blow: Blow
    group: Group
    verb: str
    own_weapon: bool
    """Whether it is the weapon in hand, with its tags and its resource."""
    harmless: bool
    """Whether it can only pin."""
    contested: bool
    defended: bool
    means: tuple[Means, ...]
    splash: Splash | None = None

    def settle(self, fight: Fight, outcome: Outcome) -> None:
        shooter, target = fight[self.shooter], fight[self.blow.target]
        ranged = self.verb != "strike" and not (self.own_weapon and shooter.weapon.melee)
        if ranged:
            conditions.mark(fight, target, "shot-at")
            if self.blow.cover == "moving":
                _expose_helpers(fight, target)
        tags = traits_of(fight, shooter).weapon if self.own_weapon else frozenset()
        wounds = 0 if tags.isdisjoint(("cutting", "crushing")) else target.wounds
        hit = self._resolve(fight, shooter, target, outcome, ranged)
        # The shooter's side is told of nothing that names a target whom it cannot see.
        if hit and fight.log is not None and target.trace_for(shooter.side) and not target.down:
            note(fight, shooter, "connected", "targeting")
        if self.own_weapon:
            if hit and not tags.isdisjoint(_ON_HIT):
                _on_hit(fight, shooter, target, wounded=target.wounds > wounds)
            self._wear(fight, shooter, target, AS_ATTACKER[outcome] if self.defended else outcome)
        if self.splash:
            self.splash.fall(fight, blast.UNROLLED if self.defended else outcome)
        if outcome in AT_A_COST and not self.defended:
            group = blast.left_to_graze(self.group, outcome) if self.splash else self.group
            pay_cost(fight, shooter, group, weapon=self.own_weapon)

    def _resolve(
        self, fight: Fight, shooter: Fighter, target: Fighter, outcome: Outcome, ranged: bool
    ) -> bool:
        """True if the target is hit there and then."""
        if not self.defended:
            self._attack(fight, shooter, target, outcome)
            return outcome in fight.rules.attack.harm and not self.harmless
        if not self.harmless:
            return Defending(self.blow, self.means, ranged=ranged).resolve(fight, outcome)
        if AS_ATTACKER[outcome] in SUCCESSES:
            conditions.pin(fight, target, "attack")
        else:
            note(fight, target, "evaded", "defence")
        return False

    def _attack(self, fight: Fight, shooter: Fighter, target: Fighter, outcome: Outcome) -> None:
        change = fight.rules.attack.harm.get(outcome)
        if change is not None and not self.harmless:
            if not land(fight, self.blow, change) and self.verb == "hurl":
                conditions.pin(fight, target, "thrown-hurled")
        elif outcome in SUCCESSES or (outcome == "unstable" and self.verb != "bluff"):
            conditions.pin(fight, target, "attack")
        else:
            note(fight, shooter, "missed", "attack")
        swing_momentum(fight, shooter, outcome)

    def _wear(self, fight: Fight, shooter: Fighter, target: Fighter, outcome: Outcome) -> None:
        """The resource's triggers."""
        if self.verb == "attack":
            resources.use(fight, shooter)
        if self.contested and outcome in AT_A_COST:
            cause = "the target contests it"
            guidance.drop_locks(fight, target, lambda k: cause * (k.holder == shooter.name))
        if self.verb == "overload" and outcome in AT_A_COST:
            backlash(fight, shooter, "resource-empty")
        elif outcome == "trouble" and not self.defended:
            flare(fight, shooter, self.group)


def _expose_helpers(fight: Fight, target: Fighter) -> None:
    """Those Engaged with someone in Moving Cover are carrying it, and share the fire."""
    for helper in conditions.friends(fight, target):
        if within(fight, helper, target, "engaged"):
            conditions.expose(fight, helper)


def _by_kind_of_blow(fight: Fight, tags: frozenset[str], target: Fighter, wounded: bool) -> None:
    if "cutting" in tags and wounded and not target.armour.value:
        conditions.strain(fight, target, "wounds")
    if "crushing" in tags and not wounded:
        conditions.pin(fight, target, "wounds")
    if "hooking" in tags:
        conditions.lose_momentum(fight, target)
        if target.cover in PROTECTING or "shielded" in target.marks:
            destroy_cover(fight, None, target, "wounds")


def _on_hit(fight: Fight, shooter: Fighter, target: Fighter, *, wounded: bool) -> None:
    tags = traits_of(fight, shooter).weapon
    if not target.down:
        _by_kind_of_blow(fight, tags, target, wounded)
    if "nullifying" in tags:
        target.marks -= {"warded"}
        sources = fight.rules.targeting.sources
        for enemy in conditions.foes(fight, target):
            guidance.drop_locks(
                fight,
                enemy,
                lambda k: (
                    "it is nullified" * (k.holder == target.name and sources[k.source].magical)
                ),
            )
        targeting.unmask(fight, target)
        note(fight, target, "stripped", "thrown-token")
    if "revealing" in tags and not target.down:
        side = [shooter, *conditions.friends(fight, shooter)]
        targeting.shift(fight, side, target, targeting.SURE, "a hit", "route-improve")


def flare(fight: Fight, shooter: Fighter, group: Group) -> None:
    """Trouble with a Volatile weapon, where there is no room for it."""
    options = fight.options
    confined = options.era == "ES" if options.confined is None else options.confined
    if "volatile" in traits_of(fight, shooter).weapon and (
        confined or group.allies or group.things
    ):
        backlash(fight, shooter, "trigger-volatile")


def backlash(fight: Fight, shooter: Fighter, rule: str) -> None:
    note(fight, shooter, "backlash", rule)
    land(fight, Blow(None, shooter.name, fight.rules.resource.backlash, rule))


class Aimed(Exchange, frozen=True):
    """An attack on one fighter, with whatever `weapon` gives."""

    role = "attack"
    positional = ("target",)
    own_weapon: ClassVar[bool] = True
    target: Who
    accept_risk: bool = False

    def weapon(self, fight: Fight) -> Weapon:
        shooter = self.doer(fight)
        resources.require_ready(fight, shooter)
        return shooter.weapon

    def extra_pressure(self, fight: Fight) -> Modifiers:
        return ()

    def size_up(self, fight: Fight) -> shot.Shot:
        shooter = self.doer(fight)
        target = pick_target(fight, shooter, self.target)
        weapon, band = self.weapon(fight), self.stated_band(fight)
        return shot.size_up(fight, shooter, target, weapon, self.means, band)

    def permit(self, fight: Fight) -> None:
        aim = self.size_up(fight)
        shot.require_scale(fight, aim, self.means)
        if aim.weapon.melee and fight.encounter.placed and fight.encounter.terrain.layout.walls:
            require_reach(fight, aim.shooter, aim.target, _ANY_REACH, "bands.band")
        require_acceptance(shot.group_of(fight, aim), self.accept_risk)

    def perform(self, fight: Fight) -> None:
        self.perform_moved(fight, backing=False)

    def perform_moved(self, fight: Fight, *, backing: bool) -> None:
        aim = self.size_up(fight)
        actor, shooter, target, weapon = fight[self.actor], aim.shooter, aim.target, aim.weapon
        group = shot.group_of(fight, aim)
        shot.report(fight, aim, group, measured=self.band is None)
        more = (*shot.view_pressure(fight, aim, group), *self.extra_pressure(fight))
        lines = shot.attack_lines(fight, aim, more)
        covering = backing and not weapon.melee and fight.scene.momentum == target.side
        stakes = Attacking(
            shooter.name,
            blow_of(fight, shooter, weapon, target, "attack", aim.cover.state),
            group,
            self.verb,
            self.own_weapon,
            harmless=covering or self.verb == "bluff",
            contested=aim.guided and guidance.is_contested(fight, shooter, weapon, target),
            defended=players_roll(actor, target),
            means=self.means,
        )
        if has_blast(fight, shooter, weapon) and not stakes.harmless:
            stakes = replace(stakes, splash=self._splash(fight, aim, lines, stakes.defended))
        if stakes.defended:
            lines = defence_lines(fight, target, lines)
            self.roll(fight, target, "defence", lines, stakes, shooter, "defence")
        else:
            lines = (stat_line(actor, "attack"), *lines)
            self.roll(fight, actor, "attack", lines, stakes, target)
        shooter.pressure, shooter.sheltered = 0, False
        if covering:
            note(fight, shooter, "covering", "closing-shoot-retreating")
        if shot.gives_away(fight, shooter, weapon, target):
            targeting.give_away(fight, shooter, "stealth-from-hidden")

    def _splash(self, fight: Fight, aim: shot.Shot, lines: Modifiers, defended: bool) -> Splash:
        shooter, area = aim.shooter, blast_round(fight, aim.shooter, aim.target)
        blast.mark_on_map(fight, shooter, area)
        if catches(fight, area, shooter):
            fight.tell(AtRisk(shooter.name, shooter.name))
        blows = blast.blows_in(fight, shooter, aim.weapon, area, self.at_hand(fight), None)
        others = [blow for blow in blows if blow.target != self.target]
        outcome = self.outcome if defended else None
        return blast.splash_of(fight, fight[self.actor], others, lines, outcome)


class Attack(Aimed, frozen=True):
    """Attack with the weapon in hand."""

    verb = "attack"
    improvised: bool = False

    def extra_pressure(self, fight: Fight) -> Modifiers:
        tagged = "improvised" in traits_of(fight, self.doer(fight)).weapon
        return (pressure(fight, "improvised"),) if self.improvised and not tagged else ()


class Strike(Aimed, frozen=True):
    """Strike an improvised blow at Engaged: a fist, a boot or the butt of a weapon."""

    verb = "strike"
    own_weapon = False

    def weapon(self, fight: Fight) -> Weapon:
        harm = fight.rules.thrown.harm
        return Weapon(name="blow", profile="close-melee", harm=harm, tags=("Improvised",))


class Hurl(Aimed, frozen=True):
    """Throw whatever is at hand. It pins where it does not wound."""

    verb = "hurl"
    own_weapon = False

    def weapon(self, fight: Fight) -> Weapon:
        harm = fight.rules.thrown.harm
        return Weapon(name="hurled object", profile="thrown", harm=harm, tags=("Improvised",))


class Bluff(Aimed, frozen=True):
    """Threaten with a weapon, loaded or not. A success pins the target."""

    verb = "bluff"

    def weapon(self, fight: Fight) -> Weapon:
        require_weapon(fight, self.doer(fight))
        return self.doer(fight).weapon


class Overload(Aimed, frozen=True):
    """Force one more shot from an Empty weapon. Costly or worse wounds its user."""

    verb = "overload"

    def weapon(self, fight: Fight) -> Weapon:
        shooter = self.doer(fight)
        require_weapon(fight, shooter)
        if resources.is_grenade(fight, shooter, shooter.weapon):
            raise Refused("bands.blast", f"a {shooter.weapon.name} cannot be overloaded")
        if not resources.is_empty(fight, shooter):
            raise Refused(resources.RULE, f"{shooter.name}'s weapon is not Empty: attack with it")
        return shooter.weapon

    def extra_pressure(self, fight: Fight) -> Modifiers:
        return (pressure(fight, "overload"),)
