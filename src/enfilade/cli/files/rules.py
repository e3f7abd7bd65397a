"""`enfilade rules`."""

from pathlib import Path
from typing import Annotated

import typer

from enfilade.app.opening import open_subject
from enfilade.app.queries import position
from enfilade.cli.options import Json, Settings, command_app
from enfilade.cli.terminal.output import print_json, say, show, table, text
from enfilade.core.encounter import Encounter
from enfilade.core.reading.names import match
from enfilade.core.registry import find_ruleset, ruleset_names
from enfilade.formats.encounter.building import build
from enfilade.formats.encounter.examples import example_paths
from enfilade.formats.encounter.settings import apply_settings
from enfilade.reports import reference
from enfilade.reports.story import OVERRIDDEN

app = command_app()


@app.command()
def rules(
    of: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[RULESET]...", help="A ruleset, or an encounter for its overrides."
        ),
    ] = None,
    markdown: Annotated[bool, typer.Option("--markdown", help="Print Markdown.")] = False,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """List a ruleset's verbs, rules and gear.

    A rule's origin is "source" (the game's page on ranged combat), "parent" (the wider game) or
    "house" (Enfilade's own ruling).
    """
    encounters = [_encounter(name, settings or []) for name in of or ruleset_names()]
    if as_json:
        print_json({"rules": [rule for one in encounters for rule in reference.rules(one)]})
    elif markdown:
        print(reference.markdown([one.ruleset.name for one in encounters]), end="")
    else:
        for encounter in encounters:
            _show_reference(encounter)


def _encounter(name: str, settings: list[str]) -> Encounter:
    is_file = Path(name).suffix or match(name, example_paths())
    if is_file and not match(name, ruleset_names()):
        return position(open_subject(name, settings))[0]
    return build(apply_settings({"ruleset": find_ruleset(name).name}, settings), name)


def _show_reference(encounter: Encounter) -> None:
    ruleset = encounter.ruleset
    say(f"{ruleset.name}: {ruleset.title}", "bold underline")
    rows = []
    for rule in reference.rules(encounter):
        summary = text(rule.summary)
        if rule.numbers:
            summary += text(f" {reference.figures(rule.numbers)}", "dim")
        rows.append((rule.id, rule.origin + OVERRIDDEN * rule.overridden, summary))
    for headings, entries in (
        (["Verb", "Does"], reference.verbs(ruleset)),
        (["Rule", "Origin", "Summary"], rows),
        (["Gear", "Figures"], reference.gear(ruleset)),
    ):
        show(table(headings, entries))
        say()
