"""Invitations, forgotten passwords, throttled logins and tokens."""

import re

import pytest
from django.test import Client
from django.urls import reverse

from scoring.errors import NotFound
from scoring.models import ApiToken, Attempt, Install, Invitation, Role, User
from scoring.services import clubs, invitations
from tests.factories import PASSWORD, MembershipFactory, UserFactory

NEW = {"new_password1": "otra-clave-99", "new_password2": "otra-clave-99"}


def secret_on(response):
    return re.search(r'id="secret" value="([^"]+)"', response.text)[1]


def log_in(name, password=PASSWORD, address="10.0.0.1"):
    return Client(REMOTE_ADDR=address).post("/login/", {"username": name, "password": password})


def choose_password(link):
    browser = Client()
    return browser.post(browser.get(link, follow=True).request["PATH_INFO"], NEW).status_code


@pytest.fixture
def invitation(client, club, owner):
    client.force_login(owner)
    return secret_on(client.post(f"/clubs/{club.pk}/invite/", {"role": Role.ORGANIZER}))


def test_an_invitation_makes_one_account_even_with_sign_up_closed(client, club, owner, invitation):
    Install.objects.create(pk=1, open_signup=False)
    assert Invitation.objects.get().digest not in invitation
    client.post(invitation)
    for name, status in (("ana", 302), ("eva", 404)):
        assert (
            Client()
            .post(invitation, {"username": name, "password": PASSWORD, "again": PASSWORD})
            .status_code
            == status
        )
    assert dict(club.memberships.values_list("user__username", "role")) == {
        owner.username: Role.OWNER,
        "ana": Role.ORGANIZER,
    }


@pytest.mark.parametrize("how", ["revoked", "expired"])
def test_an_invitation_ends(client, club, invitation, how):
    if how == "revoked":
        client.post(f"/clubs/{club.pk}/invite/{Invitation.objects.get().pk}/revoke/")
    else:
        Invitation.objects.update(expires_at="2020-01-01T00:00Z")
    assert Client().get(invitation).status_code == 404


def test_a_password_link_by_mail_names_the_public_address_and_works_once(
    db, client, settings, mailoutbox
):
    settings.SENDS_MAIL, settings.PUBLIC_URL = True, "https://domino.example.org"
    client.force_login(UserFactory(username="ana"))
    assert (
        client.post("/account/email/", {"email": "ana@example.org", "password": "no"}).status_code
        == 422
    )
    client.post("/account/email/", {"email": "ana@example.org", "password": PASSWORD})
    for name in ("nobody", "Ana"):
        assert "on its way" in Client().post("/password/", {"username": name}).text
    [link] = re.findall(
        r"https://domino.example.org(\S+)", "".join(mail.body for mail in mailoutbox)
    )
    assert [choose_password(link), choose_password(link)] == [302, 200]
    assert log_in("ana", NEW["new_password1"]).status_code == 302
    assert client.get("/account/").status_code == 302


def test_with_no_mail_the_link_comes_from_the_owner_or_the_servers_window(
    db, client, settings, capsys
):
    UserFactory(username="ana")
    client.force_login(UserFactory(is_superuser=True))
    assert choose_password(secret_on(client.post("/install/password/", {"username": "ana"}))) == 302
    for settings.HAS_OWN_WINDOW in (False, True):
        assert "/password/M" not in Client().post("/password/", {"username": "ana"}).text
    [link] = re.findall(r"/password/\S+", capsys.readouterr().out)
    assert choose_password(link) == 302


def test_guessing_is_throttled_and_locks_nobody_else_out(owner, secretary):
    assert {log_in(owner.username).status_code for _ in range(12)} == {302}
    assert [log_in(owner.username.upper(), "guess").status_code for _ in range(11)] == [
        422
    ] * 10 + [429]
    assert "Wait 15 minutes" in log_in(owner.username).text
    assert (
        log_in(secretary.username).status_code
        == log_in(owner.username, address="10.0.0.2").status_code
        == 302
    )
    Attempt.objects.update(expires_at="2020-01-01T00:00Z")
    assert log_in(owner.username).status_code == 302


def test_a_token_is_shown_once_and_only_its_owner_revokes_it(client, owner, outsider):
    client.force_login(owner)
    token = secret_on(client.post("/account/tokens/", {"label": "Web"}))
    assert token not in client.get("/account/tokens/").text + ApiToken.objects.get().digest
    for user, status in ((outsider, 200), (owner, 401)):
        client.force_login(User.objects.get(pk=user.pk))
        client.post(f"/account/tokens/{ApiToken.objects.get().pk}/revoke/")
        assert (
            Client().get("/api/v1/clubs", headers={"Authorization": f"Bearer {token}"}).status_code
            == status
        )


def test_a_removed_owner_cannot_come_back_by_their_own_invitation(club, owner):
    other = MembershipFactory(club=club, role=Role.OWNER).user
    secret = invitations.invite(club=club, user=other, role=Role.OWNER)
    clubs.change_role(club=club, user=owner, member_id=other.pk, role=None)
    with pytest.raises(NotFound):
        invitations.accept_invitation(secret=secret, user=other)


def test_a_member_can_leave_but_not_the_last_owner(client, club, owner, secretary):
    for user in (secretary, owner):
        client.force_login(user)
        client.post(reverse("club-leave", args=[club.pk]))
    assert [each.user for each in club.memberships.all()] == [owner]


def test_an_invitation_made_on_the_laptop_has_the_phones_address(client, club, owner, monkeypatch):
    monkeypatch.setenv("DOBLENUEVE_LISTENING", "http://192.168.1.7:8000")
    client.force_login(owner)
    url = reverse("club-invite", args=[club.pk])
    page = client.post(url, {"role": Role.VIEWER}, headers={"Host": "127.0.0.1:8000"})
    assert page.context["link"].startswith("http://192.168.1.7:8000/")
