import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.models import Game, Team
from scoring.queries.history import tell
from scoring.templatetags.lists import PER_PAGE
from tests.factories import PlayerFactory
from tests.tables import played, sit, won


@pytest.fixture
def four(club):
    return [PlayerFactory(club=club, name=name) for name in ("Ana", "Eva", "Luis", "Raúl")]


@pytest.fixture
def start(client, club, owner):
    def post(*names, **fields):
        seats = {f"seat_{seat}": name for seat, name in enumerate(names, 1)}
        form = {"rules": "cuban", "shape": "4/2", "form_key": "k"} | seats | fields
        return client.post(f"/clubs/{club.pk}/games/new/", form)

    client.force_login(owner)
    return post


def seated(game):
    return [seat.player for seat in game.seats.all()]


def test_names_are_found_whatever_their_accents_and_a_double_tap_starts_one_game(start, four):
    first, second = (start("ana", "ÉVA", " Luis ", "raul", target=150).url for _ in range(2))
    game = Game.objects.get()
    assert first == second == game.get_absolute_url()
    assert (seated(game), game.rules["target"]) == (four, 150)


def test_a_new_name_is_offered_with_those_that_it_resembles(start, club, four):
    offer = start("Ana", "Eva", "Luiss", "Yoel")
    assert f'value="{four[2].pk}"' in offer.text
    assert (club.players.count(), Game.objects.count()) == (4, 0)
    agreed = offer.context["form"].question.agreement
    assert start("Ana", "Eva", "Luis", "Yoell", confirmed=agreed).status_code == 200
    start("Ana", "Eva", "Luiss", "Yoel", confirmed=agreed)
    assert [*map(str, seated(Game.objects.get()))] == ["Ana", "Eva", "Luiss", "Yoel"]


@pytest.mark.parametrize("twice", [("Raúl", "raul"), ("Nuevo", "NUEVO"), ("Yoel", "el flaco")])
def test_one_player_on_both_sides_is_refused(start, club, four, twice):
    PlayerFactory(club=club, name="Yoel", nickname="El Flaco")
    response = start(*twice, "Ana", "Eva")
    assert (response.status_code, "named twice" in response.text) == (422, True)
    assert f'value="{twice[1]}"' in response.text
    assert (club.players.count(), Game.objects.count()) == (5, 0)


@pytest.mark.parametrize(
    "fields", [{"seat_1": ""}, {"seat_1": "\0"}, {"rules": "x\0"}, {"target": "0"}, {"team_1": "x"}]
)
def test_a_bad_field_starts_nothing(start, four, fields):
    assert start("Ana", "Eva", "Luis", "Raúl", **fields).status_code == 422
    assert not Game.objects.exists()


def test_a_team_fills_its_side(start, club, four):
    team = Team.objects.create(club=club, first=four[1], second=four[3])
    assert "not both" in start("Ana", "Eva", "Luis", "", team_2=team.pk).text
    assert start("Ana", "", "Luis", "", team_2=team.pk, totals="yes").url.endswith("/totals/")
    assert seated(Game.objects.get()) == four


def test_rules_that_seat_the_players_otherwise_are_shown_first(start, four):
    names = ("Ana", "Eva", "Luis", "Raúl")
    page = start(*names, rules="double-six-solo").text
    assert "seat the players differently" in page
    assert 'value="Raúl"' in page
    start(*names, rules="double-six-solo", shape="4/4")
    assert Game.objects.get().totals == [0, 0, 0, 0]


def test_an_outsider_cannot_start_a_game(start, client, outsider, four):
    client.force_login(outsider)
    assert start("Ana", "Eva", "Luis", "Raúl").status_code == 403


@pytest.mark.slow
def test_the_list_is_paged_and_its_queries_do_not_grow(client, club, django_assert_num_queries):
    url = f"/clubs/{club.pk}/games/"
    assert "No games yet" in client.get(url).text
    sit(club)
    with CaptureQueriesContext(connection) as with_one:
        client.get(url)
    queries = len(with_one)
    for _ in range(PER_PAGE):
        sit(club)
    sit(club, host="not played")
    sit(club, host="no names", started=True).seats.all().delete()
    with django_assert_num_queries(queries):
        assert client.get(url).text.count("In play") == PER_PAGE
    assert client.get(url + "?page=2").text.count("In play") == 1
    for page in ("3", "0", "x", "01", "9" * 5000):
        assert "In play" in client.get(f"{url}?page={page}").text


def test_a_deleted_game_leaves_its_score_in_the_clubs_history(client, owner, game, club):
    client.force_login(owner)
    url = played(game, won(1, 35)).get_absolute_url() + "delete/"
    assert client.post(url, {"revision": 0}).status_code == 409
    client.post(url, {"revision": 1})
    assert not Game.objects.exists()
    assert tell(club.changes.first()) == "A game was deleted. It stood at 35–0."
