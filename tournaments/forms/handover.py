from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import tick
from scoring.models import Player
from scoring.names import MAX_NOTE
from scoring.services.roster import NEW
from tournaments.services.handover.players import details_of
from tournaments.services.handover.questions import CLUBS, HALLS, Questions


class LendForm(forms.Form):
    place = forms.CharField(
        label=_("Where will it be played?"),
        help_text=_("Whoever tries to change the event here is told this."),
        max_length=MAX_NOTE,
        required=False,
    )


class TakeForm(forms.Form):
    link = forms.CharField(
        label=_("The link from the server"),
        help_text=_("There, open the event's desk, and under Hall press “Take to a laptop”."),
        widget=forms.TextInput({"inputmode": "url", "autocomplete": "off", "spellcheck": "false"}),
        max_length=1000,
        required=False,
    )
    file = forms.FileField(label=_("Or, with no internet, its file"), required=False)

    def clean(self) -> None:
        given = [name for name in self.fields if self.cleaned_data.get(name)]
        if not (given or self.errors):
            self.add_error("link", _("Paste the link, or choose the file."))
        if len(given) > 1:
            raise forms.ValidationError(_("Paste the link or choose the file, but not both."))


class ReturnForm(forms.Form):
    file = forms.FileField(label=_("The file from the laptop"))
    even_older = tick(
        _("Use this file anyway. The results that only the server has will be lost."),
        widget=forms.HiddenInput,
    )

    def offer_to_replace(self) -> None:
        self.fields["even_older"].widget = forms.CheckboxInput()


class PlayersForm(forms.Form):
    """Nothing is chosen beforehand, so that no answer is a guess."""

    def __init__(self, data: QueryDict | None, questions: Questions) -> None:
        super().__init__(data)
        self.unlike_anyone = [new for new, alike in questions.newcomers if not alike]
        for new, alike in questions.newcomers:
            if alike:
                label = gettext("Added in the hall: %(name)s. Who is this?")
                choices = [(each.pk, _described(each)) for each in alike]
                self._ask(new, label, [*choices, (NEW, gettext("Someone new to the club"))])
        for player, said in questions.renamed:
            label = gettext("The hall has other details for %(name)s. Which are right?")
            clubs = gettext("The club's: %(details)s") % {"details": _joined(details_of(player))}
            halls = gettext("The hall's: %(details)s") % {"details": _joined(said)}
            self._ask(player, label, [(CLUBS, clubs), (HALLS, halls)])

    def _ask(self, player: Player, label: str, choices: list[Any]) -> None:
        self.fields[player.pk] = forms.ChoiceField(
            label=label % {"name": _described(player)}, choices=choices, widget=forms.RadioSelect
        )

    @property
    def answers(self) -> dict[str, str]:
        return {player.pk: NEW for player in self.unlike_anyone} | self.cleaned_data


def _described(player: Player) -> str:
    return _joined([player.name, player.particulars])


def _joined(details: list[str]) -> str:
    return " · ".join(filter(None, details))
