from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from scoring.queries.history import score_line, summary_of
from tournaments.forms.fields import MayVoid, reason_field
from tournaments.services.play.restoring import Restoration
from tournaments.wording import game_label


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

    def chosen(self) -> tuple[str, int]:
        game, revision = self.cleaned_data["game"].split(":")
        return game, int(revision)
