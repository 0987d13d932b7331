"""Two people with one name in a tournament, and names that differ by an Ñ."""

import csv
import io
import json

import pytest
from django.core.management import call_command
from django.test import Client

from scoring.errors import Conflict
from scoring.models import Club
from scoring.models.ids import new_link
from scoring.services.players import add_player
from scoring.services.undoable import undo_change
from tests.pasting import agreement_on
from tests.tournaments.event import ok, refused
from tests.tournaments.views.registering import announced, decide, own, register, statuses
from tournaments.models import Registration
from tournaments.services.club.anonymity import anonymize_player
from tournaments.services.club.merging import merge_players

JOSE = "José García"
CHEO, CERRO, FIRST = f"{JOSE} (Cheo)", f"{JOSE} (Cerro)", f"{JOSE} (1)"


@pytest.fixture
def add(club, owner):
    def adding(name=JOSE, **details):
        return add_player(club=club, user=owner, name=name, namesake=True, **details)

    return adding


def entered(cup):
    return [each["name"] for each in ok(cup.api.get(f"{cup.url}/entrants"))]


def names(club):
    return set(club.players.values_list("name", flat=True))


def text_of(response):
    assert response.status_code == 200
    return response.getvalue().decode("utf-8-sig")


def test_both_jose_garcias_play_and_are_told_apart_everywhere(event, desk, club, api, add):
    cup, one = event(0, "round-robin"), add(home_club="Cerro")
    ok(cup.post("entrants", [{"players": [JOSE, "Ana"]}]))
    two = add(nickname="Cheo")
    assert refused(cup.post("entrants", [{"players": [JOSE, "Eva"]}]), 422)["choices"] == [
        CERRO,
        CHEO,
    ]
    ok(cup.post("entrants", [{"players": [{"id": two.pk}, "Eva"]}]))
    assert entered(cup) == [f"{CERRO} / Ana", f"{CHEO} / Eva"]
    [match] = cup.draw()["matches"]
    assert {side[0] for side in match["players"]} == {CERRO, CHEO}
    sheets = text_of(desk.get(f"/t/{cup.id}/desk/print/sheets/"))
    ok(api.put(f"games/{match['games'][0]}/result", {"totals": [200, 90]}))

    home = f"/clubs/{club.pk}/"
    for shown in (
        sheets,
        json.dumps(ok(api.get(f"{cup.url}/standings")), ensure_ascii=False),
        json.dumps(ok(api.get(f"clubs/{club.pk}/tables")), ensure_ascii=False),
        *(
            text_of(desk.get(path, follow=True))
            for path in (
                f"/t/{cup.id}/",
                f"/t/{cup.id}/players/",
                f"/t/{cup.id}/tables/standings.csv",
                f"{home}season/",
                f"{home}tables/games.csv",
                f"{home}players/",
            )
        ),
    ):
        assert (CERRO in shown, CHEO in shown) == (True, True), shown
    pad = text_of(desk.get(club.games.get().get_absolute_url()))
    assert (f"(Cerro) {JOSE} / Ana" in pad, "Cheo / Eva" in pad) == (True, True)
    assert one.seats.count() == two.seats.count() == 1


def test_an_id_names_a_player_in_a_lineup_a_substitution_and_a_penalty(event, api, add):
    cup, one, two = event(2, "round-robin"), add(), add(nickname="Cheo", licence="77")
    [match] = cup.draw()["matches"]
    lineup = {"entrant": cup.ids[2], "players": ["P2a", {"id": one.pk}]}
    [match] = ok(api.put(f"matches/{match['id']}/lineup", lineup))["matches"]
    assert ["P2a", FIRST] in match["players"]
    assert ok(cup.substitute(1, "P1a", {"id": two.pk}))["players"] == ["P1a", CHEO]
    for player in ({"id": two.pk}, "77"):
        assert ok(cup.about(1, "penalties", reason="Seña", player=player))["player"] == CHEO

    refused(cup.about(1, "penalties", reason="Seña", player=JOSE), 422)
    assert (
        "has the id “nobody”" in refused(cup.substitute(1, "P1a", {"id": "nobody"}), 422)["message"]
    )
    for strange in (7, {"id": 7}, {"name": "Ana"}, {"id": "\0"}):
        assert refused(cup.substitute(1, "P1a", strange), 422)["field"].startswith("players")


def test_an_individual_entered_by_licence_or_bare_name_goes_by_their_own(event, add):
    cup, one, _two = (
        event(0, "swiss", entrants="individuals"),
        add(),
        add(nickname="Cheo", licence="7"),
    )
    ok(cup.post("entrants", [{"name": "7"}, {"name": JOSE, "players": [{"id": one.pk}]}]))
    assert entered(cup) == [CHEO, FIRST]


@pytest.mark.parametrize(("known", "typed"), [("Ñico", "Nico"), ("Peña", "Pena"), ("Pena", "Peña")])
@pytest.mark.parametrize("same", [True, False])
def test_an_enye_in_a_pasted_list_is_asked(event, desk, add, known, typed, same):
    cup, player = event(0, "swiss"), add(known)
    url, sent = f"/t/{cup.id}/desk/entrants/", {"pasted": f"{typed} y Gael"}
    asked = desk.post(url, sent)
    [doubt] = asked.context["form"].question.with_choices
    assert (doubt.choices, f"<span>{known}" in asked.text, entered(cup)) == ([player], True, [])

    desk.post(url, sent | agreement_on(asked) | {doubt.box: player.pk if same else "new"})

    assert entered(cup) == [f"{known if same else typed} / Gael"]


def test_a_list_is_shown_as_it_was_read_even_in_an_empty_club(event, desk, club):
    cup = event(0, "swiss")
    url, sent = f"/t/{cup.id}/desk/entrants/", {"pasted": "1º de Mayo: Aldo y Bruno\n1 Cuco y Dino"}
    shown = desk.post(url, sent)
    assert ("<b>1º de Mayo</b>" in shown.text, names(club)) == (True, set())
    swapped = {"pasted": "Aldo y Cuco\nBruno y Dino"}
    assert desk.post(url, swapped | agreement_on(shown)).status_code == 200

    desk.post(url, sent | agreement_on(shown))

    assert entered(cup) == ["1º de Mayo", "Cuco / Dino"]


def test_a_wrong_choice_between_namesakes_can_be_changed(event, desk, add):
    cup, one, two = event(0, "swiss"), add(), add(nickname="Cheo")
    url, sent = f"/t/{cup.id}/desk/entrants/", {"pasted": f"{JOSE} y Ana\n{JOSE} y Eva"}
    asked = desk.post(url, sent)
    first, second = (doubt.box for doubt in asked.context["form"].question.with_choices)
    sent |= agreement_on(asked) | {first: two.pk}

    wrong = desk.post(url, sent | {second: two.pk})
    assert ("already plays" in wrong.text, f'value="{one.pk}"' in wrong.text) == (True, True)
    desk.post(url, sent | {second: one.pk})
    assert entered(cup) == [f"{CHEO} / Ana", f"{FIRST} / Eva"]


def test_a_second_jose_registers_without_being_taken_for_the_first(event, club, add):
    announced(cup := event(0, "swiss"))
    one = add(licence="L-77")
    asked = register(cup, JOSE, "Ana")
    assert (f"Yes: {JOSE}" in asked.text, "L-77" in asked.text) == (True, False)
    assert "Write a nickname" in register(cup, JOSE, "Ana", first_is="else").text
    assert not Registration.objects.exists()

    other = {"first_is": "else", "first_nickname": "Cheo", "link": new_link()}
    assert [register(cup, JOSE, "Ana", **other).status_code for _twice in "12"] == [302, 302]
    register(cup, JOSE, "Eva", first_is=one.pk)

    assert entered(cup) == [f"{CHEO} / Ana", f"{JOSE} (L-77) / Eva"]
    assert one.entries.get().entrant.name.endswith("Eva")
    own(CHEO, cancel="")
    assert (entered(cup), names(club)) == ([f"{JOSE} / Eva"], {JOSE, "Eva"})


def test_one_who_waits_stays_the_same_person_when_a_namesake_gets_in(event, desk, add):
    announced(cup := event(0, "swiss"), needs_approval=True)
    one = add(nickname="Pepe")
    register(cup, JOSE, "Ana", first_is=one.pk)
    taken = register(cup, JOSE, "Eva")
    assert (taken.status_code, 'name="first_nickname"' in taken.text) == (409, True)
    assert "does not tell them apart" in register(cup, JOSE, "Eva", first_nickname="pepe").text
    register(cup, JOSE, "Eva", first_nickname="Cheo")

    decide(desk, cup, approve=CHEO)
    decide(desk, cup, approve=f"{JOSE} (Pepe)")

    assert set(statuses().values()) == {"admitted"}
    assert one.entries.get().entrant.name == f"{JOSE} (Pepe) / Ana"


def test_a_registration_is_asked_about_an_enye(event, club, add):
    announced(cup := event(0, "swiss"))
    add("Ana Peña")
    assert "Yes: Ana Peña" in register(cup, "Luis", "Ana Pena").text
    register(cup, "Luis", "Ana Pena", second_is="else")
    assert names(club) == {"Ana Peña", "Ana Pena", "Luis"}


def details(club):
    return set(club.players.values_list("pk", "name", "nickname", "licence", "home_club"))


def test_merging_namesakes_drops_the_mark_and_undoing_gives_all_back(event, club, owner, add):
    kept, gone = add(home_club="Cerro"), add(nickname="Cheo", licence="7", home_club="Regla")
    ok((cup := event(0, "swiss")).post("entrants", [{"players": ["7", "Ana"]}]))
    before = details(club)

    merged = merge_players(club=club, user=owner, player_id=gone.pk, into_id=kept.pk)
    assert (kept.pk, JOSE, "Cheo", "7", "Cerro") in details(club)
    assert entered(cup) == [f"{JOSE} / Ana"]

    undo_change(club=club, user=owner, change_id=merged.pk)
    assert (details(club), entered(cup)) == (before, [f"{CHEO} / Ana"])


def test_two_licences_are_not_merged(club, owner, add):
    one, two = add(licence="1"), add(licence="2")
    with pytest.raises(Conflict, match="each have a licence"):
        merge_players(club=club, user=owner, player_id=one.pk, into_id=two.pk)


@pytest.mark.parametrize("mark", [{"licence": "LIC-9"}, {"licence": "LIC-9", "nickname": "Cheo"}])
def test_anonymizing_one_namesake_leaves_the_other(event, desk, club, owner, add, mark):
    cup, one, two = event(0, "swiss"), add(), add(**mark)
    ok(cup.post("entrants", [{"players": [{"id": each.pk}, each.pk]} for each in (one, two)]))

    anonymize_player(club=club, user=owner, player_id=two.pk)

    assert entered(cup) == [f"{JOSE} / {one.pk}", f"Anonymous 1 / {two.pk}"]
    everything = text_of(desk.get(f"/clubs/{club.pk}/export.json"))
    assert ("LIC-9" in everything.upper(), "Cheo" in everything) == (False, False)
    assert club.changes.filter(action="player-added", values__name=JOSE).exists()


def test_the_players_spreadsheet_has_licences_only_where_they_are_kept(desk, club, add):
    def rows():
        return list(
            csv.reader(io.StringIO(text_of(desk.get(f"/clubs/{club.pk}/tables/roster.csv"))))
        )

    add()
    assert rows() == [["Name", "Nickname"], [JOSE, ""]]
    add(licence="A7", home_club="Cerro")
    assert rows() == [
        ["Name", "Nickname", "Licence", "Home club"],
        [FIRST, "", "", ""],
        [CERRO, "", "A7", "Cerro"],
    ]


def test_the_players_spreadsheet_brings_each_namesake_once(desk, club, add, tmp_path):
    for said in ({}, {"nickname": "Cheo"}, {"home_club": "Cerro"}, {"licence": "A 7"}):
        add(**said)
    (file := tmp_path / "a.csv").write_bytes(
        desk.get(f"/clubs/{club.pk}/tables/roster.csv").getvalue()
    )
    before = {row[1:] for row in details(club)}
    for name in (club.name, "Otro"):
        call_command("import", str(file), club=name, stdout=io.StringIO())
        assert {row[1:] for row in details(Club.objects.get(name=name))} == before


@pytest.mark.parametrize(
    ("languages", "separator", "third"),
    [
        *((f"{tag},es;q=0.9", ",", "0.333") for tag in ("es-CU", "es-MX", "es-US", "es-419")),
        *((tag, ";", "0,333") for tag in ("es-ES,es;q=0.9", "es-AR", "es-DE", "es,en-US;q=0.5")),
    ],
)
def test_a_csv_goes_by_the_browsers_region(event, club, languages, separator, third):
    cup = event(4, "round-robin")
    for _round in range(3):
        for first, second in map(sorted, map(cup.sides, cup.draw()["matches"])):
            ok(cup.put(first, second))
    sent = Client().get(
        f"/clubs/{club.pk}/tables/players.csv", headers={"Accept-Language": languages}
    )
    rows = list(csv.reader(io.StringIO(text_of(sent)), delimiter=separator))
    assert any(cell.startswith(third) for row in rows for cell in row), rows
    assert sent["Content-Disposition"].endswith('-jugadores.csv"')
