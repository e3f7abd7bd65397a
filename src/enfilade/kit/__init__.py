"""All that the author of a ruleset imports. docs/write-a-ruleset.md shows it in use."""

from importlib import import_module

from enfilade.core.actions import Action, Answer, NotNow, Pass, Rolling
from enfilade.core.dice import Dice, Pool, Roll, Sum, d
from enfilade.core.encounter import Encounter
from enfilade.core.errors import Refused
from enfilade.core.events import Event
from enfilade.core.fight import Fight
from enfilade.core.gear import Count, Weapon
from enfilade.core.modifiers import Modifier, total
from enfilade.core.records import Numbers, Record, Who
from enfilade.core.ruleset import Advisor
from enfilade.core.state import Choice, Fighter, Scene, Status, Step
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length
from enfilade.kit.moving import walk, way
from enfilade.kit.ruleset import Ruleset
from enfilade.kit.verbs import Draw, Open, Shut

__all__ = [
    "Action",
    "Advisor",
    "Answer",
    "Choice",
    "Count",
    "Dice",
    "Draw",
    "Event",
    "Fight",
    "Fighter",
    "Length",
    "Modifier",
    "NotNow",
    "Numbers",
    "Open",
    "Pass",
    "Point",
    "Pool",
    "Record",
    "Refused",
    "Roll",
    "Rolling",
    "Ruleset",
    "Scene",
    "Shut",
    "Status",
    "Step",
    "Sum",
    "Weapon",
    "Who",
    "check_conformance",
    "d",
    "total",
    "walk",
    "way",
]


def check_conformance(encounter: Encounter, *, games: int = 3, decisions: int = 40) -> None:
    """Play an encounter at random, and raise AssertionError at the first broken promise."""
    # The suite stands on the whole engine, which a ruleset must not load by importing the kit.
    suite = import_module("enfilade.testing.conformance")
    suite.check_conformance(encounter, games=games, decisions=decisions)
