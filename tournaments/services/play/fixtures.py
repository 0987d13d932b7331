"""One match by itself: its day and place, and photos of its paper."""

from typing import IO, Any

from django.utils.translation import gettext as _

from scoring.errors import Conflict
from scoring.face.pictures import read_photo
from scoring.models import Game, User
from scoring.names import MAX_NAME, clean_text
from scoring.services.days import check_day
from scoring.services.writing import record, writing
from tournaments.models import Match
from tournaments.queries.cards import teams_in
from tournaments.services.core.action import check_open_now
from tournaments.services.play.cards import changing_match


def move_match(match: Match, user: User | None, **changes: Any) -> bool:
    """Of `date`, `hour`, `venue` and `postponed`. One that is emptied is as usual again, and a date
    ends a postponement. Answers whether anything changed."""
    if changes.get("postponed"):
        changes["date"] = None
    elif changes.get("date"):
        check_day(changes["date"])
        changes["postponed"] = False
    if "venue" in changes:
        changes["venue"] = clean_text(changes["venue"] or "", "venue", MAX_NAME)
    with changing_match(match, user) as (action, match):
        if all(getattr(match, name) == value for name, value in changes.items()):
            return False
        if changes.get("postponed") and match.finished:
            raise Conflict(_("This match has been played, so it cannot be postponed."), "postponed")
        was = _when_and_where(match)
        vars(match).update(changes)
        match.save()
        days, *others = zip(was, _when_and_where(match), strict=True)
        action.record(
            "match-moved",
            between=teams_in(match),
            postponed=match.postponed,
            days=[days] if days[0] != days[1] else [],
            moves=[move for move in others if move[0] != move[1]],
        )
    return True


def _when_and_where(match: Match) -> tuple[str, str, str]:
    return str(match.day or ""), "" if match.hour is None else f"{match.hour:%H:%M}", match.venue


def add_photo(
    match: Match,
    user: User | None,
    *,
    photo: IO[bytes],
    side: int | None = None,
    game: Game | None = None,
) -> None:
    """It replaces the one from the same side, or for the same game."""
    jpeg, tournament = read_photo(photo), match.tournament
    with writing(tournament.club, records=False):
        check_open_now(tournament.pk)
        match.refresh_from_db(fields=["finished"])
        if side and match.finished and match.photos.filter(side=side).exists():
            raise Conflict(_("This match has its result, so its photo stays as it is."), "photo")
        match.photos.filter(side=side, game=game).delete()
        match.photos.create(side=side, game=game, jpeg=jpeg)
        record(tournament.club, user, "photo-added", host=tournament.pk, between=teams_in(match))
