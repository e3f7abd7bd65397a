"""Pressure and edge, as the lines of a roll."""

from enfilade.kit import Modifier, Modifiers, memoised, total
from enfilade.rulesets.bands.model.conditions import (
    is_marked,
    is_seriously_hurt,
    is_suppressed,
    is_tracked,
)
from enfilade.rulesets.bands.model.state import Fight, Fighter

PRESSURES = {
    "obscured": "Obscured target",
    "concealed": "Concealed target",
    "spoofed": "Spoofed target",
    "crowd": "target in a crowd",
    "friendly-risk": "allies in the blast",
    "moving-cover": "Moving Cover",
    "improvised": "improvised weapon",
    "rushing": "rushing",
    "suppressed": "suppressed",
    "spent": "weapon Spent",
    "overheated": "weapon Overheated",
    "overload": "overload",
    "tracked": "tracked by a lock",
    "serious-wound": "Serious wound",
    "melee-threat": "Engaged by a melee threat",
    "unguided": "guidance has failed",
    "blind": "firing blind at an area",
    "wrong-tool": "weapon not made for it",
    "contested": "contested by a veil or stealth",
    "firm-lock": "a firm lock",
    "guarded": "the approach is guarded",
}
EDGES = {
    "unseen": "attacking unseen",
    "set-up": "set up",
    "momentum": "momentum",
    "locked": "Locked target",
}


def pressure(fight: Fight, cause: str) -> Modifier:
    return Modifier("bands.pressure", -fight.rules.pressure.causes[cause], PRESSURES[cause])


def edge(fight: Fight, cause: str) -> Modifier:
    return Modifier("bands.edge", fight.rules.edge.causes[cause], EDGES[cause])


@memoised
def _own_pressure(fight: Fight, fighter: Fighter) -> Modifiers:
    holds = {
        "rushing": is_marked(fight, fighter, "rushing"),
        "suppressed": is_suppressed(fight, fighter),
        "tracked": is_tracked(fight, fighter),
        "serious-wound": is_seriously_hurt(fight, fighter),
    }
    lines = [pressure(fight, cause) for cause, held in holds.items() if held]
    lines.append(Modifier("bands.pressure", -fighter.pressure, "carried pressure"))
    return fight.itemised(tuple(lines))


@memoised
def pressure_on(fight: Fight, fighter: Fighter, more: Modifiers = (), /) -> Modifiers:
    """What weighs on any roll of the fighter's, and `more`, up to the limit."""
    lines = (*more, *_own_pressure(fight, fighter))
    most = fight.rules.pressure.most
    excess = -total(lines) - most
    if excess > 0:
        lines += (Modifier("bands.pressure", excess, f"pressure counts up to {most}"),)
    return _counting(fight, lines)


@memoised
def edge_of(fight: Fight, fighter: Fighter, lines: Modifiers = (), /) -> Modifiers:
    if is_marked(fight, fighter, "set-up"):
        lines += (edge(fight, "set-up"),)
    if fight.scene.momentum == fighter.side:
        lines += (edge(fight, "momentum"),)
    most = fight.rules.edge.most
    excess = total(lines) - most
    if excess > 0:
        lines += (Modifier("bands.edge", -excess, f"edge counts up to {most}"),)
    return _counting(fight, lines)


def _counting(fight: Fight, lines: Modifiers) -> Modifiers:
    return tuple(line for line in fight.itemised(lines) if line.value)


@memoised
def edge_and_pressure(
    fight: Fight, fighter: Fighter, edges: Modifiers, pressures: Modifiers
) -> Modifiers:
    return _counting(fight, edge_of(fight, fighter, edges) + pressure_on(fight, fighter, pressures))


def stat_line(fighter: Fighter, stat: str) -> Modifier:
    return Modifier("bands.roll", getattr(fighter.stats, stat), stat)


def own_lines(fight: Fight, fighter: Fighter, stat: str, *more: Modifier) -> Modifiers:
    """Stat + edge − pressure."""
    return stat_line(fighter, stat), *edge_and_pressure(fight, fighter, (), more)


@memoised
def defence_lines(fight: Fight, defender: Fighter, attackers: Modifiers = ()) -> Modifiers:
    """Defence − own pressure, with the attacker's edge and pressure turned round."""
    turned = (Modifier(line.rule, -line.value, f"attacker: {line.label}") for line in attackers)
    return fight.itemised((stat_line(defender, "defence"), *pressure_on(fight, defender), *turned))
