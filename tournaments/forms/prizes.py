"""The prize list."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number, tick
from tournaments.engine.plan import MAX_ENTRANTS
from tournaments.forms.fields import HundredthsField, text
from tournaments.models import Announcement, Prize

MAX_PRIZES = 200
SPARE_PRIZES = 3


class PrizeForm(forms.Form):
    """A row with nothing to give is no prize."""

    category = forms.ChoiceField(label=_("Category"), required=False)
    place = number(_("Place in it"), least=1, most=MAX_ENTRANTS)
    amount = HundredthsField(_("Amount"))
    share = HundredthsField(_("Share of the pot, in percent"), 100)
    thing = text(_("Trophy or gift"))

    @property
    def is_given(self) -> bool:
        return any(self.cleaned_data.get(name) for name in ("amount", "share", "thing"))

    def clean(self) -> None:
        if self.is_given and self.cleaned_data.get("place", 0) is None:
            self.add_error("place", forms.Field.default_error_messages["required"])


class PrizeListForm(forms.Form):
    pot = HundredthsField(
        _("The pot"),
        empty=None,
        help_text=_(
            "Leave it empty for the sum of the fees paid. Shares are of what the amounts leave."
        ),
    )
    one_each = tick(_("At most one prize for each entrant"))

    def __init__(self, data: Any, announcement: Announcement, clubs: Sequence[str]) -> None:
        initial = {"pot": announcement.pot, "one_each": announcement.one_prize_each}
        super().__init__(data, initial=initial)
        saved = [vars(prize) for prize in announcement.tournament.prizes.all()]
        last = max((prize["place"] for prize in saved if not prize["category"]), default=0)
        spare = [{"place": last + more} for more in range(1, SPARE_PRIZES + 1)]
        rows = enumerate([*saved, *spare][:MAX_PRIZES])
        self.rows = [PrizeForm(data, prefix=f"prize-{at}", initial=row) for at, row in rows]
        categories = [*announcement.categories, *clubs, *(prize["category"] for prize in saved)]
        names = dict.fromkeys(filter(None, categories))
        for row in self.rows:
            row.fields["category"].choices = [("", _("Everyone")), *zip(names, names, strict=True)]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if [row for row in self.rows if not row.is_valid()]:
            raise forms.ValidationError(_("Look at the prizes marked below."))
        self.cleaned_data["prizes"] = [Prize(**r.cleaned_data) for r in self.rows if r.is_given]
