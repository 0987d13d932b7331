"""The bars above and below, and the club's face on them."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.pictures import a_picture
from tests.tournaments.event import Event

LONG = "XXV Campeonato Internacional de Dominó por Parejas de la Ciudad"


@pytest.fixture
def cup(site, api, club):
    return Event(api, club, 4, "round-robin", name=LONG)


def choose_picture(page):
    upload = {"name": "logo.png", "mimeType": "image/png", "buffer": a_picture().read()}
    page.set_input_files("[name=logo]", upload)


def test_a_phones_frame_is_one_bar_above_and_one_below(page, owner, cup):
    log_in(page, owner)
    for path in ("", "desk/entrants/"):
        page.goto(f"/t/{cup.id}/{path}")
        assert page.locator("#bar").bounding_box()["height"] == 52
        tabs = [tab.bounding_box() for tab in page.locator("#tabs a:visible").all()]
        assert {round(tab["y"] + tab["height"]) for tab in tabs} == {page.viewport_size["height"]}
        assert min(tab["width"] for tab in tabs) >= 44
    page.click("#menu > summary")
    assert_accessible(page)
    page.mouse.click(20, 400)
    expect(page.locator("#menu nav")).to_be_hidden()


def test_the_bar_takes_a_new_name_on_the_desk_and_on_open_phones(new_page, owner, cup):
    desk, phone = new_page(), new_page()
    phone.goto(f"/t/{cup.id}/")
    log_in(desk, owner)
    desk.goto(f"/t/{cup.id}/desk/")
    follow(desk, "Ajustes")
    desk.fill("[name=name]", "Copa Chica")
    press(desk, "Guardar")
    for page in (desk, phone):
        expect(page.locator("#bar")).to_contain_text("Copa Chica")


def test_a_yellow_club_with_a_logo_and_a_sponsor_can_be_read(page, owner, club, cup):
    log_in(page, owner)
    page.goto(f"/clubs/{club.pk}/settings/")
    follow(page, "Logo y color")
    choose_picture(page)
    page.fill("[name=colour]", "#ffe600")
    press(page, "Guardar")
    expect(page.locator("#bar")).to_have_css("background-color", "rgb(255, 230, 0)")
    assert_accessible(page)
    page.goto(f"/t/{cup.id}/desk/registrations/")
    follow(page, "Patrocinadores")
    page.fill("[name=name]", "Ron Viejo")
    choose_picture(page)
    press(page, "Añadir el patrocinador")
    assert_accessible(page)
    for path in (f"/clubs/{club.pk}/", f"/t/{cup.id}/", f"/t/{cup.id}/about/"):
        page.goto(path)
        expect(page.locator("#bar .logo")).to_have_js_property("naturalWidth", 60)
        assert_accessible(page)
    expect(page.get_by_alt_text("Ron Viejo")).to_be_visible()
