"""Who is in the hall: checking in, leaving, coming back and sitting out."""

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.engine.notes import check_choice
from scoring.errors import BadInput, Conflict
from scoring.models import User
from scoring.services.results import restore
from tournaments.book import Book, Bout
from tournaments.engine.facts import Pause
from tournaments.engine.formats import BRACKETS, FORMATS
from tournaments.models import Entrant, Match, Tournament
from tournaments.queries import open_rounds, round_in_play
from tournaments.services import ahead, flow, games, matches, reports
from tournaments.services.action import Action
from tournaments.services.entering import check_player_count
from tournaments.services.entrants import check_missed, fill_missed_rounds, join_late
from tournaments.services.lineups import check_free
from tournaments.services.running import running
from tournaments.services.seating import seat_round
from tournaments.services.waiting_list import admit_waiting

# Elsewhere a match also belongs to a partner, or has already put someone out.
CAN_ANNUL = ("round-robin", "swiss")


def reread(action: Action, entrant: Entrant) -> Entrant:
    return fetch(action.tournament.entrants.all(), pk=entrant.pk)


def check_in(*, entrant: Entrant, user: User | None, present: bool) -> None:
    with running(entrant.tournament, user) as action:
        action.tournament.entrants.filter(pk=entrant.pk).update(checked_in=present)


def close_check_in(*, tournament: Tournament, user: User | None) -> None:
    """Withdraws all who have not checked in. One who turns up later can be brought back."""
    with running(tournament, user) as action:
        entrants = action.tournament.entrants.filter(status=Entrant.Status.PLAYING)
        if action.tournament.rounds.exists():
            raise Conflict(_("Play has begun. Withdraw those who are missing one by one."))
        if not (present := entrants.filter(checked_in=True).count()):
            raise Conflict(_("Nobody has checked in yet. Tick those who are here first."))
        if missing := entrants.filter(checked_in=False).update(status=Entrant.Status.WITHDRAWN):
            action.record("checked-in", count=present, of=present + missing)


def withdraw(
    *,
    entrant: Entrant,
    user: User | None,
    played: str = "keep",
    disqualify: bool = False,
    reason: str = "",
    redraw: bool = False,
) -> None:
    """Their open matches are forfeited. With `annul`, none of this stage's counts for anybody.

    With `redraw`, the round in play has not begun, and is drawn again without them.
    """
    with running(entrant.tournament, user, reason=reason) as action:
        check_choice(played, "played", ("keep", "annul"))
        entrant, book = reread(action, entrant), Book(action.tournament)
        if disqualify and not action.reason:
            raise BadInput(_("Give the reason for the disqualification."), "reason")
        reports.check_none_waits(match__appearances__entrant=entrant)
        spoilt = ahead.spoilt_by_leaving(book, entrant, in_play_too=redraw)
        if redraw and not entrant.gone and round_in_play(book) not in spoilt:
            message = _(
                "Only a Swiss or rotating round with no result can be drawn again. "
                "Let their match be a forfeit."
            )
            raise Conflict(message, "redraw")
        before = entrant.status, entrant.annulled_in_id
        stage = book.current
        if played == "annul" and stage.started:
            if stage.plan.format not in CAN_ANNUL:
                message = _("In this format what was played cannot be annulled. Keep it instead.")
                raise Conflict(message, "played")
            entrant.annulled_in = stage
        if disqualify:
            entrant.status = Entrant.Status.DISQUALIFIED
        elif not entrant.gone:
            entrant.status = Entrant.Status.WITHDRAWN
        if (entrant.status, entrant.annulled_in_id) != before:
            entrant.sits_out = None
            entrant.save()
            what = "disqualified" if disqualify else "withdrawn"
            action.record(what, name=entrant.name, played=played)
            with ahead.drawing_again(action, spoilt, in_play_too=redraw):
                _give_up_forfeits_ahead(action, book, entrant)
            admit_waiting(action)


def _give_up_forfeits_ahead(action: Action, book: Book, entrant: Entrant) -> None:
    """In a round drawn ahead they may hold a win over one who left first. Neither will be there."""
    if book.current.plan.format == "round-robin" and (in_play := round_in_play(book)):
        ahead = [b for b in book.stage_bouts(book.current) if b.round.number > in_play.number]
        _reopen_conceded(action, entrant, ahead)


def _not_yet_past(book: Book) -> list[Bout]:
    """Those of rounds in play; in a round robin, of later ones too; in a league, all."""
    in_play, stage = set(open_rounds(book)), book.current
    if stage.plan.format == "round-robin":
        first = min((round.number for round in in_play), default=len(book.rounds) + 1)
        rounds = (bout.round for bout in book.stage_bouts(stage))
        in_play |= {round for round in rounds if stage.plan.league or round.number > first}
    return [bout for bout in book.bouts if bout.round in in_play]


def _reopen_conceded(action: Action, entrant: Entrant, bouts: list[Bout]) -> None:
    """Whoever is still gone then forfeits them again."""
    theirs = [bout for bout in bouts if bout.conceded and entrant.pk in bout.meeting.entrants]
    flow.reseat(action, {bout.id: list(bout.meeting.sides) for bout in theirs})


def _resume_interrupted(action: Action, entrant: Entrant, bouts: list[Bout]) -> None:
    """Games that were under way when they left get their hands back."""
    cut_short = [b.id for b in bouts if not b.conceded and entrant.pk in b.meeting.entrants]
    for match in Match.objects.filter(pk__in=cut_short, finished=True).select_related("round"):
        for link in games.links_of(match):
            last = link.game.changes.filter(before__isnull=False).first()
            if link.game.absent and last and last.values["by_host"]:
                restore(change=last, edit=action.edit)
        if not matches.follow_games(action, match).finished:
            seat_round(action.tournament, match.round, reopened=match)


def _check_complete(entrant: Entrant) -> None:
    """One of its players may since have gone to another entrant. It may name none at all."""
    tournament, players = entrant.tournament, [member.player for member in entrant.members.all()]
    try:
        if players or tournament.kind == Tournament.Kind.INDIVIDUALS:
            check_player_count(tournament, len(players))
    except BadInput as problem:
        raise Conflict(problem.message + " " + _("Name a substitute first.")) from None
    check_free(entrant, players)


def bring_back(
    *, entrant: Entrant, user: User | None, missed: str = Pause.LOSS, void_later: bool = False
) -> None:
    """Matches conceded in rounds still being played open again; earlier forfeits stand."""
    check_missed(missed)
    with running(entrant.tournament, user, void_later=void_later) as action:
        entrant = reread(action, entrant)
        if not entrant.gone:
            return
        _check_complete(entrant)
        entrant.status, entrant.annulled_in = Entrant.Status.PLAYING, None
        entrant.save()
        action.record("returned", name=entrant.name)
        book = Book(action.tournament)
        if not book.rounds:
            return
        if entrant.pk not in book.facts(book.stages[0]).entrants:
            join_late(action, [entrant], missed)
        elif entrant.pk in book.facts(book.current).entrants:
            fill_missed_rounds(action, [entrant], missed)
            book = Book(action.tournament)
            bouts = _not_yet_past(book)
            _reopen_conceded(action, entrant, bouts)
            _resume_interrupted(action, entrant, bouts)


def sit_out(*, entrant: Entrant, user: User | None, away: bool = True) -> None:
    """For the next round to be drawn. It scores nothing; a round robin owes them the match."""
    with running(entrant.tournament, user) as action:
        entrant, book = reread(action, entrant), Book(action.tournament)
        facts = book.facts(book.current)
        if away and (entrant.gone or entrant.pk not in facts.entrants):
            raise Conflict(_("%(name)s is not playing this stage.") % {"name": entrant})
        if away and (facts.plan.format in BRACKETS or FORMATS[facts.plan.format].exhausted(facts)):
            raise Conflict(_("There is no round left that can be sat out. Record a forfeit."))
        round = len(book.rounds) + 1 if away else None
        if entrant.sits_out != round:
            entrant.sits_out = round
            entrant.save()
            action.record("sits-out", name=entrant.name, round=round)
