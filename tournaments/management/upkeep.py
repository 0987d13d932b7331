"""What runs beside a server, for as long as it does."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from tournaments.install.backups import automatic
from tournaments.management import system_time, window


@contextmanager
def upkeep(*, first: bool) -> Iterator[None]:
    """`first` says that no other server has this data."""
    with (
        window.on_closing(lambda: automatic.keep_if_changed("day")),
        automatic.after_each_day(),
        system_time.keeping_clocks_steady() if first else nullcontext(),
    ):
        yield
