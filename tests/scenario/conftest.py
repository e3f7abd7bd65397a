import pytest

from tests.promises.conftest import nerve  # noqa: F401 (a fixture)
from tests.support.scenarios import RULESETS


@pytest.fixture(params=RULESETS)
def ruleset(request):
    """Each bundled game, and the plug-in that was written before there were scenarios."""
    if request.param == "nerve":
        request.getfixturevalue("nerve")
    return request.param
