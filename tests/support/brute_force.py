"""The solver's twin: every path is walked, and nothing is merged, remembered or pruned."""

from fractions import Fraction

from enfilade.agents.policy import default_policy
from enfilade.agents.useful_places import useful_places
from enfilade.core import flow
from enfilade.core.errors import Refused
from enfilade.core.events import Hit
from enfilade.core.fight import Fight
from enfilade.core.rolls.enumeration import EnumeratingDice
from enfilade.play.deciding import choose


class BruteForce:
    """For encounters in which everyone sees everyone."""

    def __init__(self, encounter, by, goal, against="idle", only=None, moves=False):
        self.encounter, self.by, self.against, self.moves = encounter, by, against, moves
        self.kind, _, self.target = goal.partition(" ")
        self.only = only and only.split(",")
        self.paths = 0

    def value(self, within):
        fight = Fight(self.encounter, self.encounter.start)
        fight.scene.alone = self.against == "idle"
        return self._worth(fight.freeze(), within)

    def _worth(self, state, left):
        fight = Fight(self.encounter, state)
        scene = fight.scene
        reacting = scene.pending is not None and scene.pending.kind != "turn"
        if not reacting and (scene.pending or not scene.agenda):
            verdict = self._verdict(fight, left)
            if verdict is not None:
                self.paths += 1
                return Fraction(verdict)
            if scene.alone:
                return self._turn(state, left, self.by, flow.act_alone)
        if scene.pending is None:
            return self._roll(state, left)
        return self._decide(state, left, scene.pending)

    def _verdict(self, fight, left):
        me = fight[self.by]
        if self.target and fight[self.target].down:
            return self.kind == "down"
        if me.down:
            return False
        if self.kind == "win" and not fight.enemies(me):
            return True
        if fight.scene.over or not left:
            return self.kind == "survive"
        return None

    def _roll(self, state, left):
        dice, worth = EnumeratingDice(), Fraction(0)
        while True:
            fight = Fight(self.encounter, state)
            flow.step(fight, dice)
            worth += Fraction(dice.weight, dice.total) * self._after(fight, left)
            if not dice.advance():
                return worth

    def _after(self, fight, left):
        struck = [event.target for event in fight.tally if isinstance(event, Hit)]
        if self.kind == "hit" and self.target in struck:
            self.paths += 1
            return Fraction(1)
        return self._worth(fight.freeze(), left)

    def _decide(self, state, left, decision):
        fight = Fight(self.encounter, state)
        enemy = fight[decision.who].side != fight[self.by].side
        free = decision.who == self.by or (enemy and self.against == "best")
        if free and decision.kind == "turn":
            return self._turn(state, left, decision.who, flow.act)
        if free and decision.kind == "reaction":
            answers = [choice.action for choice in decision.choices]
        elif self.against == "idle":
            answers = [decision.choices[0].action]
        else:
            answers = [choose(self.encounter, state, default_policy)]
        return (min if enemy else max)(self._tried(state, left, answers, flow.act))

    def _turn(self, state, left, name, act):
        fight, ruleset = Fight(self.encounter, state), self.encounter.ruleset
        actor = fight[name]
        idle = ruleset.idle(fight, actor)
        actions = [*flow.candidates(fight, actor, None), idle]
        if self.moves:
            actions += [ruleset.move(fight, actor, to) for to in useful_places(fight, actor)]
        actions = [
            a for a in dict.fromkeys(actions) if a and (not self.only or a.verb in self.only)
        ]
        left -= name == self.by
        values = self._tried(state, left, actions, act) or self._tried(state, left, [idle], act)
        return max(values) if name == self.by else min(values)

    def _tried(self, state, left, actions, act):
        values = []
        for action in actions:
            fight = Fight(self.encounter, state)
            try:
                act(fight, action)
            except Refused:
                continue
            values.append(self._after(fight, left))
        return values
