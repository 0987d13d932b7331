"""Tournaments, rounds and rows as JSON. A route's schema picks the fields that it gives."""

from collections.abc import Callable, Iterable
from typing import Any

from django.conf import settings
from django.http import HttpRequest

from scoring.api.base import caller
from scoring.models import Role
from tournaments.access import tournament_for
from tournaments.engine.by_hand import fingerprint
from tournaments.engine.circuit import plain
from tournaments.engine.clubs import ClubRow
from tournaments.engine.facts import Pause
from tournaments.engine.standings import Row
from tournaments.engine.tally import games_in_hand
from tournaments.models import Entrant, Round, Stage, Tournament
from tournaments.queries.clock import clock_of
from tournaments.queries.drafts import Draft
from tournaments.queries.rounds import match_cards, notes_on, round_numbered
from tournaments.queries.schedule import Progress
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import say_notes, say_reason

Json = dict[str, Any]

RECORD = ("played", "won", "drawn", "lost", "points_for", "points_against")


def organized(request: HttpRequest, tournament_id: str) -> Tournament:
    return tournament_for(request.user, tournament_id, Role.ORGANIZER)


def changed(
    request: HttpRequest, tournament_id: str, service: Callable[..., object], **arguments: Any
) -> Json:
    """Calls an organizer's service, and answers with the tournament."""
    tournament = organized(request, tournament_id)
    service(tournament, caller(request), **arguments)
    return tournament_json(request, tournament)


def seen(request: HttpRequest, tournament_id: str, needs: Role | None = None) -> Snapshot:
    return Snapshot(tournament_for(request.user, tournament_id, needs))


def tournament_json(request: HttpRequest, tournament: Tournament) -> Json:
    snapshot, path = Snapshot(tournament), tournament.get_absolute_url()
    public = settings.PUBLIC_URL
    return vars(tournament) | {
        "champion": tournament.champion_id,
        "rounds": len(snapshot.rounds),
        "stage": snapshot.current.number,
        "league": tournament.league_id,
        "standings_url": public + path if public else request.build_absolute_uri(path),
    }


def entrants_json(tournament: Tournament, entrants: Iterable[Entrant]) -> list[Json]:
    players = tournament.player_names(stand_ins=True)
    return [vars(entrant) | {"players": players[entrant.pk]} for entrant in entrants]


def round_json(tournament: Tournament, number: int) -> Json:
    snapshot = Snapshot(tournament)
    round = round_numbered(snapshot, number)
    pauses = snapshot.pauses[round.pk]
    byes = [entrant for entrant, kind in pauses if kind in (Pause.BYE, Pause.REST)]
    return {
        "number": round.number,
        "stage": snapshot.stage_of(round).number,
        "clock": _clock_json(snapshot, round),
        "matches": [
            {
                "id": match.id,
                "table": match.table,
                "sides": match.meeting.sides,
                "games": [game.pk for game in match.games],
                "players": [side.players for side in match.seated],
                "winner": match.winner,
                "finished": match.finished,
                "label": match.label,
                "games_won": [match.meeting.verdict.games_won(side) for side in (1, 2)],
                **match.moved._asdict(),
                "date": match.date,
                "venue": match.moved.venue or match.home,
            }
            for match in match_cards(snapshot, round)
        ],
        "byes": byes,
        "absent": [entrant for entrant, _kind in pauses if entrant not in byes],
        "notes": notes_on(snapshot, round),
    }


def schedule_json(snapshot: Snapshot) -> Json:
    progress = Progress(snapshot.rounds)
    return {
        "in_play": snapshot.in_play and snapshot.in_play.number,
        "rounds": list(snapshot.phases.values()),
        "matches": {match.id: progress.of(match) for match in snapshot.matches},
        "games": dict(each for games in progress.games.values() for each in games.items()),
    }


def _clock_json(snapshot: Snapshot, round: Round) -> Json | None:
    if (clock := clock_of(round)) is None:
        return None
    return {"state": clock.state, "one_more_hand": snapshot.tournament.one_more_hand, **vars(clock)}


def draft_json(snapshot: Snapshot, draft: Draft) -> Json:
    return {
        "number": draft.number,
        "stage": draft.stage.number,
        "matches": [{"sides": pairing.sides} for pairing in draft.draw.pairings],
        "byes": [entrant for entrant, _kind in draft.draw.rests],
        "notes": say_notes(draft.draw.notes, snapshot.entrants),
        "fingerprint": fingerprint(draft.draw),
    }


def club_row_json(snapshot: Snapshot, row: ClubRow) -> Json:
    club = snapshot.entrants[row.entrants[0]].club
    totals = {name: _plain(total) for name, total in row.totals.items()}
    return {"place": row.place, "club": club, "entrants": row.entrants, **totals}


def rows_json(snapshot: Snapshot, stage: Stage) -> list[Json]:
    of_cards = ("match_points", "games_won", "games_lost") if stage.plan.games_per_match else ()
    figures = (*RECORD, "effectiveness", "difference", *of_cards, *snapshot.system.criteria)
    rows = [_row_json(snapshot, row, figures) for row in snapshot.table(stage)]
    if stage.format.any_order(stage.plan):
        in_hand = games_in_hand(snapshot.facts(stage))
        return [row | {"in_hand": in_hand.get(row["entrant"], 0)} for row in rows]
    return rows


def _row_json(snapshot: Snapshot, row: Row, figures: Iterable[str]) -> Json:
    return {
        "place": row.place,
        "entrant": row.entrant,
        "number": snapshot.entrants[row.entrant].number,
        "name": snapshot.entrants[row.entrant].name,
        "group": row.group,
        **{name: _plain(row.value(name)) for name in figures},
        "reason": say_reason(row.reason),
        "settled_by": row.settled_by,
        "decided": row.decided,
    }


def _plain(value: float | None) -> float | None:
    return None if value is None else plain(value)
