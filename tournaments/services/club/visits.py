"""What a club's nights have to say when a player or a game comes back, or seats change."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.models import Game, Player, Seat
from tournaments.models import Attendance
from tournaments.services.club.nights import night_of


def visits_of(player: Player) -> list[list[Any]]:
    rows = Attendance.objects.filter(player=player).values_list("night", "present", "arrived_at")
    return [[night, present, arrived_at.isoformat()] for night, present, arrived_at in rows]


def restore_visits(player: Player, visits: list[list[Any]]) -> None:
    """To the nights that are still there."""
    nights = set(player.club.nights.values_list("pk", flat=True))
    nights -= {night for night, *_rest in visits_of(player)}
    Attendance.objects.bulk_create(
        Attendance(night_id=night, player=player, present=present, arrived_at=arrived_at)
        for night, present, arrived_at in visits
        if night in nights
    )


def check_seats(game: Game, players: Sequence[Player]) -> None:
    """At the night under way nobody sits at two tables, and no table has two games."""
    if game.finished or not (night := night_of(game)):
        return
    others = night.games.filter(finished=False).exclude(pk=game.pk)
    if seat := Seat.objects.filter(game__in=others, player__in=players).first():
        message = _("%(name)s is playing at another table. Change or finish that game first.")
        raise Conflict(message % {"name": seat.player})
    table = night.sittings.get(game.sitting)
    if table and table in map(night.sittings.get, others.values_list("sitting", flat=True)):
        raise Conflict(_("Another game is under way at its table. Finish that one first."))
