"""`enfilade odds`."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Annotated

import typer

from enfilade.analysis.odds import Odds, TargetOdds
from enfilade.app import queries
from enfilade.app.opening import open_subject
from enfilade.cli.options import FileOrGame, Json, Settings, Side, command_app
from enfilade.cli.terminal.event_text import show_modifiers
from enfilade.cli.terminal.output import bar, percent, print_json, say, show, table
from enfilade.core.errors import InputError
from enfilade.core.parsing import split_action
from enfilade.play.log import plain

app = command_app()
_MOST_BARS = 14
_LONGEST_FRACTION = 24


@app.command()
def odds(
    file: FileOrGame,
    actions: Annotated[
        list[str], typer.Argument(metavar="ACTION...", help='Such as "Ada: snapshot Bo".')
    ],
    side: Side = None,
    settings: Settings = None,
    as_json: Json = False,
) -> None:
    """Work out the exact chances of actions taken in a row.

    Turn order is set aside, and no one else acts. With "?" for the verb, every legal attack is
    shown side by side.

    \b
      enfilade odds crossroads "Ada: precise Bo" "Cy: snapshot Bo"
      enfilade odds crossroads "Bo: ? Eve"
    """
    answer(open_subject(file, settings), actions, side, as_json)


def answer(
    subject: queries.Subject, actions: Sequence[str], side: str | None = None, as_json: bool = False
) -> None:
    phrase = split_action(actions[0])
    if phrase.verb != "?":
        result = queries.odds(subject, actions, side=side)
        print_json(result) if as_json else _show_odds(subject, result)
        return
    if len(actions) > 1 or phrase.actor is None or len(phrase.words) != 1 or phrase.keys:
        raise InputError('"?" takes a shooter and a target and nothing else, as in "Ada: ? Bo"')
    attacks = queries.attacks(subject, phrase.actor, phrase.words[0], side=side)
    print_json({"method": "exact", "attacks": attacks}) if as_json else _show_attacks(attacks)


def _show_odds(subject: queries.Subject, result: Odds) -> None:
    say(", then ".join(result.actions), "bold")
    if result.modifiers:
        say()
        show_modifiers(queries.position(subject)[0], plain(result.modifiers))
    for name, target in result.targets.items():
        say()
        who = f"{name} (bystander)" if target.bystander else name
        say(f"{who}: hit {_exactly(target.hit)}, down {_exactly(target.down)}", "bold")
        _show_wounds(target)
    show_unclaimed(result)
    say()
    for assumption in result.assumptions:
        say(assumption, "dim")


def _exactly(chance: Fraction) -> str:
    fraction = str(chance)
    shown = percent(chance)
    return f"{shown} ({fraction})" if 1 < len(fraction) <= _LONGEST_FRACTION else shown


def _show_wounds(target: TargetOdds) -> None:
    likeliest = sorted(target.wounds, key=target.wounds.__getitem__, reverse=True)[:_MOST_BARS]
    shown = {words: p for words, p in target.wounds.items() if words in (*likeliest, "down")}
    if len(shown) < len(target.wounds):
        shown["anything else"] = 1 - sum(shown.values(), Fraction())
    show(table(["", ">", ""], ((f"  {w}", percent(p), bar(p)) for w, p in shown.items())))


def show_unclaimed(result: Odds) -> None:
    if result.unclaimed:
        say()
        rows = (
            (claim.label, percent(claim.hit), f"{float(claim.gain) * 100:+.1f} points")
            for claim in result.unclaimed
        )
        show(table([f"Not yet claimed for {result.actions[0]}", ">Hit", ">Adds"], rows))


def risk_to_others(result: Odds) -> str:
    bystanders = ((name, target) for name, target in result.targets.items() if target.bystander)
    return ", ".join(f"{name} {percent(target.hit)}" for name, target in bystanders)


def _show_attacks(attacks: list[Odds]) -> None:
    if not attacks:
        say("There is no attack to make.")
        return
    rows = []
    for attack in attacks:
        named = [target for target in attack.targets.values() if not target.bystander]
        hits, downs = (
            " / ".join(percent(getattr(t, key)) for t in named) for key in ("hit", "down")
        )
        rows.append((attack.actions[0], hits, bar(named[0].hit, 16), downs, risk_to_others(attack)))
    risk = "Bystanders hit" * any(row[-1] for row in rows)
    show(table(["Action", ">Hit", "", ">Down", risk], rows))
    show_unclaimed(attacks[0])
    say()
    say(attacks[0].assumptions[0], "dim")
