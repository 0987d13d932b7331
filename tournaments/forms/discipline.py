"""The part of the settings form that says what referees give."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.engine.rules import MAX_TARGET
from scoring.forms.fields import number
from tournaments.engine.discipline import MAX_FOULS, MAX_SANCTIONS, Discipline
from tournaments.forms.fields import text


class DisciplineForm(forms.Form):
    sanctions = text(
        _("Sanctions that a referee can tap, in points"), help_text=_("For example: 40, 80")
    )
    card_at = number(
        _("The sanction that brings a card"),
        least=1,
        most=MAX_TARGET,
        help_text=_(
            "This many points or more bring the next card: yellow, red, black. Empty: no cards."
        ),
    )
    expel_at = number(
        _("The foul that expels"),
        least=1,
        most=MAX_FOULS,
        help_text=_("2 is the second. Warnings count too. Empty: none does."),
    )

    def clean_sanctions(self) -> tuple[int, ...]:
        box = number("", least=1, most=MAX_TARGET)
        typed = re.findall(r"[^\s,;]+", self.cleaned_data["sanctions"])
        if len(amounts := {box.clean(each) for each in typed}) > MAX_SANCTIONS:
            raise forms.ValidationError(_("At most %(most)d.") % {"most": MAX_SANCTIONS})
        return tuple(sorted(amounts))

    def discipline(self) -> Discipline:
        return Discipline(**{name: self.cleaned_data[name] for name in DisciplineForm.base_fields})


def discipline_values(discipline: Discipline) -> dict[str, Any]:
    return vars(discipline) | {"sanctions": ", ".join(map(str, discipline.sanctions))}
