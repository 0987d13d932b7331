"""Fees, categories and prizes, as the desk sets them."""

import pytest

from tests.tournaments.views.registering import announced, of, press, register, said
from tournaments.models import Announcement, Entrant, Prize


@pytest.fixture
def cup(event):
    """E1 is in Damas, which has a prize. Ana waits, in Damas too."""
    cup = event(2, "round-robin")
    announced(cup, categories=["Damas", "Veteranos"], cap=2)
    Entrant.objects.filter(name="E1").update(tags=["Damas"])
    Prize.objects.create(tournament_id=cup.id, category="Damas", place=1, thing="Flores")
    register(cup, "Ana", "Eva", tags="Damas")
    return cup


def tags():
    return [each.tags for each in (*Entrant.objects.all(), of("Ana"))]


@pytest.mark.parametrize(
    ("typed", "name"),
    [("Señoras, Veteranos", "Señoras"), ("Veteranos, DAMAS", "DAMAS"), ("Ellas", "Ellas")],
)
def test_a_renamed_category_keeps_its_members_and_prizes(cup, desk, typed, name):
    page = press(desk, cup, "announcement", categories=typed, cap=2)
    assert f"“Damas” is now “{name}”" in said(page)
    assert (tags(), Prize.objects.get().category) == ([[name], [], [name]], name)


def test_dropping_a_category_in_use_asks_first(cup, desk):
    typed = {"categories": "Veteranos", "cap": 2, "venue": "Vedado"}
    asked = press(desk, cup, "announcement", **typed)
    assert "who is in it (2) and its prizes (1)" in asked.text
    assert Announcement.objects.values_list("venue", "categories").get() == (
        "",
        ["Damas", "Veteranos"],
    )
    page = press(desk, cup, "announcement", **typed, agreed=asked.context["form"].asks)
    assert "“Damas” was dropped" in said(page)
    assert (tags(), Prize.objects.count()) == ([[], [], []], 0)


def test_a_rename_onto_a_clubs_prizes_is_refused(cup, desk):
    Prize.objects.create(tournament_id=cup.id, category="Cerro", place=1, thing="Ron")
    page = press(desk, cup, "announcement", categories="cerro, Veteranos")
    assert (page.status_code, list(page.context["form"].errors)) == (422, ["categories"])
    assert tags()[0] == ["Damas"]


def test_fees_ticked_before_the_fee_is_set_count_at_it(cup, desk):
    page = press(desk, cup, "registrations/paid", paid=cup.ids[1])
    labels = ['"Paid: E1"', '"Mark paid: E2"', '"Paid: E2"']
    assert [label in page.text for label in labels] == [True, True, False]
    same = {"categories": "Damas, Veteranos", "cap": 2}
    assert said(press(desk, cup, "announcement", **same, fee="5")).endswith("count at the fee: 1.")
    assert press(desk, cup, "announcement", **same, fee="7").context["taken"] == "5"
    assert said(press(desk, cup, "announcement", **same, fee="7")) == ""


def test_a_general_prize_added_later_is_listed_first(cup, client):
    Prize.objects.create(tournament_id=cup.id, place=1, thing="Copa de plata")
    page = client.get(f"/t/{cup.id}/prizes/").text
    assert page.index("Copa de plata") < page.index("Damas") < page.index("Flores")


def whole_page(cup, **more):
    shown = {"entrants": " ".join(cup.ids.values()), f"tags-{cup.ids[2]}": "Veteranos"}
    return {**shown, "prize-0-place": 1, "prize-0-thing": "Ron", **more}


def test_one_save_saves_prizes_and_categories_or_neither(cup, desk):
    refused = press(
        desk, cup, "prizes", **whole_page(cup, **{"prize-1-place": 1, "prize-1-amount": 5})
    )
    assert (refused.status_code, refused.text.count('value="Veteranos" checked')) == (422, 1)
    stale = press(desk, cup, "prizes", **whole_page(cup, **{f"tags-{cup.ids[1]}": "Mujeres"}))
    assert (stale.status_code, 'value="Damas" checked' in stale.text) == (409, True)
    assert (tags()[:2], Prize.objects.get().thing) == ([["Damas"], []], "Flores")
    told = [said(press(desk, cup, "prizes", **whole_page(cup))) for _ in "12"]
    assert told == ["The prize list was changed. The entrants' categories were changed.", ""]
    assert (tags()[:2], Prize.objects.get().thing) == ([[], ["Veteranos"]], "Ron")


def test_the_two_forms_of_0_1_0_still_save_each_its_part(cup, desk):
    desk.post(f"/t/{cup.id}/desk/categories/", whole_page(cup))
    assert Prize.objects.get().thing == "Flores"
    desk.post(f"/t/{cup.id}/desk/prizes/", {"prize-0-place": 1, "prize-0-thing": "Ron"})
    assert (tags()[:2], Prize.objects.get().thing) == ([[], ["Veteranos"]], "Ron")
