"""One match at the desk: its games' results, and who sits in it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.forms.refusals import status_of
from scoring.models import Game, Role
from scoring.queries.history import score_line, summary_of
from scoring.views.pages import done
from tournaments.access import match_for
from tournaments.forms.lineups import CorrectPlayersForm, LineupsForm
from tournaments.forms.matches import MatchForm
from tournaments.models import Match
from tournaments.queries.rulings import rulings_on
from tournaments.queries.sides import side_names
from tournaments.services.core.games import links_of
from tournaments.services.entrants.corrections import correct_players
from tournaments.services.entrants.lineups import set_lineups
from tournaments.views.common import Desk, unchanged
from tournaments.wording import game_label


def match_page(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_for(request.user, match_id, Role.SECRETARY)
    if match.round.card:
        return redirect("match-card", match.pk)
    desk, names, links = Desk(request, match.tournament), side_names(match), links_of(match)
    form = MatchForm(desk.data, match, [link.game for link in links], names)
    labels = {
        link.game_id: game_label(match.round, match.table, match.key, link.board, link.number)
        for link in links
    }
    if changed := form.save(desk.user):
        if len(links) == 1:
            words = _("Saved: %(first)s against %(second)s.")
            if not changed[0].finished:
                words = _("Cleared: %(first)s against %(second)s.")
            said = words % {"first": names[0], "second": names[1]}
        else:
            said = " ".join(_say_saved(game, labels[game.pk], names) for game in changed)
        entered = any(game.finished for game in changed)
        if entered and Match.objects.filter(pk=match.pk, finished=False).exists():
            return done(request, said, request.path)
        # The next sheet is of the round in play, whose desk lists a cleared one as owed.
        return desk.go(round=match.round.number if entered else None, saying=said)
    if changed is not None:
        return unchanged(request)
    return desk.page(
        "match",
        form,
        status=status_of(form.shown_by),
        match=match,
        games=[
            (labels[link.game_id], part, rulings_on(link)[0])
            for link, part in zip(links, form.parts, strict=True)
        ],
        played=any(link.game.finished for link in links),
        any_order=desk.snapshot.any_order(match.round),
        photos=match.photos.values_list("pk", flat=True),
    )


def _say_saved(game: Game, label: str, names: list[str]) -> str:
    if not game.finished:
        return _("Cleared: %(game)s.") % {"game": label}
    score = score_line(summary_of(game), names)
    return _("Saved: %(game)s, %(score)s.") % {"game": label, "score": score}


def lineups(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_for(request.user, match_id, Role.SECRETARY)
    desk = Desk(request, match.tournament)
    if match.round.card:
        return redirect("match-card", match.pk)
    if match.finished and desk.data is None:
        return redirect("who-played", match.pk)
    form = LineupsForm(desk.data, match)
    if (changed := form.save(set_lineups, desk.user)) is None:
        played = match.games.filter(game__finished=True).exists()
        status = status_of(form.shown_by)
        return desk.page("lineups", form, status=status, match=match, played=played)
    if not changed:
        return unchanged(request)
    said = ngettext("The line-up is saved.", "The line-ups are saved.", len(form.filled))
    return done(request, said, request.path)


def who_played(request: HttpRequest, match_id: str) -> HttpResponse:
    match = match_for(request.user, match_id, Role.SECRETARY)
    desk = Desk(request, match.tournament)
    if match.round.card:
        return redirect("match-card", match.pk)
    form = CorrectPlayersForm(desk.data, match)
    reason = form.cleaned_data["reason"] if form.is_valid() else ""
    if (changed := form.save(correct_players, desk.user, reason=reason)) is None:
        return desk.page("who_played", form, status=status_of(form.shown_by), match=match)
    if not changed:
        return unchanged(request)
    return done(request, _("Who played was corrected. The results stand."), "match", match.pk)
