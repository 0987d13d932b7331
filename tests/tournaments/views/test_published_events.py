"""The published regulations: each is set up from its template, and played to its prizes.

The figures are worked out in the comments. Where they depend on who meets whom, the rounds are set
by hand. Entrants go by their place in the pasted list.
"""

import datetime

import pytest
from django.test import Client
from django.utils import timezone

from scoring.models import Club
from tests.tournaments.event import Event, ok, refused
from tests.tournaments.views.organizer import Organizer, words_of
from tournaments.models import Round

PAIRS = ["Ana y Luis", "Eva y Raúl", "Inés y Tomás", "Zoe y Beto", "Paz y Hugo", "Noa y Gil"]


class Started(Event):
    """One that an organizer starts from a card."""

    def __init__(self, api, organizer, card, entrants, **typed):
        self.api, self.organizer = api, organizer
        tournament = organizer.picks(card).creates(pasted="\n".join(entrants), **typed)
        self.id, self.url = tournament.pk, f"tournaments/{tournament.pk}"
        self.names = {seed: each.name for seed, each in enumerate(tournament.entrants.all(), 1)}
        self.ids = {seed: each.pk for seed, each in enumerate(tournament.entrants.all(), 1)}
        self.seeds = {key: seed for seed, key in self.ids.items()}

    def at_the_desk(self, page):
        return self.organizer.at(f"/t/{self.id}/desk/{page}")

    def offer(self, box, *prizes):
        typed = {f"prize-{at}-{box}": prize for at, prize in enumerate(prizes)}
        places = {f"prize-{at}-place": at + 1 for at in range(len(prizes))}
        self.at_the_desk("prizes/").presses("Save", **typed, **places)

    def start_clock(self):
        """With the desk's button, and nothing typed. Answers the minutes that it has."""
        self.at_the_desk("").presses("Start the clock")
        ends = datetime.datetime.fromisoformat(self.round()["clock"]["ends_at"])
        return round((ends - timezone.now()).total_seconds() / 60)

    def plays(self, *games, byes=()):
        """A round of games such as (1, 2, 200, 143)."""
        ok(self.set_round(*(game[:2] for game in games), byes=byes))
        for game in games:
            self.beat(*game)

    def table(self, *columns, stage=None):
        rows = self.rows(stage)
        return [(self.seeds[row["entrant"]], *(row[name] for name in columns)) for row in rows]

    @property
    def prizes(self):
        """As the public page gives them."""
        assert self.state["finished"]
        page = Client().get(f"/t/{self.id}/prizes/")
        awards = page.context["prize_list"].awards
        won = [(self.seeds[each["entrant"]], each["money"] or each["things"]) for each in awards]
        assert all(prize in words_of(page) for _seed, prize in won)
        return won


@pytest.fixture
def start(api, desk, club):
    return lambda *args, **typed: Started(api, Organizer(desk, club), *args, **typed)


def test_malaga(start):
    cup = start("A round robin to 40", PAIRS)
    cup.offer("thing", "Copa", "Jamón", "Vino")
    results = {
        **{(1, 2): (62, 39), (3, 1): (41, 21)},
        **{(4, 1): (45, 30), (4, 2): (45, 30), (4, 3): (45, 30), (4, 6): (40, 0)},
        **{(1, 5): (40, 38), (2, 5): (40, 38), (3, 5): (70, 38)},
        **{(1, 6): (40, 10), (2, 6): (40, 10), (3, 6): (70, 10), (6, 5): (42, 39)},
    }
    for _round in range(5):
        matches = cup.draw()["matches"]
        assert cup.start_clock() == 60
        for match in matches:
            sides = cup.sides(match)
            if set(sides) == {2, 3}:
                absent = {"forfeit": [sides.index(3) + 1]}
                ok(cup.api.put(f"games/{match['games'][0]}/result", absent))
            elif set(sides) == {4, 5}:
                cup.beat(5, 4, 35, 28, timed=True)
            else:
                pair = sides if sides in results else sides[::-1]
                cup.beat(*pair, *results[pair])

    # 1, 2 and 3 have three wins each, and one each among themselves. There they scored:
    #   1: 62 + 21 = 83, which would be 61 if points past 40 were not kept
    #   2: 39 + 40 for the forfeit = 79, though its difference there is the worst, -3
    #   3: 41 + 20 for its absence = 61, though it scored the most in all
    # 5 and 6 have one win each, and 6 won their meeting.
    assert cup.table("wins", "points_for") == [
        (4, 4, 45 + 45 + 45 + 40 + 28),
        (1, 3, 83 + 30 + 40 + 40),
        (2, 3, 79 + 30 + 40 + 40),
        (3, 3, 61 + 30 + 70 + 70),
        (6, 1, 0 + 10 + 10 + 10 + 42),
        (5, 1, 38 + 38 + 38 + 35 + 39),
    ]
    assert cup.table("head_to_head_points")[1:4] == [(1, 83), (2, 79), (3, 61)]
    assert cup.row(3)["points_against"] == 40 + 21 + 45 + 38 + 10
    assert cup.prizes == [(4, "Copa"), (1, "Jamón"), (2, "Vino")]


def test_mexico(start):
    cup = start("A club's afternoon", PAIRS, tables=3, hours="3")
    cup.at_the_desk("announcement/").presses("Save", fee="250", currency="MXN")
    cup.at_the_desk("registrations/")
    for _pair in PAIRS:
        cup.organizer.presses("Mark paid")

    ok(cup.set_round((1, 2), (3, 4), (5, 6)))
    assert cup.start_clock() == 30
    cup.beat(1, 2, 100, 60)
    cup.beat(3, 4, 112, 95)
    # Level when time is up, so they play on.
    refused(cup.put(5, 6, 80, 80, timed=True), 422)
    cup.beat(6, 5, 97, 80, timed=True)
    cup.plays((3, 1, 105, 90), (6, 2, 100, 40), (4, 5, 100, 85))
    ok(cup.about(3, "penalties", points=0, reason="Señas"))
    cup.plays((3, 6, 100, 20), (1, 4, 100, 0), (2, 5, 100, 99))
    assert cup.places()[0] == (1, 3)
    ok(cup.about(3, "penalties", points=0, reason="Pase falso"))
    refused(cup.set_round((1, 5), (4, 6), (2, 3)), 422)
    cup.plays((1, 5, 100, 50), (6, 4, 100, 70), byes=[2])
    cup.plays((6, 1, 104, 88), (4, 2, 100, 30), byes=[5])

    # The expelled pair won 3, and counts 3 + 2 draws = 4 for its rivals. Between those on 2 wins:
    #   4 met 3, 5, 1, 6, 2:      4 + 1 + 3 + 4 + 2 = 14
    #   2 met 1, 6, 5, a bye, 4:  3 + 4 + 1 + 2 + 2 = 12
    assert cup.table("wins") == [(6, 4), (1, 3), (4, 2), (2, 2), (5, 1), (3, 3)]
    assert cup.table("buchholz_adjusted")[2:4] == [(4, 14), (2, 12)]
    # 45, 27, 18 and 10 in 100 of 6 * 250.
    assert cup.prizes == [(6, "675 MXN"), (1, "405 MXN"), (4, "270 MXN"), (2, "150 MXN")]


def test_yecla(start):
    Club.objects.update(default_rules="spanish")
    cup = start("An open in Swiss with finals", PAIRS[:5])
    cup.offer("amount", 300, 150, 75, 25)

    ok(cup.set_round((1, 2), (3, 4), byes=[5]))
    assert cup.start_clock() == 40
    rules = words_of(Client().get(f"/t/{cup.id}/about/", headers={"Accept-Language": "es"}))
    assert "aviso a los 40 minutos" in rules
    assert all(word in rules.lower() for word in ("mano", "tantos", "partida"))
    assert not any(word in rules.lower() for word in ("data", "juegos a"))
    cup.beat(1, 2, 230, 150)
    cup.beat(3, 4, 205, 190)
    cup.plays((1, 5, 260, 100), (2, 3, 200, 120), byes=[4])
    cup.plays((3, 1, 210, 199), (5, 4, 245, 60), byes=[2])

    # A bye is a win by 200 to 100, and in Buchholz a rival with one's own wins. Left out, as plain
    # Buchholz leaves it, 3 (5) would stand above 2 (4) and 5 (3). No total counts past 200.
    columns = "wins", "buchholz_adjusted", "effectiveness", "points_for"
    assert cup.table(*columns, stage=1) == [
        (1, 2, 2 + 2 + 2, 50 + 100 - 1, 200 + 200 + 199),
        (2, 2, 2 + 2 + 2, -50 + 80 + 100, 150 + 200 + 200),
        (5, 2, 2 + 2 + 1, 100 - 100 + 140, 200 + 100 + 200),
        (3, 2, 1 + 2 + 2, 10 - 80 + 1, 200 + 120 + 200),
        (4, 1, 2 + 1 + 2, -10 + 100 - 140, 190 + 200 + 60),
    ]
    cup.draw()
    assert cup.pairs() == [(1, 3), (2, 5)]
    refused(cup.put(1, 3, 200, 150), 422)
    cup.beat(3, 1, 305, 280)
    cup.beat(2, 5, 300, 120)
    cup.draw()
    cup.beat(3, 2, 322, 290)
    cup.beat(5, 1, 301, 299)
    assert cup.prizes == [(3, "300"), (2, "150"), (5, "75"), (1, "25")]


def test_venezuela(start):
    players = ["Ana", "Luis", "Eva", "Raúl", "Inés", "Tomás", "Zoe", "Beto"]
    cup = start("Rotating partners by effectiveness", players, hours="2,5")
    cup.offer("thing", "Oro", "Plata", "Bronce")
    # Winners, losers, the totals as written, the offender and the sanction.
    for tables in (
        [((1, 2), (3, 4), [200, 143], 1, 80), ((5, 6), (7, 8), [200, 143], 5, 40)],
        [((1, 3), (2, 4), [200, 50], 1, 80), ((5, 7), (6, 8), [200, 160], 7, 40)],
        [((1, 4), (2, 3), [210, 100], 1, 80), ((5, 8), (6, 7), [205, 30], 6, 40)],
    ):
        sides = [[[cup.ids[seed] for seed in side] for side in table[:2]] for table in tables]
        drawn = cup.draw(matches=[{"sides": each} for each in sides])
        for match, (*_sides, totals, offender, points) in zip(
            drawn["matches"], tables, strict=True
        ):
            [game] = match["games"]
            ok(cup.about(offender, "penalties", points=points, reason="Señas", game=game))
            ok(cup.api.put(f"games/{game}/result", {"totals": totals}))

    # Each falls on one player; the others at the table keep the game as it was played.
    #   1: 120-143, a loss and a yellow card; then a red and a black, each a loss by 0-200
    #   5: 160-143, still a win
    #   7: 160-160, and level is a loss
    #   6: 30 less 40 stops at 0
    assert cup.table("wins", "effectiveness") == [
        (5, 3, 17 + 40 + 170),
        (8, 1, -57 - 40 + 170),
        (3, 1, -57 + 150 - 100),
        (4, 1, -57 - 150 + 100),
        (6, 1, 57 - 40 - 200),
        (2, 1, 57 - 150 - 100),
        (7, 0, -57 + 0 - 170),
        (1, 0, -23 - 200 - 200),
    ]
    cards = [each["card"] for each in ok(cup.api.get(f"{cup.url}/penalties"))]
    assert cards == ["yellow", None, "red", None, "black", None]
    report = cup.at_the_desk("print/report/").words
    assert all(f"{card} card" in report for card in ("Yellow", "Red", "Black"))
    assert cup.prizes == [(5, "Oro"), (8, "Plata"), (3, "Bronce")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("card", "rounds"),
    [
        ("A club's afternoon", 5),
        ("An open in Swiss with finals", 3 + 2),
        ("Rotating partners by effectiveness", 5),
        ("A knockout", 3),
    ],
)
def test_with_the_programs_own_draws_each_reaches_its_end(start, card, rounds):
    cup = start(card, "ABCDEFG")
    for number in range(rounds):
        assert not cup.state["finished"]
        for at, match in enumerate(cup.draw()["matches"]):
            totals = [Round.objects.latest("number").target, 10 * number + 3 * at]
            ok(cup.api.put(f"games/{match['games'][0]}/result", {"totals": totals}))
    assert cup.state["finished"]
