import pytest
from playwright.sync_api import expect

from scoring.models import Role
from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.factories import MembershipFactory
from tests.tournaments.event import Event, ok

PAIRS = (
    ("Juan Carlos Rodríguez Fernández", "María de los Ángeles Pérez Domínguez"),
    ("Ana", "Luis"),
    ("Eva", "Raúl"),
    ("José Antonio Hernández Gutiérrez", "Caridad del Cobre Valdés Martínez"),
)
WORDS = {
    "es": ("Árbitro", "Restar 80", "Señas o hablar", "Anotarla", "Deshacer", "Levantarla"),
    "en": ("Referee", "Take 80", "Signals or talking", "Record it", "Undo", "Lift it"),
}


@pytest.mark.parametrize(("width", "locale"), [(360, "es"), (1280, "en")], ids=["phone", "desktop"])
def test_a_sanction_in_four_taps_and_back(new_page, api, club, width, locale):
    referee, eighty, signals, record, undo, lift = WORDS[locale]
    cup = Event(api, club, 0, {"format": "swiss", "rounds": 2}, sanctions=[40, 80], card_at=80)
    entered = ok(cup.post("entrants", [{"players": pair} for pair in PAIRS]))
    cup.ids = {seed: each["id"] for seed, each in enumerate(entered, 1)}
    cup.seeds = {pk: seed for seed, pk in cup.ids.items()}
    ok(cup.set_round((1, 4), (2, 3)))
    cup.beat(1, 4, 200, 143)
    page = new_page(locale=locale, width=width)
    page.set_viewport_size({"width": width, "height": 640})
    log_in(page, MembershipFactory(club=club, role=Role.SECRETARY).user)
    page.goto(desk := f"/t/{cup.id}/desk/")
    page.get_by_role("link", name=referee, exact=True).last.click()
    assert_accessible(page)

    def give():
        page.get_by_role("link", name=PAIRS[0][0]).click()
        page.get_by_label(eighty).check()
        page.get_by_label(signals).check()
        expect(page.get_by_text("120–143")).to_be_visible()
        assert_accessible(page)
        press(page, record)
        page.wait_for_url(f"{desk}referee/")
        assert (cup.row(1)["effectiveness"], cup.row(4)["won"]) == (-23, 1)

    give()
    press(page, undo)
    expect(page.locator("#fouls")).to_have_count(0)
    assert cup.row(1)["effectiveness"] == 57
    give()
    assert_accessible(page)
    for shown in ("rounds/1/", f"players/{cup.ids[1]}/", "desk/print/report/"):
        page.goto(f"/t/{cup.id}/{shown}")
        expect(page.get_by_text("200–143").first).to_be_visible()
        assert_accessible(page)
    page.goto(f"{desk}referee/")
    follow(page, lift)
    assert_accessible(page)
    press(page, lift)
    page.wait_for_url(f"{desk}referee/")
    assert cup.row(1)["effectiveness"] == 57
