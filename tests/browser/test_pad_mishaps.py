"""Changes that wait on a phone while something else goes wrong."""

import json

import pytest
from playwright.sync_api import expect

from scoring.models import Game, Install
from scoring.services import quick
from tests.browser.helpers import follow, press, score_hand, wait_until_sent
from tests.browser.pads import correct, expect_totals
from tests.browser.test_pad_offline import points_of, score, stored
from tests.tables import played, sit, won
from tests.tournaments.event import Event
from tests.tournaments.views.test_table import links

# So that what a test sees was not mended by the next poll.
NO_POLLS = """const later = setTimeout;
window.setTimeout = (job, wait) => wait === 5000 ? 0 : later(job, wait)"""


@pytest.fixture
def table(page, api, club):
    """The address of a tournament's game, open on a phone at its table."""
    cup = Event(api, club, 2, "knockout")
    cup.draw()
    page.goto(links(cup)[0])
    return page.url


def start_quick_game(page):
    page.goto("/pad/")
    press(page, "Anotar ahora")


def test_a_correction_of_a_discarded_hand_leaves_an_equal_one_alone(open_pad, page, club):
    game = open_pad(played(sit(club), won(1, 35)))
    page.context.set_offline(True)
    score_hand(page, 1, 35)
    correct(page, 2)
    score_hand(page, 1, 53)
    played(game, won(2, 9))
    page.context.set_offline(False)
    press(page, "Descartar")
    expect(page.locator(".trouble")).to_contain_text("data 2 como 53")
    expect_totals(page, 35, 9)
    press(page, "Descartar")
    wait_until_sent(page)
    assert points_of(game) == [[35, 0], [0, 9]]


def test_a_correction_keeps_to_its_own_of_two_equal_hands(open_pad, page, club, client, secretary):
    game = open_pad(played(sit(club), won(2, 10), won(1, 20), won(1, 20)))
    page.context.set_offline(True)
    correct(page, 2)
    score_hand(page, 1, 25)
    client.force_login(secretary)
    client.post(f"{game.get_absolute_url()}hands/1/delete/", {"revision": 3})
    page.context.set_offline(False)
    press(page, "Enviarla otra vez")
    wait_until_sent(page)
    assert points_of(game) == [[25, 0], [20, 0]]


def test_a_hand_deleted_by_another_phone_is_not_a_revoked_link(page, table, client):
    score(page, (1, 10), (2, 20))
    wait_until_sent(page)
    page.context.set_offline(True)
    correct(page, 2)
    score(page, (2, 25), (1, 7))
    game = Game.objects.get()
    client.post(f"{table}hands/2/delete/", {"revision": game.revision})
    page.context.set_offline(False)
    press(page, "Descartar")
    press(page, "Enviarla otra vez")
    wait_until_sent(page)
    assert points_of(game) == [[10, 0], [7, 0]]


def test_a_correction_waits_while_quick_games_are_off(page):
    start_quick_game(page)
    score_hand(page, 1, 35)
    wait_until_sent(page)
    Install.objects.update_or_create(pk=1, defaults={"quick_games": False})
    correct(page, 1)
    score_hand(page, 1, 53)
    expect(page.locator(".obstacle")).to_be_visible()
    expect_totals(page, 53, 0)
    Install.objects.update(quick_games=True)
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_until_sent(page)
    assert points_of(Game.objects.get()) == [[53, 0]]


@pytest.mark.parametrize("how", ["undo", "last", "earlier", "delete"])
def test_a_table_does_not_report_an_end_that_it_has_taken_back(page, table, how):
    score_hand(page, 1, 110)
    wait_until_sent(page)
    page.context.set_offline(True)
    score_hand(page, 1, 95)
    press(page, "Ver la hoja")
    if how == "undo":
        press(page, "Deshacer")
    elif how == "delete":
        correct(page, 2)
        press(page, "Borrar la data")
    else:
        correct(page, 2 if how == "last" else 1)
        score_hand(page, 1, 11)
    score_hand(page, 2, 8)
    page.context.set_offline(False)
    wait_until_sent(page)
    ours = {"last": [110, 11], "earlier": [11, 95]}.get(how, [110])
    assert points_of(Game.objects.get()) == [*([points, 0] for points in ours), [0, 8]]


@pytest.mark.parametrize("fate", ["discarded", "deleted"])
def test_another_keeps_its_rules_and_names_without_the_game_before(page, monkeypatch, fate):
    start_quick_game(page)
    if fate == "discarded":
        monkeypatch.setattr(quick, "HOURLY_FOR_THE_INSTALL", 0)
    press(page, "Menú")
    page.locator("#menu-own").get_by_role("button", name="Jugadores, reglas y nombres").click()
    page.fill("#target", "50")
    page.fill("#name-1", "Primos")
    press(page, "Listo")
    score_hand(page, 1, 55)
    if fate == "deleted":
        wait_until_sent(page)
    page.context.set_offline(True)
    press(page, "Otra")
    score_hand(page, 2, 12)
    if fate == "deleted":
        Game.objects.all().delete()
    else:
        page.evaluate("""async () => {
            const outbox = await import(document.querySelector("[href$='outbox.js']").href);
            outbox.forget(outbox.allHeld()[1].key);
        }""")
        monkeypatch.undo()
    page.context.set_offline(False)
    wait_until_sent(page)
    game = Game.objects.get()
    assert (game.rules["target"], game.side_names[:1], game.totals) == (50, ["Primos"], [0, 12])


def test_a_tab_keeps_the_totals_that_another_has_sent(open_pad, page, club):
    page.context.add_init_script(NO_POLLS)
    game = open_pad(sit(club))
    page.route("**/pad/token/", lambda route: route.abort())
    score_hand(page, 1, 35)
    page.context.new_page().goto("/")
    wait_until_sent(page)
    expect_totals(page, 35, 0)
    assert points_of(game) == [[35, 0]]


def test_an_answer_that_another_tab_has_overtaken_is_not_believed(page):
    page.context.add_init_script(NO_POLLS)
    start_quick_game(page)
    score_hand(page, 1, 10)
    wait_until_sent(page)
    game, late = played(Game.objects.get(), won(2, 5)), []
    page.route(page.url, lambda route: late.append((route, route.fetch())), times=1)
    with page.expect_request(page.url):
        page.evaluate("dispatchEvent(new Event('online'))")
    other = page.context.new_page()
    other.goto(page.url)
    score_hand(other, 1, 35)
    wait_until_sent(other)
    [(route, answer)] = late
    route.fulfill(response=answer)
    # The same again: sent at the older revision, it would pass for a repeat.
    score_hand(page, 1, 35)
    wait_until_sent(page)
    assert points_of(game) == [[10, 0], [0, 5], [35, 0], [35, 0]]


def test_the_front_page_sends_and_lists_games_in_any_order_of_time(page):
    page.clock.set_system_time("2030-01-01T21:00Z")
    start_quick_game(page)
    page.context.set_offline(True)
    score(page, (1, 100), (1, 100))
    page.clock.set_system_time("2020-01-01T21:00Z")
    press(page, "Otra")
    score_hand(page, 2, 12)
    page.goto("about:blank")
    page.context.set_offline(False)
    held_up = []
    page.route("**/pad/token/", lambda route: held_up.append(route))
    with page.expect_request("**/pad/token/"):
        page.goto("/")
    expect(page.locator("#sent-games")).to_contain_text("Enviando")
    held_up[0].continue_()
    expect(page.locator("#sent-games")).to_contain_text("ya está guardado")
    expect(page.locator("#own-games a")).to_have_count(2)
    expect(page.locator("#own-games")).to_contain_text("200")
    assert sorted(game.totals for game in Game.objects.all()) == [[0, 12], [200, 0]]


def test_a_clock_set_back_does_not_push_out_the_open_game(open_pad, page, club):
    for key in map(str, range(20)):
        later = [f"doblenueve:changes:{key}", json.dumps({"key": key, "waiting": [], "time": 9e12})]
        page.evaluate("([name, held]) => localStorage.setItem(name, held)", later)
    open_pad(played(sit(club), won(1, 35)))
    expect_totals(page, 35, 0)


def test_the_front_page_says_what_it_could_not_send(open_pad, page, club):
    Install.objects.update_or_create(pk=1, defaults={"quick_games": False})
    game = open_pad(sit(club))
    page.context.set_offline(True)
    score_hand(page, 1, 35)
    page.goto("about:blank")
    played(game, won(2, 9))
    page.context.set_offline(False)
    page.goto("/")
    follow(page, "Ver las datas sin enviar")
    page.click(".held-game")
    press(page, "Enviarla otra vez")
    wait_until_sent(page)
    assert points_of(game) == [[0, 9], [35, 0]]
    page.goto("/")
    expect(page.locator("#unsent-games")).to_be_hidden()


def test_a_pad_left_open_does_not_store_names_again_after_logging_out(open_pad, page, club):
    open_pad(sit(club))
    page.route("**/pad/token/", lambda route: route.abort())
    score_hand(page, 1, 35)
    other = page.context.new_page()
    other.goto("/account/")
    press(other, "Cerrar sesión")
    other.wait_for_url("/")
    score_hand(page, 2, 12)
    expect_totals(page, 35, 12)
    assert "Raúl" not in stored(page)


def test_a_pad_of_the_last_release_that_was_left_open_becomes_this_one(open_pad, page, club):
    game = open_pad(sit(club))
    typed = [{"mode": "points", "winner": n + 1, "points": 35, "revision": n} for n in (0, 1)]
    hands = [{"id": str(at), "fields": each} for at, each in enumerate(typed)]
    # What its script does with the first hand that waits.
    send_and_show = """async ([name, [first, ...rest]]) => {
        const csrfmiddlewaretoken = await (await fetch("/pad/token/")).text();
        const body = new URLSearchParams({ ...first.fields, csrfmiddlewaretoken });
        const text = await (await fetch(location.href, { method: "POST", body })).text();
        const main = new DOMParser().parseFromString(text, "text/html").querySelector("main");
        localStorage.setItem(name, JSON.stringify(rest));
        document.querySelector("main").replaceChildren(...main.childNodes);
    }"""
    with page.expect_navigation():
        page.evaluate(send_and_show, [f"doblenueve:outbox:{game.pk}", hands])
    wait_until_sent(page)
    expect_totals(page, 35, 35)
    assert points_of(game) == [[35, 0], [0, 35]]
