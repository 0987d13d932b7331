import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, log_in
from tests.tournaments.event import Event
from tournaments.install import space


@pytest.mark.parametrize(("locale", "word"), [("es", "llen"), ("en", "is full")])
def test_an_open_desk_shows_what_is_full_without_being_reloaded(
    new_page, api, club, owner, monkeypatch, locale, word
):
    cup = Event(api, club, 4, "swiss")
    cup.draw()
    log_in(desk := new_page(locale=locale), owner)
    desk.goto(f"/t/{cup.id}/desk/")
    with monkeypatch.context() as patch:
        patch.setattr(space, "what_is_full", lambda: ["disk", "stick"])
        for notice in ("#disk-full", "#stick-full"):
            expect(desk.locator(notice)).to_contain_text(word)
            expect(desk.locator(notice)).to_be_in_viewport()
        assert_accessible(desk)
    expect(desk.locator("#disk-full")).to_have_count(0)
