from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from enfilade.core import registry

NERVE = Path(__file__).with_name("nerve-1.0")


@pytest.fixture
def nerve(monkeypatch):
    """Install the example plug-in as the first release had it, and give its folder."""
    monkeypatch.syspath_prepend(NERVE)
    point = EntryPoint("nerve", "enfilade_nerve:Nerve", "enfilade.rulesets")
    monkeypatch.setitem(registry._entry_points(), "nerve", point)
    return NERVE
