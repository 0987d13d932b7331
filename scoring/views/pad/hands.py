"""The pad itself: the sheet, and the form for a hand."""

from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from scoring.access import role_in
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Game, Role
from scoring.services.hands import add_hand, change_hand
from scoring.services.quick import KEPT_FOR, open_game
from scoring.views.links import link_to_pass_on
from scoring.views.pad.forms import ChangeForm, consent_in
from scoring.views.pad.hand_form import HandForm
from scoring.views.pad.state import given_to_scripts, refusal_of, state_of, wants_data
from scoring.views.pad.table import Table, stamp_of
from scoring.views.phones import BROWSER_COOKIE, known_or_new_browser, remember
from scoring.views.public import any_write, live_page
from scoring.views.site import previous_page

page_or_form = require_http_methods(["GET", "HEAD", "POST"])


def game_to_score(request: HttpRequest, reference: str) -> Game:
    return open_game(request.user, reference, Role.SECRETARY)


def show(request: HttpRequest, template: str, form: ChangeForm, **context: object) -> HttpResponse:
    if form.errors:
        # The refusal may be that someone else has just saved: show what they wrote.
        form.table = Table(game_to_score(request, form.table.game.reference))
    if wants_data(request):
        response = _as_data(request, form)
    else:
        context |= {"form": form, "table": form.table, "game": form.table.game}
        response = render(request, template, context, status=status_of(form))
    response["Cache-Control"] = "private, no-store"
    if form.table.game.table_link:
        remember(response, BROWSER_COOKIE, known_or_new_browser(request))
    return response


def _as_data(request: HttpRequest, form: ChangeForm) -> HttpResponse:
    # The pad has shown what was done. Left waiting, the words would come up on another page.
    list(get_messages(request))
    answer = {"game": state_of(form.table), "refusal": refusal_of(form) if form.is_bound else None}
    return JsonResponse(answer, status=status_of(form))


@page_or_form
def pad(request: HttpRequest, reference: str) -> HttpResponse:
    if request.method == "POST":
        return _hand_page(request, game_to_score(request, reference), None)
    game = open_game(request.user, reference)
    if game.reference != reference:
        return redirect(game)
    if game.club and not game.table_link and role_in(request.user, game.club) < Role.SECRETARY:
        return live_page(request, game.club, any_write, render=lambda: _for_visitors(game))
    return _hand_page(request, game, None)


@page_or_form
def correct_hand(request: HttpRequest, reference: str, number: int) -> HttpResponse:
    return _hand_page(request, game_to_score(request, reference), number)


@require_safe
def log_in_to_score(request: HttpRequest, reference: str) -> HttpResponse:
    """Lets a scorer in. The visitors' sheet is the same for all, so it links here."""
    return redirect(game_to_score(request, reference))


@require_safe
@never_cache
def preview(request: HttpRequest, reference: str, number: int | None = None) -> HttpResponse:
    form = HandForm(Table(game_to_score(request, reference)), request.GET, number)
    if form.is_valid():
        form.judge()
    context = {"verdict": form.verdict, "hint": next(iter(form.messages), "")}
    return HttpResponse(render_to_string("scoring/pad/verdict.html", context))


@require_safe
@never_cache
def stamp(request: HttpRequest, reference: str) -> HttpResponse:
    return HttpResponse(stamp_of(open_game(request.user, reference)), content_type="text/plain")


def _for_visitors(game: Game) -> str:
    context = {"table": Table(game, with_held=False), "game": game}
    return render_to_string("scoring/pad/watch.html", context)


def _hand_page(request: HttpRequest, game: Game, number: int | None) -> HttpResponse:
    form = HandForm(Table(game), posted(request), number)
    if form.is_valid():
        if "preview" in request.POST:
            form.judge()
        elif entry := form.entry_to_save():
            edit = form.edit(request, number, form.entry)
            with attempt(form):
                if number is None:
                    return redirect(add_hand(game=game, entry=entry, edit=edit))
                consent = consent_in(request)
                change_hand(game=game, number=number, entry=entry, edit=edit, consent=consent)
                return redirect(game)
    if wants_data(request):
        return show(request, "", form)
    # The scripts never ask for a hand's own page, nor send the plain form.
    given = None if number or form.is_bound else given_to_scripts(form.table)
    link = None if game.club else link_to_pass_on(request, game.get_absolute_url())
    context = {"given": given, "link": link, "kept": KEPT_FOR.days}
    reloads = not number and _is_for_a_pads_script(request)
    return show(request, "scoring/pad/pad.html", form, reloads=reloads, **context)


def _is_for_a_pads_script(request: HttpRequest) -> bool:
    """A pad of 0.1.0 that was left open asks so, and puts the answer's <main> on screen."""
    is_fetched = request.headers.get("Accept") == "*/*" and "HX-Request" not in request.headers
    return is_fetched and previous_page(request).startswith("/games/")
