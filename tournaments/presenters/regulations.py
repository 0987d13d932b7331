"""A tournament's rules in plain words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from scoring.wording import describe_rules
from tournaments.engine.facts import Pause
from tournaments.engine.formats.registry import format_of
from tournaments.engine.plan import Plan
from tournaments.models import Stage
from tournaments.presenters.qualifying import say_who_passes
from tournaments.presenters.standings import formula
from tournaments.queries.clock import USUAL_NOTICE
from tournaments.queries.snapshot import Snapshot
from tournaments.wording import CRITERIA, describe_plans
from tournaments.wording.cards import describe_card
from tournaments.wording.discipline import describe_discipline


def regulations(snapshot: Snapshot) -> list[tuple[str, list[str]]]:
    """Headings, each with its sentences."""
    sections = [
        (_("The game"), describe_rules(snapshot.tournament.game_rules)),
        (
            _("The tournament"),
            [*(_stage(snapshot, stage) for stage in snapshot.stages), *_mishaps(snapshot)],
        ),
    ]
    rotating = any(stage.format.side_size > 1 for stage in snapshot.stages)
    if fouls := list(describe_discipline(snapshot.tournament.discipline, rotating)):
        sections.append((_("Sanctions and cards"), fouls))
    if any(not stage.format.is_bracket for stage in snapshot.stages):
        order = [
            (_("Then, %(name)s. %(formula)s") if at else _("First, %(name)s. %(formula)s"))
            % {"name": CRITERIA[name].name, "formula": formula(snapshot, name)}
            for at, name in enumerate(snapshot.system.criteria)
        ]
        order.append(
            _(
                "Those level on everything share the place. "
                "To go through, a lot or a play-off decides."
            )
        )
        sections.append((_("The order of the standings"), order))
    return sections


def _stage(snapshot: Snapshot, stage: Stage) -> str:
    plan = stage.plan
    parts = [f"{describe_plans([plan])}."]
    if plan.rounds:
        parts.append(_("Rounds: %(count)d.") % {"count": plan.rounds})
    target = stage.usual_terms(snapshot.tournament).target
    parts.append(_("Games to %(target)s.") % {"target": target})
    if plan.best_of > 1:
        parts.append(_("Best of %(count)s.") % {"count": plan.best_of})
    parts += describe_card(plan, snapshot.system, is_cup=stage.format.is_bracket)
    return " ".join([*parts, *_draw(plan)])


def _draw(plan: Plan) -> Iterator[str]:
    if plan.clubs_apart and plan.groups > 1:
        yield _("Club mates go to different groups where they can.")
    elif plan.clubs_apart:
        yield _("Club mates are kept from meeting where that can be done.")
    if plan.advance_extra:
        yield say_who_passes(plan)
        yield _(
            "Those are compared by the order of the standings, head to head aside, and for each "
            "match played if the groups differ in size. They do not meet their own group first "
            "where that can be avoided."
        )
    if plan.seed_by == "record":
        yield _("Seeds and byes go by record, across the groups.")
    if plan.third_place:
        yield _("Those who lose the semi-finals play for third place.")
    if size := plan.consolation_size:
        yield _("The consolation is for the best %(count)d of those left out.") % {"count": size}


def _mishaps(snapshot: Snapshot) -> list[str]:
    tournament, system = snapshot.tournament, snapshot.system
    target = snapshot.stages[0].usual_terms(tournament).target
    credits = {
        "bye": system.bye_credit(target),
        "present": system.present_credit(target),
        "absent": system.absent_credit(target),
    }
    scores = {name: "{}–{}".format(*credit) for name, credit in credits.items()}
    lines = [
        _("A forfeit counts %(present)s for the side present, and %(absent)s for the absent one.")
        % scores
    ]
    plans = [stage.plan for stage in snapshot.stages]
    if all(plan.games_per_match for plan in plans):
        lines.clear()
    if any(format_of(plan).pause(plan) == Pause.BYE for plan in plans):
        lines.append(_("A bye counts as a win by %(bye)s.") % scores)
    if any(plan.best_of > 1 for plan in plans):
        lines.append(_("In a match of several games, that counts for each game needed to win it."))
    in_brackets = [stage.format.is_bracket for stage in snapshot.stages]
    draws = tournament.draws_allowed and not all(in_brackets)
    if tournament.round_minutes:
        clock = [
            _("A round lasts %(minutes)d minutes. Then:") % {"minutes": tournament.round_minutes},
            _("Finish the hand in play, and play one more.")
            if tournament.one_more_hand
            else _("Finish the hand in play."),
            _("Whoever leads wins; if level, it is a draw.")
            if draws
            else _("Whoever leads wins; if level, play on."),
        ]
        if draws and any(in_brackets):
            clock.append(_("A bracket has no draws: there, play on."))
        lines.append(" ".join(clock))
    if tournament.warning_minutes:
        warning = _("A warning sounds at %(minutes)d minutes.")
        lines.append(warning % {"minutes": tournament.warning_minutes})
    elif (tournament.round_minutes or 0) > USUAL_NOTICE:
        warning = _("A warning sounds %(minutes)d minutes before the end.")
        lines.append(warning % {"minutes": USUAL_NOTICE})
    return lines
