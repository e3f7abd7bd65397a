"""`enfilade check`."""

from enfilade.app.opening import open_whole
from enfilade.app.queries import position
from enfilade.cli.options import FileOrGame, Json, Settings, command_app
from enfilade.cli.terminal.output import print_json, say
from enfilade.core.errors import InputError
from enfilade.core.events import counted

app = command_app()


@app.command()
def check(file: FileOrGame, settings: Settings = None, as_json: Json = False) -> None:
    """Check an encounter or a saved game, and list every problem and warning."""
    try:
        subject = open_whole(file, settings)
    except InputError as error:
        if as_json:
            print_json({"ok": False, "problems": error.problems, "warnings": []})
        raise
    encounter, _ = position(subject)
    overridden, warnings = sorted(encounter.overridden), encounter.warnings
    if as_json:
        print_json({"ok": True, "problems": [], "warnings": warnings, "overridden": overridden})
        return
    fighters, sides = (
        counted(len(encounter.names), "fighter"),
        counted(len(encounter.sides), "side"),
    )
    for warning in warnings:
        say(f"warning: {warning}", "yellow")
    verdict = counted(len(warnings), "warning") if warnings else "no problems"
    say(f"{file}: {verdict}. {encounter.name} ({encounter.ruleset.name}), {fighters} on {sides}.")
    if overridden:
        say(f"Overridden rules: {', '.join(overridden)}")
