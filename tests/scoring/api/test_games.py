import pytest

from scoring.models import Game, Role
from tests.factories import MembershipFactory, PlayerFactory
from tests.tables import FOUR, played, reread, won


def error_of(response, status=422):
    assert response.status_code == status, response.content
    return response.json()["error"]


def test_a_game_from_its_first_hand_to_its_last(api, club):
    raul = PlayerFactory(club=club, name="RAUL")
    body = {"rules": {"preset": "cuban", "target": 100}, "sides": FOUR}
    game = api.post(f"clubs/{club.pk}/games", body).json()
    assert game["sides"] == [["Ana", "Luis"], ["Eva", "RAUL"]]
    assert raul.seats.get().number == 4
    for hand in (
        {"ending": "domino", "out": 1, "pips": [0, 12, 30, 7]},
        {"ending": "tranque", "pips": [20, 4, 6, 41], "opener": 1, "closer": 3},
        {"winner": None},
        {"winner": 2, "points": 80},
    ):
        assert api.post(f"games/{game['id']}/hands", hand).status_code == 200
    game = api.get(f"games/{game['id']}").json()
    assert [hand["points"] for hand in game["hands"]] == [[19, 0], [0, 26], [0, 0], [0, 80]]
    assert "Eva" in game["hands"][1]["reason"]
    assert (game["totals"], game["winner"], game["revision"]) == ([19, 106], 2, 4)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"sides": [["Ana", "Luis"], ["ANÁ", "Raúl"]]}, "named twice"),
        ({"sides": [["Ana", "Luis"], ["Eva"]]}, "2 sides of 2 players"),
        ({"sides": [["Ana", "Luis"], ["Eva", " \0"]]}, "name is needed"),
        ({"sides": FOUR, "rules": "chess"}, "cuban"),
        ({"sides": FOUR, "rules": {"target": 10**40}}, "target"),
        ({"sides": "Ana"}, "sides"),
    ],
)
def test_a_bad_table_saves_nothing(api, club, body, words):
    assert words in error_of(api.post(f"clubs/{club.pk}/games", body))["message"]
    assert not Game.objects.exists()
    assert not club.players.exists()


@pytest.mark.parametrize(
    "hand",
    [
        {"ending": "tranque", "pips": ["abc", 4, 6, 41]},
        {"ending": "tranque", "pips": [10**40, 4, 6, 41]},
        {"ending": "domino", "out": 1, "pips": [3, 4, 6, 41]},
        {"ending": "\0", "pips": [3, 4, 6, 41]},
        {"winner": 1, "points": 271},
        {"winner": 1, "points": -1},
        {"winner": True, "points": 5},
        {"winner": 3, "points": 5},
        {"winner": 1, "pionts": 5},
        {"winner": 1, "points": 5, "key": "k" * 101},
        {"winner": 1, "points": 5, "bonuses": [{"name": "capicua", "side": 1}]},
        {},
    ],
)
def test_a_bad_hand_names_its_field(api, game, hand):
    assert error_of(api.post(f"games/{game.pk}/hands", hand))["field"]
    assert reread(game).revision == 0


def test_the_same_hand_sent_twice_counts_once(api, game):
    hand = {"winner": 1, "points": 35, "key": "phone-1", "revision": 0}
    first, second = (api.post(f"games/{game.pk}/hands", hand).json() for _ in range(2))
    assert first == second
    assert first["totals"] == [35, 0]


def test_a_stale_hand_gets_both_scores(api, game):
    played(game, won(1, 35))
    response = api.post(f"games/{game.pk}/hands", {"winner": 2, "points": 9, "revision": 0})
    error = error_of(response, 409)
    assert (error["saved"], error["sent"], error["revision"]) == ([35, 0], [35, 9], 1)


def test_a_hand_after_the_end_is_a_conflict(api, game):
    played(game, won(1, 200))
    response = api.post(f"games/{game.pk}/hands", {"winner": 2, "points": 9}, accept_language="es")
    assert "ya terminó (200–0)" in error_of(response, 409)["message"]


@pytest.mark.parametrize(
    "result",
    [
        {"totals": [200, 200]},
        {"totals": [210, 205]},
        {"totals": [150, 90]},
        {"totals": [90, 90], "timed": True},
        {"totals": [200]},
        {"totals": [10**40, 3]},
        {"totals": [200, 3], "forfeit": [2]},
        {"forfeit": [2], "timed": True},
        {"forfeit": [10**40]},
        {},
    ],
)
def test_a_bad_result_is_refused(api, game, result):
    assert error_of(api.put(f"games/{game.pk}/result", result))["field"] in ("totals", "forfeit")
    assert not reread(game).finished


def test_a_result_is_changed_and_cleared_with_a_reason(api, game):
    path = f"games/{game.pk}/result"
    assert api.put(path, {"totals": [120, 90], "timed": True}).json()["timed"]
    assert error_of(api.put(path, {"forfeit": [1]}))["field"] == "reason"
    changed = api.put(path, {"forfeit": [1], "reason": "Wrong table"}).json()
    assert (changed["winner"], changed["forfeit"], changed["corrected"]) == (2, [1], True)
    assert error_of(api.delete(path))["field"] == "reason"
    assert api.delete(path + "?reason=Not+played").json()["finished"] is False


def test_hands_are_corrected_and_deleted(api, game):
    played(game, won(1, 35), won(2, 12), won(2, 200))
    path = f"games/{game.pk}/hands"
    body = {"winner": 1, "points": 53, "reason": "Typo"}
    assert api.put(f"{path}/1", body).json()["totals"] == [53, 212]
    assert api.delete(f"{path}/2?reason=Twice").json()["totals"] == [53, 200]
    assert api.delete(f"{path}/2", {"reason": "Not ours"}).json()["totals"] == [53, 0]
    assert api.delete(f"{path}/2").status_code == 404
    assert [change.reason for change in game.changes.all()[:3]] == ["Not ours", "Twice", "Typo"]


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PUT", "result", {"totals": [9, 200]}),
        ("DELETE", "result", {}),
        ("PUT", "hands/1", {"winner": 2, "points": 200}),
        ("DELETE", "hands/1", {}),
    ],
)
@pytest.mark.parametrize("in_query", [False, True])
def test_every_correction_takes_void_later(api, cup_game, host, method, path, body, in_query):
    played(cup_game, won(1, 200))
    host.final_played = True
    path, body = f"games/{cup_game.pk}/{path}", body | {"reason": "Swapped"}
    assert error_of(api.send(method, path, body), 409)["matches"] == ["Final"]
    agreed = (path + "?void_later=true", body) if in_query else (path, body | {"void_later": True})
    assert api.send(method, *agreed).json()["winner"] != 1


def test_only_a_secretary_and_up_may_score(api_as, game, club, secretary, outsider):
    viewer = MembershipFactory(club=club, role=Role.VIEWER).user
    hand = {"winner": 1, "points": 5}
    writes = [
        ("POST", f"clubs/{club.pk}/games", {"sides": FOUR}),
        ("POST", f"games/{game.pk}/hands", hand),
        ("PUT", f"games/{game.pk}/hands/1", hand),
        ("DELETE", f"games/{game.pk}/hands/1", None),
        ("PUT", f"games/{game.pk}/result", {"totals": [200, 5]}),
        ("DELETE", f"games/{game.pk}/result", {"reason": "Test"}),
    ]
    for write in writes:
        assert api_as(outsider).send(*write).status_code == 403
        assert api_as(viewer).send(*write).status_code == 403
        assert api_as(secretary).send(*write).status_code in (200, 201)


def test_a_private_clubs_game_is_hidden_from_outsiders(api_as, game, club, outsider):
    assert api_as(outsider).get(f"games/{game.pk}").status_code == 200
    club.is_public = False
    club.save()
    assert api_as(outsider).get(f"games/{game.pk}").status_code == 404
