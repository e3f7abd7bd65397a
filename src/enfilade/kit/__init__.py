"""All that the author of a ruleset imports. docs/write-a-ruleset.md shows it in use.

This module has what every game needs. Each module beside it is one piece that a game may take or
leave, and offers only what its `__all__` lists.
"""

from importlib import import_module
from typing import Annotated

from msgspec import Meta

from enfilade.core.actions import GM, Action, Answer, NotNow, Pass, Role, Rolling
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.events import Event
from enfilade.core.fight import Fight, memoised
from enfilade.core.gear import Armour, Count, Positive, Weapon
from enfilade.core.modifiers import Modifier, Modifiers, total
from enfilade.core.reading.dice_notation import DiceOf
from enfilade.core.reading.limits import DICE_IN_A_ROLL
from enfilade.core.records import Numbers, Record, Who
from enfilade.core.rolls.dice import Dice, Pool, Roll, Sum, d, fudge
from enfilade.core.rulebook import Rule
from enfilade.core.ruleset import Advisor, Claim
from enfilade.core.saved import Saved
from enfilade.core.state import Choice, Fighter, Key, Scene, Status, Step, Trace
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.kit.enemies import nearest_first
from enfilade.kit.moving import walk, way
from enfilade.kit.ruleset import Ruleset
from enfilade.kit.verbs import Draw, Open, Shut

__all__ = [
    "GM",
    "Action",
    "Advisor",
    "Answer",
    "Armour",
    "Choice",
    "Claim",
    "Count",
    "Dice",
    "DiceCount",
    "DiceOf",
    "Draw",
    "Event",
    "Fight",
    "Fighter",
    "Key",
    "Length",
    "Modifier",
    "Modifiers",
    "NotNow",
    "Numbers",
    "Open",
    "Pass",
    "Point",
    "Pool",
    "Positive",
    "Record",
    "Refused",
    "Role",
    "Roll",
    "Rolling",
    "Rule",
    "Ruleset",
    "Saved",
    "Scene",
    "Shut",
    "Status",
    "Step",
    "Sum",
    "Trace",
    "Weapon",
    "Who",
    "check_conformance",
    "d",
    "fudge",
    "memoised",
    "nearest_first",
    "total",
    "walk",
    "way",
]

DiceCount = Annotated[int, Meta(ge=0, le=DICE_IN_A_ROLL)]
"""As many dice as one roll may have."""


def check_conformance(encounter: Encounter, *, games: int = 3, decisions: int = 40) -> None:
    """Play an encounter at random, and raise AssertionError at the first broken promise."""
    # The suite stands on the whole engine, which a ruleset must not load by importing the kit.
    suite = import_module("enfilade.testing.conformance")
    suite.check_conformance(encounter, games=games, decisions=decisions)
