"""The sizes past which input is refused at once."""

from enfilade.geometry.layout import MOST_WALLS

ENCOUNTER_BYTES = 5_000_000
IMPORT_BYTES = 200_000_000
FIGHTERS = 500
GROUPS_OF_A_FIGHTER = 20
WALLS = MOST_WALLS
PLACES = 200
OBJECTIVES = 100
TRIGGERS = 200
CONDITIONS = 20
"""In one `when`, `arrives` or `breaks`."""
SETTINGS = 50
"""In one trigger's `set`."""
SAID = 2_000
ROUNDS = 1_000
"""The most that a condition may count."""
DICE_IN_A_ROLL = 100
NESTING = 50
