from collections.abc import Sequence
from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.access import account_of, club_for, role_in
from scoring.errors import BadInput
from scoring.forms.clubs import ClubForm, MemberForm, RoleForm, RolesForm
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.models import Change, Club, Role
from scoring.services import clubs
from scoring.views.pages import done, not_needed, page, telling
from scoring.views.public import any_write, live_template, records_now
from scoring.views.undoing import undo_url


def members_page(
    request: HttpRequest, club: Club, name: str, form: BaseForm | None = None, **context: Any
) -> HttpResponse:
    """One of the pages under a club's tabs, which offer only what the visitor's role allows."""
    role = role_in(request.user, club)
    may = {"score": role >= Role.SECRETARY, "organize": role >= Role.ORGANIZER}
    may["own"] = role >= Role.OWNER
    return page(request, f"scoring/clubs/{name}", form, club=club, may=may, **context)


def new_club(request: HttpRequest) -> HttpResponse:
    form = ClubForm(posted(request))
    if club := submit(form, clubs.create_club, user=account_of(request.user)):
        message = _("The club “%(name)s” was created.") % {"name": club}
        return done(request, message, "club-manage", club.pk)
    return page(request, "scoring/clubs/new", form)


def public_club(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id)
    return live_template(request, "scoring/clubs/public", club, _stamp, lambda: {"club": club})


def _stamp(club: Club) -> str:
    return any_write(club) + records_now(club)


@require_safe
def manage(request: HttpRequest, club_id: str) -> HttpResponse:
    return members_page(request, club_for(request.user, club_id, Role.VIEWER), "manage")


def settings(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.OWNER)
    form = ClubForm(posted(request), initial=vars(club))
    if form.is_valid() and not form.has_changed():
        return not_needed(request, _("There was nothing new to save."), "club-settings", club.pk)
    was_public = club.is_public
    if submit(form, clubs.change_club, club=club, user=request.user):
        message = _("Saved.") if club.is_public == was_public else _new_privacy(club)
        return done(request, message, "club-settings", club.pk)
    return members_page(request, club, "settings", form)


def _new_privacy(club: Club) -> str:
    if club.is_public:
        return _("Saved. The club is now public: anyone can open its pages.")
    return _(
        "Saved. The club is now private. Shared links to its games, standings and registration, "
        "and the QR codes of posters and the big screen, now open only for members. Invitations, "
        "the codes on score sheets and each registrant's own link still work."
    )


def members(request: HttpRequest, club_id: str) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.OWNER), account_of(request.user)
    memberships = list(club.memberships.select_related("user").order_by("-role", "user__username"))
    data, saving = posted(request), "roles" in request.POST
    form = MemberForm(None if saving else data)
    roles = RolesForm(data if saving else None, memberships)
    if added := submit(form, clubs.add_member, club=club, user=user):
        return done(request, _("%(name)s is now a member.") % {"name": added.user}, request.path)
    if roles.is_valid():
        with attempt(roles):
            changes = clubs.change_roles(club=club, user=user, **roles.cleaned_data)
            return _after_roles(request, club, changes)
    shown = {"roles": roles, "status": status_of(roles if saving else form)}
    may_leave = sum(each.role == Role.OWNER for each in memberships) > 1
    return members_page(request, club, "members", form, may_leave=may_leave, **shown)


def _after_roles(request: HttpRequest, club: Club, changes: Sequence[Change]) -> HttpResponse:
    to = "club-members" if role_in(request.user, club) == Role.OWNER else "club-manage"
    if not changes:
        return not_needed(request, _("No role was changed."), to, club.pk)
    words = _("New role for %(name)s: %(role)s.")
    told = (words % (each.values | {"role": Role(each.values["role"]).label}) for each in changes)
    return done(request, " ".join(told), to, club.pk)


@require_POST
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.VIEWER), account_of(request.user)
    with telling(request):
        return _remove(request, club, user.pk)
    return redirect("club-manage", club.pk)


def _remove(request: HttpRequest, club: Club, member_id: int) -> HttpResponse:
    user = account_of(request.user)
    change = clubs.change_role(club=club, user=user, member_id=member_id, role=None)
    if member_id == user.pk or not change:
        left = _("You have left %(club)s. An owner can let you in again.")
        return done(request, left % {"club": club}, "home")
    removed = _("%(name)s is no longer a member.") % change.values
    return done(request, removed, "club-members", club.pk, undo=undo_url(change))


@require_POST
def change_member(request: HttpRequest, club_id: str, member_id: int) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.OWNER), account_of(request.user)
    with telling(request):
        if "remove" in request.POST:
            return _remove(request, club, member_id)
        if not (form := RoleForm(request.POST)).is_valid():
            raise BadInput(_("Choose one of the roles on the list."))
        change = clubs.change_role(club=club, user=user, member_id=member_id, **form.cleaned_data)
        return _after_roles(request, club, [change] if change else [])
    return redirect("club-members", club.pk)
