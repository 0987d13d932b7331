import pytest

from tests.browser.helpers import assert_accessible, log_in
from tests.browser.pdf import Printout
from tests.tournaments.event import Event, ok
from tournaments.install import addresses
from tournaments.models import Hall

NAMES = [
    "María de las Mercedes Fernández-Castellanos y Echevarría",
    "José Ramón de la Caridad Núñez Villavicencio",
]


@pytest.mark.parametrize("count", [7, 130])
def test_every_page_prints_whole_on_a4_and_letter(new_page, api, club, owner, count, monkeypatch):
    base = "http://192.168.1.20:8000"
    monkeypatch.setattr(addresses, "phone_bases", lambda: [base])
    cup = Event(api, club, 0, {"format": "swiss", "rounds": 1}, {"format": "knockout"})
    field = [{"players": [f"{name} {seed}" for name in NAMES]} for seed in range(count)]
    for seed, entrant in enumerate(ok(cup.post("entrants", field))):
        cup.seeds[entrant["id"]] = seed
    Hall.objects.create(tournament_id=cup.id, wifi_name="Peña; 9", wifi_password="doble:nueve")
    cup.draw()
    links = [base + link["path"] for link in ok(api.get(f"{cup.url}/rounds/1/links"))]
    poster = [f"{base}/j/{cup.id}", r"WIFI:T:WPA;S:Peña\; 9;P:doble\:nueve;;"]
    page = new_page(width=1000)
    log_in(page, owner)

    def check(path, whole, codes=None, pages=None):
        page.goto(f"/t/{cup.id}/desk/print/{path}")
        if count == 7:
            assert_accessible(page)
        for format in ("A4", "Letter"):
            printout = Printout(page, format)
            printout.assert_whole(page, whole)
            assert codes is None or sorted(printout.codes()) == sorted(codes)
            assert pages in (None, len(printout.texts)), path

    check("sheets/", ".score-sheet table", links, (count // 2 + 1) // 2)
    check("blank/", ".score-sheet table", pages=1)
    check("by-name/", "tbody tr")
    check("by-table/", "tbody tr")
    check("rules/", ".sentences li", pages=1)
    check("poster/", ".poster", poster, 1)
    cup.play_round()
    check("standings/", "tbody tr")
    check("cross/", "tbody tr")
    check("certificates/?all", ".certificate", pages=count)
    cup.draw()
    check("bracket/", ".box > div")
    check("report/", "tbody tr")


@pytest.mark.parametrize("count", [7, 130])
def test_a_round_robins_cross_table_is_cut_to_fit(new_page, api, club, owner, count):
    cup = Event(api, club, count, "round-robin")
    cup.play(1)
    page = new_page(width=1000)
    log_in(page, owner)
    page.goto(f"/t/{cup.id}/desk/print/cross/")
    assert page.locator("td.cell").count() == count * count
    Printout(page).assert_whole(page, "tbody tr")
