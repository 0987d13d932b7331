"""The desk: the one page from which an event is run."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.forms.refusals import attempt, status_of
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.engine.schedule import RoundPhase
from tournaments.forms.sheets import SheetForm
from tournaments.models import Hall, Round, Tournament
from tournaments.queries import schedule, sheet_games
from tournaments.queries.drafts import labels_of
from tournaments.queries.next_step import next_step
from tournaments.queries.reports import reports_in
from tournaments.queries.rounds import MatchCard
from tournaments.queries.snapshot import MatchSnapshot, Snapshot
from tournaments.views.common import desk_page, member, to_desk, whole
from tournaments.views.links import old_bases
from tournaments.views.public import round_context


@require_safe
def desk(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    return desk_page(request, tournament, "desk", **_context(request, tournament))


@require_safe
@never_cache
def live(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The desk again, if anything has changed. The club's stamp also follows single hands."""
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    if request.GET.get("since") == tournament.club.stamp:
        return HttpResponse(status=204)
    return desk_page(request, tournament, "desk", polled=True, **_context(request, tournament))


def enter_sheet(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The script gets words for a saved sheet, or the card for one that needs a look."""
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    if request.method != "POST":
        return to_desk(tournament)
    sheet, saved = SheetForm(request.POST, tournament), ""
    with attempt(sheet):
        if sheet.save(member(request)):
            words = _("Saved: %(first)s %(score)s %(second)s.")
            first, second = sheet.entry.names
            saved = words % {"first": first, "score": sheet.written, "second": second}
    status = 409 if sheet.question else status_of(sheet)
    if request.headers.get("Accept") == "application/json":
        if saved:
            return JsonResponse({"saved": saved})
        context = {"tournament": tournament, "sheet": sheet}
        card = render_to_string("tournaments/desk/sheet.html", context, request)
        return JsonResponse({"card": card}, status=status)
    if saved:
        messages.success(request, saved)
        return to_desk(tournament, sheet.entry.round)
    # A refusal rolls back, but leaves its mark on the instances in memory.
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    page = _context(request, tournament)
    return desk_page(request, tournament, "desk", status, sheet=sheet, **page)


def _context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    snapshot = Snapshot(tournament)
    in_play = schedule.round_on_show(snapshot)
    asked = whole(request.GET.get("round") or request.POST.get("round"))
    round = snapshot.rounds[asked - 1] if asked and asked <= len(snapshot.rounds) else in_play
    step = next_step(snapshot)
    shown = round_context(snapshot, round)
    tables = sheet_games.games_by_table(snapshot, round) if round else {}
    reports = reports_in(tournament)
    return shown | {
        "reports": reports,
        "undisputed": [f"{r.game_id}:{r.revision}" for r, *_where in reports if not r.disputed],
        "old_bases": old_bases(request, Hall.of(tournament)),
        "snapshot": snapshot,
        "step": step,
        "tied": [
            (tie, [snapshot.entrants[entrant] for entrant in tie.entrants]) for tie in step.ties
        ],
        "next_round": len(snapshot.rounds) + 1,
        "missing": sum(match.meeting.playable for match in snapshot.matches),
        "in_play": in_play,
        "any_order": (any_order := round is not None and snapshot.any_order(round)),
        "owed": _owed(snapshot, round),
        "unseated": round and schedule.unseated(snapshot, round),
        "by_hand": step.stage is not None and not step.stage.format.is_bracket,
        "layout": sheet_games.layout_of(tables),
        "state": {
            "stamp": tournament.club.stamp,
            "round": round.number if round else None,
            # A league's desk stays where it was opened, whatever the day and the results.
            "follows": round == in_play and not any_order,
            "tables": {at: [slot._asdict() for slot in tables[at]] for at in tables},
        },
        **_sorted_matches(snapshot, shown.get("matches", [])),
    }


def _owed(snapshot: Snapshot, shown: Round | None) -> list[tuple[MatchSnapshot, str]]:
    """The matches of rounds left behind whose results are missing."""
    rounds = (each for each in schedule.rounds_in(snapshot, RoundPhase.OWING) if each != shown)
    matches = [
        match for each in rounds for match in snapshot.matches_in(each) if match.meeting.playable
    ]
    return list(zip(matches, labels_of(snapshot, matches), strict=True))


def _sorted_matches(snapshot: Snapshot, matches: list[MatchCard]) -> dict[str, list[Any]]:
    """Each match with its entrants, under what it is doing now."""
    groups: dict[str, list[Any]] = {"playing": [], "queued": [], "done": []}
    for match in sorted(matches, key=lambda match: match.match.table or 0):
        group = "done" if match.finished else "playing" if match.match.table else "queued"
        groups[group].append(
            (match, [snapshot.entrants[key] for key in match.match.meeting.entrants])
        )
    return groups
