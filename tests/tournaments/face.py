"""A club's logo and a full row of sponsors, each of one colour that is easy to find again."""

from PIL import Image

from scoring.services.face import change_face
from tests.pictures import a_picture
from tournaments.models import Tournament
from tournaments.services.event.sponsors import MAX_SPONSORS, add_sponsor

LOGO = (200, 0, 200)
SPONSORS = [(0, 40 * number, 250) for number in range(MAX_SPONSORS)]


def give_a_face(club, owner, cup, colour="#f5d90a"):
    logo = a_picture(Image.new("RGB", (80, 80), LOGO))
    change_face(club=club, user=owner, colour=colour, logo=logo, without_logo=False)
    for number, fill in enumerate(SPONSORS, 1):
        logo = a_picture(Image.new("RGB", (60 * number, 120), fill))
        add_sponsor(Tournament.objects.get(pk=cup.id), owner, name=f"Café {number}", logo=logo)
