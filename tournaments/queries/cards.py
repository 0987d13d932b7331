"""One match's card, as it stands or as a captain sent it."""

from scoring.digest import digest
from scoring.models import Player
from scoring.queries.merges import merged_into
from tournaments.engine.cards import FIRST_LEG, Card, Line
from tournaments.engine.sanctions import decide
from tournaments.models import Match, Report
from tournaments.queries.snapshot import read_scores


def sent_card(match: Match) -> Report | None:
    return match.reports.filter(game=None).first()


def teams_in(match: Match) -> list[str]:
    """The home side's name first."""
    return list(match.appearances.order_by("side").values_list("entrant__name", flat=True))


def card_mark(match: Match) -> str:
    """Changes with all that a card's page shows."""
    lineups = match.appearances.order_by("side").values_list("entrant", "lineup")
    sent = match.reports.filter(game=None).values_list("pk", flat=True)
    return digest((sorted(read_scores(match.scores)), match.only_total, list(lineups), list(sent)))


def card_of(match: Match, *, with_reported: bool = False) -> Card:
    """`with_reported` adds the games that were scored at their table and wait for an answer."""
    scores = {s.board: s for s in read_scores(match.scores) if s.board != FIRST_LEG}
    named = match.appearances.order_by("side").values_list("lineup", flat=True)
    lineups = tuple(tuple(lineup or ()) for lineup in named)
    on_card = {score.board for score in read_scores(match.card)}
    lines = {
        board: Line(score.winner)
        if score.absent or board in on_card
        else Line(None if score.sanctions else score.winner, score.totals)
        for board, score in scores.items()
    }
    absent = {score.absent for score in scores.values()}
    if match.finished and len(absent) == 1 and any(absent):
        return Card(absent=absent.pop(), lineups=lineups)
    if match.only_total:
        won = [decide(score, match.round.target).winner for score in scores.values()]
        return Card(total=(won.count(1), won.count(2)), lineups=lineups)
    if with_reported:
        waiting = dict(Report.standing().filter(match=match).values_list("game", "sheet"))
        for game, board in match.games.filter(game__in=waiting).values_list("game", "board"):
            lines[board] = Line(waiting[game]["winner"], tuple(waiting[game]["totals"]))
    boards = range(1, max(lines, default=0) + 1)
    return Card(lines=tuple(lines.get(board, Line()) for board in boards), lineups=lineups)


def names_in(match: Match, card: Card) -> dict[str, str]:
    """The name of each player on it, by id. One who was merged since goes by the other's."""
    ids = set(card.players)
    names = dict(Player.objects.filter(pk__in=ids).values_list("pk", "name"))
    for gone in ids - names.keys():
        kept = Player.objects.filter(pk=merged_into(match.tournament.club, gone)).first()
        names[gone] = kept.name if kept else ""
    return names
