"""The way to the hall: links, files and versions."""

import datetime
import gzip
import io
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.test import Client

from scoring.digest import digest
from scoring.errors import BadInput, Conflict
from scoring.models import Club, Membership, Player, Role
from tests.factories import UserFactory
from tests.lifelike import whole_club
from tests.tournaments.event import Event, ok, refused
from tests.tournaments.handover.installs import HOST, Trip
from tournaments.exports import archive, event_file
from tournaments.exports.parts import PARTS
from tournaments.models import Hall, Handover, Loan, Tournament
from tournaments.services.handover import lending, taking
from tournaments.wording.handover import CAUSES, Refused


def cause_of(act, *args, **more):
    with pytest.raises(Refused) as refusal:
        act(*args, **more)
    return refusal.value.cause


def as_file(trip):
    lending.lend_as_file(trip.tournament, None)
    return trip.browser().get(f"/t/{trip.cup.id}/desk/laptop/event.json").getvalue()


@pytest.fixture
def lifelike(owner, api, network):
    cup = Event.__new__(Event)
    cup.api, cup.id = api, whole_club(owner).tournaments.get(league=None).pk
    cup.url = f"tournaments/{cup.id}"
    return Trip(cup, network)


def test_an_event_arrives_whole_and_comes_back_as_it_went(lifelike):
    trip, club = lifelike, lifelike.tournament.club
    before, face = trip.tables("server"), (club.name, club.colour, bytes(club.logo.png))
    links = dict(trip.tournament.matches.values_list("pk", "link"))
    assert all(before[name]["rows"] for name in ("registrations", "logos", "rulebooks", "reports"))
    trip.take()
    assert trip.tables("laptop") == before
    with trip.on():
        there = Club.objects.get()
        assert (there.name, there.colour, bytes(there.logo.png)) == face
        assert there.players.count() > len(before["players"]["rows"])
        assert (there.tournaments.count(), there.games.filter(host="").count()) == (1, 0)
        for page in ("", "about/", "desk/", "desk/laptop/", "desk/history/", "desk/print/report/"):
            assert trip.browser().get(f"/t/{trip.cup.id}/{page}").status_code == 200
    trip.give_back()
    assert (trip.state("server")["phase"], trip.tables("server")) == ("here", before)
    assert dict(trip.tournament.matches.values_list("pk", "link")) == links
    assert club.circuits.get().events.get().tournament_id == trip.cup.id


def test_the_edition_is_raised_when_an_events_rows_change(club):
    """Raise `EDITION`, then note the new digest here."""
    names = sorted({*event_file.own_rows(club, ""), *event_file.SHARED, *event_file.OF_THE_CLUB})
    fields = [(name, sorted(field.name for field in PARTS[name].fields)) for name in names]
    assert (event_file.EDITION, digest(fields)) == (1, "7464abab3d41883b")


def test_until_the_link_is_used_the_server_goes_on(trip):
    link = trip.link()
    assert trip.cup.id not in Client().get(link.partition(HOST)[2]).text.replace(link, "")
    ok(trip.cup.enter())
    assert trip.take(link).replaced is None
    assert trip.is_in_step()


def test_a_link_works_once(trip):
    trip.take(link := trip.link())
    assert cause_of(trip.take, link, "other") == "link-used"
    assert cause_of(trip.take, link) == "here-already"
    with trip.on():
        again = trip.browser().post("/install/take/", {"link": link})
    assert again.url == f"/t/{trip.cup.id}/desk/"
    assert Client().get(link.partition(HOST)[2]).status_code == 409


def test_an_expired_withdrawn_replaced_or_mistyped_link_changes_nothing(trip):
    replaced, withdrawn = trip.link(), trip.link()
    assert cause_of(trip.take, replaced) == "link-revoked"
    ok(trip.cup.api.delete(f"{trip.cup.url}/handover"))
    assert cause_of(trip.take, withdrawn) == "link-revoked"
    expired = trip.link()
    assert cause_of(trip.take, expired[:-1]) == "link-unknown"
    handover = Handover.objects.get(state="offered")
    handover.expires_at -= datetime.timedelta(hours=lending.LINK_HOURS)
    handover.save()
    assert cause_of(trip.take, expired) == "link-expired"
    assert trip.state("server")["phase"] == "here"


@pytest.mark.parametrize("lost", ["request", "answer"])
def test_after_a_cut_the_same_laptop_may_use_the_link_again(trip, network, lost):
    link, network.fault = trip.link(), lost
    assert cause_of(trip.take, link) == "unreachable"
    network.fault = None
    if lost == "answer":
        assert cause_of(trip.take, link, "other") == "link-used"
    trip.take(link)
    assert trip.is_in_step()


@pytest.mark.parametrize(
    "text",
    ["", "hola", "https://", "https://a.example/t/x/", "https://a.example/take/Ñ", "https://[/take/a",
     "https://a.example:x/take/a", "https://ñ.example/take/a"],
)  # fmt: skip
def test_what_is_no_link_calls_nobody(network, text):
    with pytest.raises(BadInput, match="not a link"):
        taking.take_by_link(text)
    assert not network.requests


def test_a_link_pasted_with_spaces_or_a_full_stop_works(trip):
    assert trip.take(f" {trip.link()}.\n").tournament.pk == trip.cup.id


def test_a_link_pasted_into_its_own_server_is_refused(trip):
    assert cause_of(trip.take, None, "server") == "own-event"
    assert trip.state("server")["phase"] == "here"


@pytest.mark.parametrize("base", ["http://a.example", "http://192.168.1.5", "ftp://127.0.0.1"])
def test_a_laptop_calls_in_the_clear_only_on_loopback(network, base):
    assert cause_of(taking.take_by_link, f"{base}/take/abc") == "plain-http"
    assert not network.requests


def test_a_server_takes_no_call_in_the_clear_from_elsewhere(away, network):
    sent = network.requests[-1]
    for more in ({"REMOTE_ADDR": "192.0.2.7"}, {"headers": {"Host": "testserver"}}):
        assert refused(network.deliver(*sent, **more), 409)["cause"] == "plain-http"
    ok(network.deliver(*sent, REMOTE_ADDR="192.0.2.7", secure=True))


def test_a_server_in_the_clear_offers_only_the_file(trip, client, owner):
    assert refused(trip.cup.post("handover"), 409)["cause"] == "plain-http"
    client.force_login(owner)
    page = f"/t/{trip.cup.id}/desk/laptop/"
    assert "Make the link" not in client.get(page).text
    client.post(page, {"file": "1"})
    assert json.loads(client.get(f"{page}event.json").getvalue())["handover"]["server"] == ""


@pytest.mark.parametrize(
    ("newer", "cause"), [("server", "upgrade-laptop"), ("laptop", "upgrade-server")]
)
def test_two_editions_say_which_to_upgrade_before_anything_changes(
    trip, network, monkeypatch, newer, cause
):
    link, deliver = trip.link(), network.deliver

    def in_the_servers_edition(*args):
        with monkeypatch.context() as there:
            there.setattr(event_file, "EDITION", 1 + (newer == "server"))
            return deliver(*args)

    monkeypatch.setattr(network, "deliver", in_the_servers_edition)
    monkeypatch.setattr(event_file, "EDITION", 1 + (newer == "laptop"))
    assert cause_of(trip.take, link) == cause
    request = {"secret": link.rpartition("/")[2], "ticket": "a", "edition": event_file.EDITION}
    answer = network.deliver(
        f"{HOST}/api/laptop/take", gzip.compress(json.dumps(request).encode()), ""
    )
    assert refused(answer, 409)["cause"] == cause
    assert Handover.objects.get().state == "offered"


def test_a_league_stays_and_a_laptop_lends_nothing_on(lifelike):
    division = Tournament.objects.exclude(league=None).get()
    assert cause_of(lending.lend_as_file, division, None) == "league"
    lifelike.take()
    with lifelike.on(), pytest.raises(Conflict, match="came from a server"):
        lending.lend_as_file(lifelike.tournament, None)


@pytest.mark.parametrize(
    ("accounts", "gets_it"), [([True, False], 0), ([False], 0), ([False, False], None)]
)
def test_the_club_goes_to_the_installs_owner_or_its_only_account(trip, accounts, gets_it):
    link = trip.link()
    with trip.installs.on("bare"):
        users = [UserFactory(is_superuser=owns) for owns in accounts]
        call_command("take", link, stdout=io.StringIO())
        members = list(Membership.objects.values_list("user", "role"))
    assert members == ([] if gets_it is None else [(users[gets_it].pk, Role.OWNER)])


def test_the_command_and_the_page_say_which_codes_to_print_again(trip):
    trip.cup.play(1)
    trip.cup.draw()
    Hall.objects.create(tournament=trip.tournament, printed=["https://domino.example"])
    link = trip.link()
    with trip.on():
        call_command("take", link, stdout=(said := io.StringIO()))
        page = trip.browser().get(f"/t/{trip.cup.id}/desk/laptop/").text
        with pytest.raises(CommandError, match="used already"):
            call_command("take", link)
    for text in (said.getvalue(), page):
        assert "The poster" in text
        assert "sheets of round 2" in text
        assert "round 1" not in text


def test_by_file_there_and_back(trip, network):
    file, page = as_file(trip), f"/t/{trip.cup.id}/desk/laptop/"
    assert refused(trip.cup.enter(), 409)["run_on"] == "laptop"
    with trip.on() as cup:
        sent = trip.browser().post("/install/take/", {"file": SimpleUploadedFile("a", file)})
        assert sent.url == page
        assert cause_of(taking.take_from_file, io.BytesIO(file)) == "here-already"
        cup.play(2)
        assert trip.browser().get(f"{page}results.json").status_code == 409
        trip.browser().post(f"{page}give-back/", {"file": "1"})
        assert refused(cup.post("rounds"), 409)["run_on"] == "server"
        back = trip.browser().get(f"{page}results.json").getvalue()
        assert cause_of(taking.take_from_file, io.BytesIO(back)) == "wrong-way"

    def upload(data):
        return trip.browser().post(f"{page}upload/", {"file": SimpleUploadedFile("a", data)})

    assert "goes the other way" in upload(file).text
    assert upload(back).status_code == 302
    assert "given back already" in upload(back).text
    assert trip.is_in_step()
    assert not network.requests
    trip.send()
    assert (trip.state()["phase"], trip.cause()) == ("returned", None)


def test_a_file_saved_again_by_an_editor_opens(trip):
    saved = json.dumps(json.loads(as_file(trip)), indent=2, sort_keys=True).encode("utf-16")
    with trip.on():
        taking.take_from_file(io.BytesIO(saved))
    assert trip.is_in_step()


def test_a_damaged_file_or_a_clubs_brings_nothing(trip, club, monkeypatch):
    archive.write_club(club, export := io.BytesIO())
    file = as_file(trip)
    with pytest.raises(BadInput, match="one event"):
        archive.read_club(io.BytesIO(file), owner=None)
    with trip.on():
        broken = file.replace(b'"format": "swiss"', b'"format": "suizo"')
        for data in (b"", b"[]", file[:-40], broken, export.getvalue()):
            assert cause_of(taking.take_from_file, io.BytesIO(data)) == "damaged"
        monkeypatch.setattr(event_file, "MAX_BYTES", len(file) - 1)
        assert cause_of(taking.take_from_file, io.BytesIO(file)) == "too-large"
        assert [model.objects.count() for model in (Club, Player, Loan)] == [0, 0, 0]


def test_the_limit_is_the_one_that_its_refusal_states():
    assert f"{event_file.MAX_BYTES >> 20} MB" in CAUSES["too-large"]


def test_only_a_laptops_owner_is_offered_to_bring_an_event(client, owner, settings):
    def is_offered(user):
        client.force_login(user)
        return "Bring an event" in client.get("/").text

    assert (is_offered(owner), is_offered(UserFactory(is_superuser=True))) == (False, True)
    settings.PUBLIC_URL = "https://domino.example"
    assert not is_offered(UserFactory(is_superuser=True))
