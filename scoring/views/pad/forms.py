"""The forms that change a game, apart from a hand's."""

import re
import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from scoring.digest import digest
from scoring.errors import Stale
from scoring.forms.fields import tick
from scoring.forms.refusals import problem_of
from scoring.models import User
from scoring.names import MAX_NOTE
from scoring.services.editing import Edit
from scoring.services.later_hands import Consent, LaterHandsChange
from scoring.views.pad.table import Table
from scoring.views.phones import phone_of

SUM = re.compile(r"-?[0-9]{1,5}( *\+ *[0-9]{1,5})*( *\+)?")
MAX_SUM_LENGTH = 200


def signed_in(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated else None


def consent_in(request: HttpRequest) -> Consent:
    """The answers to what a correction does to later hands."""
    return Consent(request.POST.get("agreed", ""), bool(request.POST.get("keep_opener")))


class SumField(forms.Field):
    """A whole number, or several added up as on paper: 12+7+3."""

    widget = forms.TextInput(attrs={"class": "amount", "inputmode": "tel", "autocomplete": "off"})

    def to_python(self, value: str | None) -> int | None:
        text = unicodedata.normalize("NFKC", value or "").strip()
        if not text:
            return None
        if len(text) > MAX_SUM_LENGTH or not SUM.fullmatch(text):
            message = gettext("%(field)s: write a number such as 35, or a sum such as 12+7+3.")
            raise ValidationError(message % {"field": self.label})
        return sum(map(int, text.rstrip("+").split("+")))


class ChangeForm(forms.Form):
    """What every change carries: the revision that was on screen, and a reason where one is due."""

    revision = forms.IntegerField(min_value=0)
    reason = forms.CharField(label=_("Reason for the change"), required=False, max_length=MAX_NOTE)
    void_later = forms.BooleanField(required=False)
    # The digest of something unusual that the user has looked at again.
    confirmed = forms.CharField(required=False)

    def __init__(self, table: Table, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.table = table
        # A question and the digest with which to answer it.
        self.doubt: tuple[str, str] | None = None

    def edit(self, request: HttpRequest, *what: object) -> Edit:
        """The same thing sent twice from the same revision is one request."""
        data = self.cleaned_data
        return Edit(
            user=signed_in(request),
            reason=data["reason"],
            revision=data["revision"],
            key="pad:" + digest(data["revision"], *what),
            void_later=data["void_later"],
            casual=True,
            phone=phone_of(request),
        )

    @property
    def later_hands(self) -> LaterHandsChange | None:
        problem = problem_of(self)
        return problem if isinstance(problem, LaterHandsChange) else None

    @property
    def offer(self) -> tuple[str, str] | None:
        """What could be saved in place of what was refused, and the digest that accepts it."""
        return None

    @property
    def is_current(self) -> bool:
        return self.cleaned_data["revision"] == self.table.game.revision

    def is_confirmed(self, question: str, subject: object) -> bool:
        if self.cleaned_data["confirmed"] != digest(subject):
            self.doubt = (question, digest(subject))
        return self.doubt is None

    @property
    def clashed(self) -> bool:
        return isinstance(problem_of(self), Stale)

    @property
    def next_revision(self) -> int:
        """A newer revision is taken up only once the user has been told of it."""
        if not self.is_bound or self.clashed:
            return self.table.game.revision
        return self.cleaned_data.get("revision", self.table.game.revision)

    @property
    def messages(self) -> list[str]:
        return [str(message) for errors in self.errors.values() for message in errors]

    @property
    def asks_reason(self) -> bool:
        return self.table.asks_reason or "reason" in self.errors

    @property
    def offers_void_later(self) -> bool:
        problem = problem_of(self)
        return bool(problem and problem.details.get("needs") == "void_later")


class OpenerForm(ChangeForm):
    seat = forms.IntegerField()


class TotalsForm(ChangeForm):
    timed = tick(_("The clock stopped the game"))

    def __init__(self, table: Table, data: Any = None) -> None:
        super().__init__(table, data, initial={"timed": table.game.timed})
        for column in table.columns:
            missing = gettext("Write the total of %(side)s.") % {"side": column.name}
            self.fields[f"total_{column.side}"] = SumField(
                label=column.name,
                initial=column.total if table.game.finished else None,
                error_messages={"required": missing},
            )
        self.fields["total_1"].widget.attrs["autofocus"] = True

    @property
    def total_fields(self) -> list[forms.BoundField]:
        return [self[f"total_{column.side}"] for column in self.table.columns]

    @property
    def totals(self) -> list[int]:
        return [self.cleaned_data[field.name] for field in self.total_fields]

    @property
    def asks_reason(self) -> bool:
        return super().asks_reason or bool(self.table.game.host and self.table.game.started)
