"""The desk: the one page from which an event is run."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from scoring.forms.refusals import attempt, status_of
from tournaments.access import tournament_for
from tournaments.forms.sheets import SheetForm
from tournaments.install import space
from tournaments.models import Hall
from tournaments.queries import schedule, sheet_games
from tournaments.queries.drafts import labels_of, next_step
from tournaments.queries.handovers import stay_of
from tournaments.queries.qualifiers import standing_settlements
from tournaments.queries.reports import reports_in
from tournaments.queries.rounds import round_context
from tournaments.services.play.swaps import why_no_swap
from tournaments.services.play.ties import MAX_PLAY_OFF
from tournaments.views.common import Desk, for_secretaries, whole
from tournaments.views.links import old_bases


@require_safe
@for_secretaries
def desk(desk: Desk) -> HttpResponse:
    return desk.page("desk", **_context(desk))


@require_safe
@never_cache
@for_secretaries
def live(desk: Desk) -> HttpResponse:
    """The desk again, if anything has changed."""
    since, stamp = desk.request.GET.get("since"), _stamp(desk, space.what_is_full())
    # Most desks have no laptop to hear of, and are spared the query.
    if since == stamp or since == stamp + stay_of(desk.tournament).stamp:
        return HttpResponse(status=204)
    return desk.page("desk", polled=True, **_context(desk))


@for_secretaries
def enter_sheet(desk: Desk) -> HttpResponse:
    """The script gets words for a saved sheet, or the card for one that needs a look."""
    if desk.data is None:
        return desk.go()
    sheet, saved = SheetForm(desk.data, desk.tournament), ""
    with attempt(sheet):
        if sheet.save(desk.user):
            words = _("Saved: %(first)s %(score)s %(second)s.")
            first, second = sheet.entry.names
            saved = words % {"first": first, "score": sheet.written, "second": second}
    status = 409 if sheet.question else status_of(sheet)
    if desk.request.headers.get("Accept") == "application/json":
        if saved:
            return JsonResponse({"saved": saved})
        context = {"tournament": desk.tournament, "sheet": sheet}
        card = render_to_string("tournaments/desk/sheet.html", context, desk.request)
        return JsonResponse({"card": card}, status=status)
    if saved:
        return desk.go(round=sheet.entry.round, saying=saved)
    # A refusal rolls back, but leaves its mark on the instances in memory.
    desk = Desk(desk.request, tournament_for(desk.user, desk.tournament.pk))
    return desk.page("desk", status=status, sheet=sheet, **_context(desk))


def _stamp(desk: Desk, full: list[str]) -> str:
    """The club's stamp also follows single hands. A disk that fills renews none."""
    return "-".join([desk.tournament.club.stamp, *full])


def _context(desk: Desk) -> dict[str, Any]:
    request, tournament, snapshot = desk.request, desk.tournament, desk.snapshot
    in_play = schedule.round_on_show(snapshot)
    asked = whole(request.GET.get("round") or request.POST.get("round"))
    round = snapshot.rounds[asked - 1] if asked and asked <= len(snapshot.rounds) else in_play
    step, reports = next_step(snapshot), reports_in(tournament)
    shown, any_order = round_context(snapshot, round), round and snapshot.any_order(round)
    tables = sheet_games.games_by_table(snapshot, round) if round else {}
    owed = [match for match in schedule.owed(snapshot) if match.round != round]
    for card in sorted(shown.get("matches", []), key=lambda card: card.table or 0):
        heading = "done" if card.finished else "playing" if card.tables else "queued"
        entrants = [snapshot.entrants[key] for key in card.meeting.entrants]
        shown.setdefault(heading, []).append((card, entrants))
    full, stay = space.what_is_full(), stay_of(tournament)
    return shown | {
        "full": full,
        "stay": stay,
        "reports": reports,
        "disputed": [table or "·" for report, table, _sides in reports if report.disputed],
        "undisputed": [f"{r.game_id}:{r.revision}" for r, *_where in reports if not r.disputed],
        "old_bases": old_bases(request, Hall.of(tournament)),
        "step": step,
        "tied": [(tie, [snapshot.entrants[key] for key in tie.entrants]) for tie in step.ties],
        "next_round": len(snapshot.rounds) + 1,
        "missing": sum(match.meeting.playable for match in snapshot.matches),
        "in_play": in_play,
        "any_order": any_order,
        "owed": list(zip(owed, labels_of(snapshot, owed), strict=True)),
        "unseated": round and schedule.unseated(snapshot, round),
        "can_swap": round and not why_no_swap(snapshot, round),
        "settled": standing_settlements(snapshot),
        "most_in_play_off": MAX_PLAY_OFF,
        "by_hand": step.stage is not None and not step.stage.format.is_bracket,
        "layout": sheet_games.layout_of(tables),
        "state": {
            "stamp": _stamp(desk, full) + stay.stamp,
            "round": round.number if round else None,
            # A league's desk stays where it was opened, whatever the day and the results.
            "follows": round == in_play and not any_order,
            "tables": {at: [game._asdict() for game in tables[at]] for at in tables},
        },
    }
