from django.http import HttpResponse

from scoring.face.pictures import MAX_BYTES
from scoring.views.uploads import takes_upload
from tournaments.forms.sponsors import SponsorForm
from tournaments.services.event.sponsors import MAX_SPONSORS, add_sponsor, remove_sponsor
from tournaments.views.common import Desk, for_organizers


@takes_upload(MAX_BYTES)
@for_organizers
def listing(desk: Desk) -> HttpResponse:
    if leaving := desk.request.POST.get("remove"):
        desk.press(remove_sponsor, logo_id=leaving)
        return desk.report("sponsors")
    form = SponsorForm(desk.data, desk.request.FILES or None)
    if desk.submit(form, add_sponsor):
        return desk.report("sponsors")
    sponsors = list(desk.tournament.sponsors.all())
    return desk.page("sponsors", form, sponsors=sponsors, has_room=len(sponsors) < MAX_SPONSORS)
