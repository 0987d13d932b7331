"""The answers that the front keeps, and whether what they were made from still stands."""

import time
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from typing import Any

from cachetools import LRUCache
from django.db import connection

from scoring.models import Club
from scoring.views.public import Source
from tournaments.project.front.answers import Answer
from tournaments.project.front.asking import Asking

# Bytes of pages. Most are the very bytes that `kept_pages` holds.
BUDGET = 48 * 1024 * 1024
# Counted for each page besides its body: its key, its headers and its source.
OVERHEAD = 3000

# By a club's id: its stamp, its privacy and the present minute.
States = dict[str, tuple[object, ...]]

# Puts requests and queries in order. Some systems' clocks are too coarse for that.
moment = count().__next__


@dataclass(eq=False, slots=True)
class Page:
    source: Source
    etag: bytes
    # A 304, if that is all that Django was asked for.
    answer: Answer
    # It held at some time after this `moment`.
    held_after: int
    is_stale: bool = False
    # The state of its club when `source` was last tried.
    tried_at: tuple[object, ...] = ()

    def answer_to(self, asking: Asking) -> Answer:
        return self.answer.not_modified() if asking.has(self.etag) else self.answer


class Pages:
    """Only those that anyone may see. Past the budget, those read longest ago go."""

    def __init__(self) -> None:
        self._kept = LRUCache[object, Page](BUDGET, lambda page: len(page.answer.body) + OVERHEAD)

    def last_for(self, asking: Asking) -> Page | None:
        return self._kept.get(asking.key)

    def good_for(self, asking: Asking) -> Page | None:
        """As far as is known."""
        page = self.last_for(asking)
        usable = page and not page.is_stale and (page.answer.status == 200 or asking.has(page.etag))
        return page if usable else None

    def keep(
        self, asking: Asking, answer: Answer, source: Source | None, began: int
    ) -> Page | None:
        """The answer as a page, if it is one. That of a private club is not kept."""
        headers = dict(answer.headers)
        if not source or answer.status not in (200, 304) or b"set-cookie" in headers:
            return None
        page = Page(source, headers[b"etag"], answer, began)
        if source.is_shared and asking.is_usual:
            # A page larger than the whole budget is refused.
            with suppress(ValueError):
                self._kept[asking.key] = page
        return page


class Subjects(dict[tuple[Any, str], Any]):
    """The rows that pages are about, each read once, and always after its club."""

    def of(self, source: Source) -> Any:
        """None if it is gone, or its club's privacy has changed."""
        club = self[Club, source.club_id]
        if not club or club.is_public != source.is_public:
            return None
        if (row := self[source.model, source.pk]) and row is not club:
            row.club = club
        return row

    def __missing__(self, key: tuple[Any, str]) -> Any:
        model, pk = key
        return self.setdefault(key, model.objects.filter(pk=pk).first())


def stale_among(pages: Collection[Page]) -> tuple[States, list[Page]]:
    """While their clubs are not written to, this is one query."""
    states, subjects = states_of({page.source.club_id for page in pages}), Subjects()

    def holds(page: Page) -> bool:
        row = subjects.of(page.source)
        if row is None or page.source.stamp_of(row) != page.source.stamp:
            return False
        page.tried_at = states.get(page.source.club_id, ())
        return True

    untried = (page for page in pages if page.tried_at != states.get(page.source.club_id))
    return states, [page for page in untried if not holds(page)]


def states_of(clubs: Collection[str]) -> States:
    """In SQL, since building this query would take ten times as long as running it."""
    minute, marks = time.time() // 60, ", ".join(["%s"] * len(clubs)) or "NULL"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT id, stamp, is_public FROM scoring_club WHERE id IN ({marks})", [*clubs]
        )
        return {club: (*state, minute) for club, *state in cursor.fetchall()}
