"""The forms for clubs, players and teams. The services check what is typed in them."""

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.accounts import username_field
from scoring.forms.fields import name_field, tick
from scoring.models import Role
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


class RoleForm(forms.Form):
    role = forms.TypedChoiceField(
        label=_("Role"),
        choices=Role.choices,
        coerce=lambda value: Role(int(value)),
        initial=Role.SECRETARY,
    )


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


class PasteForm(forms.Form):
    text = forms.CharField(
        label=_("One player on each line"),
        help_text=_("A nickname goes after a semicolon: José Pérez; Cheo"),
        strip=False,
        widget=forms.Textarea({"rows": 8}),
    )


class TeamNameForm(forms.Form):
    name = name_field(_("Name of the team (optional)"), required=False)


class TeamForm(TeamNameForm):
    field_order = ["first", "second"]
    first = name_field(_("First player"), suggest="players")
    second = name_field(_("Second player"), suggest="players")
