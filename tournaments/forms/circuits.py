"""A circuit: its points, and which of the club's tournaments count."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number, tick
from scoring.forms.rules import whole_numbers
from tournaments.forms.fields import HundredthsField, text
from tournaments.models import Circuit
from tournaments.services.club.circuits import MAX_EVENTS, MAX_POINTS, MAX_WEIGHT

# Beside its own, so many of the club's latest tournaments are offered.
OFFERED = 60


class CircuitForm(forms.Form):
    name = text(_("Name"), required=True)
    place_points = text(
        _("Points for places"),
        3000,
        required=True,
        help_text=_("For first, second and so on. For example: 10, 6, 4, 2"),
    )
    best = number(
        _("How many of a player's results count"),
        least=1,
        most=MAX_EVENTS,
        help_text=_("Their best. Empty: all of them."),
    )

    def __init__(self, data: Any, circuit: Circuit) -> None:
        points = ", ".join(map(str, circuit.place_points or ()))
        super().__init__(data, initial=vars(circuit) | {"place_points": points})
        weights = dict(circuit.events.values_list("tournament", "hundredths"))
        events = enumerate(circuit.club.tournaments.select_related("league"))
        self.offered = [event for at, event in events if at < OFFERED or event.pk in weights]
        for event in self.offered:
            self.fields[f"in_{event.pk}"] = tick(event.full_name, initial=event.pk in weights)
            weight = HundredthsField(
                _("Weight"), MAX_WEIGHT, empty=None, initial=weights.get(event.pk, 100)
            )
            self.fields[f"weight_{event.pk}"] = weight

    @property
    def events(self) -> list[tuple[object, forms.BoundField, forms.BoundField]]:
        return [(each, self[f"in_{each.pk}"], self[f"weight_{each.pk}"]) for each in self.offered]

    def clean_place_points(self) -> list[int]:
        return whole_numbers(self.cleaned_data["place_points"], MAX_POINTS)

    def clean(self) -> None:
        values, events = self.cleaned_data, {}
        for event in self.offered:
            box = f"weight_{event.pk}"
            chosen, weight = values.pop(f"in_{event.pk}"), values.pop(box, None)
            if chosen and weight == 0:
                self.add_error(
                    box, _("A weight is more than 0, and at most %(most)d.") % {"most": MAX_WEIGHT}
                )
            elif not chosen and box in self.changed_data:
                self.add_error(box, _("Tick this tournament, or leave its weight as it was."))
            elif chosen:
                events[event.pk] = weight or 100
        values["events"] = events
