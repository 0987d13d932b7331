import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.lifelike import lifelike_club

GAMES = """Peña
Fecha;Jugador 1;Jugador 2;Rival 1;Rival 2;Puntos;Puntos rival
03/11/2026;Caridad;Lázaro;Ofelia;Ramón;200;143
03/11/2026;Caridad;Ofelia;Lazarro;Ramón;88;212
10/11/2026;Caridad;Ramón;Lázaro;Ofelia;205;0
10/11/2026;Caridad;Ramón;Lázaro;Ofelia;;
"""


def test_from_the_old_spreadsheet_to_a_night_and_the_records(page, club, owner):
    log_in(page, owner)
    page.goto(f"/clubs/{club.pk}/manage/")
    follow(page, "Importar y exportar")
    page.set_input_files(
        "[name=file]",
        {"name": "peña.csv", "mimeType": "text/csv", "buffer": GAMES.encode("cp1252")},
    )
    assert_accessible(page)
    press(page, "Ver la vista previa")
    page.get_by_label("El día: 03/11").check()
    page.get_by_label("La misma persona", exact=True).check()
    page.get_by_text("Columnas y reglas").click()
    assert_accessible(page)
    press(page, "Importar")
    expect(page.get_by_text("Importado:")).to_be_visible()

    page.goto(f"/clubs/{club.pk}/manage/")
    follow(page, "Noche de club")
    page.get_by_label("Quien gana se queda").check()
    assert_accessible(page)
    press(page, "Empezar la noche")
    for name in ("Caridad", "Lázaro", "Ofelia", "Ramón"):
        page.get_by_label(name, exact=True).check()
    page.get_by_label("¿Alguien nuevo?").fill("Zoila")
    press(page, "Ya están aquí")
    press(page, page.inner_text("#names-question button").strip())
    press(page, "Sentar a los que esperan")
    expect(page.locator("#queue")).to_have_text("Zoila")
    assert_accessible(page)
    follow(page, "Resultado")
    page.fill("[name=total_1]", "200")
    page.fill("[name=total_2]", "120")
    press(page, "Guardar el resultado")
    follow(page, "Volver a la noche de club")
    page.locator(".ranking summary", has_text="Caridad").click()
    figures = page.locator("details[open] .folded")
    expect(figures).to_be_visible()
    expect(figures).to_contain_text("PJ 1")
    assert_accessible(page)
    page.get_by_role("link", name="Historial en el club").click()
    expect(page.locator(".counts")).to_contain_text("Ganados3")
    assert_accessible(page)


@pytest.mark.parametrize(("width", "locale"), [(360, "es"), (1200, "en")])
def test_the_clubs_pages_are_accessible(new_page, owner, width, locale):
    club, page = lifelike_club(owner), new_page(width, locale)
    log_in(page, owner)
    season, night, cup = club.seasons.get(), club.nights.get(), club.tournaments.get()
    first, second = club.players.filter(name__in=["=1+1", "<b>Pepe</b>"]).values_list(
        "pk", flat=True
    )
    for path in (
        *(
            f"/clubs/{club.pk}/{path}"
            for path in (
                "manage/",
                "records/",
                "records/?table=ratings",
                "games/",
                f"players/{first}/home/",
                "history/",
                f"pairs/{first}/{second}/",
                f"players/{first}/identity/",
            )
        ),
        f"/seasons/{season.pk}/",
        f"/seasons/{season.pk}/edit/",
        f"/nights/{night.pk}/",
        f"/games/{night.games.get().pk}/",
        *(
            f"/t/{cup.pk}/{path}"
            for path in (
                f"players/{first}/",
                "share/",
                "desk/print/",
                "desk/dates/",
                "desk/copy/",
                "desk/hall/",
                "desk/registrations/",
                "desk/announcement/",
                "desk/prizes/",
                "about/",
                "prizes/",
                "register/",
            )
        ),
    ):
        assert page.goto(path).status == 200
        page.evaluate("document.querySelectorAll('#race').forEach((fold) => fold.open = true)")
        assert_accessible(page)
