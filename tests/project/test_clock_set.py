"""Somebody sets the laptop's date and time."""

import datetime
import time
from unittest import mock

import pytest
from django.db import OperationalError
from django.utils import timezone

from scoring.models import User
from tests.factories import UserFactory
from tests.tournaments.event import Event, ok
from tournaments.install import launch
from tournaments.install.backups import automatic
from tournaments.management import system_time

HOUR, YEAR = 3600, 365 * 24 * 3600


class Laptop:
    """Its time stands still, but for these."""

    def __init__(self):
        self.wall, self.elapsed = float(int(time.time())), 0

    def set_by(self, seconds):
        self.wall += seconds

    def wait(self, seconds):
        self.wall += seconds
        self.elapsed += seconds


@pytest.fixture
def laptop(monkeypatch):
    laptop = Laptop()
    monkeypatch.setattr(
        timezone, "now", lambda: datetime.datetime.fromtimestamp(laptop.wall, datetime.UTC)
    )
    monkeypatch.setattr(system_time, "time", mock.Mock(time=lambda: laptop.wall))
    monkeypatch.setattr(system_time, "elapsed", lambda: laptop.elapsed)
    return laptop


def latest_first():
    return [copy.path for copy in automatic.copies_in(*automatic.folders())]


@pytest.mark.parametrize("back", [5 * HOUR, 16 * YEAR])
def test_the_newest_copies_stay_and_are_listed_first(data, laptop, client, back):
    (data / "backups").mkdir()
    # Enough to fill every place that is kept, named as 0.1.0 names them.
    for ago in [*range(1, 21), *range(HOUR * 100, 3 * YEAR, HOUR * 100)]:
        made_at = timezone.now() - datetime.timedelta(seconds=ago)
        (data / f"backups/doblenueve-{made_at:%Y%m%d-%H%M%S}-draw-{ago:08x}.sqlite3").touch()
    last_before = latest_first()[0]
    client.force_login(UserFactory(is_superuser=True))
    made = []
    for _set_back_twice in range(2):
        laptop.set_by(-back)
        made.insert(0, automatic.keep("draw"))
    laptop.set_by(2 * back + 60)
    made.insert(0, automatic.keep("day"))

    assert latest_first()[:4] == [*made, last_before]
    assert len(latest_first()) <= 66
    offered = client.get("/install/backups/").context["form"].fields["copy"].choices
    assert [name for name, _label in offered[1:4]] == [path.name for path in made]


def test_a_copy_made_while_the_stick_is_out_comes_after_those_on_it(data, laptop, owner):
    (stick := data / "stick").mkdir()
    launch.choose(backup_folder=str(stick))
    automatic.keep_if_changed("day")
    stick.rename(data / "pocket")
    laptop.set_by(-YEAR)
    User.objects.update(password="new")
    automatic.keep_if_changed("day")
    (data / "pocket").rename(stick)

    assert [path.parent.name for path in latest_first()] == ["backups", "stick"]


@pytest.fixture
def cup(api, club, laptop):
    cup = Event(api, club, 4, "swiss")
    cup.draw()
    ok(cup.post("rounds/1/clock/start", {"minutes": 50}))
    return cup


def minutes_left(cup):
    return cup.round()["clock"]["seconds_left"] / 60


@pytest.mark.parametrize("jump", [-HOUR, HOUR, -16 * YEAR])
@pytest.mark.parametrize(("played", "left"), [(20, 30), (55, 0)])
def test_a_round_keeps_the_time_that_it_had_left(cup, laptop, client, jump, played, left):
    watch, page = system_time.Watch(), client.get(f"/t/{cup.id}/")
    laptop.wait(played * 60)
    laptop.set_by(jump)
    for _twice in range(2):
        watch.look()

    assert minutes_left(cup) == left
    assert client.get(f"/t/{cup.id}/")["ETag"] != page["ETag"]


def test_a_jump_that_could_not_be_saved_is_tried_again(cup, laptop):
    watch = system_time.Watch()
    laptop.set_by(-HOUR)
    with mock.patch.object(system_time, "move_clocks", side_effect=OperationalError):
        watch.look()
    watch.look()

    assert minutes_left(cup) == 50
