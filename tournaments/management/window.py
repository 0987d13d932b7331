"""Ending in good order when the server's window is closed."""

import ctypes
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

CTRL_CLOSE_EVENT = 2


def once(stop: Callable[[], object]) -> Callable[[int, object], None]:
    """A signal's handler. A closing terminal hangs up twice, by the shell and by the system, and
    the second would break into the first."""

    def handler(number: int, frame: object) -> None:
        signal.signal(number, signal.SIG_IGN)
        stop()

    return handler


if sys.platform == "win32":

    @contextmanager
    def on_closing(last_job: Callable[[], None]) -> Iterator[None]:
        """Windows unwinds nothing: it calls a handler in a new thread, waits up to five seconds,
        and kills the process."""

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def handler(event: int) -> bool:
            if event == CTRL_CLOSE_EVENT:
                last_job()
            return False

        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            try:
                last_job()
            finally:
                ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)

else:

    @contextmanager
    def on_closing(last_job: Callable[[], None]) -> Iterator[None]:
        """Does the job however the block ends, and takes a hang-up for such an end."""
        before = signal.getsignal(signal.SIGHUP)
        # Under nohup it is meant to outlive its window.
        if before != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, once(lambda: sys.exit(0)))
        try:
            yield
        finally:
            signal.signal(signal.SIGHUP, signal.SIG_IGN)
            last_job()
            signal.signal(signal.SIGHUP, before)
