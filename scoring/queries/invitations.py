"""A club's invitations that can still be used."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from scoring.models import Club, Invitation

GOOD_FOR = timedelta(days=14)


@dataclass(frozen=True)
class OpenInvitation:
    invitation: Invitation
    # Who it is for and who made it, as the history has them; empty where it does not say.
    guest: str
    maker: str


def open_invitations(club: Club) -> list[OpenInvitation]:
    if not (invitations := list(club.invitations.filter(expires_at__gt=timezone.now()))):
        return []
    since = invitations[0].expires_at - GOOD_FOR
    lines = club.changes.filter(action="member-invited", at__gte=since).select_related("user")
    made = {line.values.get("invitation"): (line.reason, line.who) for line in lines.reverse()}
    return [OpenInvitation(each, *made.get(each.pk, ("", ""))) for each in invitations]
