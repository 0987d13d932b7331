"""One match at the desk: its card, what a captain sent, its photos, and its day."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.access import account_of
from scoring.errors import BadInput, Conflict
from scoring.face.pictures import MAX_BYTES
from scoring.forms.refusals import attempt, posted, submit
from scoring.models import Role
from scoring.views.pages import done, page, telling
from scoring.views.uploads import takes_upload
from tournaments.access import match_for
from tournaments.forms.league.calendar import MoveForm
from tournaments.forms.league.cards import WAYS, CardForm
from tournaments.models import Match
from tournaments.presenters.league import card_view, named_card, say_clashes
from tournaments.queries.cards import card_mark
from tournaments.queries.league.snapshot import Fixture, LeagueSnapshot
from tournaments.queries.league.squads import Squads
from tournaments.services.core.cards import terms_of
from tournaments.services.play import cards, sent_cards
from tournaments.services.play.fixtures import move_match
from tournaments.views.common import AnyDesk, unchanged, whole
from tournaments.views.league.common import fixture_in
from tournaments.views.photos import photo_page
from tournaments.wording.registrations import say_done


def card_form(request: HttpRequest, squads: Squads, fixture: Fixture, data: Any) -> CardForm:
    """It opens the way in which the card was written; a blank one, game by game if a team has
    players to name."""
    card = named_card(fixture, as_sent=True, with_reported=True)
    names = [squads.on_lists(team, fixture.date) for team in fixture.teams]
    league = squads.season.league
    with_points = not league or league.keeps_points
    usual = "games" if card.lines or (any(names) and not card.total) else "total"
    way = request.POST.get("way") or request.GET.get("way", "")
    way = way if way in WAYS else "forfeit" if card.absent else usual
    teams, mark = [team.name for team in fixture.teams], card_mark(fixture.match)
    return CardForm(
        data, way, terms_of(fixture.match), teams, card, names, with_points=with_points, seen=mark
    )


def sheets_of(match: Match, link: str = "") -> dict[int, str]:
    """By board, where each game can be scored hand by hand, or seen."""
    sheets = {}
    for place in match.games.select_related("game"):
        place.game.table_link = link
        sheets[place.board] = place.game.get_absolute_url()
    return sheets


def _open(request: HttpRequest, fixture_id: str) -> tuple[LeagueSnapshot, Fixture, dict[str, Any]]:
    match = match_for(request.user, fixture_id, Role.SECRETARY)
    tournament, season = match.tournament, LeagueSnapshot.around(match.tournament)
    if not all(match.sides()):
        raise Conflict(_("This match waits for an earlier result to say who plays it."))
    fixture = fixture_in(season, fixture_id)
    frame = (
        "tournaments/league/desk_frame.html" if tournament.league else "tournaments/desk/frame.html"
    )
    organizes = AnyDesk(request, tournament.club).organizes
    context = {
        "frame": frame,
        "league": tournament.league,
        "tournament": tournament,
        "page": "match",
    }
    return season, fixture, context | {"fixture": fixture, "organizes": organizes}


def _back(fixture: Fixture, *, was_waiting: bool) -> str:
    """To the list that had it."""
    tournament, number = fixture.tournament, fixture.round.number
    if not tournament.league_id:
        return reverse("desk", args=[tournament.pk], query={"round": number})
    if was_waiting:
        return reverse("league-desk", args=[tournament.league_id])
    return reverse(
        "league-desk-calendar",
        args=[tournament.league_id, *([number] if tournament.division else [])],
    )


def _is_waiting(fixture: Fixture) -> bool:
    is_due = not fixture.date or fixture.date <= fixture.tournament.club.day_of()
    return bool(fixture.report) or (is_due and not fixture.finished)


def at_the_desk(request: HttpRequest, fixture_id: str) -> HttpResponse:
    season, fixture, context = _open(request, fixture_id)
    match, user, sent = fixture.match, account_of(request.user), request.POST
    if not fixture.round.card:
        return redirect("match", match.pk)
    if "answer" in sent:
        with telling(request):
            _answer(request, match)
            return done(
                request, say_done(match.tournament.new_lines), _back(fixture, was_waiting=True)
            )
        return redirect(request.path)
    squads = Squads(season)
    form = card_form(request, squads, fixture, posted(request))
    if "add" not in sent and form.is_valid():
        with attempt(form):
            how = {name: form.cleaned_data[name] for name in ("reason", "void_later", "seen")}
            if not cards.enter_card(match, user, card=form.card(), **how):
                return unchanged(request)
            said, now = say_done(match.tournament.new_lines[-1:]), Match.objects.get(pk=match.pk)
            back = (
                _back(fixture, was_waiting=_is_waiting(fixture)) if now.finished else request.path
            )
            return done(request, said, back)
    mark = card_mark(match)
    form.see(mark)
    return page(
        request,
        "tournaments/league/card",
        form,
        sent=fixture.report and card_view(fixture, named_card(fixture, as_sent=True)),
        doubts=list(squads.doubts_in(fixture)),
        mark=mark,
        sheets=sheets_of(match),
        photos=list(match.photos.values_list("pk", flat=True)),
        photo_url=reverse("match-photo", args=[match.pk]),
        **context,
    )


def _answer(request: HttpRequest, match: Match) -> None:
    sent, user = request.POST, account_of(request.user)
    answer, number = sent["answer"], whole(sent.get("about")) or 0
    if answer == "accept":
        sent_cards.confirm_card(match, user, report_id=number)
    elif answer == "back":
        sent_cards.drop_card(match, user, report_id=number)
    elif answer in ("allow", "forfeit"):
        cards.rule_on_lineup(
            match, user, side=number, forfeits=answer == "forfeit", seen=sent.get("seen", "")
        )
    else:
        raise BadInput(_("Use one of the buttons on the page."))


def move(request: HttpRequest, fixture_id: str) -> HttpResponse:
    _season, fixture, context = _open(request, fixture_id)
    form, tournament = MoveForm(posted(request), fixture), fixture.tournament
    if not submit(form, move_match, fixture.match, request.user):
        return page(request, "tournaments/league/move", form, **context)
    if not tournament.new_lines:
        return unchanged(request)
    season = LeagueSnapshot.around(tournament)
    messages.warning(request, " ".join(say_clashes(season, lambda f: f.match == fixture.match)))
    return done(
        request, say_done(tournament.new_lines), _back(fixture, was_waiting=_is_waiting(fixture))
    )


@takes_upload(MAX_BYTES)
def photo(request: HttpRequest, fixture_id: str) -> HttpResponse:
    match = match_for(request.user, fixture_id, Role.SECRETARY)
    return photo_page(request, match, match.photos.all(), reverse("match", args=[match.pk]))
