"""Seeing a shot coming, and answering it first."""

from contextlib import suppress

from enfilade.kit import (
    Action,
    Answer,
    Choice,
    Dice,
    Length,
    Modifier,
    Point,
    Refused,
    Step,
    memoised,
    way,
)
from enfilade.rulesets.ease.ambush import DECLINE, is_possible
from enfilade.rulesets.ease.cover import has_line
from enfilade.rulesets.ease.model.events import Revealed
from enfilade.rulesets.ease.model.roll import base_lines, succeeds
from enfilade.rulesets.ease.model.state import Fight, Fighter
from enfilade.rulesets.ease.movement import Dive

RULE = "ease.pre-empt"
_SHELTERS_TRIED = 8


class Threat(Step, frozen=True):
    """An aim or an ambush. `retort` is its target's shot back."""

    shooter: str
    retort: Action
    aimed: bool

    def run(self, fight: Fight, dice: Dice) -> None:
        target, shooter = fight[self.retort.actor], fight[self.shooter]
        able = target.aware and not (target.alerted or target.down or shooter.down)
        if not able or (shooter.hidden and not self.aimed):
            return
        if has_line(fight, target, shooter):
            target.alerted = True
            fight.then(Notice(self))


class Notice(Step, frozen=True):
    threat: Threat

    def run(self, fight: Fight, dice: Dice) -> None:
        rules, threat = fight.rules, self.threat
        target, shooter = fight[threat.retort.actor], fight[threat.shooter]
        score, lines = base_lines(rules, target, "initiative", RULE, rules.initiative.base)
        if threat.aimed:
            lines += (Modifier(RULE, rules.pre_empt.against_aim, "against an aim"),)
        roller: str | None = target.name
        label = "to pre-empt"
        if shooter.hidden:
            lines += (Modifier(RULE, rules.pre_empt.hidden, "a hidden shooter"),)
            # To ask the target for a roll would give the shooter away.
            roller, label = None, "to notice a hidden aim"
        if dice.part(succeeds, rules, score, lines, RULE, roller, label, shooter.name):
            if shooter.hidden:
                shooter.hidden = False
                fight.encounter.ruleset.observe(fight)
                fight.tell(Revealed(target.name, shooter.name))
            fight.then(Offer(threat))


class Offer(Step, frozen=True):
    threat: Threat

    def run(self, fight: Fight, dice: Dice) -> None:
        threat = self.threat
        target, shooter = fight[threat.retort.actor], fight[threat.shooter]
        fight.perform(fight.encounter.ruleset.observe)
        answers: list[Action] = [_dive_for(fight, target, shooter)]
        # Whoever lies in wait for this shooter has been offered the shot already, at no cost.
        waiting = target.watch is not None and target.watch.target == shooter.name
        if not waiting and is_possible(fight, threat.retort):
            answers.append(threat.retort)
        choices = [Choice(Answer(target.name, DECLINE))]
        choices += [Choice(answer, (Owe(target.name),)) for answer in answers]
        deed = "take aim" if threat.aimed else "spring an ambush"
        prompt = f"{target.name} sees {shooter.name} {deed}, and may act first at a cost in beats."
        fight.ask("reaction", target.name, RULE, prompt, choices)


def _dive_for(fight: Fight, diver: Fighter, shooter: Fighter) -> Dive:
    """To the nearest of the best places that are free, or else on the spot."""
    limit = fight.rules.pre_empt.dive
    for place in _shelters(fight, diver, shooter):
        with suppress(Refused):
            fight.recall(_require_way, diver, place, limit)
            return Dive(diver.name, place)
    return Dive(diver.name)


def _require_way(fight: Fight, diver: Fighter, place: Point, limit: Length) -> None:
    way(fight, diver, place, limit, RULE)


@memoised
def _shelters(fight: Fight, diver: Fighter, shooter: Fighter) -> tuple[Point, ...]:
    """The few places within a dive that are safest, if safer than where the diver is."""
    terrain = fight.terrain
    if terrain.open:
        return ()
    eyes, prone = shooter.body(), diver.body(posture="prone")
    if (here := terrain.sight(eyes, prone)).stopped == here.hidden == 1:
        return ()
    places = terrain.places(prone, fight.rules.pre_empt.dive)
    sights = terrain.sights([(eyes, prone.moved(place)) for place in places])
    safety = {at: (one.stopped, one.hidden) for at, one in zip(places, sights, strict=True)}
    safer = (place for place in places if safety[place] > (here.stopped, here.hidden))
    return tuple(sorted(safer, key=safety.__getitem__, reverse=True)[:_SHELTERS_TRIED])


class Owe(Step, frozen=True):
    name: str

    def run(self, fight: Fight, dice: Dice) -> None:
        fight[self.name].owed += fight.rules.pre_empt.beats
