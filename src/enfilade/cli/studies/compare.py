"""`enfilade compare`."""

from fractions import Fraction
from typing import Annotated, Any

import typer

from enfilade.app.studies import comparing
from enfilade.app.studies.comparing import Comparison, OddsChange
from enfilade.cli.options import Json, Settings, command_app
from enfilade.cli.studies import sampling
from enfilade.cli.terminal.output import percent, print_json, say, show, table, text
from enfilade.core.errors import InputError
from enfilade.formats.encounter.loading import load
from enfilade.reports.sweep_output import spelled
from enfilade.reports.verdicts import played_by

app = command_app()
_MOST_CHANGES = 20
_LONGEST_VALUE = 36


@app.command()
@sampling.with_options
def compare(
    a: Annotated[str, typer.Argument(metavar="A", help="An encounter file, or an example.")],
    b: Annotated[str | None, typer.Argument(metavar="[B]", help="Another. Default: A.")] = None,
    change: Annotated[
        list[str] | None,
        typer.Option(metavar="PATH=VALUE", help="Like --set, but for B alone. May be repeated."),
    ] = None,
    odds: sampling.OddsOf = None,
    settings: Settings = None,
    as_json: Json = False,
    **options: Any,
) -> None:
    """Show side by side what a change does to the odds and to the wins.

    \b
      enfilade compare ambush.toml ambush-with-house-rules.toml
      enfilade compare crossroads --change rules.cover.vp.light=2
    """
    if b is None and not change:
        raise InputError("there is nothing to compare: name a second encounter, or add --change")
    before = load(a, settings or ())
    after = load(b or a, [*(settings or ()), *(change or ())])
    result, interrupted = sampling.watched(
        comparing.compare, options, before, after, odds=odds or ()
    )
    if as_json:
        print_json(result)
    else:
        _show_changes(result)
        _show_odds(result)
        _show_wins(result)
    if interrupted:
        raise typer.Exit(sampling.INTERRUPTED)


def _show_changes(result: Comparison) -> None:
    say(f"A: {result.a.name}    B: {result.b.name}", "bold")
    say()
    if not result.changes:
        say("The two encounters are the same.")
        return
    rows = ((c.path, _short(c.a), _short(c.b)) for c in result.changes[:_MOST_CHANGES])
    show(table(["Changed", "A", "B"], rows))
    if len(result.changes) > _MOST_CHANGES:
        say(f"and {len(result.changes) - _MOST_CHANGES:,} more; --json lists them all", "dim")


def _short(value: Any) -> str:
    words = "(not given)" if value is None else spelled(value)
    return words if len(words) <= _LONGEST_VALUE else words[: _LONGEST_VALUE - 1] + "…"


def _show_odds(result: Comparison) -> None:
    def cells(change: OddsChange, chance: str) -> list[str]:
        a, b = (getattr(risk, chance, None) for risk in (change.a, change.b))
        both = ["refused" if one is None else percent(one) for one in (a, b)]
        return [*both, "" if a is None or b is None or a == b else _points(b - a)]

    if result.odds:
        say()
        rows = (
            ["; ".join(one.actions), one.target, *cells(one, "hit"), *cells(one, "down")]
            for one in result.odds
        )
        show(table(["Exact odds", "On", ">Hit A", ">B", ">", ">Down A", ">B", ">"], rows))


def _show_wins(result: Comparison) -> None:
    a, b = result.a, result.b
    rows: list[list[object]] = []
    for side in a.chances | b.chances:
        shares = [percent(r.chances[side].value) if side in r.chances else "–" for r in (a, b)]
        rows.append([f"{side} wins", *shares])
        if gain := result.gains.get(side):
            chance = ": may be chance" * (gain.low <= 0 <= gain.high)
            span = f"{_points(gain.low)} to {_points(gain.high)}{chance}"
            rows[-1] += [_points(gain.value), text(span, "dim")]
    pairs = {"draw": (a.draw_chance.value, b.draw_chance.value)}
    for name in [name for name in a.fighters if name in b.fighters]:
        pairs[f"{name} down"] = (a.fighters[name].down.value, b.fighters[name].down.value)
    rows += [[label, percent(x), percent(y), _points(y - x)] for label, (x, y) in pairs.items()]
    rows.append(["rounds", f"{a.rounds.mean:.1f}", f"{b.rounds.mean:.1f}"])
    say()
    fights = " and ".join(dict.fromkeys(f"{run.fights:,}" for run in (a, b)))
    show(table([f"{fights} fights, seed {a.seed}", ">A", ">B", ">Points", "95% interval"], rows))
    say(played_by(a.players | b.players), "dim")


def _points(change: Fraction | float) -> str:
    return f"{float(change) * 100:+.1f}".replace("-0.0", "+0.0").replace("-", "−")
