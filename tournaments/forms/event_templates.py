"""The short form that starts a tournament from a template, and the one that saves a template."""

from dataclasses import replace
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.digest import digest
from scoring.engine.rules import MAX_TARGET
from scoring.errors import BadInput
from scoring.forms.fields import number, tick
from scoring.models import Club
from scoring.names import MAX_NAME, MAX_NOTE
from scoring.services.house_rules import rules_choices, rules_for
from scoring.services.teams import named_teams
from tournaments.engine.fitting import Fit, fit
from tournaments.engine.plan import MAX_ENTRANTS
from tournaments.engine.planner import Day, Proposal
from tournaments.engine.stages import check_field
from tournaments.forms.entrants import PastedEntrants
from tournaments.forms.fields import PointOrCommaField, day_field, text
from tournaments.forms.settings import KEPT
from tournaments.forms.targets import carries_over, check_carried
from tournaments.importing.pasted import read_entrants
from tournaments.models import Tournament
from tournaments.queries.event_templates import EventTemplate, NamedTemplate
from tournaments.queries.settings import Settings
from tournaments.wording import refusing

USUAL_MINUTES = 45


class StartForm(PastedEntrants):
    name = text(_("Name of the tournament"), required=True)
    date = day_field(_("Date"), required=False)
    count = number(_("Or just how many"), least=2, most=MAX_ENTRANTS)
    tables = number(_("Tables in the hall"), least=1, most=MAX_ENTRANTS)
    hours = PointOrCommaField(_("Hours of play"), 1000, required=False)
    minutes = number(_("Minutes a game"), least=1, most=24 * 60, initial=USUAL_MINUTES)
    rules = forms.ChoiceField(label=_("Rules"))
    target = number(
        _("Points to win a game"), least=1, most=MAX_TARGET, help_text=_("Empty: as the rules say.")
    )
    # The mark of what she chose where the regulation does not fit. It is void once that changes.
    way = forms.CharField(required=False)

    def __init__(self, data: Any, club: Club, named: NamedTemplate, *, creating: bool) -> None:
        settings = named.template.settings
        initial = {
            "date": club.day_of(),
            "tables": settings.tables,
            "rules": named.rules or KEPT,
            "target": settings.rules.target if named.sets_target else None,
        }
        super().__init__(data, initial=initial)
        self.club, self.asked = club, named.template
        kept = [] if named.rules else [(KEPT, _("As in the template"))]
        self.fields["rules"].choices = kept + rules_choices(club)  # type: ignore[attr-defined]
        self.fields["name"].required = creating
        self.fields["pasted"].widget.attrs["rows"] = 4
        if settings.kind != Tournament.Kind.SQUADS:
            is_pairs = settings.kind == Tournament.Kind.PAIRS
            self.fields["pasted"].help_text = _("For example: Ana y Luis") if is_pairs else ""
        if settings.round_minutes:
            del self.fields["minutes"]

    @cached_property
    def day(self) -> Day | None:
        """None while nobody knows how many will play."""
        values, settings = self.cleaned_data, self._typed
        listed = len(read_entrants(values["pasted"], settings.kind, named_teams(self.club)))
        if values["count"] and values["count"] < listed:
            message = _("The list has %(count)d. Leave this empty, or give at least that many.")
            raise BadInput(message % {"count": listed}, "count")
        if not (count := values["count"] or listed):
            return None
        is_squads = settings.kind == Tournament.Kind.SQUADS
        return Day(
            entrants=min(count, MAX_ENTRANTS),
            minutes=None if values["hours"] is None else int(values["hours"] * 60),
            minutes_a_game=settings.round_minutes or values["minutes"] or USUAL_MINUTES,
            tables=values["tables"],
            boards=(settings.plans[0].boards or 2) if is_squads else 1,
            target=None if settings.round_minutes else settings.rules.target,
        )

    @cached_property
    def fit(self) -> Fit | None:
        return fit(self._typed.plans, self.asked.left_open, self.day) if self.day else None

    @property
    def ways(self) -> dict[str, Proposal]:
        """What she may choose between, by its mark."""
        offered = (self.fit.faithful, self.fit.departure) if self.fit else ()
        return {digest(each.plans): each for each in offered if each}

    @property
    def chosen(self) -> Proposal | None:
        if self.fit and self.fit.faithful and self.fit.faithful.fits:
            return self.fit.faithful
        return self.ways.get(self.cleaned_data["way"])

    @property
    def obstacle(self) -> str:
        """Why so many cannot play it at all, if they cannot."""
        try:
            with refusing():
                if self.day and self.fit and not self.fit.faithful:
                    check_field(self.asked.settings.plans, self.day.entrants)
        except BadInput as problem:
            return problem.message
        return ""

    def template(self) -> EventTemplate:
        """With all that is typed, and the stages as they were fitted."""
        shown = self.chosen or (self.fit and self.fit.faithful)
        plans = shown.plans if shown else self._typed.plans
        return replace(self.asked, settings=replace(self._typed, plans=plans))

    @cached_property
    def _typed(self) -> Settings:
        values, settings = self.cleaned_data, self.asked.settings
        rules = settings.rules if values["rules"] == KEPT else rules_for(self.club, values["rules"])
        check_carried(values["target"], settings.rules, rules, "target")
        return replace(
            settings,
            # A stage's own target has no box here, so one that does not suit follows the rules.
            plans=tuple(
                plan
                if carries_over(plan.target, settings.rules, rules)
                else replace(plan, target=None)
                for plan in settings.plans
            ),
            rules=replace(rules, target=values["target"] or rules.target),
            **{name: values[name] for name in ("name", "date", "tables")},
        )


class SaveTemplateForm(forms.Form):
    replaces = forms.CharField(label=_("Save it"), required=False, widget=forms.Select)
    name = text(_("Name of the template"), MAX_NAME)
    sentence = text(
        _("In a sentence"),
        MAX_NOTE,
        help_text=_("As you would tell it to a player. It shows on the template's card."),
        widget=forms.Textarea({"rows": 3}),
    )
    fitted = tick(_("Fit its rounds, groups and cut to each day's entrants and hours"))

    def __init__(self, data: Any, club: Club) -> None:
        super().__init__(data)
        own = club.event_templates.values_list("pk", "name")
        choices = [(key, _("In place of “%(name)s”") % {"name": name}) for key, name in own]
        box = self.fields["replaces"]
        if choices:
            box.widget.choices = [("", _("As a new template")), *choices]
            box.help_text = _("One that is replaced keeps its name and sentence, if you give none.")
        elif not self.data.get("replaces"):
            del self.fields["replaces"]
