"""“Anotar ahora”: games with no account, club or names, held by whoever has the link."""

import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.access import Visitor, game_for, not_found
from scoring.engine.codec import read_rules, write_rules
from scoring.engine.rules import Rules
from scoring.errors import Conflict, Throttled
from scoring.models import Change, Club, Game, Install, Role, Seat, User
from scoring.models.ids import new_id
from scoring.queries.sheet import rules_of
from scoring.services.days import date_by_clock
from scoring.services.editing import holding
from scoring.services.games import build_game, build_next, build_seats, seat_by_name
from scoring.services.writing import writing

KEPT_FOR = timedelta(days=30)
# A whole hall shares one address, so the limits go by browser and by install.
HOURLY_FOR_A_BROWSER = 20
HOURLY_FOR_THE_INSTALL = 1000
EXPIRED_AT_ONCE = 100


def open_game(user: Visitor, reference: str, needs: Role | None = None) -> Game:
    """As `game_for`, but an expired game is gone even before it is swept away."""
    game = game_for(user, reference, needs)
    if not game.club and game.updated_at < _oldest_kept():
        raise not_found()
    return game


def games_of_browser(browser: str) -> QuerySet[Game]:
    return _unclaimed().filter(browser=browser, updated_at__gte=_oldest_kept())


def start_quick_game(*, browser: str) -> Game:
    """A second tap opens the same blank sheet."""
    if not Install.current().quick_games:
        raise Conflict(_("Scoring without an account is turned off here."))
    with transaction.atomic():
        if blank := games_of_browser(browser).filter(revision=0, follows=None).first():
            blank.played_at = blank.updated_at = timezone.now()
            blank.save(update_fields=["played_at", "updated_at"])
            return blank
        game, _no_seats = build_game(club=None, rules=read_rules("cuban"), sides=[])
        return _admit(game, browser)


def play_quick_again(*, game: Game, browser: str) -> Game:
    with holding(game) as game:
        return Game.objects.filter(follows=game).first() or _admit(build_next(game), browser)


def change_rules(*, game: Game, rules: Rules) -> Game:
    with holding(game) as game:
        if game.club or game.started:
            raise Conflict(_("The rules can only be changed before the first hand."))
        if rules == rules_of(game):
            return game
        # Undo must not bring back hands that were scored by other rules.
        game.changes.all().delete()
        if (rules.players, rules.sides) != ((was := rules_of(game)).players, was.sides):
            # Another table: it has its own tally, and is claimed apart.
            game.sitting, game.follows = new_id(), None
            Game.objects.filter(follows=game).update(follows=None)
        game.rules, game.totals, game.first_opener = write_rules(rules), [0] * rules.sides, None
        game.revision += 1
        game.save()
    return game


def claim(*, game: Game, club: Club, user: User, sides: Sequence[Sequence[str]]) -> Game:
    """Moves the game into a club, with the others that the same players played that evening."""
    with writing(club), holding(game) as game:
        if game.club:
            raise Conflict(_("This game already belongs to a club."))
        players = seat_by_name(club, rules_of(game), sides)
        evening = list(_unclaimed().filter(sitting=game.sitting).select_for_update())
        Seat.objects.bulk_create(seat for each in evening for seat in build_seats(each, players))
        Change.objects.filter(game__in=evening).update(club=club)
        for each in evening:
            # Only now has it a time zone, and nights to be part of.
            each.club, each.browser = club, ""
            date_by_clock(each)
        Game.objects.bulk_update(evening, ["club", "browser", "day", "night"])
        Change.objects.create(club=club, game=game, user=user, action="game-claimed")
        game.refresh_from_db()
    return game


def _unclaimed() -> QuerySet[Game]:
    return Game.objects.filter(club=None).order_by("-played_at")


def _oldest_kept() -> datetime:
    return timezone.now() - KEPT_FOR


def _admit(game: Game, browser: str) -> Game:
    recent = _unclaimed().filter(played_at__gte=timezone.now() - timedelta(hours=1))
    if recent.filter(browser=browser).count() >= HOURLY_FOR_A_BROWSER:
        raise Throttled(_("This phone has started many games in the last hour. Try again later."))
    if recent.count() >= HOURLY_FOR_THE_INSTALL:
        raise Throttled(_("Too many games were started in the last hour. Try again later."))
    _sweep()
    game.link, game.browser = secrets.token_hex(16), browser
    game.save(force_insert=True)
    return game


def _sweep() -> None:
    """Each new game clears away some expired ones, so no scheduled job is needed."""
    oldest = _oldest_kept()
    expired = _unclaimed().filter(played_at__lt=oldest, updated_at__lt=oldest)
    if ids := list(expired.values_list("pk", flat=True)[:EXPIRED_AT_ONCE]):
        Change.objects.filter(game__in=ids, club=None).delete()
        _unclaimed().filter(pk__in=ids).delete()
