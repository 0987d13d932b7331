"""The secretary's sheet at the desk: a table's number stands for the day and the names."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.forms.fields import number
from scoring.models import Game
from scoring.queries.lineup import Lineup, lineup_of
from scoring.queries.listing import Summary
from scoring.queries.pile import copied_today, kept_as_signed, pile_of
from scoring.queries.sheet import rules_of
from scoring.services.sheets import Heading, amend_game
from scoring.views.pad.hands import page_or_form
from scoring.views.pages import not_needed
from scoring.views.pile.asking import Ask, Choice
from scoring.views.pile.pages import Pile
from scoring.wording import side_name
from tournaments.forms.sheets import PLACE
from tournaments.models import MatchGame, Round
from tournaments.queries import schedule, sheet_games
from tournaments.queries.history import places_of
from tournaments.queries.reports import standing_report
from tournaments.queries.seats import tables_in
from tournaments.queries.sides import side_names
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.games import games_in
from tournaments.services.play.sheets import SheetEntry, played_at_its_table, same_sheet_twice
from tournaments.views.common import Desk, for_secretaries, whole


@page_or_form
@for_secretaries
def sheets(desk: Desk) -> HttpResponse:
    """The address names its round, so that a sheet kept through a cut goes to that one."""
    request, rounds = desk.request, desk.snapshot.rounds
    links = MatchGame.objects.filter(match__tournament=desk.tournament).select_related(
        "match__round"
    )
    link = fetch(links, game=request.GET["game"]) if "game" in request.GET else None
    asked = link.match.round.number if link else whole(request.GET.get("round"))
    round = next((each for each in rounds if each.number == asked), None)
    if round and (game := link.game if link else games_in(round).first()):
        return DeskPile(desk, round, game, link).answer()
    if request.method == "POST":
        raise Conflict(_("This round is no longer drawn."))
    if not asked and (round := schedule.round_on_show(desk.snapshot)):
        return redirect(f"{request.path}?round={round.number}")
    return not_needed(request, _("Draw the round first."), "desk", desk.tournament.pk)


class DeskPile(Pile):
    template = "tournaments/desk/hands.html"
    side_template = "tournaments/desk/hands_side.html"

    def __init__(self, desk: Desk, round: Round, sample: Game, link: MatchGame | None) -> None:
        """`sample` is any game of the round, for its rules."""
        self.tournament, self.round, self.link = desk.tournament, round, link
        super().__init__(desk.request, rules_of(sample), link.game if link else None)
        self.names = side_names(link.match, link.game_id) if link else []

    def heading(self) -> dict[str, str]:
        table = self.link.table if self.link else whole(self.request.GET.get("table"))
        # What had been typed at the desk.
        totals = {box: self.request.GET.get(box, "")[:9] for box in ("total_1", "total_2")}
        return totals | {"table": str(table or "")}

    def lineup(self) -> Lineup:
        with suppress(Ask, BadInput, Conflict):
            if self.link or self.grid["place"]:
                return lineup_of(self._find().game, self.rules, self.names)
        sides = tuple(map(side_name, self.grid.sides))
        return lineup_of(Game(totals=[0, 0]), self.rules, sides)

    def context(self) -> dict[str, Any]:
        snapshot, games = (
            Snapshot(self.tournament),
            pile_of(self.tournament.club, self.tournament.pk),
        )
        seats = defaultdict(list)
        for board in tables_in(snapshot, self.round):
            seats[board.match.id, board.number] = [player.name for player in board.players]
        tables = {
            at: [g._asdict() | {"seats": seats[g.place.partition(".")[0], at]} for g in its_games]
            for at, its_games in sheet_games.games_by_table(snapshot, self.round).items()
        }
        places = places_of(snapshot, [each.pk for each in (*games, self.reopened) if each])
        return {
            "tournament": self.tournament,
            "round": self.round,
            "reopened_at": self.link and places[self.link.game_id].label,
            "tables": tables,
            "missing": [at for at in sorted(tables) if not all(g["finished"] for g in tables[at])],
            "copied": [(_summary(g, places[g.pk].sides), places[g.pk].label) for g in games],
            "copied_today": copied_today(self.tournament.club, self.tournament.pk),
            "signed": kept_as_signed(games),
        }

    def _find(self) -> MatchGame:
        if self.link:
            return self.link
        place = self.grid.read("place", forms.RegexField(PLACE, label=_("Table"), required=False))
        entry = SheetEntry(self.tournament, self.round.number, place)
        if not place:
            entry.look_up(self.grid.read("table", number(_("Table"))), "")
        try:
            link = entry.find_game()
        except Conflict as problem:
            raise Ask(problem.message, ["table"]) from None
        if not place:
            text = " ".join([_("Are these the names on the sheet?"), " – ".join(entry.names)])
            seen = {"place": entry.place, "revision": entry.revision}
            raise Ask(text, ["table"], [Choice(_("Yes, save it"), seen)])
        self.link, self.names = link, entry.names
        return link

    def save(self) -> Game:
        link, edit = self._find(), self.edit()
        game, report = link.game, standing_report(link.game)
        if edit.key and game.changes.filter(key=edit.key).exists():
            return game
        self.grid.rules = replace(self.rules, target=rules_of(game).target)
        others = [each.game.totals for each in played_at_its_table(link) if each != link]
        paper = self.review(game).paper()
        saved = amend_game(game=game, heading=Heading(), paper=paper, edit=edit)
        if report and report.sheet["totals"] != saved.totals:
            text = " ".join([_("The table has reported a different result."), str(report)])
            self._unless_agreed(text, _("Replace it with mine"), report.pk)
        if saved.totals in others and saved.totals != game.totals:
            self._unless_agreed(same_sheet_twice(), _("Yes, save it"), saved.totals)
        return saved

    def _unless_agreed(self, text: str, label: str, subject: object) -> None:
        if not self.grid.has_agreed(text, subject):
            raise Ask(text, [], [self.grid.agreeing(label, text, subject)])


def _summary(game: Game, names: list[str]) -> Summary:
    sides = enumerate(zip(names, game.totals, strict=True), 1)
    return Summary(game, None, [(name, total, at == game.winner) for at, (name, total) in sides])
