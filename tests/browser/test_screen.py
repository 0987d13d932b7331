"""The big screen, with long names. Its timers are the test's to run, so nothing here waits."""

import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible
from tests.tournaments.event import Event, ok
from tests.tournaments.face import give_a_face
from tests.tournaments.long_names import LONG_TITLE, long_name, long_named_event
from tournaments.install import addresses

SCREENS = [(1920, 1080), (1280, 720), (1024, 768)]
# The rows in view, and whether any is cut by the panel's edge, spills, or lies on another.
PAGE = """() => {
  const panel = document.querySelector(".panel:not([hidden])");
  const edge = panel.getBoundingClientRect();
  const rows = [...panel.querySelectorAll("li")]
    .map((row) => ({ row, box: row.getBoundingClientRect() }))
    .filter(({ box }) => box.right > edge.left + 1 && box.left < edge.right - 1);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  const isSpoilt = ({ row, box }) => box.left < edge.left || box.right > edge.right
    || box.bottom > edge.bottom + 1 || row.scrollWidth > row.clientWidth + 1
    || rows.some((other) => other.row !== row && meet(box, other.box));
  const words = ({ row }) => row.innerText.replace(/\\s+/g, " ").trim();
  return {
    id: panel.id,
    number: document.getElementById("page-number").textContent,
    range: panel.querySelector(".range")?.textContent,
    rows: rows.map(words),
    spoilt: rows.filter(isSpoilt).map(words),
    size: rows.length && 100 * parseFloat(getComputedStyle(rows[0].row).fontSize) / innerHeight,
  };
}"""


@pytest.fixture
def screen(new_page, monkeypatch):
    monkeypatch.setattr(addresses, "phone_bases", lambda: ["http://192.168.1.20:8000"])
    page = new_page(width=1280)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)
    return page


def tune(screen, cup, size=(1280, 720)):
    screen.set_viewport_size({"width": size[0], "height": size[1]})
    screen.goto(f"/t/{cup.id}/screen/")


def watch(screen, seconds):
    """The pages that show in that time, in order."""
    pages = []
    for _step in range(seconds // 2):
        page = screen.evaluate(PAGE)
        assert not page["spoilt"]
        if page not in pages[-1:]:
            pages.append(page)
        screen.clock.run_for(2000)
    return pages


def rows_of(pages, panel):
    return [row for page in pages if page["id"] == panel for row in page["rows"]]


def test_48_pairs_with_long_names_find_their_table_in_40_seconds(screen, api, club, owner):
    cup = long_named_event(api, club, 48, {"format": "swiss", "rounds": 5}, name=LONG_TITLE)
    give_a_face(club, owner, cup)
    cup.play(1)
    seats = []
    for match in cup.draw()["matches"]:
        for side, seed in enumerate(cup.sides(match), 1):
            for partner in (0, 1):
                name = long_name(2 * (seed - 1) + partner)
                seats.append(f"{match['table']} {name} {side + 2 * partner}")
    ok(cup.post("rounds/2/clock/start", {"minutes": 50}))
    for width, height in SCREENS:
        tune(screen, cup, (width, height))
        pages = watch(screen, 40)
        assert sorted(rows_of(pages, "seating")) == sorted(seats)
        assert screen.evaluate(PAGE) == pages[0]
        assert pages[0]["range"].startswith("Ana – ")
        assert all(page["size"] > 2.35 for page in pages)
        assert rows_of(pages, "standings")
        assert pages[0]["size"] > 2.5
        assert screen.locator(".screen-head").bounding_box()["height"] < 0.12 * height
        assert screen.locator("h1").evaluate("h1 => h1.scrollHeight <= h1.clientHeight + 1")
        logos = screen.locator(".logo")
        expect(logos).to_have_count(7)
        for logo in logos.all():
            expect(logo).to_be_in_viewport(ratio=0.99)
    expect(screen.locator(".screen-head")).to_have_css("background-color", "rgb(245, 217, 10)")
    screen.clock.resume()
    assert_accessible(screen)


def test_a_long_bracket_waits_its_turn_and_numbers_its_matches(screen, api, club):
    cup = long_named_event(api, club, 48, "double-elimination")
    cup.draw()
    tune(screen, cup)
    total = int(screen.inner_text("#page-number").split("/")[1])
    assert total > 5
    # Beside three pages of seating, a lap has time for two of the bracket.
    laps = (total - 2) // 2
    pages = watch(screen, 40 * laps)
    assert pages.count(pages[0]) == laps
    once = {page["number"]: page for page in pages}.values()
    assert len(once) == total
    matches = [row.split() for row in rows_of(once, "bracket") if row.startswith("Encuentro")]
    assert sorted(int(words[1]) for words in matches) == list(range(1, len(matches) + 1))
    assert any("Ganador del encuentro 5 " in row + " " for row in rows_of(once, "bracket"))


def test_a_small_field_has_one_page_in_large_type(screen, api, club):
    cup = Event(api, club, 4, "round-robin")
    cup.draw()
    tune(screen, cup)
    [page] = watch(screen, 20)
    assert (len(page["rows"]), page["size"] > 5) == (8, True)


def test_the_last_tables_keep_their_two_pairs_apart(screen, api, club):
    cup = long_named_event(api, club, 8, "round-robin")
    cup.draw()
    cup.beat(*cup.pairs()[0])
    tune(screen, cup, (1024, 768))
    assert len(rows_of(watch(screen, 10), "seating")) == 12
    expect(screen.locator("#playing")).to_be_visible()
    tables = screen.locator("#playing li").all()
    assert len(tables) == 3
    for table in tables:
        first, second = table.locator("div > div").all()
        above, below = first.bounding_box(), second.bounding_box()
        assert above["y"] + above["height"] <= below["y"] + 1
        expect(second).to_have_css("border-top-width", "2px")


def test_time_up_fills_the_screen_and_then_takes_its_turn(screen, api, club):
    cup = Event(api, club, 6, "round-robin")
    cup.draw()
    cup.beat(*cup.pairs()[0])
    ok(cup.post("rounds/1/clock/start", {"minutes": 1}))
    tune(screen, cup)
    expect(screen.get_by_role("timer")).to_be_visible()
    # The device's clock runs ahead of the server's, which must not put it right.
    screen.route(screen.get_attribute(".clock", "data-clock-source"), lambda route: route.abort())
    assert "time-up" not in [page["id"] for page in watch(screen, 40)]
    screen.clock.run_for(22_000)
    call = screen.locator("#time-up")
    assert call.bounding_box() == {"x": 0, "y": 0, "width": 1280, "height": 720}
    assert call.get_by_text("¡Tiempo!").bounding_box()["height"] > 720 / 4
    expect(call.get_by_text("Se termina la data en juego")).to_be_in_viewport(ratio=1)
    expect(call.locator("b")).to_have_text(["2", "3"])
    assert [page["id"] for page in watch(screen, 20)] == ["time-up"]
    screen.clock.run_for(45_000)
    assert {page["id"] for page in watch(screen, 40)} == {
        "seating",
        "playing",
        "standings",
        "time-up",
    }
    # The leaps of the clock may time a request out, and its notice then covers the button.
    while not call.is_visible():
        screen.dispatch_event("#turn", "click")
    screen.clock.resume()
    screen.click("#hold")
    assert_accessible(screen)
    cup.play_round()
    expect(screen.locator("#standings")).to_be_visible()
    expect(call).to_have_count(0)


def test_a_result_leaves_the_screen_on_its_page(screen, api, club):
    cup = long_named_event(api, club, 32, "round-robin")
    cup.draw()
    screen.clock.resume()
    tune(screen, cup)
    screen.click("#hold")
    screen.click("#turn")
    cup.beat(*cup.pairs()[0])
    expect(screen.locator("#seating li")).to_have_count(60)
    page = screen.evaluate(PAGE)
    assert (page["id"], page["number"][0], page["spoilt"]) == ("seating", "2", [])
    expect(screen.locator("#hold")).to_have_attribute("aria-pressed", "true")
