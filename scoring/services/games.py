"""Starting games, and seating their players."""

import datetime
from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring import hosting
from scoring.engine.codec import write_rules
from scoring.engine.rules import Rules
from scoring.errors import BadInput, Conflict
from scoring.models import Change, Club, Game, Player, Seat, User
from scoring.names import joined_names
from scoring.queries.lineup import seats_of
from scoring.queries.sheet import rules_of
from scoring.services.days import date_game
from scoring.services.editing import holding
from scoring.services.roster import find_or_create_players
from scoring.services.writing import record, renew_records, writing

Who = TypeVar("Who")
MAX_AGE = 365 * 24 * 3600


def build_game(
    *,
    club: Club | None,
    rules: Rules,
    sides: Sequence[Sequence[Player]],
    host: str = "",
    draws_allowed: bool = False,
) -> tuple[Game, list[Seat]]:
    """Unsaved, so that a whole round can be saved at once. A side may have no players."""
    game = Game(
        club=club,
        rules=write_rules(rules),
        totals=[0] * rules.sides,
        host=host,
        draws_allowed=draws_allowed,
    )
    return game, build_seats(game, sides)


def build_seats(game: Game, sides: Sequence[Sequence[Player]]) -> list[Seat]:
    return [
        Seat(game=game, number=number, side=side, player=player)
        for number, side, player in seating(sides, len(game.totals))
    ]


def seating(sides: Sequence[Sequence[Who]], count: int) -> Iterator[tuple[int, int, Who]]:
    """Each one's seat and side. The `count` sides alternate, so partners face each other."""
    for side, players in enumerate(sides, 1):
        for place, player in enumerate(players):
            yield side + place * count, side, player


def seat_by_name(club: Club, rules: Rules, sides: Sequence[Sequence[str]]) -> list[list[Player]]:
    """Finds or creates the players of each side. Call it inside `writing`."""
    each = rules.players // rules.sides
    if len(sides) != rules.sides or any(len(side) != each for side in sides):
        message = ngettext(
            "These rules need %(sides)d sides of %(each)d player.",
            "These rules need %(sides)d sides of %(each)d players.",
            each,
        )
        raise BadInput(message % {"sides": rules.sides, "each": each}, "sides")
    players = find_or_create_players(club, [name for side in sides for name in side], "sides")
    for player in players:
        if players.count(player) > 1:
            message = _("%(name)s is named twice. Each player has one seat, on one side.")
            raise BadInput(message % {"name": player}, "sides")
    return [players[start : start + each] for start in range(0, len(players), each)]


def start_game(
    *,
    club: Club,
    user: User | None,
    rules: Rules,
    sides: Sequence[Sequence[str]],
    day: datetime.date | None = None,
    hour: datetime.time | None = None,
    key: str = "",
) -> Game:
    """With no day it is being played now."""
    with writing(club):
        game, seats = build_game(club=club, rules=rules, sides=seat_by_name(club, rules, sides))
        if day:
            date_game(game, day, hour)
        game.save(force_insert=True)
        Seat.objects.bulk_create(seats)
        Change.objects.create(club=club, game=game, user=user, action="game-started", key=key)
    return game


def begun(age: int) -> datetime.datetime:
    """`age` is how many seconds ago a phone began a game. Its clock may be wrong, or be reset."""
    return timezone.now() - datetime.timedelta(seconds=min(max(age, 0), MAX_AGE))


def build_next(game: Game, age: int = 0) -> Game:
    """The game that follows at the same table, unsaved."""
    if game.host:
        raise Conflict(_("This game is part of an event, which decides what is played next."))
    if not game.finished:
        raise Conflict(_("Finish this game before starting another."))
    following, _no_seats = build_game(club=game.club, rules=rules_of(game), sides=[])
    following.sitting, following.follows = game.sitting, game
    following.side_names = game.side_names
    if age:
        following.played_at = max(begun(age), game.played_at + datetime.timedelta(seconds=1))
    return following


def play_again(*, game: Game, age: int = 0) -> Game:
    """“Otra”. Asked twice, or from two phones, it gives the same new game."""
    with holding(game) as game:
        if following := Game.objects.filter(follows=game).first():
            return following
        following = build_next(game, age)
        hosting.host.before_another(game)
        following.save(force_insert=True)
        Seat.objects.bulk_create(
            Seat(game=following, number=seat.number, side=seat.side, player_id=seat.player_id)
            for seat in game.seats.all()
        )
    return following


def change_players(
    *, game: Game, user: User | None, sides: Sequence[Sequence[str]], reason: str = ""
) -> Game:
    """Its hands and its result stay with their seats."""
    with holding(game) as game:
        club = check_own_seats(game)
        players, before = seat_by_name(club, rules_of(game), sides), seats_of(game)
        seats = sorted(build_seats(game, players), key=lambda seat: seat.number)
        if [seat.player for seat in seats] == [seat.player for seat in before]:
            return game
        hosting.host.check_seats(game, [seat.player for seat in seats])
        game.seats.all().delete()
        Seat.objects.bulk_create(seats)
        # An open pad notices by the revision. `updated_at` stays: it is when the players got up.
        game.revision += 1
        game.save(update_fields=["revision"])
        renew_records(club)
        was, name = _named(before), _named(seats)
        record(club, user, "game-reseated", game=game, reason=reason, was=was, name=name)
    return game


def check_own_seats(game: Game) -> Club:
    """Only a club's game outside any event has players of its own to change."""
    if not game.club:
        raise Conflict(_("This game has no players yet. Keep it in a club to name them."))
    if game.host:
        raise Conflict(_("This game is part of an event. Change the line-ups of its match."))
    return game.club


def _named(seats: Sequence[Seat]) -> str:
    sides = sorted({seat.side for seat in seats})
    return " – ".join(joined_names(s.player.name for s in seats if s.side == at) for at in sides)
