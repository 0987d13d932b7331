"""Importing a file, all or nothing, and undoing it."""

import datetime
import hashlib
from dataclasses import dataclass, replace
from functools import partial

from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Club, Game, User
from scoring.names import MAX_NAME, tidy
from scoring.services.teams import named_teams
from scoring.services.writing import record, writing
from scoring.sheets.cells import read_tables
from tournaments.importing.plan import Plan
from tournaments.importing.reading import Options, Reading
from tournaments.install.bulk_sql import BATCH, update_each
from tournaments.models import Import, Tournament
from tournaments.queries.records.digest import digest_of
from tournaments.services.club.imported_corrections import correct_games, take_back_corrections
from tournaments.services.club.imported_games import new_ids, save_games
from tournaments.services.club.imported_people import additions_of, save_people, take_back_additions
from tournaments.services.core.progress import Progress, unwatched
from tournaments.services.entrants.entries import (
    remove_entrant,
    remove_unused_players,
)

PREVIEWS_KEPT_FOR = datetime.timedelta(days=1)


def new_import(club: Club, name: str, data: bytes, tournament: Tournament | None = None) -> Import:
    """An import of a file, not yet saved."""
    digest = hashlib.sha256(data).hexdigest()
    name = tidy(name)[:MAX_NAME]
    return Import(
        club=club, tournament=tournament, name=name, data=data, digest=digest, reader=Import.READER
    )


def keep_for_preview(*, batch: Import) -> None:
    read_tables(batch.data)
    stale = timezone.now() - PREVIEWS_KEPT_FOR
    Import.objects.filter(state=Import.State.PREVIEW, created_at__lt=stale).delete()
    batch.save()


def read(batch: Import, options: Options, progress: Progress = unwatched) -> Reading:
    club = batch.club
    names = club.players.values_list("key", "shared_key", "nickname_key")
    choices = club.imports.order_by("created_at").values_list("columns", flat=True)
    options = replace(
        options,
        answers={"date_order": options.date_order, **options.answers},
        club=club,
        entrants=batch.tournament.kind if batch.tournament else "",
        teams=named_teams(club),
        known={key for keys in names for key in keys},
        remembered={header: roles for choice in choices for header, roles in choice.items()},
    )
    return Reading(read_tables(bytes(batch.data)), options, partial(progress, "rows-read"))


def _digest(batch: Import, reading: Reading) -> str:
    """Other worksheets of a workbook are another file."""
    if reading.worksheets.as_usual:
        return batch.digest
    numbers = [sheet.number for sheet in reading.worksheets.read]
    return hashlib.sha256(f"{batch.digest} {numbers}".encode()).hexdigest()


def plan_of(batch: Import, reading: Reading) -> Plan:
    # Some of its games may since have been deleted, or its dates now be read the other way.
    earlier = batch.club.imports.filter(
        digest=_digest(batch, reading), state=Import.State.DONE, tournament=None
    )
    # A sheet with no names is another game with other players.
    whole = reading.games and "side:1" not in reading.questions.asked
    again = bool(whole) and earlier.filter(added__games=len(reading.games)).exists()
    plan = Plan(batch.club, reading, batch.tournament, again)
    if plan.entrants and not (plan.unanswered or plan.people.faults):
        with writing(batch.club):
            try:
                save_people(batch, None, plan)
            except (BadInput, Conflict) as problem:
                plan.faults.append(("", problem.message))
            transaction.set_rollback(True)
    return plan


def _basis(batch: Import, reading: Reading) -> object:
    """What a plan of games or players rests on: the roster, the imports, and the games that its
    rows might repeat. A hall that is playing today changes none of it."""
    club, which = batch.club, ~Q(origin="")
    if last := max((game.day for game in reading.games if game.day), default=None):
        which |= Q(day__lte=last)
    return (
        list(Club.objects.filter(pk=club.pk).values_list("time_zone")),
        list(club.players.values_list("pk", "key", "nickname", "licence", "home_club")),
        list(club.imports.filter(state=Import.State.DONE).values_list("pk")),
        reading.games and digest_of(club.games.filter(which)),
    )


@dataclass(frozen=True)
class Foreseen:
    """A plan made without the lock, and what it rests on."""

    plan: Plan
    basis: object


def foresee(batch: Import, reading: Reading) -> Foreseen:
    # Read first, so that a change in between spoils the plan.
    basis = _basis(batch, reading)
    return Foreseen(plan_of(batch, reading), basis)


def run_import(
    *,
    batch: Import,
    user: User | None,
    reading: Reading,
    foreseen: Foreseen | None = None,
    progress: Progress = unwatched,
) -> Plan:
    """The plan is made again under the lock only if the club has changed under it. A file that
    adds nothing leaves no entry, but for the columns that were chosen."""
    club, ids = batch.club, new_ids(len(reading.games))
    foreseen = foreseen or foresee(batch, reading)
    with writing(club):
        if club.imports.filter(pk=batch.pk).exclude(state=Import.State.PREVIEW).exists():
            raise Conflict(_("This file has been imported already."))
        stands = not batch.tournament and foreseen.basis == _basis(batch, reading)
        plan = foreseen.plan if stands else plan_of(batch, reading)
        if plan.faults or plan.unanswered:
            message = _("Nothing was imported. Mend the file and try again.")
            message = message if plan.faults else _("Nothing was imported.")
            raise BadInput(message, faults=plan.faults, plan=plan)
        batch.entrants = save_people(batch, user, plan)
        save_games(batch, reading.options.rules, plan.games, ids, progress)
        if plan.matched:
            unmarked = club.games.filter(origin_row="").values_list("pk", flat=True)
            known = {pk: plan.matched[pk] for pk in unmarked if pk in plan.matched}
            update_each(Game, "origin_row", known)
        corrected = correct_games(batch, user, plan.corrections)
        batch.added = plan.counts
        batch.columns = reading.worksheets.to_remember
        if not (plan.adds or batch.columns):
            return plan
        batch.changed = {"games": corrected, "players": additions_of(plan)}
        batch.state, batch.data, batch.digest = Import.State.DONE, b"", _digest(batch, reading)
        batch.save()
        if plan.adds:
            record(club, user, "imported", **batch.added)
    return plan


def undo_import(*, batch: Import, user: User | None) -> dict[str, int]:
    """Removes what it added, but for players who have since come, played or been entered, and
    takes back what it changed. Answers with counts like those of `Plan`; "left" are the games that
    it corrected and that have changed again."""
    club, gone = batch.club, {"games": 0, "players": 0, "entrants": 0}
    with writing(club):
        batch = fetch(club.imports.all(), pk=batch.pk)
        if batch.state != Import.State.DONE:
            return gone
        players = club.players.count()
        gone["corrected"], gone["left"] = take_back_corrections(batch, user)
        if batch.tournament:
            for entrant in batch.tournament.entrants.filter(pk__in=batch.entrants):
                remove_entrant(entrant=entrant, user=user)
                gone["entrants"] += 1
        brought = club.games.filter(origin=batch.pk).values_list("pk", flat=True)
        while games := list(brought[:BATCH]):
            Game.objects.filter(pk__in=games).only("pk").delete()
            gone["games"] += len(games)
        remove_unused_players(club, batch.pk)
        gone["completed"] = take_back_additions(batch)
        gone["players"] = players - club.players.count()
        batch.state = Import.State.UNDONE
        batch.save(update_fields=["state"])
        if any(count for kind, count in gone.items() if kind != "left"):
            record(club, user, "import-undone", **gone)  # type: ignore[arg-type]
    return gone
