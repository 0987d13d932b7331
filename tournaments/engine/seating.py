"""Which match plays at which table."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple


class Claim(NamedTuple):
    table: int | None = None
    finished: bool = False
    # The table that one of its entrants keeps.
    kept: int | None = None


def assign_tables(claims: Sequence[Claim], tables: int | None, width: int = 1) -> list[int | None]:
    """A table for each match in order, or None for one that must wait. Squads take `width` in a
    row. A number is used twice in a round only when the hall has no other."""
    assigned = [claim.table for claim in claims]
    busy = {claim.table for claim in claims if not claim.finished}
    used = set(assigned)
    waiting = [i for i, claim in enumerate(claims) if claim.table is None and not claim.finished]
    for index in waiting:
        if kept := claims[index].kept:
            kept = min(kept, max(tables - width + 1, 1)) if tables else kept
            first_of_row = kept - (kept - 1) % width
            if first_of_row not in busy:
                assigned[index] = first_of_row
                busy.add(first_of_row)
    if tables is None:
        free = (table for table in count(1, width) if table not in used and table not in busy)
    else:
        rows = range(1, max(tables - width + 1, 1) + 1, width)
        free = (table for table in sorted(rows, key=used.__contains__) if table not in busy)
    for index in waiting:
        if not claims[index].kept:
            assigned[index] = next(free, None)
    return assigned
