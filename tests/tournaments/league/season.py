"""A league, made from its pages and played by its secretary and its captains."""

import datetime

from django.test import Client

from tests.no_script import buttons_of
from tests.tournaments.views.organizer import Organizer
from tournaments.models import Captain, League
from tournaments.queries.league.snapshot import LeagueSnapshot

# A Thursday, so long ago that every card of the season is due.
FIRST_DAY = datetime.date(2025, 9, 4)


def squad(team, count):
    return [f"{team}{number}" for number in range(1, count + 1)]


def pasted(teams, players=0):
    return "\n".join(f"{t}: {', '.join(squad(t, players))} @ Bar {t}" for t in teams)


def line_up(side, names):
    """The boxes of one side's seats, in order."""
    return {f"player_{side}_{seat}": name for seat, name in enumerate(names)}


def winners(home, away):
    """The home side wins the first games."""
    return {f"winner_{n}": "1" if n <= home else "2" for n in range(1, home + away + 1)}


class Season:
    def __init__(self, client, club, like="twelve", *divisions, players=0, drawn=True, **typed):
        """Each division is its teams' names, or the text to paste."""
        self.she = Organizer(client, club).at(f"/clubs/{club.pk}/leagues/new/{like}/")
        for number, teams in enumerate(divisions or ["ABCD"], 1):
            typed[f"teams_{number}"] = teams if "@" in teams else pasted(teams, players)
        self.she.presses("Create the league", **{"name": "Liga"} | typed).presses("That is right")
        assert self.she.page.redirect_chain, self.she.words
        self.league = League.objects.filter(club=club).first()
        if drawn:
            self.draw()

    @property
    def desk(self):
        return f"/leagues/{self.league.pk}/desk/"

    @property
    def now(self):
        return LeagueSnapshot(League.objects.get(pk=self.league.pk))

    def draw(self, first_day=FIRST_DAY, days_off=(), **typed):
        self.she.at(f"{self.desk}nights/").presses(
            "Next", first_day=first_day, hour="20:00", **typed
        )
        label = "Save the nights" if "Save the nights" in self.she.words else "Make the calendar"
        return self.she.presses(label, days_off=list(days_off))

    def team(self, name):
        return next(team for team in self.now.teams.values() if team.name == name)

    def fixture(self, home, away, cup=False):
        [found] = [
            each
            for each in self.now.fixtures
            if [team.name for team in each.teams] == [home, away]
            and cup != bool(each.tournament.division)
        ]
        return found

    def card_page(self, home, away, way="", cup=False):
        return self.she.at(f"/matches/{self.fixture(home, away, cup).match.pk}/card/?way={way}")

    def total(self, home, away, first, second, cup=False, **typed):
        page = self.card_page(home, away, "total", cup)
        return page.presses("Save the card", total_1=first, total_2=second, **typed)

    def forfeit(self, home, away, absent):
        return self.card_page(home, away, "forfeit").presses("Save the card", absent=absent)

    def move(self, home, away, **typed):
        return self.she.at(f"/matches/{self.fixture(home, away).match.pk}/move/").presses(
            "Save", **typed
        )

    def sign(self, team, players, day, transfer=False):
        self.she.at(f"{self.desk}teams/{self.team(team).pk}/")
        self.she.presses("Register them", players=players, day=day, transfers="on" * transfer)
        asked = [each for each in buttons_of(self.she.page) if each.name == "agreed"]
        return self.she.presses(asked[0].label) if asked else self.she

    def link(self, team):
        if not Captain.objects.filter(entrant=self.team(team)).exists():
            self.she.at(f"{self.desk}captains/").presses("Make the links")
        return f"/c/{Captain.objects.get(entrant=self.team(team)).link}/"

    def captain(self, team, home, away, way=""):
        """At that match's card, with no account."""
        path = f"{self.link(team)}{self.fixture(home, away).match.pk}/"
        return Organizer(Client(), None).at(path + (f"?way={way}" if way else ""))

    def by_captains(self, home, away, **typed):
        self.captain(home, home, away, "games").presses("Send the card", **typed)
        return self.captain(away, home, away).presses("Confirm the result")

    def table(self, division=0):
        """Each team's name, matches won, drawn and lost, games for and against, and points."""
        snapshot = self.now.divisions[division]
        figures = "won", "drawn", "lost", "games_won", "games_lost", "match_points"
        return [
            (snapshot.name([row.entrant]), *(getattr(row.tally, name) for name in figures))
            for row in snapshot.table(snapshot.stages[0])
        ]

    def to_do(self):
        return self.she.at(self.desk).words

    def public(self, path=""):
        return Organizer(Client(), None).at(f"/leagues/{self.league.pk}/{path}")
