"""Who sits in a match, or who really sat in it: several lists of names under one Save."""

from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from scoring.forms.names import NamesPlayers
from scoring.forms.refusals import attempt
from scoring.models import Player, User
from scoring.names import MAX_NAME, tidy
from tournaments.forms.fields import prefixed, reason_field
from tournaments.models import Appearance, Entrant, Match
from tournaments.queries.who_sat import sittings_of
from tournaments.services.core.games import match_changed
from tournaments.services.entrants.lineups import BadSeat
from tournaments.wording import game_label


class SeatsForm(forms.Form):
    """One entrant's names. Left as they were shown, they are no part of what is saved."""

    def __init__(
        self, data: Any, key: str, entrant: Entrant, players: Sequence[Player], labels: list[str]
    ) -> None:
        super().__init__(data, prefix=key)
        self.key, self.entrant = key, entrant
        for place, label in enumerate(labels):
            self.fields[f"player_{place}"] = forms.CharField(
                label=label,
                max_length=MAX_NAME,
                initial=players[place].name if place < len(players) else "",
                show_hidden_initial=True,
                widget=forms.TextInput({"list": "roster", "autocomplete": "off"}),
            )
        self.is_bound = self.is_bound and self.has_changed()

    @property
    def names(self) -> list[str]:
        return list(self.cleaned_data.values())


class WhoPlaysForm(NamesPlayers):
    parts: list[SeatsForm]

    def __init__(self, data: Any, match: Match) -> None:
        super().__init__(data)
        self.match = match
        self.places = list(match.appearances.select_related("entrant"))
        self.squads = {
            place.entrant_id: [m.player for m in place.entrant.members.select_related("player")]
            for place in self.places
        }

    @property
    def filled(self) -> list[SeatsForm]:
        return [part for part in self.parts if part.is_bound]

    @property
    def shown_by(self) -> forms.Form:
        """The form whose errors give the page its status."""
        return next((part for part in self.filled if part.errors), self)

    def save(self, service: Callable[..., bool], user: User, **more: Any) -> bool | None:
        """Whether anything changed; None if there is a refusal or a question first."""
        if not all(form.is_valid() for form in (self, *self.filled)):
            return None
        with attempt(self):
            self._check_all_are_here()
            if not self.filled:
                return False
            if lineups := self._lineups():
                try:
                    return service(self.match, user, lineups=lineups, **more)
                except BadSeat as problem:
                    part = next(part for part in self.filled if part.key == problem.of)
                    part.add_error(f"player_{problem.place}", problem.message)
        return None

    def _check_all_are_here(self) -> None:
        here = ("initial-", *(f"{part.key}-" for part in self.parts))
        gone = [box for box in self.data if "-player_" in box and not box.startswith(here)]
        if any(self.data[box] != self.data.get(f"initial-{box}") for box in gone):
            raise match_changed()

    def _lineups(self) -> dict[str, list[str]] | None:
        """None if there is a question first."""
        typed = [name for part in self.filled for name in part.names]
        if (settled := self.settled(self.match.tournament.club, typed)) is None:
            return None
        names = iter(settled)
        return {part.key: [next(names) for _name in part.names] for part in self.filled}

    @property
    def asked_in(self) -> SeatsForm | None:
        """The part beside which the question about names is put."""
        doubted = {doubt.typed for doubt in self.question.doubts} if self.question else set()
        return next((p for p in self.filled if doubted and doubted & {*map(tidy, p.names)}), None)

    @property
    def roster(self) -> list[Player]:
        """The club's players, and first those of this match's entrants."""
        own = [player for squad in self.squads.values() for player in squad]
        return list(dict.fromkeys([*own, *self.match.tournament.club.players.all()]))


def _seat_labels(count: int) -> list[str]:
    return [_("Player %(number)d") % {"number": seat} for seat in range(1, count + 1)]


class LineupsForm(WhoPlaysForm):
    def __init__(self, data: Any, match: Match) -> None:
        if data and (entrant := data.get("entrant")):
            data = prefixed(data, entrant) | {"agreed": data.get("agreed")}
        super().__init__(data, match)
        labels, boards = _seat_labels(match.tournament.side_size), match.round.boards
        if boards > 1:
            first = match.table or 1
            tables = [_("Table %(number)d") % {"number": first + n} for n in range(boards)]
            labels = [f"{table} · {label}" for table in tables for label in labels]
        self.parts = [
            SeatsForm(data, place.entrant_id, place.entrant, self._due(place), labels)
            for place in self.places
        ]

    def _due(self, place: Appearance) -> list[Player]:
        usual = self.match.tournament.usual_players([place.entrant_id])[place.entrant_id]
        ids = place.lineup or usual
        players = Player.objects.in_bulk(ids)
        return [players[pk] for pk in ids if pk in players]


class CorrectPlayersForm(WhoPlaysForm):
    reason = reason_field(gettext_lazy("Reason for the change"))

    def __init__(self, data: Any, match: Match) -> None:
        super().__init__(data, match)
        labels = _seat_labels(match.tournament.side_size)
        self.parts = []
        self.games = []
        for link, sittings in groupby(sittings_of(match), attrgetter("link")):
            parts = [SeatsForm(data, s.key, s.place.entrant, s.players, labels) for s in sittings]
            label = game_label(match.round, match.table, match.key, link.board, link.number)
            self.games.append((label, link.game, parts))
            self.parts += parts
