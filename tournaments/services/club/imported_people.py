"""Saving a file's players and entrants, and taking back what it added to known players."""

from copy import copy
from dataclasses import replace

from scoring.digest import digest
from scoring.models import Player, User
from scoring.services.players import DETAILS, describe, save_players
from tournaments.importing.plan import Plan
from tournaments.models import Import
from tournaments.services.entrants.entries import add_entrants


def save_people(batch: Import, user: User | None, plan: Plan) -> list[str]:
    """Gives the ids of the new entrants. The plan stays as it is, so this can be tried out."""
    club = batch.club
    players = [_with(copy(player), {}) for player in plan.new_players]
    for player in players:
        player.origin = batch.pk
    known = club.players.all() if plan.additions else ()
    players += [_with(each, plan.additions[each.pk]) for each in known if each.pk in plan.additions]
    if players:
        save_players(club, players)
    if not (batch.tournament and plan.entrants):
        return []
    # Namesakes have just been given their marks.
    names = dict(club.players.values_list("pk", "name"))
    entrants = [
        replace(entrant, players=tuple(names[player.pk] for player in own))
        for entrant, own in plan.entrants
    ]
    added = add_entrants(tournament=batch.tournament, user=user, entrants=entrants)
    return [entrant.pk for entrant in added]


def additions_of(plan: Plan) -> dict[str, dict[str, str]]:
    """As digests: a licence must not outlive its player's being made anonymous."""
    return {
        pk: {mark: digest(value) for mark, value in marks.items()}
        for pk, marks in plan.additions.items()
    }


def take_back_additions(batch: Import) -> int:
    """But for those that have been changed since."""
    added, players = batch.changed.get("players", {}), []
    for player in batch.club.players.all() if added else ():
        given = added.get(player.pk, {})
        if marks := [mark for mark in given if digest(getattr(player, mark)) == given[mark]]:
            players.append(_with(player, dict.fromkeys(marks, "")))
    save_players(batch.club, players)
    return len(players)


def _with(player: Player, marks: dict[str, str]) -> Player:
    own = {mark: getattr(player, mark) for mark in DETAILS}
    return describe(player, player.own_name, **own | marks)
