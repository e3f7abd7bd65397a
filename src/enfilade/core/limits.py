"""The sizes past which input is refused at once."""

from enfilade.geometry.layout import MOST_WALLS

ENCOUNTER_BYTES = 5_000_000
IMPORT_BYTES = 200_000_000
FIGHTERS = 500
GROUPS_OF_A_FIGHTER = 20
WALLS = MOST_WALLS
DICE_IN_A_ROLL = 100
NESTING = 50
