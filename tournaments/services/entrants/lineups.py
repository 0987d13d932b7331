"""Who sits for an entrant in one match: a squad's line-up, or a substitute for the round."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Player, Seat, User
from scoring.services.roster import find_or_create_players
from tournaments.models import Appearance, Entrant, Match, Round
from tournaments.services.core.changing import changing
from tournaments.services.core.entering import already_plays, need_players


def set_lineup(*, match: Match, user: User | None, entrant_id: str, players: Sequence[str]) -> None:
    """`players` go table by table. Games already finished keep those who played them."""
    with changing(match.tournament, user) as action:
        tournament = action.tournament
        match = fetch(tournament.matches.select_related("round"), pk=match.pk)
        places = {row.entrant_id: row for row in match.appearances.select_related("entrant")}
        if (appearance := places.get(entrant_id)) is None:
            raise BadInput(_("That entrant does not play in this match."), "entrant")
        if match.finished:
            raise Conflict(_("This match is over, and keeps those who played it."))
        need_players(len(players), match.round.boards * tournament.side_size)
        seated = find_or_create_players(tournament.club, list(players))
        check_free(appearance.entrant, seated, match.round)
        check_tables(match, seated, tournament.side_size)
        appearance.lineup = [player.pk for player in seated]
        appearance.save()
        names = [player.name for player in seated]
        action.record(
            "lineup-set", name=appearance.entrant.name, round=match.round.number, names=names
        )


def check_free(entrant: Entrant, players: Sequence[Player], round: Round | None = None) -> None:
    """Nobody plays for two entrants. Someone whose own entrant has left is free to stand in."""
    for player in players:
        if players.count(player) > 1:
            raise BadInput(_("%(player)s is named twice.") % {"player": player}, "players")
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
    for player in players:
        if player.pk in taken:
            raise BadInput(already_plays(player, taken[player.pk]), "players")


def check_tables(match: Match, players: list[Player], side_size: int) -> None:
    boards = dict(match.games.filter(game__finished=True).values_list("game", "board"))
    for seat in Seat.objects.filter(game__in=boards, player__in=players).select_related("player"):
        if players.index(seat.player) // side_size + 1 != boards[seat.game_id]:
            message = _("%(player)s has already played this match at another table.")
            raise BadInput(message % {"player": seat.player}, "players")
