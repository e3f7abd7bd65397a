from fractions import Fraction
from pathlib import Path

import enfilade
from enfilade.kit import check_conformance

ORCHARD = enfilade.load(Path(__file__).with_name("orchard.toml"))


def test_it_keeps_every_promise():
    check_conformance(ORCHARD)


def test_four_dice_in_the_open():
    # Each die misses two times in three, and Bo breaks on three or four close calls.
    bo = enfilade.odds(ORCHARD, ["Ada: shoot Bo"]).targets["Bo"]
    assert bo.hit == 1 - Fraction(2, 3) ** 4
    assert bo.down == Fraction(4 * 2 + 1, 81)
