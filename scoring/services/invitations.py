"""Joining a club by a link."""

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import Conflict, NotFound
from scoring.models import Club, Invitation, Role, User
from scoring.names import MAX_NAME, clean_text
from scoring.queries.invitations import GOOD_FOR, OpenInvitation, open_invitations
from scoring.services.tokens import digest_of, new_secret
from scoring.services.writing import record, writing


def invite(*, club: Club, user: User, role: Role, guest: str = "") -> str:
    """Answers the link's secret, which cannot be had again. `guest` only tells links apart."""
    guest, secret, now = clean_text(guest, "guest", MAX_NAME), new_secret(), timezone.now()
    with writing(club, records=False):
        club.invitations.filter(expires_at__lt=now).delete()
        made = club.invitations.create(
            role=role, digest=digest_of(secret), expires_at=now + GOOD_FOR
        )
        # Anonymizing finds a name in a reason, however it was typed.
        record(club, user, "member-invited", reason=guest, role=role, invitation=made.pk)
    return secret


def withdraw_invitation(*, club: Club, user: User, invitation_id: int) -> OpenInvitation:
    with writing(club, records=False):
        by_id = {each.invitation.pk: each for each in open_invitations(club)}
        if not (found := by_id.get(invitation_id)):
            raise Conflict(
                _("That invitation was no longer open. If it was used, look among the members.")
            )
        record(club, user, "invitation-withdrawn", reason=found.guest, role=found.invitation.role)
        found.invitation.delete()
    return found


def invitation_of(secret: str) -> Invitation:
    found = Invitation.objects.filter(digest=digest_of(secret), expires_at__gt=timezone.now())
    if invitation := found.select_related("club").first():
        return invitation
    raise NotFound(_("This invitation was used or withdrawn, or is too old. Ask for another."))


def accept_invitation(*, secret: str, user: User) -> Club:
    """Spends the link, whoever accepts it. It may raise a member's role, and never lowers it."""
    club = invitation_of(secret).club
    with writing(club, records=False):
        invitation = invitation_of(secret)
        name, role = user.username, invitation.role
        membership, is_new = club.memberships.get_or_create(user=user, defaults={"role": role})
        if is_new:
            record(club, user, "member-added", name=name, role=role)
        elif membership.role < role:
            membership.role = role
            membership.save()
            record(club, user, "invitation-raised", name=name, role=role)
        else:
            record(club, user, "invitation-spent", name=name)
        invitation.delete()
    return club
