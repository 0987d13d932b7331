from datetime import UTC, datetime
from unittest import mock

import pytest
from django.template import Context, Template
from django.urls import reverse

from scoring.access import club_for
from scoring.models import Change, Club, Role, Team
from tests.factories import ClubFactory, MembershipFactory, PlayerFactory, UserFactory

ESQUINA = {"name": "La Esquina", "time_zone": "America/New_York", "is_public": "on"}


def test_a_new_club_opens_on_its_two_next_steps(client, outsider):
    client.force_login(outsider)

    page = client.post("/clubs/new/", ESQUINA, follow=True)

    club = Club.objects.get(name="La Esquina", time_zone="America/New_York", is_public=True)
    assert reverse("game-new", args=[club.pk]) in page.text
    assert reverse("tournament-new", args=[club.pk]) in page.text


def test_a_renamed_club_shows_at_once_on_its_page_and_tells_its_tournaments(client, club, owner):
    client.force_login(owner)
    etag = client.get(club.get_absolute_url())["ETag"]

    with mock.patch("scoring.hosting.host.club_changed") as told:
        client.post(f"/clubs/{club.pk}/settings/", ESQUINA | {"name": "<b>Pepe</b>"})

    page = client.get(club.get_absolute_url(), headers={"If-None-Match": etag})
    assert "<h1>&lt;b&gt;Pepe&lt;/b&gt;</h1>" in page.text
    told.assert_called_once_with(club)


def test_a_club_made_private_is_hidden_from_all_but_members(client, club, owner, outsider):
    assert club.name in client.get("/").text
    client.force_login(owner)
    client.post(f"/clubs/{club.pk}/settings/", {"name": club.name, "time_zone": "UTC"})
    etag = client.get(club.get_absolute_url())["ETag"]

    for leave in (lambda: client.force_login(outsider), client.logout):
        leave()
        page = client.get(club.get_absolute_url(), headers={"If-None-Match": etag})
        assert page.status_code == 404
        assert club.pk not in client.get("/").text


def test_dates_show_in_the_clubs_zone(club, owner):
    club_for(owner, club.pk)
    late = Context({"at": datetime(2026, 1, 2, 3, 30, tzinfo=UTC)})

    assert Template("{{ at|date:'j H:i' }}").render(late) == "1 22:30"


@pytest.mark.parametrize(
    ("method", "path", "needs"),
    [
        ("get", "manage/", Role.VIEWER),
        ("get", "players/", Role.VIEWER),
        ("get", "teams/", Role.VIEWER),
        ("post", "players/", Role.SECRETARY),
        ("post", "teams/", Role.SECRETARY),
        ("post", "players/{player}/edit/", Role.SECRETARY),
        ("post", "teams/{team}/edit/", Role.SECRETARY),
        ("post", "settings/", Role.OWNER),
        ("post", "members/", Role.OWNER),
        ("post", "members/{member}/", Role.OWNER),
    ],
)
def test_each_page_needs_its_role(client, club, secretary, outsider, method, path, needs):
    ana, luis = PlayerFactory.create_batch(2, club=club)
    team = Team.objects.create(club=club, first=ana, second=luis)
    url = f"/clubs/{club.pk}/" + path.format(player=ana.pk, team=team.pk, member=secretary.pk)
    typed = {"name": "Eva", "delete": "", "remove": "", "role": Role.OWNER}
    visitors = [outsider, UserFactory(is_superuser=True)]
    visitors += [MembershipFactory(club=club, role=role).user for role in Role if role < needs]

    assert getattr(client, method)(url, typed).url.startswith("/login/")
    for visitor in visitors:
        client.force_login(visitor)
        assert getattr(client, method)(url, typed).status_code == 403
    assert not Change.objects.exists()
    client.force_login(MembershipFactory(club=club, role=needs).user)
    assert getattr(client, method)(url, typed).status_code in (200, 302, 409, 422)


def test_another_clubs_rows_cannot_be_reached_through_ones_own(client, club, owner, outsider):
    other = ClubFactory()
    ana, luis = PlayerFactory.create_batch(2, club=other)
    team = Team.objects.create(club=other, first=ana, second=luis)
    client.force_login(owner)

    for path in (f"players/{ana.pk}/edit/", f"teams/{team.pk}/edit/", f"members/{outsider.pk}/"):
        response = client.post(f"/clubs/{club.pk}/{path}", {"name": "Eva", "role": Role.VIEWER})
        assert response.status_code == 404


def test_the_owner_adds_a_member_by_username(client, club, owner):
    eva = UserFactory(username="eva")
    client.force_login(owner)
    url, role = f"/clubs/{club.pk}/members/", {"role": Role.ORGANIZER}

    assert "must sign up first" in client.post(url, role | {"username": "evita"}).text
    client.post(url, role | {"username": "EVA"})
    assert "already a member" in client.post(url, role | {"username": "eva"}).text

    assert club.memberships.get(user=eva).role == Role.ORGANIZER


def test_the_last_owner_leaves_only_after_naming_another(client, club, owner, secretary):
    client.force_login(owner)
    mine = f"/clubs/{club.pk}/members/{owner.pk}/"
    leave = {"role": Role.OWNER, "remove": ""}
    for attempt in (leave, {"role": Role.VIEWER}):
        assert "needs an owner" in client.post(mine, attempt, follow=True).text

    client.post(f"/clubs/{club.pk}/members/{secretary.pk}/", {"role": Role.OWNER})

    assert client.post(mine, leave).url == "/"
    assert [(m.user, m.role) for m in club.memberships.all()] == [(secretary, Role.OWNER)]


def test_a_member_number_too_large_for_the_database(client, club, owner):
    client.force_login(owner)

    response = client.post(f"/clubs/{club.pk}/members/{10**30}/", {"role": Role.VIEWER})

    assert response.status_code == 404
