"""The forms of one entrant's page. Each saves through one service."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.forms.fields import number, tick
from scoring.forms.names import NamesPlayers
from scoring.models import User
from scoring.sheets.numbering import unnumbered
from tournaments.forms.entrants import missed_rounds
from tournaments.forms.fields import MayVoid, reason_field
from tournaments.models import Entrant
from tournaments.services.entrants import amendments, attendance, penalties


class EntrantForm(forms.Form):
    """Its values are the arguments of its `service`, after the entrant and the user."""

    service: Callable[..., Any]

    def __init__(self, data: Any, entrant: Entrant, action: str) -> None:
        super().__init__(data, auto_id=f"{action}-%s")
        self.entrant, self.action = entrant, action
        self.players = [member.player.name for member in entrant.members.all()]
        self.prepare()

    def prepare(self) -> None:
        """Fits the form to its entrant."""

    def save(self, user: User) -> bool:
        """False if there is something to agree to first."""
        type(self).service(self.entrant, user, **self.cleaned_data)
        return True


class WithdrawForm(EntrantForm):
    service = attendance.withdraw
    played = forms.TypedChoiceField(
        label=_("What they have played in this stage"),
        choices=[
            ("keep", _("Keep it, and forfeit the rest")),
            ("annul", _("Annul it all, for everyone")),
        ],
        initial="keep",
        empty_value="keep",
        required=False,
        widget=forms.RadioSelect,
    )
    redraw = tick(_("Draw this round again without them instead (only if nobody has begun it)"))
    drop_bye = tick(_("Take that win away"))
    disqualify = tick(_("It is a disqualification"))
    reason = reason_field()


class ReturnForm(EntrantForm, MayVoid):
    service = attendance.bring_back
    missed = missed_rounds()
    past_cap = tick(_("Bring them back all the same"))


class SitOutForm(EntrantForm):
    service = attendance.sit_out
    away = tick("")


class PlayersForm(EntrantForm, NamesPlayers):
    names = forms.CharField(
        label=_("Who plays from now on, one a line"), widget=forms.Textarea({"rows": 3})
    )

    def prepare(self) -> None:
        self.initial = {"names": str(self.entrant.stand_in or "\n".join(self.players))}

    def save(self, user: User) -> bool:
        typed = [line for _at, line in unnumbered(self.cleaned_data["names"])]
        if (names := self.settled(self.entrant.tournament.club, typed)) is not None:
            amendments.set_players(entrant=self.entrant, user=user, players=names)
        return names is not None


class PenaltyForm(EntrantForm, MayVoid):
    """This and the next are what a page of 0.1.0 sends. The referee's page has taken over."""

    service = penalties.penalise
    points = number("")
    reason = reason_field(required=True)
    key = forms.CharField(required=False)

    def prepare(self) -> None:
        choices = [("", self.entrant.name), *((name, name) for name in self.players)]
        self.fields["player"] = forms.ChoiceField(choices=choices, required=False)

    def clean_points(self) -> int:
        return self.cleaned_data["points"] or 0


class LiftForm(EntrantForm, MayVoid):
    service = penalties.lift_penalty
    penalty = number("", required=True)


class DetailsForm(EntrantForm):
    service = amendments.edit_entrant
    name = forms.CharField(label=_("Name"), required=False, help_text=_("Empty: their players'."))
    club = forms.CharField(label=_("Club that they play for"), required=False)
    table = number(_("A table that they keep all day"), least=1)
    number = number(_("Entrant's number"), least=1)

    def prepare(self) -> None:
        self.initial = vars(self.entrant) | ({} if self.entrant.own_name else {"name": ""})


FORMS: dict[str, type[EntrantForm]] = {
    "withdraw": WithdrawForm,
    "back": ReturnForm,
    "sit_out": SitOutForm,
    "players": PlayersForm,
    "penalty": PenaltyForm,
    "lift": LiftForm,
    "details": DetailsForm,
}
