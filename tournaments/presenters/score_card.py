"""A match as its card shows it: one score a side, then its games or its squads' tables."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _

from scoring.engine.figures import score_text
from scoring.models import Game
from scoring.names import joined_names
from tournaments.engine.match import Verdict
from tournaments.engine.schedule import GamePhase, MatchPhase
from tournaments.models import Round
from tournaments.queries.rounds import MatchCard
from tournaments.wording import missing_tables


class Line(NamedTuple):
    name: str
    score: str
    won: bool


class Card(NamedTuple):
    """A match, or one table of a squads' match."""

    at: str
    lines: list[Line]
    # Whether the scores may still change.
    open: bool
    # Each after its chip's classes; plain words have none.
    notes: list[tuple[str, str]]
    # Each game's score, with the game if it has hands to show.
    games: Sequence[tuple[str, Game | None]] = ()
    tables: Sequence["Card"] = ()


def score_card(match: MatchCard) -> Card:
    number = _("Match %(number)d") % {"number": match.number} if match.number else ""
    queued = _("Waiting for a table") if match.phase == MatchPhase.QUEUED else ""
    notes = [("", match.label), ("", number), ("", queued)]
    notes += [
        ("chip warn", _("Postponed") if match.moved.postponed else ""),
        ("", match.moved.venue),
    ]
    notes.append(("", date_format(match.moved.date) if match.moved.date else ""))
    if match.round.card:
        card = _of_card(match)
    elif match.round.boards > 1:
        card = _of_squads(match)
    else:
        card = _of_games(match, match.tables, match.names, match.counted, match.winner)
    return card._replace(notes=[note for note in (*notes, *card.notes) if note[1]])


def _of_card(match: MatchCard) -> Card:
    """Its games are on its own page."""
    verdict, names = match.meeting.verdict, [side.name(stand_ins=False) for side in match.seated]
    scores = [str(verdict.games_won(side)) if verdict.games else "" for side in (1, 2)]
    notes = card_notes(verdict, match.round, is_sent=match.phase == MatchPhase.REPORTED)
    at = "" if match.round.at_own_venues else match.tables
    return Card(at, _lines(names, scores, match.winner), not match.finished, notes)


def card_notes(verdict: Verdict, round: Round, *, is_sent: bool) -> list[tuple[str, str]]:
    notes = [("chip warn", _("To be confirmed"))] if is_sent else []
    if verdict.games and verdict.forfeited:
        notes.append(("chip", _("Forfeit")))
    elif verdict.due and verdict.due[0][0] > round.usual_boards:
        notes.append(("chip warn", _("Level: one more game decides")))
    elif verdict.games and not (verdict.finished or is_sent):
        notes.append(("chip", _("In play")))
    if verdict.aggregate:
        notes.append(("", _("Both legs: %(score)s") % {"score": score_text(verdict.aggregate)}))
    return notes


def _of_squads(match: MatchCard) -> Card:
    verdict = match.meeting.verdict
    won = [verdict.games_won(side) for side in (1, 2)]
    scores = [str(count) if verdict.games else "" for count in won]
    notes = [("chip warn", missing_tables(match.round, match.table, verdict))]
    if verdict.winner and won[0] == won[1]:
        points = (sum(game.credits[side][0] for game in verdict.games) for side in (0, 1))
        notes.append(("", _("On points: %(score)s") % {"score": "–".join(map(str, points))}))
    boards = sorted({match.boards[game.pk] for game in match.games})
    lines, tables = _lines(match.names, scores, match.winner), [_of_board(match, b) for b in boards]
    return Card(match.tables, lines, not match.finished, notes, tables=tables)


def _of_board(match: MatchCard, board: int) -> Card:
    games = [game for game in match.counted if match.boards[game.pk] == board]
    ids = {game.pk for game in games}
    names = [
        joined_names(dict.fromkeys(name for game, _away, name in side.seats if game in ids))
        or side.name()
        for side in match.seated
    ]
    lead = sum(1 if game.winner == 1 else -1 for game in games if game.winner)
    winner = games[-1].winner if games[-1].absent or not lead else 1 if lead > 0 else 2
    at = str(match.round.table_of(match.table, board) or "")
    card = _of_games(match, at, names, games, winner if games[-1].finished else None)
    if board > match.round.boards:
        card.notes.insert(0, ("", _("Deciding game")))
    return card


def _of_games(
    match: MatchCard, at: str, names: list[str], games: list[Game], winner: int | None
) -> Card:
    """The games played at one table."""
    # A reported game is over, but its last hand is not public yet: it has no score to show.
    waits = [game for game in games if match.game_phases.get(game.pk) == GamePhase.REPORTED]
    begun = [game for game in games if game.started and game not in waits]
    if not begun:
        scores = ["", ""]
    elif begun[-1].absent:
        scores = [_("absent") if side in begun[-1].absent else "✓" for side in (1, 2)]
    elif len(games) > 1 or match.round.best_of > 1:
        scores = [str(sum(game.winner == side for game in begun)) for side in (1, 2)]
    else:
        scores = list(map(str, begun[0].totals))
    played = [
        ("–".join(map(str, game.totals)), game if game.result == "hands" else None)
        for game in begun
        if not game.absent
    ]
    is_open = any(not game.finished for game in games)
    notes = [
        ("chip warn", _("To be confirmed") if waits else ""),
        ("chip", _("In play") if begun and is_open and not waits else ""),
        ("chip gold", _("Pollona") if any(game.pollona for game in begun) else ""),
        ("", _("By the clock") if any(game.timed for game in begun) else ""),
        ("chip warn", _("Corrected") if any(game.corrected for game in games) else ""),
        *(("ruling", words) for game in games for words in match.rulings[game.pk]),
    ]
    if len(games) == match.round.best_of == 1:
        # Its score is on the lines already.
        played = [("", game) for _score, game in played if game]
    return Card(at, _lines(names, scores, winner), is_open, [n for n in notes if n[1]], played)


def _lines(names: list[str], scores: list[str], winner: int | None) -> list[Line]:
    sides = enumerate(zip(names, scores, strict=True), 1)
    return [Line(name, score, winner == side) for side, (name, score) in sides]
