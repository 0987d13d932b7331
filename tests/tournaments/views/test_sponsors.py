import io

import pytest

from scoring.models import Logo
from scoring.services.face import change_face
from tests.pictures import a_picture
from tournaments.exports.archive import read_club, write_club
from tournaments.models import Sponsor, Tournament
from tournaments.services.club.deleting import delete_club
from tournaments.services.event.settings import delete_tournament


@pytest.fixture
def cup(event):
    return Tournament.objects.get(pk=event(4, "round-robin").id)


@pytest.fixture
def send(client, owner, cup):
    client.force_login(owner)
    return lambda **values: client.post(f"/t/{cup.pk}/desk/sponsors/", values, follow=True)


def test_a_sponsor_shows_on_the_events_page_until_it_is_removed(client, cup, send):
    about = f"/t/{cup.pk}/about/"
    assert "/logos/" not in client.get(about).text
    assert "New sponsor: Ron &amp; Son." in send(name="Ron & Son", logo=a_picture()).text
    logo = Logo.objects.get()
    assert f'src="/logos/{logo.pk}.png" alt="Ron &amp; Son"' in " ".join(
        client.get(about).text.split()
    )
    send(remove=logo.pk)
    assert "/logos/" not in client.get(about).text
    assert not Logo.objects.exists()


def test_a_seventh_has_no_room(send):
    pages = [send(name=f"Ron {number}", logo=a_picture()) for number in range(7)]
    assert [page.status_code for page in pages] == [200] * 6 + [422]
    assert "There is room for 6 sponsors." in pages[-1].text
    assert "Ron 6" in pages[-1].text
    assert Logo.objects.count() == 6


def test_a_sponsors_page_cannot_remove_the_clubs_logo(club, owner, send):
    change_face(club=club, user=owner, colour="", logo=a_picture(), without_logo=False)
    assert send(remove=club.logo_id).status_code == 404
    assert Logo.objects.count() == 1


def test_logos_go_with_their_tournament(cup, owner, send):
    send(name="Ron", logo=a_picture())
    delete_tournament(cup, owner)
    assert not Logo.objects.exists()


def test_logos_and_the_colour_travel_in_the_clubs_export(club, owner, send):
    change_face(club=club, user=owner, colour="#1f4e9c", logo=a_picture(), without_logo=False)
    send(name="Ron", logo=a_picture(format="JPEG"))
    before = bytes(club.logo.png), bytes(Sponsor.objects.get().logo.png)
    write_club(club, file := io.BytesIO())
    delete_club(club=club, name=club.name)
    assert not Logo.objects.exists()
    back = read_club(io.BytesIO(file.getvalue()), owner=owner)
    assert (bytes(back.logo.png), bytes(Sponsor.objects.get(name="Ron").logo.png)) == before
    assert back.colour == "#1f4e9c"
