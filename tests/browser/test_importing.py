from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, log_in, press
from tests.tournaments.importing.upload import workbook

GAMES = "Cuándo fue,Unos,Otros,Hicieron,Les hicieron\n13/01/2025,Ana/Luis,Eva/Raúl,200,143"


def bring(page, club, content):
    page.goto(f"/clubs/{club.pk}/files/")
    page.set_input_files("[name=file]", {"name": "peña.xlsx", "mimeType": "", "buffer": content})
    press(page, "Ver la vista previa")


def test_columns_are_chosen_once_and_a_mended_score_is_corrected(page, club, owner):
    log_in(page, owner)
    bring(page, club, workbook(Socios="Nombre,Licencia\nAna,101", Enero=GAMES))
    page.get_by_label("Enero").check()
    press(page, "Leer estas hojas")
    expect(page.get_by_label("Les hicieron")).to_have_value("score_b")
    assert_accessible(page)
    press(page, "Ver la vista previa")
    press(page, "Importar")
    expect(page.get_by_text("Importado: 1 juego y 4 jugadores.")).to_be_visible()

    bring(page, club, workbook(Enero=GAMES.replace("143", "134")))
    page.get_by_label("Corregir ese juego").check()
    assert_accessible(page)
    press(page, "Importar")
    expect(page.get_by_text("Juegos corregidos: 1.")).to_be_visible()
    assert club.games.get().totals == [200, 134]
