import datetime

import pytest
from django.utils import timezone

from scoring.models import Change
from tests.tournaments.event import ok, refused


@pytest.fixture
def wait(monkeypatch):
    """Time stands still, but for `wait(minutes)`."""
    moments = [datetime.datetime(2026, 3, 7, 20, 0, tzinfo=datetime.UTC)]
    monkeypatch.setattr(timezone, "now", lambda: moments[-1])
    return lambda minutes: moments.append(moments[-1] + datetime.timedelta(minutes=minutes))


@pytest.fixture
def cup(event, wait):
    cup = event(4, "round-robin")
    cup.draw()
    return cup


def work(cup, button, round=1, **body):
    return cup.post(f"rounds/{round}/clock/{button}", body)


def reading(cup):
    clock = cup.round()["clock"]
    return clock and (clock["state"], clock["seconds_left"] / 60)


def test_a_pause_for_coffee_costs_no_time(cup, wait):
    assert reading(cup) is None
    assert ok(work(cup, "start", minutes=50))["clock"]["ends_at"] == "2026-03-07T20:50:00Z"
    wait(20)
    ok(work(cup, "pause"))
    wait(90)
    ok(work(cup, "extra", minutes=5))
    assert reading(cup) == ("paused", 35)
    ok(work(cup, "resume"))
    wait(34)
    ok(work(cup, "extra", minutes=1))
    assert reading(cup) == ("running", 2)
    ok(work(cup, "stop"))
    assert reading(cup) is None


def test_extra_time_after_the_end_counts_from_now(cup, wait):
    ok(work(cup, "start", minutes=10))
    wait(25)
    assert reading(cup) == ("up", 0)
    assert "already up" in refused(work(cup, "pause"), 409)["message"]
    assert not any(match["finished"] for match in cup.round()["matches"])
    ok(work(cup, "extra", minutes=5))
    assert reading(cup) == ("running", 5)


@pytest.mark.slow
def test_two_secretaries_pressing_the_same_button_do_no_harm(cup, wait):
    ok(work(cup, "start", minutes=50))
    wait(10)
    refused(work(cup, "start", minutes=50), 409)
    for button in ("pause", "pause", "resume", "resume"):
        ok(work(cup, button))
    assert reading(cup) == ("running", 40)
    assert Change.objects.filter(action__startswith="round-clock").count() == 3


@pytest.mark.slow
def test_the_next_round_starts_as_the_last_did(cup):
    assert refused(work(cup, "start"), 422)["field"] == "minutes"
    ok(work(cup, "start", minutes=45, one_more_hand=True))
    cup.play_round()
    cup.draw()
    clock = ok(work(cup, "start", round=2))["clock"]
    assert (clock["seconds_left"], clock["one_more_hand"]) == (45 * 60, True)


@pytest.mark.slow
def test_refusals_change_nothing(cup, api_as, outsider):
    for minutes in (0, -5, 601, 10**30, "5", 2.5):
        assert refused(work(cup, "start", minutes=minutes), 422)["field"] == "minutes"
    for button in ("pause", "resume"):
        assert "Start it first" in refused(work(cup, button), 409)["message"]
    for round in (0, 2, 10**30):
        refused(work(cup, "start", round=round, minutes=5), 404)
    refused(api_as(outsider).post(f"{cup.url}/rounds/1/clock/start", {"minutes": 5}), 403)
    assert reading(cup) is None
    ok(work(cup, "start", minutes=600))
    refused(work(cup, "extra", minutes=1), 422)
    assert reading(cup) == ("running", 600)
    ok(work(cup, "stop"))
    cup.play_round()
    assert "has finished" in refused(work(cup, "start"), 409)["message"]
