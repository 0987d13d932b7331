"""The prize list, and who is in each category."""

from collections.abc import Collection
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number, tick
from tournaments.engine.plan import MAX_ENTRANTS
from tournaments.forms.fields import HundredthsField, text
from tournaments.models import Announcement, Entrant, Prize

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


def tags_in(sent: QueryDict) -> dict[str, list[str]]:
    """The categories ticked for each entrant that the page showed."""
    return {each: sent.getlist(f"tags-{each}") for each in sent.get("entrants", "").split()}


class PrizeListForm(forms.Form):
    pot = HundredthsField(
        _("The pot"),
        empty=None,
        help_text=_(
            "Leave it empty for the sum of the fees paid. Shares are of what the amounts leave."
        ),
    )
    one_each = tick(_("At most one prize for each entrant"))

    def __init__(
        self, data: Any, announcement: Announcement, entrants: Collection[Entrant]
    ) -> None:
        initial = {"pot": announcement.pot, "one_each": announcement.one_prize_each}
        super().__init__(data, initial=initial)
        self.categories, self.entrants = announcement.categories, entrants
        self.tags = tags_in(data) if data else {}
        saved = [vars(prize) for prize in announcement.tournament.prizes.all()]
        last = max((prize["place"] for prize in saved if not prize["category"]), default=0)
        # The page that was sent may have had more rows than one drawn now.
        sent = sum(f"prize-{at}-place" in (data or ()) for at in range(MAX_PRIZES))
        spare = [{"place": last + 1 + at} for at in range(max(SPARE_PRIZES, sent - len(saved)))]
        rows = enumerate([*saved, *spare][:MAX_PRIZES])
        self.rows = [PrizeForm(data, prefix=f"prize-{at}", initial=row) for at, row in rows]
        clubs = sorted({entrant.club for entrant in entrants})
        categories = [*announcement.categories, *clubs, *(prize["category"] for prize in saved)]
        names = dict.fromkeys(filter(None, categories))
        for row in self.rows:
            row.fields["category"].choices = [("", _("Everyone")), *zip(names, names, strict=True)]  # type: ignore[attr-defined]

    @property
    def members(self) -> list[tuple[Entrant, list[str]]]:
        """As ticked; but as stored where a category has been renamed since, or it would empty."""
        stale = {tag for tags in self.tags.values() for tag in tags}.difference(self.categories)
        ticked = {} if stale else self.tags
        return [(entrant, ticked.get(entrant.pk, entrant.tags)) for entrant in self.entrants]

    def clean(self) -> None:
        if [row for row in self.rows if not row.is_valid()]:
            raise forms.ValidationError(_("Look at the prizes marked below."))
        self.cleaned_data["prizes"] = [Prize(**r.cleaned_data) for r in self.rows if r.is_given]
