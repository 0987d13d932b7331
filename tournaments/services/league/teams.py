"""A league's teams: adding and changing them, their squads, and their captains' links."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

from django.db.models import Max
from django.utils.translation import gettext as _

from scoring.access import fetch, not_found
from scoring.errors import BadInput, Conflict
from scoring.models import User
from scoring.models.ids import new_link
from scoring.names import MAX_NAME, clean_name, clean_text, fold
from scoring.services.days import check_day
from scoring.services.roster import find_or_create_players
from scoring.services.writing import record
from tournaments.importing.numbers import Numbers
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Captain, Entrant, League, Signing
from tournaments.queries.league.snapshot import LeagueSnapshot
from tournaments.queries.settings import settings_of
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.changing import changing
from tournaments.services.core.squads import (
    change_squad,
    check_room,
    members_of,
    set_member,
    signings_of,
)
from tournaments.services.entrants.entries import add_entrants
from tournaments.services.entrants.lineups import check_named_once
from tournaments.services.league.seasons import add_division, changing_league, check_team_count
from tournaments.wording.cards import division_name

NEW_DIVISION = "new"


def add_teams(
    league: League, user: User | None, *, division: str, entrants: Sequence[NewEntrant]
) -> None:
    """`division` is a tournament's id, or `NEW_DIVISION`."""
    with changing_league(league) as (current, season):
        if division == NEW_DIVISION:
            like = settings_of(season.divisions[-1].tournament)
            named = replace(like, name=division_name(len(season.divisions) + 1))
            add_division(current, user, named, entrants)
            return
        its = _undrawn(season, division)
        check_team_count(len(its.entrants) + len(entrants))
        add_entrants(its.tournament, user, entrants=entrants)


def _undrawn(season: LeagueSnapshot, division: str) -> Snapshot:
    if not (its := next((d for d in season.divisions if d.tournament.pk == division), None)):
        raise not_found()
    if its.rounds:
        message = _("%(name)s has its calendar. To change its teams, first take the calendar back.")
        raise Conflict(message % {"name": its.tournament.name}, "division")
    return its


def edit_team(
    league: League, user: User | None, *, team_id: str, name: str, venue: str, division: str = ""
) -> None:
    name, venue = clean_name(name), clean_text(venue, "venue", MAX_NAME)
    with changing_league(league) as (_current, season):
        if not (team := season.teams.get(team_id)):
            raise not_found()
        if any(fold(name) == fold(other.name) for other in season.teams.values() if other != team):
            raise BadInput(_("“%(name)s” is already entered.") % {"name": name}, "name")
        moves = [move for move in ((team.name, name), (team.venue, venue)) if move[0] != move[1]]
        with changing(team.tournament, user) as action:
            team.name, team.own_name, team.venue = name, True, venue
            if division not in ("", team.tournament_id):
                was = _undrawn(season, team.tournament_id).tournament
                moves.append((was.name, _move(team, _undrawn(season, division), user)))
            team.save()
            if moves:
                action.record("team-edited", name=name, moves=moves)
        for entry in team.cup_entries.exclude(name=name).select_related("tournament__club"):
            with changing(entry.tournament, user, even_closed=True):
                entry.name = name
                entry.save()


def _move(team: Entrant, division: Snapshot, user: User | None) -> str:
    check_team_count(len(division.entrants) + 1)
    with changing(division.tournament, user) as action:
        to = action.tournament
        team.seed = (to.entrants.aggregate(last=Max("seed"))["last"] or 0) + 1
        team.tournament, team.number = to, next(Numbers(to).fresh())
        team.save()
        team.members.update(tournament=to)
    return to.name


def sign_players(
    team: Entrant,
    user: User | None,
    *,
    players: Sequence[str],
    day: datetime.date,
    transfers: bool = False,
) -> None:
    """From `day` on."""
    check_day(day, "day")
    with changing(team.tournament, user) as action:
        joining = find_or_create_players(action.tournament.club, list(players))
        check_named_once(joining)
        change_squad(action, action.reread(team), joining, (), day, transfers=transfers)


def release_player(team: Entrant, user: User | None, *, player_id: str) -> None:
    with changing(team.tournament, user) as action:
        player = fetch(team.members.select_related("player"), player=player_id).player
        day = action.tournament.club.day_of()
        if last := team.signings.filter(player=player).last():
            day = max(day, last.day)
        change_squad(action, action.reread(team), (), [player], day)


def undo_signing(league: League, user: User | None, *, signing_id: int) -> None:
    """A player's last change of team, as if it had never been."""
    with changing_league(league) as (current, _season):
        rows = Signing.objects.filter(entrant__tournament__league=current, pk=signing_id)
        player_id = rows.values_list("player", flat=True).first() or ""
        latest = list(signings_of(current, player_id).reverse()[:2])
        if not latest or (last := latest[0]).pk != signing_id:
            raise Conflict(_("That is no longer this player's last change of team."))
        left = [each for each in latest[1:] if last.joins and each.day == last.day]
        with changing(last.entrant.tournament, user) as action:
            for signing in (last, *(each for each in left if not each.joins)):
                elsewhere = members_of(current).filter(player=player_id)
                if not signing.joins and elsewhere.exists():
                    raise Conflict(_("That is no longer this player's last change of team."))
                set_member(signing.entrant, signing.player, joins=not signing.joins)
                check_room(signing.entrant)
                signing.delete()
            action.record("signing-undone", player=last.player.name)


def link_captains(league: League, user: User | None, *, team_id: str = "") -> None:
    """For one team, or for all that have none."""
    with changing_league(league) as (current, season):
        linked = set(
            Captain.objects.filter(entrant__in=season.teams).values_list("entrant", flat=True)
        )
        for division in season.divisions:
            teams = [
                team
                for pk, team in division.entrants.items()
                if pk not in linked and not team.gone and team_id in ("", pk)
            ]
            Captain.objects.bulk_create(Captain(entrant=team) for team in teams)
            if teams:
                names, host = [team.name for team in teams], division.tournament.pk
                record(current.club, user, "captain-linked", host=host, names=names)


def revoke_captain(league: League, user: User | None, *, team_id: str) -> None:
    """The links by which its open matches are scored hand by hand go with it."""
    with changing_league(league) as (current, season):
        if not (team := season.teams.get(team_id)):
            raise not_found()
        if Captain.objects.filter(entrant=team).delete()[0]:
            for fixture in season.fixtures_of(team):
                if not fixture.finished:
                    fixture.match.link = new_link()
                    fixture.match.save(update_fields=["link"])
            record(current.club, user, "captain-revoked", host=team.tournament_id, name=team.name)
