"""Rounds as people and programs read them: matches with their names and games."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, NamedTuple

from scoring.access import not_found
from scoring.models import Game
from tournaments.engine.formats.bracket import Slot
from tournaments.engine.sanctions import Counted
from tournaments.engine.schedule import GamePhase, MatchPhase
from tournaments.models import Entrant, MatchGame, Round, Stage
from tournaments.queries.rulings import rulings
from tournaments.queries.schedule import Progress
from tournaments.queries.sides import Side, names_of, sides_of
from tournaments.queries.snapshot import MatchSnapshot, Snapshot
from tournaments.wording import fixture_label, group_label, pause_label, say_note


class Moved(NamedTuple):
    """What was set for one match alone."""

    date: datetime.date | None
    hour: datetime.time | None
    venue: str
    postponed: bool


@dataclass(frozen=True)
class MatchCard(MatchSnapshot):
    """A match with its games, and the names of those who sit in them."""

    phase: MatchPhase
    seated: Sequence[Side]
    # Its fixture in a bracket, or its group where there are several.
    label: str
    games: list[Game]
    # Its number in a bracket.
    number: int | None
    # By the game's id.
    boards: dict[str, int]
    game_phases: dict[str, GamePhase]
    rulings: dict[str, tuple[str, ...]]
    # `games`, with the scores that count after sanctions. For showing only.
    counted: list[Game]
    moved: Moved
    # Its home side's venue.
    home: str

    @property
    def names(self) -> list[str]:
        return names_of(self.seated)

    @property
    def unnamed(self) -> list[str]:
        """The players whose names are not in those of the sides."""
        names = " ".join(self.names)
        return [player for side in self.seated for player in side.players if player not in names]

    @property
    def winner(self) -> int | None:
        return self.meeting.verdict.winner

    @property
    def date(self) -> datetime.date | None:
        return None if self.moved.postponed else self.moved.date or self.round.date

    @property
    def tables(self) -> str:
        first, boards = self.table, self.round.boards
        if first is None:
            return ""
        return str(first) if boards == 1 else f"{first}–{first + boards - 1}"

    @property
    def due(self) -> Game | None:
        return next((game for game in self.games if not game.finished), None)

    @property
    def sides(self) -> list[dict[str, object]]:
        """Each side's name, and its points in every game that has begun."""
        begun = [game for game in self.counted if game.started]
        return [
            {"name": name, "won": self.winner == side, "scores": [_score(g, side) for g in begun]}
            for side, name in enumerate(self.names, 1)
        ]


def _score(game: Game, side: int) -> dict[str, object]:
    points, won = None if game.absent else game.totals[side - 1], game.winner == side
    return {"points": points, "absent": side in game.absent, "won": won, "open": not game.finished}


def round_numbered(snapshot: Snapshot, number: int) -> Round:
    if not 1 <= number <= len(snapshot.rounds):
        raise not_found()
    return snapshot.rounds[number - 1]


def stage_numbered(snapshot: Snapshot, number: int | None) -> Stage | None:
    if number is not None and not 1 <= number <= len(snapshot.stages):
        raise not_found()
    return snapshot.stages[number - 1] if number else None


def match_numbers(slots: Sequence[Slot]) -> dict[str, int]:
    """A bracket's matches in the order of play, by their fixtures' keys."""
    playable = sorted((s for s in slots if not s.walkover), key=lambda s: s.fixture.wave)
    return {slot.fixture.key: number for number, slot in enumerate(playable, 1)}


def match_cards(snapshot: Snapshot, round: Round) -> list[MatchCard]:
    games, boards, places = defaultdict(list), {}, {}
    for link in MatchGame.objects.filter(match__round=round).select_related("game"):
        games[link.match_id].append(link.game)
        boards[link.game_id], places[link.game_id] = link.board, (link.board, link.number)
    facts = snapshot.facts(stage := snapshot.stage_of(round))
    groups, numbers = facts.groups, match_numbers(stage.format.slots(facts))
    group_of = {e: group_label(n) for n, group in enumerate(groups, 1) for e in group}
    matches, progress, cards = snapshot.matches_in(round), Progress([round]), []
    sides = sides_of(snapshot.tournament, (match.id for match in matches))
    moved = {pk: Moved(*its) for pk, *its in round.matches.values_list("pk", *Moved._fields)}
    for match in matches:
        label = fixture_label(match.meeting.key)
        if len(groups) > 1:
            # A play-off for the best of the rest is of no one group.
            own_groups = {group_of.get(entrant, "") for entrant in match.meeting.entrants}
            label = own_groups.pop() if len(own_groups) == 1 else ""
        own = progress.of(match), sides[match.id], label, games[match.id]
        shared = match.id, match.round, match.table, match.meeting
        number, phases = numbers.get(match.meeting.key), progress.games[match.id]
        said = {game.pk: rulings(snapshot, match, game.pk) for game in games[match.id]}
        verdict = match.meeting.verdict
        counted = [_as_counted(g, verdict.sanctioned(*places[g.pk])) for g in games[match.id]]
        home = "".join(snapshot.entrants[each].venue for each in match.meeting.sides[0])
        where = moved.get(match.id, Moved(None, None, "", False)), home
        cards.append(MatchCard(*shared, *own, number, boards, phases, said, counted, *where))
    return cards


def _as_counted(game: Game, counted: Counted | None) -> Game:
    if counted:
        game = copy(game)
        game.totals, game.winner = list(counted.totals), counted.winner
        game.pollona = counted.pollona
    return game


def pauses_in(snapshot: Snapshot, round: Round) -> list[tuple[Entrant, str]]:
    """Who has no match, and what that counts as."""
    return [(snapshot.entrants[who], pause_label(kind)) for who, kind in snapshot.pauses[round.pk]]


def notes_on(snapshot: Snapshot, round: Round) -> list[str]:
    return [say_note(note["code"], note["values"], snapshot.entrants) for note in round.notes]


def round_context(snapshot: Snapshot, round: Round | None) -> dict[str, Any]:
    """A round as every page shows it."""
    if round is None:
        return {}
    return {
        "round": round,
        "matches": match_cards(snapshot, round),
        "pauses": pauses_in(snapshot, round),
        "notes": notes_on(snapshot, round),
    }
