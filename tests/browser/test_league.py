import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.pictures import a_picture
from tests.tournaments.event import Event, ok
from tests.tournaments.league.season import Season

TEAMS = """\
Peña Los Tranqueros del Puerto: Caridad de los Ángeles Pérez Suárez, Lázaro @ Bar La Esquina
Casino: Ofelia, Ramón @ Casino de Agaete
La Salida: Mercedes, Tomás @ Centro Social
Doble Blanco: Nieves, Rogelio @ Bar La Esquina"""
HOME, AWAY = "Peña Los Tranqueros del Puerto", "Casino"


@pytest.fixture
def league(client, club, owner, site):
    client.force_login(owner)
    return Season(client, club, "twelve", TEAMS, games_per_match=4)


def test_from_a_captains_link_to_the_changed_table(league, new_page):
    home, away, reader = (new_page(360, "es") for _phone in range(3))
    reader.goto(league.league.get_absolute_url())
    first = reader.locator(".standings tbody tr").first
    home.goto(league.link(HOME))
    assert_accessible(home)
    home.click(f'a[href*="{league.fixture(HOME, AWAY).match.pk}"]')
    for seat, name in enumerate(("Caridad de los Ángeles Pérez Suárez", "Lázaro")):
        home.get_by_label(f"Jugador de {HOME} en el juego 1").nth(seat).select_option(name)
    home.locator("#game-2").get_by_text("Los mismos jugadores").click()
    home.get_by_label(f"Puntos de {HOME} en el juego 1").fill("90")
    home.get_by_label(f"Puntos de {AWAY} en el juego 1").fill("200")
    home.locator("#game-2").get_by_role("radio", name=HOME).check()
    home.locator("#game-3").get_by_role("radio", name=AWAY).check()
    expect(home.locator("#running b")).to_have_text("1–2")
    press(home, "Enviar el acta")
    expect(home.locator("#game-4 [role=alert]")).to_have_text("Marca quién ganó el juego 4.")
    expect(home.locator("#game-4 [role=alert]")).to_be_in_viewport()
    assert_accessible(home)
    home.locator("#game-4").get_by_role("radio", name=AWAY).check()
    expect(home.locator("#running b")).to_have_text("1–3")
    press(home, "Enviar el acta")
    home.get_by_text("Añadir una foto").click()
    home.set_input_files(
        "#photo", {"name": "a.png", "mimeType": "image/png", "buffer": a_picture().read()}
    )
    press(home, "Enviar la foto")
    expect(home.get_by_role("link", name="Ver la foto")).to_be_visible()
    expect(first.locator("td").last).to_have_text("0")

    away.goto(league.link(AWAY))
    away.get_by_text("Revisar el acta").click()
    expect(away.locator(".card-games li").nth(1)).to_contain_text("Lázaro")
    assert_accessible(away)
    press(away, "Confirmar el resultado")
    follow(away, "Ver la clasificación")
    for page in (away, reader):
        top = page.locator(".standings tbody tr").first
        expect(top.locator("summary")).to_have_text(AWAY)
        expect(top.locator("td:visible")).to_have_text(["1", "1", "+2", "2"])
    assert_accessible(away)


@pytest.mark.parametrize(("width", "locale"), [(360, "es"), (1280, "en")])
def test_the_pages_of_a_league(league, new_page, owner, width, locale):
    league.by_captains(
        HOME,
        AWAY,
        winner_1=1,
        winner_2=1,
        winner_3=1,
        winner_4=2,
        player_1_0="Lázaro",
        player_1_1="Zoe",
    )
    league.move(AWAY, HOME, postponed="on")
    page, team, played = (
        new_page(width, locale),
        league.team(HOME).pk,
        league.fixture(HOME, AWAY).match.pk,
    )
    log_in(page, owner)
    public = ["calendar/", "teams/", f"teams/{team}/", "players/", "rules/", f"matches/{played}/"]
    desk = ["", "teams/", f"teams/{team}/", "captains/", "settings/", "nights/", "cup/", "next/"]
    for path in (*public, *(f"desk/{each}" for each in desk)):
        page.goto(f"/leagues/{league.league.pk}/{path}")
        assert_accessible(page)
    for path in ("card/", "card/?way=total", "move/"):
        page.goto(f"/matches/{played}/{path}")
        assert_accessible(page)


def test_a_circuits_total_opens_to_its_results_on_a_phone(api, club, new_page):
    opens = [
        Event(api, club, 2, "knockout", name=f"Abierto de la Peña El Tranque {n}") for n in (1, 2)
    ]
    for each in opens:
        each.finish()
    events = [{"id": each.id, "weight": n} for n, each in enumerate(opens, 1)]
    body = {"name": "Año", "place_points": [10, 6], "tournaments": events, "best": 1}
    page = new_page(360, "es")
    page.goto(f"/circuits/{ok(api.post(f'clubs/{club.pk}/circuits', body))['id']}/")
    page.locator(".ranking summary", has_text="P1a").click()
    expect(page.locator("details[open] s")).to_contain_text("Tranque 1 · puesto 1 · 10")
    assert_accessible(page)
