"""Which table to show: a stage's, or one for the whole field."""

from dataclasses import dataclass

from tournaments.engine.final_order import final_order
from tournaments.engine.standings import Row
from tournaments.models import Stage
from tournaments.queries.snapshot import Snapshot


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


def overall(snapshot: Snapshot) -> list[Row]:
    tables = [(snapshot.facts(stage), snapshot.table(stage)) for stage in snapshot.begun_stages]
    return final_order(tables, by_record=not snapshot.tournament.shares_group_places)


def ranking(snapshot: Snapshot, stage: Stage | None = None) -> Ranking:
    """With no stage named, the current one; but a later stage holds only those who reached it, so
    the whole field takes its place unless it is a table being played for."""
    shown = stage or snapshot.current
    is_bracket, finished = shown.format.is_bracket, snapshot.tournament.finished
    has_results = bool(snapshot.facts(shown).counted)
    if stage or shown.number == 1 or (has_results and not is_bracket and not finished):
        return Ranking(snapshot.table(shown), snapshot.criteria(shown), shown)
    waiting = () if has_results or finished else snapshot.facts(shown).entrants
    rows = [row.undecided() if row.entrant in waiting else row for row in overall(snapshot)]
    return Ranking(rows, shown.format.figures or ("wins",), None)
