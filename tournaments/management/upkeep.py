"""What runs beside a server, for as long as it does."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from tournaments.install.backups import automatic
from tournaments.install.repeating import every
from tournaments.management import system_time, window
from tournaments.services.handover.sender import Senders
from tournaments.services.play.sent_cards import let_cards_stand

CARDS_EVERY, LOANS_EVERY = 60, 1


@contextmanager
def upkeep(*, first: bool) -> Iterator[None]:
    """`first` says that no other server has this data."""
    with (
        window.on_closing(lambda: automatic.keep_if_changed("day")),
        automatic.after_each_day(),
        every(CARDS_EVERY, let_cards_stand),
        every(LOANS_EVERY, Senders().turn),
        system_time.keeping_clocks_steady() if first else nullcontext(),
    ):
        yield
