"""Entrants' numbers: given, kept, printed, and taken in place of a name."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils.html import strip_tags

from tests.pasting import paste
from tests.tournaments.event import ok, refused
from tests.tournaments.importing.upload import Upload
from tests.tournaments.views.registering import announced, own, register, undo

SWISS = {"format": "swiss", "rounds": 2}


def numbers(cup):
    return {each["name"]: each["number"] for each in ok(cup.api.get(f"{cup.url}/entrants"))}


def words(page):
    return " ".join(strip_tags(page.text).split())


def amend(cup, seed, **body):
    return cup.api.patch(f"entrants/{cup.ids[seed]}", body)


def test_a_number_outlasts_all_that_moves_and_is_not_given_twice(event, desk):
    cup = event(4, SWISS)
    desk.post(f"/t/{cup.id}/desk/seed/", {"up": cup.ids[3]}, follow=True)
    ok(amend(cup, 1, name="Uno"))
    ok(cup.about(2, "withdraw"))
    removed = desk.post(f"/entrants/{cup.ids[4]}/remove/", follow=True)
    ok(cup.enter())
    assert numbers(cup) == {"Uno": 1, "E2": 2, "E3": 3, "E5": 5}
    undo(removed)
    ok(amend(cup, 5, number=900))
    ok(amend(cup, 5, number=6))
    ok(amend(cup, 5, number=5))
    ok(cup.enter())
    assert numbers(cup) == {"Uno": 1, "E2": 2, "E3": 3, "E4": 4, "E5": 5, "E6": 7}
    assert {row["name"]: row["number"] for row in cup.rows()}["E6"] == 7
    assert "A new number for E5. (5 → 900)" in words(desk.get(f"/t/{cup.id}/desk/history/"))


def test_one_put_back_does_not_take_a_number_from_its_new_holder(event, desk):
    cup = event(3, SWISS)
    removed = desk.post(f"/entrants/{cup.ids[2]}/remove/", follow=True)
    ok(amend(cup, 3, number=2))
    undo(removed)
    assert numbers(cup) == {"E1": 1, "E2": 4, "E3": 2}


def test_a_clash_names_who_has_the_number(event, desk):
    cup = event(2, SWISS)
    page = desk.post(f"/entrants/{cup.ids[1]}/", {"action": "details", "name": "X", "number": 2})
    assert (page.status_code, "Number 2 belongs to E2." in page.text) == (422, True)
    twice = [{"name": "A", "number": 8}, {"name": "B", "number": 8}]
    assert "belongs to A" in refused(cup.post("entrants", twice), 422)["message"]
    for number in (0, -1, 10**20):
        assert "1 to 9999" in refused(amend(cup, 1, number=number), 422)["message"]
        refused(cup.post("entrants", [{"name": "A", "number": number}]), 422)
    assert numbers(cup) == {"E1": 1, "E2": 2}


@pytest.mark.parametrize(
    ("text", "given"),
    [
        ("12. Ana y Luis\n7. Eva y Raúl", [12, 7]),
        ("12\tAna\tLuis\n13\tEva\tRaúl", [12, 13]),
        ("Ana y Luis\n12) Eva y Raúl", [13, 12]),
        ("1. Ana y Luis\n2. Eva y Raúl", [2, 3]),
        ("5. Ana y Luis\n5. Eva y Raúl", [2, 3]),
    ],
)
def test_a_pasted_list_keeps_its_numbers_unless_they_clash(event, desk, text, given):
    cup = event(1, SWISS)
    paste(desk, f"/t/{cup.id}/desk/entrants/", {"pasted": text})
    assert numbers(cup) == {"E1": 1, "Ana / Luis": given[0], "Eva / Raúl": given[1]}


@pytest.mark.parametrize(
    ("heading", "given"),
    [
        *((heading, 31) for heading in ("N.º", "#", "Nº de pareja", "Dorsal", "N.º de dorsal")),
        *((heading, 1) for heading in ("Mesa", "Nº socio")),
    ],
)
def test_a_files_column_of_numbers_is_kept(event, desk, heading, given):
    cup = event(0, SWISS)
    rows = f"{heading};Jugador 1;Jugador 2\n31;Ana;Luis\n"
    Upload(desk, f"/t/{cup.id}/desk/entrants/import/", rows.encode()).send()
    assert numbers(cup) == {"Ana / Luis": given}


def test_a_spare_number_is_no_entrant_and_a_no_is_no_heading(event, desk):
    cup = event(0, SWISS)
    rows = b"Equipo;Pagado;N\nA;No;?\nB;No;1.030\nC;No;7\nEquipo Azul;No;8\n;;9\n"
    upload = Upload(desk, f"/t/{cup.id}/desk/entrants/import/", rows)
    assert "is not an entrant" in upload.page.text
    upload.send()
    assert numbers(cup) == {"A": 1031, "B": 1030, "C": 7, "Equipo Azul": 8}


@pytest.mark.parametrize("language", ["en", "es"])
def test_the_spreadsheet_of_entrants_brings_their_numbers_to_another_event(event, desk, language):
    cup, other = event(2, SWISS), event(0, SWISS)
    ok(amend(cup, 1, number=40))
    file = desk.get(f"/t/{cup.id}/tables/entrants.csv", headers={"Accept-Language": language})
    Upload(desk, f"/t/{other.id}/desk/entrants/import/", file.getvalue()).send()
    assert numbers(other) == {"E1": 40, "E2": 2}


def test_a_seat_takes_a_number_and_a_pair_named_like_one_is_asked_about(event, desk):
    cup = event(4, SWISS)
    ok(amend(cup, 4, name="2"))
    url, seats = f"/t/{cup.id}/desk/by-hand/", {"round": 1, "seat_0": "1", "seat_2": "p3B"}
    assert 'value="No.\xa04"' in desk.get(url).text
    page = desk.post(url, seats | {"seat_1": "2", "seat_3": "4"})
    assert "Type “No. 2” for E2 and “No. 4” for 2." in words(page)
    desk.post(url, seats | {"seat_1": "nº 4", "seat_3": "#2"})
    assert cup.pairs() == [(1, 4), (3, 2)]
    url = f"/t/{cup.id}/desk/rounds/1/swap/"
    seating = re.search(r'name="seating" value="(\w+)"', desk.get(url).text)[1]
    page = desk.post(url, {"seating": seating, "first": "1", "second": "9"})
    assert "No entrant has this name or number." in page.text
    desk.post(url, {"seating": seating, "first": "1", "second": "e3"})
    assert cup.pairs() == [(3, 4), (1, 2)]


def test_paper_and_the_players_page_carry_it(event, desk):
    cup = event(3, SWISS)
    ok(amend(cup, 2, number=45))
    cup.set_round((1, 2), byes=[3])
    sheets, by_table, by_name = (
        words(desk.get(f"/t/{cup.id}/desk/print/{name}/"))
        for name in ("sheets", "by-table", "by-name")
    )
    assert "E2 No. 45 2 P2a 4 P2b" in sheets
    assert ("E2 No. 45" in by_table, "E3 No. 3" in by_table) == (True, True)
    assert ("P2b No. 45 1 4" in by_name, "P3a No. 3" in by_name) == (True, True)
    assert "Entrant No. 45" in words(desk.get(f"/t/{cup.id}/players/{cup.ids[2]}/"))


def test_where_partners_rotate_each_player_has_their_own_on_paper(event, desk):
    cup = event(4, {"format": "rotating", "rounds": 2}, entrants="individuals")
    cup.draw()
    by_table = words(desk.get(f"/t/{cup.id}/desk/print/by-table/"))
    assert sorted(re.findall(r"P(\d)a No\. (\d)", by_table)) == [(n, n) for n in "1234"]
    by_name = words(desk.get(f"/t/{cup.id}/desk/print/by-name/"))
    assert re.findall(r"P(\d)a No\. (\d)", by_name) == [(n, n) for n in "1234"]


def find(desk, cup, text):
    return words(desk.get(f"/t/{cup.id}/desk/find/", {"q": text, "part": 1}))


def test_the_desk_says_where_they_sit_and_how_they_stand(event, desk):
    cup = event(4, SWISS).enter_named("Ñico Raúl", "Eva Luis")
    ok(amend(cup, 5, name="Los 2"))
    ok(cup.about(6, "withdraw"))
    cup.set_round((1, 2), (5, 3), byes=[4])
    cup.beat(2, 1)
    sits = "No. 5 Los 2 Ñico · Raúl Table 2 · Round 1 · Against: E3 (No. 3)"
    for text in ("5", "N.º 5", "RAUL", "aul nic"):
        assert find(desk, cup, text).startswith(sits)
    both = find(desk, cup, "2")
    assert both.startswith("No. 2 E2")
    assert (sits in both, "Last match: Round 1 · Against: E1" in both) == (True, True)
    assert "No match this round" in find(desk, cup, "4")
    assert find(desk, cup, "eva").startswith("No. 6 Eva / Luis Withdrawn")
    assert find(desk, cup, "<b>\0") == "No entrant has this name or number."


def test_the_search_costs_the_same_in_any_field(event, desk):
    counts = []
    for size in (4, 20):
        cup = event(size, SWISS)
        cup.draw()
        with CaptureQueriesContext(connection) as queries:
            answer = find(desk, cup, "p")
        counts.append(len(queries))
    assert (counts[0] == counts[1], "And 12 more." in answer) == (True, True)


def test_whoever_takes_a_cancelled_place_does_not_take_its_number(event):
    announced(cup := event(0, SWISS), cap=2)
    for pair in (("Ana", "Luis"), ("Eva", "Raúl"), ("Pepe", "Tito")):
        register(cup, *pair)
    own("Eva", cancel=1)
    assert numbers(cup) == {"Ana / Luis": 1, "Pepe / Tito": 3}


@pytest.mark.parametrize("heading", ["Pareja", "Pareja N.º", "N° de equipo", "Team #"])
@pytest.mark.parametrize(
    ("names", "given"), [(("7", "4"), (7, 4)), (("A1", "A2"), (1, 2)), (("1959", "B"), (1, 2))]
)
def test_a_column_that_the_first_release_read_as_names_still_is(event, desk, heading, names, given):
    cup = event(0, SWISS)
    rows = f"{heading};Jugador 1;Jugador 2\n{names[0]};Ana;Luis\n{names[1]};Eva;Raúl\n"
    Upload(desk, f"/t/{cup.id}/desk/entrants/import/", rows.encode()).send()
    assert numbers(cup) == dict(zip(names, given, strict=True))


def test_a_place_in_the_standings_is_not_taken_for_a_number(event, desk):
    cup, other = event(2, "round-robin"), event(0, SWISS)
    cup.draw()
    cup.beat(2, 1)
    file = desk.get(f"/t/{cup.id}/tables/standings.csv").getvalue()
    Upload(desk, f"/t/{other.id}/desk/entrants/import/", file).send()
    assert numbers(other) == {"E1": 1, "E2": 2}
