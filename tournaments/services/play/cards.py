"""A match's card: entered at the desk, or sent by one captain and answered by the other."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import access
from scoring.access import fetch, not_found
from scoring.errors import BadInput, Conflict, Problem, Stale
from scoring.models import User
from scoring.names import clean_text
from scoring.queries.merges import merged_into
from scoring.services.roster import find_or_create_players
from tournaments.engine.cards import Card, read_card
from tournaments.engine.match import Verdict, judge
from tournaments.models import Match, Report
from tournaments.queries.cards import card_mark, sent_card, teams_in
from tournaments.queries.snapshot import read_scores
from tournaments.services.core.action import Action
from tournaments.services.core.cards import name_players, terms_of, write_card
from tournaments.services.core.changing import changing
from tournaments.wording.cards import say_card, say_report, say_verdict


@contextmanager
def changing_match(
    match: Match, user: User | None, **choices: object
) -> Iterator[tuple[Action, Match]]:
    """`changing`, with the match as it is under the lock."""
    with changing(match.tournament, user, **choices) as action:  # type: ignore[arg-type]
        yield action, fetch(action.tournament.matches.select_related("round"), pk=match.pk)


def enter_card(
    match: Match,
    user: User | None,
    *,
    card: Card,
    reason: str = "",
    void_later: bool = False,
    seen: str | None = None,
) -> bool:
    """Its line-ups give names. `seen` is the `card_mark` that was on screen. Answers whether
    anything changed."""
    with changing_match(match, user, reason=reason, void_later=void_later) as (action, match):
        mark, before, sent = card_mark(match), _verdict(match), sent_card(match)
        if sent and not card.is_blank:
            action.record("card-dropped", between=teams_in(match), score=say_report(sent))
            sent.delete()
        after, lost = write_card(action, match, _with_ids(match, card))
        if card_mark(match) == mark:
            return False
        if seen not in (None, mark):
            raise Stale(_("This card has changed since it was shown. Check it, and save again."))
        was, now = say_verdict(before), say_verdict(after)
        if (lost or (before.finished and was != now)) and not action.reason:
            message = _("This match stands at %(saved)s. Give a reason for changing it.")
            raise BadInput(message % {"saved": was or "0–0"}, "reason")
        _record(action, match, before, after, "desk")
    return True


def _verdict(match: Match) -> Verdict:
    return judge(read_scores(match.scores), match.round.terms, match.tournament.system)


def _with_ids(match: Match, card: Card) -> Card:
    if card.lineups is None:
        return card
    names = [name for lineup in card.lineups for name in lineup if name]
    players = find_or_create_players(match.tournament.club, names)
    ids = {name: player.pk for name, player in zip(names, players, strict=True)} | {"": ""}
    return card._replace(lineups=tuple(tuple(ids[name] for name in its) for its in card.lineups))


def _record(action: Action, match: Match, before: Verdict, after: Verdict, how: str) -> None:
    was, now, between = say_verdict(before), say_verdict(after), teams_in(match)
    moves = [(was, now)] if was and was != now else []
    if now:
        action.record("card-entered", between=between, score=now, how=how, moves=moves)
    else:
        action.record("card-cleared" if was else "card-named", between=between, moves=moves)
    if match.postponed and after.finished:
        match.postponed, match.date = False, action.tournament.club.day_of()
        match.save(update_fields=["postponed", "date"])


def send_card(match: Match, *, side: int, card: Card) -> None:
    """From a side's captain, in place of any that it sent before. It counts for nothing yet."""
    with changing_match(match, None) as (action, match):
        earlier = _open_to_captains(match)
        if earlier and earlier.side != side:
            raise Stale(_("The other captain has sent this card. Confirm it, or dispute it."))
        card = _with_ids(match, card)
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
        verdict, _lost = write_card(trial, action.tournament.matches.get(pk=match.pk), card)
        transaction.set_rollback(True)
    if verdict.due:
        board = verdict.due[0][0]
        if board > terms_of(match).games:
            raise BadInput(_("This leaves the tie level. Add its deciding game."), "games")
        raise BadInput(_("Mark who won game %(number)d.") % {"number": board}, f"winner_{board}")


def keep_lineups(match: Match, *, card: Card) -> None:
    """From a captain, before play."""
    with changing_match(match, None) as (action, match):
        if _open_to_captains(match):
            raise Stale(_("This card has been sent, with its line-ups."))
        name_players(match, dict(enumerate(_with_ids(match, card).lineups or (), 1)))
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
        if card.lineups:
            club = action.tournament.club
            now = {pk: merged_into(club, pk) for pk in set().union(*card.lineups) if pk} | {"": ""}
            card = card._replace(
                lineups=tuple(tuple(now[pk] for pk in its) for its in card.lineups)
            )
        before = _verdict(match)
        report.delete()
        after, _lost = write_card(action, match, card)
        _record(action, match, before, after, how or ("confirmed" if side else "accepted"))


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
    for report in waiting.select_related("match__tournament__club", "match__tournament__league"):
        if (due := stands_at(report)) and due <= timezone.now():
            access.enter(report.match.tournament.club)
            # One that is refused stays on the secretary's list.
            with suppress(Problem):
                confirm_card(report.match, None, report_id=report.pk, how="unanswered")


def stands_at(report: Report) -> datetime.datetime | None:
    league = report.match.tournament.league
    if report.disputed or not (report.sent_at and league and league.stands_after):
        return None
    return report.sent_at + datetime.timedelta(hours=league.stands_after)


def rule_on_lineup(
    match: Match, user: User | None, *, side: int, forfeits: bool, seen: str
) -> None:
    """On a line-up that was pointed out: it stands, or its team loses as if it had not come."""
    reason = _("A player was not eligible") if forfeits else ""
    with changing_match(match, user, reason=reason) as (action, match):
        if not (place := match.appearances.filter(side=side).select_related("entrant").first()):
            raise not_found()
        if seen != card_mark(match):
            raise Stale(_("This card has just changed. Look at it again."))
        if forfeits:
            before = _verdict(match)
            after, _lost = write_card(action, match, Card(absent=(side,)))
            _record(action, match, before, after, "desk")
        else:
            place.allowed = True
            place.save()
            action.record("lineup-allowed", name=place.entrant.name, between=teams_in(match))
