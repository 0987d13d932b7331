"""Sorting, paging and search, which every list shares."""

import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags

from scoring.models import Player
from scoring.services.results import set_totals
from scoring.services.teams import add_team
from scoring.templatetags import lists
from scoring.views import kept_pages
from tests.tables import ANYONE, sit
from tests.tournaments.event import ok
from tournaments.models import Announcement, Entrant, Registration


def game(club, names, *totals):
    sides = [side.split() for side in names.split("|")]
    set_totals(game=sit(club, "cuban", sides), totals=totals, edit=ANYONE)


def part(page, prefix):
    return page.text.split(f'id="{prefix}list"')[1].split("</div>")[0]


def names(page, prefix=""):
    cells = re.findall(
        r'<th scope="row">(.*?)(?:</summary>|<small>|</th>)', part(page, prefix), re.S
    )
    return [html.unescape(" ".join(strip_tags(cell).split())) for cell in cells]


def cards(page):
    return re.findall(r'<a class="score-card".*?</a>', page.text, re.S)


def link(page, prefix, words):
    return html.unescape(re.search(rf'href="([^"#]*)#[^>]*>\s*{words}\s*<', part(page, prefix))[1])


@pytest.fixture
def records(club):
    game(club, "Zoe Ángel|eva Luis", 200, 90)
    game(club, "Zoe eva|Ángel Luis", 200, 100)
    game(club, "Zoe eva|Ángel Luis", 200, 0)
    return f"/clubs/{club.pk}/season/"


@pytest.fixture
def two_to_a_page(monkeypatch):
    monkeypatch.setattr(lists, "PER_PAGE", 2)


def test_a_heading_sorts_one_way_and_then_the_other(client, records):
    page = client.get(records)
    assert names(page, "players-") == ["Zoe", "eva", "Ángel", "Luis"]
    for expected in (["Ángel", "eva", "Luis", "Zoe"], ["Zoe", "Luis", "eva", "Ángel"]):
        page = client.get(records + link(page, "players-", "Name"))
        assert names(page, "players-") == expected


def test_figures_sort_as_numbers(client, records):
    page = client.get(records, {"players-sort": "average"})
    assert names(page, "players-") == ["Luis", "Ángel", "eva", "Zoe"]


def test_the_next_page_keeps_the_sorting_and_the_other_lists(client, records, two_to_a_page):
    first = client.get(records, {"players-sort": "name", "pairs-search": "zoe"})
    second = client.get(records + link(first, "players-", "Next"))
    assert names(second, "players-") == ["Luis", "Zoe"]
    assert names(second, "pairs-") == ["Zoe / eva", "Zoe / Ángel"]
    assert "page" not in link(second, "players-", "Name")


def test_a_search_ignores_accents_and_case_and_keeps_the_place(client, records):
    page = client.get(records, {"players-search": "ANGÉL"})
    assert names(page, "players-") == ["Ángel"]
    assert '<td class="place">3</td>' in part(page, "players-")


def test_what_is_searched_for_stays_text(client, records):
    page = client.get(records, {"players-search": '"><b>x', "pairs-sort": '"><b>x'})
    assert "Nobody has that name" in page.text
    assert "<b>x" not in page.text


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("", 1),
        ("players-sort=-name&players-page=2", 1),
        ("players-search=zoe", 0),
        ("players-sort=nonsense", 0),
        ("players-sort=name,name", 0),
        ("players-page=99", 0),
        ("players-page=01", 0),
        ("nobody-page=1", 0),
    ],
)
def test_only_pages_that_exist_are_cached(client, records, two_to_a_page, query, kept):
    assert client.get(f"{records}?{query}").status_code == 200
    assert len(kept_pages.pages._pages) == kept


def test_a_records_partners_and_rivals(client, club, records):
    url = f"/clubs/{club.pk}/players/{Player.objects.get(name='Zoe').pk}/"
    page = client.get(url, {"partners-sort": "won", "rivals-search": "lu"})
    assert (names(page, "partners-"), names(page, "rivals-")) == (["Ángel", "eva"], ["Luis"])


def test_games_are_found_by_all_the_players_named(client, club, records):
    game(club, "Zoe Raúl|Ana Luis", 200, 7)
    url = f"/clubs/{club.pk}/games/"
    found = [
        len(cards(client.get(url, {"search": text}))) for text in ("zoe", "RAUL zoe", "raul eva")
    ]
    assert found == [4, 1, 0]
    page = client.get(url)
    assert "Raúl" in cards(page)[0]
    assert "Raúl" in cards(client.get(url + link(page, "", "Oldest first")))[-1]


def test_players_and_teams(desk, club, owner, records):
    add_team(club=club, user=owner, first="Zoe", second="Ángel", name="Tigres")
    add_team(club=club, user=owner, first="eva", second="Luis", name="Águilas")
    url = f"/clubs/{club.pk}/"
    assert names(desk.get(url + "players/?sort=-name")) == ["Zoe", "Luis", "eva", "Ángel"]
    assert names(desk.get(url + "teams/?sort=-name")) == ["Tigres", "Águilas"]
    assert names(desk.get(url + "teams/?search=angel")) == ["Tigres"]


def test_the_desk_stays_on_its_page_of_entrants(desk, event, two_to_a_page):
    cup = event(5, "swiss")
    url = f"/t/{cup.id}/desk/entrants/"
    assert names(desk.get(url, {"search": "p4b"})) == ["E4 No. 4"]
    action = re.search(r'id="seeding"\s+action="([^"]+)"', desk.get(url + "?page=2").text)[1]
    assert names(desk.post(action, {"up": cup.ids[4]}, follow=True)) == ["E4 No. 4", "E3 No. 3"]


def test_a_fee_is_ticked_without_losing_the_search(desk, event):
    cup = event(3, "swiss")
    page = desk.get(f"/t/{cup.id}/desk/registrations/?fees-search=e2")
    action = re.search(r'id="paying"\s+action="([^"]+)"', page.text)[1]
    page = desk.post(action, {"paid": cup.ids[2]}, follow=True)
    assert (names(page, "fees-"), 'aria-pressed="true"' in page.text) == (["E2"], True)


def test_clubs_and_categories(client, event):
    cup = event(0, "round-robin")
    body = [{"name": f"E{n}", "club": club} for n, club in enumerate(["Vedado", "Cerro"], 1)]
    cup.seeds = {e["id"]: n for n, e in enumerate(ok(cup.post("entrants", body)), 1)}
    Announcement.objects.create(tournament_id=cup.id, categories=["Damas"])
    Entrant.objects.update(tags=["Damas"])
    cup.finish()
    assert names(client.get(f"/t/{cup.id}/?clubs-sort=name"), "clubs-") == ["Cerro", "Vedado"]
    assert names(client.get(f"/t/{cup.id}/prizes/?category1-sort=-name"), "category1-") == [
        "E2",
        "E1",
    ]


@pytest.mark.slow
def test_no_lists_queries_grow_with_it(desk, club, owner, event):
    cup = event(0, "swiss")
    pages = ("players", "teams", "games", "records", "season", "names")
    urls = [f"/clubs/{club.pk}/{page}/" for page in pages]
    urls += [f"/t/{cup.id}/desk/{page}/" for page in ("entrants", "registrations")]

    def queries_after_adding(numbers):
        for n in numbers:
            ok(cup.enter())
            game(club, f"A{n} B{n}|C{n} D{n}", 200, 0)
            add_team(club=club, user=owner, first=f"A{n}", second=f"B{n}", name=f"T{n}")
            Registration.objects.create(
                tournament_id=cup.id, first=f"R{n}", status="pending", queued_at=timezone.now()
            )
        with CaptureQueriesContext(connection) as queries:
            assert {desk.get(url).status_code for url in urls} == {200}
        return len(queries)

    assert queries_after_adding([0]) == queries_after_adding(range(1, 6))
