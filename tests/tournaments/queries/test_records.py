import datetime

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.engine.codec import read_entry
from scoring.errors import Conflict
from scoring.models import Player
from scoring.services.results import set_forfeit, set_totals
from tests.lifelike import lifelike_club
from tests.moments import clock_at
from tests.tables import ANYONE, WITH_REASON, played, sit, won
from tests.tournaments.event import ok
from tournaments.engine.rating import rate
from tournaments.models import Season
from tournaments.queries.records.career import Career
from tournaments.queries.records.hands import hand_figures
from tournaments.queries.records.seasons import SeasonTables, all_time
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.services.club.anonymity import anonymize_player
from tournaments.services.club.merging import merge_players


def game(club, names, *totals, rules="cuban"):
    sides = [side.split() for side in names.split("|")]
    return set_totals(game=sit(club, rules, sides), totals=totals, edit=ANYONE)


def who(*names):
    return tuple(Player.objects.get(name=name).pk for name in names)


def book_of(club):
    club.refresh_from_db()
    return club_snapshot(club)


def test_a_players_record(club):
    for _ in range(3):
        game(club, "Ana Luis|Eva Raúl", 200, 0)
    for _ in range(3):
        game(club, "Ana Eva|Zoe Luis", 50, 200)
    game(club, "Zoe Eva|Ana Luis", 10, 200)
    set_forfeit(game=sit(club), absent=[1], edit=ANYONE)
    ana = Career(book_of(club), who("Ana"))
    assert (ana.count, ana.streak, ana.best_streak) == ({"won": 4, "lost": 3}, ("won", 1), 3)
    assert (ana.pollonas, ana.best_partner.name, ana.hardest_rival.name) == (
        {"won": 3},
        "Luis",
        "Luis",
    )
    pair = Career(book_of(club), who("Ana", "Luis"))
    assert [(each.name, each.won) for each in pair.rivals] == [("Eva / Raúl", 3), ("Eva / Zoe", 1)]


def test_figures_of_hands_say_how_many_games_they_rest_on(club):
    game(club, "Ana Luis|Eva Raúl", 200, 0)
    tranque = read_entry({"ending": "tranque", "pips": [4, 30, 20, 31]})
    played(sit(club), won(2, 130), tranque, won(1, 20), won(1, 120))
    played(sit(club), won(1, 100), won(1, 100))
    ana, all = hand_figures(book_of(club), who("Ana")), hand_figures(book_of(club))
    assert (ana.games, ana.games_with_endings, ana.tranques, ana.dominoes) == (2, 1, 1, 0)
    assert (ana.biggest.points, all.biggest.points, ana.comeback.points) == (120, 130, 130)
    assert hand_figures(book_of(club), who("Eva")).comeback is None


def test_ratings_follow_new_games_and_are_rebuilt_after_a_correction(club):
    first = game(club, "Ana Luis|Eva Raúl", 200, 0)
    [ana] = who("Ana")
    assert book_of(club).ratings.of(ana).points > 1500
    game(club, "Ana Eva|Luis Raúl", 200, 0)
    history = book_of(club).ratings.history[ana]
    assert history == rate((g.sides, g.winner) for g in book_of(club).results).history[ana]
    assert book_of(club).ratings.of(ana).provisional
    set_totals(game=first, totals=[0, 200], edit=WITH_REASON)
    assert book_of(club).ratings.history[ana][0] < 1500 < history[0]


def test_seeding_by_rating(club, event):
    cup = event(3, "knockout")
    game(club, "P3a P3b|P1a P1b", 200, 0)
    ok(cup.post("seed-by-rating"))
    assert [entrant["name"] for entrant in ok(cup.api.get(f"{cup.url}/entrants"))] == [
        "E3",
        "E2",
        "E1",
    ]


@pytest.mark.slow
def test_a_season_takes_its_days_by_the_clubs_wall_and_gives_points_for_places(club, event, api):
    with clock_at("2026-01-01T03:00Z"):
        game(club, "Ana Luis|Eva Raúl", 200, 0)
    event(3, "round-robin").finish()
    club.refresh_from_db()
    old = Season(club=club, start=datetime.date(2025, 1, 1), end=datetime.date(2025, 12, 31))
    assert [line.who for line in SeasonTables(old).pairs[:1]] == [tuple(sorted(who("Ana", "Luis")))]
    assert SeasonTables(old).games == 1
    season = all_time(club)
    season.place_points, season.min_games = [10, 6], 2
    tables = SeasonTables(season)
    assert [line.place for line in tables.players] == [1, 1, 3, 3, 5, 5, *[None] * 4]
    assert [(row.place, row.name, row.points) for row in tables.circuit[::2]] == [
        (1, "P1a", 10),
        (3, "P2a", 6),
        (5, "P3a", 0),
    ]
    assert ok(api.get(f"clubs/{club.pk}/tables?end=2025-12-31"))["pairs"][0]["players"] == [
        "Ana",
        "Luis",
    ]


def test_games_of_three_count_against_the_best_of_the_rest(club):
    game(club, "Ana|Eva|Zoe", 100, 60, 20, rules={"preset": "double-six-solo", "players": 3})
    club.refresh_from_db()
    rows = [line.row.tally for line in SeasonTables(all_time(club)).players]
    assert [(row.won, row.lost, row.difference) for row in rows] == [
        (1, 0, 40),
        (0, 1, -40),
        (0, 1, -80),
    ]


@pytest.mark.slow
def test_queries_do_not_grow_with_the_club(club, client):
    counts = []
    for size in (1, 12):
        for number in range(size):
            played(sit(club, sides=[["Ana", f"A{number}"], ["Eva", f"E{number}"]]), won(1, 200))
        with CaptureQueriesContext(connection) as queries:
            for path in ("records/", f"players/{who('Ana')[0]}/", "games/", ""):
                assert client.get(f"/clubs/{club.pk}/{path}").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_merging_joins_the_games_of_two_who_never_met(club):
    game(club, "Pepe Luis|Eva Raúl", 200, 0)
    game(club, "José Luis|Eva Raúl", 200, 0)
    pepe, jose, eva = who("Pepe", "José", "Eva")
    with pytest.raises(Conflict, match="two people"):
        merge_players(club=club, user=None, player_id=pepe, into_id=eva)
    assert merge_players(club=club, user=None, player_id=pepe, into_id=jose).values["kept"] == jose
    assert Career(book_of(club), (jose,)).count == {"won": 2}


def test_an_anonymized_name_is_nowhere_in_the_club(owner, client):
    club = lifelike_club(owner)
    game(club, "O'Neill-Díaz Luis|Eva Zoe", 200, 0)
    anonymize_player(club=club, user=owner, player_id=who("O'Neill")[0])
    client.force_login(owner)
    everything = client.get(f"/clubs/{club.pk}/export.json").getvalue().decode()
    assert everything.count("O'Neill") == everything.count("O'Neill-Díaz") == 1
    assert '/ Anonymous 1"' in everything


def test_a_leagues_rounds_are_dated_a_week_apart(event, client, owner):
    cup = event(4, {"format": "round-robin", "league": True})
    cup.draw()
    client.force_login(owner)
    client.post(f"/t/{cup.id}/desk/dates/", {"round_1": "2027-01-05", "every": 7})
    assert "Jan. 19, 2027" in client.get(f"/t/{cup.id}/rounds/3/").text


@pytest.mark.slow
def test_totals_copied_late_count_on_the_day_of_their_round(event, client, owner, club):
    cup = event(4, {"format": "round-robin", "league": True})
    cup.draw()
    cup.play_round(1)
    client.force_login(owner)
    client.post(f"/t/{cup.id}/desk/dates/", {"round_1": "2025-06-01", "round_2": "2025-06-08"})
    cup.play_round(2)
    cup.play_round(3)
    days = [datetime.date(2025, 6, 1), datetime.date(2025, 6, 8), club.day_of()]
    assert [result.day for result in book_of(club).results] == sorted(days * 2)


@pytest.mark.slow
def test_points_for_a_place_go_to_all_who_played_for_it(event, api, club):
    cup = event(4, "knockout")
    cup.play(1)
    ok(api.put(f"entrants/{cup.ids[1]}/players", {"players": ["P1a", "Yoel"]}))
    cup.finish()
    season = all_time(club)
    season.place_points = [10, 6]
    points = {row.name: (row.points, row.events) for row in SeasonTables(season).circuit}
    assert [points[name] for name in ("P1a", "P1b", "Yoel", "P2a", "P4a")] == [
        *[(10, 1)] * 3, (6, 1), (0, 1),
    ]  # fmt: skip


def test_a_season_names_a_criterion_once_and_bounds_its_points(club, client, owner):
    client.force_login(owner)
    url = f"/clubs/{club.pk}/seasons/new/"
    typed = {"name": "2026", "start": "2026-01-01", "end": "2026-12-31"}
    typed |= {"min_games": 1, "min_pair_games": 1, "criterion_0": "wins", "criterion_2": "wins"}
    for points in ("1000", "1,000", "ten"):
        assert client.post(url, typed | {"place_points": points}).status_code == 422
    assert client.post(url, typed | {"place_points": "999, 0"}).status_code == 302
    assert Season.objects.values_list("criteria", "place_points").get() == (["wins"], [999, 0])
