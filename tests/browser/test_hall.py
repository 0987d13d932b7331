"""A hall with no internet: players' phones, the tables' pads and the big screen."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from scoring.models import Game
from tests.browser.helpers import (
    assert_accessible,
    follow,
    log_in,
    press,
    score_hand,
    type_keys,
    wait_until_sent,
)
from tests.browser.pdf import Printout
from tests.tournaments.event import Event, ok
from tournaments.install import addresses


@pytest.fixture
def cup(transactional_db, api, club):
    return Event(api, club, 6, {"format": "swiss", "rounds": 2, "advance": 2}, "knockout")


def sheets(cup):
    return [link["path"] for link in ok(cup.api.get(f"{cup.url}/rounds/1/links"))]


def score(page, *hands):
    for winner, points in hands:
        score_hand(page, winner, points)


def hands_saved():
    return [hand.entry["points"] for hand in Game.objects.get(started=True).hands.all()]


@pytest.fixture
def pad(cup, page):
    cup.draw()
    page.goto(sheets(cup)[0])
    return page


def test_from_the_poster_to_my_table(cup, new_page, owner, monkeypatch):
    monkeypatch.setattr(addresses, "phone_bases", lambda: ["http://192.168.1.20:8000"])
    desk, phone = new_page(width=1200), new_page()
    log_in(desk, owner)
    desk.goto(f"/t/{cup.id}/desk/hall/")
    assert_accessible(desk)
    follow(desk, "Imprimir el cartel")
    desk.wait_for_url("**/poster/")
    [printed] = Printout(desk).codes()
    link = printed.removeprefix("http://192.168.1.20:8000")
    phone.goto(link)
    phone.get_by_role("searchbox").fill("p4B")
    expect(phone.locator("#names li:visible")).to_have_count(1)
    assert_accessible(phone)
    follow(phone, "P4b E4 N.º 4")
    expect(phone.get_by_text("Aún no")).to_be_visible()
    cup.draw()
    ok(cup.post("rounds/1/clock/start", {"minutes": 50}))
    match = next(match for match in cup.round()["matches"] if 4 in cup.sides(match))
    expect(phone.locator("#my-table")).to_have_text(str(match["table"]))
    expect(phone.locator(".seats .me")).to_contain_text(f"asiento {3 + cup.sides(match).index(4)}")
    expect(phone.get_by_role("timer")).to_be_in_viewport(ratio=1)
    cup.play_round()
    cup.draw()
    phone.goto(link)
    expect(phone.locator("#needs")).to_be_visible()
    expect(phone.locator("#my-place")).to_be_in_viewport()
    assert_accessible(phone)


def test_a_game_is_scored_at_the_table_and_confirmed(cup, pad, new_page, owner):
    ok(cup.api.put(f"{cup.url}/scoring", {"scoring": "confirm"}))
    rival, desk = new_page(locale="en", scheme="dark"), new_page(width=1200)
    log_in(desk, owner)
    desk.goto(f"/t/{cup.id}/desk/")
    rival.goto(sheets(cup)[0])
    score(pad, (1, 110), (2, 40), (1, 95))
    expect(pad.get_by_text("Todavía no cuenta")).to_be_visible()
    expect(pad.get_by_role("button", name="Confirmar")).to_have_count(0)
    expect(rival.get_by_role("button", name="Confirm the result")).to_be_visible()
    expect(desk.locator("#reports")).to_contain_text("205")
    for page in (pad, rival, desk):
        assert_accessible(page)
    assert not Game.objects.get(started=True).finished
    visitor = new_page()
    visitor.goto(Game.objects.get(started=True).get_absolute_url())
    expect(visitor.locator("main .notice")).to_contain_text("Por confirmar")
    expect(visitor.locator(".sheet-total")).to_have_text(["110", "40"])
    press(rival, "Confirm the result")
    expect(pad.get_by_text("Todavía no cuenta")).to_be_hidden()
    expect(pad.get_by_role("link", name="Mi próxima mesa")).to_be_visible()
    expect(desk.locator("#done")).to_contain_text("205")


def test_three_hands_wait_out_a_cut_and_a_closed_tab(pad):
    score(pad, (1, 10))
    wait_until_sent(pad)
    context, url = pad.context, pad.url
    context.set_offline(True)
    score(pad, (1, 35), (1, 35), (2, 12))
    expect(pad.get_by_text("Sin enviar")).to_have_count(3)
    assert_accessible(pad)
    pad.close()
    assert hands_saved() == [10]
    context.set_offline(False)
    page = context.new_page()
    page.goto(url)
    wait_until_sent(page)
    expect(page.locator(".sheet-total")).to_have_text(["80", "12"])
    expect(page.get_by_text("Sin enviar")).to_have_count(0)
    assert hands_saved() == [10, 35, 35, 12]


def test_the_network_comes_back_while_the_next_hand_is_typed(pad):
    pad.context.set_offline(True)
    score(pad, (1, 35), (2, 12))
    type_keys(pad, "7")
    pad.context.set_offline(False)
    wait_until_sent(pad)
    expect(pad.locator(".sheet-total")).to_have_text(["35", "12"])
    pad.click('[data-side="2"]')
    wait_until_sent(pad)
    assert hands_saved() == [35, 12, 7]


def test_a_reply_lost_after_the_save_counts_the_hand_once(pad):
    def lose_the_reply(route):
        route.fetch()
        route.abort()

    pad.route(pad.url, lose_the_reply, times=1)
    with pad.expect_event("requestfailed"):
        score(pad, (1, 35))
    assert hands_saved() == [35]
    pad.reload()
    score(pad, (1, 35))
    wait_until_sent(pad)
    expect(pad.locator(".sheet-total")).to_have_text(["70", "0"])
    expect(pad.get_by_text("Sin enviar")).to_have_count(0)
    assert hands_saved() == [35, 35]


def test_a_clash_with_another_phone_is_shown_and_settled(cup, pad, new_page):
    other = new_page()
    other.goto(pad.url)
    pad.context.set_offline(True)
    score(pad, (1, 35), (2, 12))
    score(other, (1, 36))
    wait_until_sent(other)
    pad.context.set_offline(False)
    expect(pad.locator(".trouble")).to_contain_text("ahora va 36–0")
    assert_accessible(pad)
    assert hands_saved() == [36]
    pad.get_by_role("button", name="Descartar").click()
    wait_until_sent(pad)
    assert hands_saved() == [36, 12]


def test_a_hand_sent_again_after_a_clash_takes_those_behind_it_along(pad, new_page):
    other = new_page()
    other.goto(pad.url)
    pad.context.set_offline(True)
    score(pad, (1, 30), (1, 30), (2, 12))
    score(other, (2, 5))
    wait_until_sent(other)
    pad.context.set_offline(False)
    expect(pad.locator(".trouble")).to_contain_text("ahora va 0–5")
    press(pad, "Enviarla otra vez")
    wait_until_sent(pad)
    expect(pad.locator(".sheet-total")).to_have_text(["60", "17"])
    assert hands_saved() == [5, 30, 30, 12]


def test_a_tables_link_does_not_open_another_table(cup, pad):
    elsewhere = cup.round()["matches"][1]["games"][0]
    assert pad.goto(re.sub(r"/games/\w+-", f"/games/{elsewhere}-", pad.url)).status == 404
    expect(pad.get_by_text("Este enlace no abre esta mesa")).to_be_visible()


def test_the_big_screen_outlasts_the_server(new_page, api, club):
    cup = Event(api, club, 8, {"format": "swiss", "rounds": 1, "advance": 4}, "knockout")
    cup.draw()
    screen = new_page(width=1280, locale="en")
    screen.goto(f"/t/{cup.id}/screen/")
    expect(screen.locator("#seating")).to_be_visible()
    assert_accessible(screen)

    screen.route("**/screen/", lambda route: route.abort())
    expect(screen.get_by_text("No connection")).to_be_visible(timeout=30_000)
    cup.play_round()
    screen.unroute("**/screen/")
    expect(screen.locator("#standings")).to_be_visible()
    expect(screen.get_by_text("No connection")).to_be_hidden()
    assert_accessible(screen)


def test_standings_of_128_pairs_are_light_and_fit_320_px(new_page, api, club):
    cup = Event(api, club, 0, {"format": "swiss", "rounds": 7})
    field = [{"players": [f"Caridad Fernández {n}", f"Lázaro Echevarría {n}"]} for n in range(128)]
    cup.seeds = {entrant["id"]: n for n, entrant in enumerate(ok(cup.post("entrants", field)))}
    cup.play(1)
    page, answers = new_page(width=320), []
    page.on("response", lambda response: answers.append(response))
    page.goto(f"/t/{cup.id}/")
    expect(page.locator(".standings tbody tr")).to_have_count(128)
    assert sum(len(gzip.compress(answer.body())) for answer in answers) <= 60_000
    assert_accessible(page)
