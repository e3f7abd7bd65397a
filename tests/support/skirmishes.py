"""Small fights for the simulator."""

from tests.support.encounters import encounter


def duel(ruleset="victory", ada=None, bo=None, sections=None, **both):
    """Two fighters 12 m apart. With no more said, victory's quick and deadly revolvers."""
    if ruleset == "victory":
        stats = {"dexterity": 7, "shoot": 6, "resolve": 3}
        both = {"weapon": "heavy-revolver", "plan": ["precise"], "stats": stats} | both
    return encounter(
        ruleset,
        {"name": "Ada", "side": "blue", "at": [0, 0]} | both | (ada or {}),
        {"name": "Bo", "side": "red", "at": [12, 0]} | both | (bo or {}),
        **(sections or {}),
    )


def near(count, fights, chance, errors=4):
    """Whether a count is within so many standard errors of what its chance leads one to expect."""
    return abs(count - fights * chance) <= errors * (fights * chance * (1 - chance)) ** 0.5
