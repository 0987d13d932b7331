from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, log_in


def test_organizer_adapts_the_cuban_game_on_a_phone(page, club, owner):
    log_in(page, owner)
    page.goto(reverse("house-rules", args=[club.pk]))
    assert_accessible(page)
    page.get_by_role("link", name="Adaptar al club").click()
    page.get_by_label("Nombre de estas reglas").fill("Los jueves")
    page.get_by_label("Puntos para ganar un juego").fill("150")
    page.get_by_text("Premios, bonificaciones y faltas").click()
    page.get_by_text("Añadir una falta").first.click()
    page.fill("[name=foul-0-name]", "Forro")
    page.get_by_role("button", name="Guardar las reglas").click()

    expect(page.get_by_text("Revisa las bonificaciones y faltas")).to_be_visible()
    assert_accessible(page)
    page.fill("[name=foul-0-amount]", "50")
    page.get_by_role("button", name="Guardar las reglas").click()

    expect(page.get_by_text("Doble nueve por parejas, a 150.")).to_be_visible()
    expect(page.get_by_text("Forro: falta que da 50 a los contrarios.")).to_be_visible()
    page.get_by_role("button", name="Usar como habituales").first.click()
    expect(page.get_by_text("Ahora los juegos nuevos empiezan con «Los jueves».")).to_be_visible()
