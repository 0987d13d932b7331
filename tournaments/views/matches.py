"""One match at the desk: its games' results, and who sits in it."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.forms.refusals import attempt
from scoring.models import Role
from scoring.views.pages import done
from tournaments.access import match_for
from tournaments.forms.matches import LineupForm, ResultForm
from tournaments.models import Match
from tournaments.queries.sides import side_names
from tournaments.services.core.games import links_of
from tournaments.services.entrants.lineups import set_lineup
from tournaments.views.common import Desk
from tournaments.wording import game_label


def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_for(request.user, match_id, Role.SECRETARY)
    desk, sent = Desk(request, match.tournament), request.POST.get("game")
    names, links = side_names(match), links_of(match)
    forms = [ResultForm(desk.data if k.game_id == sent else None, k.game, names) for k in links]
    form = next((form for form in forms if form.is_bound), None)
    if sent and form is None:
        raise Conflict(_("That game is no longer part of this match. Go back and reload the page."))
    if form and form.is_valid():
        with attempt(form):
            if game := form.save(desk.user):
                saved = _("Saved: %(first)s against %(second)s.")
                cleared = _("Cleared: %(first)s against %(second)s.")
                said = (saved if game.finished else cleared) % {
                    "first": names[0],
                    "second": names[1],
                }
                if game.finished and Match.objects.filter(pk=match.pk, finished=False).exists():
                    return done(request, said, request.path)
                # The next sheet is of the round in play, whose desk lists a cleared one as owed.
                return desk.go(round=match.round.number if game.finished else None, saying=said)
    games = [
        (game_label(match.round, match.table, match.key, link.board, link.number), form)
        for link, form in zip(links, forms, strict=True)
    ]
    return desk.page("match", form, match=match, names=names, games=games)


def lineups(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_for(request.user, match_id, Role.SECRETARY)
    desk, sent = Desk(request, match.tournament), request.POST.get("entrant", "")
    forms = [
        LineupForm(desk.data if appearance.entrant_id == sent else None, match, appearance)
        for appearance in match.appearances.select_related("entrant")
    ]
    form = next((form for form in forms if form.is_bound), None)
    if form and form.is_valid():
        with attempt(form):
            if form.agrees_to(match.tournament.club, form.players()):
                set_lineup(match=match, user=desk.user, entrant_id=sent, players=form.players())
                return done(request, _("The line-up is saved."), request.path)
    return desk.page("lineups", form, match=match, forms=forms)
