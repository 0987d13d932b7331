"""A new tournament: the templates' cards, the short page of each, and all the menus behind it."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.access import account_of, club_for, not_found
from scoring.forms.refusals import posted, status_of
from scoring.models import Club, Role
from scoring.services.house_rules import rules_for
from scoring.views.pages import done, page
from tournaments.forms.event_templates import StartForm
from tournaments.forms.planner import PlannerForm
from tournaments.forms.settings import SettingsForm
from tournaments.importing.pasted import NewEntrant
from tournaments.presenters.event_templates import what_it_does
from tournaments.queries.event_templates import EventTemplate, NamedTemplate, read_saved
from tournaments.queries.published import published_templates
from tournaments.services.event.event_templates import start_from
from tournaments.views.common import whole
from tournaments.views.settings import attempt_settings
from tournaments.wording.planning import say_proposal


def new(request: HttpRequest, club_id: str) -> HttpResponse:
    return _menus(request, club_for(request.user, club_id, Role.ORGANIZER))


def from_template(request: HttpRequest, club_id: str, template_key: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    named = _named(club, template_key)
    if "menus" in request.POST:
        return _menus(request, club, named)
    step = request.POST.get("step", "")
    form = StartForm(posted(request), club, named, creating=not step)
    template, is_fitted = named.template, False
    if form.is_valid():
        with attempt_settings(form):
            template, is_fitted = form.template(), bool(form.fit)
            if step == "menus":
                return _open_menus(request, club, named, form)
            if not step and (form.chosen or not form.fit):
                entrants = form.pasted_entrants(club, template.settings.kind)
                if entrants is not None:
                    plan = say_proposal(form.chosen) if form.chosen else ""
                    return _create(request, club, template, entrants, plan)
    context = {"club": club, "named": named, "is_fitted": is_fitted}
    return page(request, "tournaments/club/start", form, sections=what_it_does(template), **context)


def _published(club: Club) -> list[NamedTemplate]:
    return published_templates(club, rules_for(club, club.default_rules))


def _named(club: Club, key: str) -> NamedTemplate:
    own = map(read_saved, club.event_templates.filter(pk=key))
    for named in (*own, *_published(club)):
        if named.key == key:
            return named
    raise not_found()


def _create(
    request: HttpRequest,
    club: Club,
    template: EventTemplate,
    entrants: list[NewEntrant],
    plan: str = "",
) -> HttpResponse:
    tournament = start_from(club, account_of(request.user), template, entrants)
    said = _("The tournament “%(name)s” was created.") % {"name": tournament}
    return done(
        request, f"{said} {plan}".strip(), "desk" if entrants else "entrants", tournament.pk
    )


def _open_menus(
    request: HttpRequest, club: Club, named: NamedTemplate, short: StartForm
) -> HttpResponse:
    """Filled in with the template as it was fitted, and with all that was typed."""
    form = SettingsForm(None, club, short.template().settings, creating=True)
    form.initial.update({box: request.POST.get(box, "") for box in ("pasted", "rules", "target")})
    typed = {box: value for box, value in request.POST.dict().items() if value}
    clock = {"minutes": minutes} if (minutes := named.template.settings.round_minutes) else {}
    return _menus_page(request, club, named, form, PlannerForm(initial=clock | typed))


def _menus(request: HttpRequest, club: Club, named: NamedTemplate | None = None) -> HttpResponse:
    present = named.template.settings if named else None
    planner = PlannerForm(initial=request.POST.dict())
    if "plan" in request.POST:
        return _plan(request, club, named, SettingsForm(None, club, present, creating=True))
    form = SettingsForm(request.POST or None, club, present, creating=True)
    if form.is_valid():
        with attempt_settings(form):
            settings = form.settings()
            if (entrants := form.pasted_entrants(club, settings.kind)) is not None:
                template = named.template if named else EventTemplate(settings)
                return _create(request, club, replace(template, settings=settings), entrants)
    return _menus_page(request, club, named, form, planner)


def _plan(
    request: HttpRequest, club: Club, named: NamedTemplate | None, form: SettingsForm
) -> HttpResponse:
    """Proposes formats, or puts the one chosen in the form."""
    planner = PlannerForm(request.POST)
    options = planner.options() if planner.is_valid() else []
    values: dict[str, Any] = request.POST.dict()
    if (chosen := whole(request.POST.get("plan"))) and chosen <= len(options):
        values |= options[chosen - 1].values | {"boards": values.get("boards")}
        planner, options = PlannerForm(initial=request.POST.dict()), []
    form.show(values)
    status = status_of(planner)
    return _menus_page(request, club, named, form, planner, options=options, status=status)


def _menus_page(
    request: HttpRequest,
    club: Club,
    named: NamedTemplate | None,
    form: SettingsForm,
    planner: PlannerForm,
    **context: Any,
) -> HttpResponse:
    """Until something is sent, the menus lie folded under the cards."""
    if not request.POST:
        context |= {"own": club.event_templates.all(), "published": _published(club)}
    context |= {"club": club, "named": named, "planner": planner}
    return page(request, "tournaments/club/new", form, **context)
