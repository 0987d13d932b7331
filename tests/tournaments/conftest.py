from functools import partial

import pytest

from tests.tournaments.event import Event


@pytest.fixture
def event(api, club):
    """`event(5, "knockout")`"""
    return partial(Event, api, club)
