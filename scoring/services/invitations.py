"""Joining a club by a link."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import NotFound
from scoring.models import Club, Invitation, Membership, Role, User
from scoring.services.tokens import digest_of, new_secret
from scoring.services.writing import record, writing

GOOD_FOR = timedelta(days=14)


def invite(*, club: Club, user: User, role: Role) -> str:
    """Answers the link's secret, which cannot be had again."""
    secret, now = new_secret(), timezone.now()
    with writing(club, records=False):
        club.invitations.filter(expires_at__lt=now).delete()
        club.invitations.create(role=role, digest=digest_of(secret), expires_at=now + GOOD_FOR)
        record(club, user, "member-invited", role=role)
    return secret


def revoke_invitation(*, club: Club, invitation_id: int) -> None:
    club.invitations.filter(pk=invitation_id).delete()


def invitation_of(secret: str) -> Invitation:
    found = Invitation.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now())
    if invitation := found.select_related("club").first():
        return invitation
    raise NotFound(_("This invitation was used, or is too old. Ask for another."))


def accept_invitation(*, secret: str, user: User) -> Club:
    """A member who has that role already leaves the link unspent, for whom it was meant."""
    club = invitation_of(secret).club
    with writing(club, records=False):
        invitation = invitation_of(secret)
        if not club.memberships.filter(user=user, role__gte=invitation.role).exists():
            Membership.objects.update_or_create(
                club=club, user=user, defaults={"role": invitation.role}
            )
            record(club, user, "member-added", name=user.username, role=invitation.role)
            invitation.delete()
    return club
