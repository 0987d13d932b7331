"""Rounds that are drawn but not yet played: keeping them true to what has changed since."""

from collections.abc import Sequence
from contextlib import suppress

from django.db.models import Q

from scoring.errors import Conflict
from scoring.models import Game
from tournaments.book import Book
from tournaments.drafts import draft
from tournaments.engine.formats import BRACKETS
from tournaments.engine.match import Terms
from tournaments.models import Entrant, Match, MatchGame, Round
from tournaments.queries import round_in_play
from tournaments.services import rounds
from tournaments.services.action import Action


def _begun(book: Book) -> set[int]:
    """The ids of rounds in which someone has played."""
    played = book.tournament.matches.filter(conceded=False, games__game__started=True)
    return set(played.values_list("round", flat=True))


def _ahead(book: Book) -> list[Round]:
    in_play = round_in_play(book)
    return book.rounds[in_play.number :] if in_play else []


def spoilt_by_leaving(book: Book, entrant: Entrant) -> list[Round]:
    """Where partners rotate, a forfeit in each of these would also be that of a partner."""
    if book.current.plan.format != "rotating" or entrant.gone:
        return []
    begun, theirs = _begun(book), set(entrant.appearances.values_list("round", flat=True))
    spoilt: list[Round] = []
    for round in reversed(_ahead(book)):
        if round.pk in begun or round.play_off_id or round.stage_id != book.current.pk:
            break
        spoilt.insert(0, round)
    return spoilt if any(round.pk in theirs for round in spoilt) else []


def draw_again(action: Action, spoilt: Sequence[Round]) -> None:
    """The last rounds, each on its own terms and date, for as far as those left can fill them."""
    for round in reversed(spoilt):
        rounds.take_back(action, [round])
    with suppress(Conflict):
        for round in spoilt:
            book = Book(action.tournament)
            if (proposed := draft(book)).stage.pk != round.stage_id:
                return
            new = rounds.publish(action, book, proposed, round.target, round.best_of)
            Round.objects.filter(pk=new.pk).update(date=round.date)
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
    for round in {bout.round for bout in book.bouts if bout.meeting.playable}:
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
