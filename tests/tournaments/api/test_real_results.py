"""Real results from beside the checkout, entered through the API, give the published tables."""

import csv
import json

import pytest

from tests.tournaments.event import ok

pytestmark = pytest.mark.slow


def read_csv(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))


def open_league(event, names, stage, **options):
    """Answers the league, and a function that enters the next game between two names."""
    league = event(0, {"format": "round-robin", "league": True, **stage}, **options)
    named = {e["id"]: e["name"] for e in ok(league.post("entrants", [{"name": n} for n in names]))}
    league.draw()
    where = {
        (named[match["sides"][0][0]], named[match["sides"][1][0]]): (number, index, match["games"])
        for number in range(1, league.state["rounds"] + 1)
        for index, match in enumerate(league.round(number)["matches"])
    }

    def enter(first, second, totals, **more):
        if (first, second) not in where:
            first, second, totals = second, first, totals[::-1]
        number, index, unplayed = where[first, second]
        game = (unplayed or league.round(number)["matches"][index]["games"]).pop()
        ok(league.api.put(f"games/{game}/result", {"totals": totals, **more}))

    return league, enter


def test_the_pairs_league(shared, event):
    games = read_csv(shared / "outside/pairs-games.csv")
    published = read_csv(shared / "outside/pairs-table.csv")
    league, enter = open_league(
        event,
        sorted(row["nombre"] for row in published),
        {"best_of": 3, "target": 100},
        tiebreaks=["game_points", "wins"],
        game_points={"win": 1, "margin": 35, "wide_win": 2, "match_winner_only": True},
    )
    for game in games:
        enter(game["pair_a"], game["pair_b"], [int(game["points_a"]), int(game["points_b"])])
    assert len(games) == 164
    # Its table numbers the level pairs one after another; here they share the place.
    for row in published:
        row["posicion"] = {"5": "4", "14": "13", "15": "13"}.get(row["posicion"], row["posicion"])
    ours = ("place", "played", "won", "lost", "game_points")
    theirs = (
        "posicion",
        "partidos_jugados",
        "partidos_ganados",
        "partidos_perdidos",
        "puntos_total",
    )
    assert {row["name"]: [row[k] for k in ours] for row in league.rows()} == {
        row["nombre"]: [int(row[k]) for k in theirs] for row in published
    }


def test_the_world_cup_groups(shared, event):
    groups = json.loads((shared / "outside/worldcup-groups.json").read_text(encoding="utf-8"))
    assert len(groups) == 92
    for group in groups:
        published = {row["name"]: row for row in group["table"]}
        league, enter = open_league(
            event,
            sorted(published),
            {},
            draws=True,
            match_points=group["match_points"],
            tiebreaks=["match_points", "difference", "points_for", "head_to_head"],
        )
        for first, second, *goals in group["matches"]:
            enter(first, second, goals, timed=True)
        for row in league.rows():
            expected = published[row["name"]]
            shares_second = group["name"] in ("1990 group F", "2018 group H")
            place = 2 if shares_second and expected["place"] == 3 else expected["place"]
            ours = ("played", "won", "drawn", "lost", "points_for", "points_against")
            theirs = ("played", "won", "drawn", "lost", "for", "against")
            assert row["place"] == place, group["name"]
            assert [row[k] for k in ours] == [expected[k] for k in theirs], group["name"]
