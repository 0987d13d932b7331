"""A league's tables, fixtures and cards, shaped for pages."""

import datetime
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from scoring.engine.figures import score_text
from scoring.names import joined_names
from tournaments.engine.cards import Card, Line, read_card
from tournaments.models import Entrant, League
from tournaments.presenters.regulations import regulations
from tournaments.presenters.score_card import card_notes
from tournaments.presenters.standings import standings_tables
from tournaments.queries.cards import card_of, names_in
from tournaments.queries.league.promotion import lines_in
from tournaments.queries.league.snapshot import Fixture, LeagueSnapshot
from tournaments.queries.league.squads import Doubt
from tournaments.queries.schedule import round_on_show
from tournaments.wording import fixture_label, listed
from tournaments.wording.cards import card_figures, describe_league


class CardGame(NamedTuple):
    number: int
    # By side: who played, their points if known, and whether they won.
    sides: list[tuple[str, int | None, bool]]


class CardView(NamedTuple):
    # Each team with its games, or with whether it came.
    sides: list[tuple[str, str]]
    games: list[CardGame]
    absent: list[str]


def tables(season: LeagueSnapshot) -> Iterator[dict[str, Any]]:
    for at, snapshot in enumerate(season.divisions):
        (up, down), stage = lines_in(season, at), snapshot.stages[0]
        count = len(snapshot.table(stage))
        lines = {up, count - down} - {0, count}
        standings = standings_tables(snapshot, stage, lines=lines)
        yield {"snapshot": snapshot, "standings": standings, "up": up, "down": down}


def round_now(season: LeagueSnapshot) -> int:
    """The number at which the calendar opens."""
    shown = (round_on_show(each) for each in season.divisions)
    return max((round.number for round in shown if round), default=1)


def calendar(season: LeagueSnapshot, number: int | None) -> dict[str, Any]:
    """One round of every division; with what is postponed, and each cup's latest."""
    number = number or round_now(season)
    by_event: dict[str, list[Fixture]] = {each.tournament.pk: [] for each in season.snapshots}
    latest = {each.tournament.pk: len(each.rounds) for each in season.cups}
    for each in season.fixtures:
        if each.round.number == (
            number if each.tournament.division else latest[each.tournament.pk]
        ):
            by_event[each.tournament.pk].append(each)
    divisions, longest = [], max((each.rounds for each in season.divisions), key=len)
    for snapshot in season.divisions:
        for round in snapshot.rounds[number - 1 : number]:
            resting = snapshot.names(team for team, _kind in snapshot.pauses[round.pk])
            divisions.append(
                (snapshot.tournament, round, by_event[snapshot.tournament.pk], resting)
            )
    return {
        "number": number,
        "last": len(longest),
        "days": [(round.number, round.date) for round in longest],
        "divisions": divisions,
        "cups": [(each.tournament, by_event[each.tournament.pk]) for each in season.cups],
        "postponed": [
            each for each in season.fixtures if each.match.postponed and not each.finished
        ],
    }


def sidelines(fixture: Fixture) -> list[tuple[Entrant, str, bool]]:
    """Each team with its games, and whether it won."""
    verdict = fixture.verdict
    return [
        (team, str(verdict.games_won(side)) if verdict.games else "", verdict.winner == side)
        for side, team in enumerate(fixture.teams, 1)
    ]


def notes_on(fixture: Fixture) -> list[tuple[str, str]]:
    """Each after its chip's classes."""
    match, notes = (
        fixture.match,
        card_notes(fixture.verdict, fixture.round, is_sent=bool(fixture.report)),
    )
    if match.postponed and not fixture.finished:
        notes.append(("chip warn", _("Postponed")))
    elif match.date and not fixture.finished:
        notes.append(("chip", _("New date")))
    return notes


def occasion(fixture: Fixture) -> str:
    """Its round, or its place in a cup."""
    if tie := fixture_label(fixture.match.key):
        tie = _("%(tie)s, second leg") % {"tie": tie} if fixture.match.first_leg else tie
        return f"{fixture.tournament.name} · {tie}"
    return pgettext("of a league", "Round %(number)d") % {"number": fixture.round.number}


def named_card(fixture: Fixture, *, as_sent: bool, with_reported: bool = False) -> Card:
    """With its players' names in place of their ids. `as_sent` prefers a captain's, if any."""
    if as_sent and fixture.report:
        card = read_card(fixture.report.sheet)
    else:
        card = card_of(fixture.match, with_reported=with_reported)
    return card.renamed(names_in(fixture.match, card))


def card_view(fixture: Fixture, card: Card) -> CardView:
    terms, games = fixture.round.card_terms, []
    for board, line in enumerate(card.lines, 1):
        if terms and line != Line():
            players = (terms.seated(its, board) for its in card.lineups or ((), ()))
            sides = [
                (
                    joined_names(names) or team.name,
                    line.totals and line.totals[at],
                    line.leader == at + 1,
                )
                for at, (names, team) in enumerate(zip(players, fixture.teams, strict=True))
            ]
            games.append(CardGame(board, sides))
    names = [team.name for team in fixture.teams]
    figures = list(zip(names, card_figures(card), strict=True))
    return CardView(figures, games, [names[side - 1] for side in card.absent])


def say_doubt(doubt: Doubt) -> str:
    said = []
    if doubt.unregistered:
        words = _("Not registered for %(team)s on that day: %(names)s.")
        said.append(words % {"team": doubt.team, "names": listed(doubt.unregistered)})
    if doubt.repeated:
        words = _("Played two singles, or two doubles, for %(team)s: %(names)s.")
        said.append(words % {"team": doubt.team, "names": listed(doubt.repeated)})
    return " ".join(said)


def say_clashes(season: LeagueSnapshot, among: Callable[[Fixture], bool]) -> list[str]:
    """Those that some matches are in."""
    said = _("%(name)s has two matches on %(day)s.")
    clashes = (each for each in season.clashes if any(map(among, each.fixtures)))
    return [said % {"name": each.name, "day": date_format(each.date)} for each in clashes]


def to_do(season: LeagueSnapshot, today: datetime.date) -> Mapping[str, list[Fixture]]:
    """The matches that wait for somebody, by why."""
    found: dict[str, list[Fixture]] = {
        why: [] for why in ("disputed", "unconfirmed", "missing", "postponed")
    }
    for each in season.fixtures:
        if each.report:
            found["disputed" if each.report.disputed else "unconfirmed"].append(each)
        elif each.match.postponed and not each.finished:
            found["postponed"].append(each)
        elif not each.finished and (each.verdict.games or (each.date and each.date < today)):
            found["missing"].append(each)
    return found


def rules_of(league: League, season: LeagueSnapshot) -> list[tuple[str, list[str]]]:
    """The rules of a game are left out where the cards keep only who won it."""
    game, match, *order = regulations(season.divisions[0])
    own = [*match[1], *describe_league(league)]
    if league.promoted and len(season.divisions) > 1:
        own.append(
            _("Teams that go up, and down, between divisions: %(count)d.")
            % {"count": league.promoted}
        )
    return [(_("The league"), own), *order, *([game] if league.keeps_points else [])]


def seasons_of(league: League) -> list[League]:
    """All of its line, the latest first."""
    every = {each.pk: each for each in league.club.leagues.all()}
    after = {each.follows_id: each for each in every.values()}
    line = [every[league.pk]]
    while line[0].pk in after and after[line[0].pk] not in line:
        line.insert(0, after[line[0].pk])
    while line[-1].follows_id in every and every[line[-1].follows_id] not in line:
        line.append(every[line[-1].follows_id])
    return line


def summary(fixture: Fixture) -> str:
    """As a calendar app shows it."""
    names = " – ".join(team.name for team in fixture.teams)
    score = score_text(fixture.verdict.games_won(side) for side in (1, 2))
    return f"{names} ({score})" if fixture.finished else names
