"""The disk, or the stick for backups, fills up."""

import errno
import os
import subprocess
from contextlib import suppress
from unittest import mock

import pytest
from django.urls import reverse

from scoring import disk
from scoring.engine.presets import PRESETS
from tests.factories import UserFactory
from tests.remote import Remote
from tests.tournaments.event import Event, ok
from tests.tournaments.views.secretary import Secretary
from tournaments.install import launch, space
from tournaments.install.backups import automatic
from tournaments.services.club.nights import start_night


@pytest.fixture
def free(monkeypatch):
    free = mock.Mock(return_value=2**40)
    monkeypatch.setattr(disk, "free_bytes", free)
    return free


def poll(desk, language="en"):
    url = reverse("desk-live", args=[desk.event.id], query={"since": desk.state["stamp"]})
    return desk.client.get(url, headers={"Accept-Language": language})


def test_an_open_desk_is_told_of_a_full_disk_until_there_is_room(api, club, secretary, free):
    desk = Secretary(secretary, Event(api, club, 4, "swiss"))
    assert "is full" not in desk.page.text
    assert poll(desk).status_code == 204
    free.return_value = 10 * 2**20
    assert "Doble Nueve is full, or nearly" in poll(desk).text
    assert "está lleno, o casi" in poll(desk, "es").text
    desk.look()
    assert poll(desk).status_code == 204
    free.return_value = 2**40
    assert (poll(desk).status_code, "is full" in poll(desk).text) == (200, False)


def test_a_nights_desk_and_the_backups_page_say_it_too(data, club, owner, client, free):
    night = start_night(club=club, user=owner, rules=PRESETS["cuban"], method="lot", tables=None)
    free.return_value = 0
    for user, url in (
        (owner, reverse("night-desk", args=[night.pk])),
        (UserFactory(is_superuser=True), reverse("backups")),
    ):
        client.force_login(user)
        assert "Doble Nueve is full" in client.get(url).text


def test_a_full_stick_is_named_and_each_copy_is_kept_once_elsewhere(data, api, club, owner, free):
    (stick := data / "stick").mkdir()
    launch.choose(backup_folder=str(stick))
    desk, save = Secretary(owner, Event(api, club, 4, "swiss")), automatic.save_backup

    def save_but_not_on_the_stick(path, **options):
        if path.parent == stick:
            raise OSError(errno.ENOSPC, "No space left on device")
        save(path, **options)

    with mock.patch.object(automatic, "save_backup", save_but_not_on_the_stick):
        for _twice in range(2):
            automatic.keep_if_changed("day")
    assert "folder for backups is full" in poll(desk).text
    assert "Doble Nueve is full" not in poll(desk).text
    assert len(automatic.copies_in(data / "backups")) == 1
    automatic.choose_folder(str(stick))
    assert (space.what_is_full(), len(automatic.copies_in(stick))) == ([], 1)


@pytest.fixture
def small_disk(tmp_path):
    (folder := tmp_path / "small").mkdir()
    if os.name != "posix" or os.geteuid():
        pytest.skip("only root mounts a disk")
    if subprocess.run(["mount", "-t", "tmpfs", "-o", "size=12m", "tmpfs", folder]).returncode:
        pytest.skip("no tmpfs can be mounted here")
    yield folder
    subprocess.run(["umount", "--lazy", folder], check=True)


def fill(folder):
    with suppress(OSError), (folder / "films").open("ab", buffering=0) as file:
        while True:
            file.write(bytes(4096))
    return folder / "films"


@pytest.mark.slow
def test_a_stick_that_is_really_full(data, owner, small_disk, free):
    launch.choose(backup_folder=str(small_disk))
    films = fill(small_disk)
    automatic.keep_if_changed("day")
    assert (space.what_is_full(), [*small_disk.iterdir()]) == (["stick"], [films])
    films.unlink()
    automatic.keep_if_changed("day")
    assert (space.what_is_full(), len(automatic.copies_in(small_disk))) == ([], 1)


@pytest.mark.slow
def test_on_a_disk_that_is_really_full_nothing_advises_restoring(small_disk, computer):
    computer.data = small_disk / "data"
    computer.env["DOBLENUEVE_DATA"] = str(computer.data)
    api = Remote(computer.port, computer.token())
    server = computer.serve()
    cup = api.event(4, "swiss")
    assert computer.run("backup", "copy").returncode == 0
    films = fill(small_disk)
    refused = cup.enter(300)
    assert (refused.status_code, b"lleno" in refused.content) == (507, True)
    films.unlink()
    server.terminate()
    server.wait(60)

    fill(small_disk)
    for command in (["serve", "--port", str(computer.port)], [], ["restore", "copy"]):
        said = computer.run(*command).stderr
        assert "is full. What was saved is safe" in said
        assert not any(word in said for word in ("restore", "damaged", "Traceback"))
    assert not [*computer.data.glob("damaged-*")]
    films.unlink()
    computer.serve()
    api.connection.close()
    assert len(cup.rows()) == 4
    ok(cup.enter(2))
