"""The organizer's page for the hall: getting phones in, and whether tables keep their score."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from scoring.models import Role
from scoring.views.links import base_of, usable_bases
from tournaments.access import tournament_for
from tournaments.forms.hall import HallForm
from tournaments.models import Hall
from tournaments.queries import schedule
from tournaments.queries.seats import tables_in
from tournaments.services.play import hall as halls
from tournaments.views import links
from tournaments.views.common import Desk, for_secretaries


@for_secretaries
def hall_page(desk: Desk) -> HttpResponse:
    request, tournament = desk.request, desk.tournament
    hall, bases = Hall.of(tournament), usable_bases(request)
    link = links.event_link(request, "join", tournament)
    initial = vars(hall) | {"base": link.base, "scoring": tournament.scoring}
    form = HallForm(desk.data, bases, initial)
    if form.is_bound:
        desk.need(Role.ORGANIZER)
    if desk.submit(form, halls.arrange):
        return desk.go("hall", saying=_("Saved."))
    round = schedule.round_on_show(desk.snapshot)
    tables = tables_in(desk.snapshot, round) if round else []
    return desk.page(
        "hall",
        form,
        hall=hall,
        link=link,
        qr=links.link_qr(link),
        wifi_qr=links.wifi_qr_svg(hall),
        old_bases=links.old_bases(request, hall),
        linked=[t for t in tables if t.secret and t.board == 1 and not t.finished],
    )


@require_safe
@never_cache
@for_secretaries
def phone_status(desk: Desk) -> HttpResponse:
    return desk.page("phone_status", hall=Hall.of(desk.tournament))


@require_POST
@for_secretaries
def reprinted(desk: Desk) -> HttpResponse:
    old = links.old_bases(desk.request, Hall.of(desk.tournament))
    halls.forget_printed(tournament=desk.tournament, bases=old)
    return desk.go("hall", saying=_("Noted: the old QR codes were replaced.") if old else "")


@require_POST
@for_secretaries
def revoke(desk: Desk) -> HttpResponse:
    desk.press(halls.revoke_links, match_id=desk.request.POST.get("match") or None)
    if desk.news:
        return desk.go("hall", saying=_("Revoked. Print the sheets again for new QR codes."))
    return desk.go("hall")


@require_safe
@never_cache
def join(request: HttpRequest, tournament_id: str) -> HttpResponse:
    """The poster's link. It also tells the organizer that phones get through."""
    tournament = tournament_for(request.user, tournament_id)
    if links.is_another_device(request):
        halls.note_phone(tournament=tournament, base=base_of(request))
    return redirect("me", tournament.pk)
