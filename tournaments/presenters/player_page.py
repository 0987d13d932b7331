"""One player's view of a tournament: where they sit, where they stand, and how they got there."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.engine.runs import running_totals
from scoring.models import Player
from scoring.presenters.charts import Chart, line_chart
from tournaments.engine.facts import Meeting
from tournaments.engine.schedule import RoundPhase
from tournaments.engine.standings import Row
from tournaments.engine.tally import Tally, buchholz, ledger
from tournaments.engine.tiebreaks import RECORD_CRITERIA
from tournaments.models import Entrant, Round
from tournaments.presenters.qualifying import who_passes
from tournaments.queries.played import GameSnapshot, PlayedMatch
from tournaments.queries.public_snapshot import PublicSnapshot, Standing
from tournaments.queries.rulings import rulings
from tournaments.queries.schedule import owed, round_on_show
from tournaments.queries.seats import Board, Seated
from tournaments.queries.snapshot import MatchSnapshot
from tournaments.wording import (
    FIGURES,
    figure,
    fixture_label,
    group_label,
    missing_tables,
    pause_label,
    say_reason,
)
from tournaments.wording.criteria import Words
from tournaments.wording.discipline import say_given
from tournaments.wording.outlook import say_outlook

GAMES_SHOWN = 60


class Played(NamedTuple):
    """A game as one side sees it."""

    id: str
    label: str
    rivals: str
    finished: bool
    # Its table has sent a result, which is not public until it is entered.
    reported: bool
    won: bool
    lost: bool
    forfeit: bool
    pollona: bool
    corrected: bool
    # Theirs first.
    totals: tuple[int, int]
    # Each hand's points and running totals, theirs first; none for one that broke a run.
    hands: tuple[tuple[tuple[int, int], ...], ...]
    # Who sat for their side, if this player did not.
    others: tuple[str, ...]
    rulings: tuple[str, ...]


class Chair(NamedTuple):
    """Someone at the table, seen from the reader's side of it."""

    # Where it is drawn: near, far, left or right.
    at: str
    name: str
    seat: int | None
    # Me, partner, ours or rival.
    role: str


class Now(NamedTuple):
    """All that their card says but who sits where, so that a table's four players share it."""

    # Whose page it is, unless a chair says so.
    name: str
    fixture: str
    # The number of an earlier round that others are still playing.
    waits_for: int | None
    # At a table: playing, benched, reported or finished. With none: gone, out, paused, idle,
    # or through to a bracket's match that is not drawn yet.
    state: str
    has_table: bool
    at: str
    # Their rivals' own name; or why they have no table.
    detail: str
    # The numbers of the rounds whose results they owe.
    owed: tuple[int, ...]


class Place(NamedTuple):
    tournament: str
    number: int
    of: int
    group: str
    # Places gained in the latest round.
    rise: int
    passing: str

    @property
    def fall(self) -> int:
        return -self.rise


class SquadScore(NamedTuple):
    tournament: str
    round: int
    # Each squad's name and games won, theirs first.
    sides: tuple[tuple[str, int], ...]
    missing: str


class Ledger(NamedTuple):
    stage: int
    columns: tuple[str, ...]
    lines: tuple[tuple[object, str, tuple[str, ...]], ...]
    totals: tuple[str, ...]

    @property
    def headings(self) -> list[Words]:
        return [FIGURES[name] for name in self.columns]


class PlayerPage:
    """It reads nothing that the snapshot has not read for all."""

    def __init__(
        self,
        snapshot: PublicSnapshot,
        entrant: Entrant,
        player: Player | None,
        played: dict[str, PlayedMatch],
    ) -> None:
        self.snapshot, self.entrant, self.player, self.played = snapshot, entrant, player, played
        self.matches = snapshot.matches_by_entrant[entrant.pk]
        self.owed = owed(snapshot, among=self.matches)
        to_play = [each for each in self.matches if each.meeting.playable and each not in self.owed]
        self.on_show = round_on_show(snapshot)
        now = [match for match in to_play if match.round == self.on_show]
        self.match = next(iter(now or to_play), None)
        self.round = self.match.round if self.match else next(reversed(snapshot.rounds), None)
        self.table, self.seat = self._sitting()
        self.record = (snapshot.tournament.club_id, player.pk) if player else None

    def side_in(self, meeting: Meeting) -> int:
        return 1 if self.entrant.pk in meeting.sides[0] else 2

    def rivals_in(self, match: MatchSnapshot, game: str = "") -> str:
        return self.played[match.id].sides[2 - self.side_in(match.meeting)].name(game)

    @property
    def waits_for(self) -> Round | None:
        """An earlier round that others are still playing."""
        ahead = self.match and self.snapshot.phases[self.match.round] == RoundPhase.AHEAD
        return self.snapshot.in_play if ahead else None

    @property
    def now(self) -> Now:
        match, earlier = self.match, self.waits_for
        state, detail = self._at(self.table) if self.table else self._away()
        return Now(
            name="" if self.seat else self.name,
            fixture=fixture_label(match.meeting.key) if match else "",
            waits_for=earlier.number if earlier else None,
            state=state,
            has_table=bool(self.table),
            at=self.at,
            detail=detail,
            owed=tuple(each.round.number for each in self.owed),
        )

    def _at(self, table: Board) -> tuple[str, str]:
        name, players = table.sides[2 - self.side_in(table.match.meeting)]
        rivals = name if players and not self.is_squad else ""
        if self.player and table.players and not self.seat:
            return "benched", rivals
        if self.is_squad and not self.seat:
            return "playing", rivals
        along, games = table.match.round.tables_along, self.played[table.match.id].games
        if any(game.reported and along(game.board) + 1 == table.board for game in games):
            return "reported", rivals
        return "finished" if table.finished else "playing", rivals

    def _away(self) -> tuple[str, str]:
        if self.entrant.gone:
            return "gone", str(self.entrant.get_status_display())
        if self.snapshot.tournament.finished:
            return "", ""
        if self.is_out:
            return "out", ""
        pauses = dict(self.snapshot.pauses[self.round.pk]) if self.round else {}
        if self.entrant.pk in pauses:
            return "paused", pause_label(pauses[self.entrant.pk])
        if slot := self.snapshot.slots_ahead.get(self.entrant.pk):
            rivals = self.snapshot.name(
                side for side in slot.sides if side and side != self.entrant.pk
            )
            against = rivals and _("against %(rivals)s") % {"rivals": rivals}
            return "through", " · ".join(filter(None, [fixture_label(slot.fixture.key), against]))
        return "idle" if self.round else "", ""

    @property
    def is_out(self) -> bool:
        """No round to come can have a match for them."""
        stage, me = self.snapshot.current, self.entrant.pk
        facts = self.snapshot.facts(stage)
        if not stage.started or None in (*facts.groups[0], *facts.others):
            return False
        if me not in (*facts.entrants, *facts.others):
            return True
        if not stage.format.is_bracket or self.snapshot.after(stage):
            return False
        return me not in self.snapshot.slots_ahead

    def _sitting(self) -> tuple[Board | None, Seated | None]:
        tables = self.snapshot.boards_of(self.match) if self.match else []
        seats = ((table, seated) for table in tables for seated in table.players)
        mine = ((t, s) for t, s in seats if self.player and s.player_id == self.player.pk)
        return next(mine, (tables[0] if tables else None, None))

    @property
    def name(self) -> str:
        return str(self.player or self.entrant)

    @property
    def is_squad(self) -> bool:
        return self.match is not None and self.match.round.usual_boards > 1

    @property
    def at(self) -> str:
        """The table's number; or all of a squad's, for one who has no seat at any."""
        if not self.table or not (number := self.table.number):
            return ""
        last = number + self.table.match.round.boards - 1
        return f"{number}–{last}" if self.is_squad and not self.seat else str(number)

    @property
    def chairs(self) -> list[Chair]:
        """Their own first, then their partner's. Seats go round in the direction of play."""
        if not (table := self.table):
            return []
        us, players = self.side_in(table.match.meeting), table.players
        ours = [player for player in players if player.side == us]
        if not ours or len(players) != 2 * len(ours) or (self.is_squad and not self.seat):
            near, far = table.names[us - 1], table.names[2 - us]
            return [Chair("near", near, None, "ours"), Chair("far", far, None, "rival")]
        clockwise = self.snapshot.tournament.rules.get("direction") == "clockwise"
        places = ("near", "left", "far", "right") if clockwise else ("near", "right", "far", "left")
        first, step, chairs = self.seat or ours[0], len(places) // len(players), []
        for player in sorted(players, key=lambda each: (each != first, each.side != us)):
            own = "ours" if not self.seat else "me" if player == first else "partner"
            at = places[(player.seat - first.seat) * step % len(places)]
            role = own if player.side == us else "rival"
            chairs.append(Chair(at, player.name, player.seat, role))
        return chairs

    @property
    def squad_score(self) -> SquadScore | None:
        if not (self.is_squad and (match := self.match)):
            return None
        us, verdict = self.side_in(match.meeting), match.meeting.verdict
        sides = tuple(
            (self.snapshot.name(match.meeting.sides[side - 1]), verdict.games_won(side))
            for side in (us, 3 - us)
        )
        missing = missing_tables(match.round, match.table, verdict)
        return SquadScore(self.snapshot.tournament.pk, match.round.number, sides, missing)

    @cached_property
    def _rows(self) -> list[tuple[Standing, Row]]:
        """The latest stage first."""
        me = self.entrant.pk
        return [(each, each.rows[me]) for each in self.snapshot.standings if me in each.rows]

    @cached_property
    def place(self) -> Place | None:
        """None until someone has a result, since all would be first; and while it is undecided."""
        snapshot = self.snapshot
        for standing, row in self._rows[:1]:
            if row.decided and standing.has_results:
                stage, among = standing.stage, standing.group_sizes[row.group]
                group = group_label(row.group) if stage.plan.groups > 1 else ""
                rise = snapshot.moves_in(stage).get(row.entrant, 0)
                passing = who_passes(snapshot, stage)
                return Place(snapshot.tournament.pk, row.place, among, group, rise, passing)
        return None

    @property
    def reason(self) -> str:
        return say_reason(self._rows[0][1].reason) if self.place else ""

    @property
    def needs(self) -> str:
        snapshot = self.snapshot
        first = snapshot.after(snapshot.current) is None and not snapshot.current.plan.advance
        if snapshot.tournament.finished or not (first or snapshot.current.plan.advance):
            return ""
        outlook = snapshot.outlooks.of(self.entrant.pk)
        return say_outlook(outlook, for_first_place=first) if outlook else ""

    @property
    def chart(self) -> Chart | None:
        by_round = self.snapshot.places_by_round
        places = [each[self.entrant.pk] for each in by_round.values() if self.entrant.pk in each]
        if len(places) < 2:
            return None
        first, last = (_("Round %(number)d") % {"number": pick(by_round)} for pick in (min, max))
        levels = (1, max(*places, 2))
        title = _("Place after each round")
        return line_chart(title, [("", places)], (first, last), include=levels, downwards=True)

    def ledgers(self) -> list[Ledger]:
        """Each stage's figures, round by round."""
        ledgers: list[Ledger] = []
        for standing, row in self._rows:
            chosen = [*self.snapshot.criteria(standing.stage), "points_for", "points_against"]
            columns = tuple(name for name in dict.fromkeys(chosen) if name in RECORD_CRITERIA)
            lines = tuple(
                (number, label, tuple(figure(name, getattr(tally, name)) for name in columns))
                for number, label, tally in self._lines(standing, row)
            )
            if lines:
                totals = tuple(figure(name, row.value(name)) for name in columns)
                ledgers.append(Ledger(standing.stage.number, columns, lines, totals))
        return ledgers

    def _lines(self, standing: Standing, row: Row) -> Iterator[tuple[object, str, Tally]]:
        rounds = self.snapshot.rounds_of(standing.stage)
        ids = {round.pk for round in rounds}
        matches = {match.round.pk: match for match in self.matches if match.round.pk in ids}
        meetings = tuple(match.meeting for match in matches.values())
        own = replace(self.snapshot.facts(standing.stage), meetings=meetings)
        adjusted = standing.adjusted.get(row.entrant, {})
        # A round after they left, or against one annulled, counts for that figure alone.
        lines = {ordinal: (_("no match"), Tally()) for ordinal in adjusted}
        for source, tally in ledger(own, row.entrant):
            tally.buchholz = buchholz(tally, standing.wins)
            if isinstance(source, Meeting):
                match = matches[rounds[source.round - 1].pk]
                lines[source.round] = (
                    " · ".join([self.rivals_in(match), *self._taken(match)]),
                    tally,
                )
            else:
                lines[source.round] = pause_label(source.kind), tally
        for ordinal, (label, tally) in sorted(lines.items()):
            tally.buchholz_adjusted = adjusted.get(ordinal, 0)
            yield rounds[ordinal - 1].number, label, tally
        if taken := -row.tally.penalty:
            yield "", _("Penalty"), Tally(points_for=taken, effectiveness=taken, difference=taken)

    def _taken(self, match: MatchSnapshot) -> Iterator[str]:
        """The sanctions that are already in a match's figures."""
        if not any(game.sheet for game in match.meeting.verdict.games):
            return
        rotating = len(match.meeting.sides[0]) > 1
        for game in self.played[match.id].games:
            for penalty, brings in self.snapshot.fouls_by_game.get(game.id, ()):
                is_theirs = penalty.entrant_id == self.entrant.pk
                if penalty.points and not game.absent and (is_theirs or not rotating):
                    yield _("Sanction on %(name)s: %(given)s") % {
                        "name": self.snapshot.name([penalty.entrant_id]),
                        "given": say_given(penalty, brings),
                    }

    @property
    def games_key(self) -> Hashable:
        """The same for as long as `games` is."""
        matches = tuple((m.id, m.table, self.played[m.id].version) for m in self.matches)
        # Partners who sat in every game see the same.
        sides = (self.played[m.id].sides[self.side_in(m.meeting) - 1] for m in self.matches)
        name = self.player.name if self.player else ""
        missed = name if any(side.played_without(name) for side in sides) else ""
        return self.snapshot.tournament.layout, self.entrant.pk, missed, matches

    @property
    def games(self) -> list[Played]:
        """The latest first."""
        games = ((m, game) for m in reversed(self.matches) for game in self.played[m.id].games)
        return [self._played(match, game) for match, game in islice(games, GAMES_SHOWN)]

    def _played(self, match: MatchSnapshot, game: GameSnapshot) -> Played:
        us = self.side_in(match.meeting) - 1
        hands = zip(game.hands, running_totals(game.hands, len(game.totals))[1:], strict=True)
        seats = self.played[match.id].sides[us].seats
        sat = tuple(name for its_game, _away, name in seats if its_game == game.id)
        verdict = match.meeting.verdict_for(self.entrant.pk)
        counted = verdict.sanctioned(game.board, game.number) if game.finished else None
        result, both_lose = counted or game, bool(counted and counted.both_lose)
        return Played(
            game.id,
            match.label_of(game.board, game.number),
            self.rivals_in(match, game.id),
            game.finished,
            reported=game.reported,
            won=result.winner == us + 1,
            lost=result.winner != us + 1 and bool(result.winner or game.absent or both_lose),
            forfeit=bool(game.absent),
            pollona=result.pollona,
            corrected=game.corrected,
            totals=(result.totals[us], result.totals[1 - us]),
            hands=tuple(
                ()
                if hand.breaks_run
                else tuple((hand.points[at], totals[at]) for at in (us, 1 - us))
                for hand, totals in hands
            ),
            others=sat if self.player and self.player.name not in sat and not game.absent else (),
            rulings=rulings(self.snapshot, match, game.id, us + 1),
        )


def round_title(snapshot: PublicSnapshot, round: Round) -> str:
    """With the number of rounds, where the first stage has a known length."""
    stage, title = snapshot.stage_of(round), _("Round %(number)d") % {"number": round.number}
    if round.play_off_id:
        return " · ".join((title, _("Play-off")))
    entrants = len(snapshot.facts(stage).entrants)
    is_known = stage.number == 1 and entrants > 1 and not stage.format.is_bracket
    if not is_known or (count := stage.format.length(stage.plan, entrants)) < round.number:
        return title
    return _("Round %(number)d of %(count)d") % {"number": round.number, "count": count}
