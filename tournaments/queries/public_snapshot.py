"""A tournament as its public pages share it, with what only they need."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from scoring.models import Player
from tournaments.engine.facts import Facts
from tournaments.engine.formats.bracket import Slot
from tournaments.engine.outlook import Outlooks
from tournaments.engine.schedule import RoundPhase
from tournaments.engine.standings import Row, standings
from tournaments.engine.unplayed import adjusted_buchholz
from tournaments.models import Announcement, Entrant, Round, Stage, Tournament
from tournaments.queries.cache import Cache
from tournaments.queries.played import PlayedMatches
from tournaments.queries.right_of_way import giving_way
from tournaments.queries.schedule import round_on_show
from tournaments.queries.seats import Board, tables_in
from tournaments.queries.snapshot import MatchSnapshot, Snapshot

CHARTED_ROUNDS = 12
# The parts of a snapshot that a result alone cannot change.
LAYOUT = (
    "entrants",
    "members",
    "stages",
    "rounds",
    "ordinals",
    "_appearances",
    "settlements",
    "tabs",
    "people",
    "played",
)


class Standing(NamedTuple):
    """A stage's table, arranged to find any one entrant in it."""

    stage: Stage
    rows: dict[str, Row]
    wins: dict[str, float]
    # What each round gives each entrant's adjusted Buchholz.
    adjusted: dict[str, dict[int, float]]
    group_sizes: Counter[int]
    has_results: bool


class PublicSnapshot(Snapshot):
    def __init__(self, tournament: Tournament, old: "PublicSnapshot | None" = None) -> None:
        super().__init__(tournament)
        self._layout, self.played = tournament.layout, PlayedMatches()
        self._boards: dict[int, dict[str, list[Board]]] = {}
        self._charted: dict[int, tuple[Facts, dict[str, int]]] = old._charted if old else {}
        if old and old._layout == self._layout:
            vars(self).update({part: vars(old)[part] for part in LAYOUT if part in vars(old)})
            # One that was given on a game follows that game's result.
            if not any(penalty.place for penalty in old.penalties):
                self.penalties = old.penalties
        # Read it all now, so that no part is of a later moment than the rest.
        self.facts(self.current)

    @cached_property
    def tabs(self) -> dict[str, bool]:
        """Which of the optional pages have something to show."""
        announcement = Announcement.of(self.tournament)
        prizes = bool(announcement.categories) or self.tournament.prizes.exists()
        registers = announcement.takes_registrations and not (self.rounds or self.tournament.run_on)
        return {"prizes": prizes, "registers": registers}

    @property
    def called(self) -> Round | None:
        """The round to which players are being called to their tables."""
        round = round_on_show(self)
        return round if round and self.phases[round] == RoundPhase.IN_PLAY else None

    @cached_property
    def people(self) -> dict[str, tuple[str, Player | None]]:
        """The entrant and the player that an id names, among those who are still playing."""
        playing = {e.pk for e in self.entrants.values() if e.status == Entrant.Status.PLAYING}
        members = self.tournament.members.select_related("player")
        named = {m.player_id: (m.entrant_id, m.player) for m in members if m.entrant_id in playing}
        return {**{entrant: (entrant, None) for entrant in playing}, **named}

    @cached_property
    def matches_by_entrant(self) -> dict[str, list[MatchSnapshot]]:
        found: dict[str, list[MatchSnapshot]] = {entrant: [] for entrant in self.entrants}
        for match in self.matches:
            for entrant in match.meeting.entrants:
                found.setdefault(entrant, []).append(match)
        return found

    def boards_of(self, match: MatchSnapshot) -> list[Board]:
        if match.round.pk not in self._boards:
            boards = defaultdict(list)
            for board in tables_in(self, match.round):
                boards[board.match.id].append(board)
            self._boards[match.round.pk] = boards
        return self._boards[match.round.pk].get(match.id, [])

    @cached_property
    def standings(self) -> list[Standing]:
        """The latest stage first."""
        return [self._standing(stage) for stage in reversed(self.begun_stages)]

    def _standing(self, stage: Stage) -> Standing:
        facts, rows = self.facts(stage), self.table(stage)
        wins = {row.entrant: row.tally.wins for row in rows}
        return Standing(
            stage,
            {row.entrant: row for row in rows},
            wins,
            adjusted_buchholz(facts, wins),
            Counter(row.group for row in rows),
            bool(facts.counted),
        )

    @cached_property
    def slots_ahead(self) -> dict[str, Slot]:
        """In a bracket under way, the next match of each entrant that has one."""
        stage = self.current
        if not (stage.started and stage.format.is_bracket):
            return {}
        undecided = [slot for slot in stage.format.slots(self.facts(stage)) if slot.winner is None]
        return {side: slot for slot in reversed(undecided) for side in slot.sides if side}

    @cached_property
    def outlooks(self) -> Outlooks:
        stage, rules = self.current, self.tournament.game_rules
        facts, goes_on = self.facts(stage), self.after(stage) is not None
        places = stage.plan.advance or (len(facts.entrants) if goes_on else 1)
        most_points = None if rules.has_extras else rules.most_points
        return Outlooks(facts, places, most_points, facts.gone if goes_on else frozenset())

    @cached_property
    def _table_stage(self) -> Stage | None:
        """The latest that is no bracket."""
        return next((s for s in reversed(self.begun_stages) if not s.format.is_bracket), None)

    @cached_property
    def _last(self) -> int:
        """That stage's latest round with a result."""
        counted = self.facts(self._table_stage).counted if self._table_stage else ()
        return max((meeting.round for meeting in counted), default=0)

    @property
    def _sampled(self) -> list[int]:
        """A long stage is charted at intervals, back from its last round."""
        return sorted(range(self._last, 0, -(self._last // CHARTED_ROUNDS + 1)))

    def _places_after(self, stage: Stage, round: int) -> dict[str, int]:
        if round == self._last:
            return _places(self.table(stage))
        facts = self.facts(stage)
        meetings = tuple(each for each in facts.meetings if each.round <= round)
        rests = tuple(each for each in facts.rests if each.round <= round)
        then = replace(facts, rounds=round, meetings=meetings, rests=rests)
        # Most results leave the earlier rounds as they were.
        kept = self._charted.get(round)
        if not kept or kept[0] != then:
            kept, wanted = (then, _places(standings(then))), {*self._sampled, self._last - 1}
            self._charted = {r: v for r, v in self._charted.items() if r in wanted} | {round: kept}
        return kept[1]

    @cached_property
    def places_by_round(self) -> dict[int, dict[str, int]]:
        stage = self._table_stage
        return {r: self._places_after(stage, r) for r in giving_way(self._sampled)} if stage else {}

    @cached_property
    def _moves(self) -> dict[str, int]:
        if not self._table_stage or self._last < 2:
            return {}
        now, before = (self._places_after(self._table_stage, self._last - back) for back in (0, 1))
        return {entrant: before.get(entrant, place) - place for entrant, place in now.items()}

    def moves_in(self, stage: Stage | None) -> dict[str, int]:
        """How many places each has gained since the round before the latest with a result."""
        return self._moves if stage == self._table_stage else {}


def _places(rows: list[Row]) -> dict[str, int]:
    return {row.entrant: row.place for row in rows}


_shelf: Cache[PublicSnapshot] = Cache(kept=4)


def public_snapshot(tournament: Tournament) -> PublicSnapshot:
    """It is at least as new as the tournament's stamp."""
    return _shelf.get(tournament.pk, tournament.stamp, lambda old: PublicSnapshot(tournament, old))
