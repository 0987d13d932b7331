"""Which forms have been sent, and what each was answered.

Call these outside the transaction of what the form does, so that a repeat sees them at once and
no lock is held while it plans a draw, reads a file or sends mail.
"""

import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any
from urllib.parse import unquote_plus

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.errors import Unfinished
from scoring.models import SentForm

KEPT_FOR = timedelta(days=1)
# Seconds. A repeat holds a thread while it waits, and a browser gives up at 20.
PATIENCE, LOOK_EVERY = 10.0, 0.05


def claim(digest: str) -> dict[str, Any] | None:
    """None if the caller is the first, and must `keep` an answer or `release`; else that answer."""
    now, give_up_at = timezone.now(), time.monotonic() + PATIENCE
    # Looking first spares a repeat the wait for SQLite's lock, which the first may be holding.
    if (expired := SentForm.objects.filter(expires_at__lte=now)).exists():
        expired.delete()
    while time.monotonic() < give_up_at:
        sent, is_first = SentForm.objects.get_or_create(
            digest=digest, defaults={"expires_at": now + KEPT_FOR}
        )
        if is_first or sent.answer:
            return sent.answer
        time.sleep(LOOK_EVERY)
    raise Unfinished(
        _(
            "This was sent before and has not finished. It will not be done twice: wait a moment "
            "and send it again. If the server has restarted, open the page anew and look."
        )
    )


def answer_to(digest: str) -> dict[str, Any] | None:
    kept = SentForm.objects.filter(digest=digest, expires_at__gt=timezone.now())
    return kept.values_list("answer", flat=True).first()


def keep(digest: str, answer: dict[str, Any]) -> None:
    SentForm.objects.filter(digest=digest).update(answer=answer)


def release(digest: str) -> None:
    """Nothing was done, so the same form may be tried again."""
    SentForm.objects.filter(digest=digest).delete()


def forget_words(mentions: Callable[[str], bool]) -> None:
    """Drops the messages and searches that say something. Their forms still do not act again."""
    for digest, answer in SentForm.objects.values_list("digest", "answer"):
        if answer:
            path, _mark, query = answer["to"].partition("?")
            told = [each for each in answer["told"] if not mentions(each[1])]
            to = path if mentions(unquote_plus(query)) else answer["to"]
            if (to, told) != (answer["to"], answer["told"]):
                keep(digest, answer | {"to": to, "told": told})
