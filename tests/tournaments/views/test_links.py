"""A link is given only if it can work for whoever gets it."""

import re

import pytest
from django.test import Client

from scoring.models import Role
from scoring.views.links import reach_of
from tests.answers import secret_on, told
from tournaments.install import addresses
from tournaments.models import Announcement, Hall

LAPTOP, WIFI, PUBLIC = "127.0.0.1:8000", "http://192.168.1.20:8000", "https://domino.example.org"
UNREACHABLE, ONLY_WIFI, PRIVATE = "Phones cannot reach this", "works only on th", "club is private"
# Under a tournament's address. Files have no room for a reason.
PAGES = ["share/", "screen/", "desk/hall/", "desk/print/poster/"]
FILES = ["standings.txt", "event.ics"]


@pytest.fixture
def cup(event):
    return event(4, "knockout")


@pytest.fixture
def laptop(owner):
    type(owner).objects.update(is_superuser=True)
    (browser := Client(headers={"Host": LAPTOP})).force_login(owner)
    return browser


@pytest.fixture
def read(laptop, cup):
    def text_of(path):
        response = laptop.get(f"/t/{cup.id}/{path}")
        assert response.status_code == 200
        # A calendar file folds long lines.
        return response.getvalue().decode().replace("\r\n ", "")

    return text_of


@pytest.fixture
def let_phones_in(monkeypatch):
    return lambda: monkeypatch.setenv(addresses.LISTENING, WIFI)


def set_privacy(browser, club, **public):
    typed = {"name": club.name, "time_zone": club.time_zone, **public}
    return told(browser.post(f"/clubs/{club.pk}/settings/", typed, follow=True))


@pytest.mark.parametrize(
    ("reach", "hosts"),
    [
        ("computer", "localhost a.localhost 127.0.0.2 0.0.0.0 [::1] [::ffff:127.0.0.1]"),
        ("wifi", "192.168.1.7 10.0.0.5 169.254.1.1 100.64.0.1 [fd00::1] laptop laptop.local"),
        ("anywhere", "domino.example.org localhost.example.org 8.8.8.8"),
    ],
)
def test_how_far_an_address_reaches(reach, hosts):
    assert {reach_of(f"http://{host}:8000") for host in hosts.split()} == {reach}


@pytest.mark.parametrize("path", PAGES + FILES)
def test_an_events_link_follows_the_network_and_the_clubs_privacy(
    read, path, laptop, club, settings, let_phones_in
):
    def assert_withheld(reason):
        text = read(path)
        assert not re.search(r'https?://(?!www.w3.org)|class="qr"', text)
        assert path in FILES or reason in text

    assert_withheld(UNREACHABLE)

    let_phones_in()
    assert f"{WIFI}/" in (text := read(path))
    assert ONLY_WIFI in text
    assert LAPTOP not in text

    settings.PUBLIC_URL = PUBLIC
    assert f"{PUBLIC}/" in (text := read(path))
    assert ONLY_WIFI not in text

    set_privacy(laptop, club)
    assert_withheld(PRIVATE)


def test_the_page_to_share_is_the_same_for_every_visitor(read, cup, settings, let_phones_in):
    settings.HAS_OWN_WINDOW = True
    assert f'href="/t/{cup.id}/share/"' in read("desk/registrations/")
    assert "/install/" not in read("share/")
    let_phones_in()

    assert f'value="{WIFI}/t/{cup.id}/about/"' in read("share/")
    assert Client(headers={"Host": LAPTOP}).get(f"/t/{cup.id}/share/").text == read("share/")


def test_a_preview_has_a_picture_only_where_a_chat_can_fetch_it(read, cup, client):
    assert "og:image" not in read("")
    assert 'content="http://testserver/t/' in client.get(f"/t/{cup.id}/").text


def test_sheets_have_codes_once_phones_can_come_even_in_a_private_club(
    read, cup, laptop, club, let_phones_in
):
    cup.draw()
    set_privacy(laptop, club)
    assert UNREACHABLE in (sheets := read("desk/print/sheets/"))
    assert 'class="qr"' not in sheets
    assert not Hall.objects.exclude(printed=[])

    let_phones_in()

    assert read("desk/print/sheets/").count('class="qr"') == 2
    assert Hall.objects.get().printed == [WIFI]


@pytest.mark.parametrize("what", ["invitation", "password"])
def test_a_secret_link_for_this_computer_alone_says_so_before_and_after(
    laptop, club, owner, let_phones_in, what
):
    url = f"/clubs/{club.pk}/invite/" if what == "invitation" else "/install/password/"
    typed = {"role": Role.VIEWER, "username": owner.username}
    assert "works only on it" in laptop.get(url).text
    assert "works only on it" in (made := laptop.post(url, typed)).text
    assert secret_on(made).startswith(f"http://{LAPTOP}/")
    assert Client().get(secret_on(made), follow=True).status_code == 200

    let_phones_in()

    assert secret_on(made := laptop.post(url, typed)).startswith(f"{WIFI}/")
    assert ONLY_WIFI in made.text


def test_the_remedy_suits_how_the_server_was_started(read, settings):
    assert "--lan" in read("desk/print/poster/")
    settings.HAS_OWN_WINDOW = True
    assert 'href="/install/"' in read("desk/print/poster/")


def test_a_quick_game_has_a_link_once_phones_can_come(laptop, let_phones_in):
    game = laptop.post("/games/quick/", {"rules": "cuban"}).url
    assert UNREACHABLE in (pad := laptop.get(game).text)
    assert LAPTOP not in pad

    let_phones_in()

    assert f'value="{WIFI}{game}"' in laptop.get(game).text


def test_a_registration_made_on_the_laptop_gets_the_phones_address(laptop, cup, let_phones_in):
    Announcement.objects.create(tournament_id=cup.id, takes_registrations=True)
    typed = {"first": "Zoila", "second": "Gael", "contact": "555-0100", "link": "a" * 20}
    own = laptop.post(f"/t/{cup.id}/register/", typed).url
    assert "works only on it" in laptop.get(own).text

    let_phones_in()

    assert f'value="{WIFI}{own}"' in laptop.get(own).text


def test_making_a_club_private_says_which_links_stop(laptop, club):
    [(_level, words)] = set_privacy(laptop, club)
    assert "now open only for members" in words
    assert set_privacy(laptop, club) == [("info", "There was nothing new to save.")]
    assert club.changes.filter(action="club-changed").count() == 1
    assert "now public" in set_privacy(laptop, club, is_public="on")[0][1]
