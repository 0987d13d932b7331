"""Clubs ranked by their best entrants."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from tournaments.engine.facts import Facts
from tournaments.engine.standings import Row, shared_places
from tournaments.engine.tiebreaks import FEWER_IS_BETTER, RECORD_CRITERIA


@dataclass(frozen=True)
class ClubRow:
    place: int
    # Those who count, best first.
    entrants: tuple[str, ...]
    totals: dict[str, float]


def rank_clubs(facts: Facts, rows: Sequence[Row], best: int) -> list[ClubRow]:
    """The figures of each club's `best` entrants are added up, and ordered by the same criteria."""
    criteria = [name for name in facts.system.criteria if name in RECORD_CRITERIA] or ["wins"]

    def totals(members: Sequence[Row]) -> dict[str, float]:
        return {name: round(sum(row.value(name) or 0 for row in members), 9) for name in criteria}

    def strength(members: Sequence[Row]) -> list[tuple[float, ...]]:
        # A club must not gain by bringing fewer entrants to concede points.
        return [
            (len(members), -total) if name in FEWER_IS_BETTER else (total,)
            for name, total in totals(members).items()
        ]

    members = defaultdict(list)
    for row in sorted(rows, key=lambda row: (strength([row]), -row.place), reverse=True):
        if row.entrant in facts.clubs and row.entrant not in facts.disqualified:
            members[facts.clubs[row.entrant]].append(row)
    teams = sorted((its[:best] for its in members.values()), key=strength, reverse=True)
    places = shared_places(tuple(strength(team)) for team in teams)
    return [
        ClubRow(place, tuple(row.entrant for row in team), totals(team))
        for place, team in zip(places, teams, strict=True)
    ]
