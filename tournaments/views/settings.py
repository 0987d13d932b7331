"""Changing a tournament's settings, and deleting it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.errors import Problem
from scoring.forms.refusals import attempt
from scoring.views.pages import done
from tournaments.forms.event_templates import StartForm
from tournaments.forms.settings import SettingsForm
from tournaments.queries.contents import contents_of_tournament
from tournaments.queries.settings import settings_of
from tournaments.services.event import settings as events
from tournaments.views.common import Desk, for_organizers


@contextmanager
def attempt_settings(form: SettingsForm | StartForm) -> Iterator[None]:
    """Puts a refusal by the box that it is about."""
    with attempt(form):
        try:
            yield
        except Problem as problem:
            pasted = problem.field == "entrants" and form.cleaned_data["pasted"].strip()
            box = "kind" if "kind" in problem.details else "pasted" if pasted else None
            staged = form.field_of(problem.field) if isinstance(form, SettingsForm) else None
            problem.field = box or staged or problem.field
            raise


@for_organizers
def change(desk: Desk) -> HttpResponse:
    form = SettingsForm(desk.data, desk.tournament.club, settings_of(desk.tournament))
    if form.is_valid():
        with attempt_settings(form):
            void_later = form.cleaned_data["void_later"]
            desk.do(events.change_settings, settings=form.settings(), void_later=void_later)
            return desk.go(saying=_("The settings are saved."))
    played, contents = events.has_results(desk.snapshot), contents_of_tournament(desk.tournament)
    return desk.page("settings", form, has_results=played, contents=contents)


@require_POST
@for_organizers
def delete(desk: Desk) -> HttpResponse:
    if not desk.press(events.delete_tournament):
        return desk.go("tournament-settings")
    deleted = _("“%(name)s” was deleted.") % {"name": desk.tournament}
    return done(desk.request, deleted, "club-manage", desk.tournament.club_id)
