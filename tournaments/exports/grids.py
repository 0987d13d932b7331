"""Each table that can be downloaded. The lists of players, entrants and games import again."""

from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from django.db.models.fields.json import KT
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.models import Club, Hand
from tournaments.engine.circuit import Earned, plain
from tournaments.engine.clubs import rank_clubs
from tournaments.engine.match import Side
from tournaments.engine.tiebreaks import NEED_ROUNDS, RECORD_CRITERIA
from tournaments.exports.spreadsheets import Grid
from tournaments.models import Stage, Tournament
from tournaments.queries import final_places
from tournaments.queries.prizes import PrizeList
from tournaments.queries.records.career import Career
from tournaments.queries.records.circuits import Ranking
from tournaments.queries.records.names import Names
from tournaments.queries.records.results import CHUNK, Result
from tournaments.queries.records.seasons import SeasonTables
from tournaments.queries.records.snapshot import club_snapshot
from tournaments.queries.records.tables import Line
from tournaments.queries.right_of_way import giving_way
from tournaments.queries.rounds import match_cards
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import CRITERIA, figure, say_reason

RECORD = ("played", "won", "drawn", "lost")


def _record_headings(criteria: Sequence[str]) -> list[str]:
    record = [_("Played"), _("Won"), _("Drawn"), _("Lost")]
    return [*record, *(str(CRITERIA[name].name).capitalize() for name in criteria)]


def _numbered(label: str, count: int) -> list[str]:
    return [label % {"number": number} for number in range(1, count + 1)]


def roster(club: Club) -> Grid:
    columns = {"name": _("Name"), "nickname": _("Nickname")}
    if club.keeps_licences():
        columns |= {"licence": _("Licence"), "home_club": _("Home club")}
    return Grid(list(columns.values()), club.players.values_list(*columns))


def teams(club: Club) -> Grid:
    rows = club.teams.order_by("first__key").values_list("name", "first__name", "second__name")
    return Grid([_("Team"), *_numbered(_("Player %(number)s"), 2)], rows)


def games(club: Club) -> Grid:
    """The games between two sides, as their sheets have them, so that the file can be imported."""

    def names(side: Side) -> list[str | None]:
        return [*(snapshot.name((player,)) for player in side), None][:2]

    snapshot = club_snapshot(club)
    people = [*_numbered(_("Player %(number)s"), 2), *_numbered(_("Rival %(number)s"), 2)]
    return _games(
        (game.as_written for game in snapshot.results if len(game.sides) == 2),
        [*people, _("Points"), _("Rival points")],
        lambda game: [*names(game.sides[0]), *names(game.sides[1]), *game.totals],
    )


def games_alone(club: Club) -> Grid:
    """The games among three or four."""

    def seats(game: Result) -> list[object]:
        scored = zip(map(snapshot.name, game.sides), game.totals, strict=True)
        return [*chain.from_iterable(scored), None, None][:8]

    snapshot = club_snapshot(club)
    players, points = _numbered(_("Player %(number)s"), 4), _numbered(_("Points %(number)s"), 4)
    headings = chain.from_iterable(zip(players, points, strict=True))
    return _games((game for game in snapshot.results if len(game.sides) > 2), headings, seats)


def _games(
    results: Iterable[Result], headings: Iterable[str], cells: Callable[[Result], list[object]]
) -> Grid:
    """Puts the columns of players and scores among those that every game has."""
    yes = _("yes")
    rows = (
        [g.day, *cells(g), g.target, yes if g.timed else None, g.id] for g in giving_way(results)
    )
    return Grid([_("Date"), *headings, _("Target"), _("By the clock"), "Id"], rows)


def hands(club: Club) -> Grid:
    found = Hand.objects.filter(game__club=club).order_by(
        "game__day", "game__played_at", "game", "number"
    )
    values = found.values_list("game", "number", KT("entry__ending"), "award").iterator(CHUNK)
    rows = ([*hand, award["winner"], *award["points"]] for *hand, award in giving_way(values))
    sides = _numbered(_("Side %(number)s"), 4)
    return Grid(["Id", _("Hand"), _("Ending"), _("Winner"), *sides], rows)


def ratings(club: Club) -> Grid:
    snapshot = club_snapshot(club)
    rated = sorted(snapshot.ratings.now.items(), key=lambda each: -each[1].mu)
    rows = (
        [
            snapshot.name((player,)),
            rating.points,
            len(snapshot.ratings.history[player]),
            _("yes") if rating.provisional else None,
        ]
        for player, rating in rated
    )
    return Grid([_("Name"), _("Rating"), _("Played"), _("provisional").capitalize()], rows)


def ranking(names: Names, lines: Sequence[Line]) -> Grid:
    left_out = {"games_won", "game_points", *NEED_ROUNDS}
    criteria = [name for name in RECORD_CRITERIA if name not in left_out]
    rows = (
        [
            line.place,
            names.name(line.who),
            *(getattr(line.row.tally, name) for name in (*RECORD, *criteria)),
            line.win_average,
            line.loss_average,
            line.days,
        ]
        for line in giving_way(lines)
    )
    more = [_("Average in wins"), _("Average in losses"), _("Days")]
    return Grid(["#", _("Name"), *_record_headings(criteria), *more], rows)


def places(season: SeasonTables) -> Grid:
    rows = ([each.place, each.name, plain(each.points), each.events] for each in season.circuit)
    return Grid(["#", _("Name"), pgettext("for places", "Points"), _("Events")], rows)


def circuit(ranking: Ranking, category: str) -> Grid:
    """A column for each event. A dropped result is in brackets, so that no sum takes it."""

    def cell(earned: Earned | None) -> float | str | None:
        if earned and not earned.counts:
            return f"[{figure('', float(earned.points))}]"
        return earned and plain(earned.points)

    rows = (
        [each.place, each.name, each.player.licence, each.club, plain(each.points)]
        + [cell(dict(each.results).get(event)) for event in ranking.weights]
        for each in ranking.players(category)
    )
    person = ["#", _("Name"), _("Licence"), _("Club"), pgettext("for places", "Points")]
    return Grid([*person, *(event.full_name for event in ranking.weights)], rows)


def circuit_clubs(ranking: Ranking, category: str) -> Grid:
    rows = ([c.place, c.name, plain(c.points), c.players] for c in ranking.clubs(category))
    return Grid(["#", _("Club"), pgettext("for places", "Points"), _("Players")], rows)


def standings(snapshot: Snapshot, stage: Stage | None) -> Grid:
    criteria = list(dict.fromkeys([*snapshot.system.criteria, "points_for", "points_against"]))
    rows = (
        [
            row.group,
            row.place if row.decided else None,
            snapshot.name([row.entrant]),
            *(getattr(row.tally, name) for name in RECORD),
            *map(row.value, criteria),
            say_reason(row.reason),
            snapshot.entrants[row.entrant].number,
        ]
        for row in final_places.ranking(snapshot, stage).rows
    )
    figures = _record_headings(criteria)
    return Grid([_("Group"), "#", _("Name"), *figures, _("Reason"), _("Entrant's number")], rows)


def _numbers(snapshot: Snapshot, side: Side) -> int | str:
    numbers = [snapshot.entrants[entrant].number for entrant in side]
    return numbers[0] if len(numbers) == 1 else " + ".join(map(str, numbers))


def matches(snapshot: Snapshot) -> Grid:
    """A row for each game that counts; a forfeit shows the points that it is worth."""
    rows = (
        [
            round.number,
            match.table,
            *match.names,
            game.credits[0][0],
            game.credits[1][0],
            _("yes") if game.forfeited else None,
            *(_numbers(snapshot, side) for side in match.meeting.sides),
        ]
        for round in snapshot.rounds
        for match in match_cards(snapshot, round)
        for game in match.meeting.verdict.games
    )
    sides = _numbered(_("Side %(number)s"), 2)
    numbers = _numbered(_("Number of side %(number)s"), 2)
    return Grid(
        [_("Round"), _("Table"), *sides, _("Points"), _("Rival points"), _("Forfeit"), *numbers],
        rows,
    )


def entrants(snapshot: Snapshot) -> Grid:
    players = snapshot.tournament.player_names()
    most = max(map(len, players.values()), default=0)
    rows = (
        [e.name, e.club, *[*players[e.pk], *[None] * most][:most], e.number]
        for e in snapshot.entrants.values()
    )
    people = _numbered(_("Player %(number)s"), most)
    return Grid([_("Name"), _("Club"), *people, _("Entrant's number")], rows)


def clubs(snapshot: Snapshot, stage: Stage | None) -> Grid:
    stage = stage or snapshot.current
    ranked = rank_clubs(snapshot.facts(stage), snapshot.table(stage), snapshot.system.club_best)
    headings = [str(CRITERIA[name].name).capitalize() for row in ranked[:1] for name in row.totals]
    rows = (
        [row.place, snapshot.entrants[row.entrants[0]].club, *row.totals.values()] for row in ranked
    )
    return Grid(["#", _("Club"), *headings], rows)


def prizes(snapshot: Snapshot) -> Grid:
    rows = (
        [a["category"], a["place"], a["name"], a["things"], a["cents"] / 100]
        for a in PrizeList(snapshot).awards
    )
    return Grid([_("Category"), "#", _("Name"), _("Trophy or gift"), _("Amount")], rows)


def categories(snapshot: Snapshot) -> Grid:
    rows = ([category, *row] for category, table in PrizeList(snapshot).categories for row in table)
    return Grid([_("Category"), "#", _("Name"), _("Overall")], rows)


def registrations(tournament: Tournament) -> Grid:
    rows = (
        [
            r.name,
            r.first,
            r.second,
            r.club,
            r.contacts,
            r.get_status_display(),
            (r.entrant.paid or 0) / 100 if r.entrant else None,
        ]
        for r in tournament.registrations.select_related("entrant")
    )
    people = _numbered(_("Player %(number)s"), 2)
    return Grid([_("Name"), *people, _("Club"), _("Contact"), _("Registration"), _("Paid")], rows)


def company(career: Career) -> Grid:
    """The record with each partner, and against each rival."""
    rows = (
        [label, other.name, other.played, other.won, other.lost]
        for label, others in ((_("With"), career.partners), (_("Against"), career.rivals))
        for other in others
    )
    return Grid(["", _("Name"), _("Played"), _("Won"), _("Lost")], rows)
