"""Taking the last day off the totals gives what adding up the earlier days would."""

import datetime
from random import Random

import pytest

from tests.tournaments.old_games import bring
from tournaments.engine.rating import rate
from tournaments.models import Season
from tournaments.queries.records.movement import rating_changes
from tournaments.queries.records.seasons import SeasonTables
from tournaments.queries.records.snapshot import ClubSnapshot

NAMES = ["Ana", "Luis", "Eva", "Raúl", "Zoe", "Olga", "Pepe"]
DAYS = [datetime.date(2020, 1, day) for day in (1, 8, 15, 22)]


@pytest.fixture
def club(club):
    rng = Random(4)
    bring(club, [(day, *rng.sample(NAMES, 4), 200, rng.randrange(199)) for day in DAYS * 6])
    club.refresh_from_db()
    return club


@pytest.mark.parametrize("criteria", [["wins", "head_to_head", "buchholz"], ["average"]])
@pytest.mark.parametrize("table", ["players", "pairs"])
def test_moves_are_from_the_table_of_the_previous_day_of_play(club, criteria, table):
    def until(end):
        season = Season(club=club, start=DAYS[0], end=end, criteria=criteria, min_games=6)
        return SeasonTables(season)

    now = until(DAYS[2] + datetime.timedelta(3))
    was = {line.who: line.place for line in getattr(until(DAYS[1]), table) if line.place}
    gains = {
        line.who: was[line.who] - line.place for line in getattr(now, table) if line.who in was
    }
    assert now.last_day == DAYS[2]
    assert (
        getattr(now, f"{table}_moves") == {who: gain for who, gain in gains.items() if gain} != {}
    )


def test_a_ratings_change_is_that_of_the_last_day(club):
    snapshot = ClubSnapshot(club)
    before = rate((game.sides, game.winner) for game in snapshot.results if game.day < DAYS[-1])
    assert rating_changes(snapshot.results, snapshot.ratings) == {
        player: rating.points - before.of(player).points
        for player, rating in snapshot.ratings.now.items()
    }
