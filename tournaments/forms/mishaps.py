"""The forms of one entrant's page. Each saves through one service."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.access import fetch
from scoring.forms.fields import number, tick
from scoring.models import User
from scoring.models.ids import new_id
from tournaments.engine.facts import Pause
from tournaments.forms.entrants import NamesPlayers, missed_rounds
from tournaments.forms.fields import MayVoid, reason_field
from tournaments.models import Entrant
from tournaments.services.entrants import amendments, attendance, penalties


class EntrantForm(MayVoid):
    def __init__(self, data: Any, entrant: Entrant, action: str) -> None:
        super().__init__(data, auto_id=f"{action}-%s")
        self.entrant, self.action = entrant, action
        self.players = [member.player.name for member in entrant.members.all()]
        self.prepare()

    def prepare(self) -> None:
        """Fits the form to its entrant."""

    def save(self, user: User) -> bool:
        """False if there is something to agree to first."""
        raise NotImplementedError


class WithdrawForm(EntrantForm):
    played = forms.ChoiceField(
        label=_("What they have played in this stage"),
        choices=[
            ("keep", _("Keep it, and forfeit the rest")),
            ("annul", _("Annul it all, for everyone")),
        ],
        initial="keep",
        required=False,
        widget=forms.RadioSelect,
    )
    redraw = tick(_("Draw this round again without them instead (only if nobody has begun it)"))
    drop_bye = tick(_("Take that win away"))
    disqualify = tick(_("It is a disqualification"))
    reason = reason_field()

    def save(self, user: User) -> bool:
        values = self.cleaned_data
        values["played"] = values["played"] or "keep"
        del values["void_later"]
        attendance.withdraw(entrant=self.entrant, user=user, **values)
        return True


class ReturnForm(EntrantForm):
    missed = missed_rounds()
    past_cap = tick(_("Bring them back all the same"))

    def save(self, user: User) -> bool:
        values = self.cleaned_data
        values["missed"] = values["missed"] or Pause.LOSS
        attendance.bring_back(entrant=self.entrant, user=user, **values)
        return True


class SitOutForm(EntrantForm):
    away = tick("")

    def save(self, user: User) -> bool:
        attendance.sit_out(entrant=self.entrant, user=user, away=self.cleaned_data["away"])
        return True


class PlayersForm(EntrantForm, NamesPlayers):
    names = forms.CharField(
        label=_("Who plays from now on, one a line"), widget=forms.Textarea({"rows": 3})
    )

    def prepare(self) -> None:
        self.initial = {"names": str(self.entrant.stand_in or "\n".join(self.players))}

    def save(self, user: User) -> bool:
        names = [line.strip() for line in self.cleaned_data["names"].splitlines() if line.strip()]
        if agreed := self.agrees_to(self.entrant.tournament.club, names):
            amendments.set_players(entrant=self.entrant, user=user, players=names)
        return agreed


class PenaltyForm(EntrantForm):
    points = number(_("Points to take"), help_text=_("Empty: a warning."))
    player = forms.ChoiceField(label=_("Who was at fault"), required=False)
    reason = reason_field(required=True)
    key = forms.CharField(initial=new_id, required=False, widget=forms.HiddenInput)

    def prepare(self) -> None:
        choices = [("", self.entrant.name), *((name, name) for name in self.players)]
        self.fields["player"].choices = choices  # type: ignore[attr-defined]

    def save(self, user: User) -> bool:
        values = self.cleaned_data
        values["points"] = values["points"] or 0
        penalties.penalise(entrant=self.entrant, user=user, **values)
        return True


class LiftForm(EntrantForm):
    penalty = number("", required=True)

    def save(self, user: User) -> bool:
        values = self.cleaned_data
        penalty = fetch(self.entrant.penalties.all(), pk=values["penalty"])
        penalties.lift_penalty(penalty=penalty, user=user, void_later=values["void_later"])
        return True


class DetailsForm(EntrantForm):
    name = forms.CharField(label=_("Name"), required=False, help_text=_("Empty: their players'."))
    club = forms.CharField(label=_("Club that they play for"), required=False)
    table = number(_("A table that they keep all day"), least=1)

    def prepare(self) -> None:
        entrant = self.entrant
        name = entrant.name if entrant.own_name else ""
        self.initial = {"name": name, "club": entrant.club, "table": entrant.table}

    def save(self, user: User) -> bool:
        values = {name: self.cleaned_data[name] for name in ("name", "club", "table")}
        amendments.edit_entrant(entrant=self.entrant, user=user, **values)
        return True


FORMS: dict[str, type[EntrantForm]] = {
    "withdraw": WithdrawForm,
    "back": ReturnForm,
    "sit_out": SitOutForm,
    "players": PlayersForm,
    "penalty": PenaltyForm,
    "lift": LiftForm,
    "details": DetailsForm,
}
