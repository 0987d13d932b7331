import datetime
import io
import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection

from scoring.errors import BadInput
from scoring.models import Club, User
from tests.computer import Computer
from tests.conftest import Api
from tests.factories import UserFactory
from tests.lifelike import whole_club
from tests.remote import Remote
from tests.tournaments.event import Event, ok
from tournaments.exports import archive
from tournaments.install import launch
from tournaments.install.backups import automatic
from tournaments.install.backups.copying import lasting_models
from tournaments.install.backups.restoring import restore_backup
from tournaments.install.backups.saving import save_backup


def exported():
    archive.write_club(Club.objects.get(), file := io.BytesIO())
    return json.loads(file.getvalue())


@pytest.mark.slow
def test_backup_and_restore_while_serving_and_into_another_install(host, tmp_path):
    api = Remote(host.port, host.token())
    host.serve()
    cup = api.event(4, "swiss")
    cup.play(1)
    rows, page = cup.rows(), api.ask(f"/t/{cup.id}/")
    assert host.run("backup", "copy").returncode == 0
    cup.play(1)
    assert host.run("restore", "copy").returncode == 0
    assert cup.rows() == rows
    assert api.ask(f"/t/{cup.id}/", If_None_Match=page.headers["ETag"]).status_code == 200
    cup.play(1)

    # On SQLite, whatever the host is on; and from there back again.
    (tmp_path / "other").mkdir()
    other = Computer(tmp_path / "other")
    [replaced] = host.data.glob("backups/*-replaced-*")
    assert other.run("restore", str(replaced)).returncode == 0
    assert other.run("backup", str(host.home / "back")).returncode == 0
    cup.draw()
    assert host.run("restore", "back").returncode == 0
    assert (cup.state["rounds"], cup.row(1)["won"]) == (2, 2)


@pytest.mark.slow
@pytest.mark.parametrize("mishap", ["deleted", "overwritten"])
def test_a_lost_database_gives_a_clear_page_and_is_restored(computer, mishap):
    api = Remote(computer.port, computer.token())
    server = computer.serve()
    cup = api.event(4, "swiss")
    cup.draw()
    database = computer.data / "doblenueve.sqlite3"
    if mishap == "overwritten":
        server.terminate()
        server.wait()
        for file in computer.data.glob("doblenueve.sqlite3*"):
            file.write_bytes(b"x" * 5000)
        assert "doblenueve restore" in computer.run("serve", "--port", str(computer.port)).stderr
    else:
        database.unlink()
        assert api.post("clubs", {"name": "Lost"}).status_code == 503
        assert b"restore a backup" in api.ask(f"/t/{cup.id}/", Accept_Language="en").content
    [before_the_draw] = computer.data.glob("backups/*-draw-*")
    assert computer.run("restore", str(before_the_draw)).returncode == 0
    if mishap == "overwritten":
        assert list(computer.data.glob("damaged-*.sqlite3"))
        computer.serve()
        api.connection.close()
    assert {cup.state["rounds"] for _each_thread in range(20)} == {0}
    cup.play(1)


@pytest.mark.slow
def test_damage_deep_in_the_file_is_never_copied_and_outlasts_a_refused_restore(computer):
    computer.token()
    assert computer.run("backup", "good").returncode == 0
    database = computer.data / "doblenueve.sqlite3"
    with closing(sqlite3.connect(database)) as live:
        where = "SELECT rootpage FROM sqlite_master WHERE name = 'tournaments_prize'"
        [page], [size] = live.execute(where).fetchone(), live.execute("PRAGMA page_size").fetchone()
    with database.open("rb+") as file:
        file.seek((page - 1) * size)
        file.write(bytes(size))
    assert "The database is damaged" in computer.run("backup", "bad").stderr
    (computer.home / "cut").write_bytes((computer.home / "good").read_bytes()[:9000])
    assert "Nothing was changed" in computer.run("restore", "cut").stderr
    assert not [*computer.data.glob("damaged-*"), *computer.home.glob("bad")]
    said = computer.run("restore", "good").stdout
    assert str(next(computer.data.glob("damaged-*.sqlite3"))) in said


def test_a_new_password_is_copied_once_even_with_the_stick_out(data, owner):
    launch.choose(backup_folder=str(data / "stick"))
    for password in ("first", "second", "second"):
        User.objects.update(password=password)
        automatic.keep_if_changed("day")
    assert len(automatic.copies_in(data / "backups")) == 2


@pytest.mark.slow
def test_a_copy_is_made_before_migrating_and_opens_through_the_migration(host):
    host.token()
    assert host.run("migrate", "sessions", "zero").returncode == 0
    host.token()
    [copy] = host.data.glob("backups/*-upgrade-*")
    with closing(sqlite3.connect(copy)) as old:
        assert not old.execute("SELECT 1 FROM django_migrations WHERE app = 'sessions'").fetchall()
    assert host.run("restore", str(copy)).returncode == 0


@pytest.mark.slow
def test_a_full_disk_says_so_and_loses_nothing(data, club, owner):
    if connection.vendor != "sqlite":
        pytest.skip("SQLite can be told that the disk is full")
    cup = Event(Api(owner), club, 2, "swiss")
    cup.api.client.raise_request_exception = False
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")
    full = cup.enter(300)
    assert (full.status_code, b"disk is full" in full.content) == (507, True)
    connection.close()
    assert len(cup.rows()) == 2
    ok(cup.enter(300))


@pytest.mark.slow
def test_the_club_that_these_tests_copy_has_a_value_of_every_kind(owner):
    whole_club(owner)
    fields = [field for model in lasting_models(apps) for field in model._meta.concrete_fields]
    filled = [f for f in fields if f.model.objects.filter(**{f"{f.name}__isnull": False}).exists()]
    kinds = [{field.get_internal_type() for field in each} for each in (fields, filled)]
    assert kinds[0] == kinds[1]


def test_the_owner_downloads_and_restores_in_the_browser(data, client):
    owner = UserFactory(is_superuser=True)
    whole_club(owner)
    before = exported()
    client.force_login(owner)
    backup = client.get("/install/backups/download/").getvalue()
    assert client.session.session_key.encode() not in backup
    Club.objects.update(name="Changed")
    assert client.post("/install/backups/", {"file": io.BytesIO(backup)}).status_code == 422
    assert (
        client.post("/install/backups/", {"file": io.BytesIO(backup), "sure": "on"}).status_code
        == 302
    )
    assert exported() == before
    [replaced] = data.glob("backups/*-replaced-*")
    client.post("/install/backups/", {"copy": replaced.name, "sure": "on"})
    assert Club.objects.get().name == "Changed"


@pytest.mark.parametrize(
    "damage",
    [
        lambda whole: b"Nosotros,Ellos\n",
        lambda whole: whole[: len(whole) // 2],
        lambda whole: whole[:8192] + bytes(40_000) + whole[48_192:],
        lambda whole: whole.replace(b"pbkdf2", b"pbkdf3").replace(b"md5$", b"md6$"),
        "DROP TABLE scoring_hand",
        "DELETE FROM scoring_club",
        "INSERT INTO django_migrations VALUES (999, 'scoring', '9999_future', '2030-01-01')",
    ],
)
def test_a_bad_backup_changes_nothing(data, owner, damage):
    save_backup(file := data / "copy")
    if isinstance(damage, str):
        with closing(sqlite3.connect(file, isolation_level=None)) as copy:
            copy.execute(damage)
            # Without its checksum, so that the other checks are tried.
            copy.execute("PRAGMA user_version = 0")
    else:
        file.write_bytes(damage(file.read_bytes()))
    with pytest.raises(BadInput), file.open("rb") as source:
        restore_backup(source)
    assert Club.objects.exists()


def test_copies_go_to_the_stick_and_to_the_data_folder_while_it_is_out(data, api, club):
    (stick := data / "stick").mkdir()
    launch.choose(backup_folder=str(stick))
    cup = Event(api, club, 4, "swiss")
    cup.play(1)
    for _twice in range(2):
        automatic.keep_if_changed("day")
    assert sorted(copy.reason for copy in automatic.copies_in(stick)) == ["day", "draw"]
    stick.rename(data / "pocket")
    cup.draw()
    assert [copy.reason for copy in automatic.copies_in(data / "backups")] == ["draw"]


def test_the_folder_for_copies_must_be_one_that_takes_them(data, client):
    client.force_login(UserFactory(is_superuser=True))
    (stick := data / "stick").mkdir()
    for typed in ("stick", data / "missing"):
        answer = client.post("/install/backups/", {"folder": typed})
        assert (answer.status_code, list(answer.context["folder"].errors)) == (422, ["folder"])
    assert client.post("/install/backups/", {"folder": f'"{stick}"'}).status_code == 302
    assert (launch.choices().backup_folder, len(automatic.copies_in(stick))) == (str(stick), 1)
    assert client.post("/install/backups/", {"folder": ""}).status_code == 302
    assert launch.choices().backup_folder == ""


def test_old_copies_thin_out_to_days_weeks_and_months():
    now = datetime.datetime(2026, 12, 25, 23, tzinfo=datetime.UTC)
    copies = [
        automatic.Copy(now - datetime.timedelta(hours=6 * n), "draw", "", Path(str(n)), -n)
        for n in range(5000)
    ]
    kept = automatic.worth_keeping(copies)
    ages = {(now - copy.made_at).days for copy in kept}
    assert (set(copies[:20]) <= kept, set(range(14)) <= ages) == (True, True)
    assert (len(kept) < 66, 650 < max(ages) < 731) == (True, True)


def test_a_pad_that_was_open_before_a_restore_is_told(data, api, club):
    cup = Event(api, club, 4, "knockout")
    game, untouched = (f"games/{match['games'][0]}" for match in cup.draw()["matches"])
    hand = {"winner": 1, "points": 10}
    ok(api.post(f"{game}/hands", hand))
    save_backup(file := data / "copy")
    held = ok(api.post(f"{game}/hands", hand))["revision"]
    with file.open("rb") as source:
        restore_backup(source)
    assert api.post(f"{game}/hands", hand | {"revision": held - 1}).status_code == 409
    ok(api.post(f"{game}/hands", {"winner": 2, "points": 30}))
    assert api.post(f"{game}/hands", hand | {"revision": held}).status_code == 409
    assert (ok(api.get(game))["totals"], ok(api.get(untouched))["revision"]) == ([10, 30], 0)
