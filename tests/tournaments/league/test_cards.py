"""Match cards through the API."""

import datetime
from dataclasses import replace
from itertools import product

import pytest

from scoring.models import Change, Game
from tests.tournaments.event import ok, refused
from tests.tournaments.views.organizer import Organizer
from tournaments.models import Match, Stage, Tournament
from tournaments.queries.settings import settings_of

LEAGUE = {"format": "round-robin", "league": True}


@pytest.fixture
def cards(event):
    def drawn(games, count=2, stage=LEAGUE, **options):
        cup = event(count, stage | {"games_per_match": games}, entrants="squads", **options)
        cup.draw()
        return cup

    return drawn


def put(cup, match=None, **body):
    return cup.api.put(f"matches/{(match or cup.round(1)['matches'][0])['id']}/card", body)


def figures(cup, match, *names):
    return [tuple(cup.row(seed)[name] for name in names) for seed in cup.sides(match)]


def test_all_games_are_played_and_level_is_a_draw_whatever_the_points(cards):
    cup = cards(4)
    [match] = cup.round()["matches"]
    for game, totals in zip(
        match["games"], ([200, 0], [200, 0], [199, 200], [199, 200]), strict=True
    ):
        assert not cup.round()["matches"][0]["finished"]
        ok(cup.api.put(f"games/{game}/result", {"totals": totals}))
    assert figures(cup, match, "drawn", "match_points", "points_for") == [(1, 1, 798), (1, 1, 400)]
    assert cup.state["finished"]


@pytest.mark.parametrize(
    ("options", "card", "points"),
    [
        ({"narrow_loss_points": 1}, {"games": [5, 4]}, [3, 1]),
        ({"narrow_loss_points": 1}, {"games": [3, 6]}, [0, 3]),
        ({"match_points": [2, 1, 0], "match_points_per_game": 1}, {"games": [6, 3]}, [8, 3]),
        ({"match_points_per_game": 1}, {"forfeit": [1]}, [0, 12]),
        ({"match_points_per_game": 1}, {"forfeit": [1, 2]}, [0, 0]),
        ({"match_points_per_game": 1, "forfeit_games": [5, 4]}, {"forfeit": [2]}, [8, 4]),
        ({"narrow_loss_points": 1, "forfeit_games": [5, 4]}, {"forfeit": [2]}, [3, 0]),
        ({}, {"winners": [2, 2, 1, 2, 1, 1, 2, 2, 2]}, [0, 3]),
    ],
)
def test_what_a_card_is_worth(cards, options, card, points):
    cup = cards(9, **options)
    match = ok(put(cup, **card))
    assert [each for [each] in figures(cup, match, "match_points")] == points
    assert (match["finished"], match["games"], Game.objects.count()) == (True, [], 0)


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"games": [5, 5]}, "9 games, and 5 and 5 make 10"),
        ({"games": [10, -1]}, "9 games"),
        ({"winners": [1] * 10}, "9 games"),
        ({"forfeit": [3]}, "from 1 to 2"),
        ({}, "Give one of"),
        ({"games": [5, 4], "lineups": [["Ana", "Ana"], []]}, "Game 1: Ana is named twice"),
        ({"games": [5, 4], "lineups": [["Ana", "Eva", "Zoe"], []]}, "Game 2: Name both"),
        ({"games": [5, 4], "lineups": [["A", "B"] * 10, []]}, "has 18 seats"),
    ],
)
def test_a_card_that_cannot_be_is_refused_whole(cards, club, body, said):
    cup, players = cards(9), 8
    assert said in refused(put(cup, **body), 422)["message"]
    assert (club.players.count(), len(cup.round()["matches"][0]["games"])) == (players, 9)


def test_a_card_changes_only_with_a_reason_and_gains_detail_without(cards):
    cup = cards(3)
    match = ok(put(cup, games=[2, 1]))
    assert ok(put(cup, games=[2, 1])) == match
    ok(put(cup, winners=[1, 2, 1]))
    assert refused(put(cup, games=[1, 2]), 422)["field"] == "reason"
    assert ok(put(cup, games=[1, 2], reason="Misread"))["winner"] == 2
    refused(cup.api.delete(f"matches/{match['id']}/card"), 422)
    cleared = ok(cup.api.delete(f"matches/{match['id']}/card?reason=Replay"))
    assert (cleared["finished"], len(cleared["games"]), cup.state["finished"]) == (False, 3, False)


def test_a_total_keeps_the_sheets_that_it_can_hold(cards):
    cup = cards(3)
    first, *_others = cup.round()["matches"][0]["games"]
    ok(cup.api.post(f"games/{first}/hands", {"winner": 2, "points": 90}))
    assert refused(put(cup, games=[2, 1]), 422)["field"] == "reason"
    ok(cup.api.put(f"games/{first}/result", {"totals": [10, 200], "reason": "The rest"}))
    assert ok(put(cup, games=[2, 1]))["games"] == [first]
    assert ok(put(cup, games=[3, 0], reason="Misread"))["games"] == []


def test_singles_are_one_against_one_and_seated_from_the_lineup(cards):
    cup = cards(3, stage=LEAGUE | {"singles": 2})
    [match] = cup.round()["matches"]
    assert match["players"] == [[], []]
    body = {"entrant": match["sides"][0][0], "players": ["Ana", "Eva", "Eva", "Ana"]}
    ok(cup.api.put(f"matches/{match['id']}/lineup", body))
    games = [Game.objects.get(pk=pk) for pk in match["games"]]
    assert [game.rules["players"] for game in games] == [2, 2, 4]
    assert [[s.player.name for s in game.seats.all()] for game in games] == [
        ["Ana"],
        ["Eva"],
        ["Eva", "Ana"],
    ]


def test_a_team_that_leaves_forfeits_by_the_set_score_until_it_returns(cards):
    cup = cards(9, 4, forfeit_games=[5, 4])
    ok(cup.about(4, "withdraw"))
    assert [(cup.row(seed)["games_won"], cup.row(seed)["in_hand"]) for seed in (1, 4)] == [
        (5, 0),
        (12, 0),
    ]
    ok(cup.about(4, "return"))
    assert [len(cup.match(seed, 4)["games"]) for seed in (1, 2, 3)] == [9, 9, 9]


def test_a_level_card_in_a_bracket_needs_one_more_game(cards):
    cup = cards(4, stage={"format": "knockout"})
    match = ok(put(cup, games=[2, 2]))
    assert (match["finished"], len(match["games"])) == (False, 1)
    assert "only if" in refused(put(cup, games=[4, 1]), 422)["message"]
    assert ok(put(cup, games=[2, 3]))["winner"] == 2


@pytest.mark.parametrize(("first", "second"), list(product(range(3), repeat=2)))
def test_a_tie_of_two_legs_goes_by_the_games_of_both(cards, first, second):
    cup = cards(2, stage={"format": "knockout", "legs": 2})
    assert cup.pairs(1) == [(2, 1)]
    ok(put(cup, games=[2 - first, first]))
    [back] = cup.draw()["matches"]
    assert cup.sides(back) == (1, 2)
    ok(put(cup, back, games=[second, 2 - second]))
    assert cup.champion == (None if first + second == 2 else 1 if first + second > 2 else 2)


def test_a_corrected_first_leg_decides_the_tie_anew_and_names_what_it_voids(cards):
    cup = cards(3, 3, stage={"format": "knockout", "legs": 2})
    assert (cup.pairs(1), cup.round(1)["byes"]) == ([(3, 2)], [cup.ids[1]])
    ok(put(cup, games=[1, 2]))
    ok(put(cup, cup.draw()["matches"][0], games=[2, 1]))
    [final] = cup.draw()["matches"]
    ok(put(cup, final, games=[2, 1]))
    assert refused(put(cup, games=[3, 0], reason="Misread"), 409)["matches"][0]["id"] == final["id"]
    ok(put(cup, games=[3, 0], reason="Misread", void_later=True))
    assert set(cup.pairs(3)[0]) == {1, 3}
    assert cup.round(3)["matches"][0]["games_won"] == [0, 0]


def test_a_match_is_moved_by_itself_and_its_games_follow(event):
    cup = event(4, LEAGUE)
    moved, other = cup.draw()["matches"]
    cup.play_round(1)
    answer = ok(cup.api.patch(f"matches/{moved['id']}", {"date": "2026-02-03", "venue": "Bar"}))
    assert (answer["date"], answer["venue"]) == ("2026-02-03", "Bar")
    assert ok(cup.api.patch(f"matches/{moved['id']}", {"venue": None}))["date"] == "2026-02-03"
    days = [Game.objects.get(pk=each["games"][0]).day for each in (moved, other)]
    assert days[0] == datetime.date(2026, 2, 3) != days[1]
    refused(cup.api.patch(f"matches/{moved['id']}", {"postponed": True}), 409)
    refused(cup.api.patch(f"matches/{moved['id']}", {"date": "03/02/2026"}), 422)
    assert "no set number" in refused(put(cup, moved, games=[1, 0]), 409)["message"]


def test_the_calendar_is_made_through_the_api_too(event):
    cup = event(0, LEAGUE | {"legs": 2, "games_per_match": 9}, entrants="squads")
    ok(cup.post("entrants", [{"name": n, "venue": "Bar" if n in "ABC" else n} for n in "ABCD"]))
    days = {"first_day": "2026-09-01", "weekday": 4, "hour": "20:30", "days_off": ["2026-09-10"]}
    clashes = ok(cup.api.put(f"leagues/{cup.state['league']}/calendar", days))["clashes"]
    dates = [cup.round(number)["matches"][0]["date"] for number in (1, 2)]
    # Nine matches at one venue, in six nights.
    assert (dates, len(clashes)) == (["2026-09-03", "2026-09-17"], 3)


@pytest.mark.parametrize(
    ("stage", "options", "field"),
    [
        ({"games_per_match": 9}, {"entrants": "pairs"}, "stages.0.games_per_match"),
        ({"games_per_match": 9, "best_of": 3}, {}, "stages.0.best_of"),
        ({"games_per_match": 9, "singles": 10}, {}, "stages.0.singles"),
        ({"games_per_match": 9}, {"forfeit_games": [4, 5]}, "forfeit_games"),
        ({"format": "knockout", "legs": 2}, {}, "stages.0.games_per_match"),
    ],
)
def test_settings_that_make_no_card_are_refused(api, club, stage, options, field):
    body = {"name": "L", "entrants": "squads", "stages": [{"format": "round-robin"} | stage]}
    assert refused(api.post(f"clubs/{club.pk}/tournaments", body | options), 422)["field"] == field
    assert not club.leagues.exists()


def test_a_league_that_began_in_the_old_order_goes_on_in_it(event):
    plain, league = event(8, "round-robin"), event(8, LEAGUE)
    for _round in range(7):
        plain.draw()
    league.draw()
    assert league.pairs(7) != plain.pairs(7)
    Stage.objects.filter(tournament=league.id).update(keeps_old_order=True)
    ok(league.api.delete(f"{league.url}/rounds/7"))
    league.draw()
    assert league.pairs(7) == plain.pairs(7)


def test_every_page_of_a_tournament_opens_with_cards(cards, client, owner):
    cup = cards(4, 4, stage=LEAGUE | {"advance": None, "singles": 1})
    ok(put(cup, games=[2, 2]))
    client.force_login(owner)
    papers = [
        f"desk/print/{paper}/"
        for paper in ("sheets", "by-table", "standings", "cross", "report", "rules")
    ]
    own = [
        "",
        "rounds/",
        "about/",
        "screen/",
        "standings.txt",
        "standings.png",
        "tables/matches.csv",
    ]
    desk = [
        "desk/",
        "desk/hands/",
        "desk/history/",
        "desk/settings/",
        "desk/site.zip",
        "desk/referee/",
    ]
    for path in (*papers, *own, *desk, f"players/{cup.ids[1]}/"):
        assert client.get(f"/t/{cup.id}/{path}", follow=True).status_code == 200, path
    for match in Match.objects.filter(round__number=1):
        assert "Save the card" in client.get(f"/matches/{match.pk}/", follow=True).text


def test_the_settings_page_keeps_a_cards_rules(cards, client, owner):
    cup = cards(
        9,
        stage=LEAGUE | {"singles": 6},
        narrow_loss_points=1,
        forfeit_games=[5, 4],
        match_points_per_game=2,
    )
    before = settings_of(Tournament.objects.get())
    client.force_login(owner)
    Organizer(client, None).at(f"/t/{cup.id}/desk/settings/").presses("Save", name="Other")
    assert settings_of(Tournament.objects.get()) == replace(before, name="Other")


def test_a_team_that_leaves_with_a_lead_does_not_go_through(cards):
    cup = cards(9, stage={"format": "knockout", "legs": 2}, forfeit_games=[5, 4])
    ok(put(cup, games=[1, 8]))
    cup.draw()
    ok(cup.about(1, "withdraw"))
    assert cup.champion == 2


def test_a_tie_is_open_again_while_its_first_leg_is(cards):
    cup = cards(3, stage={"format": "knockout", "legs": 2})
    first = ok(put(cup, games=[3, 0]))
    ok(put(cup, cup.draw()["matches"][0], games=[2, 1]))
    assert cup.champion == 2
    ok(cup.api.delete(f"matches/{first['id']}/card?reason=Replay"))
    assert cup.champion is None


def test_a_card_cut_short_goes_on_when_its_team_returns(cards):
    cup = cards(5)
    ok(put(cup, winners=[1, 2]))
    ok(cup.about(1, "withdraw"))
    assert sorted(cup.round()["matches"][0]["games_won"]) == [1, 4]
    ok(cup.about(1, "return"))
    assert cup.round()["matches"][0]["games_won"] == [1, 1]


def test_a_sheet_that_a_total_replaced_is_not_offered_back(cards):
    cup = cards(3)
    ok(cup.api.put(f"games/{cup.round()['matches'][0]['games'][0]}/result", {"totals": [3, 200]}))
    ok(put(cup, games=[3, 0], reason="Misread"))
    line = Change.objects.get(action="result-cleared")
    assert (
        "card" in refused(cup.post(f"history/{line.pk}/restore", {"reason": "x"}), 409)["message"]
    )


def test_a_swap_drops_what_was_arranged_for_the_sides_before(event):
    cup = event(4, "swiss")
    match = cup.draw()["matches"][0]
    ok(cup.api.patch(f"matches/{match['id']}", {"venue": "Bar"}))
    ok(cup.post("rounds/1/swap", {"entrants": [cup.ids[cup.pairs(1)[at][0]] for at in (0, 1)]}))
    assert ok(cup.api.get(f"matches/{match['id']}"))["venue"] == ""


@pytest.mark.parametrize(("total", "champion"), [([7, 3], 1), ([6, 4], 2)])
def test_a_total_takes_the_game_that_decides_a_level_tie(cards, total, champion):
    cup = cards(9, stage={"format": "knockout", "legs": 2})
    ok(put(cup, games=[6, 3]))
    back = ok(put(cup, cup.draw()["matches"][0], games=[6, 3]))
    ok(put(cup, back, games=total))
    assert cup.champion == champion
