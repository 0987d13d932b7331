from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number, tick


class StartClockForm(forms.Form):
    minutes = number(_("Minutes"), required=True)
    one_more_hand = tick(_("One more hand after time is up"))
