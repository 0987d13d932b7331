"""Rounds as people and programs read them: matches with their names and games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from scoring.access import not_found
from scoring.models import Game
from tournaments.engine.schedule import MatchPhase
from tournaments.models import MatchGame, Round, Stage
from tournaments.queries.schedule import Progress
from tournaments.queries.sides import Side, names_of, sides_of
from tournaments.queries.snapshot import Book, Bout
from tournaments.wording import fixture_label, group_label, pause_label, say_note


@dataclass(frozen=True)
class MatchView:
    bout: Bout
    phase: MatchPhase
    seated: Sequence[Side]
    # Its fixture in a bracket, or its group where there are several.
    label: str
    games: list[Game]

    @property
    def names(self) -> list[str]:
        return names_of(self.seated)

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


def stage_numbered(book: Book, number: int | None) -> Stage | None:
    if number is not None and not 1 <= number <= len(book.stages):
        raise not_found()
    return book.stages[number - 1] if number else None


def matches_in(book: Book, round: Round) -> list[MatchView]:
    games = defaultdict(list)
    for link in MatchGame.objects.filter(match__round=round).select_related("game"):
        games[link.match_id].append(link.game)
    groups = book.facts(book.stage_of(round)).groups
    group_of = {e: group_label(n) for n, group in enumerate(groups, 1) for e in group}
    bouts, progress = book.bouts_in(round), Progress([round])
    sides = sides_of(book.tournament, (bout.id for bout in bouts))
    return [
        MatchView(
            bout,
            progress.of(bout),
            sides[bout.id],
            group_of.get(bout.meeting.entrants[0], "")
            if len(groups) > 1
            else fixture_label(bout.meeting.key),
            games[bout.id],
        )
        for bout in bouts
    ]


def pauses_in(book: Book, round: Round) -> list[tuple[str, str]]:
    """Who has no match, and what that counts as."""
    return [(book.name([entrant]), pause_label(kind)) for entrant, kind in book.pauses[round.pk]]


def notes_on(book: Book, round: Round) -> list[str]:
    return [say_note(note["code"], note["values"], book.entrants) for note in round.notes]
