"""Publishing rounds, and taking them back."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Count, Min
from django.utils.translation import gettext as _

from scoring.access import not_found
from scoring.engine.notes import Note
from scoring.errors import BadInput, Conflict, Stale
from scoring.models import Game, User
from tournaments.backups import automatic
from tournaments.book import Book
from tournaments.drafts import Draft, draft, due_stage
from tournaments.engine import by_hand
from tournaments.engine.draw import Draw
from tournaments.engine.facts import Pause
from tournaments.engine.formats import BRACKETS, FORMATS, check_number
from tournaments.engine.match import Side
from tournaments.engine.plan import MAX_ROUNDS, RANGES
from tournaments.models import Appearance, Entrant, Match, Round, Settlement, Stage, Tournament
from tournaments.queries import played_matches
from tournaments.services import games, matches
from tournaments.services.action import Action
from tournaments.services.flow import drop_empty_rounds, save_field
from tournaments.services.running import running
from tournaments.wording import refusing


@dataclass(frozen=True)
class Manual:
    """A round as the organizer sets it."""

    matches: Sequence[Sequence[Side]]
    byes: Sequence[str] = ()


def publish_round(
    *,
    tournament: Tournament,
    user: User | None,
    number: int | None = None,
    manual: Manual | None = None,
    target: int | None = None,
    best_of: int | None = None,
    seen: str | None = None,
) -> Round:
    """`number` is the round meant, so that a repeat draws nothing more. `seen` is the fingerprint
    of the draft that the organizer looked at. A league's whole schedule is published at once."""
    if not tournament.rounds.filter(number=number or 0).exists():
        automatic.keep_if_changed("draw")
    with running(tournament, user) as action:
        check_number("target", target)
        check_number("best_of", best_of)
        book = Book(action.tournament)
        if number is not None and 1 <= number <= len(book.rounds):
            return book.rounds[number - 1]
        if number not in (None, len(book.rounds) + 1):
            message = _("The next round is number %(next)d.") % {"next": len(book.rounds) + 1}
            raise Conflict(message, "number")
        proposed = manual_draft(book, manual) if manual else draft(book)
        if seen is not None and seen != by_hand.fingerprint(proposed.draw):
            raise Stale(_("Something changed since this draft was made. Here is the new one."))
        first = publish(action, book, proposed, target, best_of)
        action.record("round-set" if manual else "round-drawn", round=first.number)
        while proposed.facts.plan.league and not manual:
            book = Book(action.tournament)
            facts = book.facts(book.current)
            if FORMATS[facts.plan.format].exhausted(facts):
                break
            publish(action, book, draft(book), target, best_of)
    return first


def manual_draft(book: Book, manual: Manual) -> Draft:
    stage, facts = due_stage(book)
    with refusing(book=book):
        draw = by_hand.check_round(facts, manual.matches, manual.byes)
    return Draft(len(book.rounds) + 1, stage, facts, draw)


def publish(
    action: Action, book: Book, proposed: Draft, target: int | None, best_of: int | None
) -> Round:
    stage, facts, draw = proposed.stage, proposed.facts, proposed.draw
    if not stage.started:
        stage.passed_over = [entrant.pk for entrant in book.entrants.values() if entrant.gone]
        save_field(stage, facts)
    placed = {entrant for pairing in draw.pairings for side in pairing.sides for entrant in side}
    placed.update(entrant for entrant, _pause in draw.rests)
    away = [e for e in facts.entrants if e in facts.sitting_out and e not in placed]
    round = save_round(action, stage, draw, target=target, best_of=best_of)
    Appearance.objects.bulk_create(
        Appearance(round=round, entrant_id=entrant, pause=Pause.ABSENT) for entrant in away
    )
    return round


def save_round(
    action: Action,
    stage: Stage,
    draw: Draw,
    *,
    target: int | None = None,
    best_of: int | None = None,
    play_off: Settlement | None = None,
) -> Round:
    tournament, plan = action.tournament, stage.plan
    if (number := tournament.rounds.count() + 1) > 2 * MAX_ROUNDS:
        raise Conflict(_("A tournament has at most %(most)d rounds.") % {"most": 2 * MAX_ROUNDS})
    width = plan.boards or _boards_for(tournament)
    if tournament.tables and width > tournament.tables:
        message = _(
            "Squads meet on %(boards)d tables, and the hall has only %(tables)d. "
            "Change one of the two in the settings."
        )
        raise Conflict(message % {"boards": width, "tables": tournament.tables})
    needs_winner = play_off is not None or plan.format in BRACKETS
    round = Round.objects.create(
        tournament=tournament,
        stage=stage,
        number=number,
        play_off=play_off,
        target=target or plan.target or tournament.rules["target"],
        best_of=best_of or plan.best_of,
        boards=width,
        draws_allowed=tournament.draws_allowed and not needs_winner,
        notes=stored_notes(draw.notes),
        scratched=draw.scratched,
    )
    rows = [
        Match(tournament=tournament, round=round, position=position, key=pairing.key)
        for position, pairing in enumerate(draw.pairings, 1)
    ]
    Match.objects.bulk_create(rows)
    appearances = [
        appearance
        for match, pairing in zip(rows, draw.pairings, strict=True)
        for appearance in matches.appearances(match, pairing.sides)
    ]
    appearances += [Appearance(round=round, entrant_id=e, pause=kind) for e, kind in draw.rests]
    Appearance.objects.bulk_create(appearances)
    boards = range(1, round.boards + 1)
    games.create_games(tournament, [(match, board, 1) for match in rows for board in boards])
    return round


def stored_notes(notes: Sequence[Note]) -> list[dict[str, object]]:
    return [{"code": note.code, "values": dict(note.values)} for note in notes]


def _boards_for(tournament: Tournament) -> int:
    """As many as the smallest squad can fill; once a round is drawn, as many as it had."""
    if tournament.kind != Tournament.Kind.SQUADS:
        return 1
    if earlier := tournament.rounds.first():
        return earlier.boards
    playing = tournament.entrants.filter(status=Entrant.Status.PLAYING)
    sizes = playing.annotate(size=Count("members")).filter(size__gt=0)
    smallest = sizes.aggregate(least=Min("size"))["least"] or 0
    return min(max(1, smallest // tournament.side_size), RANGES["boards"][1])


def take_back_round(
    *, tournament: Tournament, user: User | None, number: int, reason: str = ""
) -> None:
    """Its results go to the history. A play-off is taken back whole."""
    with running(tournament, user, reason=reason, void_later=True) as action:
        rounds = list(action.tournament.rounds.all())
        if not 1 <= number <= len(rounds):
            raise not_found()
        if number != len(rounds):
            message = _("Only the last round can be taken back. Start with round %(last)d.")
            raise Conflict(message % {"last": len(rounds)})
        play_off = rounds[-1].play_off
        rounds = list(play_off.rounds.all()) if play_off else rounds[-1:]
        if played_matches(action.tournament).filter(round__in=rounds) and not action.reason:
            message = _("This round has results. Give a reason for taking it back.")
            raise BadInput(message, "reason")
        take_back(action, rounds)


def take_back(action: Action, rounds: Sequence[Round]) -> None:
    """The last round, or the rounds of the last play-off."""
    touched = Match.objects.filter(round__in=rounds, games__game__revision__gt=0).distinct()
    for match in touched.select_related("round"):
        matches.delete(action, match)
    remaining = Match.objects.filter(round__in=rounds)
    Game.objects.filter(pk__in=remaining.values("games__game")).delete()
    remaining.delete()
    Settlement.objects.filter(pk=rounds[-1].play_off_id or 0).delete()
    drop_empty_rounds(action)
    action.record("round-taken-back", round=rounds[-1].number)
