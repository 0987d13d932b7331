"""While a laptop has the event, nothing on the server changes it; and the other way round."""

import datetime

import pytest
from django.db import transaction
from django.test import Client

from scoring.errors import Conflict
from scoring.models import Game
from tests.conftest import Api
from tests.lifelike import ids_in, whole_club
from tests.project.access_rules import API_RULES
from tests.project.url_table import fill, pages
from tests.tournaments.event import ok, refused
from tournaments.models import Announcement, Round
from tournaments.services.club.anonymity import anonymize_player
from tournaments.services.club.deleting import delete_club
from tournaments.services.event.settings import delete_tournament
from tournaments.services.handover import lending, returning
from tournaments.services.play.clock import move_clocks


def routes_that_change(owner, cup, ids):
    """Every page's empty form and every route of the API with its body, each tried alone."""
    (client := Client()).force_login(owner)
    api, before, changing = Api(owner), returning.snapshot_of(cup), set()
    sendings = {name: ("PAGE", fill(path, ids), None) for name, path in pages() if name != "logout"}
    for routes in API_RULES.values():
        for route, body in routes.items():
            sendings[route] = (*route.format(**ids).split(), body)
    for name, (method, path, body) in sendings.items():
        with transaction.atomic():
            answer = client.post(path) if method == "PAGE" else api.send(method, path, body)
            assert answer.status_code < 500, name
            if returning.snapshot_of(cup) != before:
                changing.add(name)
            transaction.set_rollback(True)
    return changing


@pytest.mark.slow
def test_no_route_changes_an_event_that_is_away(owner):
    club = whole_club(owner)
    cup = club.tournaments.get(league=None)
    game = Game.objects.filter(host=cup.pk).order_by("finished").first()
    ids = ids_in(club) | {"game_id": game.pk, "reference": game.pk}
    assert len(routes_that_change(owner, cup, ids)) > 10
    lending.lend_as_file(cup, owner)
    taking_back = {"handover-reclaim", "DELETE /tournaments/{tournament_id}/handover"}
    assert routes_that_change(owner, cup, ids) == taking_back


def test_the_refusal_says_where_it_is_being_run_and_the_club_goes_on(trip, event, api, club):
    trip.cup.draw()
    trip.take(trip.link(place="Sala Martí"))
    first, second = trip.cup.pairs()[0]
    assert "“Sala Martí”" in refused(trip.cup.put(first, second), 409)["message"]
    assert trip.cup.state["run_on"] == "laptop"
    desk = trip.browser().get(f"/t/{trip.cup.id}/desk/").text
    assert "Sala Martí" in desk
    assert "Hand by hand" not in desk
    event(4, "knockout").finish()
    ok(api.post(f"clubs/{club.pk}/games", {"sides": [["P1a", "P1b"], ["C", "D"]]}))


def test_registration_closes_and_opens_again(trip, client):
    Announcement.objects.create(tournament=trip.tournament, takes_registrations=True)
    about, register = (f"/t/{trip.cup.id}/{page}/" for page in ("about", "register"))
    pair = {"first": "Ana", "second": "Luis", "contact": "555", "link": "b" * 20}
    trip.take()
    assert "Registration is closed" in client.get(about).text
    assert "being run on a laptop" in client.post(register, pair).text
    trip.give_back()
    assert client.post(register, pair).status_code == 302


def test_neither_end_destroys_an_event_on_loan(trip):
    trip.take()
    for end in ("server", "laptop"):
        with trip.on(end):
            cup = trip.tournament
            with pytest.raises(Conflict, match="back on the server first"):
                delete_tournament(cup, None)
            with pytest.raises(Conflict, match="back on the server first"):
                delete_club(club=cup.club, name=cup.club.name)


def test_a_laptop_may_delete_its_copy_with_its_contacts(away):
    away.give_back()
    with pytest.raises(Conflict, match="has results"):
        delete_tournament(away.tournament, None)
    with away.on() as cup:
        away.browser().post(f"/t/{cup.id}/desk/delete/")
        assert not Game.objects.exists()
    away.take()
    assert away.is_in_step()


def test_a_player_in_the_hall_is_anonymized_only_once_it_is_back(away, api, club):
    at_home = ok(api.post(f"clubs/{club.pk}/players", {"name": "Zoe"}))["id"]
    anonymize_player(club=club, user=None, player_id=at_home)
    playing = club.players.get(name="P1a").pk
    with pytest.raises(Conflict, match="back on the server first"):
        anonymize_player(club=club, user=None, player_id=playing)
    away.give_back()
    anonymize_player(club=club, user=None, player_id=playing)
    assert "P1a" not in str(away.tables("server"))


def test_a_jump_of_the_servers_time_leaves_the_halls_clock(trip):
    trip.cup.draw()
    ok(trip.cup.post("rounds/1/clock/start", {"minutes": 30}))
    trip.take()
    ends_at = Round.objects.get().clock_ends_at
    move_clocks(datetime.timedelta(hours=1))
    assert Round.objects.get().clock_ends_at == ends_at


def test_the_laptop_stops_before_the_server_starts(away, network):
    network.fault = "offline"
    away.give_back()
    for end, other in (("laptop", "server"), ("server", "laptop")):
        with away.on(end) as cup:
            assert refused(cup.post("rounds"), 409)["run_on"] == other
    network.fault = None
    away.send()
    away.cup.play(1)
    with away.on() as cup:
        assert "only a copy" in refused(cup.post("rounds"), 409)["message"]


@pytest.mark.parametrize(("fault", "may_stay"), [("offline", True), ("answer", False)])
def test_it_may_be_kept_only_if_its_last_snapshot_never_left(away, network, fault, may_stay):
    network.fault = fault
    away.give_back()
    with away.on() as cup:
        away.browser().post(f"/t/{cup.id}/desk/laptop/give-back/", {"keep": "1"})
        assert (cup.post("rounds").status_code < 300) is may_stay
    network.fault = None
    away.send()
    assert away.state()["phase"] == ("held" if may_stay else "returned")
    assert away.is_in_step()


def test_a_lost_laptop_is_refused_says_so_and_keeps_its_copy(away):
    with away.on() as cup:
        cup.play(1)
    copy = away.tables("laptop")
    assert ok(away.cup.api.delete(f"{away.cup.url}/handover"))["phase"] == "here"
    away.send()
    assert (away.cup.state["rounds"], away.cause(), away.tables("laptop")) == (1, "reclaimed", copy)
    with away.on() as cup:
        assert refused(cup.post("rounds"), 409)["run_on"] == "server"
        desk = away.browser().get(f"/t/{cup.id}/desk/").text
    assert "took this event back" in desk
    assert "may never have arrived" in desk
    assert "had not sent" in ok(cup.api.get(f"{cup.url}/history"))["changes"][0]["text"]
    assert away.take().replaced == "replaced.sqlite3"
    assert away.is_in_step()


def test_a_laptop_that_had_sent_everything_mourns_nothing(away):
    ok(away.cup.api.delete(f"{away.cup.url}/handover"))
    away.send()
    assert (away.cause(), away.state()["has_unsent"]) == ("reclaimed", False)


def test_between_two_days_it_goes_back_and_is_taken_again(away):
    away.give_back()
    ok(away.cup.enter())
    away.cup.play(1)
    assert away.take().replaced is None
    with away.on() as cup:
        cup.finish()
    away.give_back()
    assert away.is_in_step()
    assert away.cup.state["finished"]
