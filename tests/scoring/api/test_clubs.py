from scoring.models import Club, Role
from tests.factories import PlayerFactory


def test_a_new_club_is_public_and_belongs_to_the_caller(api, owner):
    created = api.post("clubs", '\ufeff{"name": " La  Peña "}'.encode())

    assert created.status_code == 201
    club = Club.objects.get(pk=created.json()["id"])
    assert (club.name, club.is_public) == ("La Peña", True)
    assert club.memberships.get(user=owner).role == Role.OWNER
    assert api.get("clubs").json()[-1] == api.get(f"clubs/{club.pk}").json() == created.json()


def test_a_private_club_does_not_exist_for_others(api, api_as, outsider):
    club_id = api.post("clubs", {"name": "La Peña", "is_public": False}).json()["id"]

    assert api_as(outsider).get(f"clubs/{club_id}").status_code == 404


def test_only_members_list_the_players(api, api_as, outsider, club):
    raul = PlayerFactory(club=club, name="Raúl")
    PlayerFactory(club=club, name="Ana")

    found = api.get(f"clubs/{club.pk}/players?search=RAUL").json()

    blank = {"nickname": "", "licence": "", "home_club": ""}
    assert found == [{"id": raul.pk, "name": "Raúl", "own_name": "Raúl"} | blank]
    assert api_as(outsider).get(f"clubs/{club.pk}/players").status_code == 403
