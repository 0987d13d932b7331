"""What each release stored opens whole, and what it offered is still there."""

import gzip
import io
import json
import sqlite3
from contextlib import closing
from itertools import cycle
from pathlib import Path

import pytest
from django.test import Client

from scoring.models import Club, User
from tests.conftest import Api
from tests.factories import UserFactory
from tests.releases import promises
from tests.releases.events import answers_about
from tests.remote import Remote
from tests.sweeps import slow
from tests.tournaments.event import Event
from tournaments.exports import archive
from tournaments.install.backups.restoring import restore_backup
from tournaments.models import Night, Stage
from tournaments.queries.records.results import played_games, read_results

pytestmark = pytest.mark.parametrize(
    "release", sorted(Path(promises.__file__).parent.glob("*.*.*")), ids=lambda path: path.name
)


def stored(release, name):
    return gzip.decompress((release / f"{name}.gz").read_bytes())


def assert_still_says(then, now, where):
    """An answer may gain fields, a text lines, and word its reasons anew."""
    if isinstance(then, dict):
        for key in then.keys() - {"reason", "standings_url"}:
            assert_still_says(then[key], now[key], f"{where} {key}")
    elif isinstance(then, list):
        for old, new in zip(then, now, strict=True):
            assert_still_says(old, new, where)
    elif where.endswith(".txt"):
        lines = then.splitlines()
        assert [line for line in now.splitlines() if line in lines] == lines, where
    else:
        assert now == then, where


def assert_holds_all_of(export, club):
    archive.write_club(club, file := io.BytesIO())
    now = json.loads(file.getvalue())["tables"]
    for name, table in json.loads(export)["tables"].items():
        columns = [now[name]["fields"].index(field) for field in table["fields"]]
        assert [[row[at] for at in columns] for row in now[name]["rows"]] == table["rows"], name


@pytest.mark.parametrize("kind", ["backup", slow("export")])
def test_its_backup_and_its_export_open_whole(data, release, kind):
    export = stored(release, "club.json")
    if kind == "export":
        archive.read_club(io.BytesIO(export), owner=None)
    else:
        restore_backup(io.BytesIO(stored(release, "backup.sqlite3")))
        assert User.objects.filter(memberships__club=Club.objects.get()).exists()
    club = Club.objects.get()
    assert_holds_all_of(export, club)
    for page in (club.tournaments.get(), club.seasons.get(), club.nights.get(), *club.games.all()):
        assert Client().get(page.get_absolute_url()).status_code == 200


@pytest.fixture(params=["database", slow("export")])
def eventful(request, data, release):
    """The club of `tests.releases.events`, as the release left it."""
    if request.param == "export":
        return archive.read_club(io.BytesIO(stored(release, "events.json")), owner=UserFactory())
    restore_backup(io.BytesIO(stored(release, "database.sqlite3")))
    return Club.objects.get(name="Peña de los torneos")


def test_its_tournaments_keep_their_results_places_and_prizes(eventful, release):
    assert_holds_all_of(stored(release, "events.json"), eventful)
    now = answers_about(eventful, eventful.memberships.get().user)
    assert_still_says(json.loads(stored(release, "answers.json")), now, "")


@pytest.mark.slow
def test_its_database_is_migrated_in_place_and_served(computer, release):
    computer.data.mkdir()
    (computer.data / "doblenueve.sqlite3").write_bytes(stored(release, "database.sqlite3"))
    api = Remote(computer.port, computer.token())
    computer.serve()
    answers = json.loads(stored(release, "answers.json"))
    for path in (path for path in answers if path.startswith("tournaments/")):
        headers = {"Authorization": f"Bearer {api.token}", "Accept_Language": "en"}
        assert_still_says(answers[path], api.ask(f"/api/v1/{path}", **headers).json(), path)


def test_its_addresses_routes_names_and_migrations_are_all_there(db, release):
    assert set((release / "promises.txt").read_text("utf-8").splitlines()) <= promises.made()


def test_a_round_that_it_had_reached_stays_in_play(eventful):
    cup = Event(Api(eventful.memberships.get().user), eventful, 0, "swiss")
    cup.url = f"tournaments/{eventful.tournaments.get(name='Drawn ahead').pk}"
    cup.clear(cup.round(1)["matches"][0])
    assert cup.schedule["in_play"] == 2


def test_its_past_rounds_are_named_by_who_sat_in_them(eventful):
    cup = eventful.tournaments.get(name="A substitute in round 3")
    pages = [Client().get(f"/t/{cup.pk}/rounds/{number}/").text for number in (2, 3)]
    assert [("Ana / Luis" in page, "Walter" in page) for page in pages] == [
        (True, False),
        (False, True),
    ]


# In Havana, a night from 21:00 on 31 January to 02:00, and when its club's games were played.
NIGHT = "2026-02-01 02:00:00", "2026-02-01 07:00:00"
MOMENTS = ["2026-02-01 01:00:00", "2026-02-01 03:00:00", "2026-02-01 08:00:00"]
PAST_MIDNIGHT = "2026-02-01 06:00:00"


def _export_with_a_long_night(release, _folder):
    content = json.loads(stored(release, "club.json"))
    games, nights = (content["tables"][name] for name in ("games", "nights"))
    for row, moment in zip(games["rows"], cycle(MOMENTS)):
        game = dict(zip(games["fields"], row, strict=True))
        loose = not (game["host"] or game["origin"])
        row[games["fields"].index("played_at")] = f"{PAST_MIDNIGHT if loose else moment}Z"
    for field, moment in zip(("started_at", "ends_at"), NIGHT, strict=True):
        nights["rows"][0][nights["fields"].index(field)] = f"{moment}Z"
    archive.read_club(io.BytesIO(json.dumps(content).encode()), owner=None)


def _database_with_a_long_night(release, folder):
    (path := folder / "old").write_bytes(stored(release, "database.sqlite3"))
    with closing(sqlite3.connect(path)) as old, old:
        ids = [pk for (pk,) in old.execute("SELECT id FROM scoring_game ORDER BY id")]
        dates = zip(cycle(MOMENTS), ids)
        old.executemany("UPDATE scoring_game SET played_at = ? WHERE id = ?", dates)
        loose = "UPDATE scoring_game SET played_at = ? WHERE host = '' AND origin = ''"
        old.execute(loose, [PAST_MIDNIGHT])
        old.execute("UPDATE tournaments_night SET started_at = ?, ends_at = ?", NIGHT)
    restore_backup(io.BytesIO(path.read_bytes()))


def _backup(release, _folder):
    restore_backup(io.BytesIO(stored(release, "backup.sqlite3")))


@pytest.mark.parametrize(
    "bring", [_database_with_a_long_night, slow(_export_with_a_long_night), slow(_backup)]
)
def test_its_days_nights_and_order_of_play_are_what_it_worked_out(data, release, tmp_path, bring):
    bring(release, tmp_path)
    for club in Club.objects.all():
        as_then = played_games(club.games.all()).order_by("played_at", "pk")
        results = read_results(club.games.all())
        assert [(each.id, each.day) for each in results] == [
            (game.pk, club.day_of(game.played_at)) for game in as_then
        ]
    night = Night.objects.get()
    span = night.started_at, night.ends_at
    as_then = night.club.games.filter(host="", origin="", played_at__range=span)
    assert (night.day, set(night.games)) == (night.club.day_of(night.started_at), set(as_then))
    assert as_then


def test_its_entrants_are_numbered_as_they_were_listed(eventful):
    for tournament in eventful.tournaments.all():
        numbers = list(tournament.entrants.values_list("number", flat=True))
        assert numbers == list(range(1, len(numbers) + 1))


def test_its_league_goes_on_in_the_order_in_which_it_was_drawn(eventful):
    kept = Stage.objects.filter(keeps_old_order=True)
    assert [stage.tournament.name for stage in kept] == ["A league"]
