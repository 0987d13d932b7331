from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.wording.vocabulary import OTHER_WORD

MEANINGS = {
    "data": _("One deal, played out"),
    "puntos": _("What a side scores"),
    "juego": _("All that is played until a side reaches the target"),
    "tranque": _("When nobody can play"),
    "pollona": _("Leaving the other side on 0"),
}


class WordsForm(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for usual, other in OTHER_WORD.items():
            self.fields[usual] = forms.ChoiceField(
                label=MEANINGS[usual],
                choices=[(usual, usual), (other, other)],
                widget=forms.RadioSelect({"class": "tiles"}),
            )
