"""Who changed what, and putting a score back."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.access import club_for, fetch, role_in
from scoring.errors import Conflict
from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.forms.restoring import RestoreForm
from tournaments.queries import club_history, history
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play import restoring
from tournaments.views.common import desk_page, member, whole
from tournaments.views.undoing import UndoLinks


@require_safe
def listing(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    kind = request.GET.get("show", "")
    kind = kind if kind in history.KINDS else "all"
    round = whole(request.GET.get("round"))
    changes = history.changes_of(tournament, kind, round)
    leaf = Paginator(changes, history.PAGE_SIZE).get_page(request.GET.get("page"))
    snapshot = Snapshot(tournament)
    links, organizes = UndoLinks(snapshot), role_in(request.user, tournament.club) >= Role.ORGANIZER
    return desk_page(
        request,
        tournament,
        "history",
        snapshot=snapshot,
        leaf=leaf,
        lines=[
            (entry, organizes and links.of(entry.change))
            for entry in history.entries(snapshot, leaf)
        ],
        kinds=[(name, label) for name, (label, _filter) in history.KINDS.items()],
        kind=kind,
        round_number=round,
    )


@require_safe
def of_club(request: HttpRequest, club_id: str) -> HttpResponse:
    club = club_for(request.user, club_id, Role.SECRETARY)
    pages = Paginator(club_history.changes_of(club), history.PAGE_SIZE)
    leaf, lines = pages.get_page(request.GET.get("page")), []
    for entry in club_history.entries(club, leaf):
        game = entry.change.game_id
        lines.append((entry, game and (_("See the game"), reverse("game", args=[game]))))
    context = {"club": club, "leaf": leaf, "lines": lines}
    return render(request, "tournaments/club/history.html", context)


def restore(request: HttpRequest, tournament_id: str, change_id: int) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    snapshot = Snapshot(tournament)
    entry = history.entries(snapshot, [fetch(history.changes_of(tournament), pk=change_id)])[0]
    try:
        plan = restoring.plan_restoration(snapshot, entry)
    except Conflict as refusal:
        return desk_page(request, tournament, "restore", 409, entry=entry, refusal=refusal.message)
    form = RestoreForm(posted(request), plan)
    if form.is_valid():
        with attempt(form):
            game_id, revision = form.chosen()
            restoring.restore_change(
                tournament=tournament,
                user=member(request),
                change_id=change_id,
                game_id=game_id,
                revision=revision,
                reason=form.cleaned_data["reason"],
                void_later=form.cleaned_data["void_later"],
            )
            messages.success(request, _("The game is back as it was."))
            return redirect(reverse("history", args=[tournament.pk]))
    return desk_page(
        request, tournament, "restore", status_of(form), entry=entry, form=form, plan=plan
    )
