"""A short, seeded run of the fuzz targets: no input ends in anything but an EnfiladeError."""

from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from enfilade import EnfiladeError
from fuzz.targets import AWKWARD, TARGETS, spliced

WORDS = st.sampled_from(AWKWARD) | st.text(max_size=6).map(str.encode) | st.binary(max_size=4)


@pytest.mark.parametrize("target", TARGETS.values(), ids=TARGETS)
def test_damaged_input_is_read_or_refused(target):
    seeds = target.seeds()
    # Damage to a seed that is refused anyway would never get far.
    target.run(seeds[0])

    @settings(max_examples=100, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(seeds), st.lists(st.tuples(st.integers(0, 5000), WORDS), max_size=3))
    def survives(data, edits):
        for place, word in edits:
            data = spliced(data, place, word)
        with suppress(EnfiladeError):
            target.run(data)

    survives()
