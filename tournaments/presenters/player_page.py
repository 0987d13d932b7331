"""One player's view of a tournament: where they sit, where they stand, and how they got there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Prefetch
from django.utils.translation import gettext as _

from scoring.models import Game, Hand, Player
from scoring.presenters.charts import Chart, line_chart
from tournaments.engine.facts import Meeting
from tournaments.engine.schedule import RoundPhase
from tournaments.engine.standings import Row
from tournaments.engine.tally import Tally, ledger
from tournaments.engine.tiebreaks import RECORD_CRITERIA
from tournaments.models import Entrant, MatchGame, Round, Stage
from tournaments.queries.public_snapshot import PublicSnapshot
from tournaments.queries.schedule import owed, round_on_show
from tournaments.queries.seats import Board, Seated, tables_in
from tournaments.queries.sides import sides_of
from tournaments.queries.snapshot import MatchSnapshot
from tournaments.wording import FIGURES, figure, pause_label, say_reason
from tournaments.wording.criteria import Words
from tournaments.wording.outlook import say_outlook

GAMES_SHOWN = 60


@dataclass(frozen=True)
class Played:
    game: Game
    label: str
    rivals: str
    # Theirs first.
    totals: tuple[int, int]
    won: bool
    # Each hand's points and running totals, theirs first.
    hands: list[tuple[int, int, int, int]]
    # Who sat for their side, if this player did not.
    others: list[str]


class Ledger(NamedTuple):
    stage: int
    headings: list[Words]
    lines: list[tuple[object, str, list[str]]]
    totals: list[str]


class PlayerPage:
    def __init__(self, snapshot: PublicSnapshot, entrant: Entrant, player: Player | None) -> None:
        self.snapshot, self.entrant, self.player = snapshot, entrant, player
        self.matches = snapshot.matches_of(entrant.pk)
        self.sides = sides_of(snapshot.tournament, (match.id for match in self.matches))
        self.owed = [match for match in owed(snapshot) if match in self.matches]
        to_play = [each for each in self.matches if each.meeting.playable and each not in self.owed]
        on_show = round_on_show(snapshot)
        now = [match for match in to_play if match.round == on_show]
        self.match = next(iter(now or to_play), None)
        self.round = self.match.round if self.match else next(reversed(snapshot.rounds), None)
        self.table, self.seat = self._sitting()

    def side_in(self, meeting: Meeting) -> int:
        return 1 if self.entrant.pk in meeting.sides[0] else 2

    def rivals_in(self, match: MatchSnapshot, game: str = "") -> str:
        return self.sides[match.id][2 - self.side_in(match.meeting)].name(game)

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
        tables = tables_in(self.snapshot, self.match.round, self.match) if self.match else []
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
    def _rows(self) -> list[tuple[Stage, Row]]:
        """The latest stage first."""
        stages = reversed(self.snapshot.begun_stages)
        rows = ((stage, row) for stage in stages for row in self.snapshot.table(stage))
        return [(stage, row) for stage, row in rows if row.entrant == self.entrant.pk]

    @property
    def place(self) -> dict[str, object] | None:
        """None until someone has a result, since all would be first; and while it is undecided."""
        for stage, row in self._rows[:1]:
            if row.decided and self.snapshot.facts(stage).counted:
                among = sum(other.group == row.group for other in self.snapshot.table(stage))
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
        for stage, row in self._rows:
            chosen = [*self.snapshot.criteria(stage), "points_for", "points_against"]
            columns = [name for name in dict.fromkeys(chosen) if name in RECORD_CRITERIA]
            lines = [
                (number, label, [figure(name, getattr(tally, name)) for name in columns])
                for number, label, tally in self._lines(stage, row)
            ]
            if lines:
                headings = [FIGURES[name] for name in columns]
                totals = [figure(name, row.value(name)) for name in columns]
                ledgers.append(Ledger(stage.number, headings, lines, totals))
        return ledgers

    def _lines(self, stage: Stage, row: Row) -> Iterator[tuple[object, str, Tally]]:
        wins = {other.entrant: other.tally.wins for other in self.snapshot.table(stage)}
        rounds = self.snapshot.rounds_of(stage)
        rivals = {match.round: self.rivals_in(match) for match in self.matches}
        for source, tally in ledger(self.snapshot.facts(stage), row.entrant):
            tally.buchholz = sum(wins.get(opponent, 0) for opponent in tally.opponents)
            round = rounds[source.round - 1]
            label = rivals[round] if isinstance(source, Meeting) else pause_label(source.kind)
            yield round.number, label, tally
        if taken := -row.tally.penalty:
            yield "", _("Penalty"), Tally(points_for=taken, effectiveness=taken, difference=taken)

    @property
    def games(self) -> list[Played]:
        """The latest first."""
        matches, played = {match.id: match for match in self.matches}, []
        links = MatchGame.objects.filter(match__in=matches, game__started=True)
        links = links.select_related("game").order_by("-match__round__number", "board", "-number")
        hands = Prefetch("game__hands", Hand.objects.defer("entry"))
        for link in links.prefetch_related(hands)[:GAMES_SHOWN]:
            game, match = link.game, matches[link.match_id]
            us = self.side_in(match.meeting) - 1
            points = [hand.award["points"] for hand in game.hands.all()]
            ours, theirs = ([each[side] for each in points] for side in (us, 1 - us))
            rows = list(zip(ours, accumulate(ours), theirs, accumulate(theirs), strict=True))
            label, rivals = match.label_of(link.board, link.number), self.rivals_in(match, game.pk)
            totals = game.totals[us], game.totals[1 - us]
            sat = [name for key, _away, name in self.sides[match.id][us].seats if key == game.pk]
            others = sat if self.player and self.player.name not in sat and not game.absent else []
            played.append(Played(game, label, rivals, totals, game.winner == us + 1, rows, others))
        return played
