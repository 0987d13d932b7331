"""Results on their way home, over a connection that loses, repeats and reorders."""

import datetime
import gzip
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from hypothesis import given
from hypothesis import strategies as st

from scoring.models import Change, Game
from tests.tournaments.event import ok, refused
from tests.tournaments.handover.installs import contents, restore
from tournaments.exports import event_file
from tournaments.exports.differences import difference, mark_of, patched
from tournaments.models import Photo, Round, Tournament
from tournaments.services.handover import sender

LINES = st.lists(st.sampled_from(["", "a", "b", "ñ\r", "[1],"])).map("\n".join).map(str.encode)


@given(LINES, LINES)
def test_a_difference_gives_back_the_snapshot(old, new):
    assert patched(old, difference(old, new), 10**6) == new


def test_a_small_difference_cannot_make_a_huge_snapshot():
    assert len(patched(b"x" * 1000, [(0, 1)] * 10**5, 5000)) < 7000


def play(trip, laptop="laptop"):
    with trip.on(laptop) as cup:
        cup.play(1)


def test_the_public_pages_follow_and_say_how_fresh_they_are(away, client, monkeypatch):
    with away.on() as cup:
        rows = cup.rows()
    assert away.cup.rows() == rows
    pages = [f"/t/{cup.id}/{page}" for page in ("", "rounds/", "screen/", f"players/{cup.ids[1]}/")]
    assert all("from the hall: just now" in client.get(page).text for page in pages)
    later = timezone.now() + datetime.timedelta(minutes=12)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert all("from the hall: 12 minutes ago" in client.get(page).text for page in pages)
    away.send(after=sender.QUIET)
    assert away.network.last_slip()["steps"] is None
    assert all("from the hall: just now" in client.get(page).text for page in pages)


def test_the_desk_says_when_it_last_got_through_and_hears_of_a_cut(away, network):
    desk = f"/t/{away.cup.id}/desk/"
    with away.on():
        page = away.browser().get(desk)
        live = f"{desk}live/?since={page.context['state']['stamp']}"
        assert "The server has everything" in page.text
        assert away.browser().get(live).status_code == 204
    through, network.fault = away.state()["through_at"], "offline"
    away.send()
    with away.on():
        assert "no connection to the server" in away.browser().get(live).text
    assert not away.state()["has_unsent"]
    play(away)
    with away.on():
        assert "Changes are waiting" in away.browser().get(live).text
    assert away.state()["through_at"] == through
    network.fault = None
    away.send()
    assert not away.state()["has_unsent"]


@pytest.mark.parametrize("fault", ["offline", "request", "answer"])
@pytest.mark.parametrize("restarts", [False, True])
def test_a_cut_loses_and_doubles_nothing(away, network, fault, restarts):
    network.fault = fault
    for _ in range(2):
        play(away)
        away.send()
    assert away.cause() == "unreachable"
    network.fault = None
    if restarts:
        away.senders.clear()
    away.send()
    assert (away.is_in_step(), away.cause()) == (True, None)


def test_old_snapshots_that_come_again_or_late_change_nothing(away, network):
    network.fault = "request"
    play(away)
    away.send()
    network.fault = None
    play(away)
    away.send()
    for sent in reversed(network.requests):
        network.deliver(*sent)
        assert away.is_in_step()
    away.give_back()
    away.cup.play(1)
    after = away.tables("server")
    for sent in network.requests:
        network.deliver(*sent)
    assert (away.tables("server"), away.state("server")["phase"]) == (after, "here")


def test_one_that_seemed_lost_may_arrive_just_before_the_next(away, network):
    network.fault = "request"
    play(away)
    away.send()
    late = network.requests[-1]
    play(away)
    away.send()
    ok(network.deliver(*late))
    network.fault = None
    away.send()
    assert (away.is_in_step(), away.cause()) == (True, None)


def test_corrections_and_rounds_taken_back_reach_the_server(away):
    with away.on() as cup:
        game = cup.draw()["matches"][0]["games"][0]
        for points in (30, 40, 50):
            ok(cup.api.post(f"games/{game}/hands", {"winner": 1, "points": points}))
        away.send()
        with away.on("server"):
            Photo.objects.create(match=Round.objects.last().matches.first(), jpeg=b"")
        ok(cup.api.delete(f"games/{game}/hands/1"))
        cup.beat(*reversed(cup.pairs(1)[0]), reason="Misread")
        away.send()
        assert away.is_in_step()
        ok(cup.api.delete(f"{cup.url}/rounds/2?reason=Wrong"))
    away.send()
    assert away.is_in_step()
    assert (Game.objects.count(), Photo.objects.count()) == (3, 0)


def test_one_result_costs_few_bytes_and_rewrites_few_rows(away, network):
    with away.on() as cup:
        cup.draw()
        away.send()
        cup.beat(*cup.pairs()[0])
    ids = [list(model.objects.values_list("pk", flat=True)) for model in (Round, Change)]
    network.fault = "request"
    away.send()
    assert len(network.requests[-1][1]) < 1200
    with CaptureQueriesContext(connection) as queries:
        ok(network.deliver(*network.requests[-1]))
    deleted = {q["sql"].split('"')[1] for q in queries if q["sql"].startswith("DELETE")}
    assert deleted == {"scoring_game", "tournaments_match"}
    assert ids == [list(Round.objects.values_list("pk", flat=True)), ids[1]]
    assert set(ids[1]) < set(Change.objects.values_list("pk", flat=True))


def test_it_is_quiet_between_results_and_offline_makes_no_snapshot(away, network, monkeypatch):
    count = len(network.requests)
    away.send(after=sender.QUIET - 1)
    assert len(network.requests) == count
    network.fault = "offline"
    away.send()
    play(away)
    monkeypatch.setattr(event_file, "write_snapshot", None)
    away.send()
    assert away.cause() == "unreachable"


def test_a_connection_that_always_fails_cannot_use_up_a_phones_data(away, network, monkeypatch):
    monkeypatch.setattr(sender, "ALLOWANCE", 20_000)
    monkeypatch.setattr(sender, "BYTES_A_SECOND", 10)
    play(away)
    network.fault, [mine] = "request", away.senders.values()
    before = mine.line.bytes_sent
    with away.on():
        for _ in range(100):
            away.send(after=10)
    assert 20_000 < mine.line.bytes_sent - before < 20_000 + 1000 * 10 + 6000


def test_a_laptop_restored_from_an_older_backup_is_refused_however_far_it_plays(away):
    with away.on():
        backup = contents()
    play(away)
    away.send()
    servers = away.tables("server")
    with away.on():
        restore(backup)
    for _ in range(3):
        play(away)
        away.send()
        assert (away.cause(), away.tables("server")) == ("older", servers)
    page = f"/t/{away.cup.id}/desk/laptop/"
    with away.on():
        away.browser().post(f"{page}give-back/", {"file": "1"})
        file = away.browser().get(f"{page}results.json").getvalue()
    asked = away.browser().post(f"{page}upload/", {"file": SimpleUploadedFile("a", file)})
    assert "older backup" in asked.text
    assert 'type="checkbox" name="even_older"' in asked.text
    assert away.tables("server") == servers
    agreed = {"file": SimpleUploadedFile("a", file), "even_older": "on"}
    away.browser().post(f"{page}upload/", agreed)
    assert away.is_in_step()


@pytest.mark.parametrize("rounds_since", [0, 1])
def test_a_laptop_restored_to_before_it_gave_back_stops(away, rounds_since):
    with away.on():
        backup = contents()
    for _ in range(rounds_since):
        play(away)
    away.give_back()
    with away.on():
        restore(backup)
    away.senders.clear()
    away.send()
    assert (away.state()["phase"], away.cause()) == ("returned", "given-back")


def test_a_server_restored_from_an_older_backup_catches_up(away):
    backup = contents()
    for _ in range(2):
        play(away)
        away.send()
    restore(backup)
    away.send()
    away.send()
    assert (away.is_in_step(), away.cause()) == (True, None)


def test_a_newer_laptop_waits_for_the_server_and_an_older_one_is_read(away, network):
    play(away)
    network.fault = "request"
    away.send()
    assert forged(network, edition=2)["cause"] == "upgrade-server"
    assert forged(network, edition=0) is None
    assert away.is_in_step()


def forged(network, tables=None, key=None, **changes):
    """The last request again, altered. Answers the error, if any."""
    url, _body, authorization = network.requests[-1]
    slip = network.last_slip() | {"number": 99} | changes
    if tables:
        text = json.dumps({"format": "doblenueve-club", "version": 2, "tables": tables})
        slip |= {"base": "", "steps": [text], "mark": mark_of(text.encode())}
    answer = network.deliver(url, gzip.compress(json.dumps(slip).encode()), key or authorization)
    return None if answer.status_code == 200 else refused(answer, 409)


def put(tables, name, field, value):
    tables[name]["rows"][0][tables[name]["fields"].index(field)] = value


def test_a_key_writes_its_own_event_and_nothing_else(away, network, event, club, outsider):
    other = event(4, "knockout")
    other.play(1)
    their_game = other.round(1)["matches"][0]["games"][0]
    stranger = outsider.memberships.get().club.players.create(name="Zoe", key="zoe")
    ours, before = away.tables("server"), contents()
    mine, away.cup.id = away.cup.id, other.id
    theirs, away.cup.id = away.tables("server"), mine
    assert forged(network, theirs)["cause"] == "other-event"
    assert forged(network, ours, key="Bearer abc")["cause"] == "key-unknown"
    assert forged(network, ours | {"seasons": {"fields": [], "rows": []}})["cause"] == "other-event"
    for name, field, value in [
        ("games", "host", ""),
        ("games", "night", "abc"),
        ("history", "host", other.id),
        ("history", "action", "players-merged"),
        ("history", "game", their_game),
        ("tournaments", "club", stranger.club_id),
        ("matches", "tournament", other.id),
        ("seats", "player", stranger.pk),
        ("stages", "options", {"format": "none"}),
        ("games", "played_at", "yesterday"),
        ("entrants", "name", "x" * 300),
    ]:
        put(tables := json.loads(json.dumps(ours)), name, field, value)
        assert forged(network, tables)["cause"] in ("other-event", "damaged"), (name, field)
    for old, new in [
        (ours["games"]["rows"][0][0], their_game),
        (ours["games"]["rows"][0][0], "a/b"),
        (ours["players"]["rows"][0][0], stranger.pk),
    ]:
        tables = json.loads(json.dumps(ours).replace(old, new))
        assert forged(network, tables)["cause"] == "damaged"
    assert contents() == before
    put(ours, "tournaments", "name", "Otra")
    put(ours, "players", "name", "Otro")
    assert forged(network, ours) is None
    assert Tournament.objects.get(pk=mine).name == "Otra"
    assert not club.players.filter(name="Otro").exists()


def test_what_is_damaged_or_too_large_is_refused_with_its_cause(away, network, monkeypatch):
    url, body, key = network.requests[-1]
    for data in (b"", b"{}", body[:-9], gzip.compress(b"[]"), gzip.compress(b'{"id": 1}')):
        assert refused(network.deliver(url, data, key), 409)["cause"] == "damaged"
    assert forged(network, mark="0")["cause"] == "damaged"
    assert forged(network, base="0")["cause"] == "no-base"
    bomb = gzip.compress(bytes(2 * event_file.MAX_BYTES), 1)
    assert refused(network.deliver(url, bomb, key), 409)["cause"] == "too-large"
    monkeypatch.setattr(event_file, "MAX_BYTES", 1000)
    assert forged(network)["cause"] == "too-large"
