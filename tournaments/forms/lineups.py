"""Who sits for one entrant in one match."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from scoring.models import Player
from tournaments.forms.entrants import NamesPlayers
from tournaments.models import Appearance, Match


class LineupForm(NamesPlayers):
    def __init__(self, data: Any, match: Match, appearance: Appearance) -> None:
        super().__init__(data, auto_id=f"{appearance.entrant_id}-%s")
        self.entrant = appearance.entrant
        self.squad = [member.player for member in self.entrant.members.select_related("player")]
        chosen = Player.objects.in_bulk(appearance.lineup or [])
        seated: Sequence[Player] = [chosen[p] for p in appearance.lineup or () if p in chosen]
        names = [player.name for player in seated or self.squad]
        size, boards = match.tournament.side_size, match.round.boards
        for index in range(size * boards):
            board, seat = divmod(index, size)
            label = _("Player %(number)d") % {"number": seat + 1}
            if boards > 1:
                table = _("Table %(number)d") % {"number": (match.table or 1) + board}
                label = f"{table} · {label}"
            self.fields[f"player_{index}"] = forms.CharField(
                label=label,
                initial=names[index] if index < len(names) else "",
                widget=forms.TextInput({"list": f"squad-{self.entrant.pk}", "autocomplete": "off"}),
            )

    def seats(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("player_")]

    def players(self) -> list[str]:
        return [self.cleaned_data[field.name] for field in self.seats()]
