from decimal import Decimal
from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator
from django.utils.translation import gettext_lazy as _

from scoring.forms import days
from scoring.forms.fields import tick
from scoring.forms.refusals import problem_of
from scoring.names import MAX_NAME, MAX_NOTE
from scoring.services.days import FIRST_DAY, LAST_DAY
from tournaments.engine.plan import RANGES


class PointOrCommaField(forms.DecimalField):
    """12.50 or 12,50. With two decimals at most, 1.000 and 1,000 are refused, not read as one."""

    default_error_messages = dict.fromkeys(
        ["invalid", "max_decimal_places"],
        _("Write a number such as 1000 or 12.50, with nothing between the thousands."),
    )

    def __init__(self, label: Any, most: int, **options: Any) -> None:
        widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        super().__init__(
            label=label, min_value=0, max_value=most, decimal_places=2, widget=widget, **options
        )

    def to_python(self, value: Any) -> Any:
        return super().to_python(value.replace(",", ".") if isinstance(value, str) else value)


def match_length(label: Any) -> forms.TypedChoiceField:
    def choices() -> list[tuple[int, Any]]:
        longer = range(3, RANGES["best_of"][1] + 1, 2)
        return [(1, _("One game")), *((n, _("Best of %(count)d") % {"count": n}) for n in longer)]

    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=1, required=False, empty_value=None
    )


class MayVoid(forms.Form):
    """A form whose change may void later results. The box shows once that has been said."""

    void_later = tick(_("Void those results. They stay in the history."))

    @property
    def needs(self) -> str:
        """The box that a refusal asks to have ticked, if any."""
        problem = problem_of(self) if self.is_bound else None
        return str(problem.details.get("needs", "")) if problem else ""

    @property
    def asks_to_void(self) -> bool:
        return self.needs == "void_later"


class Asks(forms.Form):
    """A form whose service may ask first. A button named `agreed` sends back what it `asks`."""

    @property
    def agreed(self) -> str:
        return str(self.data.get("agreed", ""))

    @property
    def asks(self) -> str:
        problem = problem_of(self) if self.is_bound else None
        return str(problem.details.get("agree", "")) if problem else ""


def day_field(label: Any, **options: Any) -> forms.DateField:
    years = [MinValueValidator(FIRST_DAY), MaxValueValidator(LAST_DAY)]
    return days.day_field(label, validators=years, **options)


class HundredthsField(PointOrCommaField):
    """Typed with up to two decimals, and kept as a whole number of hundredths."""

    def __init__(
        self, label: Any, most: int = 10**9, empty: int | None = 0, **options: Any
    ) -> None:
        super().__init__(label, most, required=False, **options)
        self.empty = empty

    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, int):
            return value
        return "" if value == self.empty else str(Decimal(value) / 100)

    def clean(self, value: Any) -> int | None:
        typed = super().clean(value)
        return self.empty if typed is None else int(typed * 100)


def text(
    label: Any, most: int = MAX_NAME, required: bool = False, **options: Any
) -> forms.CharField:
    return forms.CharField(label=label, max_length=most, required=required, **options)


def reason_field(label: Any = "", required: bool = False) -> forms.CharField:
    return text(label or _("Reason"), MAX_NOTE, required)


def prefixed(data: Any, prefix: str) -> dict[str, Any]:
    """A form that release 0.1.0 sent by itself, as one part of a page that was shown empty."""
    shown = {f"initial-{prefix}-{box}": "" for box in data if box != "revision"}
    return shown | {f"{prefix}-{box}": data[box] for box in data}
