import pytest
from playwright.sync_api import expect

from scoring.models import Club
from scoring.services.accounts import issue_setup_secret
from tests.browser.helpers import assert_accessible, follow, press
from tests.factories import PASSWORD


@pytest.mark.parametrize(("width", "scheme"), [(360, "light"), (1200, "dark")])
def test_from_the_printed_link_to_a_club_with_players_and_a_team(new_page, width, scheme):
    page = new_page(width=width, scheme=scheme, timezone_id="Europe/Madrid")
    page.goto(f"/setup/{issue_setup_secret()}/")
    assert_accessible(page)
    page.get_by_label("Usuario").fill("Marta")
    page.get_by_label("Contraseña", exact=True).fill(PASSWORD)
    page.get_by_label("Repite la contraseña").fill(PASSWORD)
    press(page, "Crear mi cuenta")
    follow(page, "Crear un club")
    page.get_by_label("Nombre del club").fill("La Esquina")
    press(page, "Crear el club")
    expect(page.get_by_role("link", name="Nuevo torneo")).to_be_visible()
    assert_accessible(page)
    assert Club.objects.get().time_zone == "Europe/Madrid"

    follow(page, "Jugadores")
    page.get_by_text("Pegar una lista").click()
    page.get_by_label("Un jugador en cada línea").fill("José Pérez; Cheo\n" + "W" * 120)
    press(page, "Añadirlos todos")
    assert_accessible(page)
    press(page, "Está bien: guardar")
    expect(page.get_by_text("2 jugadores añadidos.")).to_be_visible()
    assert_accessible(page)

    follow(page, "Parejas")
    page.get_by_label("Primer jugador").fill("cheo")
    page.get_by_label("Segundo jugador").fill("Eva")
    press(page, "Guardar la pareja")
    expect(page.get_by_text("en el club: Eva")).to_be_in_viewport()
    assert_accessible(page)
    press(page, "Añadir este jugador y seguir")
    follow(page, "English")
    expect(page.get_by_role("heading", name="1 team")).to_be_visible()
    expect(page.get_by_role("link", name="José Pérez / Eva")).to_be_visible()
