import errno
import http.client
import io
from tempfile import SpooledTemporaryFile
from unittest import mock
from urllib.parse import urlencode

import pytest
from django.test import RequestFactory
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from scoring.models import Player
from tests.computer import wait_until
from tests.site import cookie_of
from tournaments.project.front import asking

TOKEN = "t" * 32
# Its first half would be enough to add a player.
FORM = urlencode({"csrfmiddlewaretoken": TOKEN, "name": "Ana", "more": "x" * 1400}).encode()


@pytest.fixture
def cookie(owner):
    return f"{cookie_of(owner)}; csrftoken={TOKEN}"


@pytest.fixture
def head(site, club, cookie):
    """Of a form that adds a player, but for its length."""
    return (
        f"POST /clubs/{club.pk}/players/ HTTP/1.1\r\nHost: localhost\r\nCookie: {cookie}\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n"
    ).encode()


def sized(length):
    return b"Content-Length: %d\r\n\r\n" % length


def chunk(part):
    return b"%x\r\n%s\r\n" % (len(part), part)


CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n"
WHOLE = {"sized": sized(len(FORM)) + FORM, "chunked": CHUNKED + chunk(FORM) + chunk(b"")}
HALF = {"sized": sized(len(FORM)) + FORM[:700], "chunked": CHUNKED + chunk(FORM[:700])}


def answer_on(connection):
    (response := http.client.HTTPResponse(connection)).begin()
    return response.status, response.read().decode()


@pytest.mark.parametrize("way", WHOLE)
def test_a_form_that_is_cut_halfway_saves_nobody(site, wire, head, in_django, way):
    wire(head + HALF[way]).close()
    wait_until(lambda: in_django and not site.inside)
    assert not Player.objects.exists()

    assert answer_on(wire(head + WHOLE[way]))[0] == 302
    assert Player.objects.count() == 1


def test_nor_does_it_under_another_server(transactional_db, club, cookie):
    from tournaments.project.wsgi import application

    url, kind = f"/clubs/{club.pk}/players/", "application/x-www-form-urlencoded"
    for sent, status, saved in ((FORM[:700], "408", 0), (FORM, "302", 1)):
        environ = RequestFactory().post(url, FORM, kind, HTTP_COOKIE=cookie).environ
        application(environ | {"wsgi.input": io.BytesIO(sent)}, start := mock.Mock()).close()
        assert (start.call_args[0][0][:3], Player.objects.count()) == (status, saved)


@pytest.mark.parametrize("way", HALF)
def test_a_stalled_sender_is_dropped_and_told_why(wire, head, monkeypatch, way):
    monkeypatch.setattr(asking, "STALL", 0.2)

    status, text = answer_on(wire(head + HALF[way]))

    assert status == 408
    assert "nothing was saved" in text
    assert not Player.objects.exists()


def test_too_much_is_refused_before_it_is_sent(wire, head):
    status, text = answer_on(wire(head + sized(3 * 2**20)))
    assert (status, "the limit is 2 MB" in text) == (413, True)


def test_too_much_in_chunks_is_refused_without_waiting_for_its_end(wire, head):
    assert answer_on(wire(head + CHUNKED + chunk(b"x" * (2 * 2**20 + 1))))[0] == 413


def test_a_large_file_is_read_only_from_one_who_may_send_it(site, club, cookie, ask, wire):
    url = f"/clubs/{club.pk}/files/"
    form = {"csrfmiddlewaretoken": TOKEN, "file": io.BytesIO(b"Nombre\n" + b"\n" * 2**21 + b"Ana")}
    form["file"].name = "socios.csv"
    body, kind = encode_multipart(BOUNDARY, form), MULTIPART_CONTENT

    stranger = wire(f"POST {url} HTTP/1.1\r\nHost: localhost\r\n".encode() + sized(len(body)))
    assert answer_on(stranger)[0] == 413
    assert ask(url, "POST", body, Cookie=cookie, Content_Type=kind).status_code in (302, 422)


def test_with_no_room_for_a_body_it_says_that_the_disk_is_full(wire, head):
    with mock.patch.object(SpooledTemporaryFile, "write", side_effect=OSError(errno.ENOSPC, "")):
        status, text = answer_on(wire(head + WHOLE["sized"]))
    assert (status, "is full" in text) == (507, True)
