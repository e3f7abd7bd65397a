"""What the default policy cannot find by the odds alone."""

from collections.abc import Sequence

from enfilade.kit import Action, Advisor, Point, memoised
from enfilade.rulesets.victory.ammunition import rounds_to_load
from enfilade.rulesets.victory.melee import others_in_melee
from enfilade.rulesets.victory.movement import Disengage, Move
from enfilade.rulesets.victory.shooting import (
    Cautious,
    Fire,
    FullReload,
    Precise,
    ReloadShoot,
    Spread,
)
from enfilade.rulesets.victory.state import Fight, Fighter
from enfilade.rulesets.victory.strike import Strike


def shortlist(fight: Fight, attacks: Sequence[Action]) -> Sequence[Action]:
    """Neither a blow nor any other one shot does more harm than a precise shot."""
    if fight.rules.precise.goal <= 0 or not any(isinstance(one, Precise) for one in attacks):
        return attacks
    return [one for one in attacks if not isinstance(one, (Cautious, Fire, ReloadShoot, Strike))]


def tactic(fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
    """A short move leaves time for a shot or a blow. Whoever stays sees to the weapon."""
    pending = fight.scene.pending
    if not (pending and pending.kind == "turn"):
        return None
    if actor.melee and advisor.consider(_is_held_for_nothing):
        return Disengage(actor.name)
    if not advisor.targets():
        return None
    move = advisor.better_place()
    if move:
        return advisor.consider(_attack_at, move.to) if isinstance(move, Move) else None
    attack = advisor.best_attack()
    if isinstance(attack, Strike):
        return advisor.consider(_stop_clubbing, attack)
    return advisor.consider(_fill_up, attack) if isinstance(attack, ReloadShoot) else None


def _is_held_for_nothing(fight: Fight, actor: Fighter, advisor: Advisor) -> bool:
    """No one in a melee may move, even if its enemies are down or out of reach."""
    others = (fight[name] for name in others_in_melee(fight, actor))
    foes = [one for one in others if fight.are_enemies(actor, one)]
    in_reach = any(advisor.allows(Strike(actor.name, foe.name)) for foe in foes)
    return advisor.allows(Disengage(actor.name)) and not (in_reach or advisor.best_attack())


def _fill_up(fight: Fight, actor: Fighter, advisor: Advisor, shot: ReloadShoot) -> Action | None:
    """A full reload, if the precise shots that it buys beat loading one shell for each shot."""
    if not (actor.weapon and actor.weapon.feed == "shell") or actor.loaded:
        return None
    reload, shells = FullReload(actor.name), rounds_to_load(actor, fight.rules.full_reload.shells)
    later = advisor.worth(reload, Precise(actor.name, shot.target))
    return reload if later * shells / (shells + 1) > advisor.worth(shot) else None


def _stop_clubbing(fight: Fight, actor: Fighter, advisor: Advisor, blow: Strike) -> Action | None:
    """A blow may beat what a spent gun can do this turn, and still lose to every later burst."""
    if not (actor.weapon and actor.spare):
        return None
    now, actor.loaded = advisor.worth(blow), actor.weapon.capacity
    later = advisor.best_attack()
    return FullReload(actor.name) if later and advisor.worth(later) > now else None


def _attack_at(fight: Fight, actor: Fighter, advisor: Advisor, to: Point) -> Action | None:
    if (
        fight.encounter.terrain.distance(actor.body(), actor.body(to))
        > fight.rules.move.with_action
    ):
        return None
    verb = Fire if actor.weapon and actor.weapon.shoots else Strike
    attacks = (verb(actor.name, target.name, to=to) for target in advisor.targets())
    return advisor.best(*filter(advisor.allows, attacks))


@memoised
def spreads(fight: Fight, actor: Fighter, first: Fighter) -> tuple[Spread, ...]:
    """A spread over a target and the enemies next to it, of each size."""
    spread, row_of = fight.rules.spread, fight.encounter.rows.__getitem__
    near = [
        enemy.name
        for enemy in fight.enemies(actor)
        if enemy is not first and not enemy.hidden and _are_together(fight, first, enemy)
    ]
    return tuple(
        Spread(actor.name, tuple(sorted([first.name, *near[: size - 1]], key=row_of)))
        for size in range(spread.targets[0], min(spread.targets[1], 1 + len(near)) + 1)
    )


@memoised
def _are_together(fight: Fight, one: Fighter, other: Fighter) -> bool:
    return fight.distance(one, other) <= fight.rules.spread.apart
