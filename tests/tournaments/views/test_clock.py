import datetime

import pytest
from django.utils import timezone

from tests.tournaments.event import ok, refused
from tournaments.models import Round


@pytest.fixture
def cup(event):
    cup = event(4, "round-robin")
    cup.draw()
    cup.clock = f"/t/{cup.id}/desk/rounds/1/clock/"
    return cup


def test_players_read_the_end_in_the_clubs_time_until_all_have_finished(cup, desk, club):
    club.time_zone = "Asia/Tokyo"
    club.save()
    pages = f"/t/{cup.id}/", f"/t/{cup.id}/rounds/"
    assert not any("ends at" in desk.get(page).text for page in pages)
    desk.post(cup.clock, {"minutes": "50", "one_more_hand": "on"})
    end = Round.objects.get().clock_ends_at + datetime.timedelta(hours=9)
    for page in pages:
        assert f"Round 1 ends at {end:%H:%M}." in desk.get(page).text
        assert "and play one more." in desk.get(page).text
    desk.post(cup.clock + "pause/")
    assert all("is paused" in desk.get(page).text for page in pages)
    cup.play_round()
    assert not any("is paused" in desk.get(page).text for page in pages)


@pytest.mark.parametrize("typo", ["5o", "9999"])
def test_a_typo_in_the_minutes_stays_on_screen(cup, desk, typo):
    page = desk.post(cup.clock, {"minutes": typo})
    assert (page.status_code, f'value="{typo}"' in page.text) == (422, True)
    assert cup.round()["clock"] is None


def test_a_refused_button_says_why_on_the_desk(cup, desk):
    assert "Start it first" in desk.post(cup.clock + "pause/", follow=True).text
    assert "whole number" in desk.post(cup.clock + "extra/", {"minutes": "x"}, follow=True).text
    assert desk.post(cup.clock + "rewind/").status_code == 404


def test_only_the_desk_works_the_clock(cup, client, outsider):
    ok(cup.post("rounds/1/clock/start", {"minutes": 5}))
    client.force_login(outsider)
    assert client.post(cup.clock + "stop/").status_code == 403
    assert client.post(cup.clock, {"minutes": "9"}).status_code == 403


def test_anyone_may_ask_the_time_and_nobody_keeps_it(client, db):
    before = timezone.now().timestamp() * 1000
    answer = client.get("/time/")
    assert before <= answer.json()["now"] <= timezone.now().timestamp() * 1000
    assert "no-store" in answer["Cache-Control"]


@pytest.mark.parametrize(
    ("clock", "started", "left", "said"),
    [
        ({"round_minutes": 50}, "50", "300", "A warning sounds 5 minutes before the end."),
        ({"round_minutes": 50, "warning_minutes": 40}, "60", "1200", "sounds at 40 minutes."),
        ({"round_minutes": 50, "warning_minutes": 40}, "30", "", "A round lasts 50 minutes."),
        ({"warning_minutes": 40}, "", "0", "A warning sounds at 40 minutes."),
    ],
)
def test_the_warning_counts_from_the_start(event, desk, clock, started, left, said):
    cup = event(4, "round-robin", **clock)
    cup.draw()
    desk.post(f"/t/{cup.id}/desk/rounds/1/clock/", {"minutes": started})
    assert f'data-clock-warning="{left}"' in desk.get(f"/t/{cup.id}/screen/").text
    assert cup.round()["clock"]["seconds_left"] > int(started or 40) * 60 - 30
    assert said in desk.get(f"/t/{cup.id}/desk/print/rules/").text


def test_a_warning_after_the_end_is_refused(api, club):
    body = {"name": "Copa", "stages": [{"format": "knockout"}], "round_minutes": 30}
    answer = api.post(f"clubs/{club.pk}/tournaments", body | {"warning_minutes": 40})
    assert "ends after 30 minutes" in refused(answer, 422)["message"]
