"""An import and a league's draw do their thinking before they take the lock."""

import datetime
from contextlib import contextmanager

import pytest
from django.core.management import call_command
from django.db import connection

from scoring.services.players import add_player
from scoring.services.results import set_totals
from tests.tables import ANYONE, sit
from tests.tournaments.event import ok
from tests.tournaments.old_games import read, sheet_of
from tournaments.engine.formats import round_robin
from tournaments.models import Tournament
from tournaments.queries.snapshot import Snapshot
from tournaments.services.club import imports
from tournaments.services.play import rounds

ROW = (datetime.date(2020, 1, 1), "Ana", "Luis", "Eva", "Raúl", 200, 90)
LEAGUE = {"format": "round-robin", "league": True}


@contextmanager
def calls_under_lock(owner, name):
    """Gives a list that says, for each call of the function, whether a transaction was open."""
    function, depth, calls = getattr(owner, name), len(connection.atomic_blocks), []

    def noted(*args):
        calls.append(len(connection.atomic_blocks) > depth)
        return function(*args)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(owner, name, noted)
        yield calls


def test_an_import_is_planned_once_and_before_the_lock_while_the_hall_plays(club):
    game, file = sit(club), read(club, [ROW])
    with calls_under_lock(imports, "plan_of") as plans:
        foreseen = imports.foresee(**file)
        set_totals(game=game, totals=[200, 90], edit=ANYONE)
        imports.run_import(user=None, foreseen=foreseen, **file)
    assert (plans, club.games.count()) == ([False], 2)


def test_a_player_added_meanwhile_is_not_added_twice(club, owner):
    file = read(club, [ROW])
    foreseen = imports.foresee(**file)
    ana = add_player(club=club, user=owner, name="Ana")
    imports.run_import(user=None, foreseen=foreseen, **file)
    assert (club.players.count(), ana.seats.count()) == (4, 1)


def test_a_game_finished_meanwhile_is_not_added_twice(club):
    game, file = sit(club), read(club, [(club.day_of(), *ROW[1:])])
    foreseen = imports.foresee(**file)
    set_totals(game=game, totals=[200, 90], edit=ANYONE)
    assert imports.run_import(user=None, foreseen=foreseen, **file).repeats == 1
    assert club.games.get().origin_row


@pytest.mark.django_db(transaction=True)
def test_the_command_reads_a_file_for_a_club_before_the_lock(club, tmp_path, monkeypatch):
    monkeypatch.setattr("tournaments.management.commands.import.open_data", lambda: None)
    (tmp_path / "games.csv").write_text(sheet_of([ROW]), "utf-8")
    with calls_under_lock(imports, "read") as readings:
        call_command("import", tmp_path / "games.csv", club=club.pk)
    assert (readings, club.games.count()) == ([False], 1)


def test_a_league_is_drawn_before_the_lock_and_not_read_again_for_each_round(event):
    snapshots = []
    for size in (4, 12):
        league = Tournament.objects.get(pk=event(size, LEAGUE).id)
        with (
            calls_under_lock(round_robin, "_round") as draws,
            calls_under_lock(Snapshot, "__init__") as readings,
        ):
            rounds.publish_round(league, None)
        assert draws == [False] * (size - 1)
        snapshots.append(len(readings))
    assert snapshots[0] == snapshots[1]


def test_a_league_is_drawn_again_if_someone_enters_before_the_lock(event):
    league = event(4, LEAGUE)

    def enter_late(step, done, total):
        if len(league.ids) == 4:
            ok(league.enter())

    rounds.publish_round(Tournament.objects.get(), None, progress=enter_late)
    assert Tournament.objects.get().matches.count() == 10


@pytest.mark.parametrize(
    ("size", "options"), [(5, {"legs": 2}), (9, {"groups": 2}), (6, {}), (6, {"rounds": 3})]
)
def test_a_league_has_the_rounds_that_would_be_drawn_one_by_one(event, size, options):
    def schedule(league):
        cup = event(size, LEAGUE | options | {"league": league})
        cup.set_round((1, 4))
        ok(cup.about(2, "sit-out"))
        while cup.post("rounds", {}).status_code < 300:
            pass
        return [{*map(frozenset, cup.pairs(number + 1))} for number in range(cup.state["rounds"])]

    at_once = schedule(league=True)
    assert len(at_once) >= 3
    assert at_once == schedule(league=False)
