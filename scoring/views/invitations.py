from functools import partial

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.access import account_of, club_for, role_in
from scoring.forms.clubs import InvitationForm
from scoring.forms.refusals import posted, submit
from scoring.models import Invitation, Role
from scoring.services import invitations
from scoring.views.accounts import page_of_link
from scoring.views.clubs import members_page
from scoring.views.links import link_to_pass_on
from scoring.views.pages import done, shown_once, telling
from scoring.views.site import previous_page

# Holds the secret during a login, whose redirect is stored for repeats and so must not.
COOKIE = "invitation"


@never_cache
def invite(request: HttpRequest, club_id: str) -> HttpResponse:
    club, form = club_for(request.user, club_id, Role.OWNER), InvitationForm(posted(request))
    if not (secret := submit(form, invitations.invite, club=club, user=request.user)):
        return members_page(request, club, "invite", form, link=link_to_pass_on(request, ""))
    link = link_to_pass_on(request, reverse("invitation", args=[secret]))
    return shown_once(
        members_page(request, club, "invite", InvitationForm(), link=link, made=link.address),
        _(
            "The invitation was made, and its link cannot be shown again. If you did not copy it, "
            "withdraw it below and make another."
        ),
    )


@require_POST
def revoke(request: HttpRequest, club_id: str, invitation_id: int) -> HttpResponse:
    club, user = club_for(request.user, club_id, Role.OWNER), account_of(request.user)
    members = reverse("club-members", args=[club.pk])
    back = members if previous_page(request) == members else reverse("club-invite", args=[club.pk])
    with telling(request):
        gone = invitations.withdraw_invitation(club=club, user=user, invitation_id=invitation_id)
        which = ", ".join(filter(None, [gone.guest, gone.invitation.get_role_display()]))
        message = _("The invitation was withdrawn (%(which)s). Its link no longer works.")
        return done(request, message % {"which": which}, back)
    return redirect(back)


@never_cache
def accept(request: HttpRequest, secret: str) -> HttpResponse:
    """Joins the club. It makes an account even where sign-up is closed. Looking spends nothing."""
    invitation = invitations.invitation_of(secret)
    has = role_in(request.user, invitation.club)
    response = page_of_link(
        request,
        "scoring/accounts/invitation.html",
        partial(invitations.accept_invitation, secret=secret),
        _welcome(invitation, has),
        reverse("club-manage", args=[invitation.club_id]),
        invitation=invitation,
        has=Role(has).label if has else "",
        gains=invitation.role > has,
        owns=has == Role.OWNER,
    )
    if not request.user.is_authenticated:
        path, secure = reverse("invitation-resume"), settings.SESSION_COOKIE_SECURE
        response.set_cookie(COOKIE, secret, path=path, secure=secure, httponly=True, samesite="Lax")
    return response


@require_safe
@never_cache
def resume(request: HttpRequest) -> HttpResponse:
    """Back from logging in, to the invitation that this browser last opened."""
    invitations.invitation_of(secret := request.COOKIES.get(COOKIE, ""))
    return redirect("invitation", secret)


def _welcome(invitation: Invitation, has: int) -> str:
    if not has:
        message = _("You have joined %(club)s, as: %(role)s.")
    elif has < invitation.role:
        message = _("Your role in %(club)s is now: %(role)s.")
    else:
        message = _("The invitation is used up. Your role in %(club)s is still: %(role)s.")
    return message % {"club": invitation.club, "role": Role(max(has, invitation.role)).label}
