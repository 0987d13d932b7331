"""Who goes through as things stand: the line in each group, and the best of the rest."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments.engine import across, advance
from tournaments.engine.plan import Plan
from tournaments.engine.standings import Row
from tournaments.engine.tiebreaks import HEAD_TO_HEAD
from tournaments.models import Stage
from tournaments.queries.qualifiers import passed_over
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import group_label


class Qualifying:
    """With no stage, as for the whole field, it has no lines and no table."""

    def __init__(self, snapshot: Snapshot, stage: Stage | None) -> None:
        # The entrants under whom a line is drawn: in the groups, and among the rest.
        self.last_through: set[str] = set()
        self.last_of_rest: set[str] = set()
        self.rest: list[Row] = []
        # Those of them who go through as things stand, with no tie left to settle.
        self.best_of_rest: set[str] = set()
        self.per_match = False
        self._level: set[str] = set()
        if not stage or not (line := stage.plan.advance):
            return
        facts, extra = snapshot.facts(stage), stage.plan.advance_extra
        groups = advance.in_line(snapshot.table(stage), passed_over(snapshot, stage))
        self.last_through = {group[line - 1].entrant for group in groups if line < len(group)}
        if extra and facts.counted:
            self.rest, self.per_match = advance.the_rest(facts, groups), across.groups_differ(facts)
            self.last_of_rest = {row.entrant for row in self.rest[extra - 1 : -1][:1]}
            out = {row.place for row in self.rest[extra:]}
            self.best_of_rest = {row.entrant for row in self.rest if row.place not in out}
            self._level = {
                group[line].entrant
                for group in groups
                if line < len(group) and sum(r.place == group[line].place for r in group) > 1
            }

    @property
    def title(self) -> str:
        return _("Best of the rest, for each match") if self.per_match else _("Best of the rest")

    def value(self, row: Row, name: str) -> float | None:
        """A figure of the table of the rest, as it is compared."""
        if name in HEAD_TO_HEAD:
            return None
        return across.compared(row.tally, name, self.per_match and name != "played")

    def remarks(self, row: Row) -> list[str]:
        """Another may yet stand for the group in their place."""
        level = [_("Level in the group")] if row.entrant in self._level else []
        return [group_label(row.group), *level]


def who_passes(snapshot: Snapshot, stage: Stage | None) -> str:
    """Empty once they have."""
    return say_who_passes(stage.plan) if stage and stage == snapshot.current else ""


def say_who_passes(plan: Plan) -> str:
    if not (count := plan.advance):
        return ""
    if plan.groups > 1:
        said = ngettext(
            "The first of each group goes through.",
            "The top %(count)d of each group go through.",
            count,
        )
    else:
        said = ngettext("The first goes through.", "The top %(count)d go through.", count)
    if not (extra := plan.advance_extra):
        return said % {"count": count}
    more = ngettext(
        "So does the best of those in place %(place)d.",
        "So do the best %(count)d of those in place %(place)d.",
        extra,
    )
    return " ".join([said % {"count": count}, more % {"count": extra, "place": count + 1}])
