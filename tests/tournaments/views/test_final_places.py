"""Places for the whole field, and only those that are decided."""

import re

import pytest

from tests.tournaments.event import ok

GROUPS = {"format": "round-robin", "groups": 2, "advance": 1}


def shared(cup, client):
    """The place and seed on each line of the text to share."""
    text = client.get(f"/t/{cup.id}/standings.txt").text
    return [(place, int(seed)) for place, seed in re.findall(r"^(\d+|–)\.? E(\d+)", text, re.M)]


def on_page(cup, client, page=""):
    text = client.get(f"/t/{cup.id}/{page}").text
    found = re.findall(r'class="place[^"]*">([^<]*).*?<summary>E(\d+)', text)
    return [(place, int(seed)) for place, seed in found]


@pytest.mark.slow
def test_standings_shared_after_the_groups_hold_the_whole_field(event, client):
    cup = event(16, {"format": "round-robin", "groups": 4, "advance": 3}, "knockout")
    cup.play(3)
    cup.draw()
    lines = shared(cup, client)
    assert [place for place, _seed in lines] == ["–"] * 12 + ["13"] * 4
    assert {seed for _place, seed in lines[12:]} == {13, 14, 15, 16}
    assert "E1 (3)" in client.get(f"/t/{cup.id}/standings.txt").text


@pytest.mark.slow
def test_the_final_standings_of_a_swiss_with_a_top_four_list_everyone(event, client, desk):
    cup = event(10, {"format": "swiss", "rounds": 3, "advance": 4}, "knockout")
    cup.play(3)
    ok(cup.post("ties", {"method": "lot"}))
    cup.finish()
    lines = on_page(cup, client)
    assert (len(lines), lines[0]) == (10, ("1", 1))
    assert [place for place, _seed in lines[:5]] == ["1", "2", "3", "3", "5"]
    assert lines == shared(cup, client)
    assert len(on_page(cup, client, "stages/2/")) == len(cup.rows()) == 4
    paper = desk.get(f"/t/{cup.id}/desk/print/standings/").text
    assert len(re.findall(r'class="fill[^"]*">\s*<span>E\d+', paper)) == 10
    assert client.get(f"/t/{cup.id}/tables/standings.csv").getvalue().count(b"\n") == 11


@pytest.mark.slow
def test_double_elimination_gives_no_place_until_it_is_decided_and_shows_losses(event, client):
    cup = event(4, "double-elimination")
    cup.play(1)
    assert {place for place, _seed in on_page(cup, client) + shared(cup, client)} == {"–"}
    assert "E4 (0, 1)" in client.get(f"/t/{cup.id}/standings.txt").text
    assert "Matches lost." in client.get(f"/t/{cup.id}/").text
    assert 'id="my-place"' not in client.get(f"/t/{cup.id}/players/{cup.ids[1]}/").text
    assert [(row["place"], row["decided"], row["lost"]) for row in cup.rows()] == [
        (1, False, lost) for lost in (0, 0, 1, 1)
    ]
    assert "not decided" in cup.row(1)["reason"]
    cup.play(1)
    assert on_page(cup, client) == [("–", 1), ("–", 2), ("–", 3), ("4", 4)]
    cup.finish()
    assert on_page(cup, client) == [(str(seed), seed) for seed in (1, 2, 3, 4)]


@pytest.mark.slow
@pytest.mark.parametrize(("first", "known"), [((1, 2), ["1", "2"]), ((3, 4), ["3", "4"])])
def test_the_final_and_the_match_for_third_each_decide_their_own_places(
    event, client, first, known
):
    cup = event(4, {"format": "knockout", "third_place": True})
    cup.play(1)
    cup.draw()
    cup.beat(*first)
    assert [place for place, _seed in on_page(cup, client) if place != "–"] == known


@pytest.mark.slow
def test_prizes_are_not_shared_out_among_those_still_in_a_bracket(event, club, client):
    cup = event(4, "knockout")
    club.tournaments.get().prizes.create(place=1, amount=9000)
    cup.play(1)
    assert "E1" not in client.get(f"/t/{cup.id}/prizes/").text
    cup.play(1)
    assert "<b>E1</b>" in client.get(f"/t/{cup.id}/prizes/").text


@pytest.mark.slow
def test_those_who_did_not_go_through_are_ordered_by_their_record_for_each_match(event, client):
    cup = event(8, GROUPS, "knockout")
    cup.play(1)
    for seed in (6, 7):
        ok(cup.about(seed, "withdraw", played="annul"))
    cup.finish()
    assert shared(cup, client)[2:] == [("3", 4), ("4", 5), ("5", 3), ("6", 8)]


@pytest.mark.slow
def test_the_final_order_keeps_each_groups_own(event, client):
    cup = event(8, GROUPS, "knockout", tiebreaks=["head_to_head", "difference"])
    cup.play(3)
    cup.beat(4, 5, 200, 199, reason="Misread")
    cup.beat(5, 8, 260, 0, reason="Misread")
    cup.finish()
    order = [seed for _place, seed in shared(cup, client)]
    assert cup.row(5, 1)["difference"] > cup.row(4, 1)["difference"]
    assert order.index(4) < order.index(5)
