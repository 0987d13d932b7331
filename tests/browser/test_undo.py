from playwright.sync_api import expect

from scoring.models import Club, Role
from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.tables import played, sit, won


def test_a_game_is_mended_deleted_and_brought_back_and_a_merge_undone(page, club, owner):
    game = played(sit(club), won(1, 100), won(1, 100))
    log_in(page, owner)
    page.goto(game.get_absolute_url())
    follow(page, "Cambiar los jugadores")
    page.get_by_label("Jugador 1").fill("Zoe")
    assert_accessible(page)
    press(page, "Guardar")
    press(page, "Añadir este jugador y seguir")
    expect(page.get_by_text("Se cambiaron los jugadores.")).to_be_in_viewport()
    follow(page, "Eliminar el juego")
    press(page, "Eliminar el juego")
    press(page, "Deshacer")
    expect(page.get_by_text("Se recuperó el juego.")).to_be_in_viewport()

    page.goto(f"/clubs/{club.pk}/players/{club.players.get(name='Zoe').pk}/identity/")
    page.select_option("[name=into]", label="Ana")
    assert_accessible(page)
    press(page, "Unirlos")
    expect(page.get_by_text("Los juegos de Zoe son ahora de Ana.")).to_be_in_viewport()
    page.goto(f"/clubs/{club.pk}/history/")
    assert_accessible(page)
    press(page, "Deshacer")
    expect(page.get_by_text("vuelven a ser dos jugadores")).to_be_in_viewport()

    follow(page, "Zoe")
    follow(page, "Unir o anonimizar")
    follow(page, "Ver qué se borraría")
    assert_accessible(page)
    press(page, "Borrar el nombre para siempre")
    expect(page.get_by_text("es ahora «Anónimo 1»")).to_be_in_viewport()


def test_an_owner_saves_roles_takes_back_a_removal_and_deletes_the_club(
    page, club, owner, secretary
):
    sit(club)
    log_in(page, owner)
    page.goto(f"/clubs/{club.pk}/members/")
    page.get_by_label(secretary.username).select_option(label="Organizador")
    press(page, "Guardar los cargos")
    expect(page.get_by_text("Nuevo cargo de")).to_be_in_viewport()
    assert_accessible(page)
    press(page, "Quitar")
    press(page, "Deshacer")
    expect(page.get_by_text("vuelve a ser miembro")).to_be_in_viewport()
    assert secretary.memberships.get().role == Role.ORGANIZER

    page.goto(f"/clubs/{club.pk}/settings/")
    follow(page, "Eliminar el club")
    assert_accessible(page)
    page.get_by_label("escribe el nombre del club").fill(club.name)
    press(page, "Eliminar el club para siempre")
    expect(page.get_by_text(f"Se eliminó «{club}».")).to_be_visible()
    assert not Club.objects.exists()
