"""A whole sheet at once: a game with its players, its day and its hands, saved whole and once."""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scoring.engine.figures import score_text
from scoring.engine.notes import Refused
from scoring.engine.paper import (
    Figures,
    Row,
    Scored,
    agree,
    end_of,
    score_rows,
    signed_totals,
    sums_of,
    written_points,
)
from scoring.engine.rules import Rules
from scoring.engine.slips import find_slips
from scoring.errors import BadInput, Conflict, Forbidden
from scoring.models import Change, Club, Game
from scoring.models.history import MAX_REQUEST_KEY
from scoring.names import clean_text
from scoring.queries.lineup import Lineup, lineup_of
from scoring.queries.pile import COPIED, SIGNED, kept_as_signed
from scoring.queries.sheet import Sheet, lines_of, rules_of, sheet_of
from scoring.services.days import change_day
from scoring.services.editing import Edit, check_revision, holding, revise
from scoring.services.games import change_players, start_game
from scoring.services.results import judged, only_totals
from scoring.services.writing import writing
from scoring.wording import say

Sides = Sequence[Sequence[str]]


@dataclass(frozen=True)
class Paper:
    """What a sheet says of the play. Its `totals` check the rows, or stand alone."""

    rows: Sequence[Row] = ()
    totals: Figures = ()
    # The rows hold the totals so far, not each hand's points.
    running: bool = False
    timed: bool = False
    # If the rows add up to something else, the totals count and the rows go to the history.
    as_signed: bool = False
    # Rows that stop short of the target are a game in play, not a mistake.
    may_go_on: bool = False


@dataclass(frozen=True)
class Heading:
    """What a sheet says above its hands. Whatever is None stays as it is."""

    sides: Sides | None = None
    day: datetime.date | None = None
    hour: datetime.time | None = None


def enter_game(
    *, club: Club, rules: Rules, heading: Heading, paper: Paper | None, edit: Edit
) -> Game:
    key = clean_text(edit.key, "key", MAX_REQUEST_KEY)
    with writing(club):
        if game := entered_before(club, key):
            return game
        game = start_game(
            club=club,
            user=edit.user,
            rules=rules,
            sides=heading.sides or (),
            day=heading.day,
            hour=heading.hour,
            key=key,
        )
        return _copy(game, paper, replace(edit, key="")) if paper else game


def entered_before(club: Club, key: str) -> Game | None:
    """The game that a request with this key has made."""
    first = key and club.changes.filter(action="game-started", key=key).first()
    if first and not first.game:
        raise Conflict(_("This game was saved before, and has since been deleted."))
    return first.game if first else None


def amend_game(*, game: Game, heading: Heading, paper: Paper | None, edit: Edit) -> Game:
    """The paper takes the place of all the hands and the result that the game had."""
    key = clean_text(edit.key, "key", MAX_REQUEST_KEY)
    with holding(game) as game:
        if key and game.changes.filter(key=key).exists():
            return game
        seen, step = game.revision, replace(edit, key="", revision=None)
        newer = game.changes.filter(pk__gt=game.changes.values_list("pk", flat=True).first() or 0)
        if paper:
            game = _copy(game, paper, replace(edit, key=""))
        if heading.sides is not None:
            game = change_players(
                game=game, user=edit.user, sides=heading.sides, reason=edit.reason
            )
        if heading.day and game.table_link:
            raise Forbidden(_("Your account is not allowed to do that."))
        if heading.day:
            game = change_day(game=game, day=heading.day, hour=heading.hour, edit=step)
        if change := newer.first():
            check_revision(edit, seen)
            newer.filter(pk=change.pk).update(key=key)
    return game


def _copy(game: Game, paper: Paper, edit: Edit) -> Game:
    rules = rules_of(game)
    if len(paper.totals) not in (0, rules.sides):
        message = _("Give the totals of all %(sides)s sides, not of %(given)s.")
        raise BadInput(message % {"sides": rules.sides, "given": len(paper.totals)}, "totals")
    blank = sheet_of(game).blank()
    try:
        scored = score_rows(blank.state(rules), paper.rows, paper.running)
        adds_up = agree(sums_of(scored), paper.totals)
        sheet = _with_hands(game, blank, paper, scored) if adds_up else None
    except Refused as refused:
        raise refusal_of(refused, lineup_of(game, rules)) from None
    if sheet:
        return revise(game, edit, COPIED, lambda game, before: sheet)
    if not paper.as_signed:
        raise _totals_differ(scored, paper.totals, lineup_of(game, rules))
    return _keep_as_signed(game, paper, scored, edit)


def _with_hands(game: Game, blank: Sheet, paper: Paper, scored: Sequence[Scored]) -> Sheet:
    if not scored and paper.totals:
        totals = [total for total in paper.totals if total is not None]
        return only_totals(game, blank, totals, paper.timed)
    state = end_of(blank.state(rules_of(game)), scored)
    sheet = blank.with_hands(lines_of(scored), state)
    if sheet.finished or (paper.may_go_on and not (paper.timed and scored)):
        return sheet
    return judged(game, sheet, paper.timed)


def _keep_as_signed(game: Game, paper: Paper, scored: Sequence[Scored], edit: Edit) -> Game:
    """Hands always add up to their game, so these are kept only in its line of history."""
    if not (reason := clean_text(edit.reason, "reason")):
        raise BadInput(_("Write a note on why the totals are kept as signed."), "reason")
    sums = sums_of(scored)
    totals = signed_totals(sums, paper.totals)
    values = {"sums": score_text(sums), "hands": [list(written_points(e.award)) for e in scored]}

    def decide(game: Game, sheet: Sheet) -> Sheet:
        return only_totals(game, sheet, totals, paper.timed)

    saved = revise(game, edit, SIGNED, decide, **values)
    last = kept_as_signed([saved]).get(game.pk)
    if not last or (last.values["hands"], last.reason) != (values["hands"], reason):
        # It had these totals already: only the hands and the note are new.
        same = sheet_of(saved).as_json()
        line = {"club": game.club, "game": game, "host": game.host, "user": edit.user}
        Change.objects.create(
            **line, action=SIGNED, values=values, before=same, after=same, reason=reason
        )
    return saved


def refusal_of(refused: Refused, lineup: Lineup) -> BadInput:
    """Names the hand at fault, if it is one."""
    message = say(refused.note, sides=lineup.sides, seats=lineup.seats)
    if not refused.hand:
        return BadInput(message, refused.field, code=refused.note.code)
    message = _("Hand %(number)d: %(cause)s") % {"number": refused.hand, "cause": message}
    return BadInput(message, refused.field, code=refused.note.code, hand=refused.hand)


def say_gaps(sums: Sequence[int], totals: Figures, sides: Sequence[str]) -> str:
    """By how much each written total differs from its hands."""
    more = _("%(side)s: the hands add up to %(sum)d, and the total says %(total)d: %(gap)d more.")
    less = _("%(side)s: the hands add up to %(sum)d, and the total says %(total)d: %(gap)d less.")
    return " ".join(
        (more if total > added else less)
        % {"side": side, "sum": added, "total": total, "gap": abs(total - added)}
        for side, added, total in zip(sides, sums, totals, strict=True)
        if total is not None and total != added
    )


def _totals_differ(scored: Sequence[Scored], totals: Figures, lineup: Lineup) -> BadInput:
    sums = sums_of(scored)
    slips = [say(slip.note, sides=lineup.sides) for slip in find_slips(scored, totals)]
    gaps = say_gaps(sums, totals, lineup.sides)
    return BadInput(gaps, "totals", code="totals-differ", sums=list(sums), slips=slips)
