"""One tournament read into memory, in a fixed number of queries, as the engine wants it."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

from scoring.names import loose
from tournaments.engine import facts as engine
from tournaments.engine import schedule
from tournaments.engine.dealing import deal
from tournaments.engine.discipline import Card
from tournaments.engine.facts import Facts, Meeting, Pause, Rest
from tournaments.engine.match import Side, Terms, Verdict, judge
from tournaments.engine.points import PointSystem
from tournaments.engine.sanctions import Score, read_sanctions
from tournaments.engine.schedule import RoundFacts, RoundPhase
from tournaments.engine.standings import Row
from tournaments.models import Entrant, Penalty, Round, Settlement, Stage, Tournament
from tournaments.queries.fouls import Foul, fouls_of
from tournaments.queries.rows import Rows
from tournaments.wording import game_label


@dataclass(frozen=True, slots=True)
class MatchSnapshot:
    """A match's row, without the cost of a model instance."""

    id: str
    round: Round
    table: int | None
    meeting: Meeting

    @property
    def conceded(self) -> bool:
        return self.meeting.conceded

    @property
    def finished(self) -> bool:
        return self.meeting.verdict.finished

    def label_of(self, board: int, number: int) -> str:
        """What to call one of its games."""
        return game_label(self.round, self.table, self.meeting.key, board, number)


def read_scores(stored: Iterable[list[Any]]) -> list[Score]:
    """Those that 0.1.0 stored have no sanctions."""
    return [
        Score(b, n, tuple(t), w, p, tuple(a), read_sanctions(*more or [None]))
        for b, n, t, w, p, a, *more in stored
    ]


@lru_cache(maxsize=16_384)
def _verdict(scores: str, terms: Terms, system: PointSystem) -> Verdict:
    """After a result the whole snapshot is read again, and every other match is as it was."""
    return judge(read_scores(json.loads(scores)), terms, system)


class Snapshot:
    """A snapshot: after a write, read a new one. Each part is read when first asked for."""

    def __init__(self, tournament: Tournament, rows: Rows | None = None) -> None:
        self.tournament, self._shared = tournament, rows
        self.system = tournament.system
        self._facts: dict[int, Facts] = {}
        self._tables: dict[int, list[Row]] = {}

    @property
    def _rows(self) -> Rows:
        """Alone, it keeps no raw rows beside what it makes of them."""
        return self._shared or Rows([self.tournament])

    @cached_property
    def entrants(self) -> dict[str, Entrant]:
        return {entrant.pk: entrant for entrant in self._rows.entrants[self.tournament.pk]}

    @cached_property
    def members(self) -> dict[str, dict[str, str]]:
        """Each entrant's present players: their names, by id."""
        members: dict[str, dict[str, str]] = {entrant: {} for entrant in self.entrants}
        for entrant, player, name in self._rows.members[self.tournament.pk]:
            members.setdefault(entrant, {})[player] = name
        return members

    def known_as(self, entrants: Iterable[str]) -> str:
        """For `data-who`: the ids by which a phone may have picked one of these."""
        return " ".join(who for each in entrants for who in self.members.get(each) or [each])

    @cached_property
    def stages(self) -> list[Stage]:
        return self._rows.stages[self.tournament.pk]

    @cached_property
    def rounds(self) -> list[Round]:
        return self._rows.rounds[self.tournament.pk]

    @property
    def begun_stages(self) -> list[Stage]:
        return [stage for stage in self.stages if stage.started]

    @property
    def current(self) -> Stage:
        """The latest stage to have begun; the first, before play."""
        return (self.begun_stages or self.stages[:1])[-1]

    def after(self, stage: Stage) -> Stage | None:
        return self.stages[stage.number] if stage.number < len(self.stages) else None

    def before(self, stage: Stage) -> Stage | None:
        return self.stages[stage.number - 2] if stage.number > 1 else None

    def stage_of(self, round: Round) -> Stage:
        return next(stage for stage in self.stages if stage.pk == round.stage_id)

    def name(self, side: Iterable[str]) -> str:
        return " + ".join(self.names(side))

    def names(self, entrants: Iterable[str]) -> list[str]:
        return [self.entrants[entrant].name for entrant in entrants]

    @cached_property
    def ordinals(self) -> dict[int, int]:
        """Each round's number within its stage or play-off, by its id."""
        counts: Counter[object] = Counter()
        ordinals = {}
        for round in self.rounds:
            counts[round.stage_id, round.play_off_id] += 1
            ordinals[round.pk] = counts[round.stage_id, round.play_off_id]
        return ordinals

    @cached_property
    def _appearances(self) -> list[tuple[Any, ...]]:
        return self._rows.appearances[self.tournament.pk]

    @cached_property
    def matches(self) -> list[MatchSnapshot]:
        rounds = {round.pk: (round, round.terms, self.ordinals[round.pk]) for round in self.rounds}
        sides: dict[tuple[str, int], Side] = defaultdict(tuple)
        for _, entrant, match, side, _ in self._appearances:
            sides[match, side] += (entrant,)
        matches = []
        for match, round_id, at, conceded, key, scores in self._rows.matches[self.tournament.pk]:
            # A page reads without the lock, so a round may have been drawn since `rounds` was read.
            if round_id not in rounds:
                continue
            round, terms, ordinal = rounds[round_id]
            verdict = _verdict(scores, terms, self.system)
            both = sides[match, 1], sides[match, 2]
            meeting = Meeting(ordinal, both, terms, verdict, key, conceded)
            matches.append(MatchSnapshot(match, round, at, meeting))
        return matches

    @cached_property
    def _by_round(self) -> dict[int, list[MatchSnapshot]]:
        found = defaultdict(list)
        for match in self.matches:
            found[match.round.pk].append(match)
        return found

    def matches_in(self, *rounds: Round) -> list[MatchSnapshot]:
        return [match for round in rounds for match in self._by_round.get(round.pk, ())]

    def matches_of(self, *entrants: str) -> list[MatchSnapshot]:
        return [each for each in self.matches if set(each.meeting.entrants).intersection(entrants)]

    @cached_property
    def _schedule(self) -> list[RoundFacts]:
        return [
            RoundFacts(
                r.reached, self.any_order(r), [match.meeting for match in self.matches_in(r)]
            )
            for r in self.rounds
        ]

    def any_order(self, round: Round) -> bool:
        stage = self.stage_of(round)
        return stage.format.any_order(stage.plan) and not round.play_off_id

    @cached_property
    def in_play(self) -> Round | None:
        """The round in play, or the last one once all are done. None before the first draw."""
        return self.rounds[schedule.number_in_play(self._schedule) - 1] if self.rounds else None

    @cached_property
    def phases(self) -> dict[Round, RoundPhase]:
        return dict(zip(self.rounds, schedule.round_phases(self._schedule), strict=True))

    def stage_matches(self, stage: Stage) -> list[MatchSnapshot]:
        return self.matches_in(*self.rounds_of(stage))

    def rounds_of(self, stage: Stage) -> list[Round]:
        """The stage's rounds, without play-offs."""
        return [each for each in self.rounds if each.stage_id == stage.pk and not each.play_off_id]

    @property
    def onward(self) -> list[Round]:
        """The round in play, and those ahead of it."""
        return self.rounds[self.in_play.number - 1 :] if self.in_play else []

    def is_ahead(self, round: Round) -> bool:
        """Whether it comes after the round in play."""
        return self.in_play is not None and round.number > self.in_play.number

    @cached_property
    def pauses(self) -> dict[int, list[tuple[str, Pause]]]:
        """Who has no match, by the round's id."""
        pauses = defaultdict(list)
        for round_id, entrant, _, _, pause in self._appearances:
            if pause:
                pauses[round_id].append((entrant, Pause(pause)))
        return pauses

    @cached_property
    def penalties(self) -> list[Penalty]:
        return self._rows.penalties[self.tournament.pk]

    @cached_property
    def fouls(self) -> list[Foul]:
        return fouls_of(self.penalties, self.tournament.discipline)

    @cached_property
    def cards(self) -> dict[str, Card]:
        """Each entrant's latest."""
        return {penalty.entrant_id: brings.card for penalty, brings in self.fouls if brings.card}

    @cached_property
    def fouls_by_game(self) -> dict[str, list[Foul]]:
        found: dict[str, list[Foul]] = {}
        for foul in self.fouls:
            if foul.penalty.game_id:
                found.setdefault(foul.penalty.game_id, []).append(foul)
        return found

    @cached_property
    def settlements(self) -> list[Settlement]:
        return self._rows.settlements[self.tournament.pk]

    def facts(self, stage: Stage) -> Facts:
        if stage.number not in self._facts:
            self._facts[stage.number] = self._gather(stage)
        return self._facts[stage.number]

    def table(self, stage: Stage) -> list[Row]:
        if stage.number not in self._tables:
            self._tables[stage.number] = stage.format.table(self.facts(stage))
        return self._tables[stage.number]

    def criteria(self, stage: Stage) -> tuple[str, ...]:
        """The figures to show with a stage's table. A bracket uses no tiebreaks."""
        return stage.format.figures or self.system.criteria

    def _gather(self, stage: Stage) -> Facts:
        rounds = self.rounds_of(stage)
        taken: Counter[str] = Counter()
        for penalty in self.penalties:
            if penalty.stage_id == stage.pk and not penalty.place:
                taken[penalty.entrant_id] += penalty.points
        entrants, later = self.entrants.values(), set(filter(self._counts_later, rounds))
        facts = Facts(
            plan=stage.plan,
            groups=tuple(map(tuple, stage.groups or ())),
            system=self.system,
            others=tuple(stage.others),
            rounds=len(rounds),
            meetings=tuple(match.meeting for match in self.matches_in(*rounds)),
            rests=tuple(
                Rest(ordinal, entrant, kind, round.terms, round in later)
                for ordinal, round in enumerate(rounds, 1)
                for entrant, kind in self.pauses[round.pk]
            ),
            penalties=taken,
            sanctioned=frozenset(
                p.entrant_id for p in self.penalties if p.points and p.game and not p.game.finished
            ),
            settlements=tuple(
                self._settlement(row) for row in self.settlements if row.stage_id == stage.pk
            ),
            gone=frozenset(e.pk for e in entrants if e.gone),
            disqualified=self._disqualified(stage),
            annulled=frozenset(e.pk for e in entrants if e.annulled_in_id == stage.pk),
            sitting_out=frozenset(e.pk for e in entrants if e.sits_out == len(self.rounds) + 1),
            scratched=frozenset((key, who) for round in rounds for key, who in round.scratched),
            clubs={e.pk: loose(e.club) for e in entrants if e.club},
            tables=self.tournament.tables,
            seed=f"{self.tournament.seed}/{stage.number}",
            closed=self.tournament.closed,
            keeps_old_order=stage.keeps_old_order,
        )
        if stage.number == 1 and not stage.started:
            playing = [e.pk for e in entrants if not e.gone]
            return replace(facts, groups=deal(facts, playing))
        return facts

    def _counts_later(self, round: Round) -> bool:
        """A bye in a schedule drawn ahead counts once its round is reached, or has a result."""
        stage = self.stage_of(round)
        if not self.is_ahead(round) or stage.format.waits(stage.plan):
            return False
        return not any(match.finished for match in self.matches_in(round))

    def _disqualified(self, stage: Stage) -> frozenset[str]:
        """A disqualification in a later stage does not rewrite who came through this one."""
        out = frozenset(
            e.pk for e in self.entrants.values() if e.status == Entrant.Status.DISQUALIFIED
        )
        following = self.after(stage)
        return out.intersection(following.passed_over) if following and following.started else out

    def _settlement(self, row: Settlement) -> engine.Settlement:
        meetings = tuple(
            match.meeting for match in self.matches if match.round.play_off_id == row.pk
        )
        return engine.Settlement(row.method, tuple(row.entrants), meetings)


def snapshots_of(tournaments: Sequence[Tournament]) -> list[Snapshot]:
    """In as many queries as one of them takes."""
    rows = Rows(tournaments)
    return [Snapshot(tournament, rows) for tournament in tournaments]
