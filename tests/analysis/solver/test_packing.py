from hypothesis import given
from hypothesis import strategies as st

from enfilade.analysis.solver.budget import Budget
from enfilade.analysis.solver.packing import Packer, Table

BASE = (((), None, False), ("Ada", 5, None), ("Bo", 5, None))
slots = st.tuples(st.integers(1, 2), st.integers(1, 2))
writes = st.dictionaries(slots, st.sampled_from([5, 6, None, "prone", (1, 2)]))


@given(st.lists(writes, max_size=8))
def test_equal_states_pack_to_equal_numbers_and_unpack_again(history):
    packer, packed, rows = Packer(BASE, Budget(1)), 0, [list(row) for row in BASE]
    seen = {BASE: 0}
    for written in history:
        wrote, flip = packer.change(written)
        packed = (packed | wrote) ^ flip
        for (row, field), value in written.items():
            rows[row][field] = value
        state = tuple(map(tuple, rows))
        assert packer.unpack(packed) == state
        assert seen.setdefault(state, packed) == packed


def test_a_result_kept_before_a_field_was_ever_written_is_not_reused_after():
    packer, table = Packer(BASE, Budget(1)), Table()
    table.keep(0, packer.mask([(1, 1)]), "five rounds")

    def after(written):
        wrote, flip = packer.change(written)
        return table.known.get((wrote ^ flip) & table.mask)

    assert after({(1, 1): 4}) is None
    assert after({(2, 1): 4}) == after({(1, 1): 5}) == "five rounds"
