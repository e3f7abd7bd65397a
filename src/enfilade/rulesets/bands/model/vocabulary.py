"""The game's words. Where order matters, they run from nearest, least or worst."""

from collections.abc import Iterable
from typing import Literal, get_args

Band = Literal["engaged", "near", "short", "long", "far", "beyond"]
BandWord = Literal[Band, "beyond-scene"]
Measure = Literal["metres", "cm", "inches"]
Category = Literal["step", "move", "rush", "sprint"]
Outcome = Literal["trouble", "unstable", "costly", "clean", "breakthrough"]
Era = Literal["ME", "IN", "MO", "PM", "ES", "FF"]
Scale = Literal["personal", "vehicle", "vessel", "orbital"]
CoverState = Literal["exposed", "under-fire", "concealed", "partial", "hard", "moving"]
Targeting = Literal["clear", "obscured", "concealed", "hidden", "locked", "spoofed"]
Resource = Literal["ready", "spent", "low", "empty", "overheated"]
Severity = Literal["minor", "serious", "severe"]
LockSource = Literal["sight", "heat", "drone", "blood", "mark"]
LockBreak = Literal["line", "smoke", "hard-cover", "jam", "ward", "drone-down"]
Intent = Literal["suppress", "sweep", "breach", "saturate", "flush"]
ThreatKind = Literal["orbital", "artillery", "sniper", "ritual"]
WayOut = Literal["shelter", "leave", "jam", "line", "ward", "spotter"]
Footing = Literal["difficult", "climbing", "swimming", "crawling", "vacuum", "zero-g", "unstable"]
Profile = Literal[
    "close-melee",
    "reach-melee",
    "thrown",
    "short-ranged",
    "field-ranged",
    "precision-ranged",
    "area-ranged",
    "artillery",
    "sensor-guided",
    "ritual",
    "vehicle",
]
Mark = Literal["pinned", "shot-at", "set-up", "rushing", "jammed", "warded", "shielded"]
"""What holds for a fighter until the end of their next exchange."""

# fmt: off
Means = Literal[
    # Range
    "charge", "lunge", "surprise", "position", "formation", "braced", "mount", "monster-reach",
    "gear", "talent", "magic", "setup", "elevation", "optics", "massed-fire", "guidance",
    "sensors", "spotter", "trace", "prepared", "crewed", "danger-close",
    "link", "place", "name", "offering", "focus", "condition", "aim",
    "set-up", "braced-line", "vehicle-mount", "special-gear", "excellent-position", "ritual-trace",
    "prepared-position", "directly-crewed", "dangerously-close", "visible-condition",
    # Cover and scale
    "flank", "breach", "weak-point",
    # Countermeasures and movement
    "smoke", "suppression", "shield", "jamming", "decoy", "speed", "angle", "shove", "ally",
    "footing",
    # Stealth and detection
    "cover", "darkness", "crowd", "terrain", "noise", "distraction", "stealth", "light",
    "glamour", "disguise", "hacking", "ward", "drone", "blood", "mark", "network",
]
"""What a tag, a talent, the map or `with=` can bring to an exchange."""
# fmt: on

BANDS: tuple[Band, ...] = get_args(Band)
CATEGORIES: tuple[Category, ...] = get_args(Category)
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)
RANK: dict[Band, int] = {band: rank for rank, band in enumerate(BANDS)}
SUCCESSES: frozenset[Outcome] = frozenset(OUTCOMES[2:])
AT_A_COST: frozenset[Outcome] = frozenset(OUTCOMES[:3])
MELEE: frozenset[Profile] = frozenset({"close-melee", "reach-melee"})
BURSTING = frozenset({"area", "breach"})
"""The tags that make a thrown weapon a grenade."""

LONG_FORMS: dict[Means, Means] = {
    "set-up": "setup",
    "braced-line": "braced",
    "vehicle-mount": "mount",
    "special-gear": "gear",
    "excellent-position": "position",
    "ritual-trace": "trace",
    "prepared-position": "prepared",
    "directly-crewed": "crewed",
    "dangerously-close": "danger-close",
    "visible-condition": "condition",
}
"""The conditions of range as the rule book words them, with the short word for each."""

_TITLES = {
    "beyond": "Beyond Scene",
    "clear": "Clear Line",
    "under-fire": "Exposed Under Fire",
    "partial": "Partial Cover",
    "hard": "Hard Cover",
    "moving": "Moving Cover",
    "unstable": "Unstable Result",
    "costly": "Costly Success",
    "clean": "Clean Success",
}


def title(word: str) -> str:
    """A word as the rule book prints it."""
    return _TITLES.get(word) or word.capitalize()


def band_named(word: BandWord) -> Band:
    return "beyond" if word == "beyond-scene" else word


def either(words: Iterable[str], joint: str = "or") -> str:
    *most, last = words
    return f"{', '.join(most)} {joint} {last}" if most else last
