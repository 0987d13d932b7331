"""Doing things at another time."""

import datetime
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def clock_at(moment):
    """Django's clock runs on from `moment`, an ISO text with its offset."""
    ahead = datetime.datetime.fromisoformat(moment) - datetime.datetime.now(datetime.UTC)

    class Shifted(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.datetime.now(tz) + ahead

    # Not `timezone.now` itself, which the models' defaults already hold.
    with patch("django.utils.timezone.datetime", Shifted):
        yield
