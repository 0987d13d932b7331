"""The score pad with no signal: installed, upgraded, on plain HTTP, and after logging out."""

import io
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image
from playwright.sync_api import expect

from scoring.models import Club, Game
from tests.air import Signal
from tests.browser.helpers import (
    assert_accessible,
    follow,
    log_in,
    press,
    score_hand,
    wait_until_sent,
)
from tests.browser.pads import correct, expect_totals
from tests.tables import played, reread, sit, won

KEPT = """async () => {
  const kept = {};
  for (const name of await caches.keys()) {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) {
      kept[`${name} ${request.url}`] = await (await cache.match(request)).text();
    }
  }
  return kept;
}"""


class Phone:
    def __init__(self, page, signal):
        self.page, self.context, self.signal = page, page.context, signal

    def install(self):
        self.page.goto("/")
        self.wait_for("navigator.serviceWorker.controller && caches.match('/language')")

    def wait_for(self, promise):
        """Playwright's own wait takes a promise for a yes."""
        for _try in range(150):
            if self.page.evaluate(f"async () => Boolean(await ({promise}))"):
                return
            self.page.wait_for_timeout(100)
        pytest.fail(f"never true: {promise}")

    def flight_mode(self, is_on):
        self.signal.state = "off" if is_on else "on"
        self.context.set_offline(is_on)

    def reopen(self, address):
        """With its tab closed, its worker stopped and the browser's own cache emptied."""
        tools = self.context.new_cdp_session(self.page)
        tools.send("Network.clearBrowserCache")
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")
        self.page.close()
        self.page = self.context.new_page()
        self.page.goto(address)
        return self.page


@pytest.fixture
def signal(site, monkeypatch):
    with Signal(site.port).running() as signal:
        monkeypatch.setattr(site, "url", signal.url)
        yield signal


@pytest.fixture
def phone(signal, new_page):
    return Phone(new_page(service_workers="allow"), signal)


@contextmanager
def upgraded(site, settings):
    settings.BUILD, settings.STATIC_URL = "nextbuild0", "/static/nextbuild0/"
    with site.opened():
        yield


def sheets():
    games = Game.objects.order_by("played_at")
    return [[hand.award["points"] for hand in game.hands.all()] for game in games]


def test_a_whole_evening_in_flight_mode_arrives_once(phone):
    phone.install()
    phone.flight_mode(True)
    phone.page.get_by_role("button", name="Anotar ahora").click()
    phone.page.wait_for_url("/pad/")
    # The evening was yesterday, by a clock that is itself years out.
    phone.context.clock.set_system_time("2020-01-01T21:00Z")
    page = phone.reopen("/pad/")
    press(page, "Anotar ahora")
    score_hand(page, 1, 35)
    score_hand(page, 2, 48)
    score_hand(page, 1, 62)
    expect_totals(phone.page, 97, 48)

    page = phone.reopen("/")
    expect(page.locator("#screen-front")).to_contain_text("La portada necesita conexión")
    page.locator(".held-game").click()
    correct(page, 1)
    score_hand(page, 1, 53)
    expect_totals(phone.page, 115, 48)
    score_hand(page, 1, 106)
    expect(page.locator(".ending-score")).to_have_text("221–48")
    expect(page.locator("#screen-ending")).to_contain_text("provisional", ignore_case=True)
    press(page, "Otra")
    score_hand(page, 2, 20)
    expect_totals(phone.page, 0, 20)
    assert sheets() == []

    phone.context.clock.set_system_time("2020-01-02T21:00Z")
    phone.flight_mode(False)
    wait_until_sent(phone.page)
    page = phone.reopen(page.url)
    expect_totals(phone.page, 0, 20)
    wait_until_sent(phone.page)
    assert sheets() == [[[53, 0], [0, 48], [62, 0], [106, 0]], [[0, 20]]]
    first, second = Game.objects.order_by("played_at")
    assert (first.totals, first.winner, second.follows) == ([221, 48], 1, first)
    assert round((timezone.now() - first.played_at) / timedelta(hours=1)) == 24
    page.goto("/")
    expect(page.locator(f'a[href="{first.get_absolute_url()}"]')).to_have_count(1)


def test_an_upgrade_replaces_the_app_and_loses_no_waiting_hand(phone, site, settings):
    phone.install()
    old_build = settings.BUILD
    press(phone.page, "Anotar ahora")
    score_hand(phone.page, 1, 35)
    wait_until_sent(phone.page)
    address = phone.page.url
    phone.flight_mode(True)
    score_hand(phone.page, 2, 48)
    score_hand(phone.page, 1, 62)
    phone.page.goto("about:blank")

    with upgraded(site, settings):
        # Any page brings the new app, and this one sends no hands.
        phone.flight_mode(False)
        phone.page.goto("/login/")
        phone.wait_for(f"caches.has('doblenueve-app-{old_build}').then((has) => !has)")
        phone.flight_mode(True)
        page = phone.reopen(address)
        assert "nextbuild0" in page.content()
        assert old_build not in str(page.evaluate(KEPT))
        expect_totals(phone.page, 97, 48)
        assert sheets() == [[[35, 0]]]
        phone.flight_mode(False)
        wait_until_sent(phone.page)
        assert sheets() == [[[35, 0], [0, 48], [62, 0]]]
        page.close()


def test_an_open_pad_on_plain_http_plays_on_and_starts_another(
    signal, site, new_page, club, secretary, monkeypatch, settings
):
    # Only the proxy, which is the test's own relay, ever sees this name.
    settings.ALLOWED_HOSTS = ["hall.test"]
    monkeypatch.setattr(site, "url", "http://hall.test")
    phone = Phone(page := new_page(proxy={"server": signal.url}), signal)
    log_in(page, secretary)
    page.goto(played(sit(club), won(1, 90)).get_absolute_url())
    assert page.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    expect_totals(phone.page, 90, 0)
    # The hall's router is on, so the phone believes that it has a network.
    signal.state = "off"
    correct(page, 1)
    score_hand(page, 1, 100)
    score_hand(page, 1, 104)
    expect(page.locator("#screen-ending")).to_contain_text("¡Pollona!")
    press(page, "Otra")
    score_hand(page, 2, 31)
    expect_totals(phone.page, 0, 31)
    signal.state = "on"
    wait_until_sent(phone.page)
    assert sheets() == [[[100, 0], [104, 0]], [[0, 31]]]
    assert [game.seats.count() for game in club.games.all()] == [4, 4]


def test_other_pages_lead_to_the_pad_in_the_language_last_chosen(phone, club):
    phone.install()
    page = phone.page
    page.goto(club.get_absolute_url())
    follow(page, "English")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert page.url.endswith(club.get_absolute_url())
    phone.flight_mode(True)
    page = phone.reopen(club.get_absolute_url())
    expect(page.locator("h1")).to_have_text("No signal")
    follow(page, "Español")
    expect(page.locator("h1")).to_have_text("Sin señal")
    assert_accessible(page)
    phone.flight_mode(False)
    follow(page, "Probar de nuevo")
    expect(page.locator("body")).to_contain_text(club.name)

    # A network that never answers.
    phone.signal.state = "dead"
    page.goto("/pad/")
    expect(page.locator("#screen-front")).to_contain_text("Anotar ahora")


def test_a_live_page_goes_past_the_worker(phone, club):
    game = sit(club)
    phone.install()
    with phone.page.expect_request(lambda request: "prefer" in request.headers) as waiting:
        phone.page.goto(game.get_absolute_url())
    played(game, won(2, 77))
    expect(phone.page.locator("main")).to_contain_text("77")
    assert not waiting.value.response().from_service_worker


def test_nothing_private_is_left_after_logging_out(phone, club, secretary):
    Club.objects.update(is_public=False, name="Peña Secreta")
    game = sit(club, sides=[["Zenaida", "Luis"], ["Eva", "Raúl"]])
    phone.install()
    log_in(page := phone.page, secretary)
    private = [club.get_absolute_url(), f"/clubs/{club.pk}/players/", game.get_absolute_url()]
    for address in private:
        page.goto(address)
    page.route(f"**{private[-1]}", lambda route: route.abort())
    score_hand(page, 1, 35)
    assert "Zenaida" in page.evaluate("JSON.stringify(localStorage)")
    page.goto("/account/")
    press(page, "Cerrar sesión")
    page.wait_for_url("/")
    page.unroute_all()

    phone.flight_mode(True)
    left = [page.evaluate(KEPT), page.evaluate("JSON.stringify([localStorage, sessionStorage])")]
    for _page in ["/account/", *private]:
        page.go_back()
        left.append(page.content())
    for secret in ("Zenaida", "Peña Secreta", secretary.username):
        assert [secret in str(each) for each in left] == [False] * len(left), secret

    # The hand has waited for its scorer.
    phone.flight_mode(False)
    log_in(page, secretary)
    page.goto(private[-1])
    expect_totals(phone.page, 35, 0)
    wait_until_sent(phone.page)
    assert reread(game).totals == [35, 0]


def test_what_a_member_sees_is_not_stored_by_the_browser(phone, club, secretary):
    """Apart, since Playwright turns the browser's cache off for a page that it has routed."""
    Club.objects.update(is_public=False, name="Peña Secreta")
    log_in(page := phone.page, secretary)
    private = [club.get_absolute_url(), f"/clubs/{club.pk}/players/", "/account/"]
    for address in ("/no-signal/", *private):
        page.goto(address)
    cookies = phone.context.cookies()
    press(page, "Cerrar sesión")
    page.wait_for_url("/")
    # A stored page is found only with the cookies that fetched it.
    phone.context.clear_cookies()
    phone.context.add_cookies(cookies)
    is_stored = """(address) =>
      fetch(address, { cache: "only-if-cached", mode: "same-origin" }).then(() => true, () => false)
    """
    assert page.evaluate(is_stored, "/no-signal/")
    assert [page.evaluate(is_stored, address) for address in private] == [False] * 3


def test_the_browser_finds_it_installable_and_the_front_page_offers_it(phone):
    phone.install()
    page = phone.page
    expect(page.get_by_text("ya abre en este teléfono sin señal")).to_be_visible()
    tools = phone.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    for language in ("es", "en"):
        manifest = page.request.get(f"/manifest.{language}.json").json()
        assert (manifest["lang"], manifest["start_url"]) == (language, "/pad/")
    for icon in manifest["icons"]:
        picture = Image.open(io.BytesIO(page.request.get(icon["src"]).body()))
        assert "{}x{}".format(*picture.size) == icon["sizes"]

    expect(page.get_by_role("button", name="Instalar")).to_be_hidden()
    invite = """() => {
      const invitation = new Event("beforeinstallprompt");
      invitation.prompt = () => (window.prompted = true);
      dispatchEvent(invitation);
    }"""
    page.evaluate(invite)
    assert_accessible(page)
    press(page, "Instalar")
    assert page.evaluate("prompted")
    expect(page.get_by_role("button", name="Instalar")).to_be_hidden()
