"""One self-contained HTML page of findings, plots and tables. It holds no script and no link."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape

from enfilade.analysis.simulation.results import Estimate, Simulation
from enfilade.core.reading.names import printable
from enfilade.reports import plots
from enfilade.reports.verdicts import verdicts

_MOST_BARS = 40
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #1c2530; background: #fff;
  max-width: 48rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: break-word }
h1 { margin-bottom: 0 } h2 { margin-top: 2rem; border-bottom: 1px solid #d5dbe1 }
img { width: 100%; margin: .75rem 0 } .aside { color: #55616e; margin-top: .25rem }
.wide { overflow-x: auto }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .6rem; text-align: right; border-bottom: 1px solid #e6eaee }
th:first-child, td:first-child { text-align: left }
"""


def simulation_report(result: Simulation) -> str:
    aside = sampled(result.fights, result.seed, result.round_limit)
    if not result.fights:
        return page(result.name, aside, verdicts(result), ())
    colours = plots.colours_of([*result.chances, "draw"])
    endings = {f"{side} wins": chance for side, chance in result.chances.items()}
    endings["draw"] = result.draw_chance
    likeliest = sorted(result.fighters, key=lambda name: -result.fighters[name].down.value)
    fates = {name: result.fighters[name] for name in likeliest[:_MOST_BARS]}
    rounds = {length: count / result.fights for length, count in result.rounds.counts.items()}
    losses = {
        side: {down: count / result.fights for down, count in enumerate(counts)}
        for side, counts in result.losses.items()
    }
    fighters = (
        (name, f.side, _with_interval(f.down), *(f"{mean:.2f}" for mean in means))
        for name, f in result.fighters.items()
        for means in [(f.fired, f.struck, f.friendly_hits)]
    )
    sections = [
        "<h2>Outcome</h2>",
        _bars("Who wins", endings, [colours[side] for side in (*result.chances, "draw")]),
        table(["Ended by", "Winner", "Fights"], causes_of(result)) if result.objectives else "",
        picture("Rounds in a fight", plots.histogram("How long it lasts", "Rounds", {"": rounds})),
        picture("Losses", plots.histogram("What it costs", "Fighters down at the end", losses)),
        "<h2>Fighters</h2>",
        _bars(
            "Chance of ending the fight down",
            {name: fate.down for name, fate in fates.items()},
            [colours[fate.side] for fate in fates.values()],
        ),
        table(["Name", "Side", "Down", "Rounds fired", "Times struck", "Friendly hits"], fighters),
    ]
    return page(result.name, aside, verdicts(result), sections)


def causes_of(result: Simulation) -> list[tuple[str, str, int]]:
    """What ended the fights, who won by it, and how often."""
    causes = [(one.name, one.side or "no one", one.fights) for one in result.objectives]
    fought_out = result.fights - result.out_of_time - sum(count for _, _, count in causes)
    others = [
        ("no enemies left", "", fought_out),
        ("the round limit", "no one", result.out_of_time),
    ]
    return causes + [cause for cause in others if cause[2]]


def sampled(fights: int, seed: int, rounds: int, each: str = "") -> str:
    return (
        f"Sampled by Enfilade: {fights:,} fights{each} with seed {seed}, "
        f"of at most {rounds} rounds. Intervals are 95%."
    )


def page(title: str, aside: str, findings: Iterable[str], sections: Iterable[str]) -> str:
    """`sections` is markup; everything else is text."""
    lines = [
        '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{_text(title)}</title>\n<style>{_STYLE}</style>",
        f'<h1>{_text(title)}</h1>\n<p class="aside">{_text(aside)}</p>',
        "<h2>Findings</h2>\n<ul>",
        *(f"<li>{_text(finding)}</li>" for finding in findings),
        "</ul>",
        *sections,
        "</html>\n",
    ]
    return "\n".join(lines)


def picture(description: str, chart: plots.Chart) -> str:
    data = b64encode(plots.render(chart, "svg")).decode()
    return f'<img alt="{_text(description)}" src="data:image/svg+xml;base64,{data}">'


def table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    def line(tag: str, cells: Sequence[object]) -> str:
        return "<tr>" + "".join(f"<{tag}>{_text(cell)}</{tag}>" for cell in cells) + "</tr>\n"

    body = "".join(line("td", row) for row in rows)
    return f'<div class="wide"><table>\n{line("th", headings)}{body}</table></div>'


def _bars(title: str, chances: dict[str, Estimate], colours: Sequence[str]) -> str:
    columns = zip(*((one.value, one.low, one.high) for one in chances.values()), strict=True)
    described = ", ".join(f"{name} {one.value:.0%}" for name, one in chances.items())
    chart = plots.bars(title, list(chances), colours, plots.Series(*columns))
    return picture(f"{title}: {described}", chart)


def _with_interval(chance: Estimate) -> str:
    return f"{chance.value:.1%} ({chance.low * 100:.1f}–{chance.high * 100:.1f})"


def _text(value: object) -> str:
    return escape(printable(str(value)))
