import pytest
from playwright.sync_api import expect

from tests.browser.helpers import assert_accessible, follow, log_in, press
from tests.tournaments.event import Event, ok

SCREENS = pytest.mark.parametrize(
    ("width", "locale"), [(360, "es"), (1280, "en")], ids=["phone", "desktop"]
)


def test_a_day_of_mishaps(new_page, api, club, owner):
    event = Event(api, club, 7, {"format": "swiss", "rounds": 3})
    page, desk = new_page(locale="en"), f"/t/{event.id}/desk/"
    log_in(page, owner)

    page.goto(f"{desk}check-in/")
    for seed in range(1, 7):
        press(page, f"Here: E{seed}")
        expect(page.get_by_text(f"{seed} / 7")).to_be_visible()
    assert_accessible(page)
    press(page, "Start with those who are here")
    follow(page, "Change it by hand")
    page.get_by_label("Table 3, side 1").fill("nobody")
    press(page, "Publish the round")
    expect(page.get_by_text("No entrant has this name or number.")).to_be_visible()
    assert_accessible(page)
    page.get_by_label("Table 3, side 1").fill("")
    page.get_by_label("Table 3, side 2").fill("")
    press(page, "Publish the round")
    expect(page.get_by_role("alert").filter(has_text="E3")).to_contain_text("E6")
    press(page, "Publish the round")
    page.wait_for_url(desk)
    assert [set(pair) for pair in event.pairs()] == [{1, 4}, {2, 5}]

    page.goto(f"{desk}rounds/1/swap/")
    page.get_by_label("This entrant").fill("E4")
    page.get_by_label("Changes places with").fill("5")
    assert_accessible(page)
    press(page, "Swap them")
    page.wait_for_url(f"{desk}*")
    assert [set(pair) for pair in event.pairs()] == [{1, 5}, {2, 4}]

    page.goto(f"/entrants/{event.ids[5]}/")
    follow(page, "Penalties and warnings")
    page.get_by_label("Or take these points").fill("25")
    page.get_by_label("Another reason").fill("Signals")
    press(page, "Record it")
    expect(page.get_by_text("−25")).to_be_visible()
    page.goto(f"/entrants/{event.ids[5]}/")
    page.get_by_text("Withdraw or disqualify").click()
    assert_accessible(page)
    press(page, "Take them out")
    expect(page.get_by_role("button", name="Bring them back")).to_be_visible()
    assert event.row(1)["won"] == 1

    page.goto(f"{desk}length/")
    expect(page.get_by_role("button", name="Close it")).to_have_count(0)
    expect(page.get_by_text("Results are missing")).to_contain_text("E2")
    assert_accessible(page)
    event.beat(2, 4)
    page.reload()
    press(page, "Close it")
    page.wait_for_url(desk)
    assert event.state["finished"]


@SCREENS
def test_every_format_can_be_read(new_page, api, club, owner, width, locale):
    page = new_page(width, locale)
    log_in(page, owner)
    double = Event(api, club, 6, "double-elimination")
    double.play(3)
    rotating = Event(api, club, 10, {"format": "rotating", "rounds": 5}, entrants="individuals")
    rotating.play(1)
    squads = Event(api, club, 4, "round-robin", entrants="squads")
    match = squads.draw()["matches"][0]
    swiss = Event(api, club, 5, "swiss")
    for seed in range(1, 6):
        ok(api.patch(f"entrants/{swiss.ids[seed]}", {"club": ["Habana", "Matanzas"][seed % 2]}))
    swiss.play(1)
    for path in (
        f"/t/{double.id}/",
        f"/t/{rotating.id}/",
        f"/t/{rotating.id}/desk/draw/",
        f"/matches/{match['id']}/lineups/",
        f"/t/{swiss.id}/",
        f"/t/{swiss.id}/desk/draw/",
        f"/entrants/{swiss.ids[1]}/",
    ):
        assert page.goto(path).ok
        assert_accessible(page)


@SCREENS
def test_the_planner_fills_in_the_form(new_page, club, owner, width, locale):
    page = new_page(width, locale)
    log_in(page, owner)
    page.goto(f"/clubs/{club.pk}/tournaments/new/")
    page.locator("#own-way > summary").click()
    page.locator("#planner summary").click()
    page.locator("#planner [name$=count]").fill("20")
    page.locator("#planner [name$=hours]").fill("4")
    page.locator("#planner button").first.click()
    swiss = page.locator("#planner li", has_text={"es": "Suizo", "en": "Swiss"}[locale]).first
    expect(swiss).to_be_visible()
    assert_accessible(page)
    swiss.get_by_role("button").click()
    expect(page.locator("#id_format")).to_have_value("swiss")


@SCREENS
def test_a_tie_is_opened_again(new_page, api, club, owner, width, locale):
    cup = Event(api, club, 3, {"format": "round-robin", "advance": 2, "league": True}, "knockout")
    cup.draw()
    for first, second in ((1, 2), (2, 3), (3, 1)):
        cup.beat(first, second)
    ok(cup.post("ties", {"method": "lot"}))
    cup.play(1)
    page, desk = new_page(width, locale), f"/t/{cup.id}/desk/"
    log_in(page, owner)
    page.goto(desk)
    page.locator("#mishaps summary").click()
    page.locator("#mishaps a[href$='tie/again/']").click()
    page.fill("[name=reason]", "It was to be a play-off")
    page.locator("button.danger").click()
    page.check("[name=void_later]")
    assert_accessible(page)
    page.locator("button.danger").click()
    page.wait_for_url(desk)
    expect(page.locator("#step button.primary[value=lot]")).to_be_visible()


@SCREENS
def test_latecomers_get_a_table_and_a_cleared_result_is_owed(
    new_page, api, club, owner, width, locale
):
    event = Event(api, club, 4, {"format": "swiss", "rounds": 3})
    event.play(1)
    event.draw()
    first = event.round(1)["matches"][0]
    event.clear(first)
    ok(event.enter(2))
    page, desk = new_page(width, locale), f"/t/{event.id}/desk/"
    log_in(page, owner)

    page.goto(f"{desk}entrants/")
    assert_accessible(page)
    page.locator("a[href$='/add-table/']").click()
    assert_accessible(page)
    page.locator("form .primary").click()
    page.wait_for_url(f"{desk}*")
    assert set(event.pairs(2)[-1]) == {5, 6}

    expect(page.locator("#playing")).to_contain_text("E6")
    expect(page.locator("#owed li")).to_have_count(1)
    assert_accessible(page)
    page.locator("#owed a").click()
    page.wait_for_url(f"/matches/{first['id']}/")
    assert_accessible(page)


def test_a_phone_shows_the_question_about_a_late_entry_without_scrolling(page, api, club, owner):
    event = Event(api, club, 8, "swiss")
    event.draw()
    log_in(page, owner)
    page.goto(f"/t/{event.id}/desk/entrants/")
    page.fill("[name=pasted]", "Maikel Soto y Odalys Peña")
    press(page, "Inscribirlos")
    expect(page.get_by_text("Así se leyó la lista")).to_be_in_viewport()
