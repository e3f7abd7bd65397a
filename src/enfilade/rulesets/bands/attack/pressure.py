"""Pressure and edge, as the lines of a roll."""

from collections.abc import Iterable, Iterator

from enfilade.kit import Modifier, Modifiers, total
from enfilade.rulesets.bands.model.conditions import is_seriously_hurt, is_suppressed, is_tracked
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


def _own_pressure(fight: Fight, fighter: Fighter) -> Iterator[Modifier]:
    if "rushing" in fighter.marks:
        yield pressure(fight, "rushing")
    if is_suppressed(fight, fighter):
        yield pressure(fight, "suppressed")
    if is_tracked(fighter):
        yield pressure(fight, "tracked")
    if is_seriously_hurt(fight, fighter):
        yield pressure(fight, "serious-wound")
    if fighter.pressure:
        yield Modifier("bands.pressure", -fighter.pressure, "carried pressure")


def pressure_on(fight: Fight, fighter: Fighter, more: Iterable[Modifier] = ()) -> Modifiers:
    """What weighs on any roll of the fighter's, and `more`, up to the limit."""
    lines = (*more, *_own_pressure(fight, fighter))
    most = fight.rules.pressure.most
    excess = -total(lines) - most
    if excess > 0:
        lines += (Modifier("bands.pressure", excess, f"pressure counts up to {most}"),)
    return tuple(line for line in lines if line.value)


def edge_of(fight: Fight, fighter: Fighter, more: Iterable[Modifier] = ()) -> Modifiers:
    lines = tuple(more)
    if "set-up" in fighter.marks:
        lines += (edge(fight, "set-up"),)
    if fight.scene.momentum == fighter.side:
        lines += (edge(fight, "momentum"),)
    most = fight.rules.edge.most
    excess = total(lines) - most
    if excess > 0:
        lines += (Modifier("bands.edge", -excess, f"edge counts up to {most}"),)
    return tuple(line for line in lines if line.value)


def stat_line(fighter: Fighter, stat: str) -> Modifier:
    return Modifier("bands.roll", getattr(fighter.stats, stat), stat)


def own_lines(fight: Fight, fighter: Fighter, stat: str, *more: Modifier) -> Modifiers:
    """Stat + edge − pressure."""
    return stat_line(fighter, stat), *edge_of(fight, fighter), *pressure_on(fight, fighter, more)


def defence_lines(fight: Fight, defender: Fighter, attackers: Modifiers = ()) -> Modifiers:
    """Defence − own pressure, with the attacker's edge and pressure turned round."""
    turned = (Modifier(line.rule, -line.value, f"attacker: {line.label}") for line in attackers)
    return stat_line(defender, "defence"), *pressure_on(fight, defender), *turned
