from dataclasses import dataclass

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.access import account_of, club_for, fetch, not_found, role_in
from scoring.engine.codec import read_rules
from scoring.engine.presets import PRESETS
from scoring.engine.rules import Rules
from scoring.forms.refusals import attempt, posted
from scoring.forms.rules import RulesForm
from scoring.models import Club, HouseRules, Role
from scoring.services import house_rules
from scoring.views.pages import done, page
from scoring.views.undoing import undo_url
from scoring.wording import describe_rules, preset_label


@dataclass(frozen=True)
class Card:
    choice: str
    name: str
    lines: list[str]
    is_own: bool


@require_safe
def rules_list(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.VIEWER)
    own = [
        Card(saved.pk, saved.name, describe_rules(read_rules(saved.rules)), is_own=True)
        for saved in club.house_rules.all()
    ]
    presets = [
        Card(name, preset_label(name), describe_rules(rules), is_own=False)
        for name, rules in PRESETS.items()
    ]
    may_edit = role_in(request.user, club) >= Role.ORGANIZER
    context = {"club": club, "own": own, "presets": presets, "may_edit": may_edit}
    return render(request, "scoring/rules/list.html", context)


@require_POST
def choose_default(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    choice = request.POST.get("choice", "")
    house_rules.set_default_rules(club=club, user=account_of(request.user), choice=choice)
    name = dict(house_rules.rules_choices(club)).get(choice)
    messages.success(request, _("New games now start with “%(name)s”.") % {"name": name})
    return redirect("house-rules", club.pk)


def new_rules(request: HttpRequest, club_id: str, choice: str) -> HttpResponse:
    """Starts from a preset, or from a copy of some of the club's rules."""
    club = club_for(request.user, club_id, Role.ORGANIZER)
    if choice not in dict(house_rules.rules_choices(club)):
        raise not_found()
    return _edit(request, club, house_rules.rules_for(club, choice), None)


def edit_rules(request: HttpRequest, club_id: str, rules_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    saved = fetch(club.house_rules.all(), pk=rules_id)
    return _edit(request, club, read_rules(saved.rules), saved)


def _edit(request: HttpRequest, club: Club, rules: Rules, saved: HouseRules | None) -> HttpResponse:
    form = RulesForm(posted(request), rules, saved.name if saved else "")
    if form.is_valid():
        with attempt(form):
            name, user = form.cleaned_data["name"], account_of(request.user)
            kept = house_rules.save_house_rules(
                club=club, user=user, name=name, rules=form.chosen_rules(), saved=saved
            )
            return done(request, _("“%(name)s” is saved.") % {"name": kept}, "house-rules", club.pk)
    return page(request, "scoring/rules/edit", form, club=club, saved=saved)


def delete_rules(request: HttpRequest, club_id: str, rules_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.ORGANIZER)
    saved = fetch(club.house_rules.all(), pk=rules_id)
    if request.method == "POST":
        change = house_rules.delete_house_rules(
            club=club, user=account_of(request.user), saved=saved
        )
        deleted = _("“%(name)s” is deleted.") % {"name": saved.name}
        return done(request, deleted, "house-rules", club.pk, undo=undo_url(change))
    context = {"club": club, "saved": saved, "preset": preset_label(saved.rules["preset"])}
    return render(request, "scoring/rules/delete.html", context)
