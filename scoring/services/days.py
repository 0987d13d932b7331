"""The day of play: giving it to a new game, and changing it."""

import datetime
from typing import Any

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.errors import BadInput, Conflict
from scoring.models import Club, Game
from scoring.models.history import MAX_REQUEST_KEY
from scoring.names import clean_text
from scoring.services.editing import Edit, check_revision, holding
from scoring.services.writing import record, renew_records

FIRST_DAY, LAST_DAY = datetime.date(1900, 1, 1), datetime.date(2200, 1, 1)
# Under a year, so that January's slip of writing the old year is caught.
LONG_AGO = datetime.timedelta(days=300)


def today(club: Club) -> datetime.date:
    """The day to offer for a new game: past midnight, still that of the night under way."""
    game = Game(club=club)
    date_by_clock(game)
    return game.day


def check_day(day: datetime.date, field: str = "date") -> None:
    if not FIRST_DAY <= day <= LAST_DAY:
        message = _("The date must be from %(first)s to %(last)s.")
        raise BadInput(message % {"first": FIRST_DAY, "last": LAST_DAY}, field)


def is_odd(club: Club, day: datetime.date) -> bool:
    """Possible, but so unlikely that a page should ask."""
    return not datetime.timedelta() <= club.day_of() - day <= LONG_AGO


def doubt_about(club: Club, day: datetime.date) -> str:
    """What to ask about an odd day; empty for any other."""
    return odd_day_question(day, club.day_of()) if is_odd(club, day) else ""


def odd_day_question(day: datetime.date, today: datetime.date) -> str:
    if day > today:
        message = _("%(day)s has not come yet. Is that the right day?")
    else:
        message = _("%(day)s was long ago. Is that the right day?")
    return message % {"day": formats.date_format(day)}


def ask_if_odd(club: Club, day: datetime.date, agreed: str) -> None:
    """For pages. The button that agrees sends back the refusal's `agree`."""
    if agreed != str(day) and (doubt := doubt_about(club, day)):
        raise Conflict(doubt, agree=str(day))


def date_by_clock(game: Game) -> None:
    """For a game written down as it is played. Nothing is saved."""
    game.day = game.club.day_of(game.played_at) if game.club else timezone.localdate(game.played_at)
    if game.club and not game.host:
        hosting.host.join_night_under_way(game)


def date_if_undated(instance: Game, **_signal: Any) -> None:
    """Runs before any game is saved, so that none lacks a day however it was made."""
    if instance.day is None:
        date_by_clock(instance)


def date_game(game: Game, day: datetime.date, hour: datetime.time | None = None) -> None:
    """Nothing is saved. With no hour, the game keeps its place by when it was entered."""
    club = _club_of(game)
    check_day(day)
    moves = day != game.day
    game.day, game.own_day = day, True
    if hour is not None:
        game.played_at = datetime.datetime.combine(day, hour, club.zone)
    if moves and not (game.host or game.origin):
        hosting.host.join_night_of_its_day(game)
    if hour is not None and game.night and hour < club.DAWN:
        game.played_at += datetime.timedelta(days=1)


def change_day(
    *, game: Game, day: datetime.date, hour: datetime.time | None = None, edit: Edit
) -> Game:
    """An event's game keeps this day from now on, whatever becomes of its round's."""
    key = clean_text(edit.key, "key", MAX_REQUEST_KEY)
    with holding(game) as game:
        club = _club_of(game)
        if key and game.changes.filter(key=key).exists():
            return game
        hour = None if (day, hour) == (game.day, game.hour) else hour
        # An event gives its games their day with their first score, unless they have their own.
        undated = game.host and not (game.started or game.own_day)
        if day == game.day and hour is None and not undated:
            return game
        check_revision(edit, game.revision)
        if host := hosting.host_of(game):
            host.before_dating(game)
        was = _when(game.day, hour and game.hour)
        date_game(game, day, hour)
        # `updated_at` stays: it is when the players got up.
        game.revision += 1
        game.save(update_fields=["day", "own_day", "night", "played_at", "revision"])
        renew_records(club)
        line: dict[str, Any] = {"host": game.host, "game": game, "key": key, "reason": edit.reason}
        record(club, edit.user, "game-dated", **line, was=was, now=_when(day, hour))
    return game


def _club_of(game: Game) -> Club:
    if not game.club:
        raise Conflict(_("This game has no club yet. Keep it in a club to give it a day."), "date")
    return game.club


def _when(day: datetime.date, hour: datetime.time | None) -> str:
    return f"{day} {hour:%H:%M}" if hour else str(day)
