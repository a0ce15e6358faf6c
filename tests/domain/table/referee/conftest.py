import pytest

from hardtack_rules.testing import assert_replays
from tests.domain.rulesets.desperate.support import mara


@pytest.fixture
def table():
    """Makes campaigns as `mara` does. Afterwards each reader's export must fold to their view."""
    games = []

    def make(*args, **numbers):
        games.append(mara(*args, **numbers))
        return games[-1]

    yield make
    for game in games:
        assert_replays(game)
