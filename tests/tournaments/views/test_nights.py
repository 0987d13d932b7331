import datetime

import pytest
from django.utils import timezone

from scoring.engine.presets import PRESETS
from scoring.services.results import set_totals
from tests.no_script import successes
from tests.pasting import paste
from tests.tables import ANYONE
from tournaments.models import Night
from tournaments.services.club import nights


def begin(club):
    return nights.start_night(club=club, user=None, rules=PRESETS["cuban"], method="lot", tables=2)


@pytest.fixture
def night(club):
    night = begin(club)
    nights.arrive(night=night, names=list("ABCDEFGHIJKL"))
    return night


def press(desk, night, **sent):
    return desk.post(f"/nights/{night.pk}/desk/", sent, follow=True)


def test_each_button_says_what_it_did_and_nothing_if_it_did_nothing(desk, night, club):
    def said(**sent):
        return successes(press(desk, night, **sent))

    url = f"/nights/{night.pk}/desk/"
    came = [successes(paste(desk, url, {"pasted": "Zoe"}, follow=True)) for _ in "12"]
    assert came == ["Now here: Zoe.", ""]
    assert [said(seat="") for _ in "12"] == ["Seated at tables 1 and 2.", ""]
    assert 'name="seat"' not in desk.get(f"/nights/{night.pk}/desk/").text
    player = night.games.first().seats.first().player
    dropped = "1 game with no score was dropped."
    left = f"{player} will not be seated again tonight. {dropped}"
    assert [said(leave_now=player.pk) for _ in "12"] == [left, ""]
    assert [said(close="drop") for _ in "12"] == [f"The night has ended. {dropped}", ""]
    assert [said(reopen="") for _ in "12"] == ["The night is open again.", ""]
    assert club.changes.filter(action="night-reopened").count() == 1


@pytest.mark.parametrize("since", ["another night", "a day"])
def test_reopening_is_offered_only_where_it_can_be_done(desk, night, club, since):
    assert 'name="reopen"' in press(desk, night, close="").text
    if since == "a day":
        Night.objects.update(started_at=timezone.now() - datetime.timedelta(days=1))
    else:
        begin(club)
    assert 'name="reopen"' not in desk.get(f"/nights/{night.pk}/desk/").text


def test_the_question_about_a_newcomer_comes_before_the_tables(desk, night):
    above = press(desk, night, pasted="Zoe").text.partition('id="room"')[0]
    assert ('role="alert"' in above, "This is how the list was read" in above) == (True, True)


@pytest.mark.parametrize(("sent", "games"), [({"drop": "on"}, 1), ({}, 2)])
def test_a_night_is_deleted_after_asking_and_its_scores_stay(desk, night, club, sent, games):
    nights.seat_tables(night=night, method="lot")
    set_totals(game=night.games.first(), totals=[200, 90], edit=ANYONE)
    url = f"/nights/{night.pk}/delete/"
    assert url in desk.get(f"/nights/{night.pk}/desk/").text
    for named in ("A, B, C", "1 game with a score stays", "1 game with no score"):
        assert named in desk.get(url).text
    said = successes(desk.post(url, sent, follow=True))
    assert (Night.objects.count(), club.games.count(), "dropped" in said) == (0, games, bool(sent))
    assert "was deleted" in desk.get(f"/clubs/{club.pk}/history/").text


def test_nights_before_the_latest_eight_can_be_reached(client, owner, club):
    first = timezone.now().replace(year=2020, month=6, day=1)
    for week in range(52):
        at = first + datetime.timedelta(weeks=week)
        club.nights.create(day=at.date(), started_at=at, ends_at=at, rules={})
    url, oldest = f"/clubs/{club.pk}/nights/", club.nights.last()
    assert f'"{url}"' in client.get(club.get_absolute_url()).text
    assert f'/nights/{oldest.pk}/"' in client.get(f"{url}?page=2").text
    client.force_login(owner)
    found = [f"{oldest.pk}/desk/" in client.get(url, {"search": y}).text for y in (2020, 2021, "x")]
    assert found == [True, False, False]


def test_a_night_is_started_for_another_day_which_is_asked_if_it_is_odd(desk, club):
    url, sent = f"/clubs/{club.pk}/nights/new/", {"rules": "cuban", "method": "lot"}
    assert f'value="{club.day_of()}"' in desk.get(url).text
    assert "has not come yet" in desk.post(url, sent | {"day": "2062-01-31"}).text
    assert "was long ago" in desk.post(url, sent | {"day": "2020-01-31", "agreed": "x"}).text
    assert not club.nights.exists()
    desk.post(url, sent | {"day": "2020-01-31", "agreed": "2020-01-31"})
    assert club.nights.get().day == datetime.date(2020, 1, 31)


def test_a_nights_day_and_tables_are_changed_on_its_page(desk, night, club):
    nights.seat_tables(night=night, method="lot")
    day = night.day - datetime.timedelta(days=1)
    for wrong in ({"day": ""}, {"day": "31/31"}, {"day": day, "tables": "0"}):
        assert press(desk, night, **wrong).status_code == 422
    assert press(desk, night, day="2062-01-31").status_code == 409
    assert [successes(press(desk, night, day=day, tables=3)) for _ in "12"] == ["Saved.", ""]
    assert set(club.games.values_list("day", flat=True)) == {day}
    assert successes(press(desk, night, seat="")) == "Seated at table 3."
    assert f"was moved to {day}" in desk.get(f"/clubs/{club.pk}/history/").text
