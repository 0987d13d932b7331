"""What the system must allow a server that holds a hall's connections."""

import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

# A phone keeps one connection, and up to six while it loads a page.
CONNECTIONS = 16_000
# For the database, static files, uploads and backups.
OTHER_FILES = 200
OPEN_FILES = Path("/proc/self/fd")


def allow_connections() -> int:
    """Raises the limit on open files, which is 256 on macOS. Answers how many connections fit."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls its hard limit infinite, and may refuse more than 10,240.
    for wanted in (CONNECTIONS + OTHER_FILES, 10_240, hard):
        with suppress(ValueError, OSError):
            if soft < wanted:
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                soft = wanted
            break
    return min(CONNECTIONS, max(soft - OTHER_FILES, soft // 2))


def drop_stalled_readers(seconds: int) -> None:
    """Has Linux end a connection that takes nothing of what is sent to it for so long.

    Granian has no such limit, and does not show its socket. Connections inherit the option.
    """

    def set_once_listening() -> None:
        while not any(_set_if_listening(file, seconds) for file in OPEN_FILES.iterdir()):
            time.sleep(0.05)

    if sys.platform == "linux" and OPEN_FILES.is_dir():
        threading.Thread(target=set_once_listening, daemon=True).start()


def _set_if_listening(file: Path, seconds: int) -> bool:
    # On a copy of the descriptor. Most are no sockets at all.
    with suppress(OSError):
        if file.is_socket():
            with socket.fromfd(int(file.name), socket.AF_INET, socket.SOCK_STREAM) as found:
                if found.getsockopt(socket.SOL_SOCKET, socket.SO_ACCEPTCONN):
                    found.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, seconds * 1000)
                    return True
    return False
