"""From an empty install to a champion, on a phone. SCREENSHOTS=folder keeps the pictures."""

import os
from pathlib import Path

from playwright.sync_api import expect

from scoring.services.accounts import issue_setup_secret
from tests.browser.helpers import assert_accessible, follow, press, score_hand
from tests.factories import PASSWORD

PAIRS = ["Ana / Luis", "Eva / Raúl", "Inés / Tomás", "Zoila / Pepe", "Nena / Cheo", "Dora / Yoel"]


def look(page, name=None):
    assert_accessible(page)
    if name and (folder := os.environ.get("SCREENSHOTS")):
        page.screenshot(path=Path(folder) / f"{name}.png")


def found_a_club(page):
    page.goto(f"/setup/{issue_setup_secret()}/")
    page.get_by_label("Usuario").fill("marta")
    page.get_by_label("Contraseña", exact=True).fill(PASSWORD)
    page.get_by_label("Repite la contraseña").fill(PASSWORD)
    press(page, "Crear mi cuenta")
    follow(page, "Crear un club")
    page.get_by_label("Nombre del club").fill("Peña La Esquina")
    press(page, "Crear el club")


def copy_a_sheet(page, table, losers_points, picture=None):
    """The pair listed earlier wins."""
    page.get_by_label("Mesa", exact=True).fill(str(table))
    expect(page.locator("#entry-game")).to_contain_text(f"Mesa {table}")
    names = page.locator("#entry [data-name]").all_inner_texts()
    winner, loser = sorted(names, key=PAIRS.index)
    page.get_by_label(winner, exact=True).fill("204")
    page.get_by_label(loser, exact=True).fill(str(losers_points))
    if picture:
        page.locator("#step").evaluate("step => scrollTo(0, step.offsetTop - 12)")
        look(page, picture)
    press(page, "Guardar el resultado")
    expect(page.locator("#done .match")).to_have_count(table)


def score_points(page, points, total):
    score_hand(page, 2, points)
    expect(page.locator(".sheet-total")).to_have_text(["0", str(total)])


def test_from_an_empty_install_to_the_champion(new_page):
    page, player = new_page(device_scale_factor=1.5), new_page(device_scale_factor=1.5)
    found_a_club(page)
    follow(page, "Nuevo torneo")
    page.get_by_text("O elige tú cada cosa").click()
    page.get_by_label("Nombre del torneo").fill("Copa de Otoño")
    page.get_by_label("Participantes, uno por línea").fill("\n".join(PAIRS).replace("/", "y"))
    page.get_by_label("Y después").select_option(label="Eliminatoria")
    page.get_by_label("Cuántos pasan").fill("2")
    look(page)
    press(page, "Crear el torneo")
    press(page, "Está bien: guardar")
    player.goto(page.locator("#menu").get_by_text("Página pública").get_attribute("href"))

    for number in range(1, 6):
        follow(page, f"Sortear la ronda {number}")
        press(page, "Publicar la ronda")
        for table in (1, 2, 3):
            picture = "desk" if (number, table) == (3, 2) else None
            copy_a_sheet(page, table, 47 + 19 * number + 13 * table, picture)
    wins = player.locator(".standings tbody td:nth-of-type(3)")
    expect(wins).to_have_text(["5", "4", "3", "2", "1", "0"])
    player.get_by_text("Eva / Raúl").click()
    expect(player.get_by_text("Va delante por victorias: 4 a 3.")).to_be_visible()
    look(player, "standings")

    follow(page, "Sortear la ronda 6")
    look(page)
    press(page, "Publicar la ronda")
    follow(page, "Data por data")
    score_points(page, 58, total=58)
    press(page, "Corregir la data 1")
    expect(page.locator("#amount")).to_have_text("58")
    score_points(page, 85, total=85)
    press(page, "Contar")
    press(page, "Tranque")
    page.keyboard.type("20\n4\n6\n41")
    expect(page.locator("#verdict")).to_contain_text("26 para Eva / Raúl")
    look(page, "pad")
    press(page, "+26 Eva / Raúl")
    expect(page.locator(".sheet-total")).to_have_text(["0", "111"])
    score_points(page, 92, total=203)
    expect(page.get_by_text("¡Pollona!")).to_be_visible()
    look(page)

    expect(player.locator(".champion")).to_contain_text("Eva / Raúl")
    expect(player.locator(".box .score")).to_have_text(["0", "203"])
    look(player, "champion")
    follow(player, "Rondas")
    expect(player.get_by_text("Pollona")).to_be_visible()
    look(player)
