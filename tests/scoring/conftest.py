import pytest

from scoring import hosting
from tests.tables import FakeHost, sit


@pytest.fixture
def host(monkeypatch):
    fake = FakeHost()
    monkeypatch.setattr(hosting, "host", fake)
    return fake


@pytest.fixture
def game(club):
    """Ana and Luis against Eva and Raúl, by Cuban rules."""
    return sit(club)


@pytest.fixture
def cup_game(club, host):
    return sit(club, host="cup")
