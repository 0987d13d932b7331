"""A season of each of five real leagues. The tables were added up apart from the code."""

import datetime

from tests.tournaments.league.season import line_up, squad, winners
from tournaments.queries.league.squads import Squads

AFTER_THE_SEASON = datetime.date(2025, 11, 20)
NINES = "AB54 BA63 AC72 CA54 DA45 BC45 CB18 BD54 DB54 CD63 DC27"


def play(league, results, *, but=()):
    """“AB84” is A 8, B 4, at A's. D does not come to A, and C–D is postponed and played last."""
    league.forfeit("A", "D", "2")
    league.move("C", "D", postponed="on")
    scores = {(r[0], r[1]): (int(r[2], 16), int(r[3], 16)) for r in results.split()}
    for teams, score in scores.items():
        if "".join(teams) not in (*but, "CD"):
            league.total(*teams, *score)
    assert "Postponed, with no new day yet (1) C D" in league.to_do()
    assert "C 1 match in hand" in league.public().words or but
    league.move("C", "D", date=AFTER_THE_SEASON)
    league.total("C", "D", *scores["C", "D"])
    assert league.fixture("C", "D").date == AFTER_THE_SEASON


def test_gran_canaria(season):
    league = season("twelve", "ABCD", "EFGH", players=6, promoted=1)
    assert "A1 moved from A to E." in league.sign("E", "A1", "2025-09-20", transfer=True).words
    play(league, "AB84 BA66 AC75 CA93 DA66 BC57 CB48 BDA2 DB75 CD66 DC39")
    assert league.table() == [
        ("A", 3, 2, 1, 42, 30, 8),
        ("C", 3, 1, 2, 40, 32, 7),
        ("B", 2, 1, 3, 38, 34, 5),
        ("D", 1, 2, 3, 24, 48, 4),
    ]
    for home in "EFGH":
        for away in "EFGH".replace(home, ""):
            league.total(home, away, *((8, 4) if home > away else (4, 8)))
    assert "The season is over." in league.to_do()

    league.she.at(f"{league.desk}next/").presses("Start the new season", season="Next")
    league.league = league.league.next_season
    assert [{row[0] for row in league.table(at)} for at in (0, 1)] == [{*"ABCH"}, {*"DEFG"}]
    assert league.team("D").venue == "Bar D"
    assert [*Squads(league.now).now(league.team("E")).values()] == ["A1", *squad("E", 6)]
    assert not league.now.has_calendar


def test_murcia(season):
    # Six rounds from 4 September: the last three begin on the 25th.
    league = season("federation", "ABCD", "EF", players=10, signings_close="2025-09-24")
    assert "moved from A to B" in league.sign("B", "A1", "2025-09-10", transfer=True).words
    assert "already changed team" in league.sign("C", "A1", "2025-09-17", transfer=True).words
    assert "Signings closed on" in league.sign("C", "Zoe", "2025-09-25").words
    assert "at most 14 players" in league.sign("D", "\n".join(squad("Z", 5)), "2025-09-05").words
    assert "Squads with fewer than 10 players A " in league.to_do()
    play(league, "AB66 BA66 AC84 CA84 DA48 BC75 CB57 BDB1 DB84 CD75 DC66")
    assert league.table() == [
        ("A", 3, 2, 1, 44, 28, 8),
        ("B", 3, 2, 1, 41, 31, 8),
        ("C", 2, 1, 3, 35, 37, 5),
        ("D", 1, 1, 4, 24, 48, 3),
    ]

    two = [league.team(name).pk for name in "AE"]
    league.she.at(f"{league.desk}cup/").presses("Add the cup", teams=two, legs=2, return_games=9)
    league.she.presses("Draw round 1", date="2025-12-04")
    first, second = (team.name for team in league.now.fixtures[-1].teams)
    league.total(first, second, 7, 5, cup=True)
    league.she.at(league.desk).presses("Set the second legs", date="2025-12-11")
    # The return is lost by one, and the tie won 11–10.
    league.total(second, first, 5, 4, cup=True)
    assert league.now.cups[0].tournament.champion.name == first
    assert "Both legs: 10–11" in league.public("calendar/").words


def test_solihull(season):
    league = season("singles", players=6)
    league.sign("A", "B6", "2025-09-01", transfer=True)
    ours = [*squad("A", 5), "B6"]
    twice = ["B1", "B2", "B3", "B4", "B5", "B5", "B1", "B2", "B3", "B4"]
    league.by_captains("A", "B", **winners(5, 4), **line_up(1, ours * 2), **line_up(2, twice))
    assert "two doubles, for B: B5." in league.to_do()
    league.card_page("A", "B").presses("The result stands")
    play(league, NINES, but=["AB"])
    assert "Line-ups to rule on" not in league.to_do()
    assert league.table() == [
        ("A", 4, 0, 2, 33, 21, 13),
        ("B", 3, 0, 3, 31, 23, 12),
        ("C", 4, 0, 2, 26, 28, 12),
        ("D", 1, 0, 5, 18, 36, 5),
    ]
    records = {each.name: (each.won, each.lost) for each in Squads(league.now).table(1)}
    # B won the sixth singles and the three doubles, of which the last has no names.
    assert [records[name] for name in ("A1", "B6", "B1", "B5")] == [(1, 1), (0, 2), (1, 1), (1, 1)]
    pairs = [(each.place, each.name) for each in Squads(league.now).table(2)]
    assert pairs[:3] == [(1, "B1 / B2"), (1, "B3 / B4"), (3, "A1 / A2")]


def test_leek(season):
    league = season("per-game", players=6)
    league.sign("D", "C1", "2025-09-12", transfer=True)
    league.by_captains("B", "A", **winners(6, 3))
    assert league.table()[:2] == [("B", 1, 0, 0, 6, 3, 8), ("A", 0, 0, 1, 3, 6, 3)]
    play(league, NINES, but=["BA"])
    assert league.table() == [
        ("B", 3, 0, 3, 31, 23, 37),
        ("A", 4, 0, 2, 29, 25, 37),
        ("C", 4, 0, 2, 26, 28, 34),
        ("D", 1, 0, 5, 22, 32, 24),
    ]


def test_guisborough(season):
    league = season("registered", players=11, drawn=False)
    league.sign("B", "A11", "", transfer=True)
    league.draw(datetime.date(2025, 9, 1), weekday=3)
    assert {each.date.weekday() for each in league.now.fixtures} == {3}
    assert "at most 12 players" in league.sign("B", "Zoe", "2025-09-05").words
    assert "nobody changes team" in league.sign("C", "A1", "2025-09-05", transfer=True).words
    league.by_captains("C", "B", **winners(1, 8), **line_up(2, ["A11", "A1"]))
    play(league, NINES, but=["CB"])
    assert "Not registered for B on that day: A1." in league.to_do()
    league.card_page("C", "B").presses("B loses by forfeit")
    assert "No card is missing" in league.to_do()
    assert league.table() == [
        ("C", 5, 0, 1, 34, 20, 10),
        ("A", 4, 0, 2, 33, 21, 8),
        ("B", 2, 0, 4, 23, 31, 4),
        ("D", 1, 0, 5, 18, 36, 2),
    ]
