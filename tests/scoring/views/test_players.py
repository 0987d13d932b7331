import re
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.models import Team
from tests.factories import PlayerFactory
from tests.pasting import agreement_on, paste


@pytest.fixture
def url(client, club, secretary):
    client.force_login(secretary)
    return f"/clubs/{club.pk}/players/"


def listed(club):
    return list(club.players.values_list("name", "nickname"))


def test_the_same_name_with_other_accents_is_not_added_twice(client, url, club):
    client.post(url, {"name": " José  Pérez", "nickname": "Cheo"})

    again = client.post(url, {"name": "JOSE PEREZ"})

    assert again.status_code == 409
    assert "José Pérez is already on the list" in again.text
    assert 'value="JOSE PEREZ"' in again.text
    assert listed(club) == [("José Pérez", "Cheo")]


@pytest.mark.parametrize("search", ["perez", "PÉREZ jos", "ñico", "NICO"])
def test_search_ignores_accents_and_case(client, url, club, search):
    jose = PlayerFactory(club=club, name="José Pérez", nickname="Ñico")
    PlayerFactory(club=club, name="Ana")
    PlayerFactory(name="José Pérez")

    assert list(client.get(url, {"search": search}).context["players"]) == [jose]


@pytest.mark.parametrize("search", ["%", "_", "z\0", "z " * 5000])
def test_a_strange_search_finds_nobody(client, url, club, search):
    PlayerFactory(club=club, name="Ana")

    assert "Nobody has that name" in client.get(url, {"search": search, "page": "x"}).text


def test_a_pasted_list_adds_only_who_is_new(client, url, club):
    PlayerFactory(club=club, name="Raúl")
    text = '\ufeffAna\tLa Flaca\t\r\n\r\nraul\r\nPérez, José "Cheo";\r\n=1+1; <b>\rana;la flaca'

    page = paste(client, url, {"text": text}, follow=True)

    assert "3 players added. 1 was on the list already." in page.text
    assert set(listed(club)) == {
        ("=1+1", "<b>"),
        ("Ana", "La Flaca"),
        ("Pérez, José", "Cheo"),
        ("Raúl", ""),
    }
    assert "<b>" not in page.text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Ana\n\n" + "x" * 121, "Line 3: This is too long"),
        ("Ana\n;Cheo", "Line 2: A name is needed"),
        ("Ana;Luis;Eva;Gil;Zoe", "Line 1: Write only a name"),
        ("Ana;;a 7\nEva;;A7", "Line 2: Licence A7 belongs to Ana"),
        ("".join(f"Ana;Nena {n}\n" for n in range(21)), "Line 21: Too many players"),
        (" \n ", "A name is needed"),
        ("Ana\n" * 5001, "at most 5000 lines"),
    ],
    ids=lambda value: value[:12],
)
def test_one_bad_line_stops_the_whole_list_and_keeps_it_on_screen(client, url, club, text, words):
    page = client.post(url, {"text": text})

    assert page.status_code == 422
    assert words in page.text
    assert text in page.text
    assert listed(club) == []


def test_a_renamed_player_is_found_by_the_new_name_and_tournaments_are_told(client, url, club):
    PlayerFactory(club=club, name="Ana")
    edit = f"{url}{PlayerFactory(club=club, name='Raul').pk}/edit/"
    assert client.post(edit, {"name": "ANA"}).status_code == 409

    with mock.patch("scoring.hosting.host.club_changed") as told:
        client.post(edit, {"name": "Raúl", "nickname": "El Mago"})

    told.assert_called_once_with(club)
    assert [p.name for p in client.get(url, {"search": "mago"}).context["players"]] == ["Raúl"]


def test_only_a_player_who_is_in_nothing_can_be_deleted(client, url, club, api):
    api.post(f"clubs/{club.pk}/games", {"rules": "cuban", "sides": [["A", "B"], ["C", "D"]]})
    teamed, partner, unused = PlayerFactory.create_batch(3, club=club)
    Team.objects.create(club=club, first=teamed, second=partner)

    answers = [
        client.post(f"{url}{player.pk}/edit/", {"name": player.name, "delete": ""}).status_code
        for player in (club.players.get(name="A"), teamed, unused)
    ]

    assert answers == [409, 409, 302]
    assert club.players.count() == 6


@pytest.mark.parametrize("tab", ["players", "teams"])
def test_a_longer_list_takes_no_more_queries(client, url, club, tab):
    counts = []
    for pairs in (1, 60):
        for _ in range(pairs):
            first, second = PlayerFactory.create_batch(2, club=club)
            Team.objects.create(club=club, first=first, second=second)
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/clubs/{club.pk}/{tab}/").status_code == 200
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_list_from_a_chat_is_read_as_meant(client, url, club):
    text = (
        "Socios de la peña:\n1. José García (Pepe), lic. 4471 👍\n"
        '2. Wilfredo "El Chino" Lam\n3. Yoel Díaz; 5520\n4. Lic. Ana Mora'
    )
    paste(client, url, {"text": text})
    assert set(club.players.values_list("name", "nickname", "licence")) == {
        ("José García", "Pepe", "4471"),
        ("Wilfredo Lam", "El Chino", ""),
        ("Yoel Díaz", "", "5520"),
        ("Lic. Ana Mora", "", ""),
    }


def test_a_name_twice_in_one_list_may_be_two_people(client, url, club):
    typed = {"text": "Luis Mora; Lucho\nLuis Mora"}
    marked = agreement_on(client.post(url, typed))
    [box] = [box for box in marked if box.startswith("who-")]
    paste(client, url, typed | marked | {box: "new"})
    assert club.players.filter(shared_name="Luis Mora").count() == 2


def test_a_players_first_name_is_a_new_player_only_by_saying_so(client, club, url):
    for name in ("Osvaldo Ruiz", "Dayana"):
        PlayerFactory(club=club, name=name)
    teams, typed = f"/clubs/{club.pk}/teams/", {"first": "Osvaldo", "second": "Dayana"}
    asked = paste(client, teams, typed)
    assert "Choose one" in asked.text
    [box] = set(re.findall(r"who-\w+", asked.text))
    client.post(teams, typed | agreement_on(asked) | {box: "new"})
    assert Team.objects.get().first.name == "Osvaldo"
