"""A card that one captain sends, and that the other, the secretary or time answers."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import access
from scoring.errors import BadInput, Conflict, Problem, Stale
from scoring.models import Game, User
from scoring.names import clean_text
from scoring.queries.merges import merged_into
from tournaments.engine.cards import Card, read_card
from tournaments.models import Match, Report
from tournaments.queries.cards import card_of, sent_card, teams_in
from tournaments.queries.snapshot import read_scores
from tournaments.services.core.action import Action
from tournaments.services.core.cards import name_players, terms_of, write_card
from tournaments.services.play.cards import changing_match, record_card, verdict_of, with_ids
from tournaments.wording.cards import say_card, say_report


def send_card(match: Match, *, side: int, card: Card) -> None:
    """From a side's captain, in place of any that it sent before. It counts for nothing yet."""
    with changing_match(match, None) as (action, match):
        earlier = _open_to_captains(match)
        if earlier and earlier.side != side:
            raise Stale(_("The other captain has sent this card. Confirm it, or dispute it."))
        card = with_ids(match, card)
        _try_out(action, match, card)
        # One that was disputed needs an answer, however long that takes.
        may_stand = not earlier or (earlier.sent_at and not earlier.disputed)
        match.reports.filter(game=None).delete()
        sent_at = timezone.now() if may_stand else None
        match.reports.create(sheet=card._asdict(), side=side, revision=0, sent_at=sent_at)
        between = teams_in(match)
        action.record("card-sent", name=between[side - 1], between=between, score=say_card(card))


def _open_to_captains(match: Match) -> Report | None:
    if match.finished:
        raise Conflict(_("This match has its result. Only the secretary can change it now."))
    return sent_card(match)


def _try_out(action: Action, match: Match, card: Card) -> None:
    """Refuses now what would be refused when it is confirmed."""
    with transaction.atomic():
        trial = Action(action.tournament, None, void_later=True)
        verdict, lost = write_card(trial, action.tournament.matches.get(pk=match.pk), card)
        transaction.set_rollback(True)
    _check_none_lost(lost)
    if verdict.due:
        board = verdict.due[0][0]
        if board > terms_of(match).games:
            raise BadInput(_("This leaves the tie level. Add its deciding game."), "games")
        raise BadInput(_("Mark who won game %(number)d.") % {"number": board}, f"winner_{board}")


def _check_none_lost(games: Sequence[Game]) -> None:
    if saved := next((game for game in games if game.finished), None):
        message = _(
            "This card does not agree with a game that the secretary entered as %(score)s. "
            "Only the secretary can change that."
        )
        raise Conflict(message % {"score": saved})


def keep_lineups(match: Match, *, side: int, card: Card) -> None:
    """From a side's captain, before play. Nobody confirms them, so they change no game that has a
    result, and no player whom the other side already has."""
    with changing_match(match, None) as (action, match):
        if _open_to_captains(match):
            raise Stale(_("This card has been sent, with its line-ups."))
        terms, lineups = terms_of(match), with_ids(match, card).lineups or ((), ())
        played = {score.board for score in read_scores(match.scores)}
        for its, was, now in zip((1, 2), card_of(match).lineups or (), lineups, strict=True):
            for board in range(1, terms.most_games + 1):
                before, after = terms.seated(was, board), terms.seated(now, board)
                if before != after and (board in played or (before and its != side)):
                    message = _("Those players can now change only with the whole card.")
                    raise BadInput(message, f"winner_{board}")
        name_players(match, dict(enumerate(lineups, 1)))
        action.record("card-named", between=teams_in(match))


@contextmanager
def _answering(
    match: Match, user: User | None, report_id: int, side: int | None
) -> Iterator[tuple[Action, Report]]:
    """`side` is the captain's who answers; None for the secretary."""
    with changing_match(match, user) as (action, match):
        if not (report := _open_to_captains(match)) or report.pk != report_id:
            raise Stale(_("This card has just changed. Look at it again."))
        if report.side == side:
            raise Conflict(_("The other captain must answer this card."))
        report.match = match
        yield action, report


def confirm_card(
    match: Match, user: User | None, *, report_id: int, side: int | None = None, how: str = ""
) -> None:
    with _answering(match, user, report_id, side) as (action, report):
        match, card = report.match, read_card(report.sheet)
        if how == "unanswered" and report.disputed:
            return
        club = action.tournament.club
        card = card.renamed({pk: merged_into(club, pk) for pk in set(card.players)})
        before = verdict_of(match)
        report.delete()
        after, lost = write_card(action, match, card)
        how = how or ("confirmed" if side else "accepted")
        if how != "accepted":
            _check_none_lost(lost)
        record_card(action, match, before, after, how, report.sent_at)


def dispute_card(match: Match, *, report_id: int, side: int, objection: str) -> None:
    if not (objection := clean_text(objection, "objection")):
        raise BadInput(
            _("Say what is wrong, for the secretary and the other captain."), "objection"
        )
    with _answering(match, None, report_id, side) as (action, report):
        report.disputed, report.objection, action.reason = True, objection, objection
        report.save()
        between, score = teams_in(report.match), say_report(report)
        action.record("card-disputed", name=between[side - 1], between=between, score=score)


def drop_card(match: Match, user: User | None, *, report_id: int) -> None:
    """The captains can send another."""
    with _answering(match, user, report_id, None) as (action, report):
        action.record("card-dropped", between=teams_in(report.match), score=say_report(report))
        report.delete()


def let_cards_stand(reports: QuerySet[Report] | None = None) -> None:
    """Enters those that have waited as long as their league allows."""
    waiting = (Report.objects if reports is None else reports).filter(
        game=None,
        disputed=False,
        sent_at__isnull=False,
        match__tournament__closed=False,
        match__tournament__league__stands_after__isnull=False,
    )
    related = "match__round", "match__tournament__club", "match__tournament__league"
    for report in waiting.select_related(*related):
        if (due := stands_at(report)) and due <= timezone.now():
            access.enter(report.match.tournament.club)
            # One that is refused stays on the secretary's list.
            with suppress(Problem):
                confirm_card(report.match, None, report_id=report.pk, how="unanswered")


def stands_at(report: Report) -> datetime.datetime | None:
    """Nobody looks for a card before its match, so the wait does not begin until that day. That of
    a match with no day always needs an answer."""
    match, league = report.match, report.match.tournament.league
    day = match.day
    if report.disputed or not (day and report.sent_at and league and league.stands_after):
        return None
    begins = datetime.datetime.combine(day, datetime.time(), match.tournament.club.zone)
    return max(report.sent_at, begins) + datetime.timedelta(hours=league.stands_after)
