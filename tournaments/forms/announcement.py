"""An event's announcement, registering for it, and its copy for next time."""

from dataclasses import fields
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number, tick
from scoring.names import MAX_NOTE
from tournaments.engine.plan import MAX_ENTRANTS
from tournaments.forms.fields import Asks, HundredthsField, day_field, text
from tournaments.forms.identities import identities_in
from tournaments.models import Announcement, Registration, Tournament
from tournaments.models.announcement import MAX_DETAILS
from tournaments.services.entrants.registrations import Details


class AnnouncementForm(Asks):
    time = forms.TimeField(
        label=_("Starts at"), required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M")
    )
    venue = text(_("Venue"), MAX_NOTE)
    fee = HundredthsField(_("Fee for each entrant"))
    currency = text(_("Currency"), 8, help_text=_("For example: CUP, $ or €"))
    contact = text(
        _("Whom to ask"), MAX_NOTE, help_text=_("This shows on the event's public page.")
    )
    details = text(_("Anything else"), MAX_DETAILS, widget=forms.Textarea({"rows": 3}))
    categories = text(
        _("Categories"), 2000, help_text=_("With commas between them. For example: Women, Veterans")
    )
    takes_registrations = tick(_("Players can register themselves"))
    cap = number(
        _("Places"), least=1, most=MAX_ENTRANTS, help_text=_("Past this, they join a waiting list.")
    )
    closes_on = day_field(_("Last day to register"), required=False)
    needs_approval = tick(_("I approve each registration"))

    def __init__(self, data: Any, announcement: Announcement) -> None:
        categories = ", ".join(announcement.categories)
        super().__init__(data, initial=vars(announcement) | {"categories": categories})
        if categories:
            self.fields["categories"].help_text = _(
                "With commas between them. Write over one to rename it: it keeps its entrants and "
                "prizes."
            )

    def clean_categories(self) -> list[str]:
        return self.cleaned_data["categories"].split(",")


class CopyForm(forms.Form):
    name = text(_("Name"), required=True)
    date = day_field(_("Date"))


class RegistrationForm(Asks):
    link = forms.RegexField(r"^[0-9a-z]{20}\Z", widget=forms.HiddenInput)
    first = text(_("Your name and surname"), required=True)
    second = text(
        _("Your partner's name and surname"),
        help_text=_("Leave it empty if you are looking for one."),
    )
    name = text(_("Name of the pair (optional)"))
    club = text(_("Your club (optional)"))
    tags = forms.MultipleChoiceField(
        label=_("Categories"), widget=forms.CheckboxSelectMultiple, required=False
    )
    contact = text(
        _("Phone or e-mail"), 200, help_text=_("Only the organizers see it. The names are public.")
    )

    def __init__(
        self,
        data: Any,
        announcement: Announcement,
        initial: dict[str, Any],
        registration: Registration | None = None,
    ) -> None:
        super().__init__(data, initial=initial)
        self.fields["tags"].choices = [(tag, tag) for tag in announcement.categories]  # type: ignore[attr-defined]
        if not announcement.categories:
            del self.fields["tags"]
        if announcement.tournament.kind != Tournament.Kind.PAIRS:
            del self.fields["second"], self.fields["name"]
        self.identities = identities_in(self, announcement.tournament, registration)

    def clean(self) -> None:
        for identity in self.identities:
            identity.settle()

    def details(self) -> Details:
        typed = self.cleaned_data
        return Details(
            **{box.name: typed[box.name] for box in fields(Details) if box.name in typed}
        )
