from django.db import connection
from django.test.utils import CaptureQueriesContext

from scoring.models import Game
from scoring.services.deleted_games import delete_game
from scoring.services.editing import Edit
from scoring.services.players import rename_player

TABLE = {"sides": [["Ana", "<b>Luis</b>"], ["Eva", "Raúl"]]}
VERSUS = "Ana / &lt;b&gt;Luis&lt;/b&gt; against Eva / Raúl."


def corrected_game(api, club):
    game = api.post(f"clubs/{club.pk}/games", TABLE).json()["id"]
    api.post(f"games/{game}/hands", {"winner": 1, "points": 35})
    api.put(f"games/{game}/result", {"totals": [200, 143], "reason": "Copied"})
    api.put(f"games/{game}/result", {"totals": [143, 200], "reason": "Upside down"})
    return game


def test_it_tells_of_corrections_and_players_but_not_of_hands_or_events(desk, api, club, event):
    game = corrected_game(api, club)
    event(4, "knockout").draw()
    ana = club.players.get(name="Ana")
    rename_player(club=club, user=None, player_id=ana.pk, name="Ana", nickname="")

    page = desk.get(f"/clubs/{club.pk}/history/").text

    assert f"{VERSUS} Result changed from 200–143 to 143–200." in page
    assert "Upside down" in page
    assert Game.objects.get(pk=game).get_absolute_url() in page
    assert "No nickname for Ana." in page
    assert "Hand 1" not in page
    assert "was drawn" not in page


def test_a_deleted_game_is_still_known_by_its_players_and_score(desk, api, club, owner):
    delete_game(game=Game.objects.get(pk=corrected_game(api, club)), edit=Edit(owner))

    page = desk.get(f"/clubs/{club.pk}/history/").text

    assert f"{VERSUS} A game was deleted. It stood at 143–200." in page
    assert "Result changed" not in page


def test_more_lines_take_no_more_queries(desk, api, club):
    counts = []
    for games in (1, 5):
        for _ in range(games):
            corrected_game(api, club)
        with CaptureQueriesContext(connection) as queries:
            assert desk.get(f"/clubs/{club.pk}/history/").status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]
