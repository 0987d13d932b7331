import pytest

from tests.browser.helpers import assert_accessible, log_in
from tests.browser.pdf import Printout, squeezed
from tests.tournaments.event import Event, ok
from tests.tournaments.face import LOGO, SPONSORS, give_a_face
from tests.tournaments.long_names import LONG_TITLE, long_named_event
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
    cup = Event(api, club, 0, {"format": "swiss", "rounds": 1}, "knockout", name=LONG_TITLE)
    if count == 7:
        give_a_face(club, owner, cup)
    field = [{"players": [f"{name} {seed}" for name in NAMES]} for seed in range(count)]
    for seed, entrant in enumerate(ok(cup.post("entrants", field))):
        cup.seeds[entrant["id"]] = seed
    Hall.objects.create(tournament_id=cup.id, wifi_name="Peña; 9", wifi_password="doble:nueve")
    cup.draw()
    links = [base + link["path"] for link in ok(api.get(f"{cup.url}/rounds/1/links"))]
    poster = [f"{base}/j/{cup.id}", r"WIFI:T:WPA;S:Peña\; 9;P:doble\:nueve;;"]
    page = new_page(width=1000)
    log_in(page, owner)

    def check(path, when, whole, codes=None, pages=None):
        page.goto(f"/t/{cup.id}/desk/print/{path}")
        if count == 7:
            assert_accessible(page)
        for format in ("A4", "Letter"):
            printout = Printout(page, format)
            printout.assert_whole(page, whole)
            printout.assert_each_page_says(LONG_TITLE, when)
            assert codes is None or sorted(printout.codes()) == sorted(codes)
            assert pages in (None, len(printout.texts)), path

    check("sheets/", "Ronda 1", ".score-sheet table", links, (count // 2 + 1) // 2)
    check("blank/", "Ronda __", ".score-sheet table", pages=1)
    check("by-name/", "Ronda 1", "tbody tr")
    check("by-table/", "Ronda 1", "tbody tr")
    check("rules/", "Todas las rondas", ".sentences li", pages=1)
    check("poster/", "Todas las rondas", ".poster", poster, 1)
    cup.play_round()
    check("standings/", "Tras la ronda 1", "tbody tr")
    check("cross/", "Tras la ronda 1", "tbody tr")
    check("certificates/?all", "Tras la ronda 1", ".certificate", pages=count)
    cup.draw()
    check("bracket/", "Aún no hay resultados", ".fixture > div")
    check("report/", "Tras la ronda 1", "tbody tr")


@pytest.mark.parametrize("count", [7, 130])
def test_a_round_robins_cross_table_is_cut_to_fit(new_page, api, club, owner, count):
    cup = Event(api, club, count, "round-robin")
    cup.play(1)
    page = new_page(width=1000)
    log_in(page, owner)
    page.goto(f"/t/{cup.id}/desk/print/cross/")
    assert page.locator("td.cell").count() == count * count
    Printout(page).assert_whole(page, "tbody tr")


@pytest.fixture
def printer(new_page, owner, monkeypatch):
    """On a phone, since the cutting is done on screen and must not depend on its width."""
    monkeypatch.setattr(addresses, "phone_bases", lambda: ["http://192.168.1.20:8000"])
    page = new_page()
    log_in(page, owner)
    return page


def test_a_group_or_a_round_that_splits_repeats_its_heading(printer, api, club):
    cup = long_named_event(api, club, 60, {"format": "round-robin", "groups": 2})
    cup.play(1)
    names = [squeezed(row["name"]) for row in cup.rows()]
    for paper in ("standings", "cross"):
        printer.goto(f"/t/{cup.id}/desk/print/{paper}/")
        texts = Printout(printer, "Letter").texts
        for group, members in (("GrupoA", names[:30]), ("GrupoB", names[30:])):
            its_pages = [text for text in texts if any(name in text for name in members)]
            assert len(its_pages) > 1
            assert all(group in text and "Nombre" in text for text in its_pages), (paper, group)
        assert all(any(name in text for text in texts) for name in names)

    printer.goto(f"/t/{cup.id}/desk/print/report/")
    results = printer.locator(".leaf", has=printer.locator("td.home"))
    assert results.count() > 1
    assert all("Ronda 1" in leaf.locator("h2").all_inner_texts() for leaf in results.all())
    assert printer.locator("td.home").count() == 30


def test_the_longest_names_leave_two_sheets_to_a_page(printer, api, club, owner):
    name = " ".join(NAMES)
    cup = Event(api, club, 0, "round-robin", name=f"{LONG_TITLE} y de Doña Caridad Núñez")
    give_a_face(club, owner, cup)
    field = [
        {"name": f"Los Invencibles de la Esquina del Parque {n}", "players": [name + n, n + name]}
        for n in "12345678"
    ]
    ok(cup.post("entrants", field))
    cup.draw()
    printer.goto(f"/t/{cup.id}/desk/print/sheets/")
    printout = Printout(printer, "Letter")
    assert [text.count("Firmas") for text in printout.texts] == [2, 2]
    printout.assert_whole(printer, ".names")
    spilt = "boxes => boxes.filter(box => box.scrollHeight > box.clientHeight + 1).length"
    assert printer.locator(".fits, .leaf-body").evaluate_all(spilt) == 0


def test_a_long_games_sheet_takes_one_page(printer, api, club):
    cup = long_named_event(api, club, 4, {"format": "round-robin", "target": 300})
    cup.draw()
    printer.goto(f"/t/{cup.id}/desk/print/sheets/")
    printout = Printout(printer, "Letter")
    assert [text.count("Firmas") for text in printout.texts] == [1, 1]
    printout.assert_each_page_says("Copa", "Ronda 1")


def test_every_page_has_the_clubs_logo_and_the_sponsors(printer, api, club, owner):
    cup = long_named_event(api, club, 8, "knockout")
    give_a_face(club, owner, cup)
    cup.finish()
    for paper in ("by-name", "sheets", "poster", "certificates"):
        printer.goto(f"/t/{cup.id}/desk/print/{paper}/")
        for picture in Printout(printer).pictures(scale=1):
            areas = {colour: area for area, colour in picture.getcolors(2**24)}
            assert all(areas.get(colour, 0) > 200 for colour in (LOGO, *SPONSORS)), paper
            assert areas[255, 255, 255] > 0.7 * picture.width * picture.height, paper


def test_with_no_script_all_is_printed_under_one_heading(new_page, api, club, owner):
    cup = long_named_event(api, club, 20, "round-robin")
    cup.draw()
    page = new_page(java_script_enabled=False)
    log_in(page, owner)
    page.goto(f"/t/{cup.id}/desk/print/by-name/")
    printout = Printout(page, "Letter")
    assert "Ronda1" in printout.texts[0]
    printout.assert_whole(page, "tbody tr")


def test_a_branch_too_tall_for_a_page_is_set_smaller(printer, api, club):
    cup, name = Event(api, club, 0, "knockout"), " ".join(NAMES)
    ok(cup.post("entrants", [{"players": [f"{name} {n}", f"{n} {name}"]} for n in range(16)]))
    cup.draw()
    printer.goto(f"/t/{cup.id}/desk/print/bracket/")
    printout = Printout(printer, "Letter")
    printout.assert_each_page_says("Copa")
    printout.assert_whole(printer, ".fixture > div")
    assert printer.locator(".branch").first.evaluate("branch => branch.style.fontSize")
