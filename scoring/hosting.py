"""How something larger than a table, such as a tournament, takes part in its games.

`scoring` knows nothing of brackets. The app that does sets `host` at start-up, and
marks its games with `Game.host`.
"""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, cast

from scoring.models import Club, Game, Player, User
from scoring.queries.sheet import Sheet


@dataclass(frozen=True)
class Phone:
    """What its cookies say of a phone: which it is, and whose."""

    browser: str = ""
    player: str = ""


@dataclass(frozen=True)
class Held:
    """A result from the table that does not count yet. The host's template asks what to do."""

    sheet: Sheet
    template: str
    report: Any


@dataclass(frozen=True)
class Occasion:
    """What the score pad says about the place of a game in its event."""

    title: str
    detail: str
    url: str
    manage_url: str
    side_names: tuple[str, ...]
    next_game_url: str | None
    held: Held | None = None
    # Where its players are changed; empty if they cannot be.
    players_url: str = ""
    # What referees did to the game, in sentences; and whether the sheet's winner is no longer it.
    rulings: tuple[str, ...] = ()
    overruled: bool = False


class Host(Protocol):
    def before_change(self, game: Game, user: User | None) -> None:
        """The game is about to change. The host may refuse, by raising a `Problem`."""

    def result_changed(self, game: Game, user: User | None, void_later: bool) -> None:
        """The game finished, reopened or was corrected. Raising undoes the change."""

    def day_of(self, game: Game) -> datetime.date:
        """The day of play of a game whose first score is being written down."""

    def before_dating(self, game: Game) -> None:
        """The game is about to be given a day of its own. The host may refuse."""

    def join_night_under_way(self, game: Game) -> None:
        """Sets the night and day of a loose game, if it began during a night. Saves nothing."""

    def join_night_of_its_day(self, game: Game) -> None:
        """Sets the night of a loose game that has been given a day. Saves nothing."""

    def before_another(self, game: Game) -> None:
        """May refuse another game to the players of a loose one, whom it may have seated anew."""

    def check_seats(self, game: Game, players: Sequence[Player]) -> None:
        """May refuse these players to a loose game that is being reseated or brought back."""

    def visits_of(self, player: Player) -> list[Any]:
        """Its own rows that go when the player is deleted, as JSON for `restore_visits`."""

    def restore_visits(self, player: Player, visits: list[Any]) -> None: ...

    def club_changed(self, club: Club) -> None:
        """Something that the host's pages may show, such as a player's name, has changed."""

    def names_changed(self, club: Club, names: Mapping[str, str]) -> None:
        """Players have these new names, by their old keys. It may hold the old ones as text."""

    def players_due(self, club: Club) -> set[str]:
        """The ids of those whom it means to seat, and whom no foreign key protects."""

    def phone_bases(self) -> list[str]:
        """The addresses at which other devices find this server, the likeliest first."""

    def occasion(self, game: Game) -> Occasion: ...

    def admits(self, game: Game) -> bool:
        """Whether `game.table_link` opens it."""

    def hold(self, game: Game, sheet: Sheet, phone: Phone, reason: str, key: str) -> None:
        """The table has finished the game. The host keeps `sheet` until someone agrees to it."""

    def held(self, game: Game) -> Sheet | None: ...


# Set by `tournaments` at start-up.
host = cast(Host, None)


def host_of(game: Game) -> Host | None:
    return host if game.host else None
