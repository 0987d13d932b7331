"""Sending a form from a small phone on a slow link: what is in view, and what is kept."""

import time

import pytest
from playwright.sync_api import expect

from scoring.engine.presets import PRESETS
from scoring.models import Club
from tests.browser.helpers import assert_accessible, follow, log_in, press, score_hand
from tests.factories import PlayerFactory
from tests.tables import played, reread, sit, won
from tests.tournaments.event import Event
from tests.tournaments.views.test_table import Phone, links
from tournaments.services.club import nights


@pytest.fixture
def phone(page, owner):
    page.set_viewport_size({"width": 360, "height": 640})
    log_in(page, owner)
    return page


@pytest.fixture
def name(phone, club):
    """The box for a new player, far down a long page."""
    PlayerFactory.create_batch(30, club=club)
    phone.goto(f"/clubs/{club.pk}/players/")
    return phone.get_by_label("Nombre", exact=True)


def expect_in_view(locator):
    """Whole, and with nothing on top of it."""
    expect(locator).to_be_in_viewport(ratio=0.99)
    assert locator.evaluate(
        """(it) => {
            const { x, y, width, height } = it.getBoundingClientRect();
            return it.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def test_two_taps_on_a_slow_link_make_one_club_and_the_button_shows_that_it_works(phone):
    phone.goto("/clubs/new/")
    phone.fill("[name=name]", "El Patio")
    held, button = [], phone.get_by_role("button", name="Crear el club")
    phone.route("**/clubs/new/", lambda route: held.append(route))

    button.click()
    for pause in (0.2, 0.6):
        time.sleep(pause)
        button.click(force=True)
    expect(button).to_have_attribute("aria-busy", "true")
    [sent] = held
    sent.continue_()

    expect_in_view(phone.get_by_role("status").filter(has_text="El Patio"))
    assert Club.objects.filter(name="El Patio").count() == 1


def test_an_answer_that_was_lost_is_given_when_the_form_is_sent_again(phone, name, club):
    def lose_the_answer(route):
        route.fetch(max_redirects=0)
        route.abort()

    name.fill("Ana")
    phone.route("**/players/", lose_the_answer, times=1)
    press(phone, "Añadir jugador")
    expect_in_view(phone.get_by_role("alert").get_by_text("Sin conexión"))
    expect(name).to_have_value("Ana")

    name.press("Enter")

    expect(phone.locator("#messages .notice")).to_have_text(["Ana quedó en la lista."])
    expect(phone.locator("#alerts")).to_be_empty()
    assert club.players.filter(name="Ana").count() == 1


def test_an_error_and_then_the_result_come_where_the_person_is_looking(phone, name):
    name.fill(phone.locator("tbody th, tbody td").first.inner_text())
    name.press("Enter")
    expect(name).to_have_attribute("aria-invalid", "true")
    expect(name).to_be_focused()
    expect_in_view(phone.locator("#add .error"))
    assert_accessible(phone)

    name.fill("Ana")
    name.press("Enter")

    expect_in_view(phone.locator("[aria-live] .good"))
    expect_in_view(name)
    expect(name).to_be_focused()
    expect(name).to_have_value("")


def test_leaving_asks_only_while_something_is_unsaved(phone, club):
    asked = []
    phone.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    phone.goto(here := f"/clubs/{club.pk}/settings/")
    phone.fill("[name=name]", "El Patio")

    follow(phone, "Jugadores")
    assert (len(asked), "no está guardado" in asked[0], phone.url.endswith(here)) == (1, True, True)
    press(phone, "Guardar")
    follow(phone, "Cuenta")

    phone.wait_for_url("/account/")
    assert len(asked) == 1


def test_back_after_saving_does_not_offer_the_same_again(phone, club):
    phone.goto(f"/clubs/{club.pk}/tournaments/new/cup/")
    phone.fill("[name=name]", "Copa Corte")
    press(phone, "Crear el torneo")
    expect_in_view(phone.get_by_text("Se creó el torneo"))

    phone.go_back()

    expect(phone.get_by_role("button", name="Crear el torneo")).to_be_visible()
    expect(phone.locator("[name=name]")).to_have_value("")


def test_a_slow_double_tap_does_not_press_the_row_that_slides_under_it(phone, api, club):
    cup = Event(api, club, 4, "knockout")
    phone.goto(f"/t/{cup.id}/desk/entrants/")
    phone.clock.install()
    phone.clock.pause_at(phone.evaluate("Date.now()") / 1000 + 60)
    remove = phone.locator("button", has_text="✕").nth(1)
    remove.click()
    expect(said := phone.locator("#messages .good")).to_contain_text("E2")

    phone.mouse.down()
    phone.mouse.up()

    expect_in_view(said)
    expect(phone.locator("button[aria-busy]")).to_have_count(0)
    assert club.tournaments.get().entrants.count() == 3
    phone.clock.run_for(1000)
    phone.mouse.down()
    phone.mouse.up()
    expect(said).to_contain_text("E3")


def test_a_secret_is_brought_into_view(phone, club):
    phone.goto(f"/clubs/{club.pk}/invite/")
    press(phone, "Crear el enlace")
    expect_in_view(phone.locator("#secret"))


def test_a_dispute_is_in_view_at_the_desk_wherever_it_is_scrolled(phone, api, club):
    cup = Event(api, club, 16, "knockout")
    cup.draw()
    phone.goto(f"/t/{cup.id}/desk/")
    phone.fill("#entry [name=table]", "1")
    table = Phone(links(cup)[5])
    table.win()
    table.answer("dispute", objection="Eran 85")

    expect_in_view(notice := phone.get_by_role("status").get_by_text("La mesa 6"))
    expect(phone.locator("#entry [name=table]")).to_be_focused()
    assert_accessible(phone)
    for top in (0, 900):
        phone.evaluate("(top) => scrollTo(0, top)", top)
        expect_in_view(notice)
    follow(phone, "Ver por qué")
    expect_in_view(phone.get_by_text("Eran 85"))
    press(phone, "Aceptar")
    expect(notice).to_have_count(0)


def test_the_question_about_a_newcomer_at_a_night_is_in_view(phone, club, owner):
    rules, names = PRESETS["cuban"], [f"Jugador {letter * 3}" for letter in "abcdefghijkl"]
    night = nights.start_night(club=club, user=owner, rules=rules, method="lot", tables=None)
    nights.arrive(night=night, names=[*names, "Arsenio"])
    nights.seat_tables(night=night, method="lot")
    phone.goto(f"/nights/{night.pk}/desk/")

    phone.click("#arrivals summary")
    phone.fill("[name=pasted]", "Arsenia")
    press(phone, "Ya están aquí")

    expect_in_view(phone.locator("[name=agreed]"))
    assert_accessible(phone)


def test_one_phone_is_not_told_that_someone_else_scored(phone, club):
    game = played(sit(club), won(1, 30))
    phone.goto(game.get_absolute_url())
    phone.route("**/games/*/", lambda route: route.abort())
    score_hand(phone, 2, 25)

    # The same person, on another page.
    other = phone.context.new_page()
    other.goto(f"{game.get_absolute_url()}hands/1/")
    other.fill("[name=points]", "35")
    press(other, "Guardar")
    other.wait_for_url(game.get_absolute_url())
    phone.unroute("**/games/*/")

    expect(phone.locator(".trouble")).to_contain_text("El juego cambió")
    expect(phone.locator(".trouble")).not_to_contain_text("persona")
    assert reread(game).totals == [35, 0]


def test_a_refused_hand_is_not_said_to_wait_for_the_connection(phone, club):
    game = sit(club)
    phone.goto(game.get_absolute_url())
    game.delete()
    score_hand(phone, 1, 30)

    expect_in_view(phone.locator(".obstacle"))
    expect(phone.locator(".obstacle")).to_contain_text("Este juego ya no existe")
