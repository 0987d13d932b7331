import threading

from playwright.sync_api import expect

from tests.browser.helpers import log_in
from tests.conftest import Api
from tests.tournaments.event import Event
from tournaments.services.play import rounds
from tournaments.views import progress

# Playwright cannot look into a page while its form waits, so the page itself tells what it shows.
TELL = """() => {
  const notice = document.querySelector(".working");
  const bar = notice.querySelector("progress");
  const tell = () => notice.hidden || console.log(bar.position, notice.innerText);
  new MutationObserver(tell).observe(notice, { attributes: true, childList: true, subtree: true });
}"""


def test_a_slow_draw_shows_how_far_it_has_got(page, club, owner, monkeypatch):
    league = Event(Api(owner), club, 5, {"format": "round-robin", "league": True})
    seen, publish = threading.Event(), rounds.publish

    def publish_slowly(action, snapshot, proposed, *terms):
        if proposed.number == 3:
            seen.wait(30)
        return publish(action, snapshot, proposed, *terms)

    monkeypatch.setattr(rounds, "publish", publish_slowly)
    monkeypatch.setattr(progress, "EVERY", 0)
    log_in(page, owner)
    page.goto(f"/t/{league.id}/desk/draw/")
    expect(page.locator(".working")).to_be_hidden()
    page.evaluate(TELL)
    with page.expect_console_message(lambda message: "2 de 5" in message.text) as told:
        page.get_by_role("button", name="Publicar la ronda").click(no_wait_after=True)
    seen.set()
    assert " ".join(told.value.text.split()) == (
        "0.4 Sigue en marcha. Deja esta página abierta. Guardando las rondas: 2 de 5."
    )
    page.wait_for_url(f"/t/{league.id}/desk/")
    assert league.state["rounds"] == 5
