"""All that the author of a ruleset imports. docs/write-a-ruleset.md shows it in use."""

from enfilade.app.conformance import check_conformance
from enfilade.core.actions import Action, Answer, NotNow, Rolling
from enfilade.core.common_actions import Draw, Open, Pass, Shut
from enfilade.core.dice import Dice, Pool, Roll, Sum, d
from enfilade.core.errors import Refused
from enfilade.core.events import Event
from enfilade.core.fight import Fight
from enfilade.core.gear import Count, Weapon
from enfilade.core.modifiers import Modifier, total
from enfilade.core.moving import walk, way
from enfilade.core.records import Numbers, Record, Who
from enfilade.core.ruleset import Advisor, Ruleset
from enfilade.core.state import Choice, Fighter, Scene, Status, Step
from enfilade.geometry.layout import Point
from enfilade.geometry.lengths import Length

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
