"""Initiative, and what begins and ends when a fighter's turn comes round."""

from enfilade.kit import Action, Dice, Step, memoised
from enfilade.kit.grenades import thin_smoke
from enfilade.kit.ties import in_tie_order
from enfilade.kit.words import counted
from enfilade.rulesets.ease.beats import beats_in_turn, end_turn, lose_bead
from enfilade.rulesets.ease.handling import go_on_reloading
from enfilade.rulesets.ease.model.events import LostTurn
from enfilade.rulesets.ease.model.roll import QUALITIES, base_lines, ease_roll
from enfilade.rulesets.ease.model.state import Fight, Fighter

RULE = "ease.initiative"


@memoised
def go_on(fight: Fight) -> bool:
    """Let whoever has the turn take another beat, if there is one left."""
    name = fight.scene.turn
    if name is None or not fight[name].beats or fight[name].down:
        fight.scene.turn = None
        return False
    fight.give_turn(name, f"{counted(fight[name].beats, 'beat')} left")
    return True


def answer_at_once(fight: Fight, fighter: Fighter, action: Action) -> None:
    """In odds, a reaction is taken with the bead and the charge that it would have in play."""
    pending = fight.scene.pending
    if pending and pending.kind == "reaction" and pending.who == fighter.name:
        watch, fighter.watch = fighter.watch, None
        end_turn(fighter)
        fighter.beats = 1
        if watch and action.verb == "fire" and pending.rule == "ease.wait":
            fighter.charge = watch.charge


def begin_round(fight: Fight) -> None:
    first = not fight.scene.round
    fight.begin_round()
    thin_smoke(fight)
    names = tuple(f.name for f in fight.fighters if not f.down and (not first or f.aware))
    rolls = map(RollInitiative, names) if fight.options.initiative == "rolled" else ()
    fight.then(*rolls, FixOrder(names))


class RollInitiative(Step, frozen=True):
    name: str

    def run(self, fight: Fight, dice: Dice) -> None:
        rules, fighter = fight.rules, fight[self.name]
        score, lines = base_lines(rules, fighter, "initiative", RULE, rules.initiative.base)
        quality = dice.roll(ease_roll(rules, score, lines), RULE, self.name, "Initiative", lines)
        fighter.grade = QUALITIES.index(quality)


class FixOrder(Step, frozen=True):
    names: tuple[str, ...]

    def run(self, fight: Fight, dice: Dice) -> None:
        _put_in_order(fight, self.names)
        for name in self.names:
            fighter = fight[name]
            fighter.grade = 0
            fighter.slowed = fighter.alerted = False


@memoised
def _put_in_order(fight: Fight, names: tuple[str, ...]) -> None:
    worse = fight.rules.reload.grades_worse

    def rank(name: str) -> tuple[int, int]:
        fighter = fight[name]
        grade = min(fighter.grade + worse * fighter.slowed, len(QUALITIES) - 1)
        return grade, -fighter.stats.initiative

    fight.scene.to_act = tuple(sorted(in_tie_order(fight, names), key=rank))


@memoised
def lift_zones(fight: Fight, fighter: Fighter) -> None:
    scene = fight.scene
    scene.zones = tuple(zone for zone in scene.zones if zone.shooter != fighter.name)


@memoised
def begin_turn(fight: Fight, fighter: Fighter) -> None:
    lift_zones(fight, fighter)
    if fighter.moved:
        fighter.motion, fighter.moved = "still", False
    if fighter.watch:
        fighter.watch = None
        lose_bead(fighter)
    end_turn(fighter)
    beats, fighter.owed = beats_in_turn(fight, fighter) - fighter.owed, 0
    if fighter.stunned:
        fighter.stunned = False
        fight.tell(LostTurn(fighter.name, "stunned"))
    elif fighter.reloading:
        go_on_reloading(fight, fighter, fighter.reloading - 1)
    elif beats <= 0:
        fight.tell(LostTurn(fighter.name, "it went on pre-empting"))
    else:
        fighter.beats, fighter.bead_carried = beats, True
        return
    lose_bead(fighter)
