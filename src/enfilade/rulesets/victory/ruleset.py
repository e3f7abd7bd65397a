"""victory, as the engine sees it."""

from collections.abc import Iterator, Sequence

from enfilade.kit import Action, Advisor, Length, Pass, Point
from enfilade.kit.ammunition import chore
from enfilade.kit.close_quarters import CloseRuleset, close_candidates
from enfilade.kit.grenades import thin_smoke
from enfilade.kit.ties import equals, in_tie_order
from enfilade.kit.turns import QueueRuleset
from enfilade.kit.verbs import Draw, Kneel, Open, Prone, Shut, Stand, common_candidates
from enfilade.kit.words import fold
from enfilade.rulesets.victory import movement, shooting, tactics
from enfilade.rulesets.victory.cover import cover_of, sight_of
from enfilade.rulesets.victory.damage import is_overcome, penalty_of
from enfilade.rulesets.victory.grenades import Throw
from enfilade.rulesets.victory.melee import others_in_melee
from enfilade.rulesets.victory.numbers import Rules
from enfilade.rulesets.victory.rescue import Aid, Drag
from enfilade.rulesets.victory.state import Armour, Fight, Fighter, Options, Scene, Stats, Weapon
from enfilade.rulesets.victory.strike import Strike

_SINGLE_SHOTS = (
    shooting.Precise,
    shooting.Snapshot,
    shooting.Cautious,
    shooting.Fire,
    shooting.ReloadShoot,
)
_WITHOUT_ARGUMENTS = (
    shooting.FullReload,
    movement.HeadDown,
    Prone,
    Kneel,
    Stand,
    movement.Disengage,
    Pass,
)


def _quickness(fighter: Fighter) -> int:
    return fighter.stats.dexterity + fighter.stats.wits


class Victory(CloseRuleset, QueueRuleset):
    name = "victory"
    title = "3d6 under a goal, read as victory points"
    actions = (
        *_SINGLE_SHOTS,
        shooting.LongBurst,
        shooting.WideBurst,
        shooting.Spread,
        movement.Move,
        movement.Engage,
        Strike,
        Throw,
        Aid,
        Drag,
        *_WITHOUT_ARGUMENTS,
        Draw,
        Open,
        Shut,
    )
    fighter = Fighter
    scene = Scene
    stats = Stats
    weapon = Weapon
    armour = Armour
    options = Options
    numbers = Rules
    wound_fields = ("flesh", "serious", "penalty")

    def prepare(self, fight: Fight) -> None:
        for fighter in fight.fighters:
            fighter.penalty = penalty_of(fight.rules, fighter.flesh, fighter.serious)
            fighter.down = is_overcome(fighter)
            fighter.melee = fold(fighter.melee) if fighter.melee else None

    def turn_order(self, fight: Fight) -> list[str]:
        names = in_tie_order(fight, fight.encounter.names)
        return sorted(names, key=lambda name: -_quickness(fight[name]))

    def ties(self, fight: Fight) -> list[list[str]]:
        return equals(fight, _quickness)

    def begin_round(self, fight: Fight) -> None:
        super().begin_round(fight)
        thin_smoke(fight)

    def begin_turn(self, fight: Fight, fighter: Fighter) -> None:
        super().begin_turn(fight, fighter)
        if fighter.shot_at:
            fighter.aware, fighter.shot_at = True, False

    def candidates(
        self, fight: Fight, actor: Fighter, targets: Sequence[Fighter]
    ) -> Iterator[Action]:
        automatic = actor.weapon is not None and actor.weapon.automatic
        bursts = (None, fight.rules.short_burst.rounds[0]) if automatic else (None,)
        for target in targets:
            for burst in bursts:
                for verb in _SINGLE_SHOTS:
                    yield verb(actor.name, target.name, burst)
            if automatic:
                yield shooting.LongBurst(actor.name, target.name)
                yield shooting.WideBurst(actor.name, target.name)
                yield from tactics.spreads(fight, actor, target)
            yield movement.Engage(actor.name, target.name)
        yield from close_candidates(fight, actor, targets)
        yield from (plain(actor.name) for plain in _WITHOUT_ARGUMENTS)
        yield from common_candidates(fight, actor)

    def shortlist(self, fight: Fight, attacks: Sequence[Action]) -> Sequence[Action]:
        return tactics.shortlist(fight, attacks)

    def chore(self, fight: Fight, actor: Fighter) -> Action | None:
        return chore(actor, shooting.FullReload)

    def tactic(self, fight: Fight, actor: Fighter, advisor: Advisor) -> Action | None:
        return tactics.tactic(fight, actor, advisor)

    def stride(self, fight: Fight, actor: Fighter) -> Length:
        return Length(0) if others_in_melee(fight, actor) else fight.rules.move.alone

    def move(self, fight: Fight, actor: Fighter, to: Point) -> Action:
        return movement.Move(actor.name, to)

    def useful_range(self, fight: Fight, actor: Fighter) -> Length:
        return actor.weapon.range[0] if actor.weapon else fight.rules.move.reach

    def harm(self, fight: Fight, fighter: Fighter) -> float:
        if fighter.down:
            return 1.0
        wounds = fight.rules.wounds
        unspent_flesh = fighter.flesh % wounds.flesh_per_penalty / wounds.flesh_per_penalty
        return (fighter.penalty + unspent_flesh) / fighter.stats.resolve

    def wounds(self, fight: Fight, fighter: Fighter) -> str:
        kinds = ((fighter.serious, "serious"), (fighter.flesh, "flesh"))
        return ", ".join(f"{count} {kind}" for count, kind in kinds if count) or "unhurt"

    def notes(self, fight: Fight, fighter: Fighter) -> Iterator[str]:
        phrases = {
            f"−{fighter.penalty} for wounds": fighter.penalty,
            f"{fighter.cover} cover": fighter.cover not in (None, "none"),
            "head down": fighter.head_down,
            "crossing": fighter.crossing,
            "cautious": fighter.cautious,
            "unaware": not fighter.aware,
            "in a melee": others_in_melee(fight, fighter),
        }
        yield from (phrase for phrase, holds in phrases.items() if holds)
        yield from super().notes(fight, fighter)

    def cover(self, fight: Fight, shooter: Fighter, target: Fighter) -> str:
        return cover_of(fight, target, sight_of(fight, shooter, target)).level

    def cover_reach(self, fight: Fight) -> Length:
        return fight.rules.move.keeps_cover
