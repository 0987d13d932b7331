"""Seasons, records and ratings follow the day of play, not the day of typing."""

import datetime
from dataclasses import replace
from datetime import date, time

import pytest

from scoring.engine.presets import PRESETS
from scoring.errors import BadInput, Conflict, Stale
from scoring.models import Game, Seat
from scoring.queries.listing import games_of_club
from scoring.services import days
from scoring.services.editing import Edit
from scoring.services.games import build_game, play_again, seat_by_name
from scoring.services.quick import claim, start_quick_game
from scoring.services.results import set_totals
from scoring.services.writing import writing
from tests.moments import clock_at
from tests.tables import ANYONE, FOUR, WITH_REASON, played, reread, sit, won
from tests.tournaments.event import ok
from tournaments.engine.rating import rate
from tournaments.models import Season, Tournament
from tournaments.queries.days import days_by_round
from tournaments.queries.records.nights import NightSnapshot
from tournaments.queries.records.seasons import SeasonTables
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.queries.settings import settings_of
from tournaments.services.club import nights
from tournaments.services.event.settings import change_settings
from tournaments.services.play.rounds import date_rounds

CUBAN = PRESETS["cuban"]
THURSDAY, FRIDAY, SATURDAY = (date(2025, 1, 30) + datetime.timedelta(n) for n in range(3))
LEAGUE = {"format": "round-robin", "league": True}


def at(day, hour="12:00"):
    """On Havana's wall, in winter."""
    return clock_at(f"{day}T{hour}-05:00")


def sheet(club, day, totals=(200, 100), hour=None):
    with writing(club):
        game, seats = build_game(club=club, rules=CUBAN, sides=seat_by_name(club, CUBAN, FOUR))
        days.date_game(game, day, hour)
        game.save()
        Seat.objects.bulk_create(seats)
    return set_totals(game=game, totals=totals, edit=ANYONE)


def live(club):
    return set_totals(game=sit(club), totals=[200, 100], edit=ANYONE)


def season(club, start, end, **more):
    club.refresh_from_db()
    return SeasonTables(Season(club=club, start=start, end=end, **more))


def january_and_february(club):
    return season(club, date(2025, 1, 1), FRIDAY).games, season(club, SATURDAY, date.max).games


def in_order(club):
    club.refresh_from_db()
    return [result.id for result in club_snapshot(club).results]


def begin(club, **more):
    return nights.start_night(club=club, user=None, rules=CUBAN, method="lot", tables=1, **more)


def games_of(night):
    night.refresh_from_db()
    return NightSnapshot(night).games


def test_fridays_sheets_copied_on_saturday_count_on_friday_and_are_rated_first(club):
    with at(SATURDAY, "09:00"):
        saturdays = live(club)
    with at(SATURDAY, "15:00"):
        fridays = [sheet(club, FRIDAY, (n, 200)) for n in range(3)]
    assert january_and_february(club) == (3, 1)
    assert in_order(club) == [game.pk for game in (*fridays, saturdays)]
    assert list(games_of_club(club)) == [saturdays, *reversed(fridays)]
    snapshot = club_snapshot(club)
    sides = snapshot.results[0].sides
    assert snapshot.ratings.now == rate((sides, winner) for winner in (2, 2, 2, 1)).now


def test_hours_order_a_days_games(club):
    late, unknown, early = (sheet(club, FRIDAY, hour=h) for h in (time(22), None, time(0)))
    assert in_order(club) == [early.pk, late.pk, unknown.pk]
    assert [reread(game).hour for game in (early, late, unknown)] == [time(0), time(22), None]


def test_a_day_is_changed_once_with_a_line_of_history(club, owner, client):
    with at(SATURDAY):
        game = live(club)
    assert january_and_february(club) == (0, 1)
    edit = Edit(owner, reason="From the pile", revision=game.revision, key="k")
    for _twice in range(2):
        moved = days.change_day(game=game, day=FRIDAY, edit=edit)
    assert (moved.revision, january_and_february(club)) == (game.revision + 1, (1, 0))
    same = days.change_day(game=game, day=FRIDAY, hour=moved.hour, edit=ANYONE)
    assert same.revision == moved.revision
    with pytest.raises(Stale):
        days.change_day(game=game, day=THURSDAY, edit=Edit(owner, revision=game.revision))
    client.force_login(owner)
    for path in (game.get_absolute_url(), f"/clubs/{club.pk}/history/"):
        assert client.get(path).text.count("changed from 2025-02-01 to 2025-01-31") == 1


def test_an_impossible_day_is_refused_and_an_unlikely_one_is_odd(club):
    with pytest.raises(BadInput, match="from 1900") as refusal:
        days.change_day(game=live(club), day=date(26, 1, 31), edit=ANYONE)
    assert refusal.value.field == "date"
    with at(FRIDAY):
        odd = [days.is_odd(club, day) for day in (THURSDAY, FRIDAY, SATURDAY, date(2024, 1, 31))]
    assert odd == [False, False, True, True]


def test_a_quick_game_takes_its_day_and_night_from_the_club_that_keeps_it(club, owner):
    with at(FRIDAY, "21:00"):
        night = begin(club)
    with at(SATURDAY, "01:00"):
        game = start_quick_game(browser="phone")
        with pytest.raises(Conflict, match="no club"):
            days.change_day(game=game, day=FRIDAY, edit=ANYONE)
        game = claim(game=game, club=club, user=owner, sides=FOUR)
    assert (game.day, games_of(night)) == (FRIDAY, [game])


@pytest.fixture
def long_night(club):
    """From 21:00 on January's last day to 02:00, with one game before midnight and three after."""
    with at(FRIDAY, "21:00"):
        night = begin(club)
        nights.arrive(night=night, names=[*FOUR[0], *FOUR[1]])
        live(club)
    with at(SATURDAY, "00:30"):
        assert days.today(club) == FRIDAY
        nights.seat_tables(night=night, method="lot")
        game = set_totals(game=night.games.get(finished=False), totals=[0, 200], edit=ANYONE)
        played(play_again(game=game), won(1, 100), won(1, 100))
        live(club)
    with at(SATURDAY, "02:00"):
        nights.close_night(night=night, user=None)
        assert days.today(club) == SATURDAY
    return night


def test_a_night_past_midnight_is_all_on_the_day_that_it_began(club, long_night):
    assert january_and_february(club) == (4, 0)
    assert {line.days for line in season(club, date.min, date.max).players} == {1}
    assert [game.hour for game in games_of(long_night)] == [time(21), *[time(0, 30)] * 3]


def test_an_hour_past_a_nights_midnight_comes_after_its_evening(club, long_night):
    game = sheet(club, FRIDAY, hour=time(0, 10))
    assert (in_order(club).index(game.pk), reread(game).hour) == (1, time(0, 10))


def test_a_nights_games_follow_it_to_another_day(club, long_night):
    games = games_of(long_night)
    assert nights.change_night(night=long_night, user=None, day=SATURDAY, tables=1)
    assert (january_and_february(club), games_of(long_night)) == ((0, 4), games)
    assert season(club, date.min, FRIDAY).players == []


def test_fridays_sheets_are_in_fridays_night_and_not_in_the_one_under_way(club, long_night):
    with at(SATURDAY, "21:00"):
        tonight = begin(club)
        copied, forgotten, tonights = sheet(club, FRIDAY), live(club), sheet(club, SATURDAY)
        days.change_day(game=forgotten, day=FRIDAY, edit=ANYONE)
        sheet(club, THURSDAY)
    assert (games_of(long_night)[4:], games_of(tonight)) == ([copied, forgotten], [tonights])


def test_a_night_made_afterwards_has_its_days_sheets_but_not_todays_games(club):
    with at(SATURDAY, "10:00"):
        earlier, thursdays = sheet(club, FRIDAY), sheet(club, THURSDAY)
        night = begin(club, day=FRIDAY)
        later, todays = sheet(club, FRIDAY), live(club)
    assert (games_of(night), todays.day) == ([earlier, later], SATURDAY)
    # A slip, put right, does not carry off another day's sheets.
    for day in (THURSDAY, FRIDAY):
        nights.change_night(night=night, user=None, day=day, tables=1)
    assert (games_of(night), reread(thursdays).day) == ([earlier, later], THURSDAY)


def test_a_reopened_night_takes_in_what_was_played_meanwhile(club, long_night):
    with at(SATURDAY, "02:10"):
        game = live(club)
        nights.reopen_night(night=long_night, user=None)
    assert (reread(game).day, games_of(long_night)[-1]) == (FRIDAY, game)


def days_of(cup):
    by_round = days_by_round(Tournament.objects.get(pk=cup.id))
    return [[f"{day:%d/%m}" for day in by_round[number]] for number in sorted(by_round)]


def date_them(cup, **dates):
    by_number = {int(name[1:]): day for name, day in dates.items()}
    date_rounds(Tournament.objects.get(pk=cup.id), None, dates=by_number)


def test_a_knockout_typed_in_a_month_later_has_its_games_where_its_place_points_are(club, event):
    with at("2025-12-25"):
        cup = event(4, "knockout", date="2025-11-28")
        by_totals, by_hands = (Game.objects.get(pk=m["games"][0]) for m in cup.draw()["matches"])
        set_totals(game=by_totals, totals=[200, 0], edit=ANYONE)
        played(by_hands, won(1, 100), won(1, 100))
    with at("2025-12-30"):
        cup.finish()
    autumn = season(club, date(2025, 9, 1), date(2025, 11, 30), place_points=[10])
    winter = season(club, date(2025, 12, 1), date(2026, 2, 28), place_points=[10])
    assert (autumn.games, autumn.circuit[0].points, winter.games, winter.circuit) == (3, 10, 0, [])
    assert days_of(cup) == [["28/11"], ["28/11"]]


@pytest.mark.parametrize(
    ("stage", "written", "counted"),
    [
        (LEAGUE, "07/11 14/11 21/11", "07/11 14/11 21/11"),
        (LEAGUE, "08/11 09/11 22/11", "07/11 09/11 22/11"),
        (LEAGUE, "25/12 25/12 25/12", "07/11 07/11 07/11"),
        ("round-robin", "07/11 14/11 21/11", "07/11 14/11 21/11"),
        ("round-robin", "07/11 08/11 09/11", "07/11 07/11 07/11"),
        ("round-robin", "05/11 07/11 07/11", "05/11 07/11 07/11"),
    ],
)
def test_undated_rounds_fall_on_the_tournaments_date_unless_it_goes_on_for_weeks(
    event, stage, written, counted
):
    cup = event(3, stage, date="2025-11-07")
    for number, day in enumerate(written.split(), 1):
        with at(f"2025-{day[3:]}-{day[:2]}"):
            if stage != LEAGUE or number == 1:
                cup.draw()
            cup.play_round(number)
    assert days_of(cup) == [[day] for day in counted.split()]


def test_games_follow_the_date_of_their_round_or_of_the_last_before_it(event):
    cup = event(3, "round-robin", date="2025-11-07")
    played(Game.objects.get(pk=cup.draw()["matches"][0]["games"][0]), won(1, 100), won(1, 100))
    cup.finish()
    date_them(cup, r2=date(2025, 11, 8))
    assert days_of(cup) == [["07/11"], ["08/11"], ["08/11"]]
    date_them(cup, r1=date(2025, 11, 6), r2=None)
    assert days_of(cup) == [["06/11"]] * 3


def test_games_follow_the_tournaments_date(event, club):
    cup = event(2, "knockout")
    cup.finish()
    tournament = Tournament.objects.get()
    change_settings(tournament, None, settings=replace(settings_of(tournament), date=FRIDAY))
    assert january_and_february(club) == (1, 0)


@pytest.mark.parametrize("dated", ["before", "after"])
def test_a_postponed_game_keeps_its_own_day(event, dated):
    cup = event(4, LEAGUE, date="2025-11-07")
    game = Game.objects.get(pk=cup.draw()["matches"][0]["games"][0])
    if dated == "after":
        cup.play_round(1)
    days.change_day(game=game, day=date(2025, 11, 20), edit=ANYONE)
    cup.play_round(1)
    set_totals(game=game, totals=[200, 5], edit=WITH_REASON)
    date_them(cup, r1=date(2025, 11, 8))
    assert days_of(cup) == [["08/11", "20/11"]]
    assert "to 2025-11-20" in str(ok(cup.api.get(f"{cup.url}/history")))


def test_a_closed_tournaments_game_keeps_its_day(event):
    cup = event(2, "knockout")
    cup.finish()
    Tournament.objects.update(closed=True)
    with pytest.raises(Conflict, match="closed"):
        days.change_day(game=Game.objects.get(), day=FRIDAY, edit=ANYONE)
