"""Who sits for an entrant in one match: a squad's line-up, or a substitute for the round."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Player, Seat, User
from scoring.services.roster import find_or_create_players
from tournaments.models import Appearance, Entrant, Match, Round
from tournaments.services.core.action import Action
from tournaments.services.core.cards import name_players
from tournaments.services.core.changing import changing
from tournaments.services.core.entering import already_plays, need_players


class BadSeat(BadInput):
    """A refusal that a page can show by its box: which list of names, and where in it."""

    def __init__(self, message: str, place: int = 0, of: object = None) -> None:
        super().__init__(message, "players")
        self.place, self.of = place, of


@contextmanager
def naming(of: object) -> Iterator[None]:
    """Marks a refusal of some names with the list that they are in."""
    try:
        yield
    except BadInput as problem:
        raise BadSeat(problem.message, getattr(problem, "place", 0), of) from None


def set_lineup(*, match: Match, user: User | None, entrant_id: str, players: Sequence[str]) -> None:
    set_lineups(match, user, lineups={entrant_id: players})


def set_lineups(match: Match, user: User | None, *, lineups: Mapping[str, Sequence[str]]) -> bool:
    """By the entrant's id, table by table. Games already finished keep those who played them.
    Answers whether any line-up is new."""
    with changing(match.tournament, user) as action:
        match = fetch(action.tournament.matches.select_related("round"), pk=match.pk)
        places = {row.entrant_id: row for row in match.appearances.select_related("entrant")}
        if not lineups.keys() <= places.keys():
            raise BadInput(_("That entrant does not play in this match."), "entrant")
        if match.finished:
            raise Conflict(_("This match is over, and keeps those who played it."))
        before = {key: place.lineup for key, place in places.items()}
        # A substitute may be going from one side to the other.
        match.appearances.filter(entrant__in=lineups).update(lineup=None)
        for key, names in lineups.items():
            with naming(key):
                _set(action, match, places[key], names)
    return any(places[key].lineup != before[key] for key in lineups)


def _set(action: Action, match: Match, place: Appearance, typed: Sequence[str]) -> None:
    size, card = action.tournament.side_size, match.round.card_terms
    need_players(len(typed), card.seats(card.games).stop if card else match.round.boards * size)
    seated = find_or_create_players(action.tournament.club, list(typed))
    if card:
        name_players(match, {place.side or 1: [player.pk for player in seated]})
        place.refresh_from_db()
    else:
        check_free(place.entrant, seated, match.round)
        check_tables(match, seated, size)
        place.lineup = [player.pk for player in seated]
        place.save()
    names = [player.name for player in seated]
    action.record("lineup-set", name=place.entrant.name, round=match.round.number, names=names)


def check_named_once(players: Sequence[Player]) -> None:
    for place, player in enumerate(players):
        if player in players[:place]:
            raise BadSeat(_("%(player)s is named twice.") % {"player": player}, place)


def check_free(entrant: Entrant, players: Sequence[Player], round: Round | None = None) -> None:
    """Nobody plays for two entrants. Someone whose own entrant has left is free to stand in."""
    check_named_once(players)
    others = entrant.tournament.members.filter(entrant__status=Entrant.Status.PLAYING)
    taken = dict(others.exclude(entrant=entrant).values_list("player", "entrant__name"))
    playing = entrant.tournament.entrants.filter(status=Entrant.Status.PLAYING)
    taken |= dict(playing.exclude(pk=entrant.pk).values_list("stand_in", "name"))
    standing_in = Appearance.objects.filter(
        match__tournament=entrant.tournament, lineup__isnull=False
    ).exclude(entrant=entrant)
    standing_in = (
        standing_in.filter(round=round) if round else standing_in.filter(match__finished=False)
    )
    for name, lineup in standing_in.values_list("entrant__name", "lineup"):
        taken |= dict.fromkeys(lineup or (), name)
    for place, player in enumerate(players):
        if player.pk in taken:
            raise BadSeat(already_plays(player, taken[player.pk]), place)


def check_tables(match: Match, players: list[Player], side_size: int) -> None:
    boards = dict(match.games.filter(game__finished=True).values_list("game", "board"))
    for seat in Seat.objects.filter(game__in=boards, player__in=players).select_related("player"):
        place = players.index(seat.player)
        if place // side_size + 1 != boards[seat.game_id]:
            message = _("%(player)s has already played this match at another table.")
            raise BadSeat(message % {"player": seat.player}, place)
