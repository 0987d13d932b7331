"""Importing in the browser: the file, its preview, and undoing it."""

import hashlib
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from scoring.access import account_of, club_for, install_owner, role_in
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.models import Club, Role
from scoring.sheets.text import MAX_BYTES
from scoring.views.pages import done, page, telling
from scoring.views.uploads import takes_upload
from tournaments.access import import_for, tournament_for
from tournaments.exports import archive
from tournaments.forms.imports import ArchiveForm, FileForm, PreviewForm
from tournaments.importing.plan import Plan
from tournaments.importing.reading import Reading
from tournaments.models import Import, Tournament
from tournaments.services.club import imports
from tournaments.services.core.progress import Progress
from tournaments.views.progress import noting_progress, progress_of
from tournaments.wording.labels import listed

SAMPLE, LISTED, ASKED = 8, 100, 300
# From so many rows on, a page with no script warns that it will take a while.
MANY_ROWS = 5000


@takes_upload(MAX_BYTES)
def club_files(request: HttpRequest, club_id: str) -> HttpResponse:
    needs = Role.SECRETARY if request.method == "POST" else Role.VIEWER
    return _bring(request, club_for(request.user, club_id, needs), None)


@takes_upload(MAX_BYTES)
def entrants_file(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.ORGANIZER)
    return _bring(request, tournament.club, tournament)


def _bring(request: HttpRequest, club: Club, tournament: Tournament | None) -> HttpResponse:
    form = FileForm(posted(request), request.FILES or None)
    if form.is_valid():
        with attempt(form):
            batch = imports.new_import(club, *form.content(), tournament)
            imports.keep_for_preview(batch=batch)
            return redirect("import", batch.pk)
    role = role_in(request.user, club)
    imported = club.imports.filter(state=Import.State.DONE, tournament=tournament)[:LISTED]
    context = {
        "club": club,
        "tournament": tournament,
        "form": form if role >= Role.SECRETARY else None,
        "owns": role >= Role.OWNER,
        # Release 0.1.0 kept an entry even for a file that added nothing.
        "done": [batch for batch in imported if any(batch.added.values())],
    }
    return render(request, "tournaments/files/files.html", context, status=status_of(form))


def _files_page(batch: Import) -> str:
    if batch.tournament:
        return reverse("import-entrants", args=[batch.tournament.pk])
    return reverse("club-files", args=[batch.club_id])


def _counted(counts: dict[str, int]) -> str:
    words = {
        "games": ngettext("%(count)d game", "%(count)d games", counts["games"]),
        "entrants": ngettext("%(count)d entrant", "%(count)d entrants", counts["entrants"]),
        "players": ngettext("%(count)d player", "%(count)d players", counts["players"]),
    }
    return listed([words[kind] % {"count": counts[kind]} for kind in words if counts[kind]])


def preview(request: HttpRequest, import_id: str) -> HttpResponse:
    batch = import_for(request.user, import_id)
    if batch.state != Import.State.PREVIEW:
        if request.method == "POST":
            messages.warning(request, _("This file has been imported already."))
        return redirect(_files_page(batch))
    with noting_progress(request, batch.pk) as progress:
        return _preview(request, batch, progress)


def _preview(request: HttpRequest, batch: Import, progress: Progress) -> HttpResponse:
    form = PreviewForm(batch, posted(request))
    reading, answers = imports.read(batch, form.options(), progress), form.answers()
    same = {key for key, said in answers.items() if said == "same"}
    foreseen = imports.foresee(batch, reading, same)
    plan = foreseen.plan
    questions = [(key, name, like, answers.get(key)) for key, name, like in plan.lookalikes[:ASKED]]
    unanswered = reading.doubtful_date or not all(said for *_names, said in questions)
    # Only what was on screen goes in: other columns or rules are shown first.
    on_screen = reading.layout.header, _roles(reading), form.chosen
    shown = hashlib.sha256(repr(on_screen).encode()).hexdigest()
    if form.is_valid() and request.POST.get("import") == shown and not (plan.faults or unanswered):
        with attempt(form):
            plan = imports.run_import(
                batch=batch,
                user=account_of(request.user),
                reading=reading,
                same=same,
                foreseen=foreseen,
                progress=progress,
            )
            if plan.adds:
                said = _("Imported: %(what)s.") % {"what": _counted(plan.counts)}
                undo = reverse("import-undo", args=[batch.pk])
                return done(request, said, _files_page(batch), undo=undo)
            messages.warning(request, _("There is nothing new in this file, so nothing to import."))
            return redirect(_files_page(batch))
    context = _preview_context(batch, reading, plan)
    refused = "import" in request.POST
    context.update(questions=questions, unanswered=unanswered and refused, shown=shown)
    # An answer still to be given may change what there is to add.
    context["nothing_new"] = not (plan.adds or plan.faults or unanswered)
    status = 422 if refused else 200
    return page(request, "tournaments/files/preview", form, status=status, **context)


def _roles(reading: Reading) -> list[str]:
    width = max(len(row.cells) for row in reading.table.rows[:LISTED])
    return [*reading.layout.roles, *[""] * width][:width]


def _preview_context(batch: Import, reading: Reading, plan: Plan) -> dict[str, Any]:
    rows, header, roles = reading.table.rows, reading.header, _roles(reading)
    first = next((row for row in rows if row.line > header.line), rows[-1])
    return {
        "club": batch.club,
        "batch": batch,
        "reading": reading,
        "long": len(rows) >= MANY_ROWS,
        "plan": plan,
        "columns": [(header.cell(at), first.cell(at), role) for at, role in enumerate(roles)],
        "faults": plan.faults[:LISTED],
        "remarks": plan.merge_remarks + reading.remarks[:LISTED],
        "games": [game for game, *_rest in plan.games[:SAMPLE]],
        "entrants": plan.entrants[:SAMPLE],
        "new_players": plan.new_players[:LISTED],
    }


@require_safe
def progress(request: HttpRequest, import_id: str) -> HttpResponse:
    return progress_of(request, import_for(request.user, import_id).pk)


@require_POST
def undo(request: HttpRequest, import_id: str) -> HttpResponse:
    batch = import_for(request.user, import_id)
    with telling(request):
        gone = imports.undo_import(batch=batch, user=account_of(request.user))
        if any(gone.values()):
            said = _("The import was undone. Removed: %(what)s.") % {"what": _counted(gone)}
            return done(request, said, _files_page(batch))
        messages.warning(request, _("Nothing was removed: what it added is gone, or is in use."))
    return redirect(_files_page(batch))


@takes_upload(archive.MAX_BYTES, install_owner_only=True)
def whole_club(request: HttpRequest) -> HttpResponse:
    owner, form = install_owner(request.user), ArchiveForm(posted(request), request.FILES or None)
    if club := submit(form, archive.read_club, owner=owner):
        said = _("Imported: %(what)s.") % {"what": club}
        return done(request, said, "club-manage", club.pk)
    return page(request, "tournaments/files/club", form)
