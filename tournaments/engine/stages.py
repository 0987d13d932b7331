"""What holds for a list of stages, whatever their formats."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import fields

from scoring.engine.notes import Refused, refusal
from tournaments.engine.facts import Facts
from tournaments.engine.formats.registry import FORMATS, format_of
from tournaments.engine.plan import MAX_CARD, MAX_STAGES, RANGES, Plan

SQUADS_OPTIONS = ("boards", "games_per_match", "singles")
COMMON_OPTIONS = ("format", "advance", "best_of", "target", *SQUADS_OPTIONS)
CHOICES = {
    "pairing": ("standings", "schedule"),
    "partners": ("1-4", "1-3"),
    "seed_by": ("group", "record"),
}

# In a format that has groups, these mean nothing with only one.
NEED_GROUPS = ("advance_extra", "clubs_apart")


def check_plans(plans: Sequence[Plan]) -> None:
    """What can be told before the entrants are known."""
    if not 1 <= len(plans) <= MAX_STAGES:
        raise refusal("stage-count", "stages", most=MAX_STAGES)
    for number, plan in enumerate(plans, 1):
        with in_stage(number):
            _check_options(plan)
            if plan.advance and format_of(plan).is_bracket and number == len(plans):
                raise refusal("advance-from-last", "advance")
            if plan.seed_by == "record" and number == 1:
                raise refusal("no-record-yet", "seed_by")


@contextmanager
def in_stage(number: int) -> Iterator[None]:
    """Makes a refusal's field that of the stage, as `stages.0.rounds`."""
    try:
        yield
    except Refused as refused:
        raise Refused(refused.note, f"stages.{number - 1}.{refused.field}") from None


def check_field(plans: Sequence[Plan], count: int, begun: int = 0) -> list[int]:
    """Whether so many entrants can play all these stages. Answers how many play each.

    Of the first `begun`, only how many go through is in question.
    """
    sizes = []
    for index, plan in enumerate(plans):
        sizes.append(count)
        try:
            if index >= begun:
                format_of(plan).check(plan, count)
            if plan.advance:
                if plan.advance > (smallest := count // plan.groups):
                    raise refusal(
                        "too-many-advance", "advance", advance=plan.advance, most=smallest
                    )
                if plan.advance_extra > (left := count - plan.advance * plan.groups):
                    raise refusal("too-many-extra", "advance_extra", most=left)
                count = plan.advance * plan.groups + plan.advance_extra
        except Refused as refused:
            if refused.field != "entrants":
                raise Refused(refused.note, f"stages.{index}.{refused.field}") from None
            if count == sizes[0]:
                raise
            values = refused.note.values
            raise refusal("too-few-advance", f"stages.{index - 1}.advance", **values) from None
    return sizes


def check_new_length(facts: Facts, plan: Plan) -> None:
    """Whether a stage in play can go on under `plan`, which makes it longer or shorter."""
    format, count = format_of(plan), len(facts.entrants)
    length = format.length(plan, count)
    if not plan.games_each and length < facts.rounds:
        raise refusal("rounds-drawn", "rounds", drawn=facts.rounds)
    if plan.games_each or length > format.length(facts.plan, count):
        format.check(plan, count)


def check_number(name: str, value: int | None) -> None:
    least, most = RANGES[name]
    if value is not None and not least <= value <= most:
        raise refusal("option-range", name, least=least, most=most)
    if name == "best_of" and value and not value % 2:
        raise refusal("best-of-even", name)


def _check_options(plan: Plan) -> None:
    if plan.format not in FORMATS:
        raise refusal("option-choice", "format", choices=", ".join(FORMATS))
    for name in RANGES:
        check_number(name, getattr(plan, name))
    for name, choices in CHOICES.items():
        if getattr(plan, name) not in choices:
            raise refusal("option-choice", name, choices=", ".join(choices))
    known = (*COMMON_OPTIONS, *format_of(plan).options)
    for option in fields(plan):
        if option.name not in known and getattr(plan, option.name) != option.default:
            raise refusal("option-unused", option.name)
    if plan.rounds and plan.games_each:
        raise refusal("rounds-or-games", "games_each")
    for name in NEED_GROUPS:
        if getattr(plan, name) and plan.groups == 1 and "groups" in known:
            raise refusal("needs-groups", name)
    if plan.advance_extra and not plan.advance:
        raise refusal("extra-without-advance", "advance_extra")
    if plan.advance_extra > plan.groups:
        raise refusal("extra-over-groups", "advance_extra", most=plan.groups)
    if plan.consolation_size and not plan.consolation:
        raise refusal("size-without-consolation", "consolation_size")
    _check_card(plan)


def _check_card(plan: Plan) -> None:
    has_legs = format_of(plan).is_bracket and plan.legs > 1
    if not plan.games_per_match:
        if plan.singles or has_legs or plan.return_games:
            raise refusal("needs-card", "games_per_match")
        return
    if plan.best_of > 1:
        raise refusal("card-or-best-of", "best_of")
    if plan.singles > (most := min(plan.games_per_match, plan.return_games or MAX_CARD)):
        raise refusal("too-many-singles", "singles", most=most)
    if has_legs and plan.legs > 2:
        raise refusal("option-range", "legs", least=1, most=2)
    if plan.return_games and not has_legs:
        raise refusal("option-unused", "return_games")
