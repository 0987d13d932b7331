"""The standings as a picture, for a chat group. No name is cut: a long one takes more lines."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path

from django.utils.translation import gettext as _
from PIL import Image, ImageDraw, ImageFont, ImageOps

from scoring.face.palette import GOLD, INK, LIGHT_CARD, WHITE, palette_of
from tournaments.presenters.sharing import Line, Summary
from tournaments.wording import FIGURES
from tournaments.wording.partners import partners_in

FONT = Path(__file__).parents[1] / "fonts" / "NotoSans-Regular.ttf"
WIDTH, MARGIN, PADDING = 1200, 32, 24
BAND, HEADINGS, FOOT = 156, 50, 96
SPONSOR_WIDTH, SPONSOR_HEIGHT = 120, 72
PLACE_COLUMN, FIGURE_COLUMN = 84, 130
# The type of the rows.
LARGE, SMALL = 38, 32
# A chat program shrinks a taller picture until it cannot be read.
PICTURE_ROWS = 40
PREVIEW_HEIGHT = 630
PAPER, MUTED, RULE = "#f7f1e3", "#665b4d", "#e0d6c0"

Box = tuple[int, int, int, int]


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size)


def _wrapped(text: str, size: int, room: int) -> list[str]:
    """Breaks between partners if that is enough; else between words; else inside one."""

    def fits(words: str) -> bool:
        return _font(size).getlength(words) <= room

    def filled(pieces: Sequence[str], glue: str) -> Iterator[str]:
        line = ""
        for piece in pieces:
            if line and not fits(line + glue + piece):
                yield line
                line = ""
            line += glue + piece if line else piece
        yield line

    lines = list(filled(partners_in(text), " "))
    lines = [part for line in lines for part in filled(line.split(" "), " ")]
    return [part for line in lines for part in ([line] if fits(line) else filled(line, ""))]


def _leading(size: int) -> int:
    return round(size * 1.25)


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), PAPER)
        self.pen = ImageDraw.Draw(self.image)

    def write(
        self, x: int, y: int, text: str, size: int, fill: str, align: str = "l", bold: bool = False
    ) -> None:
        """`y` is the middle of the line. The font has no minus sign, and no bold."""
        for shift in range(1 + round(size / 26) if bold else 1):
            self.pen.text((x + shift, y), text.replace("−", "–"), fill, _font(size), f"{align}m")

    def write_lines(
        self, x: int, y: int, lines: list[str], size: int, fill: str, bold: bool = False
    ) -> None:
        """`y` is the middle of them all."""
        top = y - _leading(size) * (len(lines) - 1) // 2
        for index, line in enumerate(lines):
            self.write(x, top + index * _leading(size), line, size, fill, bold=bold)

    def write_within(self, box: Box, text: str, size: int, fill: str, bold: bool = False) -> None:
        left, top, right, bottom = box
        while len(lines := _wrapped(text, size, right - left)) * _leading(size) > bottom - top:
            size -= 2
        self.write_lines(left, (top + bottom) // 2, lines, size, fill, bold)

    def rounded(self, box: Box, radius: int, fill: str) -> None:
        """Pillow draws curves jagged, so the corners are cut from a larger circle."""
        left, top, right, bottom = box
        circle = Image.new("L", (8 * radius, 8 * radius))
        ImageDraw.Draw(circle).ellipse((0, 0, 8 * radius - 1, 8 * radius - 1), 255)
        for x in (left, right - 2 * radius):
            for y in (top, bottom - 2 * radius):
                self.image.paste(fill, (x, y), circle.reduce(4))
        self.image.paste(fill, (left + radius, top, right - radius, bottom))
        self.image.paste(fill, (left, top + radius, right, bottom - radius))

    def logo(self, box: Box, png: bytes | memoryview) -> None:
        """On a white plate."""
        left, top, right, bottom = box
        self.rounded(box, 12, WHITE)
        room = (right - left - 12, bottom - top - 12)
        logo = ImageOps.contain(Image.open(io.BytesIO(png)).convert("RGB"), room)
        corner = ((left + right - logo.width) // 2, (top + bottom - logo.height) // 2)
        self.image.paste(logo, corner)

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image.save(file, "PNG")
        return file.getvalue()


@dataclass(frozen=True)
class Row:
    line: Line
    names: list[str]
    size: int

    @property
    def height(self) -> int:
        return len(self.names) * _leading(self.size) + self.size * 2 // 3


def standings_picture(summary: Summary, *, preview: bool = False) -> bytes:
    """A preview has the size that a link's has, and as many rows as fit."""
    top = BAND + PADDING
    rows = _rows(summary, PREVIEW_HEIGHT - top - HEADINGS - FOOT if preview else None)
    bottom = top + HEADINGS + sum(row.height for row in rows)
    canvas = Canvas(PREVIEW_HEIGHT if preview else bottom + FOOT)
    _draw_band(canvas, summary)
    canvas.rounded((MARGIN, top, WIDTH - MARGIN, bottom), PADDING, LIGHT_CARD)
    for x, name in zip(_figure_edges(len(summary.criteria)), summary.criteria, strict=True):
        canvas.write(x, top + HEADINGS // 2, str(FIGURES[name].short), 28, MUTED, "r")
    y = top + HEADINGS
    for row in rows:
        _draw_row(canvas, row, y)
        y += row.height
    _draw_foot(canvas, summary, more=sum(bool(line.place) for line in summary.lines[len(rows) :]))
    return canvas.png()


def _rows(summary: Summary, height: int | None) -> list[Row]:
    room = WIDTH - 2 * (MARGIN + PADDING) - PLACE_COLUMN - FIGURE_COLUMN * len(summary.criteria)
    lines = summary.lines[:PICTURE_ROWS]
    are_short = all(_font(LARGE).getlength(line.name) <= room for line in lines)
    size = LARGE if are_short and not height else SMALL
    rows = [Row(line, _wrapped(line.name, size, room), size) for line in lines]
    if height:
        rows = rows[: sum(end <= height for end in accumulate(row.height for row in rows))]
    # A group's title does not come last.
    return rows[:-1] if rows and not rows[-1].line.place else rows


def _figure_edges(count: int) -> list[int]:
    return [WIDTH - MARGIN - PADDING - back * FIGURE_COLUMN for back in reversed(range(count))]


def _draw_band(canvas: Canvas, summary: Summary) -> None:
    club, left, right = summary.tournament.club, MARGIN + PADDING, WIDTH - MARGIN
    palette = palette_of(club.colour)
    canvas.image.paste(palette.brand, (0, 0, WIDTH, BAND))
    if club.logo:
        side = BAND - 36
        canvas.logo((MARGIN, 18, MARGIN + side, 18 + side), club.logo.png)
        left += side
    title, ink = summary.tournament.name, palette.on_brand
    canvas.write_within((left, 16, right, 98), title, 56, ink, bold=True)
    canvas.write_within((left, 100, right, 140), summary.subtitle, 30, ink)


def _draw_foot(canvas: Canvas, summary: Summary, more: int) -> None:
    y = canvas.image.height - FOOT // 2
    if more:
        canvas.write(MARGIN, y, "+ " + _("%(count)d more") % {"count": more}, 26, MUTED)
    logos = summary.tournament.sponsors.values_list("logo__png", flat=True)
    step, top = SPONSOR_WIDTH + 8, y - SPONSOR_HEIGHT // 2
    for index, png in enumerate(logos):
        left = (WIDTH - len(logos) * step) // 2 + index * step
        canvas.logo((left, top, left + SPONSOR_WIDTH, top + SPONSOR_HEIGHT), png)
    canvas.write(WIDTH - MARGIN, y, "Doble Nueve", 26, MUTED, "r")


def _draw_row(canvas: Canvas, row: Row, top: int) -> None:
    line, size, left, y = row.line, row.size, MARGIN + PADDING, top + row.height // 2
    canvas.image.paste(RULE, (MARGIN, top, WIDTH - MARGIN, top + 2))
    if not line.place:
        canvas.write_lines(left, y, row.names, size, INK, bold=True)
        return
    x, radius = left + 28, size * 7 // 10
    if line.leads:
        canvas.rounded((x - radius, y - radius, x + radius, y + radius), radius, GOLD)
    canvas.write(x, y, line.place, size if len(line.place) < 4 else 26, INK, "m", bold=True)
    canvas.write_lines(left + PLACE_COLUMN, y, row.names, size, INK, bold=line.leads)
    edges = _figure_edges(len(line.figures))
    for index, (edge, figure) in enumerate(zip(edges, line.figures, strict=True)):
        canvas.write(edge, y, figure, size, INK, "r", bold=index == 0)
