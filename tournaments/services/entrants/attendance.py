"""Who is in the hall: checking in, leaving, coming back and sitting out."""

from django.utils.translation import gettext as _

from scoring.engine.notes import check_choice
from scoring.errors import BadInput, Conflict
from scoring.models import User
from tournaments.engine.facts import Pause
from tournaments.models import Entrant, Tournament
from tournaments.queries import schedule
from tournaments.queries.registrations import check_room
from tournaments.queries.reports import check_none_waits
from tournaments.services.core.changing import changing
from tournaments.services.core.discipline import due_to_be_expelled
from tournaments.services.core.entering import check_player_count
from tournaments.services.entrants.entries import check_missed
from tournaments.services.entrants.lineups import check_free


def check_in(entrant: Entrant, user: User | None, *, present: bool) -> None:
    with changing(entrant.tournament, user) as action:
        action.tournament.entrants.filter(pk=entrant.pk).update(checked_in=present)


def close_check_in(tournament: Tournament, user: User | None) -> None:
    """Withdraws all who have not checked in. One who turns up later can be brought back."""
    with changing(tournament, user) as action:
        entrants = action.tournament.entrants.filter(status=Entrant.Status.PLAYING)
        if action.snapshot.rounds:
            raise Conflict(_("Play has begun. Withdraw those who are missing one by one."))
        if not (present := entrants.filter(checked_in=True).count()):
            raise Conflict(_("Nobody has checked in yet. Tick those who are here first."))
        if missing := entrants.filter(checked_in=False).update(status=Entrant.Status.WITHDRAWN):
            action.record("checked-in", count=present, of=present + missing)


def withdraw(
    entrant: Entrant,
    user: User | None,
    *,
    played: str = "keep",
    disqualify: bool = False,
    reason: str = "",
    redraw: bool = False,
    drop_bye: bool = False,
) -> None:
    """Their open matches are forfeited. With `annul`, none of this stage's counts for anybody.

    With `redraw`, the round in play has not begun, and is drawn again without them. With
    `drop_bye`, a bye that they hold in it is no longer a win.
    """
    with changing(entrant.tournament, user, reason=reason, redraw=redraw) as action:
        check_choice(played, "played", ("keep", "annul"))
        entrant, snapshot = action.reread(entrant), action.snapshot
        if disqualify and not action.reason:
            raise BadInput(_("Give the reason for the disqualification."), "reason")
        check_none_waits(match__appearances__entrant=entrant)
        if redraw and not entrant.gone and not schedule.can_redraw_in_play(snapshot, entrant):
            message = _(
                "Only a Swiss or rotating round with no result can be drawn again. "
                "Let their match be a forfeit."
            )
            raise Conflict(message, "redraw")
        before = entrant.status, entrant.expelled, entrant.annulled_in_id
        if played == "annul" and snapshot.current.started:
            if not schedule.can_annul(snapshot):
                message = _("In this format what was played cannot be annulled. Keep it instead.")
                raise Conflict(message, "played")
            entrant.annulled_in = snapshot.current
        if disqualify:
            entrant.status, entrant.expelled = Entrant.Status.DISQUALIFIED, False
        elif not entrant.gone:
            entrant.status = Entrant.Status.WITHDRAWN
        if (entrant.status, entrant.expelled, entrant.annulled_in_id) != before:
            entrant.sits_out = None
            entrant.save()
            what = "disqualified" if disqualify else "withdrawn"
            action.record(what, name=entrant.name, played=played)
        for round in schedule.byes_held(snapshot, entrant) if drop_bye else ():
            entrant.appearances.filter(round=round).update(pause=Pause.ABSENT)
            action.record("bye-dropped", name=entrant.name, round=round.number)


def check_complete(entrant: Entrant) -> None:
    """One of its players may since have gone to another entrant. It may name none at all."""
    tournament, players = entrant.tournament, [member.player for member in entrant.members.all()]
    try:
        if players or tournament.kind == Tournament.Kind.INDIVIDUALS:
            check_player_count(tournament, len(players))
    except BadInput as problem:
        raise Conflict(problem.message + " " + _("Name a substitute first.")) from None
    check_free(entrant, [entrant.stand_in] if entrant.stand_in else players)


def bring_back(
    entrant: Entrant,
    user: User | None,
    *,
    missed: str = Pause.LOSS,
    void_later: bool = False,
    past_cap: bool = True,
) -> None:
    """Matches conceded in rounds still being played open again; earlier forfeits stand."""
    check_missed(missed)
    with changing(entrant.tournament, user, void_later=void_later, missed=missed) as action:
        entrant = action.reread(entrant)
        if not entrant.gone:
            return
        if entrant.pk in due_to_be_expelled(action.snapshot):
            message = _("%(name)s: expelled for their fouls. A referee must take one back first.")
            raise Conflict(message % {"name": entrant})
        check_complete(entrant)
        if not past_cap:
            check_room(action.snapshot)
        entrant.status, entrant.annulled_in = Entrant.Status.PLAYING, None
        entrant.save()
        action.record("returned", name=entrant.name)


def sit_out(entrant: Entrant, user: User | None, *, away: bool = True) -> None:
    """For the next round to be drawn. It scores nothing; a round robin owes them the match."""
    with changing(entrant.tournament, user) as action:
        entrant, snapshot = action.reread(entrant), action.snapshot
        if away and (entrant.gone or entrant.pk not in snapshot.facts(snapshot.current).entrants):
            raise Conflict(_("%(name)s is not playing this stage.") % {"name": entrant})
        if away and not schedule.can_sit_out(snapshot):
            raise Conflict(_("There is no round left that can be sat out. Record a forfeit."))
        round = len(snapshot.rounds) + 1 if away else None
        if entrant.sits_out != round:
            entrant.sits_out = round
            entrant.save()
            action.record("sits-out", name=entrant.name, round=round)
