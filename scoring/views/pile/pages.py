"""What a club's pile and a tournament's share: showing the grid, checking it and saving it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.formats import date_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from scoring.engine.figures import score_text
from scoring.engine.rules import Rules
from scoring.errors import BadInput, Conflict, Stale
from scoring.forms.fields import number
from scoring.models import Game
from scoring.models.ids import new_link
from scoring.queries.lineup import Lineup
from scoring.queries.pile import kept_as_signed
from scoring.queries.sheet import Sheet, sheet_of
from scoring.services.editing import Edit
from scoring.views.pad.forms import signed_in
from scoring.views.pages import done
from scoring.views.pile.asking import Ask, Choice
from scoring.views.pile.grid import Grid
from scoring.views.pile.review import Review
from scoring.wording.rules import how_to_write

# The parts of the address that hold from sheet to sheet.
LASTING = ("rules", "target", "round")
PROBLEM_BOXES = {"reason": "note", "date": "day", "totals": "total_1", "table": "table"}


class Pile(ABC):
    """One request to a page of sheets. `reopened` is the saved game that the address names."""

    # The page, and the part of it that a saved sheet changes.
    template: str
    side_template: str

    def __init__(self, request: HttpRequest, rules: Rules, reopened: Game | None) -> None:
        self.request, self.rules, self.reopened = request, rules, reopened
        is_typed = request.method == "POST" or "check" in request.GET
        self.grid = Grid(rules, request.POST or request.GET if is_typed else QueryDict())
        if not is_typed:
            self.grid.values |= self.heading()
            if reopened:
                self._show(reopened)

    @abstractmethod
    def heading(self) -> dict[str, str]:
        """What the boxes above the hands hold when the page is opened."""

    @abstractmethod
    def lineup(self) -> Lineup: ...

    @abstractmethod
    def save(self) -> Game:
        """Raises `Ask`, or a service's refusal. Either undoes all that it has done."""

    @abstractmethod
    def context(self) -> dict[str, Any]: ...

    @property
    def address(self) -> str:
        """Where the next sheet is typed."""
        asked = self.request.GET
        query = urlencode({name: asked[name] for name in LASTING if name in asked})
        return f"{self.request.path}?{query}".rstrip("?")

    def _show(self, game: Game) -> None:
        sheet, signed = sheet_of(game), kept_as_signed([game]).get(game.pk)
        self.grid.show(sheet.lines, signed.values["hands"] if signed else ())
        if signed:
            agreed = self.grid.agreed_also("signed", signed.values["sums"], game.totals)
            self.grid.values |= {"agreed": agreed, "note": signed.reason}
        self.grid.values |= {"revision": str(game.revision), "timed": "on" * game.timed}
        if sheet.finished and not sheet.absent:
            self.grid.values |= {f"total_{at}": str(n) for at, n in enumerate(sheet.totals, 1)}

    def review(self, game: Game | None) -> Review:
        saved = sheet_of(game) if game else Sheet((0,) * self.rules.sides)
        return Review(self.grid, self.lineup(), saved)

    def edit(self) -> Edit:
        return Edit(
            signed_in(self.request),
            reason=self.grid["note"],
            revision=self.grid.read("revision", number("revision")),
            key=self.grid.read("key", forms.CharField(label="key", max_length=64, required=False)),
            void_later=bool(self.grid["void_later"]),
            casual=True,
        )

    def answer(self) -> HttpResponse:
        if self.request.method == "POST":
            response = self._answer_sheet()
        elif "check" in self.request.GET:
            try:
                response = JsonResponse(self.review(self.reopened).so_far())
            except Ask as ask:
                response = JsonResponse({"fault": ask.text})
        else:
            response = self._page()
        response["Cache-Control"] = "private, no-store"
        return response

    def _answer_sheet(self) -> HttpResponse:
        """The script gets words and the new pile, or the question. Others get a page."""
        by_script = self.request.headers.get("Accept") == "application/json"
        try:
            words = _say_saved(self._saved(), self.lineup().sides)
        except Ask as ask:
            if not by_script:
                return self._page(ask)
            question = render_to_string("scoring/pile/question.html", {"ask": ask})
            return JsonResponse({"question": question}, status=422)
        if not by_script:
            return done(self.request, words, self.next_address())
        if self.reopened:
            return JsonResponse(
                {"saved": words, "to": done(self.request, words, self.address)["Location"]}
            )
        side = render_to_string(self.side_template, self.context() | {"pile": self}, self.request)
        return JsonResponse({"saved": words, "side": side})

    def next_address(self) -> str:
        """For a browser with no script, which would forget what stays from sheet to sheet."""
        return self.address

    def _saved(self) -> Game:
        try:
            with transaction.atomic():
                return self.save()
        except (BadInput, Conflict) as problem:
            box = PROBLEM_BOXES.get(problem.field or "")
            raise Ask(problem.message, [box] if box else [], self._ways_past(problem)) from None

    def _ways_past(self, problem: BadInput | Conflict) -> list[Choice]:
        if isinstance(problem, Stale) and "revision" in problem.details:
            return [Choice(_("Replace it with mine"), {"revision": problem.details["revision"]})]
        if problem.details.get("code") == "below-target":
            return [Choice(_("The clock stopped it"), {"timed": "on"})]
        if problem.details.get("needs") == "void_later":
            return [Choice(_("Void those results. They stay in the history."), {"void_later": 1})]
        return []

    def _page(self, ask: Ask | None = None) -> HttpResponse:
        # Sent again from this very page, it is the same sheet.
        self.grid.values["key"] = new_link()
        rules, lineup = self.rules, self.lineup()
        context = self.context() | {
            "pile": self,
            "ask": ask,
            "typed": self.grid.values,
            "rows": _laid_out(self.grid, lineup, ask),
            "columns": [
                {
                    "side": side,
                    "name": lineup.sides[side - 1],
                    "total": self.grid[f"total_{side}"],
                    "seats": [(seat, self.grid[f"seat_{seat}"]) for seat in rules.seats_of(side)],
                }
                for side in self.grid.sides
            ],
            "seats": [(str(seat), name) for seat, name in enumerate(lineup.seats, 1)],
            "in_a_row": rules.in_a_row,
            "how_to_write": how_to_write(rules),
            "closer_counts": rules.tranque == "closer-vs-next",
        }
        return render(self.request, self.template, context, status=422 if ask else 200)


def _laid_out(grid: Grid, lineup: Lineup, ask: Ask | None) -> list[dict[str, Any]]:
    """Each row's boxes, with the pips under their own side's column."""
    marked = ask.boxes if ask else ()
    roles = {"opener": _("Who opened?"), "closer": _("Who closed?")}
    return [
        {
            "ending": hand["ending"],
            "roles": [(role, label, hand[role]) for role, label in roles.items()],
            "has_pips": any(hand[name] for name in grid.pips),
            "points": [(name, hand[name], f"{name}.{at}" in marked) for name in grid.points],
            "pips": [
                [(n, lineup.seats[n - 1], hand[f"pips_{n}"]) for n in grid.rules.seats_of(side)]
                for side in grid.sides
            ],
        }
        for at, hand in enumerate(grid.shown_rows, 1)
    ]


def _say_saved(game: Game, sides: Sequence[str]) -> str:
    if len(sides) == 2:
        values = {"first": sides[0], "score": score_text(game.totals), "second": sides[1]}
        words = _("Saved: %(first)s %(score)s %(second)s.") % values
    else:
        words = _("Saved: %(names)s, %(score)s.") % {
            "names": ", ".join(sides),
            "score": score_text(game.totals),
        }
    remarks = [
        capfirst(date_format(game.day, "l j M")),
        _("Stopped by the clock") if game.timed else "",
        _("A pollona!") if game.pollona else "",
    ]
    return f"{words} {' · '.join(filter(None, remarks))}"
