"""Fetch and authorize in one step, for pages and the API alike."""

import re
from typing import TypeVar

from django.contrib.auth.models import AnonymousUser
from django.db.models import Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import Forbidden, NotFound
from scoring.hosting import host_of
from scoring.models import Club, Game, Install, Membership, Role, User
from scoring.wording.vocabulary import Vocabulary, speak, vocabulary_of

Visitor = User | AnonymousUser
Row = TypeVar("Row", bound=Model)


def not_found() -> NotFound:
    return NotFound(_("This does not exist, or it was deleted."))


def fetch(rows: QuerySet[Row], **lookup: str | int) -> Row:
    # No id holds a NUL, half a character or so large a number, and the databases refuse them.
    impossible = any(
        abs(value) >= 2**63
        if isinstance(value, int)
        else re.search("[\0\ud800-\udfff]", str(value))
        for value in lookup.values()
    )
    found = [] if impossible else list(rows.filter(**lookup))
    if not found:
        raise not_found()
    return found[0]


def account_of(user: Visitor) -> User:
    """The visitor's account. On a page, the refusal leads to the login and back."""
    if not isinstance(user, User):
        raise Forbidden(_("Log in to do that."))
    return user


def install_owner(user: Visitor) -> User:
    if not (account := account_of(user)).is_superuser:
        raise Forbidden(_("Only the owner of this site can do that."))
    return account


def role_in(user: Visitor, club: Club) -> int:
    """The visitor's role in the club; 0 for a stranger."""
    if not user.is_authenticated:
        return 0
    roles = Membership.objects.filter(club=club, user=user).values_list("role", flat=True)
    return max(roles, default=0)


def enter(club: Club) -> None:
    """From now on, this thread's dates are in the club's time zone, and its text in its words."""
    timezone.activate(club.zone)
    speak(vocabulary_of(club.words, club.usual_preset))


def leave() -> None:
    timezone.deactivate()
    speak(Vocabulary())


def authorize(user: Visitor, club: Club, needs: Role | None) -> None:
    """Refuses a visitor without the role. None is to look, as anyone may in a public club.

    Every page of a club passes here, so this is also where it takes the club's time and words.
    """
    enter(club)
    if needs is None and club.is_public:
        return
    role = role_in(user, club)
    if needs is not None:
        account_of(user)
    if not role and not club.is_public:
        raise not_found()
    if needs is None or role >= needs:
        return
    if not role:
        raise Forbidden(_("Only the members of this club can do that."))
    raise Forbidden(
        _("That needs the role of %(role)s in this club. Ask its owner.") % {"role": needs.label}
    )


def club_for(user: Visitor, club_id: str, needs: Role | None = None) -> Club:
    club = fetch(Club.objects.all(), pk=club_id)
    authorize(user, club, needs)
    return club


def game_for(user: Visitor, reference: str, needs: Role | None = None) -> Game:
    """The game by id; or by link, which alone opens a game that no club has claimed."""
    if "-" in reference:
        return _game_at_table(*reference.split("-", 1))
    by_link = len(reference) > 16
    games = Game.objects.select_related("club")
    game = fetch(games, link=reference) if by_link else fetch(games, pk=reference)
    if game.club:
        authorize(user, game.club, needs)
    elif not by_link or not Install.current().quick_games:
        raise not_found()
    return game


def _game_at_table(game_id: str, link: str) -> Game:
    game = fetch(Game.objects.select_related("club"), pk=game_id)
    host, game.table_link = host_of(game), link
    if not (host and game.club and link.isalnum() and host.admits(game)):
        raise NotFound(_("This link does not open this table. Ask at the desk."))
    enter(game.club)
    return game
