from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import tick


def logo_field(*, required: bool) -> forms.FileField:
    return picture_field(_("Logo"), required=required)


def picture_field(label: Any, *, required: bool) -> forms.FileField:
    return forms.FileField(
        label=label,
        help_text=_("A picture or a photograph, of up to 8 MB."),
        required=required,
        # Given these, an iPhone turns its own format into JPEG.
        widget=forms.FileInput({"accept": "image/png,image/jpeg,image/webp,image/gif,image/bmp"}),
    )


class FaceForm(forms.Form):
    logo = logo_field(required=False)
    without_logo = tick(_("Remove the logo"))
    colour = forms.CharField(
        label=_("Colour"),
        help_text=_("Tap it to change it. Letters take a shade of it that can be read."),
        required=False,
        widget=forms.ColorInput({"list": "colours"}),
    )
