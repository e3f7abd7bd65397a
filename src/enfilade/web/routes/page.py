"""What the page needs to draw the fight and to offer choices."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from starlette.responses import Response

from enfilade.analysis.odds import Odds
from enfilade.app.queries import odds
from enfilade.core.encounter import Encounter
from enfilade.core.errors import EnfiladeError, InputError
from enfilade.core.reading.schema import Reader
from enfilade.formats.encounter.groups import members_of, value_of
from enfilade.formats.encounter.scenario import ROLE_KEYS
from enfilade.formats.maps import pictures
from enfilade.kit.moving import Waypoints
from enfilade.web import forms, pointing
from enfilade.web.errors import Rejected
from enfilade.web.routing import Call, Routes
from enfilade.web.scenery import Scenery, scenery
from enfilade.web.views import Look, Marker

route = Routes("page", lane="questions")
PICTURES = tuple(pictures.MEDIA_TYPES.values())
_OF_AN_ENTRY = ("count", "group", "members")
"""Keys that say who is in an encounter, and so are not for one fighter in play."""


class Which(Struct, kw_only=True):
    draft: bool = False

    def look(self, call: Call) -> Look:
        """The fight or, for the GM who asks, the encounter being prepared."""
        if self.draft and call.viewer is not None:
            raise Rejected(403, "only the GM can see the draft")
        return call.room.draft.look() if self.draft else call.look


class Someone(Which):
    fighter: str


class Pair(Struct):
    shooter: str
    target: str


class Destination(Struct):
    fighter: str
    x: float
    y: float
    through: str = ""
    """Waypoints, as in "1,1 4,2"."""


class Written(Struct):
    action: str


class Preview(Struct):
    odds: Odds | None
    refusal: str | None
    area: Marker | None = None
    """The ground that the action covers, if it comes down where it is aimed."""


class Stated(Struct):
    sheet: forms.Sheet
    values: dict[str, Any]
    """The fighter as it is now, in the shape of a `[[fighters]]` table."""
    rounds: dict[str, tuple[int, int]]
    """What is loaded and spare for each weapon that the fighter has."""


@route("GET", "/api/ruleset")
def ruleset(call: Call) -> forms.Reference:
    """The verbs with their arguments, and the rules."""
    return forms.reference(call.look.encounter.ruleset)


@route("GET", "/api/map", answers=Scenery)
def drawn_map(call: Call, query: Which) -> bytes:
    """The walls and zones, in metres."""
    return scenery(query.look(call).encounter).json


@route("GET", "/api/picture", answers=PICTURES)
def picture(call: Call, query: Which) -> Response:
    """The map's picture."""
    content = query.look(call).encounter.picture
    if content is None:
        raise Rejected(404, "this map has no picture")
    content, media_type = pictures.for_browser(content)
    return Response(content, media_type=media_type)


@route("GET", "/api/turn")
def turn(call: Call) -> pointing.Turn:
    """The actions that need no target, and the places within reach."""
    return pointing.turn(call.look)


@route("GET", "/api/target")
def target(call: Call, query: Pair) -> pointing.Target:
    """The rays to a target, its cover, and the odds of each attack on it."""
    return pointing.target(call.look, query.shooter, query.target)


@route("GET", "/api/preview")
def preview(call: Call, query: Written) -> Preview:
    """The odds of an action that is still being put together, or what is wrong with it."""
    area = None
    try:
        area = pointing.area(call.look, query.action)
        return Preview(odds(call.look.game, [query.action]), None, area)
    except EnfiladeError as error:
        return Preview(None, str(error), area)


@route("GET", "/api/way")
def way(call: Call, query: Destination) -> pointing.Way:
    """The path to a place, its cost, and the moves that take it."""
    reader = Reader(typed=True)
    through = reader.read(query.through.split(), Waypoints, "through")
    if reader.problems:
        raise InputError(*reader.problems)
    return pointing.way(call.look, query.fighter, (query.x, query.y), through)


@route("GET", "/api/bands")
def bands(call: Call, query: Someone) -> list[pointing.Band]:
    """The others by their distance from one fighter, in the game's words."""
    return pointing.bands(query.look(call), query.fighter)


@route("GET", "/api/fighter", gm=True)
def fighter(call: Call, query: Someone) -> Stated:
    """What can be edited of a fighter, with the present values."""
    look = query.look(call)
    sheet = forms.sheet(look.encounter)
    if not query.draft:
        keys = tuple(field for field in sheet.keys if field.key not in _OF_AN_ENTRY)
        sheet = replace(sheet, keys=keys)
    one = look.fighter(look.fight(), query.fighter)
    rounds = {arm.weapon.name: (arm.loaded, arm.spare) for arm in (*one.stowed, one) if arm.weapon}
    return Stated(sheet, _values(look.encounter, one, sheet), rounds)


def _values(encounter: Encounter, fighter: Any, sheet: forms.Sheet) -> dict[str, Any]:
    def held(holder: Any, fields: tuple[forms.Field, ...]) -> dict[str, Any]:
        keys = (field.key for field in fields if hasattr(holder, field.key))
        return {key: forms.shown_value(getattr(holder, key)) for key in keys}

    members = members_of(encounter.document.get("fighters", []), encounter.ruleset)
    table: Any = next((one.table for one in members if one.name == fighter.name), {})
    return (
        {key: value_of(table, key) for key in ROLE_KEYS}
        | held(fighter, sheet.keys)
        | held(fighter.frame, sheet.keys)
        | {
            "at": fighter.at if encounter.placed else None,
            "weapon": fighter.weapon.name if fighter.weapon else None,
            "carries": [stowed.weapon.name for stowed in fighter.stowed],
            "armour": fighter.armour.name or fighter.armour.value,
            "plan": [step.text for step in fighter.plan],
            "stats": held(fighter.stats, sheet.stats),
            "status": held(fighter, sheet.status),
        }
    )
