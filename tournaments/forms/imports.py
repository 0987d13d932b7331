"""Bringing a file, and saying what its columns and names mean."""

import datetime
import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.days import day_field
from scoring.forms.fields import number
from scoring.forms.refusals import attempt
from scoring.models import Club, Player
from scoring.names import tidy
from scoring.services.days import check_day
from scoring.sheets.table import MAX_CELL, MAX_COLUMNS
from scoring.sheets.text import read_bytes
from scoring.views.seating_form import RulesForm
from tournaments.importing import columns
from tournaments.importing.columns import Layout
from tournaments.importing.dates import ORDERS
from tournaments.importing.questions import KINDS
from tournaments.importing.reading import Options
from tournaments.importing.worksheets import Choice
from tournaments.models import Import


class FileForm(forms.Form):
    file = forms.FileField(label=_("A CSV or XLSX file"), required=False)
    pasted = forms.CharField(
        label=_("Or paste cells from a spreadsheet, with their header"),
        widget=forms.Textarea({"rows": 4}),
        strip=False,
        required=False,
    )

    def clean(self) -> None:
        sent = self.cleaned_data
        if not self.errors and bool(sent["file"]) == bool(sent["pasted"].strip()):
            raise forms.ValidationError(_("Choose a file or paste cells, but not both."))

    def content(self) -> tuple[str, bytes]:
        if file := self.cleaned_data["file"]:
            return file.name, read_bytes(file)
        return str(_("Pasted cells")), self.cleaned_data["pasted"].encode()


class PreviewForm(RulesForm):
    """How to read a file. Its worksheets, columns and questions have no fields, being its own."""

    date_order = forms.ChoiceField(choices=[(order, order) for order in ORDERS], required=False)
    day = day_field(
        _("Day of the games that have no date"),
        help_text=_("Leave it empty for today."),
        required=False,
    )

    def __init__(self, batch: Import, data: Any) -> None:
        super().__init__(batch.club, data)
        self.roles = columns.ENTRANT_ROLES if batch.tournament else columns.CLUB_ROLES
        # What follows “role” and “header” for each worksheet; nothing for the main one.
        self._endings = [n[4:] for n in self.data if re.fullmatch(r"role(:[0-9]{1,4})?", n)]
        for ending in self._endings:
            self.fields[f"header{ending}"] = number(_("Line of the header (0 for none)"))

    def _sent(self, name: str) -> list[str]:
        return self.data.getlist(name) if self.is_bound else []  # type: ignore[attr-defined]

    def clean_day(self) -> datetime.date | None:
        if day := self.cleaned_data["day"]:
            with attempt(self):
                check_day(day, "day")
        return day

    def options(self) -> Options:
        self.is_valid()
        sent, layouts = getattr(self, "cleaned_data", {}), {}
        for ending in self._endings:
            roles = tuple(
                role if role in self.roles else "" for role in self._sent(f"role{ending}")
            )
            header = sent.get(f"header{ending}", -1) or 0
            layouts[int(ending[1:] or 0)] = Layout(header, roles[:MAX_COLUMNS])
        answers = {
            name: tidy(self._sent(name)[-1][:MAX_CELL])
            for name in self.data
            if name.partition(":")[0] in KINDS
        }
        choice = Choice(self._sent("worksheet"), layouts)
        day = None if "day" in self.errors else sent.get("day")
        return Options(self.chosen, sent.get("date_order", ""), choice, day, answers)


class MergeForm(forms.Form):
    into = forms.ChoiceField(label=_("Is the same person as"))

    def __init__(self, data: Any, club: Club, player: Player) -> None:
        super().__init__(data)
        others = club.players.exclude(pk=player.pk).values_list("pk", "name")
        self.fields["into"].choices = [("", "—"), *others]  # type: ignore[attr-defined]


class ArchiveForm(forms.Form):
    file = forms.FileField(label=_("A club's export (JSON)"))
