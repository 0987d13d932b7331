"""The league's secretary: her one list, and the calendar."""

from django.contrib import messages
from django.http import HttpResponse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from scoring.forms.refusals import submit
from scoring.views.pages import telling
from tournaments.forms.league.calendar import CalendarForm, CupRoundForm
from tournaments.models import Captain, Report
from tournaments.presenters import league as shown
from tournaments.queries.drafts import next_step
from tournaments.queries.league.snapshot import LeagueSnapshot
from tournaments.queries.league.squads import Squads
from tournaments.services.league.calendar import draw_cup_round, drop_calendar, make_calendar
from tournaments.services.play.sent_cards import let_cards_stand
from tournaments.views.league.common import LeagueDesk, for_organizers, for_secretaries
from tournaments.views.league.public import calendar_context

MOST_SAID = 3


@require_safe
@for_secretaries
def to_do(desk: LeagueDesk) -> HttpResponse:
    let_cards_stand(Report.objects.filter(match__tournament__league=desk.league))
    season, league = desk.season, desk.league
    squads, today = Squads(season), league.club.day_of()
    playing = [team for team in season.teams.values() if not team.gone]
    lists = shown.to_do(season, today)
    ahead = [
        each
        for each in season.fixtures
        if each.date and each.date >= today and not (each.finished or each.report)
    ]
    return desk.page(
        "desk",
        None,
        **lists,
        doubts=squads.doubts,
        is_clear=not (any(lists.values()) or squads.doubts or season.clashes),
        next_night=[each for each in ahead if each.date == ahead[0].date],
        undrawn=season.to_draw
        or any(not r.date for each in season.divisions for r in each.rounds[:1]),
        unlinked=not Captain.objects.filter(entrant__in=playing).exists(),
        short=[team for team in playing if len(squads.now(team)) < (league.squad_least or 0)],
        cups=_cups_to_draw(season),
        following=league.club.leagues.filter(follows=league).first(),
    )


def _cups_to_draw(season: LeagueSnapshot) -> list[CupRoundForm]:
    forms = []
    for cup in season.cups:
        if not any(m.meeting.playable for m in cup.matches) and next_step(cup).name == "draw":
            initial = {
                "cup": cup.tournament.pk,
                "number": len(cup.rounds) + 1,
                "name": cup.tournament.name,
                "is_return": any(round.card["may_be_level"] for round in cup.rounds[-1:]),
            }
            forms.append(CupRoundForm(initial=initial, auto_id=f"{cup.tournament.pk}_%s"))
    return forms


@require_safe
@for_secretaries
def calendar(desk: LeagueDesk, number: int | None = None) -> HttpResponse:
    return desk.page(
        "desk_calendar", route="league-desk-calendar", **calendar_context(desk.season, number)
    )


@for_organizers
def nights(desk: LeagueDesk) -> HttpResponse:
    if "drop" in desk.request.POST:
        with telling(desk.request):
            drop_calendar(desk.league, desk.user)
            return desk.go(_("The calendar was taken back."), "league-desk-teams")
        return desk.go("", "league-nights")
    form = CalendarForm(desk.data, desk.league, desk.season)
    if form.is_agreed and submit(form, make_calendar, desk.league, desk.user):
        days = [
            each.date
            for each in LeagueSnapshot(desk.league).fixtures
            if each.date and each.tournament.division
        ]
        said = _("The calendar is made: from %(first)s to %(last)s.")
        return desk.go(said % {"first": date_format(min(days)), "last": date_format(max(days))})
    return desk.page("nights", form)


@require_POST
@for_organizers
def draw_cup(desk: LeagueDesk) -> HttpResponse:
    form = CupRoundForm(desk.data)
    if submit(form, draw_cup_round, desk.league, desk.user):
        drawn = shown.say_clashes(
            desk.season, lambda each: each.tournament.pk == form.cleaned_data["cup"]
        )
        messages.warning(desk.request, " ".join(drawn[:MOST_SAID]))
        return desk.go(_("The round is drawn."), "league-desk-calendar")
    return desk.page("cup_round", form)
