"""Rounds as people and programs read them: matches with their names and games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Q, QuerySet

from scoring.access import not_found
from scoring.models import Game
from tournaments.book import Book, Bout
from tournaments.clock import clock_of
from tournaments.models import Match, MatchGame, Report, Round, Stage, Tournament
from tournaments.wording import fixture_label, group_label, pause_label, say_note


@dataclass(frozen=True)
class MatchView:
    bout: Bout
    names: tuple[str, str]
    # Its fixture in a bracket, or its group where there are several.
    label: str
    games: list[Game]

    @property
    def finished(self) -> bool:
        return self.bout.meeting.verdict.finished

    @property
    def winner(self) -> int | None:
        return self.bout.meeting.verdict.winner

    @property
    def tables(self) -> str:
        first, boards = self.bout.table, self.bout.round.boards
        if first is None:
            return ""
        return str(first) if boards == 1 else f"{first}–{first + boards - 1}"

    @property
    def due(self) -> Game | None:
        return next((game for game in self.games if not game.finished), None)

    @property
    def corrected(self) -> bool:
        return any(game.corrected for game in self.games)

    @property
    def sides(self) -> list[dict[str, object]]:
        """Each side's name, and its points in every game that has begun."""
        begun = [game for game in self.games if game.started]
        return [
            {
                "name": name,
                "won": self.winner == side,
                "scores": [
                    {
                        "points": None if game.absent else game.totals[side - 1],
                        "absent": side in game.absent,
                        "won": game.winner == side,
                        "open": not game.finished,
                    }
                    for game in begun
                ],
            }
            for side, name in enumerate(self.names, 1)
        ]


def round_numbered(book: Book, number: int) -> Round:
    if not 1 <= number <= len(book.rounds):
        raise not_found()
    return book.rounds[number - 1]


def stage_numbered(book: Book, number: int | None) -> Stage:
    """The current one, if none is named."""
    if number is None:
        return book.current
    if not 1 <= number <= len(book.stages):
        raise not_found()
    return book.stages[number - 1]


def round_in_play(book: Book) -> Round | None:
    """The first with a match to play; else the last drawn. In a league, the latest whose day has
    come, so that one postponed match does not hold the rest back."""
    playing = open_rounds(book)
    if book.current.plan.league:
        today = book.tournament.club.day_of()
        playing = [r for r in playing if r.date and r.date <= today][-1:] or playing
    return next(iter(playing), book.rounds[-1] if book.rounds else None)


def round_on_show(book: Book) -> Round | None:
    """For the hall, which follows the clock while the desk may be mending an earlier round."""
    timed = [round for round in book.rounds if clock_of(round)]
    timed = timed and [round for round in open_rounds(book) if round in timed]
    return timed[-1] if timed else round_in_play(book)


def open_rounds(book: Book) -> list[Round]:
    """Those with a match to play, in order."""
    return list(dict.fromkeys(bout.round for bout in book.bouts if bout.meeting.playable))


def played_matches(tournament: Tournament) -> QuerySet[Match]:
    """Those with a hand, a result that someone entered, or a report that waits."""
    started = MatchGame.objects.filter(match__tournament=tournament, game__started=True)
    scored = Q(conceded=False, pk__in=started.values("match"))
    return tournament.matches.filter(scored | Q(pk__in=Report.standing().values("match")))


def matches_in(book: Book, round: Round) -> list[MatchView]:
    games = defaultdict(list)
    for link in MatchGame.objects.filter(match__round=round).select_related("game"):
        games[link.match_id].append(link.game)
    groups = book.facts(book.stage_of(round)).groups
    group_of = {e: group_label(n) for n, group in enumerate(groups, 1) for e in group}
    return [
        MatchView(
            bout,
            (book.name(bout.meeting.sides[0]), book.name(bout.meeting.sides[1])),
            group_of.get(bout.meeting.entrants[0], "")
            if len(groups) > 1
            else fixture_label(bout.meeting.key),
            games[bout.id],
        )
        for bout in book.bouts_in(round)
    ]


def pauses_in(book: Book, round: Round) -> list[tuple[str, str]]:
    """Who has no match, and what that counts as."""
    return [(book.name([entrant]), pause_label(kind)) for entrant, kind in book.pauses[round.pk]]


def notes_on(book: Book, round: Round) -> list[str]:
    return [say_note(note["code"], note["values"], book) for note in round.notes]


def tables_of(games: Sequence[str]) -> dict[str, int | None]:
    """By the game's id. Each board of a squads' match has its own."""
    links = MatchGame.objects.filter(game__in=games).select_related("match__round")
    return {
        link.game_id: (first := link.match.table)
        and first + link.match.round.tables_along(link.board)
        for link in links
    }


def reports_in(book: Book) -> list[tuple[Report, list[tuple[str, int]]]]:
    """Results from the tables that wait for an answer, each with its sides' names and totals."""
    reports = Report.standing().filter(match__tournament=book.tournament).select_related("match")
    sides = {bout.id: bout.meeting.sides for bout in book.bouts}
    tables = tables_of([report.game_id for report in reports])
    for report in reports:
        report.table = tables.get(report.game_id)
    return [
        (
            report,
            list(zip(map(book.name, sides[report.match_id]), report.sheet["totals"], strict=True)),
        )
        for report in sorted(reports, key=lambda each: (not each.disputed, each.table or 0))
        if report.match_id in sides
    ]
