"""Undoing a merge, what follows one, and that no undo brings an erased name back."""

import pytest

from scoring.engine.presets import PRESETS
from scoring.errors import Conflict
from scoring.models import Player, Seat, SentForm
from scoring.services.deleted_games import delete_game
from scoring.services.players import delete_player, rename_player
from scoring.services.teams import add_team, delete_team
from scoring.services.undoable import undo_change
from tests.factories import PlayerFactory
from tests.tables import ANYONE, sit
from tests.tournaments.event import ok
from tests.undoing import exported, facts
from tournaments.models import Entrant, Penalty
from tournaments.services.club import imports, nights
from tournaments.services.club.anonymity import anonymize_player
from tournaments.services.club.merging import merge_players


def id_of(name):
    return Player.objects.get(name=name).pk


@pytest.fixture
def merge(club):
    def merge(gone, kept):
        if not Player.objects.filter(name=kept).exists():
            PlayerFactory(club=club, name=kept)
        return merge_players(club=club, user=None, player_id=id_of(gone), into_id=id_of(kept))

    return merge


def undo(change):
    return undo_change(club=change.club, user=None, change_id=change.pk)


def test_all_that_a_merge_moved_goes_back(club, owner, event, api, merge):
    cup, solo = event(4, "knockout"), event(0, "swiss", entrants="individuals")
    cup.draw()
    lineup = {"entrant": cup.ids[1], "players": ["P1b", "P1a"]}
    ok(api.put(f"matches/{cup.match(1, 4)['id']}/lineup", lineup))
    ok(cup.about(1, "penalties", points=10, reason="Signals"))
    Penalty.objects.update(player=id_of("P1a"))
    Entrant.objects.filter(pk=solo.enter_named("Solo").ids[1]).update(stand_in=id_of("P1a"))
    Player.objects.filter(name="P1a").update(nickname="Cheo", nickname_key="cheo", origin="file")
    for first, second, name in (
        ("Eva", "P1a", ""),
        ("P1a", "Zoe", "Leones"),
        ("José", "Zoe", ""),
        ("José", "P1a", "Gemelos"),
    ):
        add_team(club=club, user=owner, first=first, second=second, name=name, create_players=True)
    for names in (["P1a"], ["José", "P1a"]):
        rules = PRESETS["cuban"]
        night = nights.start_night(club=club, user=None, rules=rules, method="lot", tables=None)
        nights.arrive(night=night, names=names)
        nights.close_night(night=night, user=None)
    for name in ("P1a", "José"):
        sit(club, sides=[[name, "A"], ["B", "C"]])
    before, gone = facts(club), id_of("P1a")

    change = merge("P1a", "José")

    assert gone not in str(facts(club))
    undo(change)
    assert facts(club) == before


def test_what_their_entry_played_since_is_theirs_but_a_club_game_is_not(club, event, merge):
    cup = event(4, "swiss")
    cup.draw()
    change = merge("P1a", "José")
    cup.play_round(1)
    cup.draw()
    loose = sit(club, sides=[["José", "A"], ["B", "C"]])

    undo(change)

    assert Seat.objects.filter(player__name="P1a", game__host=cup.id).count() == 2
    assert Seat.objects.get(player__name="José").game == loose


def test_it_is_refused_where_either_may_have_played_since(event, api, merge):
    cup = event(4, "swiss")
    cup.draw()
    lineup = {"entrant": cup.ids[1], "players": ["P1a", "Reserva"]}
    ok(api.put(f"matches/{cup.round(1)['matches'][0]['id']}/lineup", lineup))
    change = merge("Reserva", "José")
    cup.play_round(1)
    ok(cup.substitute(2, "P2a", "José"))

    with pytest.raises(Conflict, match="no telling which"):
        undo(change)


@pytest.mark.parametrize("second", [("José", "Cheo"), ("Cheo", "José")])
def test_merges_of_one_player_are_undone_from_the_latest(club, merge, second):
    for name in ("Pepe", "José", "Cheo"):
        sit(club, sides=[[name, "A"], ["B", "C"]])
    before, changes = facts(club), [merge("Pepe", "José"), merge(*second)]

    with pytest.raises(Conflict, match=f"First undo the later merge of {second[0]}"):
        undo(changes[0])
    for change in reversed(changes):
        undo(change)

    assert facts(club) == before


def test_it_waits_while_the_name_is_taken_or_the_other_is_deleted(club, owner, merge):
    PlayerFactory(club=club, name="Pepe")
    change = merge("Pepe", "José")
    namesake = PlayerFactory(club=club, name="PEPE")
    deleted = delete_player(club=club, user=owner, player_id=id_of("José"))

    with pytest.raises(Conflict, match="José has since been deleted"):
        undo(change)
    undo(deleted)
    with pytest.raises(Conflict, match="“Pepe” is in use"):
        undo(change)
    rename_player(club=club, user=owner, player_id=namesake.pk, name="Pepe II", nickname="")
    assert "two players again" in undo(change).message


@pytest.mark.parametrize("order", ["dmru", "dmur", "mdru", "mdur"])
def test_a_deleted_game_and_team_follow_a_merge_and_its_undoing(club, owner, merge, order):
    game, lines = sit(club), {}
    team = add_team(club=club, user=owner, first="Ana", second="Eva")
    PlayerFactory(club=club, name="Anita")
    before = facts(club)
    for step in order:
        if step == "d":
            lines["r"] = [
                delete_game(game=game, edit=ANYONE),
                delete_team(club=club, user=owner, team_id=team.pk),
            ]
        elif step == "m":
            lines["u"] = [merge("Ana", "Anita")]
        for line in lines.get(step, ()):
            undo(line)

    assert facts(club) == before


def test_an_import_says_that_it_follows_a_merge_and_stops_once_it_is_undone(
    client, club, owner, merge
):
    sit(club)
    change = merge("Ana", "Juana")
    batch = imports.new_import(
        club, "old", b"Date,Pair A,Pair B,Result\n2025-01-13,Ana/Luis,Eva/Zoe,200-0"
    )
    imports.keep_for_preview(batch=batch)
    client.force_login(owner)

    assert "“Ana” is taken for Juana" in client.get(f"/imports/{batch.pk}/").text

    undo(change)
    rename_player(club=club, user=owner, player_id=id_of("Ana"), name="Ana B", nickname="")
    assert "Juana" not in client.get(f"/imports/{batch.pk}/").text


def test_old_addresses_lead_to_the_kept_player_until_it_is_undone(
    client, owner, club, event, merge
):
    cup, url = event(2, "knockout"), f"/clubs/{club.pk}"
    old, partner = id_of("P1a"), id_of("P1b")
    client.force_login(owner)
    client.get(f"/t/{cup.id}/me/{old}/")
    changes = [merge("P1a", "Pepe"), merge("Pepe", "José")]
    new = id_of("José")
    paths = [
        f"{url}/players/{old}/?sort=name",
        *(f"{url}/players/{old}/{page}" for page in ("edit/", "identity/", "table.csv")),
        f"{url}/pairs/{partner}/{old}/",
        f"{url}/pairs/{old}/{partner}/table.csv",
        f"/t/{cup.id}/players/{old}/",
    ]

    for path in paths:
        page = client.get(path, follow=True)
        assert (page.redirect_chain, page.status_code) == ([(path.replace(old, new), 302)], 200)
    assert client.get(f"{url}/pairs/{old}/{new}/").url == f"{url}/players/{new}/"
    for path in ("me/", f"me/{old}/"):
        assert client.get(f"/t/{cup.id}/{path}").url == f"/t/{cup.id}/players/{new}/"
    assert client.post(f"{url}/players/{old}/edit/", {"name": "X"}).status_code == 404

    for change in reversed(changes):
        undo(change)
    assert {client.get(path).status_code for path in paths} == {200}
    assert client.get(f"/t/{cup.id}/me/").url == f"/t/{cup.id}/players/{old}/"


def test_no_undo_brings_an_anonymized_name_back(club, owner, merge):
    first = PlayerFactory(club=club, name="ZENAIDA", nickname="La Maga")
    people = [delete_player(club=club, user=owner, player_id=first.pk)]
    game = sit(club, sides=[["Zenaida", "Luis"], ["Eva", "Raúl"]])
    PlayerFactory(club=club, name="Senaida", nickname="Zeni")
    other = PlayerFactory(club=club, name="Zenaida Pons")
    team = add_team(club=club, user=owner, first="Zenaida", second="Eva", name="Las de zenáida")
    people.append(merge("Senaida", "Zenaida"))
    things = [
        delete_game(game=game, edit=ANYONE),
        delete_team(club=club, user=owner, team_id=team.pk),
        delete_player(club=club, user=owner, player_id=other.pk),
    ]

    anonymize_player(club=club, user=None, player_id=id_of("Zenaida"))

    for line in people:
        with pytest.raises(Conflict, match="cannot be undone"):
            undo(line)
    assert "Maga" not in exported(club).decode()
    for line in things:
        undo(line)
    assert id_of("Zenaida Pons") == other.pk
    everything = exported(club).decode().lower().replace("zenaida pons", "")
    assert [word for word in ("enaida", "enáida", "zeni") if word in everything] == []


def test_anonymizing_spoils_no_date_or_rule_of_what_can_be_undone(club):
    game = sit(club, sides=[["00", "cuban"], ["Eva", "Raúl"]])
    line = delete_game(game=game, edit=ANYONE)
    for name in ("00", "cuban"):
        anonymize_player(club=club, user=None, player_id=id_of(name))

    undo(line)

    assert club.games.values_list("played_at", "rules").get() == (game.played_at, game.rules)


def test_a_form_sent_again_neither_shows_the_erased_name_nor_acts(client, club, owner):
    client.force_login(owner)
    url, form = f"/clubs/{club.pk}/players/", {"name": "Zenaida", "form_key": "k"}
    client.post(url, form, follow=True)
    client.post(url, {"name": "Eva", "form_key": "k"}, follow=True)

    anonymize_player(club=club, user=None, player_id=id_of("Zenaida"))

    kept = str(list(SentForm.objects.values_list("answer")))
    assert ("Zenaida" in kept, "Eva" in kept) == (False, True)
    assert "Zenaida" not in client.post(url, form, follow=True).text
