"""What has been arranged for the rounds already drawn, and how they follow when it changes."""

import datetime
from dataclasses import dataclass
from typing import Any

from django.db.models import F, Q

from tournaments.engine.match import Terms
from tournaments.engine.schedule import RoundPhase
from tournaments.models import Appearance, Match
from tournaments.queries.schedule import begun_matches, rounds_in
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core import days, games


@dataclass(frozen=True)
class Setup:
    """The facts that set something off by changing. The reconciler compares it before and after."""

    # Whether each entrant is playing, the table that it keeps, and who sits for it.
    playing: dict[str, bool]
    kept_tables: dict[str, int]
    players: dict[str, list[str]]
    # By match and side.
    lineups: dict[tuple[str, int], list[list[str]]]
    # By stage, and by round.
    terms: dict[int, Terms]
    dates: dict[int, days.Dating]
    # The matches that have a date of their own, with their rounds.
    own_dates: set[tuple[int, str, datetime.date | None]]
    tables: int | None

    @classmethod
    def of(cls, snapshot: Snapshot) -> "Setup":
        tournament, entrants = snapshot.tournament, snapshot.entrants
        lineups: dict[Any, Any] = {}
        named = Appearance.objects.filter(round__in=snapshot.rounds, lineup__isnull=False)
        for match, side, lineup in named.values_list("match", "side", "lineup"):
            lineups.setdefault((match, side), []).append(lineup)
        return cls(
            {key: not entrant.gone for key, entrant in entrants.items()},
            {key: entrant.table for key, entrant in entrants.items() if entrant.table},
            tournament.usual_players(entrants if snapshot.rounds else ()),
            lineups,
            {stage.pk: stage.usual_terms(tournament) for stage in snapshot.stages},
            {round.pk: dating for round, dating in days.datings(tournament, snapshot.rounds)},
            set(tournament.matches.exclude(date=None).values_list("round", "pk", "date")),
            tournament.tables,
        )


def follow_setup(snapshot: Snapshot, before: Setup, now: Setup) -> bool:
    """Answers whether the snapshot is out of date."""
    if not before.dates:
        return False
    _follow_players(snapshot, before, now)
    moved = {round for round, _match, _date in before.own_dates ^ now.own_dates}
    for round in snapshot.rounds:
        dating = now.dates[round.pk]
        if round.pk in moved or dating != before.dates.get(round.pk, dating):
            days.follow_date(snapshot.tournament, round, dating)
    new_terms = now.terms != before.terms and _follow_terms(snapshot, before, now)
    return _give_up_tables(snapshot, before, now) or new_terms


def _follow_players(snapshot: Snapshot, before: Setup, now: Setup) -> None:
    renewed = {key for key, players in now.players.items() if players != before.players[key]}
    named = {key for key, lineup in now.lineups.items() if lineup != before.lineups.get(key)}
    unnamed = before.lineups.keys() - now.lineups.keys()
    which = Q(appearances__entrant__in=renewed) | Q(pk__in=[key[0] for key in named | unnamed])
    for match in snapshot.tournament.matches.filter(which, finished=False).distinct():
        sides = [side for side in (1, 2) if (match.pk, side) in named]
        games.reseat_unfinished(snapshot.tournament, match, named=sides)


def _follow_terms(snapshot: Snapshot, before: Setup, now: Setup) -> bool:
    """A round in which anyone has played keeps its terms, except that it may come to allow draws:
    with one table a match, that changes no result."""
    open_rounds = rounds_in(snapshot, RoundPhase.IN_PLAY, RoundPhase.AHEAD, RoundPhase.OWING)
    begun, changed = {match.round for match in begun_matches(snapshot, open_rounds)}, False
    for round in open_rounds:
        was, usual, kept = before.terms[round.stage_id], now.terms[round.stage_id], round.terms
        if round not in begun:
            round.target = usual.target if round.target == was.target else round.target
            round.best_of = usual.best_of if round.best_of == was.best_of else round.best_of
        if round not in begun or (usual.draws_allowed and round.boards == 1):
            round.draws_allowed = usual.draws_allowed and not round.play_off_id
        if round.terms != kept:
            round.save()
            its_games, changed = games.games_in(round), True
            # A card has singles and doubles.
            for alike in (its_games.filter(rules__players=count) for count in (2, 4)):
                for rules in alike.values_list("rules", flat=True)[:1]:
                    rules["target"] = round.target
                    alike.update(rules=rules, draws_allowed=round.draws_allowed)
    return changed


def _give_up_tables(snapshot: Snapshot, before: Setup, now: Setup) -> bool:
    """Matches of the rounds ahead leave the tables that they can no longer have."""
    which = Q(pk__in=[])
    if now.tables and now.tables != before.tables:
        which |= Q(table__gt=now.tables - F("round__boards") + 1)
    for entrant, table in now.kept_tables.items() - before.kept_tables.items():
        which |= Q(table__lte=table, table__gt=table - F("round__boards"))
        which |= Q(appearances__entrant=entrant)
    ahead = snapshot.onward[1:]
    waiting = Match.objects.filter(which, round__in=ahead, finished=False)
    begun = [match.id for match in begun_matches(snapshot, ahead if waiting.exists() else [])]
    return bool(waiting.exclude(pk__in=begun).update(table=None))
