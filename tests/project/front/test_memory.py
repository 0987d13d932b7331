"""The tests write from their own connection, as another worker or server would."""

import gzip
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from scoring.models import Player
from scoring.services.players import rename_player
from scoring.services.vocabulary import choose_words
from scoring.services.writing import writing
from scoring.wording.vocabulary import OTHER_WORD
from tests.site import cookie_of
from tests.tournaments.event import ok
from tournaments.models import Night
from tournaments.project.front import pages, watcher


def make_private(club):
    with writing(club):
        club.is_public = False
        club.save()


def page_of(cup, seed):
    return f"/t/{cup.id}/players/{Player.objects.get(name=f'P{seed}a').pk}/"


def test_an_unchanged_page_comes_from_memory_and_a_change_shows_at_once(cup, ask, in_django):
    url = f"/t/{cup.id}/"
    first, again = ask(url), ask(url)
    assert (again.content, again.headers["ETag"]) == (first.content, first.headers["ETag"])
    assert again.headers["Content-Security-Policy"]
    assert ask(url, If_None_Match=first.headers["ETag"]).status_code == 304
    assert ask(url, "HEAD").content == b""
    assert in_django == [url]

    cup.beat(*cup.pairs()[0], 200, 143)

    assert b"+57" in ask(url, If_None_Match=first.headers["ETag"]).content


def test_it_goes_on_when_the_watchers_connection_is_lost(cup, site, ask, in_django):
    url = f"/t/{cup.id}/"
    ask(url), ask(url)
    site.front.watcher.thread.submit(lambda: connection.connection.close()).result()

    assert [ask(url).status_code for _ in range(3)] == [200] * 3
    assert in_django == [url] * 2


def test_each_language_host_sorting_and_encoding_has_its_own_copy(cup, ask, settings):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "club.example"]
    url = f"/t/{cup.id}/"
    for _from_memory in range(2):
        assert "Clasificación" in ask(url, Accept_Language="es").content.decode()
        assert b"Standings" in ask(url, Accept_Language="es", Cookie="django_language=en").content
        assert b"//club.example/t/" in ask(url, Host="club.example").content
        assert ask(url, Host="elsewhere.example").status_code == 400
        assert ask(f"{url}?sort=-name").content != ask(url).content
        assert gzip.decompress(ask(url, Accept_Encoding="gzip").content) == ask(url).content


def test_an_odd_request_cannot_choose_what_others_are_given(cup, ask, wire):
    url, languages = f"/t/{cup.id}/", "Accept-Language: en\r\nAccept-Language: es"
    assert wire(f"GET {url} HTTP/1.1\r\nHost: localhost\r\n{languages}\r\n\r\n".encode()).recv(99)

    assert ask(url, Host="localhost", Accept_Language="es").headers["Content-Language"] == "es"


def test_a_page_known_only_by_its_etag_is_fetched_for_one_who_lacks_it(cup, ask, client):
    url = f"/t/{cup.id}/"
    etag = client.get(url, headers={"Host": "localhost"})["ETag"]

    assert ask(url, Host="localhost", If_None_Match=etag).status_code == 304
    assert b"E1" in ask(url, Host="localhost").content


def test_no_page_of_a_private_club_reaches_a_stranger(cup, club, owner, ask):
    game = cup.round()["matches"][0]["games"][0]
    urls = [f"/t/{cup.id}/{path}" for path in ("", "rounds/", "screen/", "standings.txt")]
    urls += [page_of(cup, 1), f"/games/{game}/", f"/clubs/{club.pk}/", f"/clubs/{club.pk}/records/"]
    etags = {url: ask(url).headers["ETag"] for url in urls}

    make_private(club)

    for url in urls:
        assert ask(url, X_Refresh="1").status_code == 404
        assert ask(url, Cookie=cookie_of(owner)).status_code == 200
        assert ask(url).status_code == 404
        assert ask(url, If_None_Match=etags[url], Prefer="wait=25").status_code == 404


def test_a_page_that_differs_for_a_scorer_is_not_shared_with_her(cup, club, secretary, ask):
    for url in (f"/games/{cup.round()['matches'][0]['games'][0]}/", f"/clubs/{club.pk}/games/"):
        assert b"live.js" in ask(url).content
        assert b"live.js" not in ask(url, Cookie=cookie_of(secretary)).content


def test_a_waiting_phone_is_given_the_new_page_as_django_would_give_it(cup, ask, wait, in_django):
    url, headers = page_of(cup, 1), {"Accept_Language": "es", "Accept_Encoding": "gzip"}
    phone = wait(url, **headers)
    cup.beat(1, next(b if a == 1 else a for a, b in cup.pairs() if 1 in (a, b)), 200, 143)

    woken = phone.result()
    assert in_django == [url]
    usual = ask(f"{url}?again", **headers)

    assert "200–143" in gzip.decompress(woken.content).decode()
    assert woken.content == usual.content
    assert set(woken.headers.items()) ^ set(usual.headers.items()) <= {
        ("preference-applied", "wait=25"),
        ("date", woken.headers["Date"]),
        ("date", usual.headers["Date"]),
    }


def test_a_waiting_phone_takes_up_the_clubs_new_words(cup, club, owner, ask, wait):
    cup.beat(1, next(b if a == 1 else a for a, b in cup.pairs() if 1 in (a, b)), 200, 0)
    assert b"Pollona" in ask(page_of(cup, 1), Accept_Language="es").content
    phone = wait(page_of(cup, 1), Accept_Language="es")

    choose_words(club=club, user=owner, **OTHER_WORD)

    assert b"Zapato" in phone.result().content


def test_a_hand_wakes_its_own_table_alone(cup, api, wait):
    (first, _), (other, _) = cup.pairs()
    here, there, standings = map(wait, (page_of(cup, first), page_of(cup, other), f"/t/{cup.id}/"))

    ok(
        api.post(
            f"games/{cup.round()['matches'][0]['games'][0]}/hands", {"winner": 1, "points": 37}
        )
    )

    assert "37–0" in here.result().content.decode()
    assert not there.done()
    assert not standings.done()


def test_many_who_wait_for_one_page_cost_django_one_request(cup, club, owner, wait, in_django):
    phones = [wait(f"/t/{cup.id}/players/") for _ in range(10)]
    in_django.clear()

    ana = Player.objects.get(name="P1a")
    rename_player(club=club, user=owner, player_id=ana.pk, name="Ana María", nickname="")

    assert all("Ana María" in phone.result().content.decode() for phone in phones)
    assert len(in_django) == 1


def test_a_wait_ends_in_304_and_with_no_room_to_wait_phones_poll(cup, ask, monkeypatch):
    url = f"/t/{cup.id}/"
    etag = ask(url).headers["ETag"]
    ended = ask(url, If_None_Match=etag, Prefer="wait=1")
    assert (ended.status_code, ended.headers["Preference-Applied"]) == (304, "wait=1")

    monkeypatch.setattr(watcher, "MOST_WAITING", 0)
    refused = ask(url, If_None_Match=etag, Prefer="wait=25")
    assert (refused.status_code, refused.headers["Preference-Applied"]) == (304, None)


def test_one_who_begins_to_wait_for_an_outdated_page_is_told_at_once(cup, ask, wait):
    url = f"/t/{cup.id}/rounds/"
    etag, other = ask(url).headers["ETag"], wait(f"/t/{cup.id}/")
    cup.beat(*cup.pairs()[0], 200, 143)
    other.result()
    wait(f"/t/{cup.id}/")

    assert ask(url, If_None_Match=etag, Prefer="wait=25").status_code == 200


@pytest.mark.parametrize("page", ["", "own"])
def test_a_stranger_who_waits_is_turned_away_when_the_club_goes_private(cup, club, wait, page):
    phone = wait(page_of(cup, 1) if page else f"/t/{cup.id}/")
    make_private(club)
    assert phone.result().status_code == 404


def test_a_member_of_a_private_club_is_woken_too(cup, club, owner, wait):
    make_private(club)
    phone = wait(f"/t/{cup.id}/", Cookie=cookie_of(owner))
    cup.beat(*cup.pairs()[0], 200, 143)
    assert b"+57" in phone.result().content


def test_a_page_that_changes_with_the_time_alone_does_so_within_the_minute(site, club, ask):
    now = timezone.now()
    night = Night.objects.create(
        club=club, day=club.day_of(), started_at=now, ends_at=now + timedelta(hours=1), rules={}
    )
    url = night.get_absolute_url()
    etags = {ask(url).headers["ETag"], ask(url).headers["ETag"]}
    later = now + timedelta(hours=2)

    with (
        mock.patch.object(timezone, "now", return_value=later),
        mock.patch.object(pages, "time", mock.Mock(time=later.timestamp)),
    ):
        assert ask(url).headers["ETag"] not in etags
