"""The desk by keyboard: fast hands, a slow network and two secretaries."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from scoring.models import Game
from tests.browser.helpers import assert_accessible, log_in, press
from tests.factories import PASSWORD
from tests.tournaments.event import Event
from tournaments.models import MatchGame

SAVES = "**/desk/sheet/"


@pytest.fixture
def drawn(transactional_db, api, club):
    def start(*args, **options):
        event = Event(api, club, *args, **options)
        event.draw()
        return event

    return start


@pytest.fixture
def sit(new_page):
    def open_desk(user, event, **options):
        page = new_page(**{"width": 1100, "locale": "en"} | options)
        log_in(page, user)
        page.goto(f"/t/{event.id}/desk/")
        expect(page.locator("#entry [name=table]")).to_be_focused()
        return page

    return open_desk


def results():
    links = MatchGame.objects.filter(game__finished=True).select_related("game")
    return [link.game.totals for link in links.order_by("match__position", "number")]


def refresh(page):
    page.evaluate("dispatchEvent(new Event('online'))")


def strike(page, keys):
    """With no pause between keys. Playwright's `type` would put a tab in the box."""
    for key in keys:
        page.keyboard.press({"\t": "Tab"}.get(key, key))


def typed(page):
    return [box.input_value() for box in page.locator("#entry .boxes input").all()]


def test_thirty_sheets_at_full_speed_with_slow_saves_and_a_refresh(drawn, sit, secretary):
    event = drawn(62, "swiss")
    page, held = sit(secretary, event), []
    sheets = [[200 + n, 3 * n] if n % 2 else [5 * n, 200 + n] for n in range(1, 31)]
    between = ["\n", "\t", " ", "-", " - "]
    keys = [f"{n}\n{a}{between[n % 5]}{b}\n" for n, (a, b) in enumerate(sheets, 1)]

    page.route(SAVES, lambda route: held.append(route))
    strike(page, "".join(keys[:15]) + keys[15][:4])
    event.beat(*event.pairs()[30])
    refresh(page)
    expect(page.locator("#done .match")).to_have_count(1)
    assert (typed(page), len(held)) == (["16", "8", ""], 1)
    for key in keys[15][4:] + "".join(keys[16:]):
        # Answers now arrive between any two keys.
        while held:
            held.pop().continue_()
        strike(page, key)
    page.unroute(SAVES)

    expect(page.get_by_text("Waiting for an organizer to draw round 2.")).to_be_visible()
    assert results()[:30] == sheets
    expect(page.locator("#tray")).to_be_hidden()
    event.draw()
    refresh(page)
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    page.keyboard.type("7")
    expect(page.locator("#entry [data-name]")).to_have_text([f"E{n}" for n in event.pairs()[6]])


def test_two_secretaries_collide_on_a_table(drawn, sit, secretary, owner):
    event = drawn(8, "knockout")
    ana, luis = sit(secretary, event), sit(owner, event, width=360, scheme="dark")
    luis.keyboard.type("1\n200\n")
    ana.keyboard.type("1\n200\n143\n2\n200\n50\n3\n200\n60\n")
    expect(ana.locator("#done .match")).to_have_count(3)

    luis.keyboard.type("134\n2\n200\n50\n3\n60\n200\n4\n20")
    choices = luis.locator("#tray .choice strong")
    expect(choices).to_have_text(["200–143", "200–134", "200–60", "60–200"])
    expect(luis.locator("#entry [name=first]")).to_be_focused()
    expect(luis.get_by_role("button", name="Sheets not saved (2)")).to_be_visible()
    assert_accessible(luis)
    luis.keyboard.press("ArrowDown")
    luis.keyboard.type("\n")
    luis.keyboard.press("ArrowDown")
    luis.keyboard.press("Tab")
    luis.keyboard.type("Columns swapped\n5\n99\n")

    expect(ana.locator("#done .match")).to_have_count(4)
    assert results() == [[200, 143], [200, 50], [60, 200], [205, 99]]
    expect(luis.locator("#tray")).to_be_hidden()


def test_doubtful_sheets_wait_through_a_reload_and_are_settled_by_keyboard(drawn, sit, owner):
    page = sit(owner, drawn(12, "swiss"))
    page.keyboard.type("1\n420\n20\n2\n150\n120\n3\n2o5\n7\n44\n200\n1\n5\n90\n80t\n6\n\na\n4\n2")
    cards = page.locator("#tray form")
    expect(page.locator("#done .match")).to_have_count(2)
    page.reload()
    causes = ["Is it right?", "Nobody has reached 200", "in figures", "Nobody plays at table 44"]
    expect(cards).to_contain_text(causes)
    assert_accessible(page)
    page.keyboard.type("00")
    assert typed(page) == ["4", "200", ""]
    for left, keys in zip((3, 2, 1), ("\n", "\n", "205\n"), strict=True):
        page.keyboard.press("ArrowDown")
        page.keyboard.type(keys)
        expect(cards).to_have_count(left)
    page.keyboard.press("ArrowDown")
    page.keyboard.type("4\n")
    expect(cards).to_contain_text(["Are these the names on the sheet?"])
    page.keyboard.press("ArrowDown")
    page.keyboard.type("\n")
    expect(page.locator("#done .match")).to_have_count(6)
    assert results() == [[420, 20], [150, 120], [205, 7], [200, 1], [90, 80], [0, 0]]
    assert Game.objects.filter(timed=True).count() == 2


def test_sheets_outlive_a_lost_network_and_an_expired_login(drawn, sit, secretary):
    page = sit(secretary, drawn(2, {"format": "knockout", "best_of": 5}))
    page.context.set_offline(True)
    page.keyboard.type("1\n200\n10\n1\n20\n200\n")
    expect(page.locator("#tray h3")).to_contain_text(["Game 1 of 5", "Game 2 of 5"])
    page.context.set_offline(False)
    expect(page.locator("#tray")).to_be_hidden()

    page.context.clear_cookies(name=settings.SESSION_COOKIE_NAME)
    page.keyboard.type("1\n200\n30\n")
    page.locator("#tray").get_by_role("link", name="Log in").click()
    page.fill("[name=username]", secretary.username)
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.locator("#entry-status")).to_have_text("Saved: E1 200–30 E2.")
    assert results() == [[200, 10], [20, 200], [200, 30]]


def test_the_names_do_not_change_under_a_sheet_being_typed(drawn, sit, secretary):
    event = drawn(4, "knockout", tables=1)
    page = sit(secretary, event)
    names = page.locator("#entry [data-name]")
    page.keyboard.type("1\n200\n")
    event.beat(1, 4, 200, 77)
    refresh(page)
    expect(page.locator("#entry-game")).to_contain_text("already entered: 200–77")
    expect(names).to_have_text(["E1", "E4"])
    page.keyboard.type("77\n1")
    expect(names).to_have_text(["E2", "E3"])
    page.keyboard.press("ArrowUp")
    expect(names).to_have_text(["E1", "E4"])
    expect(page.locator("#entry-status")).to_have_text("Saved: E1 200–77 E4.")
    assert results() == [[200, 77]]


def test_a_refresh_leaves_the_clock_form_as_it_is(drawn, sit, owner):
    event = drawn(4, "knockout")
    page = sit(owner, event)
    page.locator("#clock-start > summary").click()
    page.fill("#clock-start [name=minutes]", "4")
    event.beat(1, 4)
    refresh(page)
    expect(page.locator("#done .match")).to_have_count(1)
    page.keyboard.type("5\n")
    expect(page.locator(".clock-face")).to_contain_text("44:")


def test_without_javascript_it_is_a_plain_form(drawn, sit, secretary):
    page = sit(secretary, drawn(4, "knockout"), java_script_enabled=False)
    strike(page, "2\t150\t120\n")
    press(page, "The clock stopped it")
    expect(page.get_by_text("Saved: E2 150–120 by the clock E3.")).to_be_visible()


def test_a_refused_sheet_goes_once_it_is_typed_again(drawn, sit, owner):
    page = sit(owner, drawn(4, "swiss"))
    strike(page, "1\n2000\n150\n2\n2000\n90\n")
    expect(page.locator("#tray form")).to_have_count(2)
    strike(page, "2\n210\n40\n1\n200\n150\n")
    expect(page.locator("#tray form")).to_have_count(1)
    expect(page.locator("#tray [name=second]")).to_have_value("90")
    assert results() == [[200, 150], [210, 40]]


@pytest.mark.parametrize(
    ("stage", "tables"), [({"format": "knockout", "best_of": 3}, None), ("knockout", 1)]
)
def test_the_next_games_sheet_does_not_take_the_place_of_a_refused_one(
    drawn, sit, owner, stage, tables
):
    page = sit(owner, drawn(4, stage, tables=tables))
    strike(page, "1\n200\n14o\n")
    expect(page.locator("#tray form")).to_have_count(1)
    strike(page, "1\n200\n90\n")
    expect(page.locator("#tray form")).to_contain_text(["in figures", "An earlier sheet"])
    assert_accessible(page)
    assert results() == []
    press(page, "Yes, save it")
    expect(page.locator("#tray")).to_be_hidden()
    assert results() == [[200, 90]]
