"""A secretary with a pile of paper, and no mouse."""

import datetime
from random import Random

import pytest
from playwright.sync_api import expect

from scoring.models import Game
from scoring.queries.sheet import sheet_of
from scoring.services.players import add_player
from tests.browser.helpers import assert_accessible, follow, log_in
from tests.tournaments.event import Event

PLAYERS = {
    "ars": {"name": "Arsenio Núñez Fernández"},
    "belk": {"name": "Belkis Álvarez Quintana"},
    "che": {"name": "José García", "nickname": "Cheo"},
    "41": {"name": "José García", "licence": "CU-0041", "namesake": True},
    "mar": {"name": "María del Carmen Rodríguez"},
    "rau": {"name": "Raúl Íñiguez"},
    "ñic": {"name": "Ñico Pérez"},
    "zoe": {"name": "Zoe Valdés"},
}
# A key for each letter, and ⏎ for Enter.
NAMES = "ars⏎belk⏎mar⏎rau⏎"
HANDS = "35⏎12+98⏎41+70.203⏎53⏎"
POINTS = [[35, 0], [0, 12], [98, 0], [0, 41], [70, 0]]


@pytest.fixture
def open_pile(new_page, club, secretary):
    for player in PLAYERS.values():
        add_player(club=club, user=secretary, **player)

    def open_(width=1280, locale="es", **options):
        page = new_page(width, locale, **options)
        log_in(page, secretary)
        page.goto(f"/clubs/{club.pk}/sheets/")
        expect(page.locator("[name=day]")).to_be_focused()
        return page

    return open_


def keys(page, typed):
    """Answers how many were pressed."""
    for key in typed:
        if key.isascii() or key == "⏎":
            page.keyboard.press("Enter" if key == "⏎" else key)
        else:
            page.keyboard.type(key)
    return len(typed)


def answer(page, words):
    """By the number pad, after the pause that it takes to read a question."""
    choices = page.locator("#question .choices > *")
    expect(choices.filter(has_text=words)).to_be_visible()
    page.wait_for_timeout(550)
    at = next(at for at, text in enumerate(choices.all_inner_texts(), 1) if words in text)
    return keys(page, "-" * at + "⏎")


def expect_copied(page, count):
    expect(page.locator(".copied li")).to_have_count(count)


def points_of(game):
    return [line.award["points"] for line in sheet_of(game).lines]


def a_game(rng):
    """Eight hands of two figures each, the last of which ends it."""
    while True:
        hands = [[rng.randint(12, 89), 0][:: rng.choice([1, -1])] for _ in range(8)]
        before, after = ([sum(side) for side in zip(*hands[:n], strict=True)] for n in (7, 8))
        if max(before) < 200 <= max(after) and min(after):
            return hands, after


def test_ten_sheets_take_at_most_55_keys_each_and_three_slips_are_found(open_pile, club):
    page, rng, pile = open_pile(), Random(14), []
    counts = [keys(page, "-⏎")]
    for number in range(1, 11):
        hands, totals = a_game(rng)
        copied, written, names = [*hands], [*totals], rng.sample(sorted(PLAYERS), 4)
        if number == 3:
            copied[4], slip = hands[4][::-1], "La data 5 está en la columna equivocada"
        if number == 6:
            copied[1] = [int(str(points)[::-1]) for points in hands[1]]
            slip = "Dos cifras al revés en la data 2"
        if number == 9:
            written[0], slip = totals[0] - 10, "Sumaron mal"
        typed = "".join(f"{left}⏎" if left else f"{right}+" for left, right in copied)
        count = keys(page, "⏎".join(names) + f"⏎{typed}.{written[0]}⏎{written[1]}⏎")
        if number in (3, 6, 9):
            expect(page.locator("#question")).to_contain_text("las datas suman")
            count += answer(page, slip)
        expect_copied(page, number)
        counts.append(count)
        pile.append((hands, [PLAYERS[name]["name"] for name in names]))

    assert max(counts) + counts[0] <= 55, counts
    games = list(club.games.order_by("played_at"))
    assert {game.day for game in games} == {club.day_of() - datetime.timedelta(1)}
    for game, (hands, names) in zip(games, pile, strict=True):
        assert points_of(game) == hands
        assert [seat.player.own_name for seat in game.seats.order_by("side", "number")] == names
    assert club.players.count() == len(PLAYERS)
    assert_accessible(page)


def test_keys_typed_while_a_sheet_is_saved_go_to_the_next_and_never_answer_a_question(open_pile):
    page, held = open_pile(), []
    page.clock.install()
    keys(page, f"⏎{NAMES}")
    # Time stands still, so the grid waits for the first sheet, and she never pauses.
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.route("**/sheets/", lambda route: held.append(route), times=1)
    keys(page, f"{HANDS}+200.190⏎⏎")
    expect(page.locator(".sums b")).to_have_text(["203", "53"])
    held[0].continue_()
    expect(page.locator("#question")).to_contain_text("10 menos")
    keys(page, "+35⏎2⏎-⏎")
    expect(page.locator("#question")).to_be_focused()
    page.clock.resume()
    assert [points_of(game) for game in Game.objects.all()] == [POINTS]
    answer(page, "Dejar lo firmado")
    expect(page.locator("#note")).to_be_focused()


def test_a_sheet_outlasts_a_reload_a_closed_tab_and_a_cut(open_pile):
    page = open_pile()
    context, url = page.context, page.url
    keys(page, f"-⏎{NAMES}35⏎12+")
    day = page.input_value("[name=day]")
    page.reload()
    expect(page.locator(".sums b")).to_have_text(["35", "12"])
    keys(page, "98⏎")
    page.close()
    page = context.new_page()
    page.goto(url)
    expect(page.locator(".sums b")).to_have_text(["133", "12"])

    # The first gets through, and its answer is lost. The second has a slip.
    page.route("**/sheets/", lambda route: (route.fetch(), route.abort()))
    keys(page, "41+70.203⏎53⏎")
    expect(page.locator("#alerts")).to_contain_text("Sin conexión")
    expect(page.locator("#unsaved li")).to_have_count(1)
    context.set_offline(True)
    page.unroute("**/sheets/")
    keys(page, "+120⏎90.201⏎⏎")
    expect(page.locator("#unsaved li")).to_have_count(2)
    assert_accessible(page)
    page.close()
    context.set_offline(False)
    page = context.new_page()
    page.goto(url)
    expect(page.locator("#held")).to_contain_text("(1)")
    keys(page, "⏎*")
    answer(page, "Dos cifras al revés en el total")
    expect_copied(page, 2)
    expect(page.locator("#unsaved")).to_be_hidden()
    assert [(str(g.day), g.totals) for g in Game.objects.order_by("played_at")] == [
        (day, [203, 53]),
        (day, [210, 0]),
    ]

    page = context.new_page()
    page.goto(url)
    expect(page.locator("[name=day]")).to_be_focused()
    expect(page.locator("[name=day]")).to_have_value(day)
    keys(page, "zoe⏎")
    expect(page.locator("[name=seat_1]")).to_have_value("Zoe Valdés")


def test_names_complete_and_ask_where_they_could_be_two(open_pile):
    page = open_pile(locale="en")
    options, first = page.locator("#completions li"), page.locator("[name=seat_1]")
    keys(page, "⏎jose garcia⏎")
    expect(options).to_contain_text(["José García (Cheo)", "José García (CU-0041)"])
    expect(first).to_be_focused()
    assert_accessible(page)
    keys(page, "⏎nico⏎")
    expect(first).to_have_value("José García (Cheo)")
    expect(page.locator("[name=seat_3]")).to_have_value("nico")
    keys(page, f"⏎arez⏎Gael⏎{HANDS}")
    expect(page.locator("#question")).to_contain_text("“Gael” is not in the club.")
    answer(page, "Add this player")
    expect(page.locator("#saved")).to_contain_text(
        "Saved: José García (Cheo) / Ñico Pérez 203–53 Belkis Álvarez Quintana / Gael."
    )
    keys(page, "gae⏎")
    expect(first).to_have_value("Gael")


def test_ars_enter_enter_is_arsenio_in_a_new_game_too(open_pile, club):
    page = open_pile()
    page.goto(f"/clubs/{club.pk}/games/new/")
    page.focus("[name=seat_1]")
    keys(page, "belk⏎mar⏎rau⏎Ars⏎⏎")
    page.wait_for_url("/games/*/")
    assert "Arsenio Núñez Fernández" in [
        seat.player.name for seat in Game.objects.get().seats.all()
    ]
    assert club.players.count() == len(PLAYERS)


def test_pips_running_totals_and_a_forgotten_hand_by_the_number_pad(open_pile):
    page = open_pile(locale="en")
    keys(page, f"⏎{NAMES}120⏎*0⏎4⏎60⏎40⏎50⏎")
    expect(page.locator("#verdict")).to_contain_text("Pollona!")
    expect(page.locator(".sums b")).to_have_text(["210", "0"])
    assert_accessible(page)
    keys(page, "⏎⏎⏎⏎")
    expect(page.locator("#saved")).to_contain_text("A pollona!")

    keys(page, "+35-0⏎35-12⏎133-53⏎")
    expect(page.locator("#verdict")).to_contain_text("Only one side can score")
    page.keyboard.press("ArrowUp")
    keys(page, "/133-12⏎⏎203-53⏎")
    expect(page.locator(".sums b")).to_have_text(["203", "53"])
    keys(page, ".⏎⏎")
    expect_copied(page, 2)
    assert points_of(Game.objects.get(pollona=False)) == POINTS


PASTE = """(text) => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const event = new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true });
  document.activeElement.dispatchEvent(event);
}"""


def test_a_block_from_a_spreadsheet_fills_it(open_pile, club):
    page = open_pile(locale="en")
    hands = ["35\t", "\t12", "98\t", "\t41", "70\t"]
    numbered = [f"{at}\t{hand}" for at, hand in enumerate(hands, 1)]
    day = (club.day_of() - datetime.timedelta(31)).replace(day=17)
    head = [f"Fecha\t{day:%d/%m/%Y}\t", "Data\tCheo y Zoe Valdés\tÑico Pérez / CU-0041"]
    for lines, totals in [
        (hands, ["", ""]),
        (["Nosotros\tEllos", *hands, "203\t53"], ["203", "53"]),
        ([*head, *numbered, "6\t\t", "Total\t203\t53"], ["203", "53"]),
    ]:
        page.once("dialog", lambda dialog: dialog.accept())
        page.evaluate(PASTE, "\r\n".join(lines) + "\r\n")
        expect(page.locator(".sums b")).to_have_text(["203", "53"])
        assert [box.input_value() for box in page.locator(".totals input").all()] == totals
        if lines[0] != head[0]:
            page.click("#discard")
    page.evaluate(PASTE, "35\t35\t\t\n\t\t12\t12\n")
    expect(page.locator("#saved")).to_contain_text("Nothing was pasted")
    page.keyboard.press("Control+Enter")
    expect_copied(page, 1)
    assert (Game.objects.get().day, points_of(Game.objects.get())) == (day, POINTS)


def test_on_a_phone_a_sheet_is_tapped_in_and_reopened(open_pile):
    page = open_pile(360, has_touch=True, is_mobile=True)
    for seat, typed in zip((1, 3, 2, 4), ("ars", "belk", "mar", "rau"), strict=True):
        page.tap(f"[name=seat_{seat}]")
        page.keyboard.insert_text(typed)
        page.locator("#completions li").first.tap()
    for row, hand in enumerate(POINTS):
        page.locator(f"[name=points_{2 - hand.index(0)}]").nth(row).tap()
        page.keyboard.insert_text(str(max(hand)))
    page.fill("[name=total_1]", "230")
    page.get_by_role("button", name="Guardar la hoja").tap()
    expect(page.locator("#question")).to_be_in_viewport()
    assert_accessible(page)
    page.wait_for_timeout(850)
    page.get_by_role("button", name="Dos cifras al revés").tap()
    expect(page.locator("#saved")).to_be_in_viewport()

    page.locator(".copied a").tap()
    expect(page.locator("h1")).to_have_text("Corregir una hoja")
    expect(page.locator(".sums b")).to_have_text(["203", "53"])
    assert_accessible(page)
    page.locator("[name=points_1]").first.fill("36")
    page.fill("[name=total_1]", "204")
    page.get_by_role("button", name="Guardar la hoja").tap()
    expect(page.locator("#messages")).to_contain_text("204–53")
    expect(page.locator("[name=seat_1]")).to_have_value("")
    expect(page.locator("#unsaved")).to_be_hidden()


def test_the_desk_opens_the_same_grid_by_table_number(new_page, api, club, secretary):
    cup, page = Event(api, club, 4, "knockout"), new_page(1280, "en")
    cup.draw()
    log_in(page, secretary)
    page.goto(f"/t/{cup.id}/desk/")
    expect(page.locator("#entry .keys").last).to_be_visible()
    keys(page, "2⏎203⏎53+")
    expect(page.locator(".side")).to_have_text(["E2", "E3"])
    expect(page.locator("[name=total_2]")).to_have_value("53")
    keys(page, "35⏎12+98⏎41+70.⏎⏎")
    expect_copied(page, 1)
    expect(page.locator("[name=table]")).to_have_value("")
    keys(page, "1⏎*1⏎10⏎20⏎30⏎")
    expect(page.locator(".reason").first).to_contain_text("Dominó by P1a: 50 for E1")
    assert_accessible(page)
    keys(page, "150.200⏎⏎")
    expect(page.locator("#copied")).to_contain_text("All its results are in")
    assert [points_of(Game.objects.get(pk=m["games"][0])) for m in cup.round(1)["matches"]] == [
        [[50, 0], [150, 0]],
        POINTS,
    ]
    follow(page, "Back to the desk")
    expect(page.locator("#entry [name=table]")).to_have_value("")
