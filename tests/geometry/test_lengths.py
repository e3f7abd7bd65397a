import pickle
from fractions import Fraction

import pytest

from enfilade.geometry.lengths import Elevation, Length, show


@pytest.mark.parametrize(
    ("written", "metres"),
    [
        (3, "3"),
        (1.524, "1.524"),
        (1e-5, "0.00001"),
        ("45 ft", "13.716"),
        (" 45FEET ", "13.716"),
        ("45'", "13.716"),
        ("5 ft.", "1.524"),
        ('6"', "0.1524"),
        ("5' 6\"", "1.6764"),
        ("10 Yards", "9.144"),
        ("20\u00a0m", "20"),
        ("150cm", "1.5"),
        ("1000 km", "1000000"),
        (".5 metres", "0.5"),
        ("12", "12"),
    ],
)
def test_lengths_are_read_exactly(written, metres):
    assert Length.parse(written) == Fraction(metres)


@pytest.mark.parametrize(
    "written",
    [
        *(
            True,
            -1,
            "-2 m",
            float("nan"),
            float("inf"),
            "1001 km",
            "1e999999999 m",
            "9" * 5000,
            1e308,
        ),
        *("", "far", "3 parsecs", "1,5 m", "1/0", None, [1], pytest.param(10**5000, id="huge")),
    ],
)
def test_what_is_not_a_length_is_refused_briefly(written):
    with pytest.raises(ValueError, match="length") as caught:
        Length.parse(written)
    assert len(str(caught.value)) < 200


def test_only_an_elevation_may_be_negative():
    assert Elevation.parse("-10 ft") == Fraction("-3.048")


def test_a_length_is_a_fraction_as_a_key_and_through_pickling():
    length = pickle.loads(pickle.dumps(Length.parse(4.5)))
    assert {Fraction(9, 2): "found"}[length] == "found"
    assert (show(length), show(Length(20)), show(Length(0))) == ("4.5 m", "20 m", "0 m")


def test_a_length_is_whole_however_it_was_made():
    half = Length.from_float(0.5)
    assert (half.metres, hash(half)) == (0.5, hash(0.5))
    assert 0.25 < Length(1, 2) < 0.75
