"""Finding an entrant at the desk, in the middle of typing sheets; and on a player's phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, log_in, press
from tests.tournaments.long_names import long_named_event


@pytest.fixture
def cup(transactional_db, api, club):
    return long_named_event(api, club, 12, {"format": "swiss", "rounds": 3})


def test_the_search_outlives_a_refresh_and_gives_the_keys_back(cup, new_page, owner):
    cup.set_round((1, 2), (3, 12), (4, 5), (6, 7), (8, 9), (10, 11))
    page = new_page(width=1280, locale="en")
    log_in(page, owner)
    page.goto(f"/t/{cup.id}/desk/")
    expect(page.locator("#entry [name=table]")).to_be_focused()
    page.keyboard.type("/12")
    found, box = page.locator("#found"), page.get_by_role("searchbox")
    expect(found).to_contain_text("Table 2")
    cup.beat(12, 3)
    expect(found).to_contain_text("1st")
    expect(box).to_be_focused()
    expect(box).to_have_value("12")
    assert_accessible(page)
    page.keyboard.press("Escape")
    page.keyboard.type("1\n200\n/")
    expect(page.locator("#entry [name=second]")).to_have_value("/")
    page.keyboard.press("Backspace")
    page.keyboard.type("90\n")
    expect(page.locator("#entry-status")).to_contain_text("200–90")
    expect(found).to_be_empty()


def test_a_number_finds_them_at_the_door_and_on_a_phone(cup, page, owner):
    log_in(page, owner)
    page.goto(f"/t/{cup.id}/desk/check-in/")
    page.get_by_role("searchbox").fill("2")
    shown = page.locator("#check-in li:visible")
    expect(shown).to_have_count(1)
    press(page, shown.get_by_role("button").get_attribute("aria-label"))
    # The whole list is back, for whoever is next at the door.
    expect(shown).to_have_count(12)
    expect(shown.get_by_role("button", pressed=True)).to_have_attribute("value", cup.ids[2])
    assert_accessible(page)

    cup.set_round((1, 2), (3, 12), (4, 5), (6, 7), (8, 9), (10, 11))
    for path, typed, rows, numbers in [
        ("players/", "12", "#names li", ["12", "12"]),
        ("", "n.º 7", "#standings tbody tr", ["7"]),
        ("rounds/", "2", ".matches > li", ["3 12"]),
        ("rounds/", "#2", ".matches > li", ["1 2"]),
    ]:
        page.goto(f"/t/{cup.id}/{path}")
        page.get_by_role("searchbox").fill(typed)
        left = page.locator(f"{rows}:visible").all()
        assert [row.get_attribute("data-number") for row in left] == numbers
