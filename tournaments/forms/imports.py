"""Bringing a file, and saying what its columns and names mean."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number
from scoring.models import Club, Player
from scoring.sheets.text import read_bytes
from scoring.views.seating_form import RulesForm
from tournaments.importing import columns
from tournaments.importing.columns import Layout
from tournaments.importing.dates import ORDERS
from tournaments.importing.reading import Options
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
    """How to read a file. Its columns and lookalike names have no fields, being its own."""

    header = number(_("Line of the header (0 for none)"))
    date_order = forms.ChoiceField(choices=[(order, order) for order in ORDERS], required=False)

    def __init__(self, batch: Import, data: Any) -> None:
        super().__init__(batch.club, data)
        self.roles = (
            columns.ENTRANT_ROLES if batch.tournament else columns.GAME_ROLES | columns.PLAYER_ROLES
        )

    def _sent(self, name: str) -> list[str]:
        return self.data.getlist(name) if self.is_bound else []  # type: ignore[attr-defined]

    def options(self) -> Options:
        if not self.is_valid():
            return Options(self.chosen)
        roles = tuple(role if role in self.roles else "" for role in self._sent("role"))
        layout = Layout(self.cleaned_data["header"] or 0, roles) if roles else None
        return Options(self.chosen, self.cleaned_data["date_order"], layout)

    def answers(self) -> dict[str, str]:
        """For each lookalike name, by its key: “same” or “other”."""
        sent = {name: self._sent(name)[-1] for name in self.data if name.startswith("name:")}
        return {
            name.removeprefix("name:"): said
            for name, said in sent.items()
            if said in ("same", "other")
        }


class MergeForm(forms.Form):
    into = forms.ChoiceField(label=_("Is the same person as"))

    def __init__(self, data: Any, club: Club, player: Player) -> None:
        super().__init__(data)
        others = club.players.exclude(pk=player.pk).values_list("pk", "name")
        self.fields["into"].choices = [("", "—"), *others]  # type: ignore[attr-defined]


class ArchiveForm(forms.Form):
    file = forms.FileField(label=_("A club's export (JSON)"))
