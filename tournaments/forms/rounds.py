"""Forms for running rounds: drawing, rearranging, dating and timing them, and settling ties."""

import datetime
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any

from django import forms
from django.utils import formats
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import MAX_NUMBER, number, tick
from tournaments.forms.entrants import EntrantField
from tournaments.forms.fields import MayVoid, day_field, match_length, reason_field
from tournaments.models import Entrant, Round, Tournament
from tournaments.queries.drafts import Draft
from tournaments.queries.finding import Finder
from tournaments.queries.qualifiers import standing_settlements
from tournaments.queries.snapshot import Snapshot
from tournaments.services.play.rounds import Manual
from tournaments.wording.labels import listed


class PublishForm(forms.Form):
    round = forms.IntegerField(min_value=1, max_value=MAX_NUMBER)
    seen = forms.CharField()
    target = number(_("Points to win a game"), least=1)
    best_of = match_length(_("Each match"))

    def clean(self) -> None:
        self.cleaned_data["number"] = self.cleaned_data.pop("round", None)


class ReasonForm(forms.Form):
    reason = reason_field()


class SwapForm(MayVoid):
    def __init__(self, data: Any, snapshot: Snapshot) -> None:
        super().__init__(data)
        finder = Finder(snapshot)
        self.fields["first"] = EntrantField(finder, gettext("This entrant"))
        self.fields["second"] = EntrantField(finder, gettext("Changes places with"))


class AddTableForm(forms.Form):
    """A box for each seat, filled with the last to have been entered."""

    def __init__(self, data: Any, snapshot: Snapshot, unseated: Sequence[Entrant]) -> None:
        super().__init__(data)
        finder, seats = Finder(snapshot), 2 * snapshot.current.format.side_size
        for seat, entrant in zip_longest(range(seats), unseated[-seats:]):
            label = gettext("Side %(number)s") % {"number": 1 + 2 * seat // seats}
            self.fields[f"seat_{seat}"] = EntrantField(finder, label, entrant)

    def clean(self) -> dict[str, Any]:
        seated = tuple(self.cleaned_data.values())
        return {"sides": [seated[: len(seated) // 2], seated[len(seated) // 2 :]]}


class LengthForm(forms.Form):
    rounds = number(_("Rounds"), required=True, least=1)


class ByHandForm(forms.Form):
    """A box for each seat and each bye, taking an entrant's name or its number."""

    round = forms.IntegerField(min_value=1, max_value=MAX_NUMBER)
    # The round that was pointed at, and that sending it again confirms.
    confirmed = forms.CharField(required=False)

    SPARE_BYES = 2

    def __init__(self, data: Any, snapshot: Snapshot, draft: Draft) -> None:
        super().__init__(data)
        self.finder, self.entrants = Finder(snapshot), snapshot.entrants
        self.seats = 2 * draft.stage.format.side_size
        drawn = [e for pairing in draft.draw.pairings for side in pairing.sides for e in side]
        resting = [entrant for entrant, _kind in draft.draw.rests]
        self.tables = len(draft.facts.entrants) // self.seats
        self.byes = len(resting) + self.SPARE_BYES
        for index in range(self.tables * self.seats):
            table, seat = divmod(index, self.seats)
            label = _("Table %(table)d, side %(side)d")
            where = {"table": table + 1, "side": 1 + 2 * seat // self.seats}
            self._add_box(f"seat_{index}", label % where, drawn[index : index + 1])
        for index in range(self.byes):
            self._add_box(f"bye_{index}", _("Rests"), resting[index : index + 1])

    def _add_box(self, name: str, label: Any, drawn: Sequence[str]) -> None:
        entrant = self.entrants[drawn[0]] if drawn else None
        self.fields[name] = EntrantField(self.finder, label, entrant, required=False)

    def table_boxes(self) -> list[list[forms.BoundField]]:
        return [
            [self[f"seat_{table * self.seats + seat}"] for seat in range(self.seats)]
            for table in range(self.tables)
        ]

    def bye_boxes(self) -> list[forms.BoundField]:
        return [self[f"bye_{index}"] for index in range(self.byes)]

    def clean(self) -> None:
        for boxes in self.table_boxes():
            empty = [box.name for box in boxes if self.cleaned_data.get(box.name) == ""]
            for name in empty if len(empty) < len(boxes) else ():
                self.add_error(name, _("Fill this seat, or empty the whole table."))

    def manual(self) -> Manual:
        def entrants(boxes: list[forms.BoundField]) -> tuple[str, ...]:
            return tuple(filter(None, (self.cleaned_data[box.name] for box in boxes)))

        half = self.seats // 2
        tables = filter(None, map(entrants, self.table_boxes()))
        return Manual([(t[:half], t[half:]) for t in tables], entrants(self.bye_boxes()))


class DatesForm(forms.Form):
    every = number(
        _("Days between rounds"),
        most=366,
        help_text=_("With this, each round left empty follows the one before it."),
    )

    def __init__(
        self, data: Any, rounds: Sequence[Round], played_on: Mapping[int, Sequence[datetime.date]]
    ) -> None:
        super().__init__(data, initial={f"round_{round.number}": round.date for round in rounds})
        self.numbers = [round.number for round in rounds]
        for n in self.numbers:
            label, now = _("Round %(number)d") % {"number": n}, ""
            if days := [formats.date_format(day) for day in played_on.get(n, ())]:
                now = gettext("Its games now count on %(days)s.") % {"days": listed(days)}
            self.fields[f"round_{n}"] = day_field(label, required=False, help_text=now)

    def clean(self) -> dict[str, Any]:
        dates: dict[int, datetime.date | None] = {}
        every = self.cleaned_data.get("every")
        for n in self.numbers:
            dates[n] = self.cleaned_data.get(f"round_{n}")
            if not dates[n] and every is not None and (last := dates.get(n - 1)):
                dates[n] = last + datetime.timedelta(days=every)
        return {"dates": dates}


class UnsettleForm(ReasonForm, MayVoid):
    settlement = forms.TypedChoiceField(label=_("The order"), coerce=int, widget=forms.RadioSelect)

    def __init__(self, data: Any, snapshot: Snapshot) -> None:
        super().__init__(data)
        self.choices = [
            (
                each.pk,
                f"{each.get_method_display()}: "
                + " › ".join(snapshot.name([entrant]) for entrant in each.entrants),
            )
            for each in standing_settlements(snapshot)
        ]
        self.fields["settlement"].choices = self.choices  # type: ignore[attr-defined]
        self.initial = {"settlement": self.choices[-1][0] if self.choices else None}


class StartClockForm(forms.Form):
    minutes = number(_("Minutes"), required=True)
    one_more_hand = tick(_("One more hand after time is up"))

    def __init__(self, data: Any, tournament: Tournament, **options: Any) -> None:
        super().__init__(data, **options)
        if tournament.warning_minutes and not tournament.round_minutes:
            box, only = self.fields["minutes"], _("Empty: only the warning, at %(minutes)d.")
            box.required, box.help_text = False, only % {"minutes": tournament.warning_minutes}
