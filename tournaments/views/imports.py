"""Importing in the browser: the file, its preview, and undoing it."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST, require_safe

from scoring.access import account_of, club_for, install_owner, role_in
from scoring.digest import digest
from scoring.errors import BadInput, Conflict
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.models import Club, Role
from scoring.sheets.text import MAX_BYTES
from scoring.views.pages import done, page, telling
from scoring.views.uploads import takes_upload
from tournaments.access import import_for, tournament_for
from tournaments.exports import archive
from tournaments.forms.imports import ArchiveForm, FileForm, PreviewForm
from tournaments.importing.name_questions import name_of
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
        # A file that added nothing may have an entry: from 0.1.0, or for its columns.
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


def _told(counts: dict[str, int], sentences: dict[str, str], whole: str) -> str:
    """`whole` is about the games, entrants and players; `sentences`, about the other counts."""
    said = [whole % {"what": what}] if (what := _counted(counts)) else []
    said += [text % {"count": counts[kind]} for kind, text in sentences.items() if counts.get(kind)]
    return " ".join(said)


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
    reading = imports.read(batch, form.options(), progress)
    foreseen = imports.foresee(batch, reading)
    plan = foreseen.plan
    questions = [each for each in plan.questions if each.stops]
    questions += [each for each in plan.questions if not each.stops][:ASKED]
    unanswered = not all(each.answer for each in questions)
    # Only what was on screen goes in: other columns or rules are shown first.
    read = [
        (each.number, each.kind, each.layout.header, each.roles) for each in reading.worksheets.read
    ]
    typed = [each.answer for each in questions if not each.choices]
    shown = digest(read, form.chosen, reading.options.day, typed)
    if form.is_valid() and request.POST.get("import") == shown and not (plan.faults or unanswered):
        try:
            return _import(request, batch, foreseen, progress)
        except (BadInput, Conflict) as problem:
            plan.faults += problem.details.get("faults") or [("", problem.message)]
    context = _preview_context(form, batch, reading, plan)
    refused = "import" in request.POST
    context.update(questions=questions, unanswered=unanswered and refused, shown=shown)
    # An answer still to be given may change what there is to add.
    context["nothing_new"] = not (plan.adds or plan.faults or unanswered)
    status = 422 if refused else 200
    return page(request, "tournaments/files/preview", form, status=status, **context)


def _import(
    request: HttpRequest, batch: Import, foreseen: imports.Foreseen, progress: Progress
) -> HttpResponse:
    user, reading = account_of(request.user), foreseen.plan.reading
    plan = imports.run_import(
        batch=batch, user=user, reading=reading, foreseen=foreseen, progress=progress
    )
    if not plan.adds:
        messages.warning(request, _("There is nothing new in this file, so nothing to import."))
        return redirect(_files_page(batch))
    changes = {
        "corrected": _("Games corrected: %(count)d."),
        "completed": _("Players given a licence or a home club: %(count)d."),
    }
    said = _told(plan.counts, changes, _("Imported: %(what)s."))
    return done(request, said, _files_page(batch), undo=reverse("import-undo", args=[batch.pk]))


def _choosers(form: PreviewForm, reading: Reading) -> list[dict[str, Any]]:
    """One for each different header among the worksheets that are read."""
    choosers = []
    for sheet in sorted(reading.worksheets.different, key=lambda each: bool(each.kind)):
        first = next(iter(sheet.body), sheet.header)
        roles = enumerate(sheet.roles)
        ending = f":{sheet.number}" * (len(reading.worksheets.every) > 1)
        choosers.append(
            {
                "sheet": sheet,
                "ending": ending,
                "line": form[f"header{ending}"] if f"header{ending}" in form.fields else None,
                "columns": [(sheet.header.cell(at), first.cell(at), role) for at, role in roles],
            }
        )
    return choosers


def _preview_context(
    form: PreviewForm, batch: Import, reading: Reading, plan: Plan
) -> dict[str, Any]:
    worksheets = reading.worksheets
    return {
        "club": batch.club,
        "batch": batch,
        "reading": reading,
        "long": sum(len(sheet.table.rows) for sheet in worksheets.read) >= MANY_ROWS,
        "plan": plan,
        "worksheets": [(sheet, sheet not in reading.unread) for sheet in worksheets.every],
        "choosers": _choosers(form, reading),
        "unknown_header": "" in reading.kinds,
        "has_games": reading.kinds & {"games", "sheet"},
        "asks_day": reading.options.day or any(not game.day for game in reading.games),
        "doubtful_date": any(each.key == "date_order" for each in plan.unanswered),
        "faults": plan.faults[:LISTED],
        "remarks": (plan.remarks + reading.remarks)[:LISTED],
        "games": [game for game, *_rest in plan.games[:SAMPLE]],
        "entrants": [entrant for entrant, _players in plan.entrants[:SAMPLE]],
        "new_players": list(map(name_of, plan.new_players[:LISTED])),
    }


@require_safe
def progress(request: HttpRequest, import_id: str) -> HttpResponse:
    return progress_of(request, import_for(request.user, import_id).pk)


@require_POST
def undo(request: HttpRequest, import_id: str) -> HttpResponse:
    batch = import_for(request.user, import_id)
    with telling(request):
        gone = imports.undo_import(batch=batch, user=account_of(request.user))
        changes = {
            "corrected": _("Corrections taken back: %(count)d."),
            "completed": _("Players whose licence or home club was taken back: %(count)d."),
            "left": _("Corrected games that have changed again, and stay as they are: %(count)d."),
        }
        if said := _told(gone, changes, _("The import was undone. Removed: %(what)s.")):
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
