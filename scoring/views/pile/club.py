"""A club's own sheets, each with its day and its players."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.utils import formats
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.access import club_for, fetch
from scoring.forms.days import day_field, hour_field, hour_to_show
from scoring.forms.fields import name_field
from scoring.models import Club, Game, Player, Role
from scoring.names import fold, joined_names
from scoring.queries.history import score_line, summary_of
from scoring.queries.lineup import Lineup, name_sides, seats_of
from scoring.queries.listing import summarize
from scoring.queries.pile import copied_today, kept_as_signed, pile_of, twin_of
from scoring.queries.sheet import rules_of
from scoring.services import days
from scoring.services.house_rules import rules_choices
from scoring.services.roster import Roster, candidates, which_one
from scoring.services.sheets import Heading, amend_game, enter_game, entered_before
from scoring.views.pad.hands import page_or_form
from scoring.views.pile.asking import Ask, Choice
from scoring.views.pile.pages import Pile
from scoring.views.seating_form import RulesForm
from scoring.wording import side_name
from scoring.wording.labels import listed


@page_or_form
def sheets(request: HttpRequest, club_id: str) -> HttpResponse:
    return ClubPile(request, club_for(request.user, club_id, Role.SECRETARY)).answer()


class ClubPile(Pile):
    template, side_template = "scoring/pile/club.html", "scoring/pile/club_side.html"

    def __init__(self, request: HttpRequest, club: Club) -> None:
        self.club, asked = club, request.GET
        self.rules_form = RulesForm(club, asked if "rules" in asked else None)
        game = fetch(club.games.filter(host=""), pk=asked["game"]) if "game" in asked else None
        super().__init__(request, rules_of(game) if game else self.rules_form.chosen, game)

    def heading(self) -> dict[str, str]:
        if not (game := self.reopened):
            return {"day": self.request.GET.get("day") or days.today(self.club).isoformat()}
        seats = {f"seat_{seat.number}": seat.player.name for seat in seats_of(game)}
        hour = hour_to_show(game)
        return seats | {
            "day": game.day.isoformat(),
            "hour": "" if hour is None else f"{hour:%H:%M}",
        }

    def next_address(self) -> str:
        joint = "&" if "?" in self.address else "?"
        return f"{self.address}{joint}{urlencode({'day': self.grid['day']})}"

    def lineup(self) -> Lineup:
        typed = {seat: self.grid[f"seat_{seat}"] for seat in self.rules.seats}
        sides = (
            filter(None, map(typed.get, self.rules.seats_of(side))) for side in self.grid.sides
        )
        return Lineup(
            tuple(joined_names(names) or side_name(at) for at, names in enumerate(sides, 1)),
            tuple(name or _player(seat) for seat, name in typed.items()),
        )

    def context(self) -> dict[str, Any]:
        games = pile_of(self.club)
        return {
            "club": self.club,
            "players": self.club.players.all(),
            "rules_form": self.rules_form,
            "rules_name": dict(rules_choices(self.club)).get(self.rules_form["rules"].value()),
            "copied": [(each, "") for each in summarize(games, self.club)],
            "copied_today": copied_today(self.club),
            "signed": kept_as_signed(games),
        }

    def save(self) -> Game:
        edit, before = self.edit(), self.reopened
        if not before and (game := entered_before(self.club, edit.key)):
            return game
        if not before and self.rules_form.errors:
            raise Ask(_("Those rules do not exist, or were deleted. Choose others."))
        heading = replace(self._when(), sides=self._sides())
        paper = self.review(before).paper()
        if before:
            return amend_game(game=before, heading=heading, paper=paper, edit=edit)
        edit = replace(edit, revision=None)
        game = enter_game(club=self.club, rules=self.rules, heading=heading, paper=paper, edit=edit)
        self._check_twin(game)
        return game

    def _when(self) -> Heading:
        grid = self.grid
        day, hour = grid.read("day", day_field(_("Day"))), grid.read("hour", hour_field())
        settled = (grid["day_agreed"], self.reopened and str(self.reopened.day))
        if str(day) not in settled and (doubt := days.doubt_about(self.club, day)):
            raise Ask(doubt, ["day"], [Choice(_("Yes, that day"), {"day_agreed": day})])
        return Heading(day=day, hour=hour)

    def _sides(self) -> list[list[str]]:
        """Each name is one player's, or has been agreed to be a new one's."""
        grid, sides = self.grid, [self.rules.seats_of(side) for side in self.grid.sides]
        names = {
            f"seat_{seat}": grid.read(f"seat_{seat}", name_field(_player(seat)))
            for seats in sides
            for seat in seats
        }
        found, seated = candidates(self.club, names.values()), set()
        for box, name in names.items():
            if len(fitting := found.get(fold(name), [])) > 1:
                choices = [Choice(player.name, {box: player.name}) for player in fitting]
                raise Ask(which_one(name, fitting, "").message, [box], choices)
            if (who := fitting[0].pk if fitting else fold(name)) in seated:
                message = _("%(name)s is named twice. Each player has one seat, on one side.")
                raise Ask(message % {"name": name}, [box])
            seated.add(who)
        new = {box: name for box, name in names.items() if fold(name) not in found}
        self._check_new(new, [player for [player] in found.values()])
        return [[names[f"seat_{seat}"] for seat in seats] for seats in sides]

    def _check_new(self, new: dict[str, str], seated: list[Player]) -> None:
        if not new or self.grid.has_agreed("new", *new.values()):
            return
        roster = Roster(self.club.players.all())
        choices = [
            Choice(_("“%(typed)s” is %(name)s") % {"typed": name, "name": like}, {box: like.name})
            for box, name in new.items()
            for like in roster.alike(name, seated)
        ]
        label = ngettext("Add this player and go on", "Add these players and go on", len(new))
        text = ngettext("%(names)s is not in the club.", "%(names)s are not in the club.", len(new))
        text %= {"names": listed(f"“{name}”" for name in new.values())}
        raise Ask(text, list(new), [*choices, self.grid.agreeing(label, "new", *new.values())])

    def _check_twin(self, game: Game) -> None:
        if (twin := twin_of(game)) and not self.grid.has_agreed("twin", twin.pk):
            text = _(
                "This looks like a sheet already entered: %(names)s, %(score)s, on %(day)s. "
                "Is it another game?"
            ) % {
                "names": " – ".join(name_sides(twin, seats_of(twin))),
                "score": score_line(summary_of(twin)),
                "day": formats.date_format(twin.day),
            }
            another = self.grid.agreeing(_("It is another game: save it"), "twin", twin.pk)
            raise Ask(text, [], [Choice(_("It is the same one: discard this"), {}), another])


def _player(seat: int) -> str:
    return _("Player %(number)s") % {"number": seat}
