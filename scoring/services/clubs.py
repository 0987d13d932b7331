"""A club and its members."""

from collections.abc import Mapping
from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.db import transaction
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Change, Club, Membership, Role, User
from scoring.names import clean_name
from scoring.services.accounts import user_named
from scoring.services.undoing import UNDO, Undoing, Undone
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


def change_role(*, club: Club, user: User, member_id: int, role: Role | None) -> Change | None:
    """With no role, the member leaves the club. None if they had that role already."""
    fetch(club.memberships.all(), user_id=member_id)
    return next(iter(change_roles(club=club, user=user, roles={member_id: role})), None)


def change_roles(*, club: Club, user: User, roles: Mapping[int, Role | None]) -> list[Change]:
    """By each member's account. All are saved or none, so an owner can hand the club over."""
    with writing(club):
        members = {each.user_id: each for each in club.memberships.select_related("user")}
        if not roles.keys() <= members.keys():
            raise Conflict(_("One of them has just left the club. No role was changed."))
        if Role.OWNER not in (roles.get(pk, each.role) for pk, each in members.items()):
            raise Conflict(_("A club needs an owner. Make someone else its owner first."))
        changed = {pk: role for pk, role in roles.items() if role != members[pk].role}
        return [_set_role(club, user, members[pk], role) for pk, role in changed.items()]


def _set_role(club: Club, user: User, membership: Membership, role: Role | None) -> Change:
    member = membership.user
    saved: dict[str, Any] = {}
    if membership.role == Role.OWNER:
        # They may hold a link that they made, and could come back by it.
        club.invitations.all().delete()
    if role is None:
        # The moment tells this account from the one with its number in another install.
        account = {"pk": member.pk, "joined": member.date_joined.isoformat()}
        saved[UNDO] = {"account": account, "role": membership.role}
        membership.delete()
    else:
        membership.role = role
        membership.save()
    return record(club, user, "member-changed", name=member.username, role=role, **saved)


class RestoringMember(Undoing):
    needs = Role.OWNER

    def _member(self) -> User:
        account = self.saved["account"]
        if found := User.objects.filter(pk=account["pk"], date_joined=account["joined"]).first():
            return found
        raise Conflict(_("That account does not exist on this site."))

    def check(self) -> None:
        if self.club.memberships.filter(user=(member := self._member())).exists():
            raise Conflict(_("%(name)s is already a member.") % {"name": member})

    def carry_out(self, user: User | None) -> Undone:
        member, role = self._member(), Role(self.saved["role"])
        self.club.memberships.create(user=member, role=role)
        record(self.club, user, "member-restored", name=member.username, role=role)
        message = _("%(name)s is a member again, as %(role)s.")
        to = reverse("club-members", args=[self.club.pk])
        return Undone(message % {"name": member, "role": role.label}, to)
