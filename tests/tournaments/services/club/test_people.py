"""Merging, anonymizing and removing players, where something else still names them."""

import pytest

from scoring.engine.presets import PRESETS
from scoring.errors import Conflict
from scoring.models import Player
from scoring.models.ids import new_link
from scoring.services.players import delete_player, rename_player
from scoring.services.teams import add_team
from tests.factories import PlayerFactory
from tests.tournaments.event import ok
from tournaments.models import Announcement, Entrant, Penalty, Registration, Tournament
from tournaments.services.club import nights
from tournaments.services.club.anonymity import anonymize_player
from tournaments.services.club.merging import merge_players
from tournaments.services.entrants import registrations
from tournaments.services.entrants.entries import remove_unused_players


def id_of(name):
    return Player.objects.get(name=name).pk


@pytest.fixture
def with_reserve(event, api):
    """Reserva stands in for E1."""
    cup = event(4, "knockout")
    cup.draw()
    lineup = {"entrant": cup.ids[1], "players": ["P1a", "Reserva"]}
    ok(api.put(f"matches/{cup.match(1, 4)['id']}/lineup", lineup))
    return cup


def test_one_who_is_only_in_a_lineup_is_not_deleted(with_reserve, club, owner):
    Player.objects.get(name="Reserva").seats.all().delete()
    with pytest.raises(Conflict, match="cannot be deleted"):
        delete_player(club=club, user=owner, player_id=id_of("Reserva"))


def test_two_with_seats_in_one_round_are_not_merged(with_reserve, club):
    with pytest.raises(Conflict, match="two people"):
        merge_players(club=club, user=None, player_id=id_of("Reserva"), into_id=id_of("P2a"))


def test_one_who_came_to_a_night_outlasts_their_import(club):
    ana, _eva = (PlayerFactory(club=club, name=name, origin="file") for name in ("Ana", "Eva"))
    night = nights.start_night(
        club=club, user=None, rules=PRESETS["cuban"], method="lot", tables=None
    )
    nights.arrive(night=night, players=[ana.pk])
    remove_unused_players(club, "file")
    assert list(club.players.all()) == [ana]


def test_a_merge_keeps_the_name_of_a_team(club, owner):
    add_team(club=club, user=owner, first="José", second="Eva", create_players=True)
    add_team(club=club, user=owner, first="Pepe", second="Eva", name="Leones", create_players=True)
    merge_players(club=club, user=None, player_id=id_of("Pepe"), into_id=id_of("José"))
    assert club.teams.get().name == "Leones"
    assert Player.objects.get(name="José").short_name == "José"


def test_a_registration_under_an_earlier_name_is_anonymized(event, club, owner):
    cup = Tournament.objects.get(pk=event(0, "swiss").id)
    Announcement.objects.create(tournament=cup, takes_registrations=True)
    details = registrations.Details("Zenaida Qiros", "Olga", contact="555-7001")
    registrations.register(tournament=cup, details=details, link=new_link())
    player = id_of("Zenaida Qiros")
    for name in ("Zenaida Quiro", "Zenaida Quirós"):
        rename_player(club=club, user=owner, player_id=player, name=name, nickname="")
    anonymize_player(club=club, user=owner, player_id=player)
    assert Registration.objects.values_list("first", "contact").get() == ("Anonymous 1", "")


def test_anonymizing_spares_another_with_the_same_nickname(event, club):
    cup = event(2, "knockout")
    cup.draw()
    Player.objects.filter(name__in=["P1a", "P2a"]).update(nickname="Chino")
    ok(cup.about(2, "penalties", points=10, reason="Chino signalled to P1a"))
    anonymize_player(club=club, user=None, player_id=id_of("P1a"))
    assert Penalty.objects.get().reason == "Chino signalled to Anonymous 1"


def test_anonymizing_spares_a_longer_name_in_any_spelling(event, club):
    cup = event(2, "knockout")
    ana, _other = (PlayerFactory(club=club, name=name) for name in ("Ana", "Ana María"))
    ok(cup.about(2, "penalties", reason="Ana Maria signalled to ANA"))
    anonymize_player(club=club, user=None, player_id=ana.pk)
    assert Penalty.objects.get().reason == "Ana Maria signalled to Anonymous 1"


def test_their_own_labels_lose_the_name_in_any_spelling_and_others_keep_theirs(event, club, owner):
    cup = event(0, "swiss")
    entrants = {"JOSE y Luis": ["José", "Luis"], "Peña José Martí": ["Ana", "Eva"]}
    ok(cup.post("entrants", [{"name": name, "players": two} for name, two in entrants.items()]))
    add_team(club=club, user=owner, first="Ana", second="Eva", name="Los de San José")
    for nickname in ("Paquito", ""):
        rename_player(
            club=club, user=owner, player_id=id_of("José"), name="José", nickname=nickname
        )
    anonymize_player(club=club, user=None, player_id=id_of("José"))
    assert [each.name for each in Entrant.objects.all()] == [
        "Anonymous 1 y Luis",
        "Peña José Martí",
    ]
    assert club.teams.get(name__gt="").name == "Los de San José"
    history = str(list(club.changes.values_list("values")))
    assert [word in history for word in ("JOSE", "Paquito", "San José")] == [False, False, True]
