"""Sheets typed at the desk, as its script sends them and as the plain form does."""

import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from scoring.models import Game
from tests.sweeps import slow
from tests.tournaments.event import ok
from tests.tournaments.views.secretary import Secretary
from tournaments.models import MatchGame


@pytest.fixture
def seated(event, secretary):
    def start(*args, **options):
        cup = event(*args, **options)
        cup.draw()
        return Secretary(secretary, cup)

    return start


@pytest.fixture
def ana(seated):
    return seated(4, "knockout")


def results():
    links = MatchGame.objects.filter(game__finished=True).select_related("game")
    ordered = links.order_by("match__round", "match__position", "board", "number")
    return [link.game.absent or tuple(link.game.totals) for link in ordered]


def test_save_pressed_twice_is_one_result(ana):
    assert [ana.types(1, 200, 143) for _ in range(2)] == ["Saved: E1 200–143 E4."] * 2
    assert Game.objects.get(finished=True).revision == 1


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("2O5", "10", "E1: Type the points in figures"),
        slow("200", "", "E4: Type the points; 0 if"),
        slow("200", "14 3", "E4: Type the points in figures"),
        ("210", "204", "cannot both reach 200"),
        slow("9" * 30, "1", "less than or equal"),
        ("<b>", "1", "in figures"),
    ],
)
def test_a_refused_sheet_comes_back_with_its_cause(ana, first, second, cause):
    assert cause in ana.types(1, first, second)
    assert (ana.answer.status_code, results()) == (422, [])
    assert f'value="{first}"' in unescape(ana.card)
    assert "<b>" not in ana.card
    ana.answers(first=205, second=10)
    assert results() == [(205, 10)]


@pytest.mark.parametrize(
    "junk",
    [{"place": "a.b"}, slow({"place": "\0.1.1.a"}), slow({"round": "x"}), slow({"revision": "-1"})],
)
def test_a_garbled_request_is_refused(ana, junk):
    assert "could not be read" in ana.types(1, 200, 3, **junk)
    assert results() == []


@pytest.mark.slow
def test_an_unusual_score_is_confirmed_once_and_only_that_score(ana):
    assert "Is it right?" in ana.types(1, 420, 20)
    assert "Is it right?" in ana.answers(first=421)
    assert results() == []
    ana.answers()
    assert results() == [(421, 20)]


def test_totals_below_the_target_need_the_clock(ana):
    assert "Nobody has reached 200" in ana.types(1, 150, 120)
    assert ana.answers(timed="on") == "Saved: E1 150–120 by the clock E4."
    assert Game.objects.get(finished=True).timed


@pytest.mark.parametrize(
    ("first", "second", "absent"), [("a", "", [1]), ("200", "A", [2]), ("a", "a", [1, 2])]
)
def test_the_letter_a_is_a_forfeit(ana, first, second, absent):
    ana.types(1, first, second)
    assert results() == [absent]


@pytest.mark.slow
@pytest.mark.parametrize("refreshed", [False, True])
def test_the_second_secretary_sees_both_results_and_chooses(ana, owner, secretary, refreshed):
    luis = Secretary(owner, ana.event)
    ana.types(1, 200, 143)
    if refreshed:
        luis.look()
    assert luis.types(1, 200, 143).startswith("Saved")
    clash = luis.types(1, 143, 200)
    assert luis.answer.status_code == 409
    assert all(words in clash for words in ("200–143", "143–200", f"Saved by {secretary}"))
    luis.answers()
    assert results() == [(200, 143)]
    luis.answers(reason="Columns swapped")
    assert results() == [(143, 200)]


@pytest.mark.slow
def test_a_third_result_is_not_overwritten_unseen(ana):
    ana.event.beat(1, 4, 200, 10)
    ana.types(1, 200, 20)
    ana.event.beat(1, 4, 200, 30, reason="Recounted")
    assert "200–30" in ana.answers(reason="Mine is right")
    assert results() == [(200, 30)]


def test_hands_on_the_pad_are_not_replaced_unseen(ana, api):
    ok(api.post(f"games/{ana.event.match(1, 4)['games'][0]}/hands", {"winner": 1, "points": 45}))
    assert "45–0" in ana.types(1, 200, 20)
    ana.answers(reason="The phone died")
    assert results() == [(200, 20)]


@pytest.mark.slow
def test_a_correction_names_the_later_results_that_it_would_void(ana):
    ana.event.play_round()
    ana.event.play(1)
    ana.types(1, 100, 200)
    assert "Final" in ana.answers(reason="Columns swapped")
    assert ana.event.champion == 1
    ana.answers(void_later="on")
    assert results() == [(100, 200), (200, 100)]


def test_games_of_a_longer_match_can_be_typed_ahead(seated):
    ana = seated(2, {"format": "knockout", "best_of": 3})
    assert "not due" in ana.types(1, 200, 20, game=1)
    ana.types(1, 200, 10)
    ana.types(1, 200, 20, game=1)
    assert "decided without this game" in ana.types(1, 30, 200, game=2)
    assert results() == [(200, 10), (200, 20)]


def test_the_same_sheet_does_not_pass_for_the_next_game(seated):
    ana = seated(2, {"format": "knockout", "best_of": 3})
    ana.types(1, 200, 10)
    assert "a different sheet?" in ana.types(1, 200, 10, game=1)
    assert results() == [(200, 10)]
    ana.answers()
    assert results() == [(200, 10), (200, 10)]


@pytest.mark.slow
def test_each_board_of_a_squad_has_its_table_and_the_decider_the_first(seated):
    ana = seated(2, {"format": "knockout", "boards": 2}, entrants="squads")
    ana.types(2, 100, 200)
    ana.types(1, 200, 100)
    ana.look()
    assert ana.state["tables"][1][1]["label"].endswith("Table 1 · Deciding game")
    ana.types(1, 7, 200, game=1)
    assert results() == [(200, 100), (100, 200), (7, 200)]


def test_a_sheet_stays_with_its_match_when_another_takes_the_table(seated):
    ana = seated(4, "knockout", tables=1)
    assert [len(ana.page.context[group]) for group in ("playing", "queued")] == [1, 1]
    ana.event.beat(1, 4, 200, 10)
    assert "E1 – E4" in ana.types(1, 200, 99)
    ana.look()
    assert [slot["names"] for slot in ana.state["tables"][1]] == [["E1", "E4"], ["E2", "E3"]]
    assert "a different sheet?" in ana.types(1, 200, 10, game=1)
    assert results() == [(200, 10)]


def test_a_sheet_does_not_land_on_entrants_swapped_in_since(seated, desk):
    ana = seated(4, "swiss")
    cup, url = ana.event, reverse("swap", args=[ana.event.id, 1])
    (_, leaves), (_, comes) = cup.pairs()
    swap = {"first": cup.ids[leaves], "second": cup.ids[comes]}
    desk.post(url, swap | {"seating": desk.get(url).context["seating"]})
    assert "The draw has changed" in ana.types(1, 200, 10)
    asked = ana.answers()
    assert "Are these the names" in asked
    assert f"<span>E{comes}</span>" in asked
    assert results() == []


@pytest.mark.slow
def test_a_match_of_another_tournament_is_not_touched(ana, seated):
    place = seated(2, "knockout").state["tables"][1][0]["place"]
    ana.types(1, 200, 10, place=place)
    assert (ana.answer.status_code, results()) == (409, [])


def test_the_plain_form_saves_by_table_number(ana):
    assert [ana.posts(2, 200, 10).status_code for _ in range(2)] == [302, 302]
    assert ana.event.match(2, 3)["finished"]
    missing = ana.posts(9, 200, 77)
    assert missing.status_code == 422
    assert "Nobody plays at table 9 in round 1." in missing.text
    assert 'value="77"' in missing.text


@pytest.mark.slow
def test_the_plain_form_shows_the_names_if_the_table_has_changed_hands(seated):
    ana = seated(4, "knockout", tables=1)
    ana.posts(1, 200, 10)
    again = ana.posts(1, 200, 10)
    assert "Are these the names on the sheet?" in again.text
    assert again.context["sheet"].entry.names == ["E2", "E3"]
    assert results() == [(200, 10)]


def test_a_poll_is_empty_until_something_changes(ana):
    url = f"{reverse('desk-live', args=[ana.event.id])}?since={ana.state['stamp']}"
    with CaptureQueriesContext(connection) as queries:
        assert ana.client.get(url).status_code == 204
    assert len(queries) <= 4
    ana.event.beat(1, 4)
    assert len(ana.client.get(url).context["done"]) == 1


@pytest.mark.slow
def test_the_desk_takes_as_many_queries_for_a_large_field(seated):
    counts = []
    for size in (4, 24):
        ana = seated(size, "swiss")
        with CaptureQueriesContext(connection) as queries:
            ana.types(1, 200, 10)
            ana.look()
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_only_an_organizer_is_offered_the_mishaps(seated, owner):
    ana = seated(4, "round-robin")
    cup = ana.event
    links = [reverse(name, args=[cup.id, 1]) for name in ("swap", "take-back")]
    links += [reverse(name, args=[cup.id]) for name in ("by-hand", "tournament-length")]
    links.append(reverse("entrant", args=[cup.ids[1]]))
    organizers = Secretary(owner, cup).page.text
    assert [link for link in links if link in organizers] == links
    assert [link for link in links if link in ana.page.text] == []


def test_an_outsider_can_neither_poll_nor_save(ana, client, outsider):
    client.force_login(outsider)
    assert client.get(reverse("desk-live", args=[ana.event.id])).status_code == 403
    assert client.post(ana.url, {"round": 1, "table": 1}).status_code == 403


def test_rotating_partners_are_named_together(seated):
    ana = seated(4, {"format": "rotating", "rounds": 3}, entrants="individuals")
    assert re.fullmatch(r"Saved: E\d \+ E\d 200–10 E\d \+ E\d\.", ana.types(1, 200, 10))


def test_a_closed_tournament_takes_no_sheet(ana, desk):
    ana.event.play_round()
    desk.post(reverse("tournament-close", args=[ana.event.id]))
    assert "This tournament is closed" in ana.types(1, 200, 7, revision=1, reason="Recounted")
    assert results() == [(200, 100), (200, 100)]


@pytest.mark.slow
def test_a_rounds_last_sheet_typed_twice_is_not_taken_for_the_next_round(seated):
    desk = seated(4, "round-robin")
    desk.event.draw()
    desk.types(1, 200, 50)
    desk.types(2, 200, 143)
    desk.look()
    assert "this very result" in desk.types(2, 200, 143)


def test_a_sheet_typed_with_no_round_drawn_waits_for_one(event, secretary):
    desk = Secretary(secretary, event(4, "knockout"))
    assert "No round is drawn" in desk.send({"round": "", "table": 1, "first": 200, "second": 50})
    desk.event.draw()
    assert "Are these the names" in desk.answers()
    assert desk.answers() == "Saved: E1 200–50 E4."
