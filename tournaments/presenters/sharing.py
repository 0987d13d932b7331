"""The standings in short: for a chat group, a picture and the big screen."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils import formats
from django.utils.translation import gettext as _

from tournaments.engine.standings import Row
from tournaments.engine.tiebreaks import HEAD_TO_HEAD
from tournaments.presenters.as_of import as_of
from tournaments.presenters.qualifying import Qualifying
from tournaments.queries.final_places import ranking
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import FIGURES, figure, group_label, place_label


@dataclass(frozen=True)
class Line:
    """A row; or with no place, a group's title."""

    place: str
    name: str
    figures: tuple[str, ...] = ()
    leads: bool = False
    last_through: bool = False

    @property
    def text(self) -> str:
        place = f"{self.place}." if self.place.isdigit() else self.place
        return f"{place} {self.name} ({', '.join(self.figures)})" if place else self.name


class Summary:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.tournament = snapshot, snapshot.tournament
        self.ranking = ranking(snapshot)
        self.criteria = [name for name in self.ranking.criteria if name not in HEAD_TO_HEAD][:2]
        self.criteria = self.criteria or ["wins"]
        self.qualifying = Qualifying(snapshot, self.ranking.stage)
        self.lines = list(self._lines())

    def _lines(self) -> Iterator[Line]:
        group = 0
        for row in self.ranking.rows:
            if self.ranking.grouped and row.group != group:
                yield Line("", group_label(group := row.group))
            figures = tuple(figure(name, row.value(name)) for name in self.criteria)
            place, last = place_label(row), row.entrant in self.qualifying.last_through
            yield Line(place, self._name(row), figures, place == "1", last)

    @property
    def with_the_rest(self) -> list[Line]:
        """The lines, and after them the table of the best of the rest where there is one."""
        among = self.qualifying
        lines = [*self.lines, Line("", among.title)] if among.rest else list(self.lines)
        for row in among.rest:
            figures = (figure(c, among.value(row, c), among.per_match) for c in self.criteria)
            last = row.entrant in among.last_of_rest
            lines.append(Line(place_label(row), self._name(row), tuple(figures), False, last))
        return lines

    def _name(self, row: Row) -> str:
        entrant = self.snapshot.entrants[row.entrant]
        return entrant.name + (f" [{entrant.get_status_display()}]" if entrant.gone else "")

    @property
    def as_of(self) -> str:
        return as_of(self.snapshot, self.ranking.stage)

    @property
    def subtitle(self) -> str:
        final = self.tournament.finished
        state = _("Final standings") if final else _("Standings") + f" · {self.as_of}"
        return f"{state} · {formats.date_format(self.tournament.date)}"

    def text(self, *foot: str) -> str:
        columns = ", ".join(str(FIGURES[name].name) for name in self.criteria)
        rows = [line.text for line in self.with_the_rest]
        head = [self.tournament.name, f"{self.subtitle} ({columns})"]
        return "\n".join([*head, "", *rows, "", *filter(None, foot)]).rstrip()
