"""Who is registered for a league's team. Before its calendar, a squad changes with no record."""

import datetime
from collections.abc import Sequence
from itertools import pairwise

from django.db.models import Max, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.errors import BadInput, Conflict
from scoring.models import Player
from scoring.models.ids import new_stamp
from tournaments.models import Entrant, League, Member, Signing, Tournament
from tournaments.services.core.action import Action, check_open
from tournaments.services.core.entering import squad_limit


def change_squad(
    action: Action,
    team: Entrant,
    joining: Sequence[Player],
    leaving: Sequence[Player],
    day: datetime.date,
    *,
    transfers: bool = False,
) -> None:
    """Without `transfers`, one who is registered for another team is refused."""
    league, dated = action.tournament.league, bool(action.snapshot.rounds)
    if not (league and action.tournament.division):
        raise Conflict(_("In a cup, a team has the squad of its division. Change that one."))
    if dated and joining and league.signings_close and day > league.signings_close:
        message = _("Signings closed on %(day)s.") % {"day": date_format(league.signings_close)}
        raise BadInput(message, "day")
    for player in leaving:
        _move(league, team, player, day if dated else None, joins=False)
    new = []
    for player in joining:
        held = (
            members_of(league).filter(player=player).select_related("entrant__tournament").first()
        )
        if held and (held.entrant_id == team.pk or not transfers):
            message = _("%(player)s is already registered for “%(name)s”.")
            field = "players" if held.entrant_id == team.pk else "transfers"
            raise BadInput(message % {"player": player, "name": held.entrant}, field)
        if held:
            check_open(held.entrant.tournament)
            _move(league, held.entrant, player, day if dated else None, joins=False)
            action.record("transferred", player=player.name, was=held.entrant.name, name=team.name)
        else:
            new.append(player)
        _move(league, team, player, day if dated else None, joins=True)
        _check_transfers(league, player)
    if joining:
        check_room(team)
    if leaving:
        action.record("released", name=team.name, names=[player.name for player in leaving])
    if new:
        action.record("signed", name=team.name, names=[player.name for player in new])


def members_of(league: League) -> QuerySet[Member]:
    return Member.objects.filter(tournament__league=league)


def signings_of(league: League, player: Player | str) -> QuerySet[Signing]:
    return Signing.objects.filter(entrant__tournament__league=league, player=player)


def check_room(team: Entrant) -> None:
    if (count := team.members.count()) > (most := squad_limit(team.tournament)):
        message = _("A squad has at most %(most)d players, and %(name)s would have %(count)d.")
        raise BadInput(message % {"most": most, "name": team, "count": count}, "players")


def set_member(team: Entrant, player: Player, *, joins: bool) -> None:
    if joins:
        position = (team.members.aggregate(last=Max("position"))["last"] or 0) + 1
        team.members.create(tournament_id=team.tournament_id, player=player, position=position)
    else:
        team.members.filter(player=player).delete()
    # A transfer may come from another division.
    Tournament.objects.filter(pk=team.tournament_id).update(stamp=new_stamp())


def _move(
    league: League, team: Entrant, player: Player, day: datetime.date | None, *, joins: bool
) -> None:
    if day:
        if (last := signings_of(league, player).last()) and last.day > day:
            message = _("%(player)s last changed team on %(day)s. Give that day, or a later one.")
            raise BadInput(message % {"player": player, "day": date_format(last.day)}, "day")
        team.signings.create(player=player, day=day, joins=joins)
    set_member(team, player, joins=joins)


def _check_transfers(league: League, player: Player) -> None:
    """Leaving one team and later signing for another is a transfer too."""
    teams = list(signings_of(league, player).values_list("entrant", flat=True))
    changes = sum(one != other for one, other in pairwise(teams))
    if (most := league.transfers_each) is None or changes <= most:
        return
    message = _("In this league nobody changes team during the season.")
    if most:
        message = ngettext(
            "%(player)s has already changed team, which a player may do once a season.",
            "%(player)s has already changed team %(most)d times, which is the limit.",
            most,
        )
    raise BadInput(message % {"player": player, "most": most}, "players")
