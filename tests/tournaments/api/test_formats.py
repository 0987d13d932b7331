from collections import Counter

import pytest

from scoring.models import Game
from tests.tournaments.event import ok, refused


@pytest.mark.slow
def test_swiss_of_six_finds_the_round_that_greedy_pairing_misses(event):
    swiss = event(6, {"format": "swiss", "rounds": 3})
    earlier = [(1, 4), (2, 5), (3, 6)], [(1, 2), (3, 4), (5, 6)]
    for pairs in earlier:
        swiss.play_round(ok(swiss.set_round(*pairs))["number"])
    swiss.draw()
    assert len({frozenset(pair) for pair in (*earlier[0], *earlier[1], *swiss.pairs())}) == 9


@pytest.mark.slow
def test_swiss_of_five_gives_five_different_byes_of_200_to_100(event):
    swiss = event(5, {"format": "swiss", "rounds": 5})
    [bye] = swiss.draw()["byes"]
    row = swiss.row(swiss.seeds[bye])
    assert (row["won"], row["points_for"], row["points_against"]) == (1, 200, 100)
    refused(swiss.post("rounds"), 409)
    swiss.play_round()
    swiss.finish()
    assert len({swiss.round(number)["byes"][0] for number in range(1, 6)}) == 5


def test_a_draft_is_the_round_that_gets_published(event, api):
    swiss = event(7, {"format": "swiss", "rounds": 3})
    swiss.play(1)
    draft = ok(api.get(f"{swiss.url}/draft"))
    assert swiss.state["rounds"] == 1
    assert f"E{swiss.seeds[draft['byes'][0]]}" in " ".join(draft["notes"])
    refused(swiss.post("rounds", {"fingerprint": "other"}), 409)
    round = swiss.draw(fingerprint=draft["fingerprint"])
    assert [m["sides"] for m in round["matches"]] == [m["sides"] for m in draft["matches"]]
    assert round["notes"] == draft["notes"]


@pytest.mark.slow
@pytest.mark.parametrize("stage", [{"format": "swiss"}, {"format": "rotating", "rounds": 3}])
def test_the_same_seed_gives_the_same_draws(event, stage):
    events = [event(9, stage, entrants="individuals") for _ in range(2)]
    for each in events:
        each.play(3)
    assert [events[0].pairs(n) for n in (1, 2, 3)] == [events[1].pairs(n) for n in (1, 2, 3)]


@pytest.mark.slow
def test_swiss_into_a_top_cut_with_a_consolation_for_the_rest(event):
    cut = {"format": "swiss", "rounds": 3, "advance": 4}
    cup = event(7, cut, {"format": "knockout", "consolation": True})
    cup.play(3)
    while ok(cup.api.get(f"{cup.url}/ties")):
        ok(cup.post("ties", {"method": "lot"}))
    order = [seed for _, seed in cup.places()]
    labels = [match["label"] for match in cup.draw()["matches"]]
    assert labels == ["Semi-final", "Semi-final", "Consolation"]
    assert {seed for pair in cup.pairs()[:2] for seed in pair} == set(order[:4])
    cup.play_round()
    cup.finish()
    assert (cup.champion, len(cup.rows()), len(cup.pairs())) == (1, 4, 2)


@pytest.mark.slow
@pytest.mark.parametrize("count", [3, 6])
def test_double_elimination_needs_no_action_on_an_empty_match(event, count, client):
    cup = event(count, "double-elimination")
    cup.finish()
    assert [row["lost"] for row in cup.rows()] == [0] + [2] * (count - 1)
    assert Game.objects.count() == 2 * count - 2
    assert "Grand final" in client.get(f"/t/{cup.id}/").text


@pytest.mark.slow
def test_four_groups_two_through_keeps_group_mates_apart_until_the_final(event):
    cup = event(12, {"format": "round-robin", "groups": 4, "advance": 2}, "knockout")
    cup.play(3)
    rows = {cup.seeds[row["entrant"]]: row for row in cup.rows()}
    cup.draw()
    assert [[rows[seed]["place"] for seed in pair] for pair in cup.pairs()] == [[1, 2]] * 4
    for half in (cup.pairs()[:2], cup.pairs()[2:]):
        assert sorted(rows[seed]["group"] for pair in half for seed in pair) == [1, 2, 3, 4]


@pytest.mark.slow
def test_rotating_play_of_ten_rests_everyone_once(event):
    night = event(10, {"format": "rotating", "rounds": 5}, entrants="individuals")
    night.finish()
    rounds = [night.round(number) for number in range(1, 6)]
    assert [len(round["byes"]) for round in rounds] == [2] * 5
    assert set(Counter(e for round in rounds for e in round["byes"]).values()) == {1}
    assert {row["played"] for row in night.rows()} == {5}
    match = rounds[0]["matches"][0]
    (a, c), (b, d) = ([night.seeds[e] for e in side] for side in match["sides"])
    seats = Game.objects.get(pk=match["games"][0]).seats.all()
    assert [seat.player.name for seat in seats] == [f"P{seed}a" for seed in (a, b, c, d)]


def seated(game_id):
    return [seat.player.name for seat in Game.objects.get(pk=game_id).seats.all()]


def test_squads_meet_on_several_tables_with_their_line_ups(event, api):
    league = event(4, "round-robin", entrants="squads")
    matches = league.draw()["matches"]
    assert [(match["table"], len(match["games"])) for match in matches] == [(1, 2), (3, 2)]
    match = matches[0]
    home, away = league.sides(match)

    def line_up(*players):
        body = {"entrant": league.ids[home], "players": [f"P{name}" for name in players]}
        return api.put(f"matches/{match['id']}/lineup", body)

    ok(line_up(*(f"{home}{c}" for c in "dcba")))
    assert seated(match["games"][0]) == [f"P{home}d", f"P{away}a", f"P{home}c", f"P{away}b"]
    assert "already plays" in refused(line_up(*(f"{away}{c}" for c in "abcd")), 422)["message"]
    league.beat(home, away, 200, 190, game=0)
    assert "another table" in refused(line_up(*(f"{home}{c}" for c in "abcd")), 422)["message"]
    league.beat(away, home, 200, 50, game=1)
    row = league.row(away)
    assert (row["played"], row["won"], row["points_for"]) == (1, 1, 390)


def test_clubs_are_ranked_by_their_best_entrants(event, api, client):
    league = event(0, "round-robin", club_best=2)
    clubs = ["Cerro", "Vedado", "vedado", "Regla", "CERRO", "Cerro"]
    body = [{"name": f"E{n}", "club": club} for n, club in enumerate(clubs, 1)]
    league.seeds = {e["id"]: n for n, e in enumerate(ok(league.post("entrants", body)), 1)}
    league.finish()
    rows = ok(api.get(f"{league.url}/clubs"))
    assert [(row["club"], row["wins"]) for row in rows] == [
        ("Vedado", 7),
        ("Cerro", 6),
        ("Regla", 2),
    ]
    assert "its best 2 entrants" in client.get(f"/t/{league.id}/").text
