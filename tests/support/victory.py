"""A victory duel to vary. Ada's goal is 12, and Bo's Get Down goal against bullets is 6."""

from tests.support.encounters import encounter

ADA = {
    "name": "Ada",
    "side": "blue",
    "at": [0, 0],
    "weapon": "smg",
    "stats": {"dexterity": 7, "shoot": 5},
}
BO = {
    "name": "Bo",
    "side": "red",
    "at": [10, 0],
    "weapon": "medium-pistol",
    "stats": {"dexterity": 6, "athletics": 6},
}


def duel(ada=None, bo=None, *others, **sections):
    return encounter("victory", ADA | (ada or {}), BO | (bo or {}), *others, **sections)


def extra(name, side="red", at=(11, 0), **keys):
    """A slow bystander with default stats."""
    return {"name": name, "side": side, "at": list(at), **keys}
