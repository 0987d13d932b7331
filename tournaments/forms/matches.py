"""Forms for one match: its games' results, and restoring one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.errors import Stale
from scoring.forms.fields import MAX_NUMBER, number, tick
from scoring.forms.refusals import attempt, problem_of
from scoring.models import Game, User
from scoring.queries.history import score_line, summary_of
from scoring.services.editing import Edit
from tournaments.forms.fields import MayVoid, prefixed, reason_field
from tournaments.models import Match
from tournaments.services.core.games import match_changed
from tournaments.services.play.match_results import Filled, HeldUp, enter_results
from tournaments.services.play.restoring import Restoration
from tournaments.services.play.sheets import Question, Written
from tournaments.wording import game_label

ABSENT = {"absent-1": [1], "absent-2": [2], "absent-both": [1, 2]}
BOTH = _("Both sides are absent")


class TotalsForm(MayVoid):
    """What a result has beside its totals, `first` and `second`."""

    timed = tick(_("The clock stopped it"))
    reason = reason_field(_("Reason for the change"))
    # The score that was asked about, and that sending it again confirms.
    confirmed = forms.CharField(required=False)
    question: Question | None = None

    def need_both_totals(self) -> None:
        for box in ("first", "second"):
            if self.cleaned_data.get(box, 0) is None:
                self.add_error(box, _("Type the points; 0 if they made none."))

    @property
    def score(self) -> str:
        return f"{self.cleaned_data['first']}-{self.cleaned_data['second']}"

    @property
    def is_confirmed(self) -> bool:
        return bool(self.cleaned_data["confirmed"] == self.score)

    @property
    def confirming(self) -> str:
        """What `confirmed` holds when the form is sent again."""
        doubted = self.question and self.question.kind == "doubt"
        return self.score if doubted else self["confirmed"].value() or ""

    def edit(self, user: User, revision: int) -> Edit:
        values = self.cleaned_data
        return Edit(user, values["reason"], revision, void_later=values["void_later"])

    @contextmanager
    def asking(self) -> Iterator[None]:
        try:
            yield
        except Question as question:
            self.question = question


class ResultForm(TotalsForm):
    """One game on its match's page."""

    # The engine says whether these rules let a foul take a side below nothing.
    first = number("", least=-MAX_NUMBER)
    second = number("", least=-MAX_NUMBER)
    outcome = forms.ChoiceField(label=_("What happened?"), widget=forms.RadioSelect)
    revision = forms.IntegerField(min_value=0, max_value=MAX_NUMBER)

    def __init__(self, data: Any, game: Game, names: Sequence[str]) -> None:
        initial: dict[str, Any] = {"timed": game.timed, "outcome": "totals"}
        if game.finished and not game.absent:
            initial["first"], initial["second"] = game.totals
        super().__init__(data, initial=initial, prefix=game.pk)
        self.game = game
        self.fields["first"].label, self.fields["second"].label = names
        # By what was shown, a game that someone else has saved since is known to be untouched.
        for box in ("first", "second", "timed"):
            self.fields[box].show_hidden_initial = True
        absent = [_("Absent: %(name)s") % {"name": name} for name in names]
        choices = [("totals", _("They played")), *zip(ABSENT, [*absent, BOTH], strict=True)]
        outcome: Any = self.fields["outcome"]
        outcome.choices = [*choices, ("clear", _("Clear the result"))]
        if not game.started:
            outcome.widget.choices = choices

    @property
    def was_shown(self) -> bool:
        return self.add_prefix("revision") in self.data

    @property
    def is_touched(self) -> bool:
        boxes = {"first", "second", "timed", "outcome"}
        return self.was_shown and not boxes.isdisjoint(self.changed_data)

    @property
    def next_revision(self) -> int:
        """A newer revision is taken up only once the secretary has been told of it."""
        if not self.is_bound or isinstance(problem_of(self), Stale):
            return self.game.revision
        return int(self.cleaned_data.get("revision", self.game.revision))

    def clean(self) -> None:
        if self.cleaned_data.get("outcome") == "totals":
            self.need_both_totals()

    def filled(self, user: User) -> Filled:
        values, written = self.cleaned_data, None
        if values["outcome"] != "clear":
            absent = ABSENT.get(values["outcome"], [])
            written = Written([values["first"], values["second"]], absent, values["timed"])
        return Filled(self.game, written, self.edit(user, values["revision"]), self.is_confirmed)


class MatchForm(MayVoid):
    """All of a match's games, under one Save. Only the parts that were filled in are bound."""

    def __init__(self, data: Any, match: Match, games: Sequence[Game], names: list[str]) -> None:
        super().__init__(data)
        self.match, self.names = match, names
        if data and (alone := data.get("game")):
            self.data = prefixed(data, alone)
        sent = [ResultForm(self.data, game, names) for game in games] if data else []
        due = [part for part in sent if part.was_shown and not part.game.finished]
        # With nothing typed at all, the game that is due says what it lacks.
        self.filled = [part for part in sent if part.is_touched] or due[:1]
        bound = {part.game.pk: part for part in self.filled}
        self.parts = [bound.get(game.pk) or ResultForm(None, game, names) for game in games]

    @property
    def shown_by(self) -> forms.Form:
        """The form whose errors give the page its status."""
        return next((form for form in (self, *self.filled) if form.errors), self)

    def save(self, user: User) -> list[Game] | None:
        """The games that changed; None if there is a refusal or a question first."""
        if not self.is_valid():
            return None
        with attempt(self):
            self._check_all_are_here()
            if not [part for part in self.filled if part.errors]:
                games = [part.filled(user) for part in self.filled]
                try:
                    return enter_results(self.match, user, games=games, **self.cleaned_data)
                except HeldUp as held:
                    self._show(held)
        return None

    def _check_all_are_here(self) -> None:
        shown = {box.removesuffix("-revision") for box in self.data if box.endswith("-revision")}
        gone = shown - {part.game.pk for part in self.parts}
        if any(ResultForm(self.data, Game(pk=pk), self.names).is_touched for pk in gone):
            raise match_changed()

    def _show(self, held: HeldUp) -> None:
        for part in self.filled:
            if cause := held.causes.get(part.game.pk):
                with attempt(part), part.asking():
                    raise cause


class RestoreForm(MayVoid):
    """Each choice holds the revision that was on the screen, so a newer result is never lost."""

    game = forms.RegexField(r"^\w+:[0-9]{1,9}$", label=_("Which game was it?"), max_length=40)
    reason = reason_field()

    def __init__(self, data: Any, plan: Restoration) -> None:
        self.standing = {}
        for link in plan.links:
            game, match = link.game, link.match
            label = game_label(match.round, match.table, match.key, link.board, link.number)
            score = score_line(summary_of(game), plan.sides) if game.started else _("no result")
            self.standing[f"{game.pk}:{game.revision}"] = label, score
        super().__init__(data)
        choices = [(key, f"{label}: {score}") for key, (label, score) in self.standing.items()]
        self.only = next(iter(self.standing.items())) if len(choices) == 1 else None
        self.fields["game"].widget = forms.RadioSelect(choices=choices)

    def clean(self) -> None:
        if chosen := self.cleaned_data.pop("game", ""):
            game, revision = chosen.split(":")
            self.cleaned_data |= {"game_id": game, "revision": int(revision)}
