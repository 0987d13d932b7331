"""A match's card, as the secretary enters it, or rules on its line-ups."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from scoring.access import fetch, not_found
from scoring.errors import BadInput, Stale
from scoring.models import Player, User
from scoring.services.roster import find_or_create_players, find_players
from tournaments.engine.cards import Card
from tournaments.engine.match import Verdict, judge
from tournaments.models import Match
from tournaments.queries.cards import card_mark, card_of, sent_card, teams_in
from tournaments.queries.snapshot import read_scores
from tournaments.services.core.action import Action
from tournaments.services.core.cards import write_card
from tournaments.services.core.changing import changing
from tournaments.services.entrants.entries import remove_unused_players
from tournaments.wording.cards import say_report, say_verdict


@contextmanager
def changing_match(
    match: Match, user: User | None, **choices: object
) -> Iterator[tuple[Action, Match]]:
    """`changing`, with the match as it is under the lock."""
    with changing(match.tournament, user, **choices) as action:  # type: ignore[arg-type]
        yield action, fetch(action.tournament.matches.select_related("round"), pk=match.pk)
        if action.tournament.club.players.filter(origin=match.pk).exists():
            remove_unused_players(action.tournament.club, match.pk)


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
        mark, before, sent = card_mark(match), verdict_of(match), sent_card(match)
        if sent and not card.is_blank:
            action.record("card-dropped", between=teams_in(match), score=say_report(sent))
            sent.delete()
        after, lost = write_card(action, match, with_ids(match, card))
        if card_mark(match) == mark:
            return False
        if seen not in (None, mark):
            raise Stale(_("This card has changed since it was shown. Check it, and save again."))
        was, now = say_verdict(before), say_verdict(after)
        if (lost or (before.finished and was != now)) and not action.reason:
            message = _("This match stands at %(saved)s. Give a reason for changing it.")
            raise BadInput(message % {"saved": was or "0–0"}, "reason")
        record_card(action, match, before, after, "desk")
    return True


def verdict_of(match: Match) -> Verdict:
    return judge(read_scores(match.scores), match.round.terms, match.tournament.system)


def with_ids(match: Match, card: Card) -> Card:
    if card.lineups is None:
        return card
    names = card.players
    known = {each.pk for each in find_players(match.tournament.club, names).values()}
    players = find_or_create_players(match.tournament.club, names)
    # So that one who was a slip of the finger goes when no card names them.
    Player.objects.filter(pk__in={each.pk for each in players} - known).update(origin=match.pk)
    return card.renamed({name: player.pk for name, player in zip(names, players, strict=True)})


def record_card(
    action: Action,
    match: Match,
    before: Verdict,
    after: Verdict,
    how: str,
    sent_at: datetime.datetime | None = None,
) -> None:
    """A match that was postponed with no day takes that on which its card came."""
    was, now, between = say_verdict(before), say_verdict(after), teams_in(match)
    moves = [(was, now)] if was and was != now else []
    if now:
        action.record("card-entered", between=between, score=now, how=how, moves=moves)
    else:
        action.record("card-cleared" if was else "card-named", between=between, moves=moves)
    if match.postponed and after.finished:
        match.postponed, match.date = False, action.tournament.club.day_of(sent_at)
        match.save(update_fields=["postponed", "date"])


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
        place.ruled_on = True
        place.save()
        if forfeits:
            before, card = verdict_of(match), card_of(match)
            # The line-ups stay, since the other side's may be in doubt too.
            lost = Card(absent=tuple({*card.absent, side}), lineups=card.lineups)
            record_card(action, match, before, write_card(action, match, lost)[0], "desk")
        else:
            action.record("lineup-allowed", name=place.entrant.name, between=teams_in(match))
