"""Limits on how often something may be tried."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import ngettext

from scoring.errors import Throttled
from scoring.models import Attempt


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    minutes: int

    def key(self, who: str) -> str:
        return salted_hmac(self.name, ascii(who), algorithm="sha256").hexdigest()


def count_attempt(*tries: tuple[Limit, str]) -> list[Attempt]:
    """Call it outside the transaction of what is tried, so that a failure counts too.

    A refused try is not counted, so a wait always ends. Counting again after saving keeps tries
    that arrive together from all slipping through.
    """
    now = timezone.now()
    _check(tries, 0)
    Attempt.objects.filter(expires_at__lte=now).delete()
    attempts = Attempt.objects.bulk_create(
        Attempt(key=limit.key(who), expires_at=now + timedelta(minutes=limit.minutes))
        for limit, who in tries
    )
    try:
        _check(tries, 1)
    except Throttled:
        discount(attempts)
        raise
    return attempts


def discount(attempts: list[Attempt]) -> None:
    Attempt.objects.filter(pk__in=[attempt.pk for attempt in attempts]).delete()


def _check(tries: tuple[tuple[Limit, str], ...], own: int) -> None:
    for limit, who in tries:
        recent = Attempt.objects.filter(key=limit.key(who), expires_at__gt=timezone.now())
        if recent.count() - own >= limit.most:
            message = ngettext(
                "Too many tries. Wait %(minutes)d minute and try again.",
                "Too many tries. Wait %(minutes)d minutes and try again.",
                limit.minutes,
            )
            raise Throttled(message % {"minutes": limit.minutes})
