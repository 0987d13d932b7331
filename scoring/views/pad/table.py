"""A game as its pages show it."""

from copy import copy
from dataclasses import dataclass
from functools import cached_property

from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from scoring.digest import digest
from scoring.engine.notes import Note
from scoring.engine.runs import running_totals
from scoring.hosting import host_of
from scoring.models import Change, Game, Seat
from scoring.queries.history import tell
from scoring.queries.lineup import lineup_of
from scoring.queries.pile import kept_as_signed
from scoring.queries.sheet import rules_of, sheet_of, summarize_on
from scoring.services.present_rules import PresentRules, present_rules
from scoring.services.results import undoable
from scoring.wording import describe_rules, say

HISTORY_SHOWN = 50


@dataclass(frozen=True)
class Column:
    side: int
    name: str
    total: int
    needs: int
    opens: bool
    won: bool
    absent: bool


@dataclass(frozen=True)
class Row:
    number: int
    # By side: what it scored in this hand, and its running total.
    cells: list[tuple[int, int]]
    winner: int | None
    reason: str
    # The side that broke a run with it; and whether a later hand did, so that it counts no more.
    broken_by: str = ""
    is_wiped: bool = False


@dataclass(frozen=True)
class Tally:
    name: str
    games: int
    pollonas: int


class Table:
    def __init__(self, game: Game, *, with_held: bool = True) -> None:
        """A result that the host holds shows as if it stood, unless `with_held` is off."""
        self.game = game
        self.rules = rules_of(game)
        host = host_of(game)
        self.occasion = host.occasion(game) if host else None
        self.held = self.occasion.held if self.occasion and with_held else None
        self.sheet = self.held.sheet if self.held else sheet_of(game)
        if self.held:
            self.game = copy(game)
            summarize_on(self.game, self.sheet)
        self.state = self.sheet.state(self.rules)
        self.lineup = lineup_of(game, self.rules, self.occasion.side_names if self.occasion else ())

    def say(self, note: Note) -> str:
        return say(note, sides=self.lineup.sides, seats=self.lineup.seats)

    @property
    def title(self) -> str:
        return " – ".join(self.lineup.sides)

    @property
    def seats(self) -> list[tuple[int, str]]:
        return list(enumerate(self.lineup.seats, 1))

    @property
    def opener(self) -> str:
        """The player who opens next, where that says more than the side does."""
        seat = self.state.opening_seat
        return self.lineup.seats[seat - 1] if seat and self.rules.partners else ""

    @property
    def winner(self) -> str:
        return self.lineup.sides[self.game.winner - 1] if self.game.winner else ""

    @property
    def editable(self) -> bool:
        return not (self.held or (self.game.table_link and self.game.finished))

    @property
    def asks_reason(self) -> bool:
        return bool(self.game.host) and self.game.finished

    @property
    def rules_in_words(self) -> list[str]:
        return describe_rules(self.rules)

    @cached_property
    def columns(self) -> list[Column]:
        game = self.game
        return [
            Column(
                side=side,
                name=name,
                total=game.totals[side - 1],
                needs=self.state.needs[side - 1],
                opens=not game.finished and self.state.opening_side == side,
                won=game.winner == side,
                absent=side in game.absent,
            )
            for side, name in enumerate(self.lineup.sides, 1)
        ]

    @cached_property
    def rows(self) -> list[Row]:
        awards = list(enumerate(self.state.awards, 1))
        totals = running_totals(self.state.awards, self.rules.sides)
        last_break = max((number for number, award in awards if award.breaks_run), default=0)
        return [
            Row(
                number,
                list(zip(award.points, totals[number], strict=True)),
                award.winner,
                self.say(award.reason),
                self.lineup.sides[award.winner - 1] if award.breaks_run and award.winner else "",
                number < last_break,
            )
            for number, award in awards
        ]

    @cached_property
    def tally_of_others(self) -> list[Tally]:
        """The evening's other games between these sides."""
        here = self.game.seats.filter(side=OuterRef("side"), player=OuterRef("player"))
        others = Seat.objects.filter(~Exists(here), game=OuterRef("pk"))
        evening = Game.objects.filter(~Exists(others), sitting=self.game.sitting, finished=True)
        results = list(evening.exclude(pk=self.game.pk).values_list("winner", "pollona"))
        return [
            Tally(name, sum(winner == side for winner, _ in results), results.count((side, True)))
            for side, name in enumerate(self.lineup.sides, 1)
        ]

    @cached_property
    def tally(self) -> list[Tally]:
        """With this game; empty until one is over."""
        tally = [] if self.game.host else list(self.tally_of_others)
        if tally and (side := self.game.winner):
            won = tally[side - 1]
            tally[side - 1] = Tally(won.name, won.games + 1, won.pollonas + self.game.pollona)
        return tally if any(side.games for side in tally) else []

    @cached_property
    def following(self) -> Game | None:
        return Game.objects.filter(follows=self.game).first() if self.game.finished else None

    @cached_property
    def present_rules(self) -> PresentRules | None:
        return present_rules(self.game)

    @cached_property
    def to_undo(self) -> Change | None:
        return undoable(self.game) if self.game.revision and self.editable else None

    @cached_property
    def history(self) -> list[tuple[Change, str]]:
        changes = self.game.changes.select_related("user")[:HISTORY_SHOWN]
        return [(change, told) for change in changes if (told := tell(change))]

    @cached_property
    def signed(self) -> Change | None:
        return kept_as_signed([self.game]).get(self.game.pk)

    @property
    def news(self) -> str:
        """The latest change, in a line."""
        if not self.history or not self.game.revision:
            return ""
        change, told = self.history[0]
        if change.action != "hand-added" or not self.rows:
            return told
        last = self.rows[-1]
        if last.broken_by:
            message = _("Hand %(number)d saved. Run broken by %(side)s: back to 0.")
            return message % {"number": last.number, "side": last.broken_by}
        if last.winner is None:
            return _("Hand %(number)d saved, with no winner.") % {"number": last.number}
        return _("Hand %(number)d saved: %(points)d for %(side)s.") % {
            "number": last.number,
            "points": last.cells[last.winner - 1][0],
            "side": self.lineup.sides[last.winner - 1],
        }

    @property
    def stamp(self) -> str:
        return stamp_of(self.game)


def stamp_of(game: Game) -> str:
    """Changes whenever an open pad has something new to show."""
    followed = game.finished and Game.objects.filter(follows=game).exists()
    return f"{game.revision}:{game.club_id}:{followed}:{digest(game.side_names)}"
