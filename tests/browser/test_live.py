"""How an open page hears of news."""

import pytest
from playwright.sync_api import expect

from scoring.services.clubs import change_club
from tests.tournaments.event import Event


@pytest.fixture
def cup(site, api, club):
    cup = Event(api, club, 4, "round-robin")
    cup.draw()
    return cup


def is_held(request):
    return "prefer" in request.headers


def until(page, condition):
    for _ in range(300):
        if condition():
            return
        page.wait_for_timeout(50)
    pytest.fail("gave up waiting")


def test_news_comes_with_no_further_request(cup, page):
    with page.expect_request(is_held):
        page.goto(f"/t/{cup.id}/")
    page.route("**/*", lambda route: route.abort())

    cup.beat(*cup.pairs()[0], 200, 143)

    expect(page.locator("main")).to_contain_text("+57")


def test_a_phone_that_lost_the_network_says_so_and_catches_up(cup, page):
    page.goto(f"/t/{cup.id}/")
    page.context.set_offline(True)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#alerts")).to_contain_text("Sin conexión")
    cup.beat(*cup.pairs()[0], 200, 143)

    page.context.set_offline(False)

    expect(page.locator("main")).to_contain_text("+57")
    expect(page.locator("#alerts")).to_be_empty()


@pytest.mark.parametrize("passes", ["run_for", "fast_forward"], ids=["awake", "asleep"])
def test_a_request_that_vanished_is_made_again(cup, page, passes):
    lost = []
    page.clock.install()
    page.route(
        f"**/t/{cup.id}/",
        lambda route: (
            lost.append(route) if is_held(route.request) and not lost else route.fallback()
        ),
    )
    page.goto(f"/t/{cup.id}/")
    until(page, lambda: lost)
    cup.beat(*cup.pairs()[0], 200, 143)

    getattr(page.clock, passes)(40_000 if passes == "run_for" else 15_000)

    expect(page.locator("main")).to_contain_text("+57")
    lost[0].abort()


def test_where_requests_are_not_held_it_polls(cup, page):
    def without_waiting(route):
        headers = {name: text for name, text in route.request.headers.items() if name != "prefer"}
        asked.append(is_held(route.request))
        route.continue_(headers=headers)

    asked = []
    page.route(f"**/t/{cup.id}/", without_waiting)
    page.goto(f"/t/{cup.id}/")
    until(page, lambda: any(asked))
    cup.beat(*cup.pairs()[0], 200, 143)

    expect(page.locator("main")).to_contain_text("+57")


def test_a_page_goes_while_its_club_is_private_and_comes_back(cup, club, owner, page):
    def make(is_public):
        change_club(club=club, user=owner, name=club.name, time_zone="UTC", is_public=is_public)

    page.clock.install()
    with page.expect_request(is_held):
        page.goto(f"/t/{cup.id}/")

    make(is_public=False)
    expect(page.locator("main")).to_contain_text("privado")
    expect(page.locator("main")).not_to_contain_text("E1")

    make(is_public=True)
    page.clock.run_for(20_000)
    expect(page.locator("main")).to_contain_text("E1")


def test_eight_windows_leave_connections_free_and_all_hear(cup, site, page):
    windows = [page, *(page.context.new_page() for _ in range(7))]
    for number, window in enumerate(windows):
        with window.expect_request(lambda request: "if-none-match" in request.headers):
            window.goto(f"/t/{cup.id}/?window={number}")
    assert 1 <= len(site.front.watcher._waiting) <= 3

    cup.beat(*cup.pairs()[0], 200, 143)

    for window in windows:
        expect(window.locator("main")).to_contain_text("+57")
