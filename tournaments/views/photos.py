"""Adding a photo of a signed card or sheet, and seeing it. The caller has said who may."""

from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, resolve_url
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.access import fetch
from scoring.forms.face import picture_field
from scoring.forms.refusals import submit
from scoring.views.pad.forms import signed_in
from scoring.views.pages import done, page
from tournaments.models import Match, Photo
from tournaments.services.play.fixtures import add_photo


class PhotoForm(forms.Form):
    photo = picture_field(gettext_lazy("Photo of the signed paper"), required=True)


def photo_page(
    request: HttpRequest, match: Match, photos: QuerySet[Photo], back: Any, **whose: Any
) -> HttpResponse:
    """`photos` are those that this visitor may see, and `back` the page with the form."""
    if request.method != "POST":
        if "id" not in request.GET:
            return redirect(back)
        jpeg = bytes(fetch(photos, pk=request.GET["id"]).jpeg)
        return HttpResponse(jpeg, "image/jpeg", headers={"Cache-Control": "private, no-store"})
    form = PhotoForm(request.POST, request.FILES)
    if submit(form, add_photo, match, signed_in(request), **whose):
        return done(request, _("The photo was added."), back)
    return page(request, "tournaments/league/photo", form, back=resolve_url(back))
