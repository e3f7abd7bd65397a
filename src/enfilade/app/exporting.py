"""Writing a game's fighters as a roster."""

from pathlib import Path

from enfilade.app.queries import Subject, position
from enfilade.core.errors import InputError
from enfilade.core.fight import AnyFight, Fight
from enfilade.core.presence import unmasked
from enfilade.formats.encounter.exporting import roster_of
from enfilade.formats.encounter.loading import Source
from enfilade.formats.summary import Summary
from enfilade.formats.writing import encounter_text, write_new
from enfilade.play.situation import find_side

_HEADING = """\
# A roster: fighters with no places. Name this file under `roster` in the next encounter, and give
# each of them a place there, in a [[fighters]] entry that has only `name` and `at`.
"""


def export_fighters(
    subject: Subject, output: Source, *, side: str | None = None, force: bool = False
) -> Summary:
    """Write the fighters, or one side's, as they now are, for another encounter's `roster`."""
    encounter, state = position(subject)
    roster = roster_of(encounter, state, find_side(encounter, side))
    if not roster["fighters"]:
        raise InputError(f"{encounter.source}: there are no fighters to export")
    write_new(Path(output), _HEADING + encounter_text(roster, encounter.source), force=force)
    fight: AnyFight = Fight(encounter, state)
    taken = []
    for fighter in (fight[entry["name"]] for entry in roster["fighters"]):
        with unmasked(fighter):
            taken.append(f"{fighter.name}: {encounter.ruleset.wounds(fight, fighter)}")
    taken += [f"{key}: {', '.join(table)}" for key, table in roster.items() if type(table) is dict]
    left_out = ["what lasts only a fight: places, plans, aim, cover and other conditions"]
    if encounter.overridden:
        left_out.append(f"house rules: {', '.join(sorted(encounter.overridden))}")
    return Summary(format="roster", taken=taken, left_out=left_out, written=[str(output)])
