from django import forms
from django.utils.translation import gettext_lazy as _


class RulebookForm(forms.Form):
    pdf = forms.FileField(
        label=_("File"),
        help_text=_("A PDF of up to 5 MB."),
        widget=forms.FileInput({"accept": "application/pdf,.pdf"}),
    )
