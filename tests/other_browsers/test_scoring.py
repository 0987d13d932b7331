"""The pad, the desk and a live page in Chromium 83, Firefox and WebKit, on a real server."""

import pytest

from tests.air import Signal
from tests.other_browsers.phone import Phone
from tests.tournaments.event import ok

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def new_game(api):
    club = ok(api.post("clubs", {"name": "Peña"}))["id"]
    sides = [["Ana", "Luis"], ["Eva", "Raúl"]]
    return ok(api.post(f"clubs/{club}/games", {"sides": sides}))["id"]


def score(phone, side, points):
    for key in points:
        phone.tap(f'[data-key="{key}"]')
    phone.tap(f'[data-side="{side}"]')


def wait_until_sent(phone):
    phone.wait("document.querySelector('#pad-app').dataset.waiting == '0'")


def test_a_hand_is_saved_and_a_visitor_sees_it(phones):
    ana, visitor, api = phones
    game = new_game(api)
    for phone in (ana, visitor):
        phone.open(f"/games/{game}/")
        phone.sees(".sheet-total", "0", "0")

    score(ana, 2, "35")

    for phone in (ana, visitor):
        phone.sees(".sheet-total", "0", "35")
    assert ana.has_not_reloaded()
    assert visitor.has_not_reloaded()
    assert not visitor.ask("!!document.querySelector('.keypad')")
    assert ok(api.get(f"games/{game}"))["totals"] == [0, 35]


def test_an_unusual_hand_is_agreed_to_and_another_game_follows(phones):
    ana, _, api = phones
    game = new_game(api)
    ana.open(f"/games/{game}/")

    score(ana, 1, "150")
    ana.tap(".pad-panel .primary")
    score(ana, 1, "60")
    ana.sees(".ending-score", "210–0")
    ana.tap(".again")

    ana.sees(".sheet-total", "0", "0")
    wait_until_sent(ana)
    assert ok(api.get(f"games/{game}"))["totals"] == [210, 0]
    assert game not in ana.ask("location.pathname")


def test_a_tapped_row_opens_its_own_hand_and_tiles_are_picked_for_it(phones):
    ana, _, api = phones
    game = new_game(api)
    for points in (35, 12):
        ok(api.post(f"games/{game}/hands", {"winner": 1, "points": points}))
    ana.open(f"/games/{game}/")

    ana.tap(".sheet tbody td")
    ana.sees("#amount", "35")
    ana.tap(".tool[aria-pressed]")
    for half in "9831":
        ana.tap(f'[data-half="{half}"]')
    ana.tap('[data-side="2"]')

    ana.sees(".sheet-total", "12", "21")
    wait_until_sent(ana)
    assert ok(api.get(f"games/{game}"))["totals"] == [12, 21]
    assert ana.ask(
        "document.querySelector('#pad-dock').getBoundingClientRect().bottom <= innerHeight"
    )


def test_the_desk_checks_in_and_saves_a_sheet(phones):
    ana, _, api = phones
    event = api.event(4, "round-robin")
    ana.open(f"/t/{event.id}/desk/check-in/")
    ana.tap(".tick")
    ana.sees("#check-in [role=status]", "1 / 4")
    assert ana.has_not_reloaded()

    event.draw()
    ana.open(f"/t/{event.id}/desk/")
    for box, text in (("table", "1"), ("first", "204"), ("second", "87")):
        ana.type(f"#entry [name={box}]", text)
    ana.tap("#entry-save")

    ana.sees("#done .score", "204", "87")
    assert ana.has_not_reloaded()


def test_a_paper_sheet_is_copied_and_its_slip_mended(phones):
    ana, _, api = phones
    club = ok(api.post("clubs", {"name": "Peña"}))["id"]
    for name in ("Arsenio", "Belkis", "Celia", "Dino"):
        ok(api.post(f"clubs/{club}/players", {"name": name}))
    ana.open(f"/clubs/{club}/sheets/")
    for seat, typed in enumerate(("ars", "bel", "cel", "din"), 1):
        ana.type(f"[name=seat_{seat}]", typed)
        ana.tap("#completions li")
    for box, text in (("[name=points_1]", "120"), (".hand + .hand [name=points_1]", "83")):
        ana.type(box, text)
    ana.sees(".sums b", "203", "0")
    ana.type("[name=total_1]", "230")
    ana.tap("#paper .primary")
    ana.tap("#question button")

    ana.sees(".copied .scoreline > :last-child", "203", "0")
    assert ana.has_not_reloaded()


def test_the_pad_opens_and_scores_with_no_signal(phones):
    _, visitor, _ = phones
    with Signal(int(visitor.site.rpartition(":")[2])).running() as signal:
        phone = Phone(visitor.driver, signal.url)
        phone.open("/")
        phone.wait("!!navigator.serviceWorker.controller")
        signal.state = "off"
        phone.open("/pad/")
        phone.tap("#screen-front .primary")
        score(phone, 1, "35")
        phone.sees(".sheet-total", "35", "0")
        assert phone.ask("document.querySelector('#pad-app').dataset.waiting") == "1"
        signal.state = "on"
        wait_until_sent(phone)
        phone.open("/")
        assert "35" in phone.ask("document.querySelector('main').innerText")
