"""What a change sets off: later stages and bracket slots follow, and the event may end."""

from collections import defaultdict
from collections.abc import Mapping

from tournaments.book import Book
from tournaments.engine import advance, bracket
from tournaments.engine.facts import Facts, Pause
from tournaments.engine.formats import BRACKETS
from tournaments.engine.match import Side
from tournaments.fields import cut_of, with_field
from tournaments.models import Appearance, Match, Round, Settlement, Stage
from tournaments.services import matches
from tournaments.services.action import Action
from tournaments.services.seating import seat_round


def follow_through(action: Action) -> bool:
    """Answers whether any seat changed.

    Each step may upset the next, so after any write the book is read again.
    """
    tournament = action.tournament
    book, reseated = Book(tournament), False
    while _take_a_step(action, book):
        book, reseated = Book(tournament), True
    unseated = {b.round for b in book.bouts if b.table is None and not b.meeting.verdict.finished}
    for round in unseated:
        seat_round(tournament, round)
    stage = book.current
    facts, is_last = book.facts(stage), book.after(stage) is None
    # A result of an earlier stage may have been cleared.
    all_played = all(bout.meeting.verdict.finished for bout in book.bouts)
    tournament.finished = tournament.closed or (
        stage.started and is_last and all_played and advance.is_over(facts)
    )
    tournament.champion_id = None
    if stage.started and (is_last or tournament.closed):
        tournament.champion_id = advance.champion(facts, ended=tournament.finished)
    return reseated


def _take_a_step(action: Action, book: Book) -> bool:
    for stage in book.stages:
        if stage.started and (
            _follow_field(action, book, stage) or _follow_bracket(action, book, stage)
        ):
            return True
    return _concede_for_the_gone(action, book)


def save_field(stage: Stage, facts: Facts) -> None:
    stage.groups, stage.others = [list(group) for group in facts.groups], list(facts.others)
    stage.save()


def _follow_field(action: Action, book: Book, stage: Stage) -> bool:
    if (earlier := book.before(stage)) is None:
        return False
    facts, cut = book.facts(stage), cut_of(book, earlier)
    due = with_field(book, stage, cut)
    if facts.plan.format in BRACKETS:
        if (due.groups, due.others) == (facts.groups, facts.others):
            return False
        save_field(stage, due)
        return True
    # Elsewhere rounds stay as drawn: a newcomer just takes the place of whoever drops out.
    had, has = set(facts.entrants), set(due.entrants)
    if not cut.decided or had == has:
        return False
    leaving = [entrant for entrant in facts.entrants if entrant not in has]
    arriving = [entrant for entrant in due.entrants if entrant not in had]
    heirs = dict(zip(leaving, arriving, strict=True))
    stage.groups = [[heirs.get(e or "", e) for e in group] for group in facts.groups]
    stage.save()
    reseat(
        action,
        {
            bout.id: [tuple(heirs.get(e, e) for e in side) for side in bout.meeting.sides]
            for bout in book.stage_bouts(stage)
            if not heirs.keys().isdisjoint(bout.meeting.entrants)
        },
    )
    for old, new in heirs.items():
        Appearance.objects.filter(round__stage=stage, entrant=old, match=None).update(entrant=new)
    return True


def _follow_bracket(action: Action, book: Book, stage: Stage) -> bool:
    if (format := BRACKETS.get(stage.plan.format)) is None:
        return False
    slots = {slot.fixture.key: slot for slot in format.slots(book.facts(stage))}
    bouts = book.stage_bouts(stage)
    changed, needless = {}, []
    for bout in bouts:
        slot = slots[bout.meeting.key]
        sides: list[Side] = [(entrant,) if entrant else () for entrant in slot.sides]
        if slot.walkover:
            needless.append(bout.id)
        elif sorted(sides) != sorted(bout.meeting.sides):
            changed[bout.id] = sides
    first = next(round for round in book.rounds if round.stage_id == stage.pk)
    seated = {e for b in bouts if b.round == first for e in b.meeting.entrants}
    byes = bracket.opening_byes(list(slots.values()), seated)
    if not (changed or needless) and byes == [entrant for entrant, _ in book.pauses[first.pk]]:
        return False
    first.appearances.filter(match=None).delete()
    if changed or needless:
        for match in Match.objects.filter(pk__in=needless).select_related("round"):
            matches.delete(action, match)
        reseat(action, changed)
        drop_empty_rounds(action)
    else:
        Appearance.objects.bulk_create(
            Appearance(round=first, entrant_id=entrant, pause=Pause.REST) for entrant in byes
        )
    return True


def reseat(action: Action, sides: Mapping[str, list[Side]]) -> None:
    """All are emptied before any is filled, as entrants may move between them."""
    rows = Match.objects.filter(pk__in=sides).select_related("round")
    changed = list(rows.order_by("round__number", "position"))
    # One who stays in the round keeps their line-up for it.
    lineups: dict[int, dict[str, list[str] | None]] = defaultdict(dict)
    for place in Appearance.objects.filter(match__in=changed, lineup__isnull=False):
        lineups[place.round_id][place.entrant_id] = place.lineup
    for match in changed:
        matches.empty(action, match)
    for match in changed:
        matches.seat(action, match, sides[match.pk], lineups[match.round_id])
        seat_round(action.tournament, match.round, reopened=match)


def drop_empty_rounds(action: Action) -> None:
    """Closes the gaps in the numbering. A stage with no round left has not begun."""
    tournament = action.tournament
    tournament.rounds.filter(matches=None).delete()
    for number, round in enumerate(tournament.rounds.all(), 1):
        if round.number != number:
            Round.objects.filter(pk=round.pk).update(number=number)
    unbegun = tournament.stages.filter(rounds=None)
    unbegun.update(groups=None, others=[], passed_over=[], swaps=[])
    Settlement.objects.filter(stage__in=unbegun).delete()


def _concede_for_the_gone(action: Action, book: Book) -> bool:
    gone = {entrant.pk for entrant in book.entrants.values() if entrant.gone}
    absent = {
        bout.id: [n for n, side in enumerate(bout.meeting.sides, 1) if not gone.isdisjoint(side)]
        for bout in book.bouts
        if bout.meeting.playable and not gone.isdisjoint(bout.meeting.entrants)
    }
    for match in Match.objects.filter(pk__in=absent).select_related("round"):
        matches.concede(action, match, absent[match.pk])
    return bool(absent)
