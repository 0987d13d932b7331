"""Fields that forms all over the site use."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.names import MAX_NAME

MAX_NUMBER = 10**6


class WholeField(forms.IntegerField):
    """A text box, since a number box drops a typo without a word."""

    widget = forms.TextInput({"inputmode": "numeric", "autocomplete": "off", "class": "whole"})

    default_error_messages = {"invalid": _("Write a whole number in figures alone, such as 1000.")}

    def to_python(self, value: Any) -> int | None:
        # Django would read 1.000, a thousand in Spanish, as one.
        if "." in str(value):
            raise forms.ValidationError(self.error_messages["invalid"], code="invalid")
        return super().to_python(value)


def number(
    label: Any, *, required: bool = False, least: int = 0, most: int = MAX_NUMBER, **more: Any
) -> WholeField:
    return WholeField(label=label, required=required, min_value=least, max_value=most, **more)


def tick(label: Any, **more: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False, **more)


def name_field(label: Any, *, suggest: str = "", **options: Any) -> forms.CharField:
    attrs = {"autocomplete": "off", "autocapitalize": "words"} | (
        {"list": suggest} if suggest else {}
    )
    widget = forms.TextInput(attrs)
    return forms.CharField(label=label, max_length=MAX_NAME, widget=widget, **options)
