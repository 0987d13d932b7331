"""A tournament's public pages on a phone that has picked a name."""

import pytest
from playwright.sync_api import expect

from scoring.models import Player
from tests.browser.helpers import assert_accessible, follow, score_hand, wait_until_sent
from tests.tournaments.event import Event, ok
from tests.tournaments.views.test_table import links

LONG = ["Juan Carlos Rodríguez Fernández", "María de los Ángeles Pérez Domínguez"]
COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => (window.buzzes += 1)"
HIDE = """(value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
LINES = """(name) => {
    const words = document.createRange();
    words.selectNodeContents(name);
    return new Set([...words.getClientRects()].map((box) => Math.round(box.top))).size;
}"""


def pick(page, cup, name):
    page.goto(f"/t/{cup.id}/me/{Player.objects.get(name=name).pk}/")


def table_of(cup, seed):
    return next(match["table"] for match in cup.round()["matches"] if seed in cup.sides(match))


@pytest.fixture
def swiss(api, club):
    cup = Event(api, club, 23, {"format": "swiss", "rounds": 3})
    [entrant] = ok(cup.post("entrants", [{"players": LONG}]))
    cup.ids[24], cup.seeds[entrant["id"]] = entrant["id"], 24
    cup.play(1)
    return cup


def test_a_name_is_found_and_the_pages_open_at_its_own_row(page, swiss):
    swiss.draw()
    page.goto(f"/j/{swiss.id}")
    page.get_by_role("link", name="M", exact=True).click()
    expect(page.locator("#names b", has_text=LONG[1])).to_be_in_viewport()
    page.fill("#find", "angeles maria")
    assert_accessible(page)
    page.locator("#names a:visible").click()
    expect(page.locator("#my-table")).to_have_text(str(table_of(swiss, 24)))
    expect(page.locator(".seats .me")).to_contain_text("Tú, asiento", use_inner_text=True)
    expect(page.locator("#my-place")).to_be_in_viewport()
    expect(page.get_by_text("Soy yo")).to_be_hidden()
    assert_accessible(page)

    page.click("#my-place")
    mine = page.locator("tr.mine")
    expect(mine).to_be_in_viewport(ratio=1)
    expect(page.locator("thead th").first).to_be_in_viewport()
    first, second = (each.bounding_box() for each in mine.locator(".lines > span").all())
    assert second["y"] >= first["y"] + first["height"] - 1
    mine.locator("td.num:visible").last.click()
    expect(mine.get_by_role("link", name="Ver sus juegos")).to_be_visible()

    follow(page, "Buscar")
    page.keyboard.type("RODRIGUEZ")
    swiss.play_round()
    expect(page.get_by_text("Tras la ronda 2")).to_be_visible()
    expect(page.locator("#standings tbody tr:visible")).to_have_class(["mine"])
    page.fill("#find", "p7b")
    expect(page.locator("#standings tbody tr:visible summary")).to_have_text(["E7"])
    page.fill("#find", "nadie")
    expect(page.get_by_text("Ningún nombre tiene esas letras")).to_be_visible()
    page.fill("#find", "")
    assert_accessible(page)

    follow(page, "Rondas")
    expect(page.locator(".matches > .mine")).to_be_in_viewport()
    page.fill("#find", "p7b")
    expect(page.locator(".matches > li:visible .at")).to_have_text([f"Mesa {table_of(swiss, 7)}"])
    # Table 1, and E1's; not tables 10 to 12.
    page.fill("#find", "1")
    tables = [f"Mesa {number}" for number in sorted({1, table_of(swiss, 1)})]
    expect(page.locator(".matches > li:visible .at")).to_have_text(tables)


def test_every_open_page_tells_of_a_new_round_and_one_buzzes(new_page, api, club):
    cup = Event(api, club, 8, {"format": "swiss", "rounds": 3})
    cup.draw()
    own, stranger = new_page(), new_page()
    own.context.add_init_script(COUNT_BUZZES)
    other = own.context.new_page()
    pick(own, cup, "P8a")
    other.goto(f"/t/{cup.id}/about/")
    stranger.goto(f"/t/{cup.id}/")
    cup.play_round()
    expect(stranger.get_by_text("Tras la ronda 1")).to_be_visible()
    expect(stranger.locator("#new-round")).to_have_count(0)

    other.evaluate(HIDE, True)
    cup.draw()
    for page in (own, other):
        page.evaluate(HIDE, False)
        told = f"Ya salió la ronda 2 Te toca la mesa {table_of(cup, 8)}"
        expect(page.locator("#new-round a")).to_have_text(told)
    expect(stranger.locator("#new-round a")).to_have_text(
        "Ya salió la ronda 2 Toca para ver tu mesa"
    )
    notice, tabs = (own.locator(each).bounding_box() for each in ("#new-round", "#tabs"))
    assert notice["y"] + notice["height"] <= tabs["y"]
    assert_accessible(other)

    own.get_by_role("button", name="Cerrar").click()
    before = table_of(cup, 8)
    away = next(seed for seed in cup.ids if table_of(cup, seed) != before)
    ok(cup.post("rounds/2/swap", {"entrants": [cup.ids[8], cup.ids[away]]}))
    expect(other.locator("#new-round")).to_contain_text(f"mesa {table_of(cup, 8)}")
    expect(own.locator("#my-table")).not_to_have_text(str(before))
    expect(own.locator("#new-round")).to_have_count(0)
    assert (own.evaluate("buzzes"), other.evaluate("buzzes")) == (1, 0)
    cup.play_round()
    expect(other.locator("#new-round")).to_have_count(0)


def test_a_bracket_opens_at_my_match_and_leads_on_to_the_final(page, api, club):
    cup = Event(api, club, 16, "knockout")
    cup.draw()
    pick(page, cup, "P3a")
    follow(page, "Ver el cuadro")
    mine = page.locator(".box.mine")
    expect(mine).to_be_in_viewport(ratio=1)
    expect(mine).to_contain_text("Encuentro 7")
    path = ["Encuentro 12", "Encuentro 14", "Encuentro 15"]
    expect(page.locator(".box.ahead b")).to_have_text(path)
    assert_accessible(page)
    for step in path:
        page.locator(".box:target" if step != path[0] else ".box.mine").click()
        expect(page.locator(".box:target b")).to_have_text(step)
        expect(page.locator(".box:target")).to_be_in_viewport(ratio=1)
    cup.beat(14, 3)
    expect(page.locator(".box.ahead")).to_have_count(0)


def test_squads_names_keep_their_words_whole_beside_many_games(new_page, api, club):
    cup = Event(api, club, 0, {"format": "knockout", "best_of": 5}, entrants="squads")
    squads = {"Los Tigres de Guanabacoa": [*LONG, "Ana", "Luis"], "Cerro": list("ABCD")}
    ok(cup.post("entrants", [{"name": name, "players": its} for name, its in squads.items()]))
    cup.draw()
    for totals in ([200, 150], [150, 200]) * 2:
        for game in cup.round()["matches"][0]["games"]:
            if not ok(api.get(f"games/{game}"))["finished"]:
                ok(api.put(f"games/{game}/result", {"totals": totals}))
    page = new_page(width=320)
    page.goto(f"/t/{cup.id}/rounds/")
    expect(page.locator(".squads .score")).to_have_text(["4", "4"])
    assert page.locator(".squads .who").first.evaluate(LINES) <= 2
    assert page.locator(".board .lines > span").first.evaluate(LINES) <= 2
    assert_accessible(page)


@pytest.mark.parametrize("hands", [[35], [110, 95]], ids=["in play", "reported"])
def test_a_revoked_link_loses_its_buttons(page, api, club, hands):
    cup = Event(api, club, 2, "knockout")
    cup.draw()
    page.goto(links(cup)[0])
    for points in hands:
        score_hand(page, 1, points)
    wait_until_sent(page)
    buttons = page.locator("main").get_by_role("button")
    expect(buttons.nth(1)).to_be_visible()
    assert cup.post("revoke-links", {}).status_code < 300
    expect(page.get_by_text("Este enlace no abre esta mesa")).to_be_visible()
    expect(buttons).to_have_accessible_name("Menú")
