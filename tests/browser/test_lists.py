"""Long lists on a phone."""

from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.factories import PlayerFactory
from tests.tournaments.event import Event


def test_a_list_is_paged_sorted_and_searched_with_no_script(new_page, club, owner):
    PlayerFactory.create_batch(55, club=club)
    PlayerFactory(club=club, name="Zoé Núñez")
    page = new_page(java_script_enabled=False)
    log_in(page, owner)
    page.goto(f"/clubs/{club.pk}/players/")
    rows = page.locator("tbody th")

    follow(page, "Siguiente")
    expect(rows).to_have_count(6)
    follow(page, "Nombre")
    follow(page, "Nombre")
    expect(rows.first).to_have_text("Zoé Núñez")
    page.get_by_role("searchbox").fill("nunez")
    press(page, "Buscar")
    expect(rows).to_have_text(["Zoé Núñez"])
    follow(page, "Ver toda la lista")
    expect(rows).to_have_count(50)
    expect(rows.first).to_have_text("Zoé Núñez")


def test_a_search_of_the_standings_outlives_a_result(page, api, club):
    cup = Event(api, club, 12, "swiss")
    cup.draw()
    page.goto(f"/t/{cup.id}/")
    box, rows = page.get_by_role("searchbox"), page.locator("#standings tbody tr:visible")
    box.fill("e12")
    page.get_by_text("E12", exact=True).click()
    box.focus()
    before = rows.text_content()

    cup.play_round()

    expect(rows).not_to_have_text(before)
    expect(rows.locator("details[open] summary")).to_have_text("E12")
    expect(box).to_have_value("e12")
    expect(box).to_be_focused()
    assert_accessible(page)
