from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.face import logo_field
from scoring.forms.fields import name_field


class SponsorForm(forms.Form):
    name = name_field(_("Name of the sponsor"))
    logo = logo_field(required=True)
