"""The games of matches: making those that are due, seating them, and taking them away."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db.models import F

from scoring.models import Change, Game, Player, Seat
from scoring.services.games import build_game, build_seats
from scoring.services.results import clear_result
from tournaments.models import Appearance, Match, MatchGame, Member, Report, Tournament
from tournaments.services.action import Action
from tournaments.services.reports import check_none_waits
from tournaments.wording import match_label

# A match, with the board and number of one of its games.
Place = tuple[Match, int, int]


class Lineups:
    """Who sits in the games of some matches."""

    def __init__(self, tournament: Tournament, matches: Sequence[Match]) -> None:
        self.side_size = tournament.side_size
        appearances = Appearance.objects.filter(match__in=matches)
        usual: dict[str, list[str]] = defaultdict(list)
        members = Member.objects.filter(entrant__in=appearances.values("entrant"))
        for entrant, player in members.values_list("entrant", "player"):
            usual[entrant].append(player)
        self.sides: dict[tuple[Any, Any], list[list[str]]] = defaultdict(list)
        for row in appearances:
            self.sides[row.match_id, row.side].append(row.lineup or usual[row.entrant_id])

    def entrants_a_side(self, match: Match) -> int:
        return len(self.sides[match.pk, 1])

    def players(self, match: Match, board: int) -> list[list[Player]]:
        """The first board's players also play a squads' deciding game."""
        start = match.round.tables_along(board) * self.side_size
        return [
            [
                Player(pk=player)
                for lineup in self.sides[match.pk, side]
                for player in lineup[start : start + self.side_size]
            ]
            for side in (1, 2)
        ]


def create_games(tournament: Tournament, places: Sequence[Place]) -> None:
    if not places:
        return
    lineups = Lineups(tournament, [match for match, _, _ in places])
    rules = {}
    games, seats, links = [], [], []
    for match, board, number in places:
        terms = match.round.target, lineups.entrants_a_side(match)
        if terms not in rules:
            rules[terms] = tournament.rules_at_table(*terms)
        game, its_seats = build_game(
            club=tournament.club,
            rules=rules[terms],
            sides=lineups.players(match, board),
            host=tournament.pk,
            draws_allowed=match.round.draws_allowed,
        )
        games.append(game)
        seats += its_seats
        links.append(MatchGame(match=match, game=game, board=board, number=number))
    Game.objects.bulk_create(games)
    Seat.objects.bulk_create(seats)
    MatchGame.objects.bulk_create(links)


def reseat_unfinished(tournament: Tournament, match: Match, *, new_sides: bool = False) -> None:
    """A new revision makes whoever still holds the old names look again before saving."""
    lineups = Lineups(tournament, [match])
    for link in match.games.filter(game__finished=False).select_related("game"):
        seats = build_seats(link.game, lineups.players(match, link.board))
        sitting = dict(link.game.seats.values_list("number", "player"))
        if new_sides or sitting != {seat.number: seat.player_id for seat in seats}:
            check_none_waits(game=link.game)
            link.game.seats.all().delete()
            Seat.objects.bulk_create(seats)
            Game.objects.filter(pk=link.game_id).update(revision=F("revision") + 1)


def void(action: Action, match: Match, links: Sequence[MatchGame]) -> None:
    """Moves the games' results to the history. Call it while the match still has its sides."""
    started = [link.game for link in links if link.game.started]
    changes = Change.objects.filter(game__in=[link.game_id for link in links])
    if not started and not changes.exists():
        return
    place = place_of(match)
    reported, _kinds = Report.standing().filter(game__in=[link.game_id for link in links]).delete()
    if reported or (started and not match.conceded):
        label = match_label(place["round"], place["table"], place["sides"], match.key)
        action.voided.append({"id": match.pk, "label": label, **place})
    for game in started:
        clear_result(game=game, edit=action.edit)
    # Others may sit in these games next, so their past is filed under the present sides.
    filed = place | {"entrants": _by_side(match, "entrant")}
    for change in changes:
        change.game, change.values = None, change.values | {"place": filed}
        change.save(update_fields=["game", "values"])


def remove(action: Action, match: Match, links: Sequence[MatchGame]) -> None:
    if links:
        void(action, match, links)
        Game.objects.filter(pk__in=[link.game_id for link in links]).delete()


def place_of(match: Match) -> dict[str, Any]:
    return {"round": match.round.number, "table": match.table, "sides": side_names(match)}


def side_names(match: Match) -> list[str]:
    return [" + ".join(names) for names in _by_side(match, "entrant__name")]


def _by_side(match: Match, field: str) -> list[list[str]]:
    rows = list(match.appearances.values_list("side", field))
    return [[value for at, value in rows if at == side] for side in (1, 2)]


def links_of(match: Match) -> list[MatchGame]:
    return list(match.games.select_related("game__club"))
