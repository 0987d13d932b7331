"""Creating a tournament, and changing its settings."""

import secrets
from collections.abc import Sequence
from dataclasses import asdict, replace

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.engine.notes import check_choice, check_number
from scoring.engine.rules import MAX_TARGET
from scoring.errors import BadInput, Conflict
from scoring.models import Club, Game, Logo, User
from scoring.names import clean_name
from scoring.services.days import check_day
from scoring.services.writing import record, writing
from tournaments.engine.formats.registry import format_of
from tournaments.engine.plan import MAX_ENTRANTS
from tournaments.engine.points import Credit, PointSystem
from tournaments.engine.stages import check_field, check_new_length, check_plans, in_stage
from tournaments.engine.tiebreaks import CRITERIA
from tournaments.importing.pasted import NewEntrant
from tournaments.models import Announcement, League, Penalty, Stage, Tournament
from tournaments.queries.clock import MAX_MINUTES
from tournaments.queries.handovers import check_none_on_loan
from tournaments.queries.schedule import begun_matches
from tournaments.queries.settings import Settings, fill_in, settings_of, stages_for
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.changing import changing
from tournaments.services.core.entering import enter
from tournaments.services.entrants.penalties import check_returns
from tournaments.services.event.rulebooks import drop_unused_rulebooks
from tournaments.wording import refusing

MAX_SEED = 2**53
MAX_AWARD = 1000


def create_tournament(
    club: Club,
    user: User | None,
    settings: Settings,
    entrants: Sequence[NewEntrant] = (),
    seed: int | None = None,
    league: League | None = None,
    division: int | None = None,
) -> Tournament:
    with writing(club), refusing():
        if seed is None:
            seed = secrets.randbelow(10**9)
        check_number(seed, "seed", -MAX_SEED, MAX_SEED)
        tournament = Tournament(club=club, seed=seed, league=league, division=division)
        _apply(tournament, settings)
        Stage.objects.bulk_create(stages_for(tournament, settings))
        if entrants:
            enter(tournament, entrants)
            check_field(settings.plans, len(entrants))
        record(club, user, "tournament-created", host=tournament.pk, name=tournament.name)
    return tournament


def change_settings(
    tournament: Tournament, user: User | None, *, settings: Settings, void_later: bool = False
) -> None:
    """What has been played fixes the rules and the stages begun; all else can change."""
    with changing(tournament, user, void_later=void_later) as action:
        current = action.tournament
        before, stages = settings_of(current), action.snapshot.stages
        if settings.kind != before.kind and current.entrants.exists():
            raise Conflict(
                _("Remove the entrants before changing who plays."), "entrants", kind=before.kind
            )
        begun = sum(stage.started for stage in stages)
        _apply(current, settings)
        if begun:
            _check_begun(action.snapshot, before, settings)
        if settings.plans != before.plans and (count := _field_size(current, stages[0])):
            check_field(settings.plans, count, begun)
        dropped = current.stages.filter(number__gt=len(settings.plans))
        # Fouls count through the whole event. These take no points from the stage that they join.
        kept = Penalty.objects.filter(Q(place__isnull=False) | Q(points=0), stage__in=dropped)
        kept.update(stage=stages[0])
        dropped.delete()
        for number, plan in enumerate(settings.plans, 1):
            current.stages.update_or_create(number=number, defaults={"options": asdict(plan)})
        if settings.discipline != before.discipline:
            check_returns(current)
        changed = [name for name, value in vars(settings).items() if value != getattr(before, name)]
        if changed:
            plain = (name for name in changed if name in ("name", "tables", "date"))
            moves = [[str(getattr(each, n) or "") for each in (before, settings)] for n in plain]
            action.record("settings-changed", changed=changed, moves=moves)


def _field_size(tournament: Tournament, first: Stage) -> int | None:
    """While registration fills, it is as large as it may become; None if that is not known."""
    if first.groups is not None:
        return sum(map(len, first.groups))
    announcement, entered = Announcement.of(tournament), tournament.entrants.count()
    if announcement.takes_registrations:
        return announcement.cap and max(announcement.cap, entered)
    return entered


def has_results(snapshot: Snapshot) -> bool:
    """Of its own. Those of a laptop's copy are the server's."""
    is_copy = snapshot.tournament.run_on == Tournament.RunOn.SERVER
    return not is_copy and bool(begun_matches(snapshot, snapshot.rounds))


def delete_tournament(tournament: Tournament, user: User | None) -> None:
    with writing(tournament.club):
        check_none_on_loan(Tournament.objects.filter(pk=tournament.pk))
        tournament = fetch(Tournament.objects.all(), pk=tournament.pk)
        games = Game.objects.filter(club=tournament.club, host=tournament.pk)
        if has_results(Snapshot(tournament)):
            raise Conflict(_("This tournament has results. Take back its rounds first."))
        cups = Tournament.objects.filter(league=tournament.league_id or "", division=None)
        if tournament.division and (cup := cups.first()):
            raise Conflict(_("Its league has a cup, “%(cup)s”. Delete that first.") % {"cup": cup})
        games.delete()
        Logo.objects.filter(pk__in=tournament.sponsors.values("logo")).delete()
        record(tournament.club, user, "tournament-deleted", name=tournament.name)
        Tournament.objects.filter(pk=tournament.pk).delete()
        drop_unused_rulebooks(tournament.club)
        League.objects.filter(pk=tournament.league_id or "", tournaments=None).delete()


def _check_begun(snapshot: Snapshot, before: Settings, after: Settings) -> None:
    """The stage in play may change its length and its terms, and how many go on from it."""
    if after.rules != before.rules:
        raise Conflict(_("The rules cannot change once a round is drawn. Take it back."), "rules")
    stage = snapshot.current
    *fixed, was = before.plans[: stage.number]
    *asked, plan = after.plans[: stage.number]
    resized = replace(was, rounds=plan.rounds, legs=plan.legs, games_each=plan.games_each)
    going_on = replace(resized, advance=plan.advance, advance_extra=plan.advance_extra)
    allowed = replace(going_on, target=plan.target, best_of=plan.best_of)
    if (asked, plan) != (fixed, allowed) or bool(plan.games_each) != bool(was.games_each):
        message = _("A stage cannot change once it has begun. Take back its rounds first.")
        raise Conflict(message, "stages")
    if resized != was:
        with in_stage(stage.number):
            check_new_length(snapshot.facts(stage), resized)


def _apply(tournament: Tournament, settings: Settings) -> None:
    _check(settings)
    tournament.name = clean_name(settings.name)
    tournament.date = settings.date or tournament.club.day_of()
    check_day(tournament.date)
    fill_in(tournament, settings)
    first = settings.plans[0]
    if tournament.league and not all(plan.games_per_match for plan in settings.plans):
        raise BadInput(_("A league's matches need a number of games."), "stages.0.games_per_match")
    # Wherever it is made, a league of cards gets a league's pages.
    if first.games_per_match and format_of(first).any_order(first) and not tournament.league:
        if tournament.loans.exists():
            message = _("An event taken from a server cannot become a league.")
            raise BadInput(message, "stages.0.games_per_match")
        tournament.league = League.objects.create(club=tournament.club, name=tournament.name)
        tournament.division = 1
    tournament.save()


def _check(settings: Settings) -> None:
    kind, Kind = str(settings.kind), Tournament.Kind
    check_choice(kind, "entrants", tuple(Kind.values))
    check_plans(settings.plans)
    _check_system(settings.system)
    settings.discipline.check()
    if settings.tables is not None:
        check_number(settings.tables, "tables", 1, MAX_ENTRANTS)
    _check_clock(settings.round_minutes, settings.warning_minutes)
    rotating = any(format_of(plan).side_size > 1 for plan in settings.plans)
    if rotating and kind != Kind.INDIVIDUALS:
        raise BadInput(_("Partners rotate only where individuals enter."), "entrants", kind=kind)
    if (rotating or kind == Kind.PAIRS) and not settings.rules.partners:
        raise BadInput(_("These rules have no partners. Choose rules for pairs."), "rules")
    for index, plan in enumerate(settings.plans):
        if plan.boards not in (None, 1) and kind != Kind.SQUADS:
            raise BadInput(_("Only squads meet on several tables."), f"stages.{index}.boards")
        if games := plan.games_per_match:
            if kind != Kind.SQUADS:
                message = _("Only squads play a set number of games in a match.")
                raise BadInput(message, f"stages.{index}.games_per_match")
            _check_forfeit(settings.system.forfeit_games, games)


def _check_forfeit(score: Credit | None, games: int) -> None:
    if score and not (score[0] > score[1] >= 0 and sum(score) <= games):
        message = _(
            "The team that comes must get more games than the absent one, and the two together "
            "no more than the %(games)d of a match."
        )
        raise BadInput(message % {"games": games}, "forfeit_games")


def _check_clock(length: int | None, warning: int | None) -> None:
    for name, minutes in (("round_minutes", length), ("warning_minutes", warning)):
        if minutes is not None:
            check_number(minutes, name, 1, MAX_MINUTES)
    if length and warning and warning > length:
        message = _("The round ends after %(minutes)d minutes, before this warning.")
        raise BadInput(message % {"minutes": length}, "warning_minutes")


def _check_system(system: PointSystem) -> None:
    if not system.criteria:
        raise BadInput(_("Choose at least one criterion."), "tiebreaks")
    for criterion in system.criteria:
        check_choice(criterion, "tiebreaks", CRITERIA)
    if len(set(system.criteria)) < len(system.criteria):
        raise BadInput(_("Each criterion can be chosen only once."), "tiebreaks")
    check_number(system.club_best, "club_best", 1, MAX_ENTRANTS)
    games = system.game_points
    if (games.margin is None) != (games.wide_win is None):
        raise BadInput(_("A wide win needs both its margin and its points."), "game_points")
    for name, values, most in (
        ("match_points", (*system.match_points, system.pollona_match_points), MAX_AWARD),
        ("match_points_per_game", (system.match_points_per_game,), MAX_AWARD),
        ("narrow_loss_points", (system.narrow_loss_points,), MAX_AWARD),
        ("game_points", (games.win, games.wide_win, games.pollona), MAX_AWARD),
        ("game_points", (games.margin,), MAX_TARGET),
        ("bye", system.bye or (), MAX_TARGET),
        ("forfeit_win", system.forfeit_win or (), MAX_TARGET),
        ("forfeit_loss", system.forfeit_loss or (), MAX_TARGET),
    ):
        for value in values:
            if value is not None:
                check_number(value, name, 0, most)
