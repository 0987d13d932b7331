"""The best of the rest, seeds by record, club mates apart and the consolation's size."""

import json

import pytest

from tests.tournaments.event import ok, refused
from tournaments.models import Tournament
from tournaments.queries.final_places import overall
from tournaments.queries.snapshot import Snapshot

# Nine entrants make the groups 1-6-7, 2-5-8 and 3-4-9.
THREE_AND_ONE = {"format": "round-robin", "groups": 3, "advance": 1, "advance_extra": 1}


def play_groups(cup, losers_points=None):
    """The better seed wins, 200 to 100 or to what is given for the two."""
    for _round in range(3):
        for match in cup.draw()["matches"]:
            pair = tuple(sorted(cup.sides(match)))
            totals = [200, (losers_points or {}).get(pair, 100)]
            totals = totals if pair == cup.sides(match) else totals[::-1]
            ok(cup.api.put(f"games/{match['games'][0]}/result", {"totals": totals}))
    return cup


def ties(cup):
    return [
        (tie["group"], sorted(map(cup.seeds.get, tie["entrants"])), tie["places"])
        for tie in ok(cup.api.get(f"{cup.url}/ties"))
    ]


def settle(cup, *order):
    ok(cup.post("ties", {"method": "lot", "order": [cup.ids[seed] for seed in order]}))


def drawn(cup):
    cup.draw()
    return {frozenset(pair) for pair in cup.pairs()}


def pairs(*each):
    return set(map(frozenset, each))


def through(cup):
    cup.draw()
    return sorted(seed for _place, seed in cup.places(2))


def test_the_best_runner_up_goes_through_and_does_not_meet_their_own_winner(event):
    cup = play_groups(event(9, THREE_AND_ONE, "knockout"), {(6, 7): 0, (5, 8): 50})
    assert drawn(cup) == pairs((2, 6), (1, 3))
    cup.play_round()
    cup.finish()
    final = overall(Snapshot(Tournament.objects.get(pk=cup.id)))
    places = {cup.seeds[row.entrant]: row.place for row in final}
    assert places == {1: 1, 2: 2, 3: 3, 6: 3, 5: 5, 4: 6, 9: 7, 8: 8, 7: 9}


def test_a_missing_result_leaves_its_groups_seat_and_the_rests_open(event, client):
    cup = play_groups(event(9, THREE_AND_ONE, "knockout"), {(5, 8): 50})
    assert drawn(cup) == pairs((1, 5), (2, 3))
    cup.clear(cup.match(4, 9))
    assert cup.pairs(4) == [(1,), (2,)]
    page = client.get(cup.state["standings_url"], HTTP_ACCEPT_LANGUAGE="en")
    assert page.text.count("To be decided") == 2
    cup.beat(4, 9, 200, 0, reason="Found")
    assert cup.pairs(4) == [(1, 4), (2, 3)]


def test_a_runner_up_whose_group_has_finished_is_told_whether_to_wait(event, client):
    cup = play_groups(event(9, THREE_AND_ONE, "knockout"), {(5, 8): 50})
    cup.clear(cup.match(4, 9))
    for seed, words in ((1, "Already through"), (5, "Nothing is sure"), (6, "Already out")):
        page = client.get(f"/t/{cup.id}/players/{cup.ids[seed]}/", HTTP_ACCEPT_LANGUAGE="en")
        assert words in page.text


def test_groups_of_different_sizes_are_compared_for_each_match(event):
    # 1-4-5 and 2-3-6-7. Runner-up 3 has +20 from three matches, and 4 has +15 from two.
    stage = THREE_AND_ONE | {"groups": 2}
    cup = event(7, stage, "knockout", tiebreaks=["effectiveness"])
    play_groups(cup, {(4, 5): 85, (3, 6): 140, (3, 7): 140})
    assert [cup.row(seed)["effectiveness"] for seed in (3, 4)] == [20, 15]
    assert through(cup) == [1, 2, 4]


def test_level_at_the_cut_waits_for_a_lot(event):
    cup = play_groups(event(9, THREE_AND_ONE, "knockout"), {(4, 9): 150})
    assert ties(cup) == [(None, [5, 6], 1)]
    assert "E5" in refused(cup.post("rounds", {}), 409)["message"]
    settle(cup, 5, 6)
    assert through(cup) == [1, 2, 3, 5]


def test_level_at_the_cut_can_be_played_off(event, client):
    cup = play_groups(event(9, THREE_AND_ONE, "knockout"), {(4, 9): 150})
    ok(cup.post("ties", {"method": "play-off"}))
    refused(cup.post("rounds", {}), 409)
    cup.beat(6, 5)
    assert through(cup) == [1, 2, 3, 6]


@pytest.mark.parametrize(("rivals_loser", "asked"), [(199, True), (0, False)])
def test_a_tie_for_next_in_line_is_asked_about_only_if_it_matters(event, rivals_loser, asked):
    # 1-4-5 and 2-3-6: 4 and 5 draw, and 3 draws or wins.
    cup = event(6, THREE_AND_ONE | {"groups": 2}, "knockout", draws=True, tiebreaks=["wins"])
    play_groups(cup, {(3, 6): rivals_loser})
    cup.beat(4, 5, 90, 90, timed=True, reason="Level")
    if asked:
        cup.beat(3, 6, 90, 90, timed=True, reason="Level")
        assert ties(cup) == [(1, [4, 5], 1), (2, [3, 6], 1)]
        settle(cup, 5, 4)
        settle(cup, 6, 3)
        assert ties(cup) == [(None, [5, 6], 1)]
        settle(cup, 5, 6)
    assert through(cup) == [1, 2, 5 if asked else 3]


def test_one_who_has_left_is_passed_over(event):
    cup = play_groups(event(9, THREE_AND_ONE, "knockout"), {(6, 7): 0, (5, 8): 50})
    ok(cup.about(6, "withdraw"))
    assert through(cup) == [1, 2, 3, 5]


def test_a_correction_that_changes_the_best_of_the_rest_asks_before_it_voids(event):
    cup = play_groups(event(9, THREE_AND_ONE, "knockout"), {(5, 8): 50})
    assert drawn(cup) == pairs((1, 5), (2, 3))
    cup.play_round()
    assert "E5" in refused(cup.put(4, 9, 200, 0, reason="Misread"), 409)["message"]
    cup.beat(4, 9, 200, 0, reason="Misread", void_later=True)
    finished = {frozenset(cup.sides(m)): m["finished"] for m in cup.round()["matches"]}
    assert finished == {frozenset((1, 4)): False, frozenset((2, 3)): True}


@pytest.mark.parametrize(("seed_by", "bye"), [("group", 1), ("record", 3)])
def test_the_bye_goes_to_the_first_group_or_to_the_best_record(event, seed_by, bye):
    groups = {"format": "round-robin", "groups": 3, "advance": 1}
    cup = play_groups(event(9, groups, {"format": "knockout", "seed_by": seed_by}), {(3, 9): 0})
    assert cup.draw()["byes"] == [cup.ids[bye]]


def test_club_mates_go_to_different_groups_and_so_does_a_latecomer(event):
    cup = event(0, {"format": "round-robin", "groups": 2, "clubs_apart": True})
    listed = [{"name": f"E{n}", "club": club} for n, club in enumerate("ABCA", 1)]
    ok(cup.post("entrants", listed))
    cup.draw()
    ok(cup.post("entrants", [{"name": "E5", "club": "c"}]))
    groups = {row["name"]: row["group"] for row in cup.rows()}
    assert groups == {"E1": 1, "E3": 1, "E2": 2, "E4": 2, "E5": 2}


def test_the_consolation_is_for_the_best_of_those_who_did_not_qualify(event):
    finals = {"format": "knockout", "consolation_size": 2}
    cup = play_groups(event(9, THREE_AND_ONE, finals), {(5, 8): 50, (4, 9): 90})
    assert drawn(cup) == pairs((1, 5), (2, 3), (4, 6))


@pytest.mark.parametrize(
    ("count", "size", "consoled"), [(8, 2, {5, 6}), (8, 3, {5, 6, 7}), (8, 9, {5, 6, 7, 8})]
)
def test_or_for_the_best_seeds_of_those_who_lose_first(event, client, count, size, consoled):
    cup = event(count, {"format": "knockout", "consolation_size": size})
    cup.draw()
    assert client.get(cup.state["standings_url"]).status_code == 200
    cup.play_round()
    cup.finish()
    later = (pair for number in range(2, cup.state["rounds"] + 1) for pair in cup.pairs(number))
    assert {seed for pair in later for seed in pair if seed > 4} == consoled


@pytest.mark.parametrize(
    ("stages", "field"),
    [
        ([THREE_AND_ONE | {"groups": 1}], "0.advance_extra"),
        ([THREE_AND_ONE | {"advance": None}], "0.advance_extra"),
        ([THREE_AND_ONE | {"advance_extra": 4}], "0.advance_extra"),
        ([THREE_AND_ONE | {"advance_extra": -1}], "0.advance_extra"),
        ([{"format": "swiss", "advance": 2, "advance_extra": 1}], "0.advance_extra"),
        ([{"format": "round-robin", "clubs_apart": True}], "0.clubs_apart"),
        ([{"format": "knockout", "seed_by": "record"}], "0.seed_by"),
        ([THREE_AND_ONE, {"format": "knockout", "seed_by": "name"}], "1.seed_by"),
        ([{"format": "knockout", "consolation_size": 1}], "0.consolation_size"),
        (
            [{"format": "knockout", "consolation": False, "consolation_size": 4}],
            "0.consolation_size",
        ),
    ],
)
def test_what_makes_no_sense_is_refused(api, club, stages, field):
    answer = api.post(f"clubs/{club.pk}/tournaments", {"name": "Copa", "stages": stages})
    assert refused(answer, 422)["field"] == f"stages.{field}"


def test_there_must_be_enough_left_over(event):
    cup = event(7, THREE_AND_ONE | {"advance": 2, "advance_extra": 2}, "knockout")
    assert "which is 1" in refused(cup.post("rounds", {}), 409)["message"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("year", "thirds"),
    [
        ("1986", {"Belgium", "Poland", "Bulgaria", "Uruguay"}),
        ("1990", {"Argentina", "Colombia", "Uruguay", "Netherlands"}),
        ("1994", {"Argentina", "Belgium", "United States", "Italy"}),
    ],
)
def test_the_world_cups_best_thirds(shared, event, year, thirds):
    groups = json.loads((shared / "outside/worldcup-groups.json").read_text(encoding="utf-8"))
    groups = [group for group in groups if group["name"].startswith(year)]
    cup = event(
        0,
        {"format": "round-robin", "league": True, "groups": 6, "advance": 2, "advance_extra": 4},
        "knockout",
        draws=True,
        match_points=groups[0]["match_points"],
        tiebreaks=["match_points", "difference", "points_for", "head_to_head"],
    )
    # By name within a group, so that the order of entry tells nothing; and there and back.
    teams = [sorted(row["name"] for row in group["table"]) for group in groups]
    laps = [lap[:: -1 if n % 2 else 1] for n, lap in enumerate(zip(*teams, strict=True))]
    entered = ok(cup.post("entrants", [{"name": name} for lap in laps for name in lap]))
    names = {each["id"]: each["name"] for each in entered}
    goals = {(a, b): [x, y] for group in groups for a, b, x, y in group["matches"]}
    goals |= {(b, a): totals[::-1] for (a, b), totals in goals.items()}
    cup.draw()
    for match in (match for number in (1, 2, 3) for match in cup.round(number)["matches"]):
        result = {"totals": goals[tuple(names[side[0]] for side in match["sides"])], "timed": True}
        ok(cup.api.put(f"games/{match['games'][0]}/result", result))
    tied = [sorted(tie["entrants"], key=names.get) for tie in ok(cup.api.get(f"{cup.url}/ties"))]
    assert len(tied) == (year == "1990")
    for netherlands, ireland in tied:
        ok(cup.post("ties", {"method": "lot", "order": [ireland, netherlands]}))
    met = [{names[side[0]] for side in match["sides"]} for match in cup.draw()["matches"]]
    top_two = {row["name"] for group in groups for row in group["table"][:2]}
    assert set().union(*met) == top_two | thirds
    assert not any(pair <= set(group) for pair in met for group in teams)
