from functools import partial

import pytest

from tests.tournaments.league.season import Season


@pytest.fixture
def season(client, club, owner):
    client.force_login(owner)
    return partial(Season, client, club)
