"""The score pad in the hands of a player, on a small phone."""

import pytest
from playwright.sync_api import expect

from scoring import hosting
from scoring.engine.presets import PRESETS
from scoring.models import Game, Team
from tests.browser.helpers import (
    assert_accessible,
    log_in,
    press,
    score_hand,
    type_keys,
    wait_until_sent,
)
from tests.browser.pads import SMALL_PHONE, correct, expect_no_scrolling, expect_totals
from tests.factories import PlayerFactory
from tests.tables import FakeHost, played, reread, sit, won
from tournaments.services.club import nights

ALIKE = [
    ["Juan Carlos Rodríguez Fernández", "María de los Ángeles Pérez Domínguez"],
    ["Juan Carlos Rodríguez Hernández", "María de la Caridad Suárez Echevarría"],
]


def count_pips(page, ending, *pips):
    press(page, "Contar")
    press(page, ending)
    for at, each in enumerate(pips):
        if at:
            page.click("#save")
        type_keys(page, str(each))


def pick_tiles(page, *tiles):
    for half in "".join(tiles):
        page.click(f'[data-half="{half}"]')


def test_an_evening_from_the_front_page(page):
    page.set_viewport_size(SMALL_PHONE)
    page.add_init_script(
        "Object.defineProperty(navigator, 'wakeLock',"
        " {value: {request: async (kind) => { window.awake = kind; }}})"
    )
    page.goto("/")
    press(page, "Anotar ahora")
    expect(page.locator("#pad-sheet")).to_contain_text("En orden de juego")
    assert_accessible(page)
    assert page.evaluate("window.awake") == "screen"
    for name in ("9", "5", "+95 Nosotros"):
        press(page, name)
    expect_totals(page, 95, 0)
    expect(page.locator(".sheet-foot")).to_have_text(["faltan 105sale", "faltan 200"])
    wait_until_sent(page)
    press(page, "Deshacer")
    expect_totals(page, 0, 0)
    score_hand(page, 2, "50+9")
    correct(page, 1)
    assert_accessible(page)
    type_keys(page, "51")
    press(page, "Borrar")
    score_hand(page, 2, 0)
    expect_totals(page, 0, 50)
    score_hand(page, 2, 150)
    press(page, "Sí, es correcto")
    expect(page.locator("#screen-ending")).to_contain_text("¡Pollona!200–0Juego para Ellos")
    wait_until_sent(page)
    assert_accessible(page)
    with page.expect_download() as picture:
        press(page, "Compartir")
    assert picture.value.path().read_bytes().startswith(b"\x89PNG")
    press(page, "Ver la hoja")
    expect(page.locator(".sheet tbody b")).to_have_text(["50", "150"])
    press(page, "Ver el resultado")
    press(page, "Otra")
    expect_totals(page, 0, 0)
    for side in (1, 2, 2):
        score_hand(page, side, 100)
    expect(page.locator("#screen-ending .tally")).to_contain_text("Hoy van 2–0")
    wait_until_sent(page)
    assert Game.objects.get(follows__totals=[0, 200]).totals == [100, 200]
    page.goto("/")
    expect(page.get_by_role("link", name="Ellos 200")).to_have_count(2)


def test_three_play_by_other_rules_under_their_own_names(page):
    page.set_viewport_size(SMALL_PHONE)
    page.goto("/pad/")
    assert_accessible(page)
    press(page, "Anotar ahora")
    press(page, "Jugadores, reglas y nombres")
    press(page, "Tres, sin parejas")
    page.get_by_label("Reglas").select_option("venezuelan")
    page.fill("#target", "1,5")
    for side, name in enumerate(["<b>Ana", "Raúl", "raul"], 1):
        page.fill(f"#name-{side}", name)
    press(page, "Listo")
    expect(page.locator("#screen-setup .notice")).to_contain_text("del 1 al 10000")
    page.fill("#target", "50")
    press(page, "Listo")
    expect(page.locator("#screen-setup .notice")).to_contain_text("mismo nombre")
    assert_accessible(page)
    page.fill("#name-3", "")
    press(page, "Listo")
    score_hand(page, 3, 33)
    expect(page.locator(".sheet-name")).to_have_text(["<b>Ana", "Raúl", "Jugador 3"])
    press(page, "Menú")
    press(page, "Cambiar los nombres")
    page.fill("#name-3", "Eva")
    press(page, "Listo")
    wait_until_sent(page)
    page.reload()
    expect(page.locator(".side-key")).to_have_text(["<b>Ana", "Raúl", "Eva"])
    expect_no_scrolling(page)
    assert_accessible(page)
    game = Game.objects.get()
    assert (game.rules["preset"], game.rules["target"]) == ("venezuelan", 50)
    assert (game.totals, game.side_names) == ([0, 0, 33], ["<b>Ana", "Raúl", "Eva"])


def test_four_players_are_seated_by_tapping_and_typing(open_pad, page, club):
    ana, luis, *_ = [PlayerFactory(club=club, name=n) for n in ("Ana", "Luis", "Eva", "Raúl")]
    Team.objects.create(club=club, first=ana, second=luis)
    page.goto(f"/clubs/{club.pk}/games/new/")
    expect(page.get_by_text("Los números son el orden de juego")).to_be_visible()
    page.select_option("[name=team_1]", label="Ana / Luis")
    expect(page.locator("#suggestions button")).to_have_text(["Eva", "Raúl"])
    page.fill("[name=seat_2]", "RAU")
    page.get_by_role("option", name="Raúl").click()
    page.fill("[name=seat_4]", "Yoel")
    press(page, "Empezar")
    assert_accessible(page)
    press(page, "Añadir este jugador y seguir")
    expect(page.locator(".side-key")).to_have_text(["Ana / Luis", "Raúl / Yoel"])
    press(page, "Yoel")
    expect(page.locator(".sheet-opens")).to_have_text("sale Yoel")
    wait_until_sent(page)
    assert Game.objects.get().first_opener == 4


def test_names_that_begin_alike_read_apart_and_fit_with_a_long_sheet(open_pad, page, club):
    open_pad(played(sit(club, sides=ALIKE), *(won(1 + n % 2, 12 + n) for n in range(9))))
    labels = ["Juan Fernández / María Ángeles", "Juan Hernández / María Caridad"]
    expect(page.locator(".side-key")).to_have_text(labels)
    type_keys(page, "27")
    expect_no_scrolling(page)
    expect(page.locator(".sheet tbody tr").last).to_be_in_viewport(ratio=0.9)
    assert_accessible(page)
    count_pips(page, "Tranque", 20, 4, 6, 41)
    expect(page.locator("#verdict")).to_contain_text("Tranque, y")
    expect_no_scrolling(page)
    assert_accessible(page)


@pytest.mark.parametrize(
    ("names", "short"),
    [
        (["Ana / Luis", "Eva / Raúl"], ["Ana / Luis", "Eva / Raúl"]),
        (["Caridad de la Torre", "Lázaro Echevarría"], ["Caridad", "Lázaro"]),
        (["Juan Carlos", "Juan Carlos Pérez Gil"], ["Juan Carlos", "Juan Pérez"]),
        (["José Pérez", "Jose Perez"], ["José Pérez (1)", "Jose Perez (2)"]),
        (["A" * 30 + "x", "A" * 30 + "y"], ["AAAAAA…AAAAAx", "AAAAAA…AAAAAy"]),
    ],
)
def test_short_names(page, names, short):
    page.goto("/pad/")
    shorten = """async (names) => {
        const module = await import(document.querySelector('[href$="pad-names.js"]').href);
        return module.shortNames(names, 12);
    }"""
    assert page.evaluate(shorten, names) == short


def test_a_cuban_domino_asks_only_for_the_rivals_pips(open_pad, page, club):
    game = open_pad(sit(club))
    count_pips(page, "Ana", "12+7+3", 7)
    expect(page.locator(".pips-box")).to_have_text(["Eva22", "Raúl7"])
    press(page, "+29 Ana / Luis")
    wait_until_sent(page)
    assert game.hands.get().entry["pips"] == [0, 22, None, 7]
    correct(page, 1)
    type_keys(page, "20")
    press(page, "27 Ana / Luis")
    wait_until_sent(page)
    assert reread(game).totals == [27, 0]


def test_tiles_are_picked_by_halves_and_outlast_the_networks_return(open_pad, page, club):
    game = open_pad(sit(club))
    page.context.set_offline(True)
    press(page, "Fichas")
    pick_tiles(page, "98", "30")
    press(page, "+20 Ana / Luis")
    count_pips(page, "Tranque")
    for tiles in (["66", "53"], ["31"], ["42"]):
        pick_tiles(page, *tiles)
        page.click("#save")
    pick_tiles(page, "99", "98", "6")
    expect(page.locator('[data-half="6"]')).to_be_disabled()
    page.context.set_offline(False)
    wait_until_sent(page)
    pick_tiles(page, "0")
    expect(page.locator(".picked-tiles [role=img]")).to_have_count(3)
    expect(page.locator(".pips-box b")).to_have_text(["20", "4", "6", "41"])
    expect(page.locator("#verdict")).to_contain_text("Eva es quien menos tiene")
    expect_no_scrolling(page)
    assert_accessible(page)
    press(page, "+26 Eva / Raúl")
    wait_until_sent(page)
    assert game.hands.last().entry["pips"] == [20, 4, 6, 41]


def test_pips_that_cannot_be_are_refused_and_may_stand_as_written(open_pad, page, club):
    game = open_pad(sit(club, "double-six"))
    count_pips(page, "Tranque", 5, 6, 7, 9)
    expect(page.locator("#verdict")).to_contain_text("27")
    press(page, "Anotar los puntos tal cual")
    press(page, "Sí, es correcto")
    wait_until_sent(page)
    assert game.hands.get().entry == {"winner": 1, "points": 27}


def test_the_closer_is_asked_for_and_a_keyboard_types(new_page, club, secretary):
    page, game = new_page(width=1200, locale="en", scheme="dark"), sit(club, "dominican")
    log_in(page, secretary)
    page.goto(game.get_absolute_url())
    press(page, "Pips")
    press(page, "Tranque")
    page.keyboard.type("10\n4\n6\n12+8\n")
    press(page.get_by_role("group", name="Who closed?"), "Ana")
    expect(page.locator("#verdict")).to_contain_text("40 for Eva / Raúl")
    assert_accessible(page)
    page.keyboard.press("Enter")
    wait_until_sent(page)
    assert reread(game).totals == [0, 40]


def test_bonuses_are_in_reach_and_capicua_comes_once(open_pad, page, club):
    game = open_pad(sit(club, "dominican"))
    press(page, "Premios")
    capicua, pase = (page.get_by_role("group", name=name) for name in ("Capicúa", "Pase corrido"))
    for group, side in (
        (capicua, 1),
        (capicua, 1),
        (capicua, 1),
        (capicua, 0),
        (pase, 1),
        (pase, 1),
    ):
        group.get_by_role("button").nth(side).click()
    expect(page.locator(".extra [aria-pressed=true]")).to_have_text(["Ana / Luis", "Eva / Raúl× 2"])
    for name in ("Capicúa", "Pase corrido", "Salida"):
        expect(page.get_by_role("group", name=name)).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)
    press(page, "Listo")
    score_hand(page, 1, 30)
    page.get_by_role("button", name="Nula").dblclick()
    wait_until_sent(page)
    assert [hand.award["points"] for hand in game.hands.all()] == [[55, 50], [0, 0]]


def test_the_sheet_follows_with_the_menu_open_and_while_typing(open_pad, page, new_page, club):
    game = open_pad(sit(club))
    visitor = new_page()
    visitor.goto(game.get_absolute_url())
    press(page, "Menú")
    page.locator("#served-more").get_by_text("Reglas").click()
    game = played(game, won(1, 35))
    expect(page.locator("#served-more")).to_contain_text("35 para Ana / Luis")
    expect(page.locator("#rules-told")).to_have_attribute("open", "")
    assert_accessible(page)
    press(page, "Cerrar")
    type_keys(page, "12")
    played(game, won(1, 20))
    page.evaluate("dispatchEvent(new Event('online'))")
    expect_totals(page, 55, 0)
    press(page, "+12 Eva / Raúl")
    expect(page.locator(".trouble")).to_contain_text("ahora va 55–0. Lo tuyo lo dejaría en 55–12")
    press(page, "Enviarla otra vez")
    expect_totals(visitor, 55, 12)
    assert_accessible(visitor)


def test_four_playing_alone_fit_the_phone(open_pad, page, club):
    names = [[name] for pair in ALIKE for name in pair]
    open_pad(played(sit(club, "double-six-solo", names), won(2, 20, opener=1)))
    type_keys(page, "33")
    expect_no_scrolling(page)
    assert_accessible(page)
    page.click('[data-side="4"]')
    expect_totals(page, 0, 20, 0, 33)


def test_a_cup_result_is_corrected_with_a_reason(open_pad, page, club, monkeypatch):
    host = FakeHost()
    monkeypatch.setattr(hosting, "host", host)
    game = open_pad(played(sit(club, host="cup"), won(1, 100), won(1, 100)))
    host.final_played = True
    expect(page.get_by_role("button", name="Otra")).to_have_count(0)
    press(page, "Ver la hoja")
    correct(page, 2)
    score_hand(page, 2, 100)
    page.get_by_label("Motivo del cambio").fill("Al revés")
    assert_accessible(page)
    press(page, "Guardar")
    press(page, "Seguir y anular esos resultados")
    wait_until_sent(page)
    assert (reread(game).totals, game.changes.first().reason) == ([100, 100], "Al revés")
    press(page, "Menú")
    page.get_by_role("link", name="Anotar solo los totales").click()
    page.get_by_label("Los Tigres").fill("143")
    page.get_by_label("Las Leonas").fill("200")
    page.get_by_label("Motivo del cambio").fill("Según la hoja")
    host.final_played = False
    press(page, "Guardar el resultado")
    expect(page.locator("#screen-ending")).to_contain_text("200–143Juego para Las Leonas")
    expect(page.locator("#screen-ending")).to_contain_text("Resultado corregido")


def test_the_pad_works_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/")
    press(page, "Anotar ahora")
    expect(page.locator(".keypad")).to_be_hidden()
    page.get_by_text("Contar", exact=True).click()
    page.get_by_label("Dominó de Nosotros 1").check()
    for seat, pips in ((2, "12+7"), (4, "7")):
        page.fill(f"[name=pips_{seat}]", pips)
    press(page, "Comprobar")
    expect(page.locator("#verdict")).to_contain_text("26 para Nosotros")
    press(page, "Anotar")
    expect_totals(page, 26, 0)
    press(page, "Deshacer")
    expect_totals(page, 0, 0)
    assert Game.objects.get().revision == 2


def test_the_pad_says_why_a_night_gives_no_other_game(open_pad, page, club):
    night = nights.start_night(club=club, user=None, rules=PRESETS["cuban"], method="lot", tables=1)
    nights.arrive(night=night, names=list("ABCD"))
    nights.seat_tables(night=night, method="lot")
    open_pad(played(night.games.get(), won(1, 110), won(1, 110)))
    nights.seat_tables(night=night, method="lot")
    press(page, "Otra")
    expect(page.locator(".obstacle")).to_contain_text("ya tienen otro juego")
    expect(page.locator(".ending-score")).to_have_text("220–0")
    assert_accessible(page)


def test_tiles_stay_on_until_tapped_off(open_pad, page, club):
    open_pad(sit(club))
    press(page, "Fichas")
    page.locator("#pad-sheet .seat-key").first.click()
    for total in (13, 26):
        page.keyboard.type("76")
        page.click('[data-side="1"]')
        expect_totals(page, total, 0)
        wait_until_sent(page)
        page.reload()
    press(page, "Fichas")
    score_hand(page, 1, 76)
    expect_totals(page, 102, 0)


def set_up(page, *names, table=None):
    page.goto("/pad/")
    press(page, "Anotar ahora")
    press(page, "Menú")
    page.locator("#menu-own").get_by_role("button", name="Jugadores, reglas y nombres").click()
    if table:
        page.locator(".table-keys button").nth(table).click()
    for side, name in enumerate(names, 1):
        page.fill(f"#name-{side}", name)
    press(page, "Listo")


@pytest.mark.parametrize("is_sent", [False, True])
def test_a_sides_name_gives_its_seats_theirs(page, is_sent):
    if not is_sent:
        page.route("**/pad/token/", lambda route: route.abort())
    set_up(page, "Pepe y Cuca", "Los vecinos")
    if is_sent:
        wait_until_sent(page)
    press(page, "Contar")
    seats = ["Pepe", "Los vecinos 1", "Cuca", "Los vecinos 2"]
    expect(page.locator("#pad-dock .seat-key")).to_contain_text(seats)
    expect(page.locator("#pad-dock .seat-key").first).not_to_contain_text("Cuca")


def test_the_end_of_three_names_the_tally_and_says_where_its_picture_is(page):
    set_up(page, "Ana", "Luis", "Eva", table=2)
    for _hand in range(2):
        score_hand(page, 2, 100)
    expect(page.locator(".tally")).to_contain_text("Hoy van Luis (1), Ana (0), Eva (0)")
    with page.expect_download():
        press(page, "Compartir")
    expect(page.locator("#screen-ending")).to_contain_text("La imagen quedó en tus descargas")
