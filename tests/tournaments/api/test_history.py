import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.event import ok, refused
from tournaments.models import Entrant

WHY = {"reason": "Misread sheet"}
SWISS = {"format": "swiss", "rounds": 3}


def lines(event, query=""):
    return ok(event.api.get(f"{event.url}/history{query}"))["changes"]


def line(event, words):
    return next(each for each in lines(event) if words in each["text"])


def restore(event, words, **body):
    return event.post(f"history/{line(event, words)['id']}/restore", body)


def game_of(event, first, second, index=0):
    return ok(event.api.get(f"games/{event.match(first, second)['games'][index]}"))


def add_hand(event, first, second, side, points):
    game = event.match(first, second)["games"][0]
    ok(event.api.post(f"games/{game}/hands", {"winner": side, "points": points}))


def take_back(event):
    ok(event.api.delete(f"{event.url}/rounds/{event.state['rounds']}?reason=Wrong+draw"))


@pytest.fixture
def swiss(event):
    swiss = event(4, SWISS)
    ok(swiss.set_round((1, 2), (3, 4)))
    return swiss


def test_a_correction_says_who_when_where_from_what_to_what_and_why(swiss, owner, club):
    club.time_zone = "Asia/Tokyo"
    club.save()
    swiss.beat(1, 2, 200, 143)
    swiss.beat(2, 1, 200, 143, **WHY)
    [told] = lines(swiss, "?show=corrections")
    assert told["text"] == "Result changed from 200–143 to 143–200."
    assert (told["user"], told["reason"]) == (owner.username, "Misread sheet")
    assert (told["round"], told["table"], told["sides"]) == (1, 1, ["E1", "E2"])
    assert (told["before"]["totals"], told["after"]["winner"]) == ([200, 143], 2)
    assert told["at"].endswith("+09:00")
    assert len(lines(swiss, "?show=results")) == 2
    assert lines(swiss, "?show=decisions")[0]["text"] == "Round 1 was set by hand."


@pytest.mark.slow
def test_a_rounds_history_has_its_draw_its_games_and_its_voided_results(swiss):
    swiss.play_round()
    swiss.play(1)
    take_back(swiss)
    assert [each["round"] for each in lines(swiss, "?round=1")] == [1] * 3
    assert [each["voided"] for each in lines(swiss, "?round=2")] == [False, *[True] * 4, False]


def test_a_correction_is_undone_with_a_reason_and_its_hands_come_back(swiss):
    for points in (120, 90):
        add_hand(swiss, 1, 2, 1, points)
    swiss.beat(2, 1, **WHY)
    assert refused(restore(swiss, "changed"), 422)["field"] == "reason"
    refused(restore(swiss, "changed", revision=1, **WHY), 409)
    ok(restore(swiss, "changed", **WHY))
    game = game_of(swiss, 1, 2)
    assert (game["totals"], len(game["hands"]), swiss.row(1)["won"]) == ([210, 0], 2, 1)
    assert lines(swiss)[0]["text"] == "An earlier score was restored: from 100–200 to 210–0."


@pytest.mark.slow
def test_a_voided_final_comes_back_once_the_same_pairs_meet_in_it(event):
    cup = event(4, "knockout")
    cup.play(2)
    cup.beat(4, 1, void_later=True, **WHY)
    assert line(cup, "voided")["sides"] == ["E1", "E2"]
    assert "E1 against E2" in refused(restore(cup, "voided", **WHY), 409)["message"]
    cup.beat(4, 2, 200, 77)
    warning = refused(restore(cup, "changed", **WHY), 409)
    assert "E4 against E2" in warning["message"]
    assert cup.champion == 4
    ok(restore(cup, "changed", void_later=True, **WHY))
    ok(restore(cup, "voided. It was 200–100"))
    assert cup.champion == 1


@pytest.mark.slow
def test_a_result_follows_its_pair_to_the_other_side_of_the_table(swiss):
    for points in (120, 90):
        add_hand(swiss, 1, 2, 1, points)
    ok(swiss.api.put(f"games/{swiss.match(3, 4)['games'][0]}/result", {"forfeit": [1]}))
    take_back(swiss)
    ok(swiss.set_round((4, 3), (2, 1)))
    ok(restore(swiss, "It was 210–0"))
    ok(restore(swiss, "It was a forfeit won by E4"))
    assert game_of(swiss, 1, 2)["totals"] == [0, 210]
    assert [swiss.row(seed)["won"] for seed in (1, 2, 3, 4)] == [1, 0, 0, 1]


@pytest.mark.slow
def test_a_cleared_result_is_never_given_to_whoever_is_swapped_in(swiss):
    swiss.beat(1, 2)
    ok(swiss.api.delete(f"games/{swiss.match(1, 2)['games'][0]}/result?reason=Wrong+table"))
    ok(swiss.post("rounds/1/swap", {"entrants": [swiss.ids[2], swiss.ids[3]]}))
    assert "E1 against E2" in refused(restore(swiss, "cleared", **WHY), 409)["message"]
    assert swiss.row(1)["played"] == 0


@pytest.mark.slow
def test_rotating_partners_get_their_result_back_in_whatever_order_they_are_listed(event):
    night = event(4, {"format": "rotating", "rounds": 3}, entrants="individuals")

    def seat(*sides):
        ids = [[night.ids[seed] for seed in side] for side in sides]
        ok(night.post("rounds", {"matches": [{"sides": ids}]}))

    seat((1, 2), (3, 4))
    night.play_round()
    take_back(night)
    seat((4, 3), (2, 1))
    ok(restore(night, "voided"))
    assert [night.row(seed)["won"] for seed in (1, 2, 3, 4)] == [1, 1, 0, 0]


@pytest.mark.slow
def test_a_game_under_way_comes_back_only_as_it_was_seated(swiss):
    add_hand(swiss, 1, 2, 1, 35)
    take_back(swiss)
    ok(swiss.set_round((2, 1), (3, 4)))
    assert "Enter them again" in refused(restore(swiss, "voided"), 409)["message"]
    take_back(swiss)
    ok(swiss.set_round((3, 4), (1, 2)))
    ok(restore(swiss, "voided"))
    game = game_of(swiss, 1, 2)
    assert (game["totals"], len(game["hands"]), game["finished"]) == ([35, 0], 1, False)


@pytest.mark.slow
def test_a_result_that_misses_the_new_target_is_refused(event):
    cup = event(2, "knockout")
    cup.draw(target=100)
    cup.beat(1, 2, 104, 50)
    take_back(cup)
    cup.draw(target=200)
    assert "200" in refused(restore(cup, "voided"), 422)["message"]
    assert not game_of(cup, 1, 2)["finished"]


def test_in_a_match_of_several_games_the_organizer_says_which(event):
    cup = event(2, {"format": "knockout", "best_of": 3})
    cup.draw()
    cup.beat(1, 2, 200, 11)
    take_back(cup)
    cup.draw()
    cup.beat(1, 2, 200, 22)
    assert refused(restore(cup, "voided"), 422)["field"] == "game"
    ok(restore(cup, "voided", game=cup.match(1, 2)["games"][1]))
    assert (cup.champion, game_of(cup, 1, 2, 1)["totals"]) == (1, [200, 11])


def test_a_withdrawn_pairs_forfeit_is_not_reopened_from_here(swiss):
    ok(swiss.about(2, "withdraw"))
    assert "Bring them back" in refused(restore(swiss, "forfeit", **WHY), 409)["message"]


def test_nothing_is_restored_in_a_closed_tournament(swiss):
    swiss.play_round()
    ok(swiss.post("close"))
    assert "closed" in refused(restore(swiss, "Result entered", **WHY), 409)["message"]


def test_strangers_and_strange_requests(swiss, event, api_as, outsider):
    swiss.beat(1, 2)
    change, other = lines(swiss)[0]["id"], event(2, "knockout")
    refused(other.post(f"history/{change}/restore", WHY), 404)
    refused(swiss.post(f"history/{10**30}/restore", WHY), 404)
    refused(restore(swiss, "by hand", **WHY), 409)
    refused(api_as(outsider).get(f"{swiss.url}/history"), 403)
    refused(api_as(outsider).post(f"{swiss.url}/history/{change}/restore", WHY), 403)
    for query, status in (("page=9", 404), ("show=odd", 422), (f"round={10**30}", 422)):
        refused(swiss.api.get(f"{swiss.url}/history?{query}"), status)


@pytest.mark.slow
def test_a_longer_history_takes_no_more_queries(swiss):
    def queries():
        with CaptureQueriesContext(connection) as made:
            lines(swiss)
        return len(made)

    swiss.beat(1, 2)
    few = queries()
    swiss.play_round()
    swiss.play(2)
    assert queries() == few


def test_a_change_of_length_or_table_says_from_what_to_what(event, api):
    swiss = event(8, {"format": "swiss", "rounds": 3})
    ok(api.put(f"{swiss.url}/length", {"rounds": 5}))
    for table in (2, None):
        ok(api.patch(f"entrants/{swiss.ids[1]}", {"table": table}))
    told = api.get(f"{swiss.url}/history").content.decode("unicode_escape")
    assert "(3 → 5)" in told
    assert "(2 → —)" in told


@pytest.mark.slow
def test_a_result_taken_back_returns_after_a_name_is_mended(event):
    cup = event(2, "knockout")
    cup.play(1)
    take_back(cup)
    Entrant.objects.filter(pk=cup.ids[1]).update(name="Los Tigres")
    cup.draw()
    ok(restore(cup, "voided", **WHY))
    assert cup.champion == 1
