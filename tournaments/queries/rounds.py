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
from tournaments.queries.snapshot import MatchSnapshot, Snapshot
from tournaments.wording import fixture_label, group_label, pause_label, say_note


@dataclass(frozen=True)
class MatchCard:
    match: MatchSnapshot
    phase: MatchPhase
    seated: Sequence[Side]
    # Its fixture in a bracket, or its group where there are several.
    label: str
    games: list[Game]

    @property
    def id(self) -> str:
        return self.match.id

    @property
    def names(self) -> list[str]:
        return names_of(self.seated)

    @property
    def finished(self) -> bool:
        return self.match.meeting.verdict.finished

    @property
    def winner(self) -> int | None:
        return self.match.meeting.verdict.winner

    @property
    def tables(self) -> str:
        first, boards = self.match.table, self.match.round.boards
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


def round_numbered(snapshot: Snapshot, number: int) -> Round:
    if not 1 <= number <= len(snapshot.rounds):
        raise not_found()
    return snapshot.rounds[number - 1]


def stage_numbered(snapshot: Snapshot, number: int | None) -> Stage | None:
    if number is not None and not 1 <= number <= len(snapshot.stages):
        raise not_found()
    return snapshot.stages[number - 1] if number else None


def match_cards(snapshot: Snapshot, round: Round) -> list[MatchCard]:
    games = defaultdict(list)
    for link in MatchGame.objects.filter(match__round=round).select_related("game"):
        games[link.match_id].append(link.game)
    groups = snapshot.facts(snapshot.stage_of(round)).groups
    group_of = {e: group_label(n) for n, group in enumerate(groups, 1) for e in group}
    matches, progress = snapshot.matches_in(round), Progress([round])
    sides = sides_of(snapshot.tournament, (match.id for match in matches))
    return [
        MatchCard(
            match,
            progress.of(match),
            sides[match.id],
            group_of.get(match.meeting.entrants[0], "")
            if len(groups) > 1
            else fixture_label(match.meeting.key),
            games[match.id],
        )
        for match in matches
    ]


def pauses_in(snapshot: Snapshot, round: Round) -> list[tuple[str, str]]:
    """Who has no match, and what that counts as."""
    return [
        (snapshot.name([entrant]), pause_label(kind)) for entrant, kind in snapshot.pauses[round.pk]
    ]


def notes_on(snapshot: Snapshot, round: Round) -> list[str]:
    return [say_note(note["code"], note["values"], snapshot.entrants) for note in round.notes]
