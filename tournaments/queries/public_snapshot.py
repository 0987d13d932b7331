"""A tournament as its public pages share it, with what only they need."""

from dataclasses import replace
from functools import cached_property

from tournaments.engine.outlook import Outlooks
from tournaments.engine.standings import standings
from tournaments.models import Announcement, Tournament
from tournaments.queries.cache import Cache
from tournaments.queries.snapshot import Snapshot

CHARTED_ROUNDS = 12
# The parts of a snapshot that a result alone cannot change.
LAYOUT = (
    "entrants",
    "stages",
    "rounds",
    "ordinals",
    "_appearances",
    "penalties",
    "settlements",
    "tabs",
)


class PublicSnapshot(Snapshot):
    def __init__(self, tournament: Tournament, old: "PublicSnapshot | None" = None) -> None:
        super().__init__(tournament)
        self._layout = tournament.layout
        if old and old._layout == self._layout:
            vars(self).update({part: vars(old)[part] for part in LAYOUT if part in vars(old)})
        # Read it all now, so that no part is of a later moment than the rest.
        self.facts(self.current)

    @cached_property
    def tabs(self) -> dict[str, bool]:
        """Which of the optional pages have something to show."""
        announcement = Announcement.of(self.tournament)
        prizes = bool(announcement.categories) or self.tournament.prizes.exists()
        return {"prizes": prizes, "registers": announcement.takes_registrations and not self.rounds}

    @cached_property
    def outlooks(self) -> Outlooks:
        stage, rules = self.current, self.tournament.game_rules
        facts, goes_on = self.facts(stage), self.after(stage) is not None
        places = stage.plan.advance or (len(facts.entrants) if goes_on else 1)
        most_points = None if rules.has_extras else rules.most_points
        return Outlooks(facts, places, most_points, facts.gone if goes_on else frozenset())

    @cached_property
    def places_by_round(self) -> dict[int, dict[str, int]]:
        """In the latest stage that is no bracket.

        A long one is sampled, back from its last round.
        """
        stages = [s for s in self.begun_stages if not s.format.is_bracket]
        if not stages:
            return {}
        facts = self.facts(stages[-1])
        last = max((meeting.round for meeting in facts.counted), default=0)
        places = {}
        for round in sorted(range(last, 0, -(last // CHARTED_ROUNDS + 1))):
            meetings = tuple(each for each in facts.meetings if each.round <= round)
            rests = tuple(each for each in facts.rests if each.round <= round)
            then = replace(facts, meetings=meetings, rests=rests)
            rows = self.table(stages[-1]) if round == last else standings(then)
            places[round] = {row.entrant: row.place for row in rows}
        return places


_shelf: Cache[PublicSnapshot] = Cache(kept=4)


def public_snapshot(tournament: Tournament) -> PublicSnapshot:
    """It is at least as new as the tournament's stamp."""
    return _shelf.get(tournament.pk, tournament.stamp, lambda old: PublicSnapshot(tournament, old))
