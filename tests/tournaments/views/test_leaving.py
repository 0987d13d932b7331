"""What the desk asks when someone leaves or comes back."""

import pytest

from tests.tournaments.event import ok
from tournaments.models import Announcement


@pytest.mark.parametrize(("sent", "wins"), [({}, 1), ({"drop_bye": "on"}, 0)])
def test_the_form_says_that_a_bye_is_kept_and_offers_to_take_it_away(event, desk, sent, wins):
    cup = event(5, "swiss")
    [holder] = cup.draw()["byes"]
    page = f"/entrants/{holder}/"
    assert "They have the bye in round 1" in desk.get(page).text
    assert "drop_bye" not in desk.get(f"/entrants/{cup.ids[cup.pairs()[0][0]]}/").text
    assert desk.post(page, {"action": "withdraw", **sent}).status_code == 302
    assert cup.row(cup.seeds[holder])["won"] == wins


@pytest.mark.slow
def test_only_the_bye_of_the_round_in_play_is_taken_away(event):
    cup = event(5, "swiss")
    holder = cup.seeds[cup.draw()["byes"][0]]
    cup.play_round()
    cup.draw()
    ok(cup.about(holder, "withdraw", drop_bye=True))
    assert cup.row(holder)["won"] == 1


@pytest.fixture
def full(event):
    cup = event(4, "swiss")
    ok(cup.about(4, "withdraw"))
    Announcement.objects.create(tournament_id=cup.id, cap=3)
    return cup


def test_the_desk_asks_before_bringing_someone_back_past_the_cap(full, desk):
    page = f"/entrants/{full.ids[4]}/"
    assert "past_cap" not in desk.get(page).text
    asked = desk.post(page, {"action": "back"})
    assert (asked.status_code, "is full" in asked.text, "past_cap" in asked.text) == (
        409,
        True,
        True,
    )
    assert len(full.rows()) == 3
    assert desk.post(page, {"action": "back", "past_cap": "on"}).status_code == 302
    assert len(full.rows()) == 4


def test_the_api_brings_them_back_unasked(full):
    assert ok(full.about(4, "return"))["status"] == "playing"
