from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import text
from tournaments.models import Tournament


class HallForm(forms.Form):
    scoring = forms.ChoiceField(
        label=_("Who enters results"), choices=Tournament.Scoring.choices, widget=forms.RadioSelect
    )
    base = forms.ChoiceField(
        label=_("Address for the phones"),
        help_text=_("This computer has several. The first is the likeliest."),
        widget=forms.RadioSelect,
        required=False,
    )
    wifi_name = text(_("Name of the Wi-Fi"), 32)
    wifi_password = text(
        _("Password of the Wi-Fi"),
        63,
        help_text=_("It is printed on the poster, with a QR code that joins the network."),
    )

    def __init__(self, data: Any, bases: Sequence[str], initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        if len(bases) > 1:
            self.fields["base"].choices = [(base, base) for base in bases]  # type: ignore[attr-defined]
        else:
            del self.fields["base"]
