"""The standings as text and as a picture, for a chat group."""

import io
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.utils import formats
from django.utils.translation import gettext as _

from tournaments.engine.tiebreaks import HEAD_TO_HEAD
from tournaments.queries.final_places import ranking
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import FIGURES, figure, group_label, place_label

FONT = Path(__file__).parents[1] / "fonts" / "NotoSans-Regular.ttf"
WIDTH, MARGIN, ROW, TOP, COLUMN = 1200, 48, 64, 200, 170
# A chat program shrinks a taller picture until it cannot be read.
PICTURE_ROWS = 40
# What fits the 1200 × 630 of a link preview.
PREVIEW_ROWS, PREVIEW_HEIGHT = 5, 630
PAPER, INK, MUTED, LINE, ACCENT = "#f7f1e3", "#26201a", "#665b4d", "#ddd2bb", "#14624a"


@dataclass(frozen=True)
class Line:
    """A row; or with no place, a group's title."""

    place: str
    name: str
    figures: tuple[str, ...] = ()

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
        self.lines = list(self._lines())

    def _lines(self) -> Iterator[Line]:
        group = 0
        for row in self.ranking.rows:
            if self.ranking.grouped and row.group != group:
                yield Line("", group_label(group := row.group))
            figures = tuple(figure(name, row.value(name)) for name in self.criteria)
            entrant = self.snapshot.entrants[row.entrant]
            remark = f" [{entrant.get_status_display()}]" if entrant.gone else ""
            yield Line(place_label(row), entrant.name + remark, figures)

    @property
    def subtitle(self) -> str:
        state = _("Standings")
        if self.tournament.finished:
            state = _("Final standings")
        elif played := [match for match in self.snapshot.matches if match.finished]:
            last = max(
                match.round.number for match in [b for b in played if not b.conceded] or played
            )
            state += " · " + _("Round %(number)d") % {"number": last}
        return f"{state} · {formats.date_format(self.tournament.date)}"

    def text(self, *foot: str) -> str:
        columns = ", ".join(str(FIGURES[name].name) for name in self.criteria)
        rows = [line.text for line in self.lines]
        head = [self.tournament.name, f"{self.subtitle} ({columns})"]
        return "\n".join([*head, "", *rows, "", *filter(None, foot)]).rstrip()

    def picture(self, *, preview: bool = False) -> bytes:
        # Imported here because most workers never need it.
        from PIL import Image, ImageDraw, ImageFont

        shown = self.lines[: PREVIEW_ROWS if preview else PICTURE_ROWS]
        height = PREVIEW_HEIGHT if preview else TOP + ROW * (len(shown) + 2)
        image = Image.new("RGB", (WIDTH, height), PAPER)
        pen = ImageDraw.Draw(image)
        fonts = {size: ImageFont.truetype(FONT, size) for size in (30, 36, 52)}

        def write(x: int, y: int, text: str, size: int, room: int, fill: str, anchor: str) -> None:
            text = text.replace("−", "–")  # The font has no minus sign.
            while len(text) > 1 and fonts[size].getlength(text) > room:
                text = text[:-2].rstrip() + "…"
            pen.text((x, y), text, fill, fonts[size], anchor)

        def write_figures(y: int, cells: tuple[str, ...], size: int, fill: str) -> None:
            for back, cell in enumerate(reversed(cells)):
                write(WIDTH - MARGIN - back * COLUMN, y, cell, size, COLUMN, fill, "rm")

        full = WIDTH - 2 * MARGIN
        pen.rectangle((0, 0, WIDTH, TOP - 40), ACCENT)
        write(MARGIN, 58, self.tournament.name, 52, full, PAPER, "lm")
        write(MARGIN, 120, self.subtitle, 30, full, PAPER, "lm")
        write_figures(TOP, tuple(str(FIGURES[name].short) for name in self.criteria), 30, MUTED)
        for index, line in enumerate(shown, 1):
            y, room = TOP + index * ROW, full - 100 - COLUMN * len(self.criteria)
            pen.line((MARGIN, y - ROW // 2, WIDTH - MARGIN, y - ROW // 2), LINE, 2)
            write(MARGIN, y, line.place, 36, 100, ACCENT, "lm")
            write(MARGIN + 100, y, line.name, 36, room, INK if line.place else ACCENT, "lm")
            write_figures(y, line.figures, 36, INK)
        if more := sum(bool(line.place) for line in self.lines[len(shown) :]):
            rest = _("%(count)d more") % {"count": more}
            write(MARGIN, height - ROW + 10, f"… {rest}", 30, full, MUTED, "lm")
        write(WIDTH - MARGIN, height - ROW + 10, "Doble Nueve", 30, full, MUTED, "rm")
        file = io.BytesIO()
        image.save(file, "PNG")
        return file.getvalue()
