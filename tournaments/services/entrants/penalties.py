"""Giving penalties and warnings, and taking them back."""

from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.engine.notes import check_number
from scoring.engine.rules import MAX_TARGET
from scoring.errors import BadInput, Conflict, NotFound
from scoring.models import Change, Player, User
from scoring.models.history import MAX_REQUEST_KEY
from scoring.names import clean_text
from scoring.services.roster import find_players
from tournaments.models import Entrant, MatchGame, Penalty, Stage, Tournament
from tournaments.queries.fouls import foul_after, sat_for
from tournaments.queries.snapshot import Snapshot
from tournaments.services.core.changing import changing
from tournaments.services.core.discipline import coming_back
from tournaments.services.entrants.attendance import check_complete


def penalise(
    entrant: Entrant,
    user: User | None,
    *,
    points: int,
    reason: str,
    player: str = "",
    game: str | None = None,
    key: str = "",
    void_later: bool = False,
) -> Penalty:
    """Off one `game`, or else off their total in the last stage that they played. With 0 points,
    a warning. The same one sent again under the same `key` is one."""
    key = clean_text(key, "key", MAX_REQUEST_KEY)
    with changing(entrant.tournament, user, reason=reason, void_later=void_later) as action:
        check_number(points, "points", 0, MAX_TARGET)
        if not action.reason:
            raise BadInput(_("Give the reason for the penalty."), "reason")
        snapshot, link = action.snapshot, None if game is None else _link_to(game, entrant)
        round = link.match.round if link else snapshot.in_play
        stage = snapshot.stage_of(link.match.round) if link else _last_stage(snapshot, entrant)
        culprit = _culprit(entrant, player, link)
        terms = {"stage": stage, "player": culprit, "points": points, "reason": action.reason}
        sent = Change.objects.filter(host=entrant.tournament_id, action="penalised", key=key)
        if key and sent.exists() and (same := entrant.penalties.filter(game=game, **terms).last()):
            return same
        if link and points and link.game.absent:
            raise Conflict(_("That game was forfeited, so no points can come off it."), "game")
        earlier = snapshot.penalties
        number, place = round.number if round else 0, link and [link.board, link.number]
        penalty = entrant.penalties.create(round_number=number, game_id=game, place=place, **terms)
        card = foul_after(earlier, penalty, action.tournament.discipline).brings.card
        more = {"game_of_round": link and number, "card": card}
        who = culprit.name if culprit else ""
        action.record("penalised", key=key, name=entrant.name, player=who, points=points, **more)
    return penalty


def _link_to(game: str, entrant: Entrant) -> MatchGame:
    links = MatchGame.objects.filter(match__appearances__entrant=entrant)
    try:
        return fetch(links.select_related("game", "match__round"), game=game)
    except NotFound:
        message = _("That is not one of the games of %(name)s in this tournament.")
        raise BadInput(message % {"name": entrant}, "game") from None


def _last_stage(snapshot: Snapshot, entrant: Entrant) -> Stage:
    for stage in reversed(snapshot.stages):
        if entrant.pk in snapshot.facts(stage).entrants:
            return stage
    raise Conflict(_("%(name)s is not playing this stage.") % {"name": entrant})


def _culprit(entrant: Entrant, name: str, link: MatchGame | None) -> Player | None:
    """One of its players, or a substitute who sat for it in that game."""
    player = next(iter(find_players(entrant.tournament.club, [name], "player").values()), None)
    if not name.strip() or entrant.members.filter(player=player).exists():
        return player
    if link and player and player.name in sat_for(entrant, link):
        return player
    message = _("%(player)s does not play for “%(name)s”.")
    raise BadInput(message % {"player": name[:200], "name": entrant}, "player")


def lift_penalty(entrant: Entrant, user: User | None, penalty: int, void_later: bool) -> None:
    with changing(entrant.tournament, user, void_later=void_later) as action:
        lifted, entrant = fetch(entrant.penalties.all(), pk=penalty), action.reread(entrant)
        action.record("penalty-lifted", name=entrant.name, points=lifted.points)
        lifted.delete()
        check_returns(action.tournament)


def check_returns(tournament: Tournament) -> None:
    """After a change that may end an expulsion: whoever comes back must still have its players."""
    for entrant in coming_back(Snapshot(tournament)):
        try:
            check_complete(entrant)
        except (BadInput, Conflict) as problem:
            message = _("%(name)s would be back in the tournament. %(cause)s")
            raise Conflict(message % {"name": entrant, "cause": problem.message}) from None
