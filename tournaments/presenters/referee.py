"""What a referee chooses from, and what each choice would bring."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.engine.sanctions import decide
from tournaments.models import Entrant, MatchGame, Penalty
from tournaments.queries.fouls import Foul, foul_after, place_of, sat_for
from tournaments.queries.rulings import say_counted
from tournaments.queries.snapshot import MatchSnapshot, Snapshot
from tournaments.wording.discipline import CARDS, say_given


class Forecast(NamedTuple):
    words: str
    # It brings a card, expels, or changes who wins.
    grave: bool


class FoulLine(NamedTuple):
    penalty: Penalty
    entrant: Entrant
    given: str
    where: str


def foul_lines(snapshot: Snapshot, entrant: Entrant | None = None) -> list[FoulLine]:
    """In the order given: everyone's, or one entrant's."""
    return [
        FoulLine(each, snapshot.entrants[each.entrant_id], say_given(each, brings), _where(each))
        for each, brings in snapshot.fouls
        if not entrant or each.entrant_id == entrant.pk
    ]


def _where(penalty: Penalty) -> str:
    number = penalty.round_number
    parts = [_("Round %(number)d") % {"number": number}] if number else []
    if penalty.points and (penalty.lapsed or (penalty.game and penalty.game.absent)):
        parts.append(_("takes nothing: its game was voided or forfeited"))
    elif penalty.points:
        parts.append(_("off the game") if penalty.place else _("off their total"))
    return " · ".join(parts)


class Offender:
    """An entrant, and the game that the referee means."""

    def __init__(self, snapshot: Snapshot, entrant: Entrant, game: str | None, match: str) -> None:
        """With no `game` named, the likeliest of that `match` or of any; an empty one is none."""
        self.snapshot, self.entrant = snapshot, entrant
        self._matches = {each.id: each for each in snapshot.matches_of(entrant.pk)}
        links = MatchGame.objects.filter(match__in=self._matches).select_related("game")
        self._links = {link.game_id: link for link in links}
        self.link = self._links.get(game or "")
        if game is None:
            of_match = [link for link in self._open_to_it if link.match_id == match]
            self.link = next(iter(of_match or self._open_to_it), None)

    @cached_property
    def _open_to_it(self) -> list[MatchGame]:
        """The round in play and back, then those ahead. In a match, the game in play is first."""

        def order(link: MatchGame) -> tuple[int, ...]:
            round = self._matches[link.match_id].round
            ahead = self.snapshot.is_ahead(round)
            return ahead, round.number * (1 if ahead else -1), link.game.finished, -link.number

        return sorted((each for each in self._links.values() if not each.game.absent), key=order)

    @property
    def games(self) -> list[tuple[str, str]]:
        return [(link.game_id, self._label(link)) for link in self._open_to_it]

    @property
    def label(self) -> str:
        return self._label(self.link) if self.link else ""

    @property
    def match(self) -> MatchSnapshot | None:
        return self._matches[self.link.match_id] if self.link else None

    def _label(self, link: MatchGame) -> str:
        return self._matches[link.match_id].label_of(link.board, link.number)

    @cached_property
    def players(self) -> list[str]:
        if self.link:
            return sat_for(self.entrant, self.link)
        return list(self.snapshot.members[self.entrant.pk].values())

    def forecast(self, points: int) -> Forecast:
        penalty = Penalty(entrant_id=self.entrant.pk, points=points)
        foul = foul_after(self.snapshot.penalties, penalty, self.snapshot.tournament.discipline)
        said = [*_brought(foul), *self._on_the_game(foul)]
        return Forecast(" ".join(each.words for each in said), any(each.grave for each in said))

    def _on_the_game(self, foul: Foul) -> Iterator[Forecast]:
        link, match = self.link, self.match
        if not (link and match and (sanction := foul.sanction(match.meeting.sides))):
            return
        if sanction.loses_game:
            words = _("It loses the game by 0 to %(target)d.") % {"target": match.round.target}
            yield Forecast(words, grave=True)
        elif not link.game.finished:
            yield Forecast(_("It comes off when the game ends."), grave=False)
        elif not link.game.absent:
            now, partner = link.score, place_of(self.entrant.pk, match.meeting.sides)
            then = now._replace(sanctions=(*now.sanctions, sanction))
            winners = {decide(each, match.round.target, partner).winner for each in (now, then)}
            for words in say_counted(self.snapshot, match, then, [self.entrant.pk], sanction.side):
                yield Forecast(words, grave=len(winners) > 1)


def _brought(foul: Foul) -> Iterator[Forecast]:
    if foul.brings.card:
        yield Forecast(f"{CARDS[foul.brings.card]}.", grave=True)
    if foul.brings.expels:
        words = _("Foul number %(number)d: it expels from the tournament.")
        yield Forecast(words % {"number": foul.brings.number}, grave=True)
