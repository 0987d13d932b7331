"""The score pad in the hands of a player, on a small phone."""

import pytest
from playwright.sync_api import expect

from scoring import hosting
from scoring.engine.presets import PRESETS
from scoring.models import Game, Team
from tests.browser.helpers import assert_accessible, log_in, press, type_hand, type_keys
from tests.factories import PlayerFactory
from tests.tables import FakeHost, played, sit, won
from tournaments.services.club import nights

SMALL_PHONE = {"width": 360, "height": 640}


@pytest.fixture
def open_pad(page, secretary):
    def go(game):
        page.goto(game.get_absolute_url())
        return game

    page.set_viewport_size(SMALL_PHONE)
    log_in(page, secretary)
    return go


def expect_totals(page, *totals):
    expect(page.locator(".sheet-total")).to_have_text([str(total) for total in totals])


def expect_no_scrolling(page):
    assert page.evaluate("scrollY") == 0
    for part in (".sheet thead", "#verdict", ".keypad", "#save"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_an_evening_from_the_front_page(page):
    page.set_viewport_size(SMALL_PHONE)
    page.add_init_script(
        "Object.defineProperty(navigator, 'wakeLock',"
        " {value: {request: async (kind) => { window.awake = kind; }}})"
    )
    page.goto("/")
    press(page, "Anotar ahora")
    assert_accessible(page)
    assert page.evaluate("window.awake") == "screen"
    type_hand(page, 1, 95)
    expect(page.locator("#verdict")).to_have_text("95 para Nosotros.")
    expect_no_scrolling(page)
    press(page, "Anotar")
    expect_totals(page, 95, 0)
    press(page, "Deshacer")
    expect_totals(page, 0, 0)
    type_hand(page, 2, 59)
    press(page, "Anotar")
    page.get_by_role("link", name="Corregir la data 1").click()
    assert_accessible(page)
    type_keys(page, "51")
    press(page, "Borrar")
    type_keys(page, "0")
    press(page, "Guardar")
    expect(page.locator("#verdict")).to_contain_text("de 0–59 a 0–50")
    type_hand(page, 2, 150)
    press(page, "Anotar")
    press(page, "Sí, es correcto")
    expect(page.get_by_text("¡Pollona!")).to_be_visible()
    assert_accessible(page)
    press(page, "Otra")
    expect_totals(page, 0, 0)
    expect(page.locator(".tally b")).to_have_text(["0", "1"])
    page.goto("/")
    expect(page.get_by_role("link", name="Ellos 200")).to_be_visible()


def test_four_players_are_seated_by_tapping_and_typing(open_pad, page, club):
    ana, luis, *_ = [PlayerFactory(club=club, name=n) for n in ("Ana", "Luis", "Eva", "Raúl")]
    Team.objects.create(club=club, first=ana, second=luis)
    page.goto(f"/clubs/{club.pk}/games/new/")
    page.select_option("[name=team_1]", label="Ana / Luis")
    expect(page.locator("#suggestions button")).to_have_text(["Eva", "Raúl"])
    page.fill("[name=seat_2]", "RAU")
    page.get_by_role("option", name="Raúl").click()
    page.fill("[name=seat_4]", "Yoel")
    press(page, "Empezar")
    assert_accessible(page)
    press(page, "Añadir este jugador y seguir")
    expect(page.locator(".sheet-name")).to_have_text(["Ana / Luis", "Raúl / Yoel"])
    press(page, "Yoel")
    expect(page.locator(".sheet-opens")).to_have_text("sale Yoel")


def test_a_tranque_is_counted_by_tapping_tiles(open_pad, page, club):
    game = open_pad(sit(club))
    press(page, "Fichas")
    for seat, tiles in enumerate([["6-6", "5-3"], ["3-1"], ["4-2"], ["9-9", "9-8", "6-0"]], 1):
        page.click(f'.tray-seat[data-seat="{seat}"]')
        for tile in tiles:
            press(page, tile)
    expect(page.get_by_role("button", name="6-6")).to_be_disabled()
    expect(page.locator(".tray-seat b")).to_have_text(["20", "4", "6", "41"])
    assert_accessible(page)
    press(page, "Listo")
    page.get_by_label("Tranque", exact=True).check()
    expect(page.locator("#verdict")).to_contain_text("26 para Eva / Raúl")
    expect_no_scrolling(page)
    assert_accessible(page)
    press(page, "Anotar")
    expect_totals(page, 0, 26)
    assert game.hands.get().entry["pips"] == [20, 4, 6, 41]


def test_the_tray_holds_the_keyboard_until_escape(open_pad, page, club):
    open_pad(sit(club))
    press(page, "Fichas")
    page.keyboard.press("Shift+Tab")
    expect(page.locator("#close-tray")).to_be_focused()
    page.keyboard.press("Tab")
    expect(page.locator(".tile-key").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    expect(page.locator("#open-tray")).to_be_focused()


def test_the_closer_is_asked_for_when_the_rules_need_it(new_page, club, secretary):
    page = new_page(width=1200, locale="en", scheme="dark")
    log_in(page, secretary)
    page.goto(sit(club, "dominican").get_absolute_url())
    page.get_by_text("Pips", exact=True).click()
    page.get_by_label("Tranque", exact=True).check()
    page.keyboard.type("10\n4\n6\n12+8")
    page.locator("#asks").get_by_label("Ana").check()
    expect(page.locator("#verdict")).to_contain_text("40 for Eva / Raúl")
    page.get_by_text("Bonuses, fouls and more").click()
    page.get_by_role("group", name="Salida").get_by_label("Ana / Luis").select_option("1")
    assert_accessible(page)
    press(page, "Score it")
    expect_totals(page, 25, 40)


def test_an_ended_session_keeps_the_hand(open_pad, page, club, secretary):
    game = open_pad(sit(club))
    type_hand(page, 1, 35)
    page.context.clear_cookies(name="sessionid")
    press(page, "Anotar")
    expect(page.locator(".trouble")).to_contain_text("tu sesión terminó")
    log_in(page, secretary)
    open_pad(game)
    expect_totals(page, 35, 0)


def test_two_phones_at_one_table_and_a_visitor(open_pad, page, new_page, club):
    game = open_pad(sit(club))
    visitor = new_page()
    visitor.goto(game.get_absolute_url())
    game = played(game, won(1, 35))
    expect_totals(page, 35, 0)
    type_hand(page, 2, 12)
    played(game, won(1, 20))
    press(page, "Anotar")
    expect(page.locator(".trouble")).to_contain_text("ahora va 55–0. Lo tuyo lo dejaría en 55–12")
    expect_totals(page, 55, 0)
    press(page, "Anotar")
    expect_totals(page, 55, 12)
    expect_totals(visitor, 55, 12)
    assert_accessible(visitor)


def test_four_playing_alone_fit_the_phone(open_pad, page, club):
    names = [["María Caridad Fernández"], ["Luis"], ["Eva"], ["Raúl"]]
    open_pad(played(sit(club, "double-six-solo", names), won(2, 20, opener=1)))
    type_hand(page, 4, 33)
    expect_no_scrolling(page)
    assert_accessible(page)
    press(page, "Anotar")
    expect_totals(page, 0, 20, 0, 33)


def test_a_cup_result_is_corrected_with_a_reason(open_pad, page, club, monkeypatch):
    host = FakeHost()
    monkeypatch.setattr(hosting, "host", host)
    open_pad(played(sit(club, host="cup"), won(1, 200)))
    host.final_played = True
    page.get_by_role("link", name="Corregir los totales").click()
    page.get_by_label("Los Tigres").fill("143")
    page.get_by_label("Las Leonas").fill("200")
    page.get_by_label("Motivo del cambio").fill("Al revés")
    press(page, "Guardar el resultado")
    expect(page.locator(".trouble")).to_be_visible()
    assert_accessible(page)
    press(page, "Seguir y anular esos resultados")
    expect(page.locator("#outcome")).to_contain_text("Juego para Las Leonas")
    expect(page.locator("#outcome")).to_contain_text("Resultado corregido")


def test_the_pad_works_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    press(page, "Anotar ahora")
    expect(page.locator(".keypad")).to_be_hidden()
    page.get_by_text("Contar", exact=True).click()
    page.get_by_label("Dominó de Nosotros 1").check()
    for seat, pips in ((2, "12+7"), (3, "30"), (4, "7")):
        page.fill(f"[name=pips_{seat}]", pips)
    press(page, "Comprobar")
    expect(page.locator("#verdict")).to_contain_text("26 para Nosotros")
    press(page, "Anotar")
    expect_totals(page, 26, 0)
    press(page, "Deshacer")
    expect_totals(page, 0, 0)
    assert Game.objects.get().revision == 2


def test_a_hand_that_waits_behind_a_wrong_last_one_is_never_dropped(open_pad, page, club):
    open_pad(played(sit(club), won(1, 90), won(1, 90)))
    page.context.set_offline(True)
    for number, hand in enumerate([(1, 30), (2, 44)], 1):
        type_hand(page, *hand)
        press(page, "Anotar")
        expect(page.get_by_text("Sin enviar")).to_have_count(number)
    page.context.set_offline(False)
    expect(page.locator(".trouble")).to_be_visible()
    press(page, "Otra")
    expect(page.locator(".trouble")).to_contain_text("sin enviar")
    assert_accessible(page)
    press(page, "Deshacer")
    expect(page.locator("#entry [name=points]")).to_have_value("44")
    press(page, "Anotar")
    expect_totals(page, 180, 44)


def test_a_refused_hand_that_is_mended_across_a_reload_counts_once(open_pad, page, club):
    open_pad(sit(club))
    type_hand(page, 1, 350)
    press(page, "Anotar")
    expect(page.locator(".trouble")).to_be_visible()
    press(page, "Borrar")
    page.reload()
    expect(page.locator(".trouble")).to_be_visible()
    press(page, "Borrar")
    press(page, "Anotar")
    expect_totals(page, 35, 0)
    expect(page.get_by_text("Sin enviar")).to_have_count(0)


def test_the_pad_says_why_a_night_gives_no_other_game(open_pad, page, club):
    night = nights.start_night(club=club, user=None, rules=PRESETS["cuban"], method="lot", tables=1)
    nights.arrive(night=night, names=list("ABCD"))
    nights.seat_tables(night=night, method="lot")
    open_pad(played(night.games.get(), won(1, 110), won(1, 110)))
    nights.seat_tables(night=night, method="lot")
    press(page, "Otra")
    expect(page.locator("#alerts")).to_contain_text("ya tienen otro juego")
