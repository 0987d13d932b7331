"""A club and its members."""

from functools import cache
from zoneinfo import available_timezones

from django.db import transaction
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Club, Membership, Role, User
from scoring.names import clean_name
from scoring.services.accounts import user_named
from scoring.services.writing import record, writing

DEFAULT_ZONE: str = Club._meta.get_field("time_zone").get_default()


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _describe(club: Club, name: str, time_zone: str, is_public: bool) -> None:
    name = clean_name(name)
    if time_zone not in time_zones():
        raise BadInput(_("That is not a time zone. Use a name like America/Havana."), "time_zone")
    club.name, club.time_zone, club.is_public = name, time_zone, is_public


@transaction.atomic
def create_club(
    *, user: User | None, name: str, time_zone: str = DEFAULT_ZONE, is_public: bool = True
) -> Club:
    """`user` becomes its owner; a command may make a club that has none yet."""
    club = Club()
    _describe(club, name, time_zone, is_public)
    club.save(force_insert=True)
    if user:
        Membership.objects.create(club=club, user=user, role=Role.OWNER)
    record(club, user, "club-created", name=club.name)
    return club


def change_club(*, club: Club, user: User, name: str, time_zone: str, is_public: bool) -> None:
    with writing(club):
        _describe(club, name, time_zone, is_public)
        club.save(update_fields=["name", "time_zone", "is_public"])
        record(club, user, "club-changed", name=club.name, time_zone=time_zone, public=is_public)
        hosting.host.club_changed(club)


def add_member(*, club: Club, user: User, username: str, role: Role) -> Membership:
    with writing(club):
        member = user_named(username=username)
        if club.memberships.filter(user=member).exists():
            raise Conflict(_("%(name)s is already a member.") % {"name": member}, "username")
        record(club, user, "member-added", name=member.username, role=role)
        return Membership.objects.create(club=club, user=member, role=role)


def change_role(*, club: Club, user: User, member_id: int, role: Role | None) -> None:
    """With no role, the member leaves the club."""
    with writing(club):
        membership = fetch(club.memberships.all(), user_id=member_id)
        other_owners = club.memberships.filter(role=Role.OWNER).exclude(pk=membership.pk)
        if role != Role.OWNER and not other_owners.exists():
            raise Conflict(_("A club needs an owner. Make someone else its owner first."))
        record(club, user, "member-changed", name=membership.user.username, role=role)
        if membership.role == Role.OWNER and role != Role.OWNER:
            # They may hold a link that they made, and could come back by it.
            club.invitations.all().delete()
        if role is None:
            membership.delete()
        else:
            membership.role = role
            membership.save()
