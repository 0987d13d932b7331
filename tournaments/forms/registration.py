"""What a player fills in to register."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.forms.fields import text
from tournaments.models import Announcement, Tournament
from tournaments.services.entrants.registrations import Details


class RegistrationForm(forms.Form):
    link = forms.RegexField(r"^[0-9a-z]{20}\Z", widget=forms.HiddenInput)
    first = text(_("Your name and surname"), required=True)
    second = text(_("Your partner's"), help_text=_("Leave it empty if you are looking for one."))
    name = text(_("Name of the pair (optional)"))
    club = text(_("Your club (optional)"))
    tags = forms.MultipleChoiceField(
        label=_("Categories"), widget=forms.CheckboxSelectMultiple, required=False
    )
    contact = text(
        _("Phone or e-mail"), 200, help_text=_("Only the organizers see it. The names are public.")
    )

    def __init__(self, data: Any, announcement: Announcement, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["tags"].choices = [(tag, tag) for tag in announcement.categories]  # type: ignore[attr-defined]
        if not announcement.categories:
            del self.fields["tags"]
        if announcement.tournament.kind != Tournament.Kind.PAIRS:
            del self.fields["second"], self.fields["name"]

    def details(self) -> Details:
        typed = {name: value for name, value in self.cleaned_data.items() if name != "link"}
        return Details(**typed)
