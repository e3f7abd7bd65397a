"""The sizes past which input is refused at once."""

ENCOUNTER_BYTES = 5_000_000
IMPORT_BYTES = 200_000_000
FIGHTERS = 500
WALLS = 50_000
DICE_IN_A_ROLL = 100
NESTING = 50
