"""An open pad with no connection, as on a hall's plain HTTP: no service worker helps it."""

import json

import pytest
from playwright.sync_api import expect

from scoring.models import Game
from scoring.services import quick
from tests.browser.helpers import (
    assert_accessible,
    follow,
    log_in,
    press,
    score_hand,
    type_keys,
    wait_until_sent,
)
from tests.browser.pads import correct, expect_no_scrolling, expect_totals
from tests.tables import played, reread, sit, won


@pytest.fixture
def page(new_page):
    page = new_page()
    page.context.add_init_script("delete Crypto.prototype.randomUUID")
    return page


def score(page, *hands):
    for side, points in hands:
        score_hand(page, side, points)


def points_of(game):
    return [hand.award["points"] for hand in game.hands.all()]


def stored(page):
    return page.evaluate("JSON.stringify(localStorage)")


def test_a_clubs_game_is_corrected_won_and_followed_by_another(open_pad, page, club):
    game = open_pad(played(sit(club), won(1, 35), won(1, 62), won(2, 9)))
    page.context.set_offline(True)
    score(page, (2, 48), (1, 54), (2, 12), (1, 7), (2, 5))
    press(page, "Deshacer")
    for number, hand in ((4, (2, 84)), (1, (1, 53))):
        correct(page, number)
        score(page, hand)
    correct(page, 3)
    press(page, "Borrar la data")
    expect_totals(page, 176, 96)
    expect(page.locator(".provisional")).to_be_in_viewport()
    expect(page.locator(".unsent")).to_have_count(5)
    expect_no_scrolling(page)
    assert_accessible(page)
    score(page, (1, 45))
    expect(page.locator("#screen-ending")).to_contain_text("221–96Juego para Ana / Luis")
    expect(page.locator("#screen-ending")).to_contain_text("Provisional")
    press(page, "Otra")
    score(page, (2, 100), (2, 100))
    expect(page.locator("#screen-ending .tally")).to_contain_text("1–1")
    assert_accessible(page)
    press(page, "Otra")
    score(page, (1, 5))
    assert reread(game).totals == [97, 9]

    page.context.set_offline(False)
    wait_until_sent(page)
    expect(page.locator(".provisional")).to_have_count(0)
    assert points_of(game) == [[53, 0], [62, 0], [0, 84], [54, 0], [0, 12], [7, 0], [45, 0]]
    games = list(club.games.order_by("played_at"))
    assert [each.totals for each in games] == [[221, 96], [0, 200], [5, 0]]
    assert page.url.endswith(games[-1].get_absolute_url())
    assert "Raúl" not in stored(page)


def test_a_game_that_the_server_puts_off_is_listed_and_sent_from_the_front_page(page, monkeypatch):
    page.goto("/pad/")
    monkeypatch.setattr(quick, "HOURLY_FOR_THE_INSTALL", 0)
    press(page, "Anotar ahora")
    score(page, (1, 35), (2, 12))
    expect(page.locator(".obstacle")).to_contain_text("última hora")
    type_keys(page, "7")
    page.reload()
    press(page, "+7 Ellos")
    page.goto("/pad/")
    expect(page.locator(".held-game")).to_contain_text("Nosotros 35 Ellos 19")
    assert_accessible(page)
    page.click(".held-game")
    expect_totals(page, 35, 19)
    page.goto("/login/")
    assert not Game.objects.exists()
    monkeypatch.setattr(quick, "HOURLY_FOR_THE_INSTALL", 1)
    page.goto("/")
    page.wait_for_function("() => JSON.stringify(localStorage).includes('waiting\\\\\":[]')")
    assert points_of(Game.objects.get()) == [[35, 0], [0, 12], [0, 7]]


def test_every_answer_is_lost_once_and_all_counts_once(page):
    answered = set()

    def lose_the_first_answer(route):
        asked = route.request.url, route.request.post_data.split("&age")[0]
        if asked in answered:
            return route.continue_()
        answered.add(asked)
        route.fetch()
        route.abort()
        return page.evaluate("setTimeout(() => dispatchEvent(new Event('online')), 50)")

    page.goto("/pad/")
    page.route(
        "**/*",
        lambda route: (
            lose_the_first_answer(route) if route.request.method == "POST" else route.continue_()
        ),
    )
    press(page, "Anotar ahora")
    score(page, (1, 35), (1, 35), (2, 12), (2, 8))
    correct(page, 1)
    press(page, "Borrar la data")
    wait_until_sent(page)
    press(page, "Deshacer")
    wait_until_sent(page)
    assert len(answered) == 7
    assert points_of(Game.objects.get()) == [[35, 0], [35, 0], [0, 12], [0, 8]]
    expect_totals(page, 70, 20)


def test_hands_that_the_last_release_left_waiting_are_sent_once(
    open_pad, page, club, client, secretary
):
    game = sit(club, "dominican")
    blank = {"mode": "points", "opener": "", "bonuses_0_1": "", "pips_1": "", "points": ""}
    pips = {"pips_2": "9", "pips_3": "4", "pips_4": "7"}
    typed = [
        blank | {"revision": "0", "winner": "1", "points": "30+5"},
        blank | {"revision": 1, "winner": "2", "points": "12", "bonuses_0_2": "1"},
        blank | {"revision": 2, "mode": "pips", "ending": "1"} | pips,
    ]
    # The first had arrived, and its answer was lost.
    client.force_login(secretary)
    client.post(game.get_absolute_url(), typed[0])
    hands = [{"id": str(at), "label": "", "fields": each} for at, each in enumerate(typed)]
    left = [f"doblenueve:outbox:{game.pk}", json.dumps(hands)]
    page.evaluate("([name, hands]) => localStorage.setItem(name, hands)", left)
    open_pad(game)
    wait_until_sent(page)
    expect_totals(page, 55, 37)
    assert points_of(game) == [[35, 0], [0, 37], [20, 0]]
    assert "outbox" not in stored(page)


def test_an_ended_session_keeps_the_hands(open_pad, page, club, secretary):
    game = open_pad(sit(club))
    page.context.clear_cookies(name="sessionid")
    score(page, (1, 35), (2, 12))
    expect(page.locator(".obstacle")).to_contain_text("Tu sesión terminó")
    expect_no_scrolling(page)
    follow(page, "Entrar")
    # As logging out does.
    page.evaluate("(name) => localStorage.removeItem(name)", f"doblenueve:private:game:{game.pk}")
    assert "Raúl" not in stored(page)
    log_in(page, secretary)
    open_pad(game)
    wait_until_sent(page)
    assert points_of(game) == [[35, 0], [0, 12]]


def test_a_hand_that_waits_behind_a_wrong_last_one_is_never_dropped(open_pad, page, club):
    game = open_pad(played(sit(club), won(1, 90), won(1, 90)))
    page.context.set_offline(True)
    score(page, (2, 44), (2, 6))
    played(game, won(1, 30))
    page.context.set_offline(False)
    expect(page.locator(".trouble")).to_contain_text("44 para Eva / Raúl")
    assert_accessible(page)
    correct(page, 3)
    press(page, "Borrar la data")
    press(page, "Enviarla otra vez")
    wait_until_sent(page)
    assert points_of(game) == [[90, 0], [90, 0], [0, 44], [0, 6]]


def test_a_correction_finds_its_hand_after_another_phone_has_deleted_one(
    open_pad, page, club, client, secretary
):
    game = open_pad(played(sit(club), won(1, 10), won(2, 20), won(1, 30)))
    page.context.set_offline(True)
    correct(page, 2)
    score(page, (2, 25))
    client.force_login(secretary)
    client.post(f"{game.get_absolute_url()}hands/1/delete/", {"revision": 3})
    page.context.set_offline(False)
    press(page, "Enviarla otra vez")
    wait_until_sent(page)
    assert points_of(game) == [[0, 25], [30, 0]]


def test_a_refused_hand_that_is_mended_across_a_reload_counts_once(open_pad, page, club):
    game = open_pad(sit(club))
    page.context.set_offline(True)
    press(page, "Contar")
    press(page, "Ana")
    page.keyboard.type("1\n1\n")
    score(page, (2, 12))
    page.context.set_offline(False)
    expect(page.locator(".trouble")).to_contain_text("una ficha repetida")
    assert "Raúl" not in page.evaluate(f"localStorage['doblenueve:changes:{game.pk}']")
    page.reload()
    press(page, "Cambiarla")
    page.keyboard.type("11\n")
    wait_until_sent(page)
    assert points_of(game) == [[12, 0], [0, 12]]


def test_with_no_storage_it_warns_and_still_sends(open_pad, page, club):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('No room'); }")
    game = open_pad(sit(club))
    page.context.set_offline(True)
    score(page, (1, 35), (2, 12))
    expect(page.locator(".obstacle")).to_contain_text("Deja la página abierta")
    page.context.set_offline(False)
    wait_until_sent(page)
    assert points_of(game) == [[35, 0], [0, 12]]


def test_two_tabs_of_one_phone_share_what_waits_and_send_it_once(open_pad, page, club):
    game = open_pad(sit(club))
    other = page.context.new_page()
    other.goto(page.url)
    page.context.set_offline(True)
    score(page, (1, 35))
    expect_totals(other, 35, 0)
    score(other, (1, 35))
    expect_totals(page, 70, 0)
    page.context.set_offline(False)
    for tab in (page, other):
        wait_until_sent(tab)
        tab.evaluate("dispatchEvent(new Event('online'))")
        expect_totals(tab, 70, 0)
    assert points_of(game) == [[35, 0], [35, 0]]


def test_a_correction_that_changes_later_hands_is_asked_about_when_it_arrives(open_pad, page, club):
    game = open_pad(played(sit(club, "puerto-rican"), won(1, 10), won(2, 20)))
    page.context.set_offline(True)
    correct(page, 1)
    press(page, "Borrar la data")
    expect_totals(page, 0, 120)
    page.context.set_offline(False)
    expect(page.locator(".trouble")).to_contain_text("120 para Eva / Raúl")
    page.click(".trouble .primary")
    wait_until_sent(page)
    assert points_of(game) == [[0, 120]]
