"""An organizer takes an event to a real laptop and back, while someone follows it from home."""

import re
from functools import partial

import pytest
from django.utils import translation
from playwright.sync_api import expect

from scoring.services.players import add_player
from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.computer import Computer
from tests.conftest import Api
from tests.factories import PASSWORD
from tests.remote import Remote
from tests.sweeps import slow
from tests.tournaments.event import Event, ok
from tournaments.models import Hall


@pytest.fixture
def laptop(tmp_path):
    computer = Computer(tmp_path)
    computer.serve()
    yield computer
    computer.shut_down()


@pytest.mark.parametrize(
    ("locale", "width", "by_file"), [("es", 360, False), slow("en", 1280, True)]
)
def test_to_the_hall_and_back(new_page, owner, club, laptop, tmp_path, locale, width, by_file):
    def say(text):
        with translation.override(locale):
            return translation.gettext(text)

    def unfold(page, text):
        page.locator("summary", has_text=say(text)).click()

    def downloaded(page):
        assert_accessible(page)
        with page.expect_download() as download:
            follow(page, say("Download the file"))
        download.value.save_as(path := tmp_path / download.value.suggested_filename)
        return path

    cup, device = Event(Api(owner), club, 6, "swiss"), partial(new_page, width, locale)
    cup.draw()
    Hall.objects.create(tournament_id=cup.id, printed=["https://domino.example"])
    web, home, hall = device(), device(), device(base_url=f"http://127.0.0.1:{laptop.port}")
    home.goto(f"/t/{cup.id}/")
    log_in(web, owner)
    web.goto(f"/t/{cup.id}/desk/hall/")
    follow(web, say("Take to a laptop"))
    web.fill("[name=place]", "Casa de la Cultura")
    assert_accessible(web)

    hall.goto(re.search(r"/setup/\S+", laptop.printed())[0])
    for name, value in (("username", "ana"), ("password", PASSWORD), ("again", PASSWORD)):
        hall.fill(f"[name={name}]", value)
    hall.press("[name=again]", "Enter")
    hall.wait_for_url(lambda url: "/setup/" not in url)
    hall.goto("/")
    unfold(hall, "Bring an event from a server")
    hall.fill("[name=link]", "hola")
    assert_accessible(hall)
    press(hall, say("Bring the event"))
    expect(hall.locator(".error")).to_contain_text(say("Take to a laptop"))
    if by_file:
        unfold(web, "The laptop never has internet")
        press(web, say("Take it as a file"))
        hall.fill("[name=link]", "")
        hall.set_input_files("[name=file]", downloaded(web))
    else:
        press(web, say("Make the link"))
        hall.fill("[name=link]", web.input_value("#secret"))
        assert_accessible(web)
    press(hall, say("Bring the event"))
    expect(hall.locator("#reprints li")).to_have_count(2)
    expect(hall.locator("#handover-status")).to_have_class(re.compile("good"))
    # The page fetches itself again at each step, the last being the laptop's first call.
    expect(web.locator('#handover-status[hx-get$="away-on"]')).to_contain_text("Casa de la Cultura")
    assert_accessible(hall)
    unfold(web, "The laptop is lost or broken")
    assert_accessible(web)

    add_player(club=club, user=owner, name="Ana Pérez", home_club="Regla")
    cup.api = Remote(laptop.port, laptop.token())
    cup.play_round()
    ok(cup.post("entrants", [{"players": ["Ana Peres", "Zoe"]}]))
    expect(home.locator("main")).to_contain_text("Ana Peres")
    expect(home.locator("#freshness")).to_be_visible()
    for page in (web, hall):
        page.goto(f"/t/{cup.id}/desk/")
    for page in (home, web, hall):
        assert_accessible(page)

    follow(hall, say("Give it back to the server"))
    if by_file:
        laptop.run("shell", "-c", "Loan.objects.update(server='')")
        hall.reload()
        unfold(hall, "The laptop never has internet")
        press(hall, say("Give it back as a file"))
        follow(web, say("More about this"))
        unfold(web, "The laptop gave it back as a file")
        web.set_input_files("[name=file]", downloaded(hall))
        press(web, say("Bring it back"))
    else:
        press(hall, say("Give it back"))
        back = say("The event is back on the server, with all that was played here.")
        expect(hall.locator("#handover-status")).to_contain_text(back)
        assert_accessible(hall)
        follow(web, say("Say who they are"))
    web.get_by_label("Ana Pérez · Regla").check()
    assert_accessible(web)
    press(web, say("Save"))
    expect(home.locator("main")).to_contain_text("Ana Pérez")
    expect(home.locator("#freshness")).to_have_count(0)
