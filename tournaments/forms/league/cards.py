"""A match's card, as a captain or the secretary fills it in."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.engine.rules import MAX_TARGET
from scoring.errors import Stale
from scoring.forms.fields import number
from scoring.forms.refusals import problem_of
from scoring.models import Player
from scoring.names import MAX_NAME, MAX_NOTE, fold, tidy
from scoring.services.roster import Roster
from tournaments.engine.cards import Card, CardTerms, Line
from tournaments.forms.fields import MayVoid, reason_field, text

WAYS = ("games", "total", "forfeit", "blank")
SIDES = (1, 2)
# A card's own points may pass the target, and no further than this.
MOST_POINTS = 2 * MAX_TARGET


class Column(NamedTuple):
    """One side's boxes for one game."""

    winner: Any
    players: list[forms.BoundField]
    points: forms.BoundField | None


class Row(NamedTuple):
    board: int
    is_singles: bool
    is_deciding: bool
    columns: list[Column]
    errors: list[str]


class CardForm(MayVoid):
    reason = reason_field(gettext_lazy("Reason for the change"))
    seen = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(
        self,
        data: Any,
        way: str,
        terms: CardTerms,
        teams: Sequence[str],
        card: Card,
        squads: Sequence[Sequence[str]],
        *,
        with_points: bool,
        seen: str,
    ) -> None:
        """The `card` to start from has its players' names."""
        super().__init__(data, initial={"seen": seen})
        self.way, self.terms, self.teams, self.has_names = way, terms, teams, False
        self._squads = squads
        self.with_points = with_points or any(line.totals for line in card.lines)
        if way == "total":
            for side, name in enumerate(teams, 1):
                shown = None if card.is_blank or card.absent else card.games_won[side - 1]
                self.fields[f"total_{side}"] = box = number(
                    name, required=True, most=terms.most_games, initial=shown
                )
                box.error_messages["invalid"] = _("Write the games won in figures, such as 5.")
        elif way == "forfeit":
            self.fields["absent"] = forms.ChoiceField(
                label=_("Who did not come?"),
                choices=[("1", teams[0]), ("2", teams[1]), ("12", _("Neither came"))],
                initial="".join(map(str, card.absent)),
                widget=forms.RadioSelect,
            )
        elif way == "games":
            self._add_games(card, squads)

    @property
    def _boards(self) -> range:
        return range(1, self.terms.most_games + 1)

    def _add_games(self, card: Card, squads: Sequence[Sequence[str]]) -> None:
        for side, team in enumerate(self.teams, 1):
            self.fields[f"other_{side}"] = text(_("Another player of %(name)s") % {"name": team})
            lineup = dict(enumerate(card.lineups[side - 1] if card.lineups else ()))
            names = self._names(side, squads[side - 1], lineup)
            self.has_names |= bool(names)
            for board in self._boards:
                seats, of = self.terms.seats(board), {"name": team, "number": board}
                for seat in range(seats.start, seats.stop):
                    self.fields[f"player_{side}_{seat}"] = text(
                        _("Player of %(name)s in game %(number)d") % of,
                        initial=lineup.get(seat),
                        widget=forms.Select(
                            choices=[("", _("Player…")), *zip(names, names, strict=True)]
                        ),
                    )
        for board in self._boards:
            line = card.lines[board - 1] if board <= len(card.lines) else Line()
            none = [(0, _("It was not needed"))] if board > self.terms.games else []
            self.fields[f"winner_{board}"] = forms.TypedChoiceField(
                choices=[*enumerate(self.teams, 1), *none],
                coerce=int,
                empty_value=None,
                required=False,
                initial=line.leader,
                widget=forms.RadioSelect,
            )
            for side, team in enumerate(self.teams if self.with_points else (), 1):
                label = _("Points of %(name)s in game %(number)d") % {"name": team, "number": board}
                box = number(label, most=MOST_POINTS, initial=line.totals and line.totals[side - 1])
                box.widget.attrs["placeholder"] = _("Points")
                self.fields[f"points_{side}_{board}"] = box

    def _names(self, side: int, squad: Sequence[str], lineup: Mapping[int, str]) -> list[str]:
        """The squad; then whoever else is on the card, or was just added to the lists."""
        typed = [
            self.data.get(f"player_{side}_{seat}", "") for seat in range(self.terms.most_seats)
        ]
        others = (tidy(name)[:MAX_NAME] for name in (*lineup.values(), *typed, *self._added(side)))
        return [name for name in dict.fromkeys([*squad, *others]) if name]

    def _added(self, side: int) -> list[str]:
        typed = self.data.getlist(f"other_{side}") if isinstance(self.data, QueryDict) else []
        return list(dict.fromkeys(filter(None, typed)))[-self.terms.most_seats :]

    @property
    def others(self) -> list[tuple[forms.BoundField, list[str], list[str]]]:
        """Each side's box for one more name, the names added through it, and who may be meant."""
        return [(self[f"other_{side}"], self._added(side), self._meant(side)) for side in SIDES]

    def _meant(self, side: int) -> list[str]:
        """Those of the squad whom the name last added may mean."""
        squad = Roster(Player(name=name, key=fold(name)) for name in self._squads[side - 1])
        return [each.name for typed in self._added(side)[-1:] for each in squad.alike(typed)]

    @property
    def totals(self) -> list[forms.BoundField]:
        return [self[f"total_{side}"] for side in SIDES]

    @property
    def rows(self) -> list[Row]:
        rows = []
        for board in self._boards:
            seats, winner, columns = self.terms.seats(board), self[f"winner_{board}"], []
            for side in SIDES:
                players = [self[f"player_{side}_{seat}"] for seat in range(seats.start, seats.stop)]
                points = self[f"points_{side}_{board}"] if self.with_points else None
                columns.append(Column(winner[side - 1], players, points))
            boxes = [winner, *(b for c in columns for b in (*c.players, c.points) if b is not None)]
            errors = [str(error) for box in boxes for error in box.errors]
            is_singles, is_deciding = self.terms.players_in(board) == 1, board > self.terms.games
            rows.append(Row(board, is_singles, is_deciding, columns, errors))
        return rows

    @property
    def not_needed(self) -> Any:
        """The deciding game's third button."""
        return self[f"winner_{self.terms.most_games}"][2]

    def see(self, mark: str) -> None:
        """Once a refusal has said that the card changed, the same form may be sent again."""
        if isinstance(problem_of(self), Stale):
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["seen"] = mark

    def clean(self) -> None:
        for board in self._boards if self.way == "games" and self.with_points else ():
            boxes = [f"points_{side}_{board}" for side in SIDES]
            if len(empty := [box for box in boxes if self.cleaned_data.get(box, 0) is None]) == 1:
                self.add_error(empty[0], _("Fill in both figures, or neither."))

    def card(self) -> Card:
        values = self.cleaned_data
        if self.way == "total":
            return Card(total=(values["total_1"], values["total_2"]))
        if self.way == "forfeit":
            return Card(absent=tuple(map(int, values["absent"])))
        if self.way == "blank":
            return Card()
        lines = []
        for board in self._boards:
            first, second = (values.get(f"points_{side}_{board}") for side in SIDES)
            totals = None if first is None or second is None else (first, second)
            lines.append(Line(values[f"winner_{board}"] or None, totals))
        seats = range(self.terms.most_seats)
        lineups = tuple(tuple(values[f"player_{side}_{seat}"] for seat in seats) for side in SIDES)
        return Card(lines=tuple(lines), lineups=lineups)


class DisputeForm(forms.Form):
    objection = text(gettext_lazy("What is wrong?"), MAX_NOTE, widget=forms.Textarea({"rows": 2}))
