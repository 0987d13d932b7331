import pytest

from scoring.models import Team
from tests.factories import PlayerFactory
from tests.pasting import agreement_on, paste


@pytest.fixture
def url(client, club, secretary):
    client.force_login(secretary)
    return f"/clubs/{club.pk}/teams/"


@pytest.fixture
def team(club):
    jose = PlayerFactory(club=club, name="José", nickname="Cheo")
    ana = PlayerFactory(club=club, name="Ana")
    return Team.objects.create(club=club, name="Los Ñatos", first=jose, second=ana)


def test_a_new_name_is_offered_before_it_is_created(client, url, club, team):
    typed = {"first": "cheo", "second": "Eva"}

    offer = client.post(url, typed)
    assert "<strong>Eva</strong>" in offer.text
    assert club.players.count() == 2

    client.post(url, typed | agreement_on(offer))
    assert str(club.teams.get(name="")) == "José / Eva"


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"first": "JOSE", "second": "Cheo"}, "two different players"),
        ({"first": "Eva", "second": "eva"}, "two different players"),
        ({"first": "ana", "second": "jose"}, "already a team"),
        ({"first": "Ana", "second": "Eva", "name": "LOS ÑÁTOS"}, "already has that name"),
    ],
)
def test_a_refused_team_creates_no_player(client, url, club, team, typed, words):
    assert words in paste(client, url, typed).text
    assert (club.teams.count(), club.players.count()) == (1, 2)


def test_a_team_is_renamed_and_deleted_without_its_players(client, url, club, team):
    client.post(f"{url}{team.pk}/edit/", {"name": "Los ñatos"})
    assert club.teams.get().name == "Los ñatos"

    client.post(f"{url}{team.pk}/edit/", {"delete": ""})
    assert (club.teams.count(), club.players.count()) == (0, 2)
