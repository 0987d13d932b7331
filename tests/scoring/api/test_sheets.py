"""A whole sheet in one request, and a game's day and players."""

import pytest

from scoring.models import Game, Hand
from tests.tables import FOUR
from tests.tournaments.event import Event, ok, refused

HANDS = [{"winner": w, "points": p} for w, p in [(1, 35), (2, 12), (1, 98), (2, 41), (1, 70)]]


@pytest.fixture
def post(api, club):
    return lambda **body: api.post(f"clubs/{club.pk}/games", {"sides": FOUR} | body)


def test_a_game_comes_whole_on_its_day_and_once(post):
    sheet = {"date": "2026-11-17", "hands": HANDS, "totals": [203, 53], "key": "a"}
    game = ok(post(**sheet))
    assert (game["date"], game["totals"], game["winner"]) == ("2026-11-17", [203, 53], 1)
    assert len(game["hands"]) == 5
    assert ok(post(**sheet)) == game
    assert Game.objects.count() == 1


def test_totals_may_stand_alone_and_hands_may_stop_short(post, club):
    assert ok(post(totals=[200, 0]))["pollona"]
    assert ok(post(totals=[120, 80], timed=True))["timed"]
    game = ok(post(hands=HANDS[:2], totals=[35, 12]))
    assert (game["finished"], game["date"]) == (False, str(club.day_of()))


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"hands": HANDS, "totals": [213, 53]}, "add up to 203, and the total says 213: 10 more"),
        ({"hands": [*HANDS, HANDS[1]]}, "Hand 6: The game ended with hand 5"),
        ({"hands": [HANDS[0], {"winner": 1}]}, "Hand 2: “points” is missing"),
        ({"hands": [{"ending": "domino", "out": 1, "pips": [3, 4, 5, 6]}]}, "Hand 1: Ana went out"),
        ({"hands": HANDS, "totals": [203]}, "all 2 sides"),
        ({"totals": [150, 20]}, "Nobody has reached 200"),
        ({"totals": []}, "“totals” is missing"),
        ({"date": "17/11/2026"}, "YYYY-MM-DD"),
        ({"date": "2026-02-30"}, "YYYY-MM-DD"),
        ({"date": "0001-01-01"}, "The date must be from"),
        ({"hour": "21:00"}, "“date” is missing"),
    ],
)
def test_a_refused_sheet_leaves_nothing(post, club, body, words):
    assert words in refused(post(**body), 422)["message"]
    assert not club.games.exists()
    assert not club.players.exists()


def test_totals_that_differ_come_with_the_likely_slips(post):
    error = refused(post(hands=HANDS, totals=[230, 53]), 422)
    assert error["sums"] == [203, 53]
    assert error["slips"] == ["Two digits are swapped in the total: 203, not 230"]


def test_a_sheet_is_replaced_as_any_result_is(post, api):
    game = ok(post(hands=HANDS))
    url, hands = f"games/{game['id']}/sheet", [*HANDS[:4], {"winner": 1, "points": 80}]
    assert ok(api.put(url, {"hands": HANDS})) == game
    assert refused(api.put(url, {"hands": hands}), 422)["field"] == "reason"
    refused(api.put(url, {"hands": hands, "reason": "x", "revision": 0}), 409)
    refused(api.put(url, {}), 422)
    body = {"hands": hands, "reason": "Misread", "revision": game["revision"], "key": "k"}
    mended = ok(api.put(url, body))
    assert (mended["totals"], mended["corrected"]) == ([213, 53], True)
    assert ok(api.put(url, body | {"hands": HANDS})) == mended


def test_hands_that_stay_keep_what_they_were_awarded(post, api):
    game = ok(post(hands=HANDS[:2]))
    hand = Hand.objects.get(number=1)
    Hand.objects.filter(pk=hand.pk).update(award=hand.award | {"points": [36, 0]})
    assert ok(api.put(f"games/{game['id']}/sheet", {"hands": HANDS}))["totals"] == [204, 53]


def test_the_day_and_the_players_change_together_or_not_at_all(post, api, club):
    game = ok(post(hands=HANDS))
    url, eva = f"games/{game['id']}", {"id": club.players.get(name="Eva").pk}
    body = {"date": "2026-11-17", "sides": [[eva, "Luis"], ["Zoe", "Raúl"]], "key": "k"}
    refused(api.patch(url, body | {"date": "1066-10-14"}), 422)
    refused(api.patch(url, body | {"revision": 0}), 409)
    assert ok(api.get(url)) == game
    moved = ok(api.patch(url, body | {"revision": game["revision"]}))
    assert (moved["date"], moved["sides"]) == ("2026-11-17", [["Eva", "Luis"], ["Zoe", "Raúl"]])
    assert ok(api.patch(url, body | {"date": "2026-11-18"})) == moved
    assert ok(api.patch(url, {"date": "2026-11-17", "sides": moved["sides"]})) == moved


def test_a_tournaments_game_takes_a_sheet_and_a_day_but_no_other_players(api, club):
    cup = Event(api, club, 4, "knockout")
    url = f"games/{cup.draw()['matches'][0]['games'][0]}"
    ok(api.put(f"{url}/result", {"totals": [203, 53]}))
    game = ok(api.put(f"{url}/sheet", {"hands": HANDS, "totals": [203, 53]}))
    assert (len(game["hands"]), game["corrected"]) == (5, False)
    assert ok(api.patch(url, {"date": "2026-11-28"}))["date"] == "2026-11-28"
    refused(api.patch(url, {"sides": FOUR}), 409)

    cup.play_round(), cup.finish()
    other_way = {"hands": [{"winner": 2, "points": 200}], "reason": "Misread"}
    assert refused(api.put(f"{url}/sheet", other_way), 409)["needs"] == "void_later"
    assert ok(api.put(f"{url}/sheet", other_way | {"void_later": True}))["winner"] == 2
