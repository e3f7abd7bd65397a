"""A small bands scene, played out of turn with stated outcomes."""

import pytest

import enfilade
from enfilade.core import flow, knowledge
from enfilade.core.events import Hit
from enfilade.core.fight import Fight
from enfilade.core.parsing import parse_action
from enfilade.core.rolls.dice import EnteredDice, Suspended
from enfilade.rulesets.bands.model.events import AtRisk, Pressed
from enfilade.rulesets.bands.perception.targeting import contact_of
from tests.support.encounters import encounter

WALL = {"from": [15, -20], "to": [15, 20]}
"""Between Ada and Bo, as they stand by default."""


def gun(*tags, profile="field-ranged", **keys):
    return {"profile": profile, "tags": list(tags), **keys}


BLADE = gun(profile="close-melee")


def ally(at=(0, 3), **keys):
    return {"name": "Cy", "side": "blue", "at": list(at), **keys}


def enemy(at=(30, 3), **keys):
    return {"name": "Di", "side": "red", "at": list(at), **keys}


def scene(*others, ada=(), bo=(), apart=30, **sections):
    """Ada and Bo, `apart` or with no map if that is None. A `weapon` may be given as its table."""
    fighters = [
        {"name": "Ada", "side": "blue", "at": [0, 0], **dict(ada)},
        {"name": "Bo", "side": "red", "at": [apart, 0], **dict(bo)},
        *map(dict, others),
    ]
    weapons = sections.pop("weapons", {})
    for fighter in fighters:
        weapon = fighter.pop("weapon", gun())
        if isinstance(weapon, dict):
            weapons[f"{fighter['name']}-gun"], weapon = weapon, f"{fighter['name']}-gun"
        fighter |= {"weapon": weapon} if weapon else {}
        if apart is None:
            del fighter["at"]
    return encounter("bands", *fighters, weapons=weapons, **sections)


def status(**keys):
    return {"status": keys}


class Table:
    """Takes `scene`'s arguments. Any roll that has no `outcome=` fails the test."""

    def __init__(self, *others, **keys):
        self.encounter = scene(*others, **keys)
        self.state = self.encounter.start
        self.events = []

    @property
    def fight(self):
        return Fight(self.encounter, self.state)

    def __getitem__(self, name):
        return self.fight[name]

    def _play(self, text, log, faces=()):
        fight = Fight(self.encounter, self.state, log)
        flow.act_alone(fight, parse_action(text, self.encounter.ruleset, self.encounter.names))
        dice = EnteredDice(faces, log)
        while fight.scene.agenda:
            flow.step(fight, dice)
        flow.look_round(fight)
        return fight.freeze()

    def do(self, *actions, faces=()):
        for text in actions:
            self.state = self._play(text, self.events, faces)
        return self

    def _trial(self, text):
        log = []
        try:
            self._play(text, log)
        except Suspended:
            return log, True
        return log, False

    def rolls(self, text):
        return self._trial(text)[1]

    def causes(self, text="Ada: attack Bo"):
        """The edge and pressure of an action's roll, by label."""
        return dict(next(e for e in self._trial(text)[0] if isinstance(e, Pressed)).causes)

    def net(self, text="Ada: attack Bo"):
        """Edge less pressure, or None if the action is refused."""
        try:
            return sum(self.causes(text).values())
        except enfilade.Refused:
            return None

    def at_risk(self, text="Ada: attack Bo"):
        risks = [event for event in self._trial(text)[0] if isinstance(event, AtRisk)]
        return [event.ally or event.thing for event in risks]

    def allows(self, text):
        try:
            self._trial(text)
        except enfilade.Refused:
            return False
        return True

    def refusal(self, text):
        with pytest.raises(enfilade.Refused) as raised:
            self._trial(text)
        return raised.value

    def contact(self, observer="Ada", target="Bo"):
        fight = self.fight
        return contact_of(fight, fight[observer], fight[target])

    def sees(self, observer="Ada", target="Bo"):
        return self.contact(observer, target).state

    def cover(self, shooter="Ada", target="Bo"):
        fight = self.fight
        return self.encounter.ruleset.cover(fight, fight[shooter], fight[target])

    def band(self, one="Ada", other="Bo"):
        fight = self.fight
        return self.encounter.ruleset.separation(fight, fight[one], fight[other])[1].split(",")[0]

    def view(self, side="blue"):
        return Fight(self.encounter, knowledge.view(self.encounter, self.state, side))

    @property
    def momentum(self):
        return self.fight.scene.momentum

    @property
    def struck(self):
        return [event.target for event in self.events if isinstance(event, Hit)]
