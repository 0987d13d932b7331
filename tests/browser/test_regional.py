"""Games in tens and in a row, on the pad and on the secretary's sheet."""

from playwright.sync_api import expect

from scoring.models import Game
from scoring.services.players import add_player
from tests.browser.helpers import (
    assert_accessible,
    log_in,
    press,
    score_hand,
    type_keys,
    wait_until_sent,
)
from tests.browser.pads import SMALL_PHONE, correct, expect_no_scrolling, expect_totals
from tests.browser.pdf import Printout
from tests.browser.test_pad import ALIKE, count_pips
from tests.browser.test_pile import keys
from tests.tables import played, reread, sit, won
from tests.tournaments.event import Event, ok
from tests.tournaments.long_names import LONG_TITLE
from tournaments.install import addresses

# Longer than a double tap.
PAUSE_MS = 450


def tap(page, *sides):
    for side in sides:
        page.click(f'[data-side="{side}"]')
        page.wait_for_timeout(PAUSE_MS)


def test_a_hand_is_one_tap_and_a_broken_run_shows_with_no_signal(page, open_pad, club):
    game = open_pad(played(sit(club, "jamaican", ALIKE), won(1, 1)))
    page.dblclick('[data-side="1"]')
    expect_totals(page, 2, 0)
    wait_until_sent(page)
    expect(page.locator(".side-key b")).to_have_text(["+1", "Rompe la racha"])
    page.context.set_offline(True)
    tap(page, 2, 2)
    expect_totals(page, 0, 1)
    expect(page.locator(".run-broken")).to_contain_text("Racha rota por")
    expect(page.locator(".is-wiped")).to_have_count(2)
    expect_no_scrolling(page)
    assert_accessible(page)

    press(page, "Tranque")
    for pips in ("9", "3", "8"):
        type_keys(page, pips)
        page.click("#save")
    type_keys(page, "20")
    assert_accessible(page)
    page.click("#save")
    expect_totals(page, 0, 2)
    correct(page, 3)
    assert_accessible(page)
    tap(page, 1)
    expect_totals(page, 0, 1)
    press(page, "Deshacer")
    page.context.set_offline(False)
    wait_until_sent(page)
    assert reread(game).totals == [0, 2]


def test_pips_show_what_they_pay_and_a_tie_asks_only_for_the_first_opener(page, open_pad, club):
    game = open_pad(sit(club, "cuban-east", ALIKE))
    expect_no_scrolling(page)
    assert_accessible(page)
    page.context.set_offline(True)
    score_hand(page, 1, 31)
    expect(page.locator("#verdict")).to_contain_text("de 2 a 17, no 31")
    press(page, "Borrar")
    press(page, "Borrar")
    count_pips(page, "Tranque", 5, 3, 3, 11)
    expect(page.locator("#save")).to_have_text("¿Quién salió?")
    page.click("#save")
    page.locator(".seat-key").first.click()
    expect(page.locator("#verdict")).to_contain_text("una cuenta de 22 vale 3")
    assert_accessible(page)
    page.click("#save")
    score_hand(page, 2, 4)
    count_pips(page, "Tranque", 5, 3, 3, 9)
    page.click("#save")
    expect_totals(page, 3, 6)
    page.context.set_offline(False)
    wait_until_sent(page)
    assert reread(game).totals == [3, 6]


def test_a_quick_game_in_a_row_ends_six_love(page):
    page.set_viewport_size(SMALL_PHONE)
    page.goto("/")
    press(page, "Anotar ahora")
    press(page, "Jugadores, reglas y nombres")
    page.get_by_label("Reglas").select_option("jamaican")
    press(page, "Listo")
    expect_no_scrolling(page)
    assert_accessible(page)
    tap(page, *[2] * 6)
    expect(page.locator("#screen-ending")).to_contain_text("6–0")
    wait_until_sent(page)
    assert Game.objects.get().totals == [0, 6]


def test_the_secretary_sees_the_run_break_as_she_types(new_page, club, secretary):
    for name in ("Ana", "Luis", "Eva", "Raúl"):
        add_player(club=club, user=secretary, name=name)
    page = new_page(1280, "es")
    log_in(page, secretary)
    page.goto(f"/clubs/{club.pk}/sheets/?rules=jamaican")
    expect(page.locator("[name=day]")).to_be_focused()
    keys(page, "⏎ana⏎luis⏎eva⏎rau⏎1⏎1⏎1+1+")
    expect(page.locator(".run-broken:visible")).to_have_text("Racha rota: se vuelve a 0")
    expect(page.locator(".sums b")).to_have_text(["0", "1"])
    assert_accessible(page)
    keys(page, "1+" * 5 + ".0⏎6⏎")
    expect(page.locator(".copied li")).to_have_count(1)
    assert Game.objects.get().totals == [0, 6]


def test_two_sheets_still_fit_a_page_with_a_code_and_how_to_write_them(
    new_page, api, club, owner, monkeypatch
):
    monkeypatch.setattr(addresses, "phone_bases", lambda: ["http://192.168.1.20:8000"])
    rules = {"preset": "cuban-east", "target": 10}
    cup = Event(api, club, 0, "round-robin", rules=rules, name=LONG_TITLE)
    ok(cup.post("entrants", [{"players": [f"{name} {n}" for name in ALIKE[0]]} for n in range(4)]))
    cup.draw()
    page = new_page(width=1000)
    log_in(page, owner)
    page.goto(f"/t/{cup.id}/desk/print/sheets/")
    [text] = Printout(page, "Letter").texts
    assert_accessible(page)
    assert (text.count("Firmas"), text.count("Escribeloquevale")) == (2, 2)
