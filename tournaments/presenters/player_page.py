"""One player's view of a tournament: where they sit, where they stand, and how they got there."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property
from itertools import accumulate, islice
from typing import NamedTuple

from django.utils.translation import gettext as _

from scoring.models import Player
from scoring.presenters.charts import Chart, line_chart
from tournaments.engine.facts import Meeting
from tournaments.engine.schedule import RoundPhase
from tournaments.engine.standings import Row
from tournaments.engine.tally import Tally, buchholz, ledger
from tournaments.engine.tiebreaks import RECORD_CRITERIA
from tournaments.models import Entrant, Round
from tournaments.queries.played import GameSnapshot, PlayedMatch
from tournaments.queries.public_snapshot import PublicSnapshot, Standing
from tournaments.queries.schedule import owed, round_on_show
from tournaments.queries.seats import Board, Seated
from tournaments.queries.snapshot import MatchSnapshot
from tournaments.wording import FIGURES, figure, pause_label, say_reason
from tournaments.wording.criteria import Words
from tournaments.wording.outlook import say_outlook

GAMES_SHOWN = 60


class Played(NamedTuple):
    """A game as one side sees it."""

    id: str
    label: str
    rivals: str
    finished: bool
    won: bool
    lost: bool
    forfeit: bool
    pollona: bool
    corrected: bool
    # Theirs first.
    totals: tuple[int, int]
    # Each hand's points and running totals, theirs first.
    hands: tuple[tuple[tuple[int, int], ...], ...]
    # Who sat for their side, if this player did not.
    others: tuple[str, ...]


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
        on_show = round_on_show(snapshot)
        now = [match for match in to_play if match.round == on_show]
        self.match = next(iter(now or to_play), None)
        self.round = self.match.round if self.match else next(reversed(snapshot.rounds), None)
        self.table, self.seat = self._sitting()
        self.record = (snapshot.tournament.club_id, player.pk) if player else None

    def side_in(self, meeting: Meeting) -> int:
        return 1 if self.entrant.pk in meeting.sides[0] else 2

    def rivals_in(self, match: MatchSnapshot, game: str = "") -> str:
        return self.played[match.id].sides[2 - self.side_in(match.meeting)].name(game)

    @property
    def pause(self) -> str:
        pauses = dict(self.snapshot.pauses[self.round.pk]) if self.round else {}
        return pause_label(pauses[self.entrant.pk]) if self.entrant.pk in pauses else ""

    @property
    def waits_for(self) -> Round | None:
        """An earlier round that others are still playing."""
        ahead = self.match and self.snapshot.phases[self.match.round] == RoundPhase.AHEAD
        return self.snapshot.in_play if ahead else None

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
        slots = stage.format.slots(facts)
        return not any(me in slot.sides and slot.winner is None for slot in slots)

    def _sitting(self) -> tuple[Board | None, Seated | None]:
        tables = self.snapshot.boards_of(self.match) if self.match else []
        seats = ((table, seated) for table in tables for seated in table.players)
        mine = ((t, s) for t, s in seats if self.player and s.player_id == self.player.pk)
        return next(mine, (tables[0] if tables else None, None))

    @property
    def partner(self) -> str:
        table, me = self.table, self.seat
        mates = (p.name for p in (table.players if table else ()) if me and p.side == me.side)
        return next((name for name in mates if me and name != me.name), "")

    @property
    def rivals(self) -> str:
        if not self.table:
            return ""
        name, players = self.table.sides[2 - self.side_in(self.table.match.meeting)]
        names = " / ".join(player.name for player in players)
        return f"{name} ({names})" if name and names else name or names

    @cached_property
    def _rows(self) -> list[tuple[Standing, Row]]:
        """The latest stage first."""
        me = self.entrant.pk
        return [(each, each.rows[me]) for each in self.snapshot.standings if me in each.rows]

    @cached_property
    def place(self) -> dict[str, object] | None:
        """None until someone has a result, since all would be first; and while it is undecided."""
        for standing, row in self._rows[:1]:
            if row.decided and standing.has_results:
                among = standing.group_sizes[row.group]
                return {"number": row.place, "of": among, "reason": say_reason(row.reason)}
        return None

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
        for source, tally in ledger(own, row.entrant):
            tally.buchholz = buchholz(tally, standing.wins)
            round = rounds[source.round - 1]
            if isinstance(source, Meeting):
                yield round.number, self.rivals_in(matches[round.pk]), tally
            else:
                yield round.number, pause_label(source.kind), tally
        if taken := -row.tally.penalty:
            yield "", _("Penalty"), Tally(points_for=taken, effectiveness=taken, difference=taken)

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
        points = ([each[side] for each in game.hands] for side in (us, 1 - us))
        columns = (zip(column, accumulate(column), strict=True) for column in points)
        seats = self.played[match.id].sides[us].seats
        sat = tuple(name for its_game, _away, name in seats if its_game == game.id)
        return Played(
            game.id,
            match.label_of(game.board, game.number),
            self.rivals_in(match, game.id),
            game.finished,
            won=game.winner == us + 1,
            lost=game.winner != us + 1 and bool(game.winner or game.absent),
            forfeit=bool(game.absent),
            pollona=game.pollona,
            corrected=game.corrected,
            totals=(game.totals[us], game.totals[1 - us]),
            hands=tuple(zip(*columns, strict=True)),
            others=sat if self.player and self.player.name not in sat and not game.absent else (),
        )
