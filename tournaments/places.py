"""One order for a whole tournament, whatever its stages."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from tournaments.book import Book
from tournaments.models import Entrant

# Minus the number of the last stage played, and the place in it. Lower is better.
Rank = tuple[int, int]


@dataclass(frozen=True)
class Placed:
    place: int
    entrant: Entrant


def overall(book: Book) -> list[Placed]:
    """Who reached a later stage stands higher. The same place in different groups is shared.

    The disqualified have no place, and a stage in which one was annulled gives them none.
    """
    ranks: dict[str, Rank] = {}
    for stage in book.stages:
        for row in book.table(stage) if stage.started else ():
            entrant = book.entrants[row.entrant]
            if entrant.status != Entrant.Status.DISQUALIFIED and entrant.annulled_in_id != stage.pk:
                ranks[row.entrant] = -stage.number, row.place
    return list(_numbered(book, ranks))


def _numbered(book: Book, ranks: dict[str, Rank]) -> Iterator[Placed]:
    place = 1
    for _rank, level in groupby(sorted(ranks, key=ranks.__getitem__), key=ranks.__getitem__):
        tied = [Placed(place, book.entrants[entrant]) for entrant in level]
        yield from tied
        place += len(tied)
