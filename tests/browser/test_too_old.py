"""Where the scripts cannot run, the plain forms save."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import log_in, press
from tests.tables import sit
from tests.tournaments.event import Event

# The page's own errors are the point here, so they are kept from the fixture that watches for them.
HUSH = "addEventListener('error', (event) => event.preventDefault());"


def cannot_parse_any_script(page):
    page.route(
        "**/*.js", lambda route: route.fulfill(body="a ?! b", content_type="text/javascript")
    )


def cannot_parse_one_script(page):
    page.route(
        "**/request.js", lambda route: route.fulfill(body="a ?! b", content_type="text/javascript")
    )


def lacks_what_the_scripts_call(page):
    """As Chromium 66 to 72, and iOS 12.1."""
    page.add_init_script("delete Promise.allSettled; delete Object.fromEntries;")


@pytest.fixture(
    params=[cannot_parse_any_script, cannot_parse_one_script, lacks_what_the_scripts_call]
)
def old_phone(request, new_page, secretary):
    page = new_page(locale="en")
    page.add_init_script(HUSH)
    request.param(page)
    log_in(page, secretary)
    return page


def test_a_hand_and_a_sheet_are_saved(old_phone, api, club):
    game, event = sit(club), Event(api, club, 4, "knockout")
    event.draw()

    old_phone.goto(game.get_absolute_url())
    expect(old_phone.locator(".keypad")).to_be_hidden()
    old_phone.fill("[name=points]", "35")
    old_phone.check('[name=winner][value="2"]')
    press(old_phone, "Score it")
    expect(old_phone.locator(".sheet-total")).to_have_text(["0", "35"])

    old_phone.goto(f"/t/{event.id}/desk/")
    for box, text in (("table", "1"), ("first", "204"), ("second", "87")):
        old_phone.fill(f"#entry [name={box}]", text)
    press(old_phone, "Save the result")
    expect(old_phone.locator("#done .score")).to_have_text(["204", "87"])
