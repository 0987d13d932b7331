"""Who changed what, and putting a score back."""

from dataclasses import replace

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.access import club_for, fetch, role_in
from scoring.errors import Conflict
from scoring.models import Change, Role
from scoring.services.undoable import undoing_of
from scoring.services.undoing import Undoing
from scoring.views.undoing import undo_url
from tournaments.forms.matches import RestoreForm
from tournaments.queries import history
from tournaments.queries.snapshot import Snapshot
from tournaments.services.entrants.undoing import can_undo
from tournaments.services.play import restoring
from tournaments.views.common import Desk, for_secretaries, whole


@require_safe
@for_secretaries
def listing(desk: Desk) -> HttpResponse:
    asked, links = desk.request.GET, UndoLinks(desk.snapshot)
    kind = shown if (shown := asked.get("show", "")) in history.KINDS else "all"
    round = whole(asked.get("round"))
    changes = history.changes_of(desk.tournament, kind, round)
    leaf = Paginator(changes, history.PAGE_SIZE).get_page(asked.get("page"))
    entries = history.entries(desk.snapshot, leaf)
    lines = [(entry, desk.organizes and links.of(entry.change)) for entry in entries]
    kinds = [(name, label) for name, (label, _filter) in history.KINDS.items()]
    return desk.page("history", leaf=leaf, lines=lines, kinds=kinds, kind=kind, round_number=round)


@require_safe
def of_club(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.SECRETARY)
    pages = Paginator(history.changes_of_club(club), history.PAGE_SIZE)
    leaf, lines = pages.get_page(request.GET.get("page")), []
    role = role_in(request.user, club)
    for entry in history.entries_of_club(club, leaf):
        game, undoing = entry.change.game_id, undoing_of(club, entry.change)
        if undoing and role >= undoing.needs:
            entry = _with_undo(entry, undoing)
        lines.append((entry, game and (_("See the game"), reverse("game", args=[game]))))
    context = {"club": club, "leaf": leaf, "lines": lines}
    return render(request, "tournaments/club/history.html", context)


def _with_undo(entry: history.HistoryLine, undoing: Undoing) -> history.HistoryLine:
    try:
        undoing.check()
    except Conflict as obstacle:
        return replace(entry, obstacle=obstacle.message)
    return replace(entry, undo_url=undo_url(entry.change))


@for_secretaries
def restore(desk: Desk, change_id: int) -> HttpResponse:
    change = fetch(history.changes_of(desk.tournament), pk=change_id)
    [entry] = history.entries(desk.snapshot, [change])
    try:
        plan = restoring.plan_restoration(desk.snapshot, entry)
    except Conflict as refusal:
        return desk.page("restore", status=409, entry=entry, refusal=refusal.message)
    form = RestoreForm(desk.data, plan)
    if desk.submit(form, restoring.restore_change, change_id=change_id):
        return desk.go("history", saying=_("The game is back as it was."))
    return desk.page("restore", form, entry=entry, plan=plan)


Link = tuple[str, str]

OF_AN_ENTRANT = (
    "entrant-edited",
    "renumbered",
    "table-kept",
    "withdrawn",
    "disqualified",
    "expelled",
    "returned",
    "sits-out",
    "substituted",
    "penalised",
    "penalty-lifted",
)
OF_THE_LIST = (
    "entered",
    "entered-late",
    "entrant-removed",
    "entrant-put-back",
    "moved-up",
    "seeding-restored",
    "seeded",
    "seeded-by-lot",
    "checked-in",
)
PAGES = {
    **dict.fromkeys(OF_AN_ENTRANT + OF_THE_LIST, "entrants"),
    "tournament-created": "tournament-settings",
    "settings-changed": "tournament-settings",
    **dict.fromkeys(("category-renamed", "category-dropped"), "announcement"),
    "tie-settled": "unsettle-tie",
    "length-changed": "tournament-length",
}


class UndoLinks:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.entrants = {entrant.name: key for key, entrant in snapshot.entrants.items()}

    def of(self, change: Change) -> Link | None:
        """None for a game's change, which is restored instead, and for a round no longer there."""
        action, values, tournament = change.action, change.values, self.snapshot.tournament.pk
        round, last = values.get("round"), len(self.snapshot.rounds)
        if change.before is not None:
            return None
        if can_undo(change) and self._not_too_late(change):
            return _("Undo"), reverse("desk-undo", args=[tournament, change.pk])
        if action.startswith("registration-"):
            return None
        if action in OF_AN_ENTRANT and (entrant := self.entrants.get(values["name"])):
            return _("Open the entrant"), reverse("entrant", args=[entrant])
        if action in PAGES:
            return _("Change"), reverse(PAGES[action], args=[tournament])
        if round and round > last:
            return None
        if action in ("round-drawn", "round-set") and round == last:
            return _("Take this round back"), reverse("take-back", args=[tournament, round])
        if action == "swapped":
            return _("Change"), reverse("swap", args=[tournament, round])
        query = f"?round={round}" if round else ""
        return _("Open the desk"), reverse("desk", args=[tournament]) + query

    def _not_too_late(self, change: Change) -> bool:
        """Once play has begun, only a registration can come back, to wait."""
        may_wait = change.values.get("registration") and not change.values.get("paid")
        return not self.snapshot.tournament.locked and (may_wait or not self.snapshot.rounds)
