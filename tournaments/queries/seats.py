"""Who sits where in a round: for paper, the big screen and a player's own page."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils.translation import gettext as _

from scoring.models import Seat
from scoring.names import fold
from tournaments.models import Entrant, MatchGame, Round, Tournament
from tournaments.queries.sides import sides_of
from tournaments.queries.snapshot import MatchSnapshot, Snapshot
from tournaments.wording import pause_label


@dataclass(frozen=True)
class Seated:
    player_id: str
    name: str
    seat: int
    side: int


@dataclass(frozen=True)
class Board:
    """One board of a match. Only squads have more than one."""

    match: MatchSnapshot
    names: list[str]
    board: int
    # None while the match waits for a table.
    number: int | None
    # By seat, for the game now due, or else the last played.
    players: list[Seated]
    finished: bool
    # The secret by which it keeps its own score; empty if it may not.
    secret: str
    # The tournament's, by id.
    entrants: Mapping[str, Entrant] = field(repr=False, compare=False)
    # Squads are level, and play one more game here.
    deciding: bool = False

    @property
    def link(self) -> str:
        board = [self.board] if self.board > 1 else []
        return reverse("sheet", args=[self.secret, *board]) if self.secret else ""

    @property
    def sides(self) -> list[tuple[str, list[Seated]]]:
        """Each side's players, and its name where that says more than theirs do."""
        sides = []
        for side, name in enumerate(self.names, 1):
            players = [player for player in self.players if player.side == side]
            said = players and all(player.name in name for player in players)
            sides.append(("" if said else name, players))
        return sides

    def entrant_of(self, side: int, place: int = 0) -> Entrant:
        """Where partners rotate, a side's entrants take its seats in their order."""
        entrants = self.match.meeting.sides[side - 1]
        return self.entrants[entrants[place % len(entrants)]]

    @property
    def lines(self) -> list[list[tuple[int | None, str, str]]]:
        """Each side as it is printed: a seat or none, a name, and each entrant's number once."""
        printed = []
        for side, (name, players) in enumerate(self.sides, 1):
            lines: list[tuple[int | None, str, str]] = []
            tags = [self.entrants[each].tag for each in self.match.meeting.sides[side - 1]]
            if name:
                lines.append((None, name, "" if players and tags[1:] else " + ".join(tags)))
                tags = tags if tags[1:] else []
            lines += [(each.seat, each.name, tags.pop(0) if tags else "") for each in players]
            printed.append(lines)
        return printed


@dataclass(frozen=True)
class SeatingLine:
    """A line of the list by name: a player at a table, or one with no match."""

    name: str
    entrant: Entrant
    table: Board | None = None
    seat: int | None = None
    pause: str = ""


def tables_in(snapshot: Snapshot, round: Round) -> list[Board]:
    """In the order of their numbers. A match conceded by the program takes no table."""
    links = MatchGame.objects.filter(match__round=round)
    seats = defaultdict(list)
    for game, *seated in Seat.objects.filter(game__in=links.values("game")).values_list(
        "game", "player", "player__name", "number", "side"
    ):
        seats[game].append(Seated(*seated))  # type: ignore[arg-type]
    its_matches = {each.id: each for each in snapshot.matches_in(round)}
    sides = sides_of(snapshot.tournament, its_matches)
    desk_only = snapshot.tournament.scoring == Tournament.Scoring.DESK
    tables: dict[tuple[str, int], Board] = {}
    for match, board, game, finished, secret in links.values_list(
        "match", "board", "game", "game__finished", "match__link"
    ):
        # A squads' deciding game is played at their first board.
        board, deciding = round.tables_along(board) + 1, board > round.usual_boards
        each, earlier = its_matches.get(match), tables.get((match, board))
        if each and not each.conceded and (not earlier or earlier.finished):
            names = [side.name(game, stand_ins=False) for side in sides[match]]
            number = round.table_of(each.table, board)
            secret = "" if desk_only else secret
            tables[match, board] = Board(
                each,
                names,
                board,
                number,
                seats[game],
                finished,
                secret,
                snapshot.entrants,
                deciding,
            )
    return sorted(tables.values(), key=lambda t: (t.number is None, t.number or 0, t.names))


def by_name(snapshot: Snapshot, round: Round, tables: list[Board]) -> list[SeatingLine]:
    """An entrant with no named players is listed under its own name."""
    in_use = {table.number for table in tables if not table.finished}
    places = []
    for table in tables:
        sitting = []
        for side, (name, players) in enumerate(table.sides, 1):
            sitting += [
                SeatingLine(player.name, table.entrant_of(side, place), table, player.seat)
                for place, player in enumerate(players)
            ] or [SeatingLine(name, table.entrant_of(side), table)]
        # Where matches queue, others have their seats by now.
        given_up = table.finished and table.number in in_use
        finished = [SeatingLine(line.name, line.entrant, pause=_("Finished")) for line in sitting]
        places += finished if given_up else sitting
    members = snapshot.tournament.player_names(stand_ins=True)
    for entrant, pause in snapshot.pauses[round.pk]:
        names = members[entrant] or [snapshot.name([entrant])]
        places += [
            SeatingLine(name, snapshot.entrants[entrant], pause=pause_label(pause))
            for name in names
        ]
    return sorted(places, key=lambda place: fold(place.name))
