"""Importing a file, all or nothing, and undoing it."""

import datetime
import hashlib
from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Club, Game, Player, User
from scoring.names import MAX_NAME, tidy
from scoring.services.teams import named_teams
from scoring.services.writing import record, writing
from scoring.sheets.cells import read_tables
from tournaments.importing.plan import Plan
from tournaments.importing.reading import Options, Reading
from tournaments.install.bulk_sql import BATCH, update_each
from tournaments.models import Import, Tournament
from tournaments.queries.records.digest import digest_of
from tournaments.services.club.imported_games import new_ids, save_games
from tournaments.services.core.progress import Progress, unwatched
from tournaments.services.entrants.entries import (
    add_entrants,
    remove_entrant,
    remove_unused_players,
)

PREVIEWS_KEPT_FOR = datetime.timedelta(days=1)


def new_import(club: Club, name: str, data: bytes, tournament: Tournament | None = None) -> Import:
    """An import of a file, not yet saved."""
    digest = hashlib.sha256(data).hexdigest()
    name = tidy(name)[:MAX_NAME]
    return Import(club=club, tournament=tournament, name=name, data=data, digest=digest)


def keep_for_preview(*, batch: Import) -> None:
    read_tables(batch.data)
    stale = timezone.now() - PREVIEWS_KEPT_FOR
    Import.objects.filter(state=Import.State.PREVIEW, created_at__lt=stale).delete()
    batch.save()


def read(batch: Import, options: Options, progress: Progress = unwatched) -> Reading:
    kind = batch.tournament.kind if batch.tournament else ""
    options = replace(options, entrants=kind, teams=named_teams(batch.club))
    return Reading(read_tables(bytes(batch.data)), options, partial(progress, "rows-read"))


def plan_of(batch: Import, reading: Reading, same: Collection[str] = ()) -> Plan:
    plan = Plan(batch.club, reading, same, batch.tournament)
    # Some of its games may since have been deleted, or its dates now be read the other way.
    earlier = batch.club.imports.filter(
        digest=batch.digest, state=Import.State.DONE, tournament=None
    )
    if reading.games and earlier.filter(added__games=len(reading.games)).exists():
        plan.repeats, plan.games, plan.new_players, plan.lookalikes = len(reading.games), [], [], []
    if batch.tournament and plan.entrants:
        with transaction.atomic():
            try:
                add_entrants(tournament=batch.tournament, user=None, entrants=plan.entrants)
            except (BadInput, Conflict) as problem:
                plan.faults.append(("", problem.message))
            transaction.set_rollback(True)
    return plan


def _basis(batch: Import, reading: Reading) -> object:
    """What a plan of games or players rests on: the roster, the imports, and the games that its
    rows might repeat. A hall that is playing today changes none of it."""
    club, which = batch.club, ~Q(origin="")
    if last := max((game.day for game in reading.games if game.day), default=None):
        which |= Q(played_at__lte=datetime.datetime.combine(last, datetime.time.max, club.zone))
    return (
        list(Club.objects.filter(pk=club.pk).values_list("time_zone")),
        list(club.players.values_list("pk", "key", "nickname_key")),
        list(club.imports.filter(state=Import.State.DONE).values_list("pk")),
        reading.games and digest_of(club.games.filter(which)),
    )


@dataclass(frozen=True)
class Foreseen:
    """A plan made without the lock, and what it rests on."""

    plan: Plan
    basis: object


def foresee(batch: Import, reading: Reading, same: Collection[str] = ()) -> Foreseen:
    # Read first, so that a change in between spoils the plan.
    basis = _basis(batch, reading)
    return Foreseen(plan_of(batch, reading, same), basis)


def run_import(
    *,
    batch: Import,
    user: User | None,
    reading: Reading,
    same: Collection[str] = (),
    foreseen: Foreseen | None = None,
    progress: Progress = unwatched,
) -> Plan:
    """The plan is made again under the lock only if the club has changed under it. A file that
    adds nothing leaves no entry."""
    club, ids = batch.club, new_ids(len(reading.games))
    foreseen = foreseen or foresee(batch, reading, same)
    with writing(club):
        if club.imports.filter(pk=batch.pk).exclude(state=Import.State.PREVIEW).exists():
            raise Conflict(_("This file has been imported already."))
        stands = not batch.tournament and foreseen.basis == _basis(batch, reading)
        plan = foreseen.plan if stands else plan_of(batch, reading, same)
        if plan.faults or reading.doubtful_date:
            message = _("Nothing was imported. Mend the file and try again.")
            raise BadInput(message, faults=plan.faults)
        for player in plan.new_players:
            player.origin = batch.pk
        Player.objects.bulk_create(plan.new_players, batch_size=BATCH)
        save_games(batch, reading.options.rules, plan.games, ids, progress)
        if plan.matched:
            unmarked = club.games.filter(origin_row="").values_list("pk", flat=True)
            known = {pk: plan.matched[pk] for pk in unmarked if pk in plan.matched}
            update_each(Game, "origin_row", known)
        if batch.tournament and plan.entrants:
            added = add_entrants(tournament=batch.tournament, user=user, entrants=plan.entrants)
            batch.entrants = [entrant.pk for entrant in added]
        batch.added = plan.counts
        if not plan.adds:
            return plan
        batch.state, batch.data = Import.State.DONE, b""
        batch.save()
        record(club, user, "imported", **batch.added)
    return plan


def undo_import(*, batch: Import, user: User | None) -> dict[str, int]:
    """Removes what it added, but for players who have since come, played or been entered.
    Answers how many games, players and entrants went."""
    club, gone = batch.club, {"games": 0, "players": 0, "entrants": 0}
    with writing(club):
        batch = fetch(club.imports.all(), pk=batch.pk)
        if batch.state != Import.State.DONE:
            return gone
        players = club.players.count()
        if batch.tournament:
            for entrant in batch.tournament.entrants.filter(pk__in=batch.entrants):
                remove_entrant(entrant=entrant, user=user)
                gone["entrants"] += 1
        brought = club.games.filter(origin=batch.pk).values_list("pk", flat=True)
        while games := list(brought[:BATCH]):
            Game.objects.filter(pk__in=games).only("pk").delete()
            gone["games"] += len(games)
        remove_unused_players(club, batch.pk)
        gone["players"] = players - club.players.count()
        batch.state = Import.State.UNDONE
        batch.save(update_fields=["state"])
        if any(gone.values()):
            record(club, user, "import-undone", **gone)  # type: ignore[arg-type]
    return gone
