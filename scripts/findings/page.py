"""What a finding is made of, and the page that findings make."""

import re
import textwrap
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from drawing import Plot, draw

from enfilade.core.registry import find_ruleset
from enfilade.formats.encounter.building import build
from enfilade.formats.writing import write_all

INTRODUCTION = """\
The rule pages make claims about their own dice, and raise questions that they cannot answer. This
page puts them to `odds` and [`solve`](solver.md). Every chance is exact, and rounded only for
print. The figures, the verdicts and the plots are all written by `python scripts/findings`, so
change the script, not the page. A finding holds for the fighters that it describes; where it rests
on a house ruling, a table with other numbers may find otherwise."""
EVEN = Fraction(1, 2)


class Finding(NamedTuple):
    question: str
    verdict: str
    """A few words, chosen by the numbers."""
    body: Sequence[str]
    """Paragraphs and tables."""
    rests_on: Sequence[str]
    """The rules that matter most, each with the part of it that is a house ruling."""
    plot: Plot | None = None


def duel(ruleset, metres, ada, bo, *others, **sections):
    """Ada, and Bo at this distance on an open field."""
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], **ada}
    bo = {"name": "Bo", "side": "red", "at": [metres, 0], **bo}
    return build({"ruleset": ruleset, "fighters": [ada, bo, *others], **sections}, "findings")


def percent(chance) -> str:
    if chance in (0, 1):
        return f"{int(chance) * 100}%"
    return "<0.1%" if chance < 0.001 else ">99.9%" if chance > 0.999 else f"{float(chance):.1%}"


def span(chances: Iterable) -> str:
    chances = list(chances)
    return " to ".join(dict.fromkeys([percent(min(chances)), percent(max(chances))]))


def listed(words: Iterable) -> str:
    *first, last = [*map(str, words)] or ["none"]
    return f"{', '.join(first)} and {last}" if first else last


def runs(numbers: Iterable[int]) -> str:
    """Ascending numbers as in "1 to 3 and 7"."""
    groups = groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in group] for _, group in groups)
    return listed(f"{one[0]} to {one[-1]}" if one[1:] else one[0] for one in spans)


def verdict(tests: Iterable[bool], always="Yes", sometimes="Partly", never="No") -> str:
    tests = list(tests)
    return always if all(tests) else sometimes if any(tests) else never


def best_of(solution) -> list[str]:
    """Every first action that is as good as the best, without its actor and target."""
    top = solution.choices[0].value
    best = (choice.action for choice in solution.choices if choice.value == top)
    return [re.sub(r"^Ada: | (Bo|Cy)\b", "", action) for action in best]


def table(headings: Sequence, rows: Iterable[Sequence]) -> str:
    def line(cells):
        shown = (percent(cell) if isinstance(cell, Fraction) else str(cell) for cell in cells)
        return "| " + " | ".join(shown) + " |"

    return "\n".join([line(headings), "|---" * len(headings) + "|", *map(line, rows)])


def write_page(folder: Path, chapters: dict[str, list[Finding]]) -> None:
    summary = (
        (f"`{ruleset}`", f"[{one.question}](#{_anchor(one.question)})", one.verdict)
        for ruleset, findings in chapters.items()
        for one in findings
    )
    parts = [
        "# What the numbers say",
        INTRODUCTION,
        table(["Rules", "Question", "Answer"], summary),
    ]
    files: dict[Path, bytes | str] = {}
    for ruleset, findings in chapters.items():
        parts.append(f"## {ruleset}")
        for finding in findings:
            first, *rest = finding.body
            parts += [f"### {finding.question}", f"**{finding.verdict}.** {first}", *rest]
            if plot := finding.plot:
                image = f"images/findings-{plot.name}.png"
                files[folder / image] = draw(plot)
                parts.append(f"![{plot.title}]({image})")
            parts.append(_rests_on(ruleset, finding.rests_on))
    wrapped = (part if part[0] in "|#!" else _wrapped(part) for part in parts)
    files[folder / "findings.md"] = "\n\n".join(wrapped) + "\n"
    (folder / "images").mkdir(parents=True, exist_ok=True)
    write_all(files, force=True)


def _wrapped(paragraph: str) -> str:
    return textwrap.fill(paragraph, 100, break_on_hyphens=False, break_long_words=False)


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _rests_on(ruleset: str, rules: Sequence[str]) -> str:
    """Sort the rules by the origin that the rule reference gives them."""
    rulebook = find_ruleset(ruleset).rulebook
    groups: dict[str, list[str]] = {"house": [], "parent": [], "source": []}
    for entry in rules:
        short_id, _, house_part = entry.partition(": ")
        rule = rulebook[short_id]
        words = f"`{rule.id}`" + f" ({house_part})" * bool(house_part)
        groups["house" if house_part else rule.origin].append(words)
    house = listed(groups["house"])
    parent = f" From the parent game, not the page: {listed(groups['parent'])}."
    return f"*House rulings that this rests on:* {house}." + parent * bool(groups["parent"])
