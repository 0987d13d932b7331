"""Which table to show: a stage's, or one for the whole field."""

from dataclasses import dataclass

from tournaments.engine.final_order import final_order
from tournaments.engine.standings import Row
from tournaments.models import Stage
from tournaments.queries.snapshot import Book


@dataclass(frozen=True)
class Ranking:
    rows: list[Row]
    # The figures that go with them.
    criteria: tuple[str, ...]
    # None for the whole field.
    stage: Stage | None

    @property
    def grouped(self) -> bool:
        return self.stage is not None and self.stage.plan.groups > 1


def overall(book: Book) -> list[Row]:
    tables = [(book.facts(stage), book.table(stage)) for stage in book.begun_stages]
    return final_order(tables, by_record=not book.tournament.shares_group_places)


def ranking(book: Book, stage: Stage | None = None) -> Ranking:
    """With no stage named, the current one; but a later stage holds only those who reached it, so
    the whole field takes its place unless it is a table being played for."""
    shown = stage or book.current
    is_bracket, finished = shown.format.is_bracket, book.tournament.finished
    has_results = bool(book.facts(shown).counted)
    if stage or shown.number == 1 or (has_results and not is_bracket and not finished):
        return Ranking(book.table(shown), book.criteria(shown), shown)
    waiting = () if has_results or finished else book.facts(shown).entrants
    rows = [row.undecided() if row.entrant in waiting else row for row in overall(book)]
    return Ranking(rows, shown.format.figures or ("wins",), None)
