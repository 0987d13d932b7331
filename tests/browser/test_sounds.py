"""The big screen sounds the clock. The page's time is the test's to run."""

import datetime

import pytest
from playwright.sync_api import expect

from scoring.models import Club
from scoring.models.ids import new_stamp
from tests.browser.helpers import assert_accessible
from tests.tournaments.event import ok
from tests.tournaments.long_names import long_named_event
from tournaments.models import Round, Tournament

# Notes the pitch of each tone, and makes the server's time that of the page.
LISTEN = """
window.tones = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (at) {
  tones.push(this.frequency.value);
  start.call(this, at);
};
const ask = fetch;
window.fetch = async (url, options) =>
  url === "/time/" ? { json: async () => ({ now: Date.now() }) } : ask(url, options);
"""
WARNING, END = [1175, 880, 1175, 880], [311] * 3
TURN_ON = "Toca para activar el sonido del reloj"


class Listener:
    def __init__(self, page, cup, path="screen/"):
        self.page = page
        page.clock.install()
        page.add_init_script(LISTEN)
        page.goto(f"/t/{cup.id}/{path}")
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)

    def turn_on(self):
        self.page.get_by_role("button", name=TURN_ON).click()
        expect(self.page.get_by_role("button", name="Silenciar")).to_be_visible()
        self.hears(0)

    def hears(self, seconds):
        self.page.clock.run_for(seconds * 1000)
        return self.page.evaluate("tones.splice(0)")

    def sees(self, selector):
        """Lets the live page catch up, in which hardly any of its time passes."""
        for _step in range(150):
            if self.page.locator(selector).count():
                return
            self.page.clock.run_for(50)
            self.page.wait_for_timeout(50)
        pytest.fail(f"{selector} never came")

    def with_left(self, seconds):
        now = datetime.datetime.fromtimestamp(self.page.evaluate("Date.now()") / 1000, datetime.UTC)
        Round.objects.update(
            clock_ends_at=now + datetime.timedelta(seconds=seconds), clock_left=None
        )
        Tournament.objects.update(stamp=new_stamp())
        Club.objects.update(stamp=new_stamp())
        self.sees_the_end()

    def sees_the_end(self):
        self.sees(f'[data-clock-ends="{Round.objects.get().clock_ends_at.isoformat()}"]')


def timed(api, club, **clock):
    cup = long_named_event(api, club, 6, "round-robin", **clock)
    cup.draw()
    ok(cup.post("rounds/1/clock/start", {}))
    return cup


def test_each_sounds_once_and_again_when_minutes_are_added(new_page, api, club):
    cup = timed(api, club, round_minutes=50, warning_minutes=40)
    screen = Listener(page := new_page(width=1280), cup)
    warning = page.locator(".screen-head").get_by_text("Aviso de tiempo")
    screen.turn_on()
    screen.with_left(615)
    assert screen.hears(5) == []
    expect(warning).to_be_hidden()
    assert screen.hears(15) == WARNING
    expect(warning).to_be_visible()
    cup.beat(*cup.pairs()[0])
    screen.sees("#standings")
    assert screen.hears(5) == []

    ok(cup.post("rounds/1/clock/extra", {"minutes": 1}))
    screen.sees_the_end()
    assert screen.hears(60) == WARNING

    screen.with_left(15)
    ok(cup.post("rounds/1/clock/pause"))
    screen.sees(".clock.paused")
    assert screen.hears(20) == []
    screen.with_left(10)
    assert screen.hears(15) == END
    assert screen.hears(15) == []
    screen.with_left(10)
    assert screen.hears(15) == END


def test_no_sound_on_phones_when_muted_or_after_a_reload(new_page, api, club):
    cup = timed(api, club, round_minutes=50)
    phone = Listener(new_page(), cup, "")
    phone.page.click("h1")
    phone.with_left(10)
    assert phone.hears(15) == []
    expect(phone.page.get_by_text("Se acabó el tiempo")).to_be_visible()

    screen = Listener(page := new_page(width=1280), cup)
    screen.turn_on()
    page.get_by_role("button", name="Probar el sonido").click()
    assert screen.hears(0) == WARNING + END
    screen.with_left(310)
    page.get_by_role("button", name="Silenciar").click()
    assert screen.hears(12) == []
    page.reload()
    screen.turn_on()
    assert screen.hears(5) == []
    expect(page.locator(".screen-head").get_by_text("Aviso de tiempo")).to_be_visible()


def test_a_warning_with_no_time_limit_calls_no_time(new_page, api, club):
    screen = Listener(page := new_page(width=1280), timed(api, club, warning_minutes=40))
    screen.turn_on()
    screen.with_left(10)
    assert screen.hears(20) == WARNING
    expect(page.locator(".screen-head").get_by_text("Aviso de tiempo")).to_be_visible()
    expect(page.locator("#time-up")).to_be_hidden()
    page.clock.resume()
    assert_accessible(page)
