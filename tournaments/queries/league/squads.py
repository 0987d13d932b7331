"""Who was registered for each team on any day, who played all the same, and how each did."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from scoring.models import Player
from scoring.names import fold, joined_names
from tournaments.engine.sanctions import decide
from tournaments.engine.standings import shared_places
from tournaments.models import Entrant, Signing
from tournaments.queries.league.snapshot import Fixture, LeagueSnapshot


class Doubt(NamedTuple):
    """A line-up for the secretary to rule on."""

    fixture: Fixture
    side: int
    unregistered: list[str]
    # Those with two singles or two doubles, where a league allows one of each.
    repeated: list[str]

    @property
    def team(self) -> Entrant:
        return self.fixture.teams[self.side - 1]


@dataclass
class Record:
    """A player's or a pair's games, across the league."""

    who: tuple[str, ...]
    name: str
    # The last for which they played.
    team: str = ""
    place: int = 0
    # Each game's match, and whether they won and lost it.
    games: list[tuple[Fixture, bool, bool]] = field(default_factory=list)

    @cached_property
    def won(self) -> int:
        return sum(won for _fixture, won, _lost in self.games)

    @cached_property
    def lost(self) -> int:
        return sum(lost for _fixture, _won, lost in self.games)

    @property
    def matches(self) -> list[tuple[Fixture, int, int]]:
        """With their games won and lost in each."""
        each = (list(games) for _match, games in groupby(self.games, lambda game: game[0].match))
        return [(its[0][0], sum(g[1] for g in its), sum(g[2] for g in its)) for its in each]

    @property
    def ids(self) -> str:
        return " ".join(self.who)


class Squads:
    def __init__(self, season: LeagueSnapshot) -> None:
        self.season = season

    @cached_property
    def signings(self) -> list[Signing]:
        """The earliest first."""
        rows = Signing.objects.filter(entrant__in=self.season.teams)
        return list(rows.select_related("player", "entrant"))

    @cached_property
    def names(self) -> dict[str, str]:
        """Of the club's players, by id. A card may name any of them."""
        clubs = [each.tournament.club_id for each in self.season.snapshots]
        return dict(Player.objects.filter(club__in=clubs).order_by().values_list("pk", "name"))

    def now(self, team: Entrant) -> dict[str, str]:
        """Its players' names by id, in the order of the alphabet."""
        members = self.season.division_of(team).members[team.pk]
        return dict(sorted(members.items(), key=lambda each: fold(each[1])))

    @cached_property
    def _by_team(self) -> dict[str, list[Signing]]:
        found = defaultdict(list)
        for signing in self.signings:
            found[signing.entrant_id].append(signing)
        return found

    def on(self, team: Entrant, day: datetime.date | None) -> set[str]:
        players = set(self.season.division_of(team).members[team.pk])
        for signing in reversed(self._by_team[team.pk]):
            if day and signing.day > day:
                (players.discard if signing.joins else players.add)(signing.player_id)
        return players

    def usual_signing_day(self, team: Entrant) -> datetime.date:
        """Today; but a first squad that is typed late has played since the season began."""
        today, division = team.tournament.club.day_of(), self.season.division_of(team)
        if division.members[team.pk] or self._by_team[team.pk]:
            return today
        return min([today, *(each.date for each in self.season.fixtures_of(team) if each.date)])

    def on_lists(self, team: Entrant, day: datetime.date | None) -> list[str]:
        """The names that a card of that day offers."""
        return sorted((self.names.get(pk, "") for pk in self.on(team, day)), key=fold)

    def doubt_about(self, fixture: Fixture, side: int, lineup: list[str]) -> Doubt | None:
        """A team that has never registered anyone may field whom it likes."""
        league, card, team = self.season.league, fixture.round.card_terms, fixture.teams[side - 1]
        if not (league and card and any(lineup)):
            return None
        squad, named = self.on(team, fixture.date), dict.fromkeys(filter(None, lineup))
        registers = squad or self._by_team[team.pk]
        unregistered = [player for player in named if registers and player not in squad]
        turns = Counter(
            (player, card.players_in(board))
            for board in range(1, card.games + 1)
            for player in card.seated(lineup, board)
        )
        repeated = {player: 0 for (player, _size), n in turns.items() if n > 1 and league.once_each}
        names = [[self.names.get(pk, "") for pk in its] for its in (unregistered, repeated)]
        return Doubt(fixture, side, *names) if any(names) else None

    def doubts_in(self, fixture: Fixture) -> Iterator[Doubt]:
        """Of the card that was sent, or else of the one that stands."""
        sent = fixture.report.sheet["lineups"] if fixture.report else None
        for side, place in enumerate(fixture.places, 1):
            lineup = sent[side - 1] if sent else [] if place.ruled_on else place.lineup or []
            if doubt := self.doubt_about(fixture, side, lineup):
                yield doubt

    @cached_property
    def doubts(self) -> list[Doubt]:
        """In the matches that count."""
        played = (each for each in self.season.fixtures if each.finished)
        return [doubt for each in played for doubt in self.doubts_in(each)]

    @cached_property
    def _records(self) -> list[Record]:
        records: dict[tuple[str, ...], Record] = {}
        for fixture in self.season.fixtures:
            annulled = any(team.annulled_in_id for team in fixture.teams)
            if annulled or not (fixture.finished and fixture.tournament.division):
                continue
            for side, players, winner in _games_in(fixture):
                for who in {tuple(sorted(players)), *((player,) for player in players)}:
                    if who not in records:
                        names = sorted((self.names.get(pk, "") for pk in who), key=fold)
                        records[who] = Record(who, joined_names(names))
                    record = records[who]
                    record.team = fixture.teams[side - 1].name
                    record.games.append((fixture, winner == side, winner == 3 - side))
        return sorted(records.values(), key=lambda each: (-each.won, each.lost, fold(each.name)))

    def table(self, size: int) -> list[Record]:
        """Of players or of pairs: by games won, then by fewer lost."""
        records = [each for each in self._records if len(each.who) == size]
        places = shared_places((each.won, each.lost) for each in records)
        for record, place in zip(records, places, strict=True):
            record.place = place
        return records


def _games_in(fixture: Fixture) -> Iterator[tuple[int, tuple[str, ...], int | None]]:
    """For each game played and each side that is named: the side, its players, and who won."""
    card = fixture.round.card_terms
    for side, place in enumerate(fixture.places, 1):
        if not (card and place.lineup):
            continue
        for score in fixture.scores:
            players = card.seated(place.lineup, score.board)
            if players and not score.absent:
                yield side, players, decide(score, fixture.round.target).winner
