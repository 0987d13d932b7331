"""“Anotar ahora”, and what becomes of such a game."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.access import account_of, club_for
from scoring.forms.refusals import attempt, posted
from scoring.models import Club, Role
from scoring.queries.sheet import rules_of
from scoring.services import quick
from scoring.services.games import play_again
from scoring.services.present_rules import take_present_rules
from scoring.views.pad.hands import game_to_score, page_or_form
from scoring.views.pad.table import Table
from scoring.views.pages import done, page, telling
from scoring.views.phones import BROWSER_COOKIE, known_or_new_browser, remember
from scoring.views.quick_forms import NamesForm, QuickRulesForm, seats_by_names
from scoring.views.seating_form import SeatingForm
from scoring.wording import preset_label


@require_POST
def start(request: HttpRequest) -> HttpResponse:
    browser = known_or_new_browser(request)
    game = quick.start_quick_game(browser=browser, table=request.POST.get("players", "pairs"))
    return remember(redirect(game), BROWSER_COOKIE, browser)


@require_POST
def again(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    if game.club:
        return redirect(play_again(game=game))
    browser = known_or_new_browser(request)
    following = quick.play_quick_again(game=game, browser=browser)
    return remember(redirect(following), BROWSER_COOKIE, browser)


@page_or_form
def rules(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    now = rules_of(game)
    form = QuickRulesForm(now, posted(request))
    if form.is_valid():
        with attempt(form):
            game = quick.change_rules(game=game, rules=form.chosen)
            said = _("Rules changed: %(name)s, to %(target)d.")
            said %= {"name": preset_label(form.chosen.preset), "target": form.chosen.target}
            return done(request, said if form.chosen != now else "", game)
    return page(request, "scoring/games/rules", form, game=game)


@page_or_form
def names(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    if game.club:
        return redirect(game)
    form = NamesForm(game, posted(request))
    if form.is_valid():
        with attempt(form):
            return redirect(quick.name_sides(game=game, names=list(form.cleaned_data.values())))
    return page(request, "scoring/games/names", form, game=game)


@require_POST
def present_rules(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    with telling(request):
        if take_present_rules(game=game, user=account_of(request.user)):
            return done(request, _("This game now follows the club's present rules."), game)
    return redirect(game)


@page_or_form
def claim(request: HttpRequest, reference: str, club_id: str | None = None) -> HttpResponse:
    game = quick.open_game(request.user, reference)
    if game.club:
        return redirect(game)
    user = account_of(request.user)
    table = Table(game)
    context: dict[str, Any] = {"game": game, "table": table}
    if club_id is None:
        clubs = Club.objects.filter(memberships__user=user, memberships__role__gte=Role.SECRETARY)
        if len(clubs) == 1:
            return redirect("game-claim", reference, clubs[0].pk)
        return render(request, "scoring/games/claim.html", context | {"clubs": clubs})
    club = club_for(user, club_id, Role.SECRETARY)
    form = SeatingForm(club, table.rules, posted(request), initial=seats_by_names(game))
    if form.is_valid() and not form.strangers:
        with attempt(form):
            game = quick.claim(game=game, club=club, user=user, sides=form.sides)
            return done(request, _("The game now belongs to %(club)s.") % {"club": club}, game)
    return page(request, "scoring/games/claim", form, club=club, **context)
