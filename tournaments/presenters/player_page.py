"""One player's view of a tournament: where they sit, where they stand, and how they got there."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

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
from tournaments.queries.public_snapshot import SharedBook
from tournaments.queries.schedule import round_on_show
from tournaments.queries.seats import Seated, Table, tables_in
from tournaments.queries.sides import sides_of
from tournaments.queries.snapshot import Book, Bout
from tournaments.wording import FIGURES, figure, game_label, pause_label, say_reason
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


class Personal:
    def __init__(self, book: SharedBook, entrant: Entrant, player: Player | None) -> None:
        self.book, self.entrant, self.player = book, entrant, player
        self.bouts = [bout for bout in book.bouts if entrant.pk in bout.meeting.entrants]
        self.on_show = round_on_show(book)
        unplayed = [bout for bout in self.bouts if bout.meeting.playable]
        self.owed = [bout for bout in unplayed if book.phases[bout.round] == RoundPhase.OWING]
        to_play = [bout for bout in unplayed if bout not in self.owed]
        now = [bout for bout in to_play if bout.round == self.on_show]
        self.bout = next(iter(now or to_play), None)
        self.sides = sides_of(book.tournament, (bout.id for bout in self.bouts))
        self.round: Round | None = book.rounds[-1] if book.rounds else None
        if self.bout:
            self.round = self.bout.round

    def side_in(self, meeting: Meeting) -> int:
        return 1 if self.entrant.pk in meeting.sides[0] else 2

    def rivals_in(self, bout: Bout, game: str = "") -> str:
        return self.sides[bout.id][2 - self.side_in(bout.meeting)].name(game)

    @property
    def pause(self) -> str:
        pauses = dict(self.book.pauses[self.round.pk]) if self.round else {}
        return pause_label(pauses[self.entrant.pk]) if self.entrant.pk in pauses else ""

    @property
    def waits_for(self) -> Round | None:
        """An earlier round that others are still playing."""
        ahead = self.bout and self.book.phases[self.bout.round] == RoundPhase.AHEAD
        return self.book.in_play if ahead else None

    @property
    def is_out(self) -> bool:
        """No round to come can have a match for them."""
        stage, me = self.book.current, self.entrant.pk
        facts = self.book.facts(stage)
        if not stage.started or None in (*facts.groups[0], *facts.others):
            return False
        if me not in (*facts.entrants, *facts.others):
            return True
        if not stage.format.is_bracket or self.book.after(stage):
            return False
        slots = stage.format.slots(facts)
        return not any(me in slot.sides and slot.winner is None for slot in slots)

    @cached_property
    def _sitting(self) -> tuple[Table | None, Seated | None]:
        tables = tables_in(self.book, self.bout.round, self.bout) if self.bout else []
        seats = ((table, seated) for table in tables for seated in table.players)
        mine = ((t, s) for t, s in seats if self.player and s.player_id == self.player.pk)
        return next(mine, (tables[0] if tables else None, None))

    @property
    def table(self) -> Table | None:
        return self._sitting[0]

    @property
    def seat(self) -> Seated | None:
        return self._sitting[1]

    @property
    def partner(self) -> str:
        table, me = self._sitting
        mates = (p.name for p in (table.players if table else ()) if me and p.side == me.side)
        return next((name for name in mates if me and name != me.name), "")

    @property
    def rivals(self) -> str:
        if not self.table:
            return ""
        name, players = self.table.sides[2 - self.side_in(self.table.bout.meeting)]
        names = " / ".join(player.name for player in players)
        return f"{name} ({names})" if name and names else name or names

    @cached_property
    def _standing(self) -> tuple[Stage, Row] | None:
        return next(iter(self._rows), None)

    @cached_property
    def _rows(self) -> list[tuple[Stage, Row]]:
        """The latest stage first."""
        stages = reversed(self.book.begun_stages)
        rows = ((stage, row) for stage in stages for row in self.book.table(stage))
        return [(stage, row) for stage, row in rows if row.entrant == self.entrant.pk]

    @property
    def place(self) -> dict[str, object] | None:
        """None until someone has a result, since all would be first."""
        if not self._standing or not self.book.facts(self._standing[0]).counted:
            return None
        stage, row = self._standing
        if not row.decided:
            return None
        among = sum(other.group == row.group for other in self.book.table(stage))
        return {"number": row.place, "of": among, "reason": say_reason(row.reason)}

    @property
    def needs(self) -> str:
        book = self.book
        first = book.after(book.current) is None and not book.current.plan.advance
        if book.tournament.finished or not (first or book.current.plan.advance):
            return ""
        outlook = book.outlooks.of(self.entrant.pk)
        return say_outlook(outlook, for_first_place=first) if outlook else ""

    @property
    def chart(self) -> Chart | None:
        by_round = self.book.places_by_round
        places = [each[self.entrant.pk] for each in by_round.values() if self.entrant.pk in each]
        if len(places) < 2:
            return None
        first, last = (_("Round %(number)d") % {"number": pick(by_round)} for pick in (min, max))
        levels = (1, max(*places, 2))
        title = _("Place after each round")
        return line_chart(title, [("", places)], (first, last), include=levels, downwards=True)

    @property
    def ledgers(self) -> list[dict[str, object]]:
        return [found for stage, row in self._rows if (found := _ledger(self, stage, row))]

    @property
    def games(self) -> list[Played]:
        """The latest first."""
        bouts = {bout.id: bout for bout in self.bouts}
        links = MatchGame.objects.filter(match__in=bouts, game__started=True)
        links = links.select_related("game").order_by("-match__round__number", "board", "-number")
        hands = Prefetch("game__hands", Hand.objects.defer("entry"))
        return [
            self._played(link, bouts[link.match_id])
            for link in links.prefetch_related(hands)[:GAMES_SHOWN]
        ]

    def _played(self, link: MatchGame, bout: Bout) -> Played:
        game, us = link.game, self.side_in(bout.meeting) - 1
        ours, theirs = (
            [hand.award["points"][s] for hand in game.hands.all()] for s in (us, 1 - us)
        )
        return Played(
            game,
            game_label(bout.round, bout.table, bout.meeting.key, link.board, link.number),
            self.rivals_in(bout, game.pk),
            (game.totals[us], game.totals[1 - us]),
            game.winner == us + 1,
            list(zip(ours, accumulate(ours), theirs, accumulate(theirs), strict=True)),
        )


def _ledger(me: Personal, stage: Stage, row: Row) -> dict[str, object] | None:
    """The stage's figures, round by round."""
    book: Book = me.book
    chosen = book.criteria(stage)
    columns = [
        name
        for name in dict.fromkeys([*chosen, "points_for", "points_against"])
        if name in RECORD_CRITERIA
    ]
    lines = [
        (number, label, [figure(name, getattr(tally, name)) for name in columns])
        for number, label, tally in _lines(me, stage, row)
    ]
    if not lines:
        return None
    return {
        "stage": stage.number,
        "headings": [FIGURES[name] for name in columns],
        "lines": lines,
        "totals": [figure(name, row.value(name)) for name in columns],
    }


def _lines(me: Personal, stage: Stage, row: Row) -> Iterator[tuple[object, str, Tally]]:
    book = me.book
    wins = {other.entrant: other.tally.wins for other in book.table(stage)}
    numbers = [r.number for r in book.rounds if r.stage_id == stage.pk and not r.play_off_id]
    in_stage = (b for b in me.bouts if b.round.stage_id == stage.pk and not b.round.play_off_id)
    rivals = {bout.meeting.round: me.rivals_in(bout) for bout in in_stage}
    for source, tally in ledger(book.facts(stage), row.entrant):
        tally.buchholz = sum(wins.get(opponent, 0) for opponent in tally.opponents)
        label = rivals[source.round] if isinstance(source, Meeting) else pause_label(source.kind)
        yield numbers[source.round - 1], label, tally
    if taken := -row.tally.penalty:
        yield "", _("Penalty"), Tally(points_for=taken, effectiveness=taken, difference=taken)
