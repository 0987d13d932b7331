import pytest

from tests.tournaments.handover.installs import Installs, Network, Trip
from tournaments.install.backups import automatic
from tournaments.services.handover.calling import Line


@pytest.fixture
def network(db, monkeypatch):
    monkeypatch.setattr(Line, "_pool", network := Network(Installs()))
    # A backup is made by another connection, which cannot see a test's transaction.
    monkeypatch.setattr(automatic, "keep", lambda reason: f"{reason}.sqlite3")
    return network


@pytest.fixture
def trip(event, network):
    """Six pairs, still on the server."""
    return Trip(event(6, {"format": "swiss", "rounds": 4}), network)


@pytest.fixture
def away(trip):
    """On the laptop, where a round has been played and sent."""
    trip.take()
    with trip.on() as cup:
        cup.play(1)
    trip.send()
    return trip
