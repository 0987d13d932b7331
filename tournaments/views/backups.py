"""Backups in the browser, for the owner of the install."""

import shutil
import tempfile
from pathlib import Path
from typing import IO

from django.conf import settings
from django.contrib import messages
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.access import install_owner
from scoring.forms.refusals import attempt, posted, status_of
from scoring.views.uploads import takes_upload
from tournaments.forms.backups import FolderForm, RestoreForm
from tournaments.install import launch
from tournaments.install.backups import automatic
from tournaments.install.backups.restoring import MAX_UPLOAD, restore_backup
from tournaments.install.backups.saving import DRAFT, save_backup
from tournaments.views.downloads import download


@takes_upload(MAX_UPLOAD, install_owner_only=True)
def backups(request: HttpRequest) -> HttpResponse:
    install_owner(request.user)
    choosing, chosen = "folder" in request.POST, launch.choices().backup_folder
    folder = FolderForm(posted(request) if choosing else None, initial={"folder": chosen})
    if folder.is_valid():
        with attempt(folder):
            automatic.choose_folder(folder.cleaned_data["folder"])
            messages.success(request, _("Saved."))
            return redirect("backups")
    copies = {copy.path.name: copy for copy in automatic.copies_in(*automatic.folders())}
    form = RestoreForm(None if choosing else posted(request), request.FILES or None)
    choices = [("", "—"), *((name, _label(copy)) for name, copy in copies.items())]
    form.fields["copy"].choices = choices  # type: ignore[attr-defined]
    if form.is_valid():
        upload, name = form.cleaned_data["file"], form.cleaned_data["copy"]
        with attempt(form), upload or copies[name].path.open("rb") as file:
            replaced = restore_backup(file)
            message = _("Restored. What was here before is kept in %(file)s.")
            messages.success(request, message % {"file": replaced})
            return redirect("home")
    context = {
        "folder": folder,
        "form": form,
        "latest": next(iter(copies.values()), None),
        "unreachable": chosen and not Path(chosen).is_dir(),
    }
    status = max(status_of(form), status_of(folder))
    return render(request, "tournaments/backups.html", context, status=status)


def _label(copy: automatic.Copy) -> str:
    reasons = {
        "draw": _("before a draw"),
        "day": _("after play"),
        "upgrade": _("before an upgrade"),
        "replaced": _("before a restore"),
    }
    return f"{copy.made_at:%Y-%m-%d %H:%M} UTC, {reasons[copy.reason]}"


@require_safe
def download_backup(request: HttpRequest) -> FileResponse:
    install_owner(request.user)

    def write(out: IO[bytes]) -> None:
        with tempfile.TemporaryDirectory(prefix=DRAFT, dir=settings.DATA_DIR) as folder:
            save_backup(path := Path(folder, "backup"))
            with path.open("rb") as file:
                shutil.copyfileobj(file, out)

    return download(f"doblenueve {timezone.now():%Y-%m-%d}", "sqlite3", write)
