from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from scoring.access import club_for
from scoring.forms.clubs import RoleForm
from scoring.forms.refusals import posted, submit
from scoring.models import Role
from scoring.services import invitations
from scoring.views.accounts import page_of_link
from scoring.views.clubs import members_page
from scoring.views.phones import link_to_pass_on


@never_cache
def invite(request: HttpRequest, club_id: str) -> HttpResponse:
    club, form = club_for(request.user, club_id, Role.OWNER), RoleForm(posted(request))
    secret = submit(form, invitations.invite, club=club, user=request.user)
    link = secret and link_to_pass_on(request, reverse("invitation", args=[secret]))
    return members_page(request, club, "invite", form, link=link)


@require_POST
def revoke(request: HttpRequest, club_id: str, invitation_id: int) -> HttpResponse:
    club = club_for(request.user, club_id, Role.OWNER)
    invitations.revoke_invitation(club=club, invitation_id=invitation_id)
    return redirect("club-invite", club.pk)


@never_cache
def accept(request: HttpRequest, secret: str) -> HttpResponse:
    """Joins the club. It makes an account even where sign-up is closed."""
    invitation = invitations.invitation_of(secret)
    join = partial(invitations.accept_invitation, secret=secret)
    then = reverse("club-manage", args=[invitation.club_id])
    template = "scoring/accounts/invitation.html"
    return page_of_link(request, template, join, then, invitation=invitation)
