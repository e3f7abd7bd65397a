"""`enfilade measure`."""

from typing import Annotated

import typer
from msgspec import UNSET

from enfilade.app.measure import Measurement, measure
from enfilade.app.opening import open_subject
from enfilade.cli.options import FileOrGame, Json, Settings, Side, command_app
from enfilade.cli.terminal import output
from enfilade.geometry.lengths import show

app = command_app()
_RAYS = {"clear": "o", "hidden": "░", "slowed": "▒", "stopped": "█"}


@app.command()
def command(
    file: FileOrGame,
    a: Annotated[str, typer.Argument(metavar="A", help="Who looks: a fighter, or a place X,Y.")],
    b: Annotated[str, typer.Argument(metavar="B", help="At whom: a fighter, or a place X,Y.")],
    side: Side = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Distance, sight and cover from A to B.

    Example: enfilade measure warehouse Bo Di
    """
    found = measure(open_subject(file, settings or ()), a, b, side=side)
    if as_json:
        output.print_json(found)
        return
    output.say(f"{found.a} → {found.b}", "bold")
    output.show(output.table(("", ""), _facts(found)))
    words = {word for row in found.silhouette for word in row}
    if len(words) > 1:
        output.say()
        key = [f"{glyph} {word}" for word, glyph in _RAYS.items() if word in words]
        for label, row in zip(("head", "", "", "feet"), found.silhouette, strict=True):
            rays = "".join(_RAYS[word] for word in row)
            output.say(f"{label:4}  {rays}   {key.pop(0) if key else ''}".rstrip())


def _facts(found: Measurement) -> list[tuple[str, object]]:
    distance = show(round(found.distance_m, 2))
    if found.cells is not UNSET:
        distance += f", {found.cells:g} cell{'s' * (found.cells != 1)}"
    shots = {"exposed": found.exposed, "slowed": found.slowed, "stopped": found.stopped}
    facts = {
        "distance": distance,
        "on foot": "no open way" if found.walk_m is None else show(round(found.walk_m, 2)),
        "line": "yes" if found.line else "no",
        "seen": f"{found.seen * 16} of 16 rays",
        "shots": ", ".join(f"{share * 16} {word}" for word, share in shots.items() if share),
        "visibility": found.visibility,
        "map": found.why,
        "cover": found.cover,
        "last seen": " and ".join(found.remembered),
    }
    return [(label, fact) for label, fact in facts.items() if fact]
