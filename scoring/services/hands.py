"""Scoring a game hand by hand."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from scoring.engine.codec import read_award, read_entry, write_award, write_entry
from scoring.engine.game import GameState, as_kept, play, replay
from scoring.engine.hand import Award, Entry
from scoring.engine.notes import Refused
from scoring.errors import BadInput, Conflict, NotFound
from scoring.models import Game
from scoring.queries.history import score_line
from scoring.queries.lineup import refusing_by_name
from scoring.queries.sheet import Line, Sheet, rules_of
from scoring.services.editing import Edit, revise
from scoring.services.later_hands import Consent
from scoring.services.results import stopped_by_clock


def add_hand(*, game: Game, entry: Entry, edit: Edit) -> Game:
    def decide(game: Game, sheet: Sheet) -> Sheet:
        if sheet.finished:
            message = _("This game is over (%(score)s), so no hand can follow.")
            raise Conflict(message % {"score": score_line(sheet)})
        state = play(sheet.state(rules_of(game)), entry)
        return sheet.with_hands([*sheet.lines, _last_line(entry, state)], state)

    return revise(game, edit, "hand-added", decide)


def change_hand(
    *, game: Game, number: int, entry: Entry, edit: Edit, consent: Consent | None = None
) -> Game:
    """With no `consent`, later hands follow the correction unasked."""

    def decide(game: Game, sheet: Sheet) -> Sheet:
        if line_at(sheet, number).entry == write_entry(entry):
            return sheet
        return _agreed(game, sheet, number, [entry], consent)

    return revise(game, edit, "hand-changed", decide, number=number)


def delete_hand(*, game: Game, number: int, edit: Edit, consent: Consent | None = None) -> Game:
    def decide(game: Game, sheet: Sheet) -> Sheet:
        return _agreed(game, sheet, number, [], consent)

    return revise(game, edit, "hand-deleted", decide, number=number)


def set_first_opener(*, game: Game, seat: int, edit: Edit) -> Game:
    def decide(game: Game, sheet: Sheet) -> Sheet:
        if sheet.started:
            raise Conflict(_("The game has begun. Correct its first hand to say who opened."))
        if not 1 <= seat <= rules_of(game).players:
            raise BadInput(_("Choose one of the players at this table."), "seat")
        return replace(sheet, first_opener=seat)

    return revise(game, edit, "opener-set", decide)


def line_at(sheet: Sheet, number: int) -> Line:
    if not 1 <= number <= len(sheet.lines):
        raise NotFound(_("This game has no such hand."))
    return sheet.lines[number - 1]


def _last_line(entry: Entry, state: GameState) -> Line:
    return Line(write_entry(as_kept(state.rules, entry)), write_award(state.awards[-1]))


def _agreed(
    game: Game, sheet: Sheet, number: int, instead: Sequence[Entry], consent: Consent | None
) -> Sheet:
    """Unless a later hand names its opener, only the table knows who it really was."""
    line_at(sheet, number)
    opener = sheet.lines[number].award["opener"] if number < len(sheet.lines) else None
    if consent and consent.keep_opener and opener:
        lines = list(sheet.lines)
        lines[number] = replace(lines[number], entry=lines[number].entry | {"opener": opener})
        sheet = replace(sheet, lines=tuple(lines))
    corrected = _corrected(game, sheet, number, instead)
    if consent:
        consent.check(game, sheet, corrected, number)
    return corrected


def _corrected(game: Game, sheet: Sheet, number: int, instead: Sequence[Entry]) -> Sheet:
    """The sheet with `instead`, one hand or none, in the place of hand `number`."""
    replaced = line_at(sheet, number)
    lines = list(sheet.lines[: number - 1])
    state = sheet.state(rules_of(game), number - 1)
    was = replay(state, read_award(replaced.award))
    for entry in instead:
        state = play(state, entry)
        lines.append(_last_line(entry, state))
    for later, line in enumerate(sheet.lines[number:], number + 1):
        if state.finished:
            message = _(
                "With this change the game would end at hand %(end)d, but more hands follow it. "
                "Delete or correct those first."
            )
            raise Conflict(message % {"end": later - 1})
        award = _award_after_correction(game, later, line, was, state)
        was, state = replay(was, read_award(line.award)), replay(state, award)
        lines.append(Line(line.entry, write_award(award)))
    corrected = sheet.with_hands(lines, state)
    if sheet.timed and lines and not corrected.finished:
        try:
            return stopped_by_clock(game, corrected)
        except Refused:
            pass  # They are level now, so they play on.
    return corrected


def _award_after_correction(
    game: Game, number: int, line: Line, was: GameState, now: GameState
) -> Award:
    """The stored award stands, unless the hand scores otherwise because of the correction."""
    entry, stored = read_entry(line.entry), read_award(line.award)
    try:
        without = play(was, entry).awards[-1]
    except Refused:
        return stored
    try:
        with refusing_by_name(game):
            award = play(now, entry).awards[-1]
    except BadInput as problem:
        message = _("This change affects hand %(number)d. Correct that one first: %(cause)s")
        raise Conflict(message % {"number": number, "cause": problem.message}) from None
    if award == without:
        return stored
    if _pays(award) == _pays(without):
        return replace(award, winner=stored.winner, points=stored.points, counted=stored.counted)
    return award


def _pays(award: Award) -> object:
    return award.winner, award.points, award.breaks_run
