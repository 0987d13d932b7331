"""Records that follow new games are those of a fresh build, for a fraction of the work."""

import datetime
import io
from copy import deepcopy
from itertools import count

import pytest
from django.db import transaction
from django.db.backends.utils import CursorWrapper
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openskill.models import PlackettLuce

from scoring.errors import Problem
from scoring.models import Club
from scoring.services.clubs import change_club
from scoring.services.days import change_day
from scoring.services.deleted_games import delete_game
from scoring.services.games import change_players
from scoring.services.players import add_player
from scoring.services.results import clear_result, set_forfeit, set_totals
from scoring.services.undoable import undo_change
from tests.tables import ANYONE, WITH_REASON, played, sit, won
from tests.tournaments.old_games import bring
from tournaments.install.backups.restoring import restore_backup
from tournaments.install.backups.saving import save_backup
from tournaments.models import Season, Tournament
from tournaments.queries import right_of_way
from tournaments.queries.records import hands, past, seasons, tables
from tournaments.queries.records.career import Career, club_figures
from tournaments.queries.records.snapshot import ClubSnapshot
from tournaments.services.club import imports
from tournaments.services.club.merging import merge_players
from tournaments.services.play.rounds import date_rounds

NAMES = ["Ana", "Luis", "Eva", "Raúl", "Zoe"]
FIRST_DAY = datetime.date(2020, 1, 1)


def four(turn):
    return (NAMES[turn % 5 :] + NAMES[: turn % 5])[:: 1 if turn % 2 else -1][:4]


def old_games(number):
    return [(FIRST_DAY + datetime.timedelta(n), *four(n), 200, n % 7 * 20) for n in range(number)]


def everything(snapshot):
    """Each figure that a page can show, as plain values."""
    club, players = snapshot.club, sorted(snapshot.players, key=lambda pk: snapshot.name((pk,)))
    found = [snapshot.results, snapshot.ratings, club_figures(snapshot)]
    found.append(hands.hand_figures(snapshot))
    for who in (*zip(players[:3]), tuple(players[:2])):
        career = Career(snapshot, who)
        found += [career.games, career.count, career.partners, career.rivals, career.streak]
        found.append(hands.hand_figures(snapshot, who))
    part = Season(club=club, start=datetime.date(2020, 1, 3), end=datetime.date.max, min_games=3)
    part.with_tournaments, part.criteria = False, ["wins", "head_to_head", "buchholz"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(seasons, "club_snapshot", lambda club: snapshot)
        for season in map(seasons.SeasonTables, (seasons.all_time(club), part)):
            found += [season.games, season.players, season.pairs]
    return found


def fresh(club):
    """Added up in one go, with no past."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(past, "LATEST", 10**6)
        return everything(ClubSnapshot(club))


class Life:
    """What can happen at a club. Each action picks among its choices by a number."""

    def __init__(self, club, owner, league):
        self.pk, self.owner, self.league = club.pk, owner, league
        self.batches, self.numbers = [], count()

    @property
    def club(self):
        return Club.objects.get(pk=self.pk)

    def _game(self, n, **which):
        games = list(self.club.games.filter(**which).order_by("played_at", "pk"))
        if not games:
            raise Problem("There is no such game.")
        return games[n % len(games)]

    def begin(self, n):
        return sit(self.club, sides=[four(n)[:2], four(n)[2:]])

    def play(self, n):
        set_totals(game=self.begin(n), totals=[200, n * 10][:: n % 2 or -1], edit=ANYONE)

    def play_many(self, n):
        for more in range(5):
            self.play((n + more) % 20)

    def play_by_hand(self, n):
        played(self.begin(n), won(2, 50 + n % 3), won(1, 100), won(1, 100 + n % 2))

    def play_alone(self, n):
        rules = {"preset": "double-six-solo", "players": 3}
        game = sit(self.club, rules, [[name] for name in four(n)[:3]])
        set_totals(game=game, totals=[100, n, 40], edit=ANYONE)

    def finish(self, n):
        set_totals(game=self._game(n, finished=False), totals=[n, 200], edit=WITH_REASON)

    def correct(self, n):
        set_totals(game=self._game(n, finished=True), totals=[abs(n), 210], edit=WITH_REASON)

    def clear(self, n):
        clear_result(game=self._game(n, finished=True), edit=WITH_REASON)

    def forfeit(self, n):
        set_forfeit(game=self._game(n), absent=[1], edit=WITH_REASON)

    def delete(self, n):
        delete_game(game=self._game(n), edit=WITH_REASON)

    def back_date(self, n):
        day, guest = FIRST_DAY + datetime.timedelta(n), f"Guest {next(self.numbers)}"
        self.batches.append(bring(self.club, [(day, guest, *four(n)[:3], 200, n)]))

    def change_day(self, n):
        day = FIRST_DAY + datetime.timedelta(n) if n % 4 else self.club.day_of()
        hour = datetime.time(n) if n % 3 else None
        change_day(game=self._game(n), day=day, hour=hour, edit=ANYONE)

    def undo_import(self, n):
        for batch in self.batches[-1:]:
            imports.undo_import(batch=batch, user=None)

    def add_player(self, n):
        add_player(club=self.club, user=self.owner, name=f"New {next(self.numbers)}")

    def merge(self, n):
        players = list(self.club.players.values_list("pk", flat=True))
        kept = add_player(club=self.club, user=self.owner, name=f"Al {next(self.numbers)}")
        gone = players[n % len(players)]
        merge_players(club=self.club, user=None, player_id=gone, into_id=kept.pk)

    def undo(self, n):
        for line in self.club.changes.filter(values__has_key="undo")[:1]:
            undo_change(club=self.club, user=None, change_id=line.pk)

    def reseat(self, n):
        change_players(game=self._game(n), user=None, sides=[four(n)[::2], four(n)[1::2]])

    def move(self, n):
        zone = ["Asia/Tokyo", "America/Havana", "Pacific/Honolulu"][n % 3]
        change_club(club=self.club, user=self.owner, name="Peña", time_zone=zone, is_public=True)

    def date_rounds(self, n):
        """The two rounds may swap their days."""
        days = [FIRST_DAY + datetime.timedelta(n // 2 + d) for d in (1, 3)][:: n % 2 or -1]
        date_rounds(Tournament.objects.get(pk=self.league), None, dates=dict(enumerate(days, 1)))


ACTIONS = [name for name in vars(Life) if name[0] != "_" and name != "club"]
# An action, its choice, and which of two workers then read the records.
STEPS = st.tuples(st.sampled_from(ACTIONS), st.integers(0, 19), st.sampled_from(["", "a", "ab"]))


@pytest.fixture
def short_memory(monkeypatch):
    monkeypatch.setattr(past, "LATEST", 2)
    monkeypatch.setattr(hands, "FEW_GAMES", 4)


@pytest.fixture
def life(club, owner, event, short_memory):
    bring(club, old_games(8))
    league = event(4, {"format": "round-robin", "league": True})
    league.draw()
    league.play_round(1)
    league.play_round(2)
    life = Life(club, owner, league.id)
    life.play_by_hand(0)
    life.play_many(0)
    return life


@pytest.mark.slow
@settings(max_examples=40)
@given(steps=st.lists(STEPS, min_size=4, max_size=14))
@example(steps=[("merge", 0, "a"), ("undo", 0, "a"), ("reseat", 1, "a"), ("delete", 1, "a")])
@example(steps=[("delete", 1, "a"), ("merge", 0, "a"), ("undo", 0, "b"), ("undo", 0, "ab")])
@example(steps=[("date_rounds", 0, "a"), ("date_rounds", 1, "a"), ("merge", 0, "ab")])
@example(steps=[("date_rounds", 17, "a"), ("date_rounds", 19, "a")])
@example(steps=[("delete", 1, ""), ("back_date", 1, "a"), ("move", 0, "a"), ("correct", 0, "a")])
@example(steps=[("change_day", 1, "a"), ("change_day", 4, "a"), ("change_day", 15, "ab")])
@example(steps=[("begin", 1, ""), ("play_many", 1, "a"), ("finish", 2, "ab")])
@example(steps=[("play_by_hand", 3, "a"), ("play_many", 1, "a"), ("play_many", 2, "ab")])
def test_records_that_follow_are_those_of_a_fresh_build(life, steps):
    with transaction.atomic():
        life.batches.clear()
        workers = {name: ClubSnapshot(life.club) for name in "ab"}
        shown = everything(workers["a"])
        copied = deepcopy(shown)
        for action, choice, readers in [*steps, ("add_player", 0, "ab")]:
            try:
                getattr(life, action)(choice)
            except Problem:
                continue
            for name in readers:
                workers[name] = ClubSnapshot(life.club, workers[name])
                assert everything(workers[name]) == fresh(life.club)
        assert shown == copied
        transaction.set_rollback(True)


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("action", ["merge", "correct", "date_rounds", "play_many"])
def test_records_follow_a_restore_and_another_course_after_it(life, action, tmp_path):
    save_backup(tmp_path / "copy")
    snapshot = None
    for choice in (0, 1):
        getattr(life, action)(choice)
        snapshot = ClubSnapshot(life.club, snapshot)
        assert everything(snapshot) == fresh(life.club)
        restore_backup(io.BytesIO((tmp_path / "copy").read_bytes()))
    assert everything(ClubSnapshot(life.club, snapshot)) == fresh(life.club)


@pytest.fixture
def work(monkeypatch):
    """Counts the rows fetched, and the games rated and tallied."""
    done = {"rows": 0, "rated": 0, "tallied": 0}

    def counting(name, function):
        def counted(*args):
            done[name] += 1
            return function(*args)

        return counted

    def fetchmany(self, size):
        rows = self.cursor.fetchmany(size)
        done["rows"] += len(rows)
        return rows

    monkeypatch.setattr(CursorWrapper, "fetchmany", fetchmany, raising=False)
    monkeypatch.setattr(PlackettLuce, "rate", counting("rated", PlackettLuce.rate))
    monkeypatch.setattr(tables, "add_meeting", counting("tallied", tables.add_meeting))
    return done


def pages_of(club):
    ana, luis = club.players.values_list("pk", flat=True)[:2]
    season = club.seasons.create(name="Ever", start=FIRST_DAY, end="2100-01-01")
    paths = ("records/", f"players/{ana}/", f"pairs/{ana}/{luis}/")
    return [*(club.get_absolute_url() + path for path in paths), season.get_absolute_url()]


@pytest.mark.parametrize("action", ["play", "play_by_hand", "add_player", "finish", "correct"])
def test_the_past_is_not_read_rated_or_tallied_again(
    club, owner, client, work, monkeypatch, action
):
    monkeypatch.setattr(past, "LATEST", 3)
    bring(club, old_games(800))
    life, pages = Life(club, owner, None), pages_of(club)
    # One table is still playing when the next has finished.
    life.begin(0)
    life.play(1)

    def cost():
        work.update(dict.fromkeys(work, 0))
        assert {client.get(page).status_code for page in pages} == {200}
        return dict(work)

    first = cost()
    getattr(life, action)(0 if action != "correct" else -1)
    again = cost()
    assert min(first.values()) > 800
    assert all(0 < again[name] < first[name] / 10 for name in work), (first, again)


def test_a_first_build_gives_way_all_along(club, client, work, monkeypatch):
    bring(club, old_games(1500))
    pages, stretches = pages_of(club), []

    def give_way():
        stretches.append(dict(work))
        work.update(dict.fromkeys(work, 0))

    work.update(dict.fromkeys(work, 0))
    monkeypatch.setattr(right_of_way, "_urgent", {0})
    monkeypatch.setattr(right_of_way, "give_way", give_way)
    monkeypatch.setattr("tournaments.presenters.records.give_way", give_way)
    assert {client.get(page).status_code for page in pages} == {200}
    longest = {name: max(stretch[name] for stretch in [*stretches, work]) for name in work}
    assert longest["rated"] == longest["tallied"] == 1
    assert longest["rows"] < 1000
