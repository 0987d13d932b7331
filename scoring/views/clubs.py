from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.access import account_of, club_for, role_in
from scoring.errors import Conflict
from scoring.forms.clubs import ClubForm, MemberForm, RoleForm
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Club, Role
from scoring.services import clubs
from scoring.views.public import cached_page


def members_page(
    request: HttpRequest, club: Club, name: str, status: int = 200, **context: Any
) -> HttpResponse:
    """One of the pages under a club's tabs, which offer only what the visitor's role allows."""
    role = role_in(request.user, club)
    may = {"score": role >= Role.SECRETARY, "organize": role >= Role.ORGANIZER}
    context |= {"club": club, "may": may | {"own": role >= Role.OWNER}}
    return render(request, f"scoring/clubs/{name}.html", context, status=status)


def new_club(request: HttpRequest) -> HttpResponse:
    user = account_of(request.user)
    form = ClubForm(posted(request))
    if form.is_valid():
        with attempt(form):
            club = clubs.create_club(user=user, **form.cleaned_data)
            return redirect("club-manage", club.pk)
    return render(request, "scoring/clubs/new.html", {"form": form}, status=status_of(form))


def public_club(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id)
    return cached_page(
        request,
        stamp=club.stamp,
        render=lambda: render_to_string("scoring/clubs/public.html", {"club": club}),
    )


@require_safe
def manage(request: HttpRequest, club_id: str) -> HttpResponse:
    return members_page(request, club_for(request.user, club_id, Role.VIEWER), "manage")


def settings(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.OWNER)
    form = ClubForm(posted(request), initial=vars(club))
    if form.is_valid():
        with attempt(form):
            clubs.change_club(club=club, user=account_of(request.user), **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("club-settings", club.pk)
    return members_page(request, club, "settings", status_of(form), form=form)


def members(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.OWNER)
    form = MemberForm(posted(request))
    if form.is_valid():
        with attempt(form):
            added = clubs.add_member(club=club, user=account_of(request.user), **form.cleaned_data)
            messages.success(request, _("%(name)s is now a member.") % {"name": added.user})
            return redirect("club-members", club.pk)
    memberships = club.memberships.select_related("user").order_by("-role", "user__username")
    return members_page(
        request,
        club,
        "members",
        status_of(form),
        form=form,
        memberships=memberships,
        roles=Role.choices,
    )


@require_POST
def leave(request: HttpRequest, club_id: str) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.VIEWER), account_of(request.user)
    try:
        clubs.change_role(club=club, user=user, member_id=user.pk, role=None)
    except Conflict as problem:
        messages.error(request, problem.message)
        return redirect("club-manage", club.pk)
    return redirect("home")


@require_POST
def change_member(request: HttpRequest, club_id: str, member_id: int) -> HttpResponse:
    club = club_for(request.user, club_id, Role.OWNER)
    user = account_of(request.user)
    form = RoleForm(request.POST)
    if not form.is_valid():
        messages.error(request, _("Choose one of the roles on the list."))
        return redirect("club-members", club.pk)
    role = None if "remove" in request.POST else form.cleaned_data["role"]
    try:
        clubs.change_role(club=club, user=user, member_id=member_id, role=role)
    except Conflict as problem:
        messages.error(request, problem.message)
    else:
        messages.success(request, _("Saved."))
    still_owner = role_in(user, club) == Role.OWNER
    return redirect("club-members", club.pk) if still_owner else redirect("home")
