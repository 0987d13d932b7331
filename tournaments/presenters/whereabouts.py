"""What the desk is asked about an entrant: where they sit, against whom, and how they stand."""

from typing import NamedTuple

from tournaments.models import Entrant
from tournaments.presenters.player_page import Now, Place, PlayerPage
from tournaments.queries.public_snapshot import PublicSnapshot
from tournaments.queries.snapshot import MatchSnapshot


class Whereabouts(NamedTuple):
    entrant: Entrant
    # Those of its players whom its name leaves out.
    players: list[str]
    now: Now
    place: Place | None
    # The match that it has to play, or else its latest.
    match: MatchSnapshot | None
    partners: list[Entrant]
    rivals: list[Entrant]


def whereabouts(snapshot: PublicSnapshot, entrants: list[Entrant]) -> list[Whereabouts]:
    """The same as their own pages say."""
    matches = {match.id for each in entrants for match in snapshot.matches_by_entrant[each.pk]}
    played = snapshot.played.of(snapshot.tournament, matches)
    return [_of(PlayerPage(snapshot, entrant, None, played)) for entrant in entrants]


def _of(page: PlayerPage) -> Whereabouts:
    entrant, snapshot = page.entrant, page.snapshot
    match = page.match or next(reversed(page.matches), None)
    partners, rivals = [], []
    if match:
        us, sides = page.side_in(match.meeting), match.meeting.sides
        partners = [snapshot.entrants[each] for each in sides[us - 1] if each != entrant.pk]
        rivals = [snapshot.entrants[each] for each in sides[2 - us]]
    players = [name for name in snapshot.members[entrant.pk].values() if name not in entrant.name]
    return Whereabouts(entrant, players, page.now, page.place, match, partners, rivals)
