"""Putting a game back as it was before a change, but only for the same two sides."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.engine.game import judge_totals
from scoring.engine.notes import Refused
from scoring.errors import BadInput, Conflict
from scoring.models import Game, User
from scoring.queries.sheet import Sheet, rules_of
from scoring.services.editing import Edit, revise
from scoring.services.writing import writing
from tournaments.models import MatchGame, Round, Tournament
from tournaments.queries import history
from tournaments.queries.sides import names_of, sides_of
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.discipline import revive_sanctions


@dataclass(frozen=True)
class Restoration:
    sheet: Sheet
    # The games that may take it: a voided result no longer knows which of its match it was.
    links: list[MatchGame]
    # The present names of the sides, which may have changed ends.
    sides: list[str]
    turned: bool


def plan_restoration(snapshot: Snapshot, entry: history.HistoryLine) -> Restoration:
    sheet, place = entry.earlier, entry.place
    if sheet is None or place is None:
        raise Conflict(_("This line holds no earlier score, so there is nothing to restore."))
    # When its sides change, a game's past is filed under them. So a change that still has its
    # game is about those who sit there now.
    # Rotating partners may be listed in either order.
    was = [set(side) for side in place.entrants]
    for match in snapshot.matches:
        now = [set(side) for side in match.meeting.sides]
        if match.round.number == place.round and now in (was, was[::-1]):
            break
    else:
        message = _(
            "That result belongs to %(versus)s, and round %(round)d no longer has that match. "
            "Mend the draw or the earlier result first."
        )
        raise Conflict(message % {"versus": entry.versus, "round": place.round})
    if not sheet.finished and any(snapshot.entrants[e].gone for e in match.meeting.entrants):
        raise Conflict(_("One side has left, so this game cannot reopen. Bring them back first."))
    links = MatchGame.objects.filter(match=match.id).select_related("game__club", "match__round")
    if not entry.voided:
        links = links.filter(game=entry.change.game_id)
    if match.round.card and not links:
        raise Conflict(_("The match's card has taken that game's place. Type its points there."))
    sides = names_of(sides_of(snapshot.tournament, [match.id])[match.id])
    return Restoration(sheet, list(links), sides, turned=now != was)


def restore_change(
    tournament: Tournament,
    user: User | None,
    *,
    change_id: int,
    game_id: str = "",
    reason: str = "",
    revision: int | None = None,
    void_later: bool = False,
) -> Round:
    """Returns the game's round."""
    edit = Edit(user, reason, revision, void_later=void_later)
    with writing(tournament.club):
        snapshot = Snapshot(fetch(Tournament.objects.all(), pk=tournament.pk))
        change = fetch(history.changes_of(tournament), pk=change_id)
        entry = history.entries(snapshot, [change])[0]
        plan = plan_restoration(snapshot, entry)
        links = [link for link in plan.links if game_id in ("", link.game_id)]
        if len(links) != 1:
            choices = [link.game_id for link in plan.links]
            raise BadInput(_("Choose which game of the match it goes to."), "game", games=choices)

        def decide(game: Game, now: Sheet) -> Sheet:
            return _fitted(game, plan) if entry.voided else plan.sheet

        if entry.voided:
            revive_sanctions(snapshot, links[0], change)
        revise(links[0].game, edit, "restored", decide)
    return links[0].match.round


def _fitted(game: Game, plan: Restoration) -> Sheet:
    """The match was made anew, perhaps the other way round or to another target."""
    sheet, rules = plan.sheet, rules_of(game)
    if plan.turned:
        sheet = replace(
            sheet,
            totals=sheet.totals[::-1],
            first_opener=None,
            absent=tuple(sorted(3 - side for side in sheet.absent)),
            winner=sheet.winner and 3 - sheet.winner,
        )
    if sheet.lines and (plan.turned or not _hands_fit(game, sheet)):
        if not sheet.finished:
            message = _("Those hands do not fit the match as it is drawn now. Enter them again.")
            raise Conflict(message)
        sheet = replace(sheet, lines=(), result=Game.Result.TOTALS.value)
    if sheet.absent or not sheet.finished:
        return sheet
    outcome = judge_totals(rules, sheet.totals, timed=sheet.timed, draws_allowed=game.draws_allowed)
    return replace(sheet, winner=outcome.winner, pollona=outcome.pollona)


def _hands_fit(game: Game, sheet: Sheet) -> bool:
    try:
        state = sheet.state(rules_of(game))
    except Refused:
        return False
    return state.finished == (sheet.finished and not sheet.timed)
