"""Buchholz with unplayed rounds. Every figure here was worked out on paper."""

import re

import pytest

from tests.tournaments.event import ok

SWISS = {"format": "swiss", "rounds": 3}
CRITERIA = ["wins", "buchholz_adjusted", "buchholz"]


def play(cup, *pairs, byes=()):
    """The first named wins."""
    ok(cup.set_round(*pairs, byes=byes))
    for pair in pairs:
        cup.beat(*pair)


def figures(cup, name="buchholz_adjusted"):
    rows = {cup.seeds[row["entrant"]]: row[name] for row in cup.rows()}
    return [rows[seed] for seed in sorted(rows)]


def forfeit(cup, present, absent):
    match = cup.match(present, absent)
    side = cup.sides(match).index(absent) + 1
    ok(cup.api.put(f"games/{match['games'][0]}/result", {"forfeit": [side]}))


@pytest.fixture
def four(event):
    cup = event(4, SWISS, tiebreaks=CRITERIA)
    play(cup, (1, 2), (3, 4))
    return cup


def test_a_bye_is_a_dummy_with_ones_own_wins(event):
    cup = event(5, SWISS, tiebreaks=CRITERIA)
    play(cup, (1, 2), (3, 4), byes=[5])
    play(cup, (1, 5), (2, 3), byes=[4])
    assert figures(cup) == [2, 3, 2, 2, 3]
    assert figures(cup, "buchholz") == [2, 3, 2, 1, 2]


def test_a_forfeit_is_no_game_for_either_and_a_match_in_play_gives_nothing_yet(four):
    ok(four.set_round((1, 3), (2, 4)))
    forfeit(four, 1, 3)
    # Wins: 2, 0, 1, 0.
    assert figures(four) == [0 + 2, 2, 0 + 1, 1]


def test_one_who_has_left_is_worth_a_draw_for_each_round_after(four):
    ok(four.about(3, "withdraw"))
    play(four, (1, 4), byes=[2])
    play(four, (1, 2), byes=[4])
    # Wins: 3, 1, 1, 1; and 3 is worth 1 + 2 halves.
    assert figures(four) == [1 + 1 + 1, 3 + 1 + 3, 1 + 1 + 1, 2 + 3 + 1]


@pytest.mark.parametrize(("forfeits_first", "worth"), [(False, 1.5), (True, 1)])
def test_a_match_conceded_on_leaving_is_after_leaving(four, forfeits_first, worth):
    ok(four.set_round((1, 3), (2, 4)))
    if forfeits_first:
        forfeit(four, 1, 3)
    ok(four.about(3, "withdraw"))
    assert four.row(4)["buchholz_adjusted"] == worth


def test_a_match_against_one_annulled_is_no_game(event):
    cup = event(4, "round-robin", tiebreaks=CRITERIA)
    play(cup, (1, 2), (3, 4))
    play(cup, (1, 3), (2, 4))
    ok(cup.about(4, "withdraw", played="annul"))
    ok(cup.set_round((2, 3), byes=[1]))
    cup.beat(2, 3)
    # Wins: 2, 1, 0.
    assert figures(cup) == [1 + 0 + 2, 2 + 1 + 0, 0 + 2 + 1, 0]


def test_a_round_missed_by_entering_late_is_no_game(four):
    ok(four.enter(2))
    play(four, (5, 1), (6, 3), (2, 4))
    assert four.row(5)["buchholz_adjusted"] == 1 + 1


def test_where_a_side_is_two_so_are_the_dummies(event):
    cup = event(5, {"format": "rotating", "rounds": 2}, entrants="individuals", tiebreaks=CRITERIA)
    cup.play(1)
    resting = cup.seeds[cup.round()["byes"][0]]
    assert cup.row(resting)["buchholz_adjusted"] == 2
    assert sorted(figures(cup)) == [0, 0, 2, 2, 2]


def test_a_players_page_shows_each_rounds_part(four, client):
    ok(four.about(3, "withdraw"))
    play(four, (1, 4), byes=[2])

    def column(seed):
        page = client.get(f"/t/{four.id}/players/{four.ids[seed]}/", HTTP_ACCEPT_LANGUAGE="en").text
        rows = page.partition('class="table ledger"')[2].partition("</table>")[0].split("<tr>")[2:]
        return [re.findall(r'"num">(.*?)<', row)[1] for row in rows]

    assert column(4) == ["1.5", "2", "3.5"]
    assert column(3) == ["0", "1", "1"]
