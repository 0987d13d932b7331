"""Throttled logins, and members who leave."""

import pytest
from django.test import Client
from django.urls import reverse

from scoring.errors import NotFound
from scoring.models import Attempt, Role
from scoring.services import clubs, invitations
from tests.factories import PASSWORD, MembershipFactory


def log_in(name, password=PASSWORD, address="10.0.0.1"):
    return Client(REMOTE_ADDR=address).post("/login/", {"username": name, "password": password})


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
