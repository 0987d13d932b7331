"""A player's own view of the club, on a phone."""

import datetime

import pytest
from playwright.sync_api import expect

from scoring.models import Player
from scoring.services.results import set_totals
from tests.browser.helpers import assert_accessible, follow
from tests.factories import ClubFactory, PlayerFactory
from tests.tables import ANYONE, sit
from tests.tournaments.old_games import bring

LONG = "María de los Ángeles Pérez Domínguez"


@pytest.fixture
def crowded(club):
    """Sixty players, of whom the one with the long name comes last."""
    names = [
        f"{a}{b}na"
        for a in "BCDFGH"
        for b in ("a", "e", "i", "o", "u", "la", "le", "ri", "ro", "ru")
    ]
    names[-1] = LONG
    day = club.day_of() - datetime.timedelta(1)
    bring(club, [(day, *names[n : n + 4], 200, 100 - n) for n in range(0, 60, 4)])
    return club


def assert_in_view(row):
    """Between the bars."""
    expect(row).to_be_in_viewport(ratio=1)
    box = row.bounding_box()
    assert 52 <= box["y"] <= 740 - 58 - box["height"]


def test_a_name_is_picked_once_and_the_club_is_then_theirs(page, crowded):
    front = crowded.get_absolute_url()
    page.goto(front)
    assert_accessible(page)
    page.get_by_text("¿Cómo voy?").click()
    page.get_by_role("searchbox").fill("angeles")
    expect(page.locator("#names li:visible")).to_have_text([LONG])
    assert_accessible(page)
    follow(page, LONG)
    page.goto(front)
    expect(page.locator("#my-place")).to_have_text("59.º")
    assert_accessible(page)

    follow(page, "Temporada")
    mine = page.locator("tr.mine")
    page.wait_for_url("**/season/?players-page=2")
    expect(mine).to_contain_text(LONG)
    assert_in_view(mine)
    expect(mine.locator("td:visible")).to_have_text(["59", "0", "−156"])
    assert_accessible(page)

    game = sit(crowded, sides=[[LONG, "Bana"], ["Bena", "Bina"]])
    follow(page, "Anterior")
    expect(page.get_by_text("Página 1 de 2")).to_be_visible()
    set_totals(game=game, totals=[200, 195], edit=ANYONE)
    expect(mine).to_contain_text("▲")

    follow(page, "Inicio")
    follow(page, "No soy yo")
    follow(page, "Solo estoy mirando")
    page.goto(front)
    expect(page.get_by_text("¿Cómo voy?")).to_be_visible()


def test_a_name_of_another_club_opens_the_page_that_everyone_sees(page, crowded):
    other = PlayerFactory(club=ClubFactory())
    page.goto(f"/clubs/{other.club_id}/me/{other.pk}/")
    page.goto(crowded.get_absolute_url())
    page.wait_for_url("**/#everyone")
    follow(page, "Temporada")
    page.wait_for_url("**/season/?players-page=1")
    expect(page.locator("tbody tr")).to_have_count(50)
    expect(page.locator("tr.mine")).to_have_count(0)


def test_a_rating_opens_at_its_own_row_which_is_tapped_whole(page, crowded):
    who = Player.objects.get(name=LONG).pk
    page.goto(f"/clubs/{crowded.pk}/me/{who}/")
    follow(page, "Récords")
    follow(page, "Nivel")
    assert_in_view(page.locator("tr.mine"))
    page.locator("tr.mine td").last.click()
    expect(page.get_by_role("heading", name=LONG)).to_be_visible()
