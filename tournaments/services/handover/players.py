"""An event's players, as they pass between the club's list and the hall's.

The hall adds to the club's list, and changes nobody who was on it. What it says of those is kept
for the organizer to decide on.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

from django.db import transaction
from django.db.models import Q

from scoring.errors import Conflict, NotFound
from scoring.models import Club, Player
from scoring.names import fold, fold_licence
from scoring.queries.merges import merged_into
from scoring.services.players import describe, save_players
from scoring.services.undoing import give_up_undoing
from tournaments.exports.event_file import players_named
from tournaments.exports.loading import Tables, checked_id, records
from tournaments.models import Handover
from tournaments.services.club.merging import merge_players
from tournaments.services.entrants.entries import remove_if_unused

Record = dict[str, Any]


def details_of(player: Player) -> list[str]:
    """As `describe` takes them."""
    return [player.own_name, player.nickname, player.licence, player.home_club]


def _details_in(record: Record) -> list[str]:
    name = record["shared_name"] or record["name"]
    return details_of(
        describe(Player(), name, *(record[f] for f in ("nickname", "licence", "home_club")))
    )


def _save(club: Club, given: Iterable[Record], here: dict[str, Player]) -> None:
    """Adds or changes them, here and in `here`. A licence stays with whoever has it."""
    given, changed = list(given), []
    ids = {record["id"] for record in given}
    held = {player.licence_key for pk, player in here.items() if pk not in ids}
    for record in given:
        name, nickname, licence, home_club = _details_in(record)
        details = [name, nickname, "" if fold_licence(licence) in held else licence, home_club]
        held.add(fold_licence(licence))
        pk = checked_id(record["id"])
        if pk not in here:
            here[pk] = Player(
                pk=pk, club=club, origin=record["origin"] and checked_id(record["origin"])
            )
        elif details_of(here[pk]) == details:
            continue
        here[pk].namesake_number = here[pk].namesake_number or record["namesake_number"]
        changed.append(describe(here[pk], *details))
    if changed:
        # Two may have exchanged licences.
        club.players.filter(pk__in=[each.pk for each in changed]).update(licence_key="")
        save_players(club, changed)


def copy_roster(club: Club, tables: Tables) -> dict[str, str]:
    """On a laptop, where the server's word stands. Answers the ids for `load_event`."""
    given = {record["id"]: record for record in records(tables, "players")}
    licences = {fold_licence(record["licence"]) for record in given.values()} - {""}
    here = club.players.in_bulk()
    for player in here.values():
        if player.pk not in given and player.licence_key in licences:
            player.licence = player.licence_key = ""
            player.save(update_fields=["licence", "licence_key"])
    _save(club, given.values(), here)
    return {pk: pk for pk in given}


def follow_merges(club: Club, merged: Mapping[str, str]) -> None:
    """On a laptop, for the players that an earlier event left there."""
    for gone in club.players.filter(pk__in=list(merged)).values_list("pk", flat=True):
        _merge(club, gone, merged[gone])


def _merge(club: Club, gone: str, kept: str) -> bool:
    with suppress(Conflict, NotFound), transaction.atomic():
        merge_players(club=club, user=None, player_id=gone, into_id=kept)
        return True
    return False


def take_in(handover: Handover, tables: Tables) -> tuple[dict[str, str], dict[str, str]]:
    """On the server. Answers the ids for `load_event`; and by the key of the hall's name, the
    club's name for each who has another here."""
    club, named = handover.tournament.club, players_named(tables)
    given = {row["id"]: row for row in records(tables, "players") if row["id"] in named}
    here = club.players.in_bulk()
    ids = _ids_here(handover, given, here)
    arrived = [pk for pk in ids.values() if pk not in here]
    _forget_ways_back(club, arrived)
    handover.newcomers = [pk for pk in handover.newcomers if pk in here] + arrived
    newcomers = set(handover.newcomers)
    _save(club, (row for pk, row in given.items() if pk in newcomers), here)
    said = {pk: _details_in(row) for pk, row in given.items() if ids[pk] == pk}
    handover.renamed = {pk: hall for pk, hall in said.items() if hall != details_of(here[pk])}
    names = dict(club.players.values_list("pk", "name"))
    others = (row for pk, row in given.items() if row["name"] != names[ids[pk]])
    return ids, {fold(row["name"]): names[ids[row["id"]]] for row in others}


def _ids_here(
    handover: Handover, given: dict[str, Record], here: dict[str, Player]
) -> dict[str, str]:
    """The club may have merged one into another meanwhile. If both play, they are two."""
    club, ids = handover.tournament.club, {pk: pk for pk in given}
    merged = set(
        club.changes.filter(action="players-merged").values_list("values__gone", flat=True)
    )
    for pk in sorted(merged.intersection(given) - here.keys()):
        if (kept := merged_into(club, pk)) in here and kept not in ids.values():
            ids[pk] = kept
    return ids


def _forget_ways_back(club: Club, arrived: list[str]) -> None:
    """One whom the club had deleted or merged is back, and no undo may bring them a second time."""
    gone = Q(values__gone__in=arrived) | Q(values__undo__row__id__in=arrived)
    lines = club.changes.filter(gone, action__in=["players-merged", "player-deleted"])
    for line in lines if arrived else ():
        give_up_undoing(line)


def drop_unnamed(handover: Handover, named: set[str]) -> None:
    """Newcomers whom the hall has taken out again, such as a name mistyped."""
    club = handover.tournament.club
    if unnamed := set(handover.newcomers) - named:
        remove_if_unused(club, club.players.filter(pk__in=unnamed))
        handover.newcomers = [pk for pk in handover.newcomers if pk in named]


def match_by_licence(handover: Handover) -> None:
    """A newcomer who gave the licence of one of the club's players is that player."""
    club, left = handover.tournament.club, []
    for pk in handover.newcomers:
        licence = fold_licence(handover.renamed.pop(pk, ["", "", ""])[2])
        holder = licence and club.players.filter(licence_key=licence).first()
        if not (holder and _merge(club, pk, holder.pk)):
            left.append(pk)
    handover.newcomers = left
