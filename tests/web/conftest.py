from contextlib import ExitStack
from itertools import count

import pytest

import enfilade
from tests.support.serving import in_thread


@pytest.fixture
def serve(tmp_path):
    """Lay a table for an encounter or an example: `serve("crossroads")["blue"].act(...)`."""
    numbers = count()
    with ExitStack() as tables:

        def lay(encounter, **options):
            encounter = enfilade.load(encounter) if isinstance(encounter, str) else encounter
            save = tmp_path / f"{next(numbers)}.game"
            return tables.enter_context(in_thread(encounter, save, **options))

        yield lay
