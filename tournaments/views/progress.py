"""Showing long work to the person who waits for it.

It is noted in a file, since nothing written to the database shows until the end, and since
another worker may be the one asked. A server with another data folder answers that it is unknown.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse

from tournaments.services.core.progress import Progress
from tournaments.wording.progress import say_progress

# Seconds from one note to the next.
EVERY = 0.2
# An older note was left by a worker that was killed.
TRUSTED_FOR = 60


def _file(request: HttpRequest, work_id: str) -> Path:
    return Path(settings.DATA_DIR, f"progress-{work_id}-{request.user.pk}")


@contextmanager
def noting_progress(request: HttpRequest, work_id: str) -> Iterator[Progress]:
    file, noted = _file(request, work_id), time.monotonic()

    def note(step: str, done: int, total: int) -> None:
        nonlocal noted
        if done == total or time.monotonic() - noted >= EVERY:
            noted = time.monotonic()
            with suppress(OSError):
                file.write_text(f"{step} {done} {total}")

    try:
        yield note
    finally:
        with suppress(OSError):
            file.unlink()


def progress_of(request: HttpRequest, work_id: str) -> HttpResponse:
    """For `progress.js`. Empty while unknown, as when the note is read half written."""
    file, answer = _file(request, work_id), {}
    with suppress(OSError, ValueError, KeyError):
        step, *numbers = file.read_text().split()
        done, total = map(int, numbers)
        if time.time() - file.stat().st_mtime < TRUSTED_FOR:
            answer = {"text": say_progress(step, done, total), "done": done, "total": total}
    return JsonResponse(answer, headers={"Cache-Control": "no-store"})
