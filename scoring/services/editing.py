"""The one path by which a game changes: lock, read again, check, save, log, tell the host."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch, not_found
from scoring.errors import BadInput, Conflict, Problem, Stale
from scoring.hosting import Host, Phone, host_of
from scoring.models import Change, Game, Hand, User
from scoring.models.history import MAX_REQUEST_KEY
from scoring.names import clean_text
from scoring.queries.history import score_line
from scoring.queries.lineup import refusing_by_name
from scoring.queries.sheet import Sheet, sheet_of, summarize_on
from scoring.services.writing import renew_records, writing

# Anyone can write to a game with no club, and each change keeps two copies of the sheet.
MAX_CHANGES_WITHOUT_CLUB = 200


@dataclass(frozen=True)
class Edit:
    """Who makes a change, why, and what they had in front of them."""

    user: User | None
    reason: str = ""
    # The revision that the sender saw; None to change the game whatever it is.
    revision: int | None = None
    # The sender's name for this request. A repeat succeeds and changes nothing.
    key: str = ""
    void_later: bool = False
    # The host itself calls: its hooks are skipped, no reason is due, and undo stops here.
    by_host: bool = False
    # One of several games saved together: the caller tells the host, after the last.
    host_told_later: bool = False
    # From the pad, where a game among friends is corrected without giving a reason.
    casual: bool = False
    phone: Phone = field(default_factory=Phone)


@contextmanager
def holding(game: Game) -> Iterator[Game]:
    """Takes the lock, and gives the game as it is now."""
    games = Game.objects.filter(club=game.club_id)
    with writing(game.club, records=False) if game.club else transaction.atomic():
        if not game.club:
            games.filter(pk=game.pk).update(updated_at=timezone.now())
        current = fetch(games, pk=game.pk)
        current.club, current.table_link = game.club, game.table_link
        yield current


def revise(
    game: Game, edit: Edit, action: str, decide: Callable[[Game, Sheet], Sheet], **values: Any
) -> Game:
    """`decide` gives the sheet as it should be. Returns the game as saved."""
    reason = clean_text(edit.reason, "reason")
    key = clean_text(edit.key, "key", MAX_REQUEST_KEY)
    with holding(game) as game:
        if key and game.changes.filter(key=key).exists():
            return game
        host = None if edit.by_host else host_of(game)
        if host and game.table_link:
            _check_table(host, game)
        before = sheet_of(game)
        after = _decide_unless_stale(game, edit, before, decide)
        if after == before:
            return game
        if host:
            host.before_change(game, edit.user)
        _check_allowed(game, edit, reason, before, after)
        if host and game.table_link and after.finished:
            host.hold(game, after, edit.phone, reason, key)
            return game
        _save(game, edit, before, after)
        Change.objects.create(
            club=game.club,
            game=game,
            host=game.host,
            user=edit.user,
            action=action,
            values=values | {"by_host": edit.by_host, "revision": game.revision},
            before=before.as_json(),
            after=after.as_json(),
            reason=reason,
            key=key,
        )
        if host and not edit.host_told_later and (before.finished or after.finished):
            host.result_changed(game, edit.user, edit.void_later)
            # The host may have answered at once, as with a forfeit by a side that has left.
            if not after.finished and Game.objects.filter(pk=game.pk, finished=True).exists():
                game.refresh_from_db()
    return game


def _check_table(host: Host, game: Game) -> None:
    if not host.admits(game):
        raise not_found()
    if game.finished:
        raise Conflict(_("This result has been accepted. Only the desk can change it now."))
    if host.held(game):
        raise Conflict(_("A result has been reported for this game, so nothing more was saved."))


def _decide_unless_stale(
    game: Game, edit: Edit, before: Sheet, decide: Callable[[Game, Sheet], Sheet]
) -> Sheet:
    stale = edit.revision not in (None, game.revision)
    try:
        with refusing_by_name(game):
            after = decide(game, before)
    except Problem:
        if stale:
            raise _stale(game, before, None) from None
        raise
    if stale and after != before:
        raise _stale(game, before, after)
    return after


def _stale(game: Game, saved: Sheet, sent: Sheet | None) -> Stale:
    # It may have been the sender, from another page.
    message = _("The game has changed since this was typed: it now stands at %(saved)s.")
    message %= {"saved": score_line(saved)}
    if sent:
        yours = _("Yours would make it %(sent)s, and was not saved.") % {"sent": score_line(sent)}
    else:
        yours = _("Yours was not saved.")
    return Stale(
        f"{message} {yours}",
        revision=game.revision,
        saved=list(saved.totals),
        sent=list(sent.totals) if sent else None,
    )


def check_revision(edit: Edit, revision: int) -> None:
    """For a change that is not to the sheet, and so does not go through `revise`."""
    if edit.revision not in (None, revision):
        message = _("Someone has just changed this game. Look at it again before saving.")
        raise Stale(message, revision=revision)


def _check_allowed(game: Game, edit: Edit, reason: str, before: Sheet, after: Sheet) -> None:
    if not game.club and game.revision >= MAX_CHANGES_WITHOUT_CLUB:
        raise Conflict(_("This game has had too many changes. Start a new one."))
    if reason or edit.by_host or (edit.casual and not game.host):
        return
    if _only_adds_hands(before, after):
        return
    if before.finished:
        message = _("This game already has a result, %(saved)s. Give a reason for changing it.")
    elif before.lines and after.finished and not after.lines:
        message = _("This game stands at %(saved)s by its hands. Give a reason for replacing them.")
    else:
        return
    raise BadInput(message % {"saved": score_line(before)}, "reason", saved=list(before.totals))


def _only_adds_hands(before: Sheet, after: Sheet) -> bool:
    """Totals typed in a hurry may get their hands later, and that corrects nothing."""
    was, now = ((s.finished, s.totals, s.winner, s.timed, s.absent) for s in (before, after))
    return before.finished and not before.lines and bool(after.lines) and was == now


def _save(game: Game, edit: Edit, before: Sheet, after: Sheet) -> None:
    game.revision += 1
    game.updated_at = timezone.now()
    # A host makes its games ahead of time.
    if game.host and not (before.started or game.corrected or game.own_day):
        game.played_at = game.updated_at
        game.day = hosting.host.day_of(game)
    if edit.by_host:
        # Once voided, it may be another match's.
        game.own_day = game.own_day and after.started
        game.corrected = game.corrected and after.started
    elif before.finished and not _only_adds_hands(before, after):
        game.corrected = True
    _store(game, before, after)
    if game.club and (before.finished or after.finished):
        renew_records(game.club)


def _store(game: Game, before: Sheet, after: Sheet) -> None:
    """Saves the game, and only those hands that differ."""
    kept = 0
    for old, new in zip(before.lines, after.lines, strict=False):
        if old != new:
            break
        kept += 1
    if kept < len(before.lines):
        game.hands.filter(number__gt=kept).delete()
    Hand.objects.bulk_create(
        Hand(game=game, number=number, entry=line.entry, award=line.award)
        for number, line in enumerate(after.lines[kept:], kept + 1)
    )
    summarize_on(game, after)
    game.save(force_update=True)
