"""Writing a card onto its match. A game with points has a sheet; any other is only on the card."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import BadInput, Conflict
from scoring.models import Game, Player, Seat
from scoring.services.games import build_seats
from scoring.services.results import clear_result, set_totals
from tournaments.engine.cards import Card, CardTerms, Line, forfeited, spread, won_by
from tournaments.engine.match import Verdict
from tournaments.engine.sanctions import Score, decide
from tournaments.models import Match, MatchGame, Report
from tournaments.services.core import games, matches
from tournaments.services.core.action import Action
from tournaments.services.core.tables import seat_round


def terms_of(match: Match) -> CardTerms:
    if not (terms := match.round.card_terms):
        raise Conflict(_("This match has no set number of games. Enter each game's result."))
    if not all(match.sides()):
        raise Conflict(_("This match waits for an earlier result to say who plays it."))
    return terms


def write_card(action: Action, match: Match, card: Card) -> tuple[Verdict, list[Game]]:
    """Answers how the match then stands, and the games that lost what was on their sheets, as they
    were."""
    terms, links = terms_of(match), {link.board: link for link in games.links_of(match)}
    _check(card, terms)
    written, kept = _divide(card, match, terms, links)
    totals = {at: line.totals for at, line in enumerate(card.lines, 1) if line.totals}
    kept |= {at for at, link in links.items() if _leads_to(link.game, totals.get(at))}
    lost = [link for at, link in links.items() if link.game.started and at not in kept]
    for report in Report.standing().filter(match=match):
        if not any(link.game_id == report.game_id for at, link in links.items() if at in kept):
            games.set_aside(report, action.user)
    for link in lost:
        clear_result(game=link.game, edit=action.edit)
    match.card, match.only_total, match.conceded = written, bool(card.total and written), False
    verdict = matches.follow_games(action, match)
    for board, points in totals.items():
        if board > terms.games:
            verdict = matches.follow_games(action, match)
        for link in match.games.select_related("game__club").filter(board=board):
            with _in_game(board):
                _set_points(action, link.game, points, match.round.target)
    verdict = matches.follow_games(action, match) if totals else verdict
    if not {*totals, *(score.board for score in written)} <= {at for at, _one in verdict.played}:
        message = _(
            "A match has %(games)d games, and one more only if those leave the whole tie level."
        )
        raise BadInput(message % {"games": terms.games}, "games")
    match.reports.exclude(game=None).filter(game__finished=True).delete()
    if card.absent or card.lineups:
        name_players(match, dict(enumerate(card.lineups or ((), ()), 1)))
    seat_round(action.tournament, match.round, None if match.finished else match)
    return verdict, [link.game for link in lost]


def _set_points(action: Action, game: Game, points: tuple[int, int], target: int) -> None:
    try:
        set_totals(game=game, totals=points, edit=action.edit)
    except BadInput as problem:
        if problem.details.get("code") != "below-target":
            raise
        # The usual advice is to say that the clock stopped it, which a card cannot.
        message = _("Nobody has reached %(target)d. Check its points, or mark only who won.")
        raise BadInput(message % {"target": target}) from None


def _leads_to(game: Game, totals: tuple[int, int] | None) -> bool:
    """Whether the card only repeats a sheet, or what its table has reported."""
    report = None if game.finished or not totals else Report.standing().filter(game=game).first()
    return tuple(report.sheet["totals"] if report else game.totals) == totals


def _check(card: Card, terms: CardTerms) -> None:
    if card.total and (
        min(card.total) < 0 or not terms.games <= sum(card.total) <= terms.most_games
    ):
        message = _("A match has %(games)d games, and %(first)d and %(second)d make %(sum)d.")
        figures = dict(zip(("first", "second"), card.total, strict=True), sum=sum(card.total))
        raise BadInput(message % (figures | {"games": terms.games}), "games")
    if any(map(any, card.lines[terms.most_games :])):
        raise BadInput(_("A match has %(games)d games.") % {"games": terms.games}, "games")
    if not set(card.absent) <= {1, 2}:
        message = _("Name the absent sides by their numbers, from 1 to %(sides)d.")
        raise BadInput(message % {"sides": 2}, "forfeit")
    for board, line in enumerate(card.lines, 1):
        if line.winner and line.totals and line.winner != Line(None, line.totals).leader:
            with _in_game(board):
                raise BadInput(_("The side marked as the winner does not have more points."))


def _divide(
    card: Card, match: Match, terms: CardTerms, links: Mapping[int, MatchGame]
) -> tuple[list[Score], set[int]]:
    """The games that go on the card alone, and the boards whose sheets stay as they are."""
    if card.absent:
        return [forfeited(board, set(card.absent)) for board in range(1, terms.games + 1)], set()
    known = {
        board: link.score._replace(winner=decide(link.score, match.round.target).winner)
        for board, link in links.items()
        if link.game.finished
    }
    if card.total:
        carried = match.first_leg[0] - match.first_leg[1] if match.first_leg else 0
        rest = spread(card.total, list(known.values()), carried)
        return (
            (spread(card.total, [], carried) or [], set()) if rest is None else (rest, set(known))
        )
    written, kept = [], set()
    for board, line in enumerate(card.lines, 1):
        if line.totals:
            continue
        if not line.winner:
            # A game under way goes on.
            kept |= {board} - known.keys()
        elif board in known and known[board].winner == line.winner:
            kept.add(board)
        else:
            written.append(won_by(board, line.winner))
    return written, kept


@contextmanager
def _in_game(board: int) -> Iterator[None]:
    try:
        yield
    except BadInput as problem:
        message = _("Game %(number)d: %(fault)s") % {"number": board, "fault": problem.message}
        raise BadInput(message, f"winner_{board}") from None


def name_players(match: Match, lineups: Mapping[int, Sequence[str]]) -> None:
    """By side. Every game of the card follows, finished or not. Who may play is not asked here:
    a card says who did."""
    terms, places = terms_of(match), list(match.appearances.order_by("side"))
    for place in places:
        if (named := lineups.get(place.side or 0)) is not None:
            if len(named) > terms.most_seats:
                message = _("This card has %(count)d seats a side.") % {"count": terms.most_seats}
                raise BadInput(message, "lineups")
            lineup = [*named, *[""] * (terms.most_seats - len(named))] if any(named) else None
            if lineup != place.lineup:
                place.lineup, place.ruled_on = lineup, False
                place.save()
    for board in range(1, terms.most_games + 1):
        with _in_game(board):
            _check_seats([(place.lineup or [])[terms.seats(board)] for place in places])
    seating = games.Lineups(match.tournament, [match])
    for link in match.games.select_related("game").prefetch_related("game__seats"):
        game = link.game
        seats = build_seats(game, seating.players(match, link.board))
        if {(s.number, s.player_id) for s in seats} != {
            (s.number, s.player_id) for s in game.seats.all()
        }:
            game.seats.all().delete()
            Seat.objects.bulk_create(seats)
            # The club's records know by these that a past game has changed.
            played = Game.objects.filter(pk=game.pk, finished=True)
            played.update(revision=F("revision") + 1, updated_at=timezone.now())


def _check_seats(sides: Sequence[Sequence[str]]) -> None:
    if any(any(side) and not all(side) for side in sides):
        raise BadInput(_("Name both players of a pair, or neither."))
    named = [player for side in sides for player in side if player]
    if twice := next((player for player in named if named.count(player) > 1), None):
        raise BadInput(_("%(player)s is named twice.") % {"player": Player.objects.get(pk=twice)})
