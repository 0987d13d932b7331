"""Tournaments, rounds and rows as JSON."""

from collections.abc import Iterable
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from tournaments.engine.by_hand import fingerprint
from tournaments.engine.clubs import ClubRow
from tournaments.engine.facts import Pause
from tournaments.engine.standings import Row
from tournaments.models import Entrant, Round, Tournament
from tournaments.queries.clock import clock_of
from tournaments.queries.drafts import Draft
from tournaments.queries.rounds import matches_in, notes_on, round_numbered
from tournaments.queries.schedule import Progress
from tournaments.queries.snapshot import Book
from tournaments.wording import say_note, say_reason

Json = dict[str, Any]

RECORD = ("played", "won", "drawn", "lost", "points_for", "points_against")


def tournament_json(request: HttpRequest, tournament: Tournament) -> Json:
    book, path = Book(tournament), tournament.get_absolute_url()
    public = settings.PUBLIC_URL
    return {
        "id": tournament.pk,
        "name": tournament.name,
        "finished": tournament.finished,
        "closed": tournament.closed,
        "champion": tournament.champion_id,
        "rounds": len(book.rounds),
        "stage": book.current.number,
        "seed": tournament.seed,
        "standings_url": public + path if public else request.build_absolute_uri(path),
    }


def entrants_json(tournament: Tournament, entrants: Iterable[Entrant]) -> list[Json]:
    players = tournament.player_names()
    standing_in = tournament.entrants.exclude(stand_in=None).values_list("pk", "stand_in__name")
    players |= {entrant: [name] for entrant, name in standing_in}
    fields = "id", "name", "club", "status", "checked_in", "table", "sits_out"
    return [
        {"players": players[e.pk]} | {name: getattr(e, name) for name in fields} for e in entrants
    ]


def round_json(tournament: Tournament, number: int) -> Json:
    book = Book(tournament)
    round = round_numbered(book, number)
    pauses = book.pauses[round.pk]
    byes = [entrant for entrant, kind in pauses if kind in (Pause.BYE, Pause.REST)]
    return {
        "number": round.number,
        "stage": book.stage_of(round).number,
        "clock": _clock_json(book, round),
        "matches": [
            {
                "id": match.bout.id,
                "table": match.bout.table,
                "sides": match.bout.meeting.sides,
                "games": [game.pk for game in match.games],
                "players": [side.players for side in match.seated],
                "winner": match.winner,
                "finished": match.finished,
                "label": match.label,
            }
            for match in matches_in(book, round)
        ],
        "byes": byes,
        "absent": [entrant for entrant, _kind in pauses if entrant not in byes],
        "notes": notes_on(book, round),
    }


def schedule_json(book: Book) -> Json:
    progress = Progress(book.rounds)
    return {
        "in_play": book.in_play and book.in_play.number,
        "rounds": list(book.phases.values()),
        "matches": {bout.id: progress.of(bout) for bout in book.bouts},
        "games": dict(each for games in progress.games.values() for each in games.items()),
    }


def _clock_json(book: Book, round: Round) -> Json | None:
    if (clock := clock_of(round)) is None:
        return None
    return {"state": clock.state, "one_more_hand": book.tournament.one_more_hand, **vars(clock)}


def draft_json(book: Book, draft: Draft) -> Json:
    return {
        "number": draft.number,
        "stage": draft.stage.number,
        "matches": [{"sides": pairing.sides} for pairing in draft.draw.pairings],
        "byes": [entrant for entrant, _kind in draft.draw.rests],
        "notes": [say_note(note.code, note.values, book.entrants) for note in draft.draw.notes],
        "fingerprint": fingerprint(draft.draw),
    }


def club_row_json(book: Book, row: ClubRow) -> Json:
    club = book.entrants[row.entrants[0]].club
    totals = {name: _plain(total) for name, total in row.totals.items()}
    return {"place": row.place, "club": club, "entrants": row.entrants, **totals}


def row_json(book: Book, row: Row) -> Json:
    figures = (*RECORD, "effectiveness", "difference", *book.system.criteria)
    return {
        "place": row.place,
        "entrant": row.entrant,
        "name": book.entrants[row.entrant].name,
        "group": row.group,
        **{name: _plain(row.value(name)) for name in figures},
        "reason": say_reason(row.reason),
        "settled_by": row.settled_by,
        "decided": row.decided,
    }


def _plain(value: float | None) -> float | None:
    return int(value) if value is not None and value == int(value) else value
