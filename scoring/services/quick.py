"""“Anotar ahora”: games with no account or club, held by whoever has the link."""

import re
import secrets
from collections.abc import Sequence
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.access import Visitor, game_for, not_found
from scoring.engine.codec import write_rules
from scoring.engine.presets import PRESETS
from scoring.engine.rules import TABLES, Rules
from scoring.errors import BadInput, Conflict, Throttled
from scoring.models import Change, Club, Game, Install, Role, Seat, User
from scoring.models.ids import new_id
from scoring.names import clean_text, fold
from scoring.queries import lineup
from scoring.queries.sheet import rules_of
from scoring.services.days import date_by_clock
from scoring.services.editing import holding
from scoring.services.games import begun, build_game, build_next, build_seats, seat_by_name
from scoring.services.writing import writing

KEPT_FOR = timedelta(days=30)
# A whole hall shares one address, so the limits go by browser and by install.
HOURLY_FOR_A_BROWSER = 20
HOURLY_FOR_THE_INSTALL = 1000
EXPIRED_AT_ONCE = 100
MAX_SIDE_NAME = 80


def open_game(user: Visitor, reference: str, needs: Role | None = None) -> Game:
    """As `game_for`, but an expired game is gone even before it is swept away."""
    game = game_for(user, reference, needs)
    if not game.club and game.updated_at < _oldest_kept():
        raise not_found()
    return game


def games_of_browser(browser: str) -> QuerySet[Game]:
    return _unclaimed().filter(browser=browser, updated_at__gte=_oldest_kept())


def start_quick_game(*, browser: str, table: str = "pairs") -> Game:
    """A second tap opens the same blank sheet."""
    _check_turned_on()
    if table not in TABLES:
        raise BadInput(_("Choose two pairs, or two, three or four players."), "players")
    rules = PRESETS["cuban"].at_table(table)
    with transaction.atomic():
        blanks = games_of_browser(browser).filter(revision=0, follows=None)
        if blank := next((each for each in blanks if rules_of(each) == rules), None):
            blank.played_at = blank.updated_at = timezone.now()
            blank.save(update_fields=["played_at", "updated_at"])
            return blank
        game, _no_seats = build_game(club=None, rules=rules, sides=[])
        return _admit(game, browser)


def start_on_phone(*, link: str, browser: str, rules: Rules | None = None, age: int = 0) -> Game:
    """A game that a phone began `age` seconds ago, under a link that it chose.

    Asked again it gives the same game, which a club may since have claimed: authorize after it.
    """
    if not re.fullmatch("[0-9a-f]{32}", link):
        raise BadInput(_("A game's link must be 32 hexadecimal digits."), "link")
    if known := Game.objects.filter(link=link).first():
        return known
    _check_turned_on()
    game, _no_seats = build_game(club=None, rules=rules or PRESETS["cuban"], sides=[])
    game.link, game.played_at = link, begun(age)
    try:
        with transaction.atomic():
            return _admit(game, browser)
    except IntegrityError:
        # Another tab of the same phone was first.
        return Game.objects.get(link=link)


def play_quick_again(*, game: Game, browser: str, age: int = 0) -> Game:
    with holding(game) as game:
        return Game.objects.filter(follows=game).first() or _admit(build_next(game, age), browser)


def name_sides(*, game: Game, names: Sequence[str]) -> Game:
    """An empty name is the usual one. The revision stays, so that waiting hands still fit."""
    with holding(game) as game:
        if game.club:
            raise Conflict(_("A club's game names its sides by their players."))
        if len(names) > (sides := len(game.totals)):
            raise BadInput(_("This game has only %(sides)d sides.") % {"sides": sides}, "names")
        game.side_names = [
            clean_text(name, f"name_{side}", MAX_SIDE_NAME) for side, name in enumerate(names, 1)
        ]
        # A name that cannot be seen is none.
        game.side_names = [name if fold(name).strip() else "" for name in game.side_names]
        shown = [fold(name) for name in lineup.name_sides(game, [])]
        for side, name in reversed(list(enumerate(game.side_names, 1))):
            if name and shown.count(fold(name)) > 1:
                message = _("Two sides would be called “%(name)s”. Change one.")
                raise BadInput(message % {"name": name}, f"name_{side}")
        game.save(update_fields=["side_names"])
    return game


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
            game.sitting, game.follows, game.side_names = new_id(), None, []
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
            each.club, each.browser, each.side_names = club, "", []
            date_by_clock(each)
        Game.objects.bulk_update(evening, ["club", "browser", "side_names", "day", "night"])
        Change.objects.create(club=club, game=game, user=user, action="game-claimed")
        game.refresh_from_db()
    return game


def _unclaimed() -> QuerySet[Game]:
    return Game.objects.filter(club=None).order_by("-played_at")


def _oldest_kept() -> datetime:
    return timezone.now() - KEPT_FOR


def _check_turned_on() -> None:
    if not Install.current().quick_games:
        raise Conflict(_("Scoring without an account is turned off here."))


def _admit(game: Game, browser: str) -> Game:
    # Not by the time of play, which a phone may state as it likes.
    recent = _unclaimed().filter(updated_at__gte=timezone.now() - timedelta(hours=1))
    if recent.filter(browser=browser).count() >= HOURLY_FOR_A_BROWSER:
        raise Throttled(_("This phone has started many games in the last hour. Try again later."))
    if recent.count() >= HOURLY_FOR_THE_INSTALL:
        raise Throttled(_("Too many games were started in the last hour. Try again later."))
    _sweep()
    game.link, game.browser = game.link or secrets.token_hex(16), browser
    game.save(force_insert=True)
    return game


def _sweep() -> None:
    """Each new game clears away some expired ones, so no scheduled job is needed."""
    expired = _unclaimed().filter(updated_at__lt=_oldest_kept()).order_by()
    if ids := list(expired.values_list("pk", flat=True)[:EXPIRED_AT_ONCE]):
        Change.objects.filter(game__in=ids, club=None).delete()
        _unclaimed().filter(pk__in=ids).delete()
