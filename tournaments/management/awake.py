"""Keeping the laptop from sleeping while a hall depends on it."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from django.utils.translation import gettext as _
from wakepy import keep

from tournaments.install import addresses


@contextmanager
def while_phones_may_come(address: str, say: Callable[[str], None]) -> Iterator[None]:
    """For a server at that address. The system lets go by itself if the process is killed."""
    held = ExitStack()
    if not (addresses.is_loopback(address) or settings.PUBLIC_URL):
        # Each desktop has its own ways to fail, and none may stop the server.
        try:
            held.enter_context(keep.running(on_fail="error"))
        except Exception:
            say(_("This computer may fall asleep and leave the phones out. Turn its sleep off."))
    try:
        yield
    finally:
        with suppress(Exception):
            held.close()
