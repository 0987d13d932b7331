import re

import pytest
from django.test import Client

from scoring.models import Install, Invitation, Role
from scoring.services.clubs import change_role
from tests.answers import secret_on, told, whole_database
from tests.factories import PASSWORD, PlayerFactory
from tournaments.services.club.anonymity import anonymize_player


@pytest.fixture
def invite(client, club, owner):
    client.force_login(owner)

    def make(role=Role.ORGANIZER, **more):
        return secret_on(client.post(f"/clubs/{club.pk}/invite/", {"role": role, **more}))

    return make


def browser_of(user):
    (browser := Client()).force_login(user)
    return browser


def roles_in(club):
    return dict(club.memberships.values_list("user__username", "role"))


def listed(client, club, page="members"):
    text = client.get(f"/clubs/{club.pk}/{page}/").text.partition('id="invitations"')[2]
    return [" ".join(row.split()) for row in re.findall(r"<strong>(.*?)</strong>", text, re.S)]


def test_it_makes_one_account_even_with_sign_up_closed_and_says_so(club, owner, invite):
    Install.objects.create(pk=1, open_signup=False)
    link, typed = invite(), {"password": PASSWORD, "again": PASSWORD}

    joined = Client().post(link, typed | {"username": "ana"}, follow=True)

    words = f"Your account “ana” was created. You have joined {club}, as: Organizer."
    assert told(joined) == [("success", words)]
    assert Client().post(link, typed | {"username": "eva"}).status_code == 404
    assert roles_in(club) == {owner.username: Role.OWNER, "ana": Role.ORGANIZER}


@pytest.mark.parametrize(
    ("role", "words"),
    [
        (Role.VIEWER, "is still: Secretary"),
        (Role.SECRETARY, "is still: Secretary"),
        (Role.ORGANIZER, "is now: Organizer"),
    ],
)
def test_a_member_who_accepts_it_cannot_come_back_by_it(
    club, owner, secretary, invite, role, words
):
    link, browser = invite(role), browser_of(secretary)
    assert words in browser.post(link, follow=True).text
    assert roles_in(club)[secretary.username] == max(role, Role.SECRETARY)
    change_role(club=club, user=owner, member_id=secretary.pk, role=None)

    assert browser.post(link).status_code == 404
    assert secretary.username not in roles_in(club)


def test_an_owner_who_looks_is_told_what_accepting_does_and_spends_nothing(
    client, invite, outsider
):
    page = client.get(link := invite()).text

    assert "Accepting changes nothing for you, and uses up the link." in page
    assert "Join the club" not in page
    assert "You have joined" in browser_of(outsider).post(link, follow=True).text


@pytest.mark.parametrize("page", ["members", "invite"])
def test_open_ones_are_listed_and_told_apart(client, club, invite, page):
    old = invite(guest="Old")
    invite(guest="<b>Ana")
    invite(Role.VIEWER)
    Invitation.objects.filter(pk=Invitation.objects.first().pk).update(
        expires_at="2020-01-01T00:00Z"
    )

    assert listed(client, club, page) == ["&lt;b&gt;Ana · Organizer", "Viewer"]
    assert Client().get(old).status_code == 404


def test_one_whose_history_does_not_name_it_is_listed_too(client, club, invite):
    invite(guest="Ana")
    club.changes.update(values={"role": Role.ORGANIZER}, reason="")

    assert listed(client, club) == ["Organizer"]


def test_withdrawing_says_which_and_is_in_the_history_once(client, club, invite):
    link, members = invite(guest="Ana"), f"/clubs/{club.pk}/members/"
    url = f"/clubs/{club.pk}/invite/{Invitation.objects.get().pk}/revoke/"

    first, second = (
        client.post(url, follow=True, headers={"Referer": f"http://testserver{members}"})
        for _ in range(2)
    )

    assert first.redirect_chain == [(members, 302)]
    assert "was withdrawn (Ana, Organizer)" in first.text
    assert [level for level, _words in told(second)] == ["error"]
    assert Client().get(link).status_code == 404
    assert client.get(f"/clubs/{club.pk}/history/").text.count("An invitation was withdrawn") == 1


def test_a_repeat_makes_no_second_one_and_the_secret_is_stored_nowhere(client, club, invite):
    secret = invite(form_key="k").split("/")[-2]

    sent = {"role": Role.ORGANIZER, "form_key": "k"}
    again = client.post(f"/clubs/{club.pk}/invite/", sent, follow=True)

    assert Invitation.objects.count() == 1
    assert "cannot be shown again" in again.text
    assert secret not in again.text + whole_database()


def test_logging_in_on_the_way_comes_back_to_it_and_stores_no_secret(invite, outsider):
    link, browser = invite(), Client()
    login, back = re.search(r'href="(/login/\?next=([^"]+))"', browser.get(link).text).groups()
    typed = {"username": outsider.username, "password": PASSWORD, "next": back, "form_key": "k"}

    page = browser.post(login, typed, follow=True)

    assert link.endswith(page.request["PATH_INFO"])
    assert "Join the club" in page.text
    assert link.split("/")[-2] not in whole_database()
    assert Client().get(back).status_code == 404


def test_anonymizing_erases_whom_it_was_for(client, club, owner, invite):
    player = PlayerFactory(club=club, name="Zoila Pérez")
    invite(guest="zoila perez")

    anonymize_player(club=club, user=owner, player_id=player.pk)

    assert listed(client, club) == ["Anonymous 1 · Organizer"]
    assert "zoila" not in whole_database().lower()
