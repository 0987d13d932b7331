"""The referee's form: who, what and why, mostly by tapping."""

from typing import Any

from django import forms
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from scoring.engine.rules import MAX_TARGET
from scoring.forms.fields import number
from tournaments.forms.fields import MayVoid, reason_field
from tournaments.presenters.referee import Offender

USUAL_REASONS = (
    _("Signals or talking"),
    _("Passed with a tile to play"),
    _("Wrong tile, or out of turn"),
    _("Late or slow play"),
    _("Bad conduct"),
)


def _to_tap(label: Any, **options: Any) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, required=False, widget=forms.RadioSelect, **options)


class FoulForm(MayVoid):
    """What is typed goes before what is tapped, since a tap cannot be cleared."""

    player = _to_tap(_("Who was at fault"))
    offered = _to_tap(_("What is given"))
    points = number(_("Or take these points"), most=MAX_TARGET)
    usual = _to_tap(_("Reason"))
    reason = reason_field(_("Another reason, or more detail"))

    def __init__(self, data: Any, offender: Offender) -> None:
        super().__init__(data, initial={"player": ""})
        self.offender = offender
        amounts = (0, *offender.snapshot.tournament.discipline.sanctions)
        choices: dict[str, list[tuple[Any, Any]]] = {
            "player": [("", _("The pair")), *((name, name) for name in offender.players)],
            "offered": [(points, self._offer(points)) for points in amounts],
            "usual": [(str(reason), reason) for reason in USUAL_REASONS],
        }
        for name, its_choices in choices.items():
            self.fields[name].choices = its_choices  # type: ignore[attr-defined]

    def _offer(self, points: int) -> str:
        name = _("Take %(points)d") % {"points": points} if points else _("Warning")
        follows = self.offender.forecast(points).words
        return format_html("<span><b>{}</b> <small>{}</small></span>", name, follows)

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("points", 0) is None and values.get("offered") == "":
            self.add_error("offered", _("Tap what is given, or type the points."))
        if values.get("reason") == values.get("usual") == "":
            self.add_error("usual", _("Tap a reason, or type one."))

    @property
    def terms(self) -> dict[str, Any]:
        values = self.cleaned_data
        return {
            "points": int(values["offered"]) if values["points"] is None else values["points"],
            "reason": ": ".join(filter(None, (values["usual"], values["reason"]))),
            "player": values["player"],
            "void_later": values["void_later"],
        }

    @property
    def question(self) -> str:
        """Typed points had no forecast beside them, so a grave one is shown before it is given."""
        if not self.is_valid() or (points := self.cleaned_data["points"]) is None:
            return ""
        forecast = self.offender.forecast(points)
        return forecast.words if forecast.grave and self.data.get("seen") != str(points) else ""
