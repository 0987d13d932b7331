"""The forms for clubs, players and teams. The services check what is typed in them."""

import re
from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.digest import digest
from scoring.forms.accounts import username_field
from scoring.forms.fields import name_field, tick
from scoring.forms.names import NamesPlayers
from scoring.forms.refusals import problem_of
from scoring.models import Membership, Role
from scoring.names import MAX_LICENCE, fold
from scoring.services.clubs import DEFAULT_ZONE, time_zones


class ClubForm(forms.Form):
    name = name_field(_("Name of the club"))
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("So that a late game counts on the right day."),
        choices=lambda: [(zone, zone.replace("_", " ")) for zone in time_zones()],
        initial=DEFAULT_ZONE,
    )
    is_public = tick(
        _("Public club"),
        help_text=_(
            "Anyone can follow its games and tournaments. Only members change them. If it is "
            "private, its shared links, posters and registration open only for members."
        ),
        initial=True,
    )


class DeleteClubForm(forms.Form):
    name = name_field(_("To delete it, type the name of the club"))


def _role_field(**options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        choices=Role.choices, coerce=lambda value: Role(int(value)), **options
    )


class RoleForm(forms.Form):
    role = _role_field(label=_("Role"), initial=Role.SECRETARY)


class RolesForm(forms.Form):
    """Each role is sent with the one that was on screen, so an old page undoes nobody's work."""

    def __init__(self, data: Any, memberships: Sequence[Membership]) -> None:
        now = {f"role_{each.user_id}": each.role for each in memberships}
        if data is not None:
            # One who has joined since the page was opened keeps their role.
            data = now | {f"initial-{name}": role for name, role in now.items()} | data.dict()
        super().__init__(data)
        self.memberships = memberships
        # One who has left since is for the service to refuse.
        sent = [name for name in data or () if re.fullmatch(r"role_[0-9]{1,18}", name)]
        for name, role in (dict.fromkeys(sent) | now).items():
            self.fields[name] = _role_field(initial=role, required=False, show_hidden_initial=True)

    @property
    def rows(self) -> list[tuple[Membership, forms.BoundField]]:
        return [(each, self[f"role_{each.user_id}"]) for each in self.memberships]

    def clean(self) -> dict[str, Any]:
        changed = {name: self.cleaned_data.get(name) for name in self.changed_data}
        return {
            "roles": {int(n.removeprefix("role_")): role for n, role in changed.items() if role}
        }


class InvitationForm(RoleForm):
    field_order = ["guest"]
    guest = name_field(
        _("Who is it for? (optional)"),
        help_text=_("Only to tell invitations apart. Whoever has the link can use it."),
        required=False,
    )


class MemberForm(RoleForm):
    field_order = ["username"]
    username = username_field(
        {"autocomplete": "off"}, help_text=_("They need an account of their own first.")
    )


class PlayerForm(forms.Form):
    name = name_field(_("Name"))
    nickname = name_field(_("Nickname (optional)"), required=False)
    licence = forms.CharField(
        label=_("Licence (optional)"),
        help_text=_("Type it in place of the name, anywhere."),
        max_length=MAX_LICENCE,
        required=False,
        widget=forms.TextInput({"autocomplete": "off"}),
    )
    home_club = name_field(_("Home club (optional)"), required=False)
    # The name of which it was said that this is another person.
    another = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean(self) -> dict[str, Any]:
        # A page of 0.1.0 has neither box, and must not empty them.
        unsent = {"licence", "home_club"} - self.data.keys()
        values = {name: value for name, value in self.cleaned_data.items() if name not in unsent}
        values["namesake"] = values.pop("another", "") == self._agreement
        return values

    @property
    def _agreement(self) -> str:
        return digest(fold(self.data.get("name", "")))

    @property
    def asks(self) -> str:
        """What the button that says “another person” sends, if the service asked that."""
        problem = problem_of(self)
        return self._agreement if problem and problem.details.get("namesake") else ""

    @property
    def shows_more(self) -> bool:
        boxes = (self["licence"], self["home_club"], self["another"])
        return bool(self.asks) or any(box.value() for box in boxes)


class PasteForm(forms.Form):
    text = forms.CharField(
        label=_("One player on each line"),
        help_text=_(
            "After the name may go a nickname, a licence and a home club, with semicolons between "
            "them: José Pérez; Cheo"
        ),
        strip=False,
        widget=forms.Textarea({"rows": 8}),
    )
    agreed = forms.CharField(required=False)


class TeamNameForm(forms.Form):
    name = name_field(_("Name of the team (optional)"), required=False)


class TeamForm(TeamNameForm, NamesPlayers):
    field_order = ["first", "second"]
    first = name_field(_("First player"), suggest="roster")
    second = name_field(_("Second player"), suggest="roster")
