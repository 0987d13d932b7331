"""Leagues, whose matches are played in any order."""

import datetime

import pytest

from scoring.models import Game
from tests.tournaments.event import ok
from tournaments.models import Tournament
from tournaments.services.play.rounds import date_rounds


@pytest.fixture
def league(event):
    league = event(4, {"format": "round-robin", "league": True})
    league.draw()
    return league


def date(club, **days_ago):
    today = club.day_of()
    dates = {
        int(name[1:]): None if days is None else today - datetime.timedelta(days=days)
        for name, days in days_ago.items()
    }
    date_rounds(tournament=Tournament.objects.get(), user=None, dates=dates)


@pytest.mark.slow
def test_coming_back_reopens_every_match_conceded(league, desk):
    league.beat(*next(pair for pair in league.pairs(3) if 1 not in pair))
    assert "rounds 1, 2, 3 become forfeits" in desk.get(f"/entrants/{league.ids[1]}/").text
    for action in ("withdraw", "return"):
        ok(league.about(1, action))
    assert league.row(1)["played"] == 0


@pytest.mark.slow
@pytest.mark.parametrize("by", ["date", "clock"])
def test_a_postponed_match_does_not_hold_the_hall_back(league, club, client, by):
    league.play_round(2)
    if by == "date":
        date(club, r1=14, r2=7, r3=0)
    else:
        ok(league.post("rounds/3/clock/start", {"minutes": 40}))
    for page in ("screen/", f"players/{league.ids[1]}/"):
        assert client.get(f"/t/{league.id}/{page}").context["round"].number == 3


@pytest.mark.slow
@pytest.mark.parametrize("corrected", [0, -7, None])
def test_games_follow_a_corrected_date(league, club, corrected):
    league.play_round(1)
    date(club, r1=365)
    date(club, r1=corrected)
    days = {game.day for game in Game.objects.filter(finished=True)}
    assert days == {club.day_of()}


@pytest.mark.slow
@pytest.mark.parametrize("days_ago", [None, 30, 10, -30])
@pytest.mark.parametrize("first_to_go", [0, 1])
def test_two_who_leave_both_forfeit_their_match_whatever_the_dates(
    league, club, days_ago, first_to_go
):
    if days_ago:
        date(club, r1=days_ago, r2=days_ago - 7, r3=days_ago - 14)
    pair = league.pairs(2)[0]
    for seed in (pair[first_to_go], pair[1 - first_to_go]):
        ok(league.about(seed, "withdraw"))
    assert (league.match(*pair)["finished"], league.match(*pair)["winner"]) == (True, None)
    assert [league.row(seed)["won"] for seed in pair] == [0, 0]
