"""Scoring at the table: the sheet's link, and what is said to a reported result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from scoring.access import account_of
from scoring.errors import BadInput, Conflict, NotFound
from scoring.face.pictures import MAX_BYTES
from scoring.forms.refusals import attempt
from scoring.models import Game
from scoring.views.pad.forms import ChangeForm, signed_in
from scoring.views.pad.hands import game_to_score, show
from scoring.views.pad.table import Table
from scoring.views.pages import done, telling
from scoring.views.phones import phone_of
from scoring.views.uploads import takes_upload
from tournaments.models import Match, Report, Tournament
from tournaments.services.play import reports
from tournaments.views.common import Desk, for_secretaries, whole
from tournaments.views.photos import photo_page


@require_safe
def open_sheet(request: HttpRequest, link: str, board: int = 1) -> HttpResponse:
    """Leads to the game now due at that board, or else to its last."""
    matches = Match.objects.exclude(tournament__scoring=Tournament.Scoring.DESK)
    match = matches.filter(link=link).select_related("round").first()
    games = [
        place.game
        for place in (match.games.select_related("game") if match else ())
        if match and match.round.tables_along(place.board) + 1 == board
    ]
    if not games:
        raise NotFound(_("This link does not open this table. Ask at the desk."))
    game = next((game for game in games if not game.finished), games[-1])
    game.table_link = link
    return redirect(game)


@require_POST
def answer(request: HttpRequest, reference: str) -> HttpResponse:
    game = game_to_score(request, reference)
    form = ChangeForm(Table(game), request.POST)
    if form.is_valid():
        with attempt(form):
            return done(request, _answer(request, game, form), game)
    return show(request, "scoring/pad/confirm.html", form, question=_("Nothing was changed"))


def _answer(request: HttpRequest, game: Game, form: ChangeForm) -> str:
    """Says what was done, if anything."""
    revision, said = form.cleaned_data["revision"], request.POST.get("answer")
    if said == "back":
        reports.send_back(game=game, user=signed_in(request), revision=revision)
        _tell_hand_taken_off(request, form.table, game)
        return _("The game is open again, to be corrected.")
    if said == "accept" and not game.table_link:
        return _accepted(
            reports.accept(game=game, user=account_of(request.user), revision=revision)
        )
    if said == "confirm" and game.table_link:
        confirmed = reports.confirm(game=game, phone=phone_of(request), revision=revision)
        return _("The result was confirmed.") if confirmed else ""
    if said == "dispute":
        objection = request.POST.get("objection", "")
        disputed = reports.dispute(game=game, objection=objection, revision=revision)
        return _("The desk has been told that the result is disputed.") if disputed else ""
    raise BadInput(_("Use one of the buttons on the page."))


def _is_at_a_table(reference: str) -> bool:
    game, _dash, link = reference.partition("-")
    return bool(link) and Match.objects.filter(games__game=game, link=link).exists()


@takes_upload(MAX_BYTES, by_link=_is_at_a_table)
def photo(request: HttpRequest, reference: str) -> HttpResponse:
    """Of a reported game's sheet."""
    game = game_to_score(request, reference)
    if not (match := Match.objects.filter(games__game=game).first()):
        return redirect(game)
    if request.method == "POST" and game.table_link and game.finished:
        raise Conflict(_("This result has been accepted. Only the desk can change it now."))
    return photo_page(request, match, match.photos.filter(game=game), game, game=game)


def _accepted(count: int) -> str:
    said = ngettext("%(count)d result was accepted.", "%(count)d results were accepted.", count)
    return said % {"count": count} if count else ""


def _tell_hand_taken_off(request: HttpRequest, reported: Table, game: Game) -> None:
    """The hand that ended the game was only in the report."""
    if len(reported.rows) > game.hands.count():
        last = reported.rows[-1]
        message = _("Hand %(number)d was taken off. Write it again when all is right: %(reason)s")
        messages.warning(request, message % {"number": last.number, "reason": last.reason})


@require_POST
@for_secretaries
def accept_at_desk(desk: Desk) -> HttpResponse:
    """Each report is named with the revision that was on screen: `game:revision`."""
    seen = dict(each.partition(":")[::2] for each in desk.request.POST.get("reports", "").split())
    waiting, count = Report.objects.filter(match__tournament=desk.tournament), 0
    for game in (each.its_game for each in waiting.exclude(game=None).select_related("game__club")):
        if (revision := whole(seen.get(game.pk))) is not None:
            with telling(desk.request):
                count += reports.accept(game=game, user=desk.user, revision=revision)
    return desk.go(saying=_accepted(count))
