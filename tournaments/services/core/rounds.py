"""Saving a round's rows, and taking them away."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from django.db.models import Count, Min
from django.utils.translation import gettext as _

from scoring.engine.notes import Note
from scoring.errors import Conflict
from scoring.models import Game
from tournaments.engine.draw import Draw, Pairing
from tournaments.engine.facts import Facts, Pause
from tournaments.engine.plan import MAX_ROUNDS, RANGES
from tournaments.install.bulk_sql import insert_like
from tournaments.models import Appearance, Entrant, Match, Round, Settlement, Stage, Tournament
from tournaments.queries.drafts import Draft
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core import games, matches
from tournaments.services.core.action import Action


def publish(
    action: Action, snapshot: Snapshot, proposed: Draft, target: int | None, best_of: int | None
) -> Round:
    stage, facts, draw = proposed.stage, proposed.facts, proposed.draw
    if not stage.started:
        stage.passed_over = [entrant.pk for entrant in snapshot.entrants.values() if entrant.gone]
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
    card = stage.card_terms(tournament, draw.leg)
    if card and play_off:
        card = replace(card, may_be_level=False)
    width = plan.boards or _boards_for(tournament)
    width = min(width, card.games) if card else width
    if tournament.tables and width > tournament.tables:
        message = _(
            "Squads meet on %(boards)d tables, and the hall has only %(tables)d. "
            "Change one of the two in the settings."
        )
        raise Conflict(message % {"boards": width, "tables": tournament.tables})
    usual = stage.usual_terms(tournament)
    round = Round.objects.create(
        tournament=tournament,
        stage=stage,
        number=number,
        play_off=play_off,
        target=target or usual.target,
        best_of=best_of or usual.best_of,
        boards=width,
        draws_allowed=usual.draws_allowed and not play_off,
        card=card and asdict(card),
        notes=stored_notes(draw.notes),
        scratched=draw.scratched,
    )
    save_matches(tournament, round, draw.pairings)
    Appearance.objects.bulk_create(
        Appearance(round=round, entrant_id=entrant, pause=kind) for entrant, kind in draw.rests
    )
    return round


def save_matches(
    tournament: Tournament, round: Round, pairings: Sequence[Pairing], after: int = 0
) -> None:
    """With their first games. `after` is the last position that the round already has."""
    rows = [
        Match(tournament=tournament, round=round, position=position, key=pairing.key)
        for position, pairing in enumerate(pairings, after + 1)
    ]
    Match.objects.bulk_create(rows)
    places = (
        (match.pk, number, entrant)
        for match, pairing in zip(rows, pairings, strict=True)
        for number, side in enumerate(pairing.sides, 1)
        for entrant in side
    )
    insert_like(Appearance(round=round), ("match_id", "side", "entrant_id"), places)
    boards = range(1, round.usual_boards + 1)
    games.create_games(tournament, [(match, board, 1) for match in rows for board in boards])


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


def take_back(action: Action, rounds: Sequence[Round]) -> None:
    """The last round, or the rounds of the last play-off."""
    remove_rounds(action, rounds)
    action.record("round-taken-back", round=rounds[-1].number)


def remove_rounds(action: Action, rounds: Sequence[Round]) -> None:
    touched = Match.objects.filter(round__in=rounds, games__game__revision__gt=0).distinct()
    for match in touched.select_related("round"):
        matches.delete(action, match)
    remaining = Match.objects.filter(round__in=rounds)
    Game.objects.filter(pk__in=remaining.values("games__game")).delete()
    remaining.delete()
    Settlement.objects.filter(pk=rounds[-1].play_off_id or 0).delete()
    drop_empty_rounds(action)


def save_field(stage: Stage, facts: Facts) -> None:
    stage.groups, stage.others = [list(group) for group in facts.groups], list(facts.others)
    stage.save()


def drop_empty_rounds(action: Action) -> None:
    """Closes the gaps in the numbering. A stage with no round left has not begun."""
    tournament = action.tournament
    tournament.rounds.filter(matches=None).delete()
    for number, round in enumerate(tournament.rounds.all(), 1):
        if round.number != number:
            Round.objects.filter(pk=round.pk).update(number=number)
    unbegun = tournament.stages.filter(rounds=None)
    unbegun.update(groups=None, others=[], passed_over=[], swaps=[], keeps_old_order=False)
    Settlement.objects.filter(stage__in=unbegun).delete()
