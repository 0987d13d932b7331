"""Running a club night."""

import datetime
import secrets
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.engine.codec import read_rules, write_rules
from scoring.engine.rules import Rules
from scoring.errors import BadInput, Conflict
from scoring.models import Club, Game, Player, Seat, User
from scoring.services.days import check_day, date_by_clock
from scoring.services.games import build_game
from scoring.services.roster import find_or_create_players
from scoring.services.writing import record, writing
from tournaments.engine.night import seat
from tournaments.models import Attendance, Night
from tournaments.models.night import LONGEST_NIGHT
from tournaments.queries.records.nights import NightSnapshot, open_night
from tournaments.queries.records.snapshot import club_snapshot


def night_of(game: Game) -> Night | None:
    """The night under way, if the game is part of it."""
    night = open_night(game.club) if game.club and not game.host else None
    return night if night and game.night == night.pk else None


def check_still_free(game: Game) -> None:
    """Its four may play again only if the night has not moved on from them and their table."""
    if not (night := night_of(game)):
        return
    players = game.seats.values("player")
    if gone := night.attendance.filter(player__in=players, present=False).first():
        message = _("%(name)s has left. Seat the next game from the club night.")
        raise Conflict(message % {"name": gone})
    table = night.sittings.get(game.sitting)
    at_that_table = [sitting for sitting, number in night.sittings.items() if number == table]
    taken = Q(seats__player__in=players) | Q(sitting__in=at_that_table)
    if night.games.filter(taken, finished=False).exists():
        raise Conflict(_("This table or its players have a new game. Go back to the club night."))
    if night.method == Night.Method.WINNERS:
        at_the_table = set(game.seats.values_list("player", flat=True))
        if any(player.pk not in at_the_table for player in NightSnapshot(night).queue):
            raise Conflict(_("Others are waiting. Seat the next game from the club night."))


def start_night(
    *,
    club: Club,
    user: User | None,
    rules: Rules,
    method: str,
    tables: int | None,
    day: datetime.date | None = None,
) -> Night:
    """A club has one night at a time, so a second tap finds the first."""
    if not rules.partners:
        raise BadInput(_("These rules have no partners. Choose rules for pairs."), "rules")
    check_day(day := day or club.day_of(), "day")
    with writing(club):
        if night := open_night(club):
            return night
        now = timezone.now()
        record(club, user, "night-started")
        return club.nights.create(
            day=day,
            started_at=now,
            ends_at=now + LONGEST_NIGHT,
            rules=write_rules(rules),
            method=method,
            tables=tables,
        )


@contextmanager
def _while_open(night: Night, *, records: bool = False) -> Iterator[Night]:
    club = night.club
    with writing(club, records=records):
        current = fetch(club.nights.all(), pk=night.pk)
        if not current.is_open:
            raise Conflict(_("This night is over. Start a new one from the club's page."))
        yield current


def arrive(
    *, night: Night, players: Collection[str] = (), names: Sequence[str] = ()
) -> list[Player]:
    """By id, or by name for those who may be new. They join the end of the queue. Answers those
    who were not here already."""
    with _while_open(night, records=True) as night:
        known, came = list(night.club.players.filter(pk__in=players)), []
        for player in [*known, *find_or_create_players(night.club, list(names), "names")]:
            visit, is_new = Attendance.objects.get_or_create(night=night, player=player)
            if is_new or not visit.present:
                came.append(player)
            if not visit.present:
                visit.present, visit.arrived_at = True, timezone.now()
                visit.save()
    return came


def leave(*, night: Night, player_id: str, drop_game: bool = False) -> tuple[Player | None, int]:
    """A game of theirs with no score may be under way on paper, so it is dropped only if asked.

    Answers who left, unless they had left before, and how many games were dropped.
    """
    with _while_open(night) as night:
        visit = fetch(night.attendance.all(), player=player_id)
        left = visit.player if visit.present else None
        visit.present = False
        visit.save()
        return left, _drop(night.games.filter(seats__player=player_id)) if drop_game else 0


def _drop(games: QuerySet[Game]) -> int:
    """Deletes those with no score, and counts them."""
    _rows, by_model = games.filter(started=False).delete()
    return by_model.get(Game._meta.label, 0)


def seat_tables(*, night: Night, method: str) -> list[int]:
    """Answers the numbers of the tables that it filled."""
    if method not in Night.Method.values:
        raise BadInput(_("Use one of the buttons on the page."))
    if method == Night.Method.BALANCED:
        # A large club's games are rated before the lock is taken; under it, only the latest are.
        _ratings = club_snapshot(night.club).ratings
    with _while_open(night) as night:
        night.method = method
        room = NightSnapshot(night).room()
        if not (tables := seat(room, method, secrets.SystemRandom())):
            if not room.tables:
                raise Conflict(_("Every table is taken. Wait for a game to finish."))
            raise Conflict(_("Too few are waiting to fill a table."))
        rules = read_rules(night.rules)
        built = []
        for number, pairs in tables.items():
            sides = [[Player(pk=player) for player in pair] for pair in pairs]
            game, seats = build_game(club=night.club, rules=rules, sides=sides)
            game.night, game.day = night.pk, night.day
            night.sittings[game.sitting] = number
            built.append((game, seats))
        Game.objects.bulk_create(game for game, _seats in built)
        Seat.objects.bulk_create(each for _game, seats in built for each in seats)
        night.save()
    return sorted(tables)


def close_night(*, night: Night, user: User | None, drop_games: bool = False) -> int:
    """Open games can still be finished. Those with no score are dropped if asked, and counted."""
    with _while_open(night) as night:
        dropped = _drop(night.games) if drop_games else 0
        night.ends_at = timezone.now()
        night.save()
        record(night.club, user, "night-closed")
    return dropped


def reopen_night(*, night: Night, user: User | None) -> bool:
    """False if it was open."""
    with writing(night.club):
        night = fetch(night.club.nights.all(), pk=night.pk)
        if night.is_open:
            return False
        if not night.can_reopen:
            raise Conflict(_("This night is over. Start a new one from the club's page."))
        closed_at, night.ends_at = night.ends_at, night.started_at + LONGEST_NIGHT
        night.save()
        # It went on after all.
        loose = night.club.games.filter(night="", host="", origin="", own_day=False)
        since = loose.filter(day__gte=night.day, played_at__gte=closed_at)
        for game in since.order_by("played_at"):
            date_by_clock(game)
            game.save(update_fields=["day", "night"])
        record(night.club, user, "night-reopened")
    return True


def change_night(
    *, night: Night, user: User | None, day: datetime.date, tables: int | None
) -> bool:
    """Its games go with it to another day. With fewer tables, the last go once their games end.

    False if it was so already.
    """
    check_day(day, "day")
    with writing(night.club):
        night = fetch(night.club.nights.all(), pk=night.pk)
        if (day, tables) == (night.day, night.tables):
            return False
        if day != night.day:
            night.games.filter(night=night.pk).update(day=day)
            record(night.club, user, "night-dated", was=str(night.day), now=str(day))
        night.day, night.tables = day, tables
        night.save()
    return True


def delete_night(*, night: Night, user: User | None, drop_games: bool = False) -> int:
    """Its games stay the club's. Those with no score are dropped if asked, and counted."""
    with writing(night.club):
        night = fetch(night.club.nights.all(), pk=night.pk)
        dropped = _drop(night.games) if drop_games else 0
        record(night.club, user, "night-deleted", day=night.day.isoformat())
        night.games.update(night="")
        night.delete()
    return dropped
