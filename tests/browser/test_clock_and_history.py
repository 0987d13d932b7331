"""The clock on a phone whose own is wrong, and a correction taken back."""

import datetime

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from scoring.models.ids import new_stamp
from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.tournaments.event import Event
from tournaments.models import Round, Tournament


@pytest.fixture
def cup(transactional_db, api, club):
    cup = Event(api, club, 4, "knockout")
    cup.draw()
    return cup


def test_a_phone_three_hours_fast_counts_down_with_the_desk(cup, new_page, owner):
    desk, phone = new_page(width=1200, locale="en"), new_page(locale="en", scheme="dark")
    phone.add_init_script("const now = Date.now; Date.now = () => now() + 3 * 3600e3")
    phone.goto(f"/t/{cup.id}/rounds/")
    log_in(desk, owner)
    desk.goto(f"/t/{cup.id}/desk/")
    desk.get_by_text("Round clock").click()
    desk.get_by_label("Minutes").fill("50")
    press(desk, "Start the clock")
    for page in (desk, phone):
        expect(page.get_by_role("timer")).to_contain_text("49:")
    assert_accessible(desk)

    Round.objects.update(clock_ends_at=timezone.now() + datetime.timedelta(seconds=2))
    Tournament.objects.update(stamp=new_stamp())
    cup.beat(1, 4)
    expect(phone.get_by_text("Time is up in round 1.")).to_be_visible()
    expect(phone.get_by_text("Finish the hand in play.")).to_be_visible()
    assert_accessible(phone)
    press(desk, "+5 min")
    expect(phone.get_by_role("timer")).to_contain_text("4:")
    expect(phone.get_by_text("Time is up")).to_be_hidden()

    plain = new_page(locale="en", java_script_enabled=False)
    plain.goto(f"/t/{cup.id}/")
    expect(plain.get_by_text("Round 1 ends at")).to_be_visible()


def test_a_wrong_correction_is_restored_from_a_phone(cup, new_page, owner):
    cup.beat(1, 4, 200, 143)
    cup.beat(4, 1, 200, 143, reason="Upside down")
    page = new_page(locale="en")
    log_in(page, owner)
    page.goto(f"/t/{cup.id}/desk/history/")
    assert_accessible(page)
    follow(page, "Corrections")
    follow(page, "Restore 200–143")
    page.get_by_label("Reason").fill("It was right")
    assert_accessible(page)
    press(page, "Restore")
    expect(page.get_by_text("restored: from 143–200 to 200–143")).to_be_visible()
    assert cup.match(1, 4)["winner"] == 1
