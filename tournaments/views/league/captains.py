"""What a captain's link opens: the team's matches, and their cards to send or to answer."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.access import not_found
from scoring.face.pictures import MAX_BYTES
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.views.pages import done, page, telling
from scoring.views.uploads import takes_upload
from tournaments.access import captain_for, team_with_link
from tournaments.forms.league.cards import DisputeForm
from tournaments.models import Entrant, League, Report, Tournament
from tournaments.presenters.league import card_view, named_card
from tournaments.queries.league.snapshot import Fixture, LeagueSnapshot
from tournaments.queries.league.squads import Squads
from tournaments.services.play import sent_cards
from tournaments.views.common import whole
from tournaments.views.league.cards import card_form, sheets_of
from tournaments.views.league.common import fixture_in
from tournaments.views.photos import photo_page

SHOWN_AHEAD = 3


def _open(captain_link: str) -> tuple[LeagueSnapshot, Entrant]:
    team = captain_for(captain_link)
    sent_cards.let_cards_stand(
        Report.objects.filter(match__tournament__league=team.tournament.league_id)
    )
    season = LeagueSnapshot.around(team.tournament)
    return season, season.teams[team.pk]


def _theirs(season: LeagueSnapshot, team: Entrant, fixture_id: str) -> tuple[Fixture, int]:
    fixture = fixture_in(season, fixture_id)
    if not (side := fixture.side_of(team)):
        raise not_found()
    return fixture, side


@require_safe
@never_cache
def home(request: HttpRequest, captain_link: str) -> HttpResponse:
    season, team = _open(captain_link)
    today, fixtures = team.tournament.club.day_of(), season.fixtures_of(team)
    sent = [each for each in fixtures if each.report]
    theirs = [each for each in sent if each.report and each.report.side != each.side_of(team)]
    to_answer = [each for each in theirs if each.report and not each.report.disputed]
    to_play = [each for each in fixtures if not (each.finished or each.report)]
    due = [each for each in to_play if each.date and each.date <= today]
    ahead = [each for each in to_play if each not in due]
    return page(
        request,
        "tournaments/league/captain",
        league=season.league,
        team=team,
        secret=captain_link,
        to_answer=to_answer,
        is_past=League.objects.filter(follows=team.tournament.league_id).exists(),
        waiting=[each for each in sent if each not in to_answer],
        due=due,
        ahead=ahead[:SHOWN_AHEAD],
        later=ahead[SHOWN_AHEAD:],
        played=[each for each in reversed(fixtures) if each.finished],
    )


@never_cache
def card(request: HttpRequest, captain_link: str, fixture_id: str) -> HttpResponse:
    season, team = _open(captain_link)
    fixture, side = _theirs(season, team, fixture_id)
    match, report, sent = fixture.match, fixture.report, request.POST
    about = whole(sent.get("about")) or 0
    if sent.get("answer") == "confirm":
        with telling(request):
            sent_cards.confirm_card(match, None, report_id=about, side=side)
            return done(request, _("Confirmed. The result is now in the table."), request.path)
        return redirect(request.path)
    dispute = DisputeForm(sent if "answer" in sent else None)
    if submit(dispute, sent_cards.dispute_card, match, report_id=about, side=side):
        return done(
            request, _("The secretary and the other captain will see what you wrote."), request.path
        )
    squads = Squads(season)
    form = card_form(request, squads, fixture, None if dispute.is_bound else posted(request))
    if "add" not in sent and form.is_valid():
        with attempt(form):
            if "lineups" in sent:
                sent_cards.keep_lineups(match, side=side, card=form.card())
                return done(
                    request,
                    _("The line-ups are kept. Send the card when the match is over."),
                    request.get_full_path(),
                )
            sent_cards.send_card(match, side=side, card=form.card())
            said = _("The card was sent. It counts once %(name)s confirms it.")
            return done(request, said % {"name": fixture.teams[2 - side]}, request.path)
    is_ours = bool(report and report.side == side)
    # The home captain fills it in, and either may correct their own.
    is_asked = form.is_bound or "way" in request.GET or (side == 1 and not report)
    may_score = fixture.tournament.scoring != Tournament.Scoring.DESK
    return page(
        request,
        "tournaments/league/captain_card",
        form,
        status=max(status_of(form), status_of(dispute)),
        league=season.league,
        team=team,
        secret=captain_link,
        fixture=fixture,
        dispute=dispute,
        is_ours=is_ours,
        fills_in=form.is_bound or (is_asked and not fixture.finished and (is_ours or not report)),
        card=card_view(fixture, named_card(fixture, as_sent=True)),
        doubts=list(squads.doubts_in(fixture)),
        sheets=sheets_of(match, match.link) if may_score else {},
        photos=list(match.photos.values_list("pk", flat=True)),
        photo_url=reverse("captain-photo", args=[captain_link, match.pk]),
    )


@takes_upload(MAX_BYTES, by_link=lambda captain_link, **_match: bool(team_with_link(captain_link)))
def photo(request: HttpRequest, captain_link: str, fixture_id: str) -> HttpResponse:
    fixture, side = _theirs(*_open(captain_link), fixture_id)
    back = reverse("captain-card", args=[captain_link, fixture_id])
    return photo_page(request, fixture.match, fixture.match.photos.all(), back, side=side)
