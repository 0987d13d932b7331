"""The club's list and the hall's, which both go on changing."""

import pytest

from scoring.errors import Conflict
from scoring.models import Seat
from scoring.services.players import add_player, delete_player, rename_player
from scoring.services.undoable import undo_change
from tests.tournaments.event import ok
from tournaments.services.club.merging import merge_players


def add(trip, on, name, **details):
    with trip.on(on):
        return add_player(club=trip.tournament.club, user=None, name=name, **details).pk


def rename(trip, on, was, name, **details):
    with trip.on(on):
        club = trip.tournament.club
        pk = club.players.get(name=was).pk
        rename_player(club=club, user=None, player_id=pk, name=name, nickname="", **details)
    return pk


def come_late(trip, *players):
    """They enter with one more pair, so that nobody rests, and play a round."""
    with trip.on() as cup:
        for pair in (players, ("Uno", "Dos")):
            [entrant] = ok(cup.post("entrants", [{"players": pair}]))
            cup.seeds[entrant["id"]] = len(cup.seeds) + 1
        cup.play(1)
    trip.send()
    assert trip.cause() is None


def names(club):
    return {name for name in club.players.values_list("name", flat=True) if name[0] != "P"}


@pytest.fixture
def page(trip):
    return f"/t/{trip.cup.id}/desk/laptop/players/"


def test_a_member_who_enters_late_is_known_in_the_hall(trip, club):
    ana = add(trip, "server", "Ana Pérez")
    trip.take()
    come_late(trip, "ana perez", "Luis")
    trip.give_back()
    assert Seat.objects.filter(player=ana).count() == 1
    assert trip.state("server")["players_to_check"] == 3


def test_a_licence_matches_and_a_name_only_asks(away, club, page):
    josé, ana = add(away, "server", "José García", licence="A-17"), add(away, "server", "Ana Pérez")
    add(away, "laptop", "Cheo", licence="a-17")
    newcomer = add(away, "laptop", "Ana Perez")
    come_late(away, "Cheo", "Ana Perez")
    away.give_back()
    assert Seat.objects.filter(player=josé).count() == 1
    assert not Seat.objects.filter(player=ana).exists()
    browser = away.browser()
    assert "Say who they are" in browser.get(f"/t/{away.cup.id}/desk/").text
    assert list(browser.get(page).context["form"].fields) == [newcomer]
    assert browser.post(page).status_code == 422
    browser.post(page, {newcomer: ana})
    assert Seat.objects.filter(player=ana).count() == 1
    assert names(club) == {"José García", "Ana Pérez", "Uno", "Dos"}
    assert "Ana Pérez" in [row["name"].partition(" / ")[2] for row in away.cup.rows()]
    assert away.state("server")["players_to_check"] == 0
    away.take()
    with away.on():
        assert names(away.tournament.club) == {"José García", "Ana Pérez", "Uno", "Dos"}
    assert away.is_in_step()


def test_a_namesake_may_be_someone_new(away, club, page):
    add(away, "server", "Ana")
    newcomer = add(away, "laptop", "Ana", nickname="Nena")
    come_late(away, "Ana", "Luis")
    away.give_back()
    away.browser().post(page, {newcomer: "new"})
    assert {"Ana (1)", "Ana (Nena)"} <= names(club)
    assert away.state("server")["players_to_check"] == 0


@pytest.mark.parametrize(("chosen", "name"), [("club", "P1a"), ("hall", "Pedro")])
def test_a_name_mended_in_the_hall_changes_the_clubs_only_if_agreed(away, club, page, chosen, name):
    pk = rename(away, "laptop", "P1a", "Pedro")
    away.send()
    away.give_back()
    assert club.players.get(pk=pk).name == "P1a"
    away.browser().post(page, {pk: chosen})
    assert club.players.get(pk=pk).name == name
    assert away.state("server")["players_to_check"] == 0


def test_a_licence_that_another_holds_is_refused_under_its_question(away, page):
    add(away, "server", "Zoe", licence="7")
    pk = rename(away, "laptop", "P1a", "P1a", licence="7")
    away.give_back()
    assert "belongs to Zoe" in away.browser().post(page, {pk: "hall"}).context["form"].errors[pk][0]


def test_a_newcomer_follows_the_hall_and_goes_if_taken_out(trip, club):
    trip.take()
    with trip.on() as cup:
        [late] = ok(cup.post("entrants", [{"players": ["Lius", "Eva"]}]))
    trip.send()
    rename(trip, "laptop", "Lius", "Luis")
    trip.send()
    assert (names(club), trip.is_in_step()) == ({"Luis", "Eva"}, True)
    with trip.on() as cup:
        assert cup.api.delete(f"entrants/{late['id']}").status_code < 300
    trip.send()
    assert names(club) == set()


def test_a_merge_on_the_server_holds_through_later_results(away, club):
    gone, kept = club.players.get(name="P1a").pk, add(away, "server", "Pedro")
    merge_players(club=club, user=None, player_id=gone, into_id=kept)
    come_late(away, "Ana", "Luis")
    assert Seat.objects.filter(player=kept).count() == 2
    assert not club.players.filter(pk=gone).exists()


def test_a_laptop_follows_a_chain_of_merges(trip, club):
    first, _other, last = (add(trip, "server", name) for name in ("Ana", "Anita", "Ana Pérez"))
    trip.take()
    trip.give_back()
    between = add(trip, "server", "Ani")
    for gone, kept in ((first, between), (between, last)):
        merge_players(club=club, user=None, player_id=gone, into_id=kept)
    trip.take()
    with trip.on():
        assert names(trip.tournament.club) == {"Anita", "Ana Pérez"}


@pytest.mark.parametrize("how", ["merged", "deleted"])
def test_one_whom_the_club_dropped_comes_back_once_if_they_play(trip, club, how):
    zoe = add(trip, "server", "Zoe")
    trip.take()
    if how == "merged":
        into = club.players.get(name="P1a").pk
        line = merge_players(club=club, user=None, player_id=zoe, into_id=into)
    else:
        line = delete_player(club=club, user=None, player_id=zoe)
    come_late(trip, "Zoe", "Luis")
    assert Seat.objects.filter(player=zoe).count() == 1
    with pytest.raises(Conflict, match="cannot be undone"):
        undo_change(club=club, user=None, change_id=line.pk)
