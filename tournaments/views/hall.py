"""The organizer's page for the hall: getting phones in, and whether tables keep their score."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.forms.refusals import attempt, posted, status_of
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.forms.hall import HallForm
from tournaments.models import Hall
from tournaments.queries import schedule
from tournaments.queries.seats import tables_in
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play import hall as halls
from tournaments.services.play import table_links
from tournaments.views import links
from tournaments.views.common import desk_page, member, telling


def hall_page(request: HttpRequest, tournament_id: str) -> HttpResponse:
    needs = Role.ORGANIZER if request.method == "POST" else Role.SECRETARY
    tournament = tournament_for(request.user, tournament_id, needs)
    hall, bases = Hall.of(tournament), links.usable_bases(request)
    base = links.public_base(request, hall)
    initial = vars(hall) | {"base": base, "scoring": tournament.scoring}
    form = HallForm(posted(request), bases, initial)
    if form.is_valid():
        with attempt(form):
            halls.arrange(tournament=tournament, user=member(request), **form.cleaned_data)
            messages.success(request, _("Saved."))
            return redirect("hall", tournament.pk)
    snapshot = Snapshot(tournament)
    round = schedule.round_on_show(snapshot)
    tables = tables_in(snapshot, round) if round else []
    return desk_page(
        request,
        tournament,
        "hall",
        status_of(form),
        form=form,
        hall=hall,
        reachable=bool(bases),
        url=links.join_url(base, tournament),
        qr=links.qr_svg(links.join_url(base, tournament)),
        wifi_qr=links.wifi_qr_svg(hall),
        old_bases=links.old_bases(request, hall),
        linked=[t for t in tables if t.secret and t.board == 1 and not t.finished],
    )


@require_safe
@never_cache
def phone_status(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    return desk_page(request, tournament, "phone_status", hall=Hall.of(tournament))


@require_POST
def reprinted(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    old = links.old_bases(request, Hall.of(tournament))
    halls.forget_printed(tournament=tournament, bases=old)
    return redirect("hall", tournament.pk)


@require_POST
def revoke(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = tournament_for(request.user, tournament_id, Role.SECRETARY)
    with telling(request):
        match_id = request.POST.get("match") or None
        table_links.revoke_links(tournament=tournament, user=member(request), match_id=match_id)
        messages.success(request, _("Revoked. Print the sheets again for new QR codes."))
    return redirect("hall", tournament.pk)


@require_safe
@never_cache
def join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The poster's link. It also tells the organizer that phones get through."""
    tournament = tournament_for(request.user, tournament_id)
    if links.is_another_device(request):
        halls.note_phone(tournament=tournament, base=links.base_of(request))
    return redirect("me", tournament.pk)
