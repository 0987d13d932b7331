"""What the owner of the install does in the browser: backups, and letting phones in."""

import shutil
import tempfile
from pathlib import Path
from typing import IO

from django.conf import settings
from django.forms import HiddenInput
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from scoring.access import install_owner
from scoring.forms.refusals import attempt, posted, status_of, submit
from scoring.views.pages import done
from scoring.views.public import takes_long
from scoring.views.site import previous_page
from scoring.views.uploads import takes_upload
from tournaments.forms.backups import FolderForm, RestoreForm
from tournaments.install import addresses, launch
from tournaments.install.backups import automatic
from tournaments.install.backups.restoring import MAX_UPLOAD, restore_backup
from tournaments.install.backups.saving import DRAFT, save_backup
from tournaments.views.downloads import download


@takes_upload(MAX_UPLOAD, install_owner_only=True)
def backups(request: HttpRequest) -> HttpResponse:
    install_owner(request.user)
    choosing, chosen = "folder" in request.POST, launch.choices().backup_folder
    folder = FolderForm(posted(request) if choosing else None, initial={"folder": chosen})
    if submit(folder, automatic.choose_folder):
        message = _("The folder for automatic copies is %(place)s.")
        return done(request, message % {"place": automatic.folders()[0]}, "backups")
    copies = {copy.path.name: copy for copy in automatic.copies_in(*automatic.folders())}
    form = RestoreForm(None if choosing else posted(request), request.FILES or None)
    choices = [("", "—"), *((name, _label(copy)) for name, copy in copies.items())]
    form.fields["copy"].choices = choices  # type: ignore[attr-defined]
    if not copies:
        form.fields["copy"].widget = HiddenInput()
    if form.is_valid():
        upload, name = form.cleaned_data["file"], form.cleaned_data["copy"]
        with attempt(form), upload or copies[name].path.open("rb") as file:
            replaced = restore_backup(file)
            message = _("Restored. What was here before is kept in %(file)s.")
            return done(request, message % {"file": replaced}, "home")
    context = {
        "folder": folder,
        "form": form,
        "automatic": settings.AUTOMATIC_BACKUPS,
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


@takes_long
@require_safe
def download_backup(request: HttpRequest) -> FileResponse:
    install_owner(request.user)

    def write(out: IO[bytes]) -> None:
        with tempfile.TemporaryDirectory(prefix=DRAFT, dir=settings.DATA_DIR) as folder:
            save_backup(path := Path(folder, "backup"))
            with path.open("rb") as file:
                shutil.copyfileobj(file, out)

    return download(f"doblenueve {timezone.now():%Y-%m-%d}", "sqlite3", write)


def switch(request: HttpRequest) -> HttpResponse:
    """Lets phones in, or not. Its own page waits for the server to restart, and goes back."""
    install_owner(request.user)
    if request.method == "POST":
        launch.let_phones_in(request.POST.get("phones") == "on")
        return redirect(reverse("phones", query={"back": previous_page(request)}))
    listens = addresses.listens_for_phones()
    if settings.HAS_OWN_WINDOW and launch.choices().phones != listens:
        return render(request, "tournaments/restarting.html")
    back = request.GET.get("back", "")
    if not (back.startswith("/") and url_has_allowed_host_and_scheme(back, None)):
        back = reverse("install")
    return done(request, _phones_now(listens), back)


def _phones_now(listens: bool) -> str:
    if not listens:
        return _("Phones are kept out. Links and QR codes with this Wi-Fi's address do not work.")
    if addresses.phone_bases():
        return _("Phones on this Wi-Fi can come in.")
    return _("Phones are let in, but this computer is on no network. Join the Wi-Fi.")
