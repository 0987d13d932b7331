"""Changes to a game that need no hand typed: totals, the clock, undo, deleting."""

from collections.abc import Callable
from functools import partial

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from scoring.engine.game import judge_totals
from scoring.engine.unusual import unusual_totals
from scoring.forms.refusals import attempt, posted
from scoring.models import Game
from scoring.queries.history import tell
from scoring.services import deleted_games, hands, results
from scoring.views.pad.forms import ChangeForm, OpenerForm, TotalsForm, consent_in
from scoring.views.pad.hands import game_to_score, page_or_form, show
from scoring.views.pad.table import Table
from scoring.views.pages import done
from scoring.views.undoing import undo_url
from scoring.wording import refusing


@page_or_form
def totals(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    form = TotalsForm(Table(game), posted(request))
    if form.is_valid():
        timed, rules = form.cleaned_data["timed"], form.table.rules
        with attempt(form):
            with refusing():
                judge_totals(rules, form.totals, timed=timed, draws_allowed=game.draws_allowed)
            doubt = unusual_totals(rules, form.totals)
            if not doubt or form.is_confirmed(form.table.say(doubt), form.totals):
                edit = form.edit(request, form.totals, timed)
                results.set_totals(game=game, totals=form.totals, timed=timed, edit=edit)
                return redirect(game)
    return show(request, "scoring/pad/totals.html", form)


@require_POST
def choose_opener(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    form = OpenerForm(Table(game), request.POST)
    if form.is_valid():
        seat = form.cleaned_data["seat"]
        with attempt(form):
            hands.set_first_opener(game=game, seat=seat, edit=form.edit(request, "opener", seat))
            return redirect(game)
    return show(request, "scoring/pad/confirm.html", form, question=_("Who opens?"))


@page_or_form
def undo(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    change = results.undoable(game)
    words = {"question": _("Undo the last change?"), "detail": tell(change) if change else ""}
    return _confirm(request, game, results.undo, button=_("Undo"), **words)


@page_or_form
def delete_hand(request: HttpRequest, reference: str, number: int) -> HttpResponse:
    game = game_to_score(request, reference)
    question = _("Delete hand %(number)d?") % {"number": number}
    service = partial(hands.delete_hand, number=number, consent=consent_in(request))
    return _confirm(request, game, service, question=question, button=_("Delete the hand"))


@page_or_form
def stop_clock(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    detail = _("Time is up: the game ends as it stands, and the side ahead wins.")
    words = {"question": _("Stop the game here?"), "detail": detail, "button": _("Stop the game")}
    return _confirm(request, game, results.stop_clock, **words)


@page_or_form
def clear(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    detail = _("The game goes back to unplayed. You can undo this.")
    words = {"question": _("Clear the sheet?"), "detail": detail, "button": _("Clear the sheet")}
    return _confirm(request, game, results.clear_result, **words)


@page_or_form
def delete_game(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    form = ChangeForm(Table(game), posted(request))
    if form.is_valid():
        with attempt(form):
            change = deleted_games.delete_game(game=game, edit=form.edit(request))
            to = ("club-games", game.club_id) if game.club_id else ("home",)
            return done(request, _("The game was deleted."), *to, undo=undo_url(change))
    for_good = _("The game and its hands are deleted for good.")
    words = {
        "question": _("Delete this game?"),
        "detail": _("It can be brought back from the club's history.") if game.club else for_good,
        "button": _("Delete the game"),
    }
    return show(request, "scoring/pad/confirm.html", form, deletes=True, **words)


def _confirm(
    request: HttpRequest, game: Game, service: Callable[..., Game], **words: str
) -> HttpResponse:
    """Asks first. `words` are the `question`, any `detail`, and the `button`."""
    form = ChangeForm(Table(game), posted(request))
    if form.is_valid():
        with attempt(form):
            return redirect(service(game=game, edit=form.edit(request, request.path)))
    return show(request, "scoring/pad/confirm.html", form, **words)
