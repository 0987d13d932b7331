"""Namesakes, licences, and the letter Ñ, on the club's own pages."""

from importlib import import_module

import pytest
from django.apps import apps
from hypothesis import given, settings
from hypothesis import strategies as st

from scoring.errors import BadInput, Conflict
from scoring.models import Game, HouseRules
from scoring.names import MAX_NAME, fold, loose
from scoring.services.players import add_player, delete_player, rename_player, search_players
from scoring.services.roster import find_players
from scoring.services.undoable import undo_change
from tests.factories import ClubFactory, PlayerFactory
from tests.no_script import buttons_of
from tests.pasting import agreement_on, paste
from tests.tournaments.event import ok, refused

JOSE = "José García"


@pytest.fixture
def add(club, owner):
    def adding(name=JOSE, **details):
        return add_player(club=club, user=owner, name=name, namesake=True, **details)

    return adding


@pytest.fixture
def home(client, club, owner):
    client.force_login(owner)
    return f"/clubs/{club.pk}/"


def names(club):
    return set(club.players.values_list("name", flat=True))


def found(club, text):
    return next(iter(find_players(club, [text]).values()), None)


def test_enye_is_a_letter_of_its_own_between_n_and_o():
    assert fold("PEÑA") == fold("pen\u0303á") != fold("Pena")
    assert fold("São") == fold("Sao")
    assert loose("Peña") == loose("Pena") == "pena"
    assert sorted(["Oca", "Ñico", "Nube"], key=fold) == ["Nube", "Ñico", "Oca"]


def test_the_keys_of_0_1_0_are_folded_anew_in_the_club_asked_for(club):
    mine, other = (
        PlayerFactory(club=each, name="Peña", key="pena", nickname="Ñico", nickname_key="nico")
        for each in (club, ClubFactory())
    )
    rules = HouseRules.objects.create(club=club, name="Año", key="ano", rules={})

    import_module("scoring.migrations.0004_enye").fill_in(apps, "default", club=club)

    assert [found(club, text) for text in ("peña", "ñico", "Pena", "Nico")] == [
        mine,
        mine,
        None,
        None,
    ]
    assert HouseRules.objects.get(key=fold("Año")) == rules
    assert other.club.players.get().key == "pena"


@pytest.mark.parametrize(
    ("first", "second", "marks"),
    [
        ({"nickname": "Cheo"}, {"nickname": "Pepe"}, ["Cheo", "Pepe"]),
        ({}, {"home_club": "Cerro", "licence": "7"}, ["1", "Cerro"]),
        (
            {"nickname": "Cheo", "licence": "A1"},
            {"nickname": "cheo", "licence": "A2"},
            ["A1", "A2"],
        ),
        ({"home_club": "Cerro"}, {"home_club": "Cerro"}, ["1", "2"]),
        ({}, {"licence": "1"}, ["1", "2"]),
    ],
)
def test_namesakes_take_the_first_mark_that_tells_them_apart(club, add, first, second, marks):
    ids = [add(**first).pk, add(**second).pk]
    players = [club.players.get(pk=pk) for pk in ids]
    assert [each.name for each in players] == [f"{JOSE} ({mark})" for mark in marks]
    assert {each.own_name for each in players} == {JOSE}
    assert len({fold(each.short_name) for each in players}) == 2


def test_marks_follow_editing_deleting_and_undoing(club, owner, add):
    one, two = add(), add(nickname="Cheo", licence="L 7")
    who = {"club": club, "user": owner}
    rename_player(**who, player_id=one.pk, name=JOSE, nickname="Pepe")
    assert names(club) == {f"{JOSE} (Pepe)", f"{JOSE} (Cheo)"}

    deleted = delete_player(**who, player_id=two.pk)
    assert names(club) == {JOSE}
    assert found(club, f"{JOSE} (Pepe)") == one

    holder = add("Eva", licence="l7")
    with pytest.raises(Conflict, match="belongs to Eva"):
        undo_change(club=club, user=owner, change_id=deleted.pk)
    delete_player(**who, player_id=holder.pk)
    undo_change(club=club, user=owner, change_id=deleted.pk)
    assert names(club) == {f"{JOSE} (Pepe)", f"{JOSE} (Cheo)"}
    assert found(club, "l7") == two

    rename_player(**who, player_id=two.pk, name="José García Paz", nickname="Cheo")
    assert names(club) == {JOSE, "José García Paz"}


TEXTS = st.sampled_from(["", "Cheo", "cheo", "1", "2", "a) (b", "ß" * MAX_NAME, "ﷺ" * 40])
NAMES = st.sampled_from(["Ana", "ANA", "Ana (1)", "Ana (Cheo)", "ß" * MAX_NAME, "ﷺ" * 14])


@settings(max_examples=25)
@given(st.lists(st.tuples(st.integers(0, 4), NAMES, TEXTS, TEXTS), max_size=8))
def test_whatever_is_done_each_name_finds_its_own_player(owner, steps):
    club = ClubFactory()
    for what, name, nickname, home_club in steps:
        who, first = {"club": club, "user": owner}, club.players.first()
        said = {"name": name, "nickname": nickname, "home_club": home_club, "namesake": True}
        try:
            if first and what == 0:
                delete_player(**who, player_id=first.pk)
            elif first and what == 1:
                rename_player(**who, player_id=first.pk, **said)
            else:
                add_player(**who, **said)
        except Conflict:
            assert club.players.filter(key=fold(name)).exclude(shared_name="").exists()
        for player in club.players.all():
            assert found(club, player.name) == player
            assert len(player.name) <= MAX_NAME


def test_a_licence_is_one_players_and_finds_them(club, add):
    ana = add("Ana", licence="CU 0412")
    add("Eva", nickname="cu0412")
    with pytest.raises(Conflict, match="Licence cu0412 belongs to Ana"):
        add("Luis", licence="cu0412")
    assert found(club, "Cu 04 12") == ana
    assert ana in search_players(club=club, text="cu 041")
    assert not found(ClubFactory(), "CU 0412")


def test_a_name_that_fits_two_is_refused_with_the_choices(club, add):
    add(nickname="Cheo"), add(home_club="Cerro")
    with pytest.raises(BadInput) as refusal:
        found(club, "jose garcia")
    choices = [f"{JOSE} (Cerro)", f"{JOSE} (Cheo)"]
    assert refusal.value.details == {"typed": "jose garcia", "choices": choices}


def press(client, page, name, /, **typed):
    button = next(each for each in buttons_of(page) if name in (each.name, each.label))
    return client.post(button.to, button.sends | typed)


def test_the_page_asks_if_it_is_another_person_and_what_tells_them_apart(client, home, club, add):
    add()
    asked = client.post(f"{home}players/", {"name": "jose garcia"})
    assert (asked.status_code, "Is this another person?" in asked.text) == (409, True)
    assert press(client, asked, "Add the player").status_code == 409

    wanting = press(client, asked, "another", name=JOSE)
    assert (wanting.status_code, "Give a nickname" in wanting.text) == (422, True)
    assert names(club) == {JOSE}

    assert press(client, wanting, "Add the player", home_club="Cerro").status_code == 302
    assert names(club) == {f"{JOSE} (1)", f"{JOSE} (Cerro)"}


def test_a_namesake_is_edited_by_their_own_name(client, home, club, add):
    add(), (second := add(licence="77"))
    page = client.get(f"{home}players/{second.pk}/edit/")
    assert press(client, page, "Save", nickname="Cheo").status_code == 302
    # As 0.1.0's page sends it.
    client.post(f"{home}players/{second.pk}/edit/", {"name": JOSE, "nickname": "Pepe"})
    assert (found(club, "77").name, found(club, "77").own_name) == (f"{JOSE} (Pepe)", JOSE)


@pytest.mark.parametrize(("known", "typed"), [("Ñico", "Nico"), ("Ana Pena", "Ana Peña")])
def test_adding_a_name_that_differs_by_an_enye_is_asked(client, home, club, add, known, typed):
    add(known)
    asked = client.post(f"{home}players/", {"name": typed})
    assert f"The club has {known}, and Ñ is not N" in asked.text
    assert names(club) == {known}
    press(client, asked, "another")
    assert names(club) == {known, typed}


def test_a_pasted_list_is_shown_even_in_an_empty_club_and_again_once_changed(client, home, club):
    typed = {"text": "Nombre\tApodo\n1. Ana\tFlaca\tA-1\tCerro\n2. Luis"}
    shown = client.post(f"{home}players/", typed)
    assert ("Licence: A-1" in shown.text, names(club)) == (True, set())
    changed = client.post(f"{home}players/", {"text": "Eva"} | agreement_on(shown))
    assert (changed.status_code, names(club)) == (200, set())

    client.post(f"{home}players/", typed | agreement_on(shown))
    assert list(club.players.values_list("name", "nickname", "licence", "home_club")) == [
        ("Ana", "Flaca", "A-1", "Cerro"),
        ("Luis", "", "", ""),
    ]


def test_a_pasted_list_completes_those_known_and_adds_their_namesakes(client, home, club, add):
    ana, _jose = add("Ana"), add(nickname="Cheo")
    text = f"ana;;A1\n{JOSE};Pepe\n{JOSE};cheo;J1\nEva;Nena\nEva;China\nA1"
    paste(client, f"{home}players/", {"text": text})
    assert names(club) == {"Ana", f"{JOSE} (Cheo)", f"{JOSE} (Pepe)", "Eva (Nena)", "Eva (China)"}
    assert (found(club, "A1"), found(club, "J1").nickname) == (ana, "Cheo")


def test_a_pasted_line_takes_the_answer_given_and_waits_for_one(client, home, club, add):
    nico, _one, two = add("Ñico"), add(), add(nickname="Cheo")
    typed = {"text": f"Nico;;N1\n{JOSE}"}
    shown = client.post(f"{home}players/", typed)
    first, second = (line.box for line in shown.context["read"].lines)
    typed |= agreement_on(shown) | {first: nico.pk}

    assert "which one?" in client.post(f"{home}players/", typed).text
    assert client.post(f"{home}players/", typed | {second: two.pk}).status_code == 302
    assert (found(club, "N1"), club.players.count()) == (nico, 3)


def seat(client, home, *players, **more):
    seats = {f"seat_{number}": name for number, name in enumerate(players, 1)}
    return client.post(f"{home}games/new/", {"rules": "cuban", "shape": "4/2"} | seats | more)


def test_the_seating_asks_for_each_namesake_and_offers_who_may_be_meant(client, home, add):
    one, two, arsenio, nico = add(), add(nickname="Cheo"), add("Arsenio Paz"), add("Ñico")
    typed = (JOSE, "Ars", "jose garcia", "Nico")
    asked = seat(client, home, *typed)
    doubts = asked.context["form"].question.doubts
    assert [set(doubt.choices) for doubt in doubts] == [{one, two}, {one, two}, {arsenio}, {nico}]
    assert "autofocus" not in asked.text
    # Enter presses the first button.
    assert buttons_of(asked)[0].name == ""
    assert seat(client, home, *typed, **agreement_on(asked)).status_code == 200

    chosen = zip(doubts, (two, one, arsenio, nico), strict=True)
    seat(client, home, *typed, **{doubt.box: player.pk for doubt, player in chosen})
    assert [each.player for each in Game.objects.get().seats.all()] == [two, arsenio, one, nico]


def test_a_team_is_asked_about_an_enye_and_a_namesake(client, home, club, add):
    pena, _one, two = add("Peña"), add(), add(nickname="Cheo")
    typed = {"first": "Pena", "second": JOSE}
    first, second = client.post(f"{home}teams/", typed).context["form"].question.doubts
    client.post(f"{home}teams/", typed | {first.box: pena.pk, second.box: two.pk})
    assert str(club.teams.get()) == f"Peña / {JOSE} (Cheo)"


def test_the_api_adds_a_namesake_only_when_told(api, api_as, outsider, club):
    url = f"clubs/{club.pk}/players"
    first = ok(api.post(url, {"name": JOSE, "licence": "7", "home_club": "Cerro"}))
    assert refused(api.post(url, {"name": JOSE}), 409)["field"] == "name"
    assert refused(api.post(url, {"name": "Eva", "licence": " 7"}), 409)["field"] == "licence"
    assert refused(api.post(url, {"name": "Eva", "licence": "7" * 41}), 422)["field"] == "licence"
    refused(api_as(outsider).post(url, {"name": "Eva"}), 403)

    second = ok(api.post(url, {"name": JOSE, "namesake": True}))

    assert {each["id"]: each["name"] for each in ok(api.get(url))} == {
        first["id"]: f"{JOSE} (Cerro)",
        second["id"]: f"{JOSE} (2)",
    }
