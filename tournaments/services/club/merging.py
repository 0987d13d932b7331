"""Merging one player into another."""

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.errors import Conflict
from scoring.models import Club, Player, Seat, Team, User
from scoring.services.writing import record, writing
from tournaments.models import Appearance, Attendance, Entrant, MatchGame, Member, Penalty, Round


def merge_players(*, club: Club, user: User | None, player_id: str, into_id: str) -> Player:
    """The history keeps the name that goes, and by it files still find them."""
    with writing(club):
        gone, kept = (fetch(club.players.all(), pk=pk) for pk in (player_id, into_id))
        if gone == kept or _are_two(gone, kept):
            message = _(
                "%(one)s and %(other)s are in one game or tournament, so they are two people."
            )
            raise Conflict(message % {"one": gone, "other": kept})
        Attendance.objects.filter(player=gone, night__attendance__player=kept).delete()
        for rows in (Seat.objects, Member.objects, Penalty.objects, Attendance.objects):
            rows.filter(player=gone).update(player=kept)
        Entrant.objects.filter(stand_in=gone).update(stand_in=kept)
        for place in Appearance.objects.filter(round__tournament__club=club, lineup__isnull=False):
            if gone.pk in (place.lineup or ()):
                place.lineup = [kept.pk if each == gone.pk else each for each in place.lineup or ()]
                place.save(update_fields=["lineup"])
        _merge_teams(gone, kept)
        if not kept.nickname:
            kept.nickname, kept.nickname_key = gone.nickname, gone.nickname_key
        kept.origin = ""
        kept.save()
        record(
            club, user, "players-merged", was=gone.name, old_nickname=gone.nickname, name=kept.name
        )
        gone.delete()
        hosting.host.club_changed(club)
    return kept


def _are_two(one: Player, other: Player) -> bool:
    """They sat at one table, were entered in one event, or had seats in the same round."""
    rounds = Round.objects.filter(matches__games__game__seats__player=one)
    return (
        Seat.objects.filter(player=one, game__seats__player=other).exists()
        or one.entries.filter(tournament__members__player=other).exists()
        or MatchGame.objects.filter(match__round__in=rounds, game__seats__player=other).exists()
    )


def _teams_of(player: Player) -> list[Team]:
    return list(Team.objects.filter(Q(first=player) | Q(second=player)))


def _merge_teams(gone: Player, kept: Player) -> None:
    with_partner = {pk: team for team in _teams_of(kept) for pk in (team.first_id, team.second_id)}
    for team in _teams_of(gone):
        partner = team.second_id if team.first_id == gone.pk else team.first_id
        if twin := with_partner.get(partner):
            team.delete()
            if partner != kept.pk:
                Team.objects.filter(pk=twin.pk, name="").update(name=team.name)
        else:
            team.first_id, team.second_id = kept.pk, partner
            team.save()
