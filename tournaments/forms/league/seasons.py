"""Starting a league, its rules, its cup and its next season."""

import re
from dataclasses import replace
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from scoring.engine.rules import MAX_TARGET, Rules
from scoring.errors import Problem
from scoring.forms.fields import number, tick
from scoring.models import Club
from scoring.services.house_rules import rules_choices, rules_for
from tournaments.engine.plan import RANGES
from tournaments.forms.fields import day_field, text
from tournaments.forms.league.teams import TeamLists, teams_field
from tournaments.forms.points import MatchPointsForm, match_values
from tournaments.forms.settings import KEPT
from tournaments.forms.targets import check_carried
from tournaments.importing.pasted import NewEntrant
from tournaments.queries.league.promotion import Move, moves
from tournaments.queries.league.snapshot import LeagueSnapshot
from tournaments.queries.league.terms import OWN, LeagueTerms
from tournaments.services.core.entering import MAX_SQUAD
from tournaments.services.league.seasons import MAX_DIVISIONS, MAX_TEAMS
from tournaments.wording.cards import division_name

MOST_HOURS = 30 * 24
OF_THE_PLAN = ("games_per_match", "singles", "legs")


def _games(label: Any, **options: Any) -> forms.IntegerField:
    return number(label, least=1, most=RANGES["games_per_match"][1], **options)


def box_for(problem: Problem) -> str | None:
    """The box behind a field of a tournament's settings."""
    name = (problem.field or "").rpartition(".")[2]
    return {"forfeit_games": "forfeit_present", "match_points": "match_win"}.get(name, name)


class RulesForm(MatchPointsForm):
    name = text(_("Name of the league"), required=True)
    season = text(_("Season"))
    games_per_match = _games(_("Games in a match"), required=True)
    singles = number(_("How many of them are singles"), most=RANGES["singles"][1])
    legs = number(_("Times that everyone meets"), required=True, least=1, most=RANGES["legs"][1])
    keeps_points = tick(_("The card has room for each game's points"))
    rules = forms.ChoiceField(label=_("Rules"))
    target = number(
        _("Points to win a game"), least=1, most=MAX_TARGET, help_text=_("Empty: as the rules say.")
    )
    stands_after = number(
        _("A card that nobody answers stands after (hours)"),
        least=1,
        most=MOST_HOURS,
        help_text=_("Empty: it waits for the secretary."),
    )
    promoted = number(_("Teams that go up, and down, between divisions"), most=MAX_TEAMS // 2)
    squad_least = number(_("Fewest players"), least=1, most=MAX_SQUAD)
    squad_most = number(_("Most players"), least=1, most=MAX_SQUAD)
    signings_close = day_field(_("Last day for signings"), required=False)
    transfers_each = number(
        _("Times that a player may change team"), most=99, help_text=_("Empty: no limit.")
    )
    once_each = tick(_("In a match, a player has at most one singles and one doubles."))

    def __init__(
        self,
        data: Any,
        club: Club,
        terms: LeagueTerms,
        played_by: Rules | None = None,
        **initial: Any,
    ) -> None:
        """`played_by` are the rules of a league that exists."""
        initial |= {name: getattr(terms.plan, name) for name in OF_THE_PLAN} | terms.own
        initial |= (
            {"rules": KEPT, "target": played_by.target}
            if played_by
            else {"rules": club.default_rules}
        )
        super().__init__(data, initial=initial | match_values(terms.system))
        self.club, self._terms, self._played_by = club, terms, played_by
        kept = [(KEPT, _("As they are"))] if played_by else []
        self.fields["rules"].choices = kept + rules_choices(club)  # type: ignore[attr-defined]

    def values(self) -> dict[str, Any]:
        """For the service."""
        values, before = self.cleaned_data, self._played_by
        rules = (
            before if before and values["rules"] == KEPT else rules_for(self.club, values["rules"])
        )
        if before:
            check_carried(values["target"], before, rules, "target")
        card: dict[str, Any] = {name: values[name] or 0 for name in OF_THE_PLAN}
        plan = replace(self._terms.plan, **card)
        own = {name: values[name] for name in OWN} | {"promoted": values["promoted"] or 0}
        return {
            "name": values["name"],
            "season": values["season"],
            "rules": replace(rules, target=values["target"] or rules.target),
            "terms": LeagueTerms(plan, replace(self._terms.system, **self.match_points()), own),
        }


class NewLeagueForm(RulesForm, TeamLists):
    def __init__(self, data: Any, club: Club, terms: LeagueTerms) -> None:
        super().__init__(data, club, terms, season=str(club.day_of().year))
        self.fields["teams_1"] = teams_field(_("Teams, one a line"), required=True)
        for number_ in range(2, MAX_DIVISIONS + 1):
            self.fields[f"teams_{number_}"] = teams_field(division_name(number_), help_text="")

    @property
    def lower_divisions(self) -> list[forms.BoundField]:
        return [self[f"teams_{number_}"] for number_ in range(2, MAX_DIVISIONS + 1)]

    @property
    def has_lower_divisions(self) -> bool:
        return any(box.value() for box in self.lower_divisions)

    def divisions(self) -> list[list[NewEntrant]] | None:
        boxes = [f"teams_{number_}" for number_ in range(1, MAX_DIVISIONS + 1)]
        last = max(at for at, box in enumerate(boxes, 1) if at == 1 or self.cleaned_data[box])
        return self.teams_in(self.club, boxes[:last])


class CupForm(forms.Form):
    name = text(_("Name of the cup"), required=True, initial=_("Cup"))
    legs = forms.TypedChoiceField(
        label=_("Each tie is"),
        coerce=int,
        choices=[(1, _("One match")), (2, _("Two legs, home and away"))],
    )
    games_per_match = _games(_("Games in a match"), required=True)
    return_games = _games(
        _("Games in the second leg, if different"),
        help_text=_(
            "An odd number over the whole tie cannot end level. If it does, one more game decides."
        ),
    )
    teams = forms.MultipleChoiceField(
        label=pgettext_lazy("of a league", "Teams"), widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, data: Any, season: LeagueSnapshot) -> None:
        playing = {pk: team.name for pk, team in season.teams.items() if not team.gone}
        games = season.divisions[0].stages[0].plan.games_per_match
        super().__init__(data, initial={"teams": list(playing), "games_per_match": games})
        self.fields["teams"].choices = playing.items()  # type: ignore[attr-defined]


class NextSeasonForm(forms.Form):
    season = text(_("Name of the new season"), required=True)

    def __init__(self, data: Any, season: LeagueSnapshot, name: str) -> None:
        super().__init__(data, initial={"season": _following(name)})
        self.moves, self.names = moves(season), [each.tournament.name for each in season.divisions]
        choices = [*enumerate(self.names), ("", _("Does not go on"))]
        for team, _place, division, _is_level in (move for its in self.moves for move in its):
            self.fields[team.pk] = forms.TypedChoiceField(
                label=team.name,
                choices=choices,
                coerce=int,
                empty_value=None,
                required=False,
                initial="" if division is None else division,
            )

    @property
    def divisions(self) -> list[tuple[str, list[tuple[Move, int, forms.BoundField]]]]:
        """Each team with its step, up being −1, and its box."""
        return [
            (
                name,
                [(m, 0 if m.division is None else m.division - at, self[m.team.pk]) for m in its],
            )
            for at, (name, its) in enumerate(zip(self.names, self.moves, strict=True))
        ]

    def clean(self) -> None:
        teams = [move.team.pk for its in self.moves for move in its]
        self.cleaned_data["divisions"] = {pk: self.cleaned_data.pop(pk, None) for pk in teams}


def _following(season: str) -> str:
    """After 2026–27 comes 2027–28."""
    later = re.sub("[0-9]+", lambda n: str(int(n[0]) + 1).zfill(len(n[0])), season)
    return "" if later == season else later
