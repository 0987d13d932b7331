"""Rounds that are drawn but not yet played: keeping them true to what has changed since."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.engine.notes import Note
from scoring.errors import Conflict
from scoring.models import Game
from tournaments.book import Book
from tournaments.clock import clock_of
from tournaments.drafts import draft
from tournaments.engine.formats import BRACKETS, FORMATS
from tournaments.engine.match import Terms
from tournaments.models import Appearance, Entrant, Match, MatchGame, Round
from tournaments.queries import open_rounds, played_matches, round_in_play
from tournaments.services import rounds
from tournaments.services.action import Action


def _begun(book: Book) -> set[int]:
    """The ids of rounds in which someone has played."""
    return set(played_matches(book.tournament).values_list("round", flat=True))


def _ahead(book: Book) -> list[Round]:
    in_play = round_in_play(book)
    return book.rounds[in_play.number :] if in_play else []


def open_to_change(book: Book, *, in_play_too: bool = False) -> list[Round]:
    """The last rounds of Swiss or rotating play that nobody has begun.

    The round in play has no results until its sheets come in, so only the organizer can say that
    it has not begun.
    """
    plan, in_play = book.current.plan, round_in_play(book)
    if plan.format not in ("swiss", "rotating") or not in_play:
        return []
    # These are never drawn ahead, whatever result of an earlier round has been cleared.
    later = [] if FORMATS[plan.format].waits(plan) else _ahead(book)
    if in_play_too:
        later = book.rounds[in_play.number - 1 :]
    if not later:
        return []
    fixed = _begun(book) | (set() if in_play_too else _arranged(book))
    found: list[Round] = []
    for round in reversed(later):
        if round.pk in fixed or round.play_off_id or round.stage_id != book.current.pk:
            break
        found.insert(0, round)
    return found


def _arranged(book: Book) -> set[int]:
    """The ids of rounds that the desk has seated by hand, named a stand-in for, or timed."""
    stand_ins = Appearance.objects.filter(round__tournament=book.tournament, lineup__isnull=False)
    return set(stand_ins.values_list("round", flat=True)) | {
        round.pk
        for round in book.rounds
        if clock_of(round) or any(note["code"] == "by-hand" for note in round.notes)
    }


def spoilt_by_leaving(book: Book, entrant: Entrant, *, in_play_too: bool = False) -> list[Round]:
    """Where partners rotate, a forfeit in each of these would also be that of a partner."""
    spoilt = [] if entrant.gone else open_to_change(book, in_play_too=in_play_too)
    return spoilt if entrant.appearances.filter(round__in=spoilt).exists() else []


def can_redraw_in_play(book: Book, entrant: Entrant) -> bool:
    return round_in_play(book) in spoilt_by_leaving(book, entrant, in_play_too=True)


@contextmanager
def drawing_again(
    action: Action, spoilt: Sequence[Round], *, in_play_too: bool = False
) -> Iterator[None]:
    """Takes back the last rounds while the field changes. Each is then drawn on its own terms and
    date, for as far as the new field can fill them."""
    for round in reversed(spoilt):
        rounds.take_back(action, [round])
    yield
    for round in spoilt:
        book = Book(action.tournament)
        try:
            proposed = draft(book)
        except Conflict as problem:
            if in_play_too and round == spoilt[0]:
                message = _(
                    "Nobody was withdrawn, because the round could not be drawn again: %(cause)s "
                    "Take the round back, withdraw them, and change the settings."
                )
                raise Conflict(message % {"cause": problem.message}, "redraw") from None
            return
        if proposed.stage.pk != round.stage_id:
            return
        new = rounds.publish(action, book, proposed, round.target, round.best_of)
        notes = [*rounds.stored_notes([Note("drawn-again")]), *new.notes]
        Round.objects.filter(pk=new.pk).update(date=round.date, notes=notes)
        action.record("round-drawn", round=new.number)


def usual_terms(book: Book) -> dict[int, Terms]:
    """What a round of each stage is played to unless its draw says otherwise, by the stage's id."""
    tournament = book.tournament
    return {
        stage.pk: Terms(
            stage.plan.target or tournament.rules["target"],
            stage.plan.best_of,
            1,
            tournament.draws_allowed and stage.plan.format not in BRACKETS,
        )
        for stage in book.stages
    }


def follow_terms(book: Book, before: dict[int, Terms]) -> None:
    """A round in which anyone has played keeps its terms, except that it may come to allow draws:
    with one table a match, that changes no result."""
    begun, now = _begun(book), usual_terms(book)
    for round in open_rounds(book):
        was, usual, kept = before[round.stage_id], now[round.stage_id], round.terms
        if round.pk not in begun:
            round.target = usual.target if round.target == was.target else round.target
            round.best_of = usual.best_of if round.best_of == was.best_of else round.best_of
        if round.pk not in begun or (usual.draws_allowed and round.boards == 1):
            round.draws_allowed = usual.draws_allowed and not round.play_off_id
        if round.terms != kept:
            round.save()
            games = Game.objects.filter(
                pk__in=MatchGame.objects.filter(match__round=round).values("game")
            )
            rules = games.values_list("rules", flat=True)[0] | {"target": round.target}
            games.update(rules=rules, draws_allowed=round.draws_allowed)


def give_up_tables(book: Book, which: Q) -> None:
    """Those matches of the rounds ahead are seated anew when the action ends."""
    waiting = Match.objects.filter(which, round__in=_ahead(book), finished=False)
    Match.objects.filter(pk__in=waiting.exclude(games__game__started=True)).update(table=None)
