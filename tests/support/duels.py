"""Small fights for the solver, one or more in each ruleset."""

from tests.support.encounters import encounter


def _pair(ruleset, distance, ada, bo, *others, **sections):
    ada = {"name": "Ada", "side": "blue", "at": [0, 0], **ada}
    bo = {"name": "Bo", "side": "red", "at": [distance, 0], **bo}
    return encounter(ruleset, ada, bo, *others, **sections)


def last_round(**ada):
    """ease: a rifle with one round, at Score 12 and EF 3 against an unaware walker."""
    sniper = {"weapon": "battle-rifle", "loaded": 1, "spare": 0, "stats": {"firearms": 12}}
    walker = {"weapon": "pistol", "status": {"motion": "moving", "aware": False}}
    return _pair("ease", 200, sniper | ada, walker)


def pistols(ada=None, bo=None, *others, **sections):
    """victory: a good shot with a pistol, and an armoured enemy with an SMG in light cover."""
    shot = {"weapon": "medium-pistol", "stats": {"dexterity": 7, "shoot": 5}, "plan": ["precise"]}
    gunner = {
        "weapon": "smg",
        "armour": 2,
        "stats": {"dexterity": 6, "athletics": 6, "shoot": 4},
        "status": {"cover": "light"},
        "plan": ["snapshot burst=3"],
    }
    return _pair("victory", 25, shot | (ada or {}), gunner | (bo or {}), *others, **sections)


def frail(*others, **sections):
    """victory: one serious wound puts either down, and Bo is the faster."""
    ada = {"weapon": "heavy-revolver", "loaded": 2, "stats": {"resolve": 2, "shoot": 7}}
    bo = {"weapon": "light-pistol", "stats": {"resolve": 2, "wits": 8, "shoot": 6}}
    return _pair("victory", 18, ada, bo | {"plan": ["precise", "cautious"]}, *others, **sections)


def knife_and_pistol():
    """ranks: a thrown weapon, so that Ada has a reaction to choose."""
    ada = {"weapon": "pistol", "stats": {"shoot": "Good", "toughness": -3, "dodge": 1, "catch": 2}}
    bo = {"weapon": "throwing-knife", "stats": {"throw": "Superb", "toughness": -2}}
    return _pair(
        "ranks", 5, ada, bo, weapons={"throwing-knife": {"like": "throwing-knife", "rate": 1}}
    )


def quick_draw():
    """ease: both are aware, so an aim can be pre-empted."""
    gunman = {"weapon": "revolver", "stats": {"firearms": 14}, "status": {"wounds": 2}}
    return _pair("ease", 10, gunman, gunman, options={"initiative": "fixed"})


def carbines():
    """bands: a player's character against the GM's."""
    carbine = {"profile": "field-ranged", "harm": 2, "tags": ["Limited"]}
    ada = {"weapon": "carbine", "stats": {"attack": 2, "grit": 2}}
    bo = {"weapon": "carbine", "npc": True, "stats": {"grit": 2}}
    return _pair("bands", 30, ada, bo, weapons={"carbine": carbine})
