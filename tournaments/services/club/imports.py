"""Importing a file, all or nothing, and undoing it."""

import datetime
import hashlib
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.engine.codec import write_rules
from scoring.engine.rules import Rules
from scoring.errors import BadInput, Conflict
from scoring.models import Club, Game, Player, Seat, User
from scoring.models.ids import new_id
from scoring.names import MAX_NAME, tidy
from scoring.services.teams import named_teams
from scoring.services.writing import record, writing
from scoring.sheets.cells import read_tables
from tournaments.importing.games import rules_of_table
from tournaments.importing.plan import Plan
from tournaments.importing.reading import Options, Reading
from tournaments.importing.repeats import SeatedRow
from tournaments.install.bulk_sql import BATCH, insert_rows
from tournaments.models import Import, Tournament
from tournaments.services.entrants.entries import (
    add_entrants,
    remove_entrant,
    remove_unused_players,
)

PREVIEWS_KEPT_FOR = datetime.timedelta(days=1)
# Told how many games are in, and of how many.
Progress = Callable[[int, int], None]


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


def read(batch: Import, options: Options) -> Reading:
    kind = batch.tournament.kind if batch.tournament else ""
    options = replace(options, entrants=kind, teams=named_teams(batch.club))
    return Reading(read_tables(bytes(batch.data)), options)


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


def run_import(
    *,
    batch: Import,
    user: User | None,
    reading: Reading,
    same: Collection[str] = (),
    progress: Progress | None = None,
) -> Plan:
    club = batch.club
    with writing(club):
        if club.imports.filter(pk=batch.pk).exclude(state=Import.State.PREVIEW).exists():
            raise Conflict(_("This file has been imported already."))
        plan = plan_of(batch, reading, same)
        if plan.faults or reading.doubtful_date:
            message = _("Nothing was imported. Mend the file and try again.")
            raise BadInput(message, faults=plan.faults)
        for player in plan.new_players:
            player.origin = batch.pk
        Player.objects.bulk_create(plan.new_players, batch_size=BATCH)
        _save_games(batch, reading.options.rules, plan.games, progress)
        known = [Game(pk=game, origin_row=digest) for game, digest in plan.matched.items()]
        club.games.filter(origin_row="").bulk_update(known, ["origin_row"], batch_size=500)
        if batch.tournament and plan.entrants:
            added = add_entrants(tournament=batch.tournament, user=user, entrants=plan.entrants)
            batch.entrants = [entrant.pk for entrant in added]
        batch.added = {
            "games": len(plan.games),
            "players": len(plan.new_players),
            "entrants": len(plan.entrants),
        }
        batch.state, batch.data = Import.State.DONE, b""
        batch.save()
        record(club, user, "imported", **batch.added)
    return plan


def _save_games(
    batch: Import, rules: Rules, games: Sequence[SeatedRow], progress: Progress | None
) -> None:
    club, now = batch.club, timezone.now()
    usual = Game(
        club=club, origin=batch.pk, result=Game.Result.TOTALS.value, started=True, finished=True
    )
    game_fields = Game._meta.concrete_fields
    seat_fields = [field for field in Seat._meta.concrete_fields if not field.primary_key]

    @cache
    def rules_of(target: int, sides: int, side_size: int) -> dict[str, object]:
        return write_rules(rules_of_table(rules, target, sides, side_size))

    for start in range(0, len(games), BATCH):
        rows, seats = [], []
        for index, (game, sides, digest) in enumerate(games[start : start + BATCH], start):
            # At noon, and a millisecond apart, so that a day's games keep the file's order.
            noon = club.noon_of(game.day or club.day_of())
            pk, outcome = new_id(), game.outcome
            values = vars(usual) | {
                "id": pk,
                "sitting": pk,
                "origin_row": digest,
                "rules": rules_of(game.target, len(sides), len(sides[0])),
                "totals": list(outcome.totals),
                "winner": outcome.winner,
                "pollona": outcome.pollona,
                "timed": game.timed,
                "draws_allowed": outcome.winner is None,
                "played_at": noon + datetime.timedelta(milliseconds=index),
                "updated_at": now,
            }
            rows.append([values[field.attname] for field in game_fields])
            for side, players in enumerate(sides, 1):
                for place, player in enumerate(players):
                    number = side + 2 * place
                    seat = {"game_id": pk, "number": number, "side": side, "player_id": player}
                    seats.append([seat[field.attname] for field in seat_fields])
        insert_rows(Game, game_fields, rows)
        insert_rows(Seat, seat_fields, seats)
        if progress:
            progress(start + len(rows), len(games))


def undo_import(*, batch: Import, user: User | None) -> None:
    """Removes what it added, but for players who have since come, played or been entered."""
    club = batch.club
    with writing(club):
        batch = fetch(club.imports.all(), pk=batch.pk)
        if batch.state != Import.State.DONE:
            return
        if batch.tournament:
            for entrant in batch.tournament.entrants.filter(pk__in=batch.entrants):
                remove_entrant(entrant=entrant, user=user)
        brought = club.games.filter(origin=batch.pk).values_list("pk", flat=True)
        while games := list(brought[:BATCH]):
            Game.objects.filter(pk__in=games).only("pk").delete()
        remove_unused_players(club, batch.pk)
        batch.state = Import.State.UNDONE
        batch.save(update_fields=["state"])
        record(club, user, "import-undone", **batch.added)
