"""The games of matches: making those that are due, seating them, and taking them away."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import BadInput, Conflict
from scoring.models import Change, Game, Player, Seat, User
from scoring.models.ids import new_id
from scoring.services.games import build_game, build_seats, seating
from scoring.services.results import clear_result
from scoring.services.writing import record
from tournaments.install.bulk_sql import insert_like
from tournaments.models import Appearance, Match, MatchGame, Penalty, Report, Round, Tournament
from tournaments.queries.reports import check_none_waits, history_values
from tournaments.queries.sides import side_names
from tournaments.services.core.action import Action
from tournaments.wording import match_label

# A match, with the board and number of one of its games.
Place = tuple[Match, int, int]
SEAT = "game_id", "number", "side", "player_id"


class Lineups:
    """Who sits in the games of some matches."""

    def __init__(self, tournament: Tournament, matches: Sequence[Match]) -> None:
        self.side_size = tournament.side_size
        appearances = Appearance.objects.filter(match__in=matches)
        rows = list(appearances.values_list("match", "side", "entrant", "lineup"))
        usual = tournament.usual_players(entrant for _match, _side, entrant, _lineup in rows)
        # Nobody can tell which of a squad will play a card's games.
        cards = {match.pk for match in matches if match.round.card}
        self.sides: dict[tuple[Any, Any], list[list[str]]] = defaultdict(list)
        for match, side, entrant, lineup in rows:
            self.sides[match, side].append(lineup or ([] if match in cards else usual[entrant]))

    def ids(self, match: Match, board: int) -> list[list[str]]:
        """The first board's players also play a squads' deciding game."""
        sides = (self.sides[match.pk, side] for side in (1, 2))
        if card := match.round.card_terms:
            return [[pk for lineup in side for pk in card.seated(lineup, board)] for side in sides]
        start = match.round.tables_along(board) * self.side_size
        board_of = slice(start, start + self.side_size)
        return [[pk for lineup in side for pk in lineup[board_of]] for side in sides]

    def count(self, match: Match, board: int) -> int:
        """The players on one side of a game, named or not."""
        card = match.round.card_terms
        return card.players_in(board) if card else self.side_size * len(self.sides[match.pk, 1])

    def players(self, match: Match, board: int) -> list[list[Player]]:
        return [[Player(pk=pk) for pk in side] for side in self.ids(match, board)]


def create_games(tournament: Tournament, places: Sequence[Place]) -> None:
    """As plain rows, since a league has thousands."""
    if not places:
        return
    lineups = Lineups(tournament, [match for match, _, _ in places])
    alike, seats, links = defaultdict(list), [], []
    for match, board, number in places:
        round, game = match.round, new_id()
        terms = round.target, lineups.count(match, board), round.draws_allowed
        alike[terms].append((game, new_id(), timezone.now()))
        seats += seat_rows(game, lineups.ids(match, board))
        links.append((match.pk, game, board, number))
    for (target, players, draws), games in alike.items():
        rules = tournament.rules_at_table(target, players)
        usual, _no_seats = build_game(
            club=tournament.club, rules=rules, sides=[], host=tournament.pk, draws_allowed=draws
        )
        usual.day = tournament.club.day_of()
        insert_like(usual, ("id", "sitting", "played_at"), games)
    insert_like(Seat(), SEAT, seats)
    insert_like(MatchGame(), ("match_id", "game_id", "board", "number"), links)


def seat_rows(game: str, sides: Sequence[Sequence[str]]) -> list[tuple[str, int, int, str]]:
    """What `build_seats` gives, as the values of `SEAT`."""
    return [(game, *seat) for seat in seating(sides, len(sides))]


def reseat_unfinished(
    tournament: Tournament, match: Match, *, new_sides: bool = False, named: Collection[int] = ()
) -> None:
    """Seats whoever is now to play. A game whose result is being mended keeps those who played it,
    except on the sides just `named` for this very match."""
    lineups = Lineups(tournament, [match])
    for link in match.games.filter(game__finished=False).select_related("game"):
        game = link.game
        sitting = list(game.seats.all())
        seats = build_seats(game, lineups.players(match, link.board))
        if game.corrected and not new_sides:
            seats = [seat for seat in seats if seat.side in named]
            seats += [seat for seat in sitting if seat.side not in named]
        players = {seat.number: seat.player_id for seat in seats}
        if new_sides or players != {seat.number: seat.player_id for seat in sitting}:
            check_none_waits(game=game)
            if len(set(players.values())) < len(players):
                raise BadInput(_("One of them sat on the other side of this game."), "players")
            game.seats.all().delete()
            Seat.objects.bulk_create(seats)
            # Whoever still holds the old names must look again before saving.
            Game.objects.filter(pk=game.pk).update(revision=F("revision") + 1)


def set_aside(report: Report, user: User | None) -> None:
    """Drops a report that the desk has written over, and says so in the history."""
    tournament = report.match.tournament
    values = history_values(report)
    record(tournament.club, user, "report-set-aside", host=tournament.pk, **values)
    report.delete()


def void(action: Action, match: Match, links: Sequence[MatchGame]) -> None:
    """Moves the games' results to the history. Call it while the match still has its sides."""
    started = [link.game for link in links if link.game.started]
    changes = Change.objects.filter(game__in=[link.game_id for link in links])
    if not started and not changes.exists():
        return
    place = _place_of(match)
    for report in (reported := Report.standing().filter(game__in=[k.game_id for k in links])):
        set_aside(report, action.user)
    if reported or (started and not match.conceded):
        _note_voided(action, match, place)
    fouls = defaultdict(list)
    for foul in Penalty.objects.filter(game__in=[link.game_id for link in links]):
        fouls[foul.game_id].append(foul.mark)
    if not match.conceded:
        # The fouls stand, but what is played here next is another game.
        Penalty.objects.filter(game__in=started).update(game=None)
    for game in started:
        clear_result(game=game, edit=action.edit)
    # Others may sit in these games next, so their past is filed under the present sides.
    filed = place | {"entrants": match.sides()}
    for change in changes:
        given = {"fouls": fouls[change.game_id]} if change.game_id in fouls else {}
        change.game, change.values = None, change.values | {"place": filed | given}
        change.save(update_fields=["game", "values"])


def void_card(action: Action, match: Match) -> None:
    """Its line of the history stays. Call it while the match still has its sides."""
    sent, _kinds = match.reports.filter(game=None).delete()
    if sent or (match.card and not match.conceded):
        _note_voided(action, match, _place_of(match))
    match.card, match.only_total, match.first_leg = [], False, None
    match.save(update_fields=["card", "only_total", "first_leg"])


def _place_of(match: Match) -> dict[str, Any]:
    return {"round": match.round.number, "table": match.table, "sides": side_names(match)}


def _note_voided(action: Action, match: Match, place: dict[str, Any]) -> None:
    if all(each["id"] != match.pk for each in action.voided):
        label = match_label(place["round"], place["table"], place["sides"], match.key)
        action.voided.append({"id": match.pk, "label": label, **place})


def remove(action: Action, match: Match, links: Sequence[MatchGame]) -> None:
    if links:
        void(action, match, links)
        Game.objects.filter(pk__in=[link.game_id for link in links]).delete()


def links_of(match: Match) -> list[MatchGame]:
    return list(match.games.select_related("game__club"))


def games_in(round: Round) -> QuerySet[Game]:
    return Game.objects.filter(pk__in=MatchGame.objects.filter(match__round=round).values("game"))


def match_changed() -> Conflict:
    """For a page that names games or seats which the match no longer has."""
    return Conflict(_("This match has changed since it was shown. Look at it again."))
