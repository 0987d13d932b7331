"""The criteria. Each gives a value to every one of some tied entrants, or None to be skipped."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from tournaments.engine.facts import Facts, Meeting, Settlement
from tournaments.engine.points import PointSystem
from tournaments.engine.tally import Tally, tally_meetings

# Criteria that are a figure of the entrant's own record.
RECORD_CRITERIA = (
    "wins",
    "match_points",
    "game_points",
    "games_won",
    "game_difference",
    "effectiveness",
    "difference",
    "points_for",
    "points_against",
    "win_rate",
    "average",
    "buchholz",
    "buchholz_adjusted",
    "pollonas",
)
# Criteria that make a table of just the tied, with the figure that they read from it.
HEAD_TO_HEAD = {"head_to_head": "wins", "head_to_head_points": "points_for"}
CRITERIA = (*RECORD_CRITERIA, *HEAD_TO_HEAD)
# They move with the results of other tables.
BY_RIVALS = frozenset({"buchholz", "buchholz_adjusted"})
# They mean nothing without rounds, as in a club's season.
NEED_ROUNDS = frozenset({"buchholz_adjusted"})
FEWER_IS_BETTER = frozenset({"points_against"})

Values = Mapping[str, float]
# Gives the counted meetings between some entrants, and maybe others.
MeetingsOf = Callable[[Sequence[str]], Iterable[Meeting]]


def by_record(criterion: str, tied: Sequence[str], tallies: Mapping[str, Tally]) -> Values:
    return {entrant: getattr(tallies[entrant], criterion) for entrant in tied}


def head_to_head(
    criterion: str,
    tied: Sequence[str],
    tallies: Mapping[str, Tally],
    meetings_of: MeetingsOf,
    system: PointSystem,
) -> Values | None:
    """Skipped unless all of them have met."""
    among = set(tied)
    if any(not among <= {entrant, *tallies[entrant].opponents} for entrant in tied):
        return None

    def between_them(meeting: Meeting) -> bool:
        return not among.isdisjoint(meeting.sides[0]) and not among.isdisjoint(meeting.sides[1])

    table = tally_meetings(tied, filter(between_them, meetings_of(tied)), system)
    return by_record(HEAD_TO_HEAD[criterion], tied, table)


def by_settlement(settlement: Settlement, tied: Sequence[str], facts: Facts) -> Values | None:
    """A recorded order; or a finished play-off, by wins and then effectiveness."""
    if not set(tied) <= set(settlement.entrants):
        return None
    if not settlement.meetings:
        return {entrant: -settlement.entrants.index(entrant) for entrant in tied}
    if not all(meeting.verdict.finished for meeting in settlement.meetings):
        return None
    table = tally_meetings(tied, settlement.meetings, facts.system)
    records = {entrant: (tally.wins, tally.effectiveness) for entrant, tally in table.items()}
    ladder = sorted(set(records.values()))
    return {entrant: ladder.index(record) for entrant, record in records.items()}
