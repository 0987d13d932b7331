"""An event or a season as plain pages in a zip, for any web host or a disk. Results only."""

import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from scoring.face.palette import palette_of
from scoring.models import Club
from tournaments.models import Season, Tournament
from tournaments.presenters.bracket import bracket_parts
from tournaments.presenters.records import season_context
from tournaments.presenters.regulations import regulations
from tournaments.presenters.standings import club_table, standings_tables
from tournaments.queries.prizes import PrizeList
from tournaments.queries.rounds import round_context
from tournaments.queries.snapshot import Snapshot

ASSETS = ("site.css", "tournament.css", "logo.svg")
Pages = Iterator[tuple[str, str | bytes]]


def _page(template: str, **context: Any) -> str:
    return render_to_string(f"tournaments/site/{template}.html", context | {"offline": True})


def _face(club: Club) -> Pages:
    if club.colour:
        palette = palette_of(club.colour)._asdict()
        yield "colours.css", render_to_string("parts/colours.css", palette)
    if club.logo:
        yield "club.png", bytes(club.logo.png)


def event_pages(tournament: Tournament, prefix: str = "") -> Pages:
    """With a `prefix` they are part of a season's site, which has the club's own files."""
    snapshot = Snapshot(tournament)
    stages = [
        (
            stage,
            standings_tables(snapshot, stage),
            bracket_parts(snapshot, stage),
            club_table(snapshot, stage),
        )
        for stage in reversed(snapshot.begun_stages)
    ]
    sponsors = list(tournament.sponsors.select_related("logo"))
    yield from ((f"{each.logo_id}.png", bytes(each.logo.png)) for each in sponsors)
    yield from () if prefix else _face(tournament.club)
    frame = {"tournament": tournament, "snapshot": snapshot, "prefix": prefix, "sponsors": sponsors}
    front = {"stages": stages, "prize_list": PrizeList(snapshot), "sections": regulations(snapshot)}
    if tournament.rulebook:
        frame["file"] = f"{prefix}regulations.pdf"
        yield f"{prefix}regulations.pdf", bytes(tournament.rulebook.pdf)
    yield f"{prefix}index.html", _page("event", **front, **frame)
    for round in snapshot.rounds:
        shown = round_context(snapshot, round) | frame
        yield f"{prefix}round-{round.number}.html", _page("round", **shown)


def season_pages(season: Season) -> Pages:
    in_season = season.club.tournaments.filter(date__range=(season.start, season.end))
    events = in_season.exclude(rounds=None)
    yield "index.html", _page("season", events=events, **season_context(season))
    yield "club.css", Path(str(finders.find("club.css"))).read_bytes()
    yield from _face(season.club)
    for event in events:
        yield from event_pages(event, f"{event.pk}-")


def write_site(pages: Pages, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as site:
        for name, content in pages:
            site.writestr(name, content)
        for name in ASSETS:
            site.write(str(finders.find(name)), name)
