"""Starting a league, changing its rules, adding a cup, and going on to its next season."""

import datetime
import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.engine.rules import Rules
from scoring.errors import BadInput, Conflict
from scoring.models import Club, User
from scoring.names import MAX_NAME, clean_name, clean_text
from scoring.services.writing import record, writing
from tournaments.engine.plan import Plan
from tournaments.importing.pasted import NewEntrant
from tournaments.models import League, Tournament
from tournaments.queries.league.snapshot import LeagueSnapshot
from tournaments.queries.league.terms import OWN, LeagueTerms
from tournaments.queries.settings import Settings, settings_of
from tournaments.services.core.entering import enter
from tournaments.services.core.squads import check_room
from tournaments.services.event.settings import (
    change_settings,
    create_tournament,
    delete_tournament,
)
from tournaments.wording.cards import division_name

MAX_DIVISIONS = 6
MAX_TEAMS = 30
# The part of a division's points that the league's form has. The rest may differ between them.
SHARED_POINTS = ("match_points", "match_points_per_game", "narrow_loss_points", "forfeit_games")


@contextmanager
def changing_league(league: League) -> Iterator[tuple[League, LeagueSnapshot]]:
    """Takes the lock, and reads the league again."""
    with writing(league.club):
        current = fetch(league.club.leagues.all(), pk=league.pk)
        yield current, LeagueSnapshot(current)


def create_league(
    club: Club,
    user: User | None,
    *,
    name: str,
    season: str,
    rules: Rules,
    terms: LeagueTerms,
    divisions: Sequence[Sequence[NewEntrant]],
) -> League:
    with writing(club):
        league = _saved(League(club=club), name, season, terms.own)
        settings = Settings("", rules, (terms.plan,), Tournament.Kind.SQUADS, terms.system)
        for number, teams in enumerate(divisions, 1):
            with _in_division(number):
                add_division(league, user, replace(settings, name=division_name(number)), teams)
        record(club, user, "league-created", name=str(league))
    return league


@contextmanager
def _in_division(number: int) -> Iterator[None]:
    try:
        yield
    except BadInput as problem:
        problem.field = f"teams_{number}" if problem.field == "entrants" else problem.field
        raise


def _saved(league: League, name: str, season: str, own: Mapping[str, object]) -> League:
    league.name, league.season = clean_name(name), clean_text(season, "season", MAX_NAME)
    vars(league).update(own)
    if league.squad_least and league.squad_most and league.squad_least > league.squad_most:
        raise BadInput(_("The least cannot be more than the most."), "squad_least")
    league.save()
    return league


def add_division(
    league: League, user: User | None, settings: Settings, teams: Sequence[NewEntrant]
) -> Tournament:
    """Below those that it has. Call it under the lock."""
    numbers = league.tournaments.exclude(division=None).values_list("division", flat=True)
    if len(numbers) >= MAX_DIVISIONS:
        raise Conflict(_("A league has at most %(most)d divisions.") % {"most": MAX_DIVISIONS})
    number = max(filter(None, numbers), default=0) + 1
    division = create_tournament(
        league.club, user, replace(settings, date=None), league=league, division=number
    )
    check_team_count(len(teams))
    enter(division, teams)
    return division


def check_team_count(count: int) -> None:
    if count > MAX_TEAMS:
        message = _("A division has at most %(most)d teams.") % {"most": MAX_TEAMS}
        raise BadInput(message, "entrants")


def change_league(
    league: League,
    user: User | None,
    *,
    name: str,
    season: str,
    rules: Rules,
    terms: LeagueTerms,
) -> None:
    with changing_league(league) as (current, snapshot):
        _saved(current, name, season, terms.own)
        card = {key: getattr(terms.plan, key) for key in ("games_per_match", "singles", "legs")}
        points = {key: getattr(terms.system, key) for key in SHARED_POINTS}
        for each in snapshot.divisions:
            was = settings_of(each.tournament)
            plans = (replace(was.plans[0], **card), *was.plans[1:])
            if each.rounds and (plans != was.plans or rules != was.rules):
                message = _(
                    "The games, their rules and the legs cannot change while there is a calendar."
                )
                raise Conflict(message, "games_per_match")
            now = replace(was, rules=rules, plans=plans)
            settings = replace(now, system=replace(was.system, **points))
            change_settings(each.tournament, user, settings=settings)
        for team in snapshot.teams.values():
            try:
                check_room(team)
            except BadInput as problem:
                raise BadInput(problem.message, "squad_most") from None
        record(current.club, user, "league-changed", name=str(current))


def delete_league(league: League, user: User | None) -> None:
    """It goes with the last of its tournaments."""
    with changing_league(league) as (_current, snapshot):
        if snapshot.has_results:
            raise Conflict(_("This league has results, so it cannot be deleted."))
        for each in (*snapshot.cups, *snapshot.divisions):
            delete_tournament(each.tournament, user)


def add_cup(
    league: League,
    user: User | None,
    *,
    name: str,
    teams: Sequence[str],
    legs: int,
    games_per_match: int,
    return_games: int | None,
) -> Tournament:
    """A knockout of some of its teams, by their ids, drawn by lot."""
    with changing_league(league) as (current, snapshot):
        chosen = [team for team in snapshot.teams.values() if team.pk in teams]
        if len(chosen) < 2:
            raise BadInput(_("A cup needs two teams or more."), "teams")
        secrets.SystemRandom().shuffle(chosen)
        like = settings_of(snapshot.divisions[0].tournament)
        differs = legs > 1 and return_games not in (None, games_per_match)
        plan = Plan("knockout", legs=legs, boards=1, games_per_match=games_per_match)
        plan = replace(
            plan, singles=like.plans[0].singles, return_games=return_games if differs else None
        )
        # The set score of a forfeit is for a card of the league's length.
        system = replace(like.system, forfeit_games=None)
        settings = replace(like, name=name, plans=(plan,), system=system, date=None)
        entries = [NewEntrant(team.name) for team in chosen]
        return create_tournament(current.club, user, settings, entries, league=current)


def start_next_season(
    league: League, user: User | None, *, season: str, divisions: Mapping[str, int | None]
) -> League:
    """`divisions` gives each team's, from 0, by its id; None for one that does not go on."""
    with changing_league(league) as (last, snapshot):
        if following := League.objects.filter(follows=last).first():
            raise Conflict(_("It already has a next season: %(name)s.") % {"name": following})
        own = {name: getattr(last, name) for name in OWN}
        own["signings_close"] = last.signings_close and _a_year_on(last.signings_close)
        new = _saved(League(club=last.club, follows=last, hour=last.hour), last.name, season, own)
        if new.season == last.season:
            raise BadInput(_("Give the new season another name."), "season")
        for at, division in enumerate(snapshot.divisions):
            teams = [
                NewEntrant(team.name, players, team.club, venue=team.venue)
                for team in snapshot.teams.values()
                if divisions.get(team.pk) == at
                for players in [tuple(snapshot.division_of(team).members[team.pk].values())]
            ]
            if teams:
                add_division(new, user, settings_of(division.tournament), teams)
        if not new.tournaments.exists():
            raise BadInput(_("No team goes on to the new season."))
        record(new.club, user, "league-created", name=str(new))
    return new


def _a_year_on(day: datetime.date) -> datetime.date:
    """On the same day of the week."""
    return day + datetime.timedelta(weeks=52)
