"""Small ease fights for tests. Ada shoots at Bo, and by default no one rolls Initiative."""

import enfilade
from tests.support.encounters import encounter, real_dice


def ada(status=None, stats=None, **keys):
    """Firearms 10 and a pistol, so the chance to hit is ten times the Ease Factor."""
    keys = {"name": "Ada", "side": "blue", "at": [0, 0], "weapon": "pistol", **keys}
    return keys | {"status": status or {}, "stats": stats or {}}


def bo(status=None, stats=None, **keys):
    return ada(status, stats, **{"name": "Bo", "side": "red", "at": [10, 0], **keys})


def fight(*fighters, options=None, **sections):
    options = {"initiative": "fixed", **(options or {})}
    return encounter("ease", *(fighters or (ada(), bo())), options=options, **sections)


def game(*fighters, **sections):
    return real_dice(fight(*fighters, **sections))


def odds_on(subject, *verbs, target="Bo"):
    """The odds on a target of a row of Ada's actions."""
    return enfilade.odds(subject, [f"Ada: {verb}" for verb in verbs]).targets[target]


def percent(subject, *verbs):
    return 100 * odds_on(subject, *verbs).hit


def wall(material, x=9, **keys):
    """A map with one long wall between Ada and Bo."""
    return {"walls": [{"from": [x, -20], "to": [x, 20], "material": material, **keys}]}
