"""Putting right who was written down for a match. Results stay as they are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Game, Seat, User
from scoring.names import joined_names
from scoring.services.roster import find_or_create_players
from tournaments.models import Appearance, Match, MatchGame
from tournaments.queries.reports import check_none_waits
from tournaments.queries.who_sat import Sitting, sittings_of
from tournaments.services.core.action import Action
from tournaments.services.core.changing import changing
from tournaments.services.core.entering import already_plays, need_players
from tournaments.services.core.games import match_changed
from tournaments.services.entrants.lineups import BadSeat, check_free, check_named_once, naming


def correct_players(
    match: Match, user: User | None, *, lineups: Mapping[str, Sequence[str]], reason: str
) -> bool:
    """`lineups` go by `Sitting.key`. Answers whether anyone changed."""
    with changing(match.tournament, user, reason=reason) as action:
        tournament = action.tournament
        match = fetch(tournament.matches.select_related("round"), pk=match.pk)
        if match.round.card:
            raise Conflict(_("Who played in this match is corrected on its card."))
        before = {each.key: each for each in sittings_of(match)}
        if not lineups.keys() <= before.keys():
            raise match_changed()
        after = dict(before)
        for key, names in lineups.items():
            with naming(key):
                need_players(len(names), tournament.side_size)
                players = find_or_create_players(tournament.club, list(names))
            after[key] = replace(before[key], players=players)
        changed = [each for key, each in after.items() if each.players != before[key].players]
        for place in {each.place.pk: each.place for each in changed}.values():
            was, now = ([s for s in each.values() if s.place == place] for each in (before, after))
            _follow_lineup(action, match, place, was, now)
            _record(action, match, was, now)
        for each in changed:
            with naming(each.key):
                _check(match, each, list(after.values()))
        if changed and not action.reason:
            raise BadInput(_("Give the reason for the correction."), "reason")
        _reseat(changed)
    return bool(changed)


def _check(match: Match, sitting: Sitting, all_of_them: Sequence[Sitting]) -> None:
    """The past goes by who sat in that round: they may play for another entrant by now."""
    check_named_once(sitting.players)
    link, entrant = sitting.link, sitting.place.entrant
    if not link.game.finished:
        check_free(entrant, sitting.players, match.round)
    rivals = match.appearances.exclude(entrant=entrant)
    taken = dict(rivals.values_list("entrant__members__player", "entrant__name"))
    at_other_tables = set()
    for other in all_of_them:
        boards = {link.board, other.link.board}
        if other.place != sitting.place:
            taken |= {player.pk: other.place.entrant.name for player in other.players}
        elif len(boards) > 1 and max(boards) <= match.round.boards:
            at_other_tables |= {player.pk for player in other.players}
    others = MatchGame.objects.filter(match__round=match.round).exclude(match=match)
    elsewhere = Seat.objects.filter(game__in=others.values("game"), player__in=sitting.players)
    for player, side, absent in elsewhere.values_list("player", "side", "game__absent"):
        at_other_tables |= set() if side in absent else {player}
    for place, each in enumerate(sitting.players):
        if each.pk in taken:
            raise BadSeat(already_plays(each, taken[each.pk]), place)
        if each.pk in at_other_tables:
            message = _("%(player)s is written down at another table in this round.")
            raise BadSeat(message % {"player": each}, place)


def _lineup(match: Match, sittings: Sequence[Sitting]) -> list[str]:
    """Board by board: those of the game now due, or else of the last played."""
    in_order = sorted(sittings, key=lambda each: not each.link.game.finished)
    latest = {each.link.board: each.players for each in in_order}
    boards = range(1, match.round.boards + 1)
    return [player.pk for board in boards for player in latest.get(board, ())]


def _follow_lineup(
    action: Action, match: Match, place: Appearance, was: list[Sitting], now: list[Sitting]
) -> None:
    """Any game that the match still comes to need is seated from its line-up."""
    lineup, tournament = _lineup(match, now), action.tournament
    if lineup != _lineup(match, was) and len(lineup) == match.round.boards * tournament.side_size:
        usual = tournament.usual_players([place.entrant_id])[place.entrant_id]
        place.lineup = None if lineup == usual[: len(lineup)] else lineup
        place.save()


def _record(action: Action, match: Match, was: list[Sitting], now: list[Sitting]) -> None:
    names = ([joined_names(p.name for p in each.players) for each in side] for side in (was, now))
    moves = [move for move in dict.fromkeys(zip(*names, strict=True)) if move[0] != move[1]]
    name = now[0].place.entrant.name
    action.record("lineup-corrected", name=name, round=match.round.number, moves=moves)


def _reseat(changed: Sequence[Sitting]) -> None:
    for each in changed:
        check_none_waits(game=each.link.game)
        each.link.game.seats.filter(number__in=each.seats).delete()
    Seat.objects.bulk_create(
        Seat(game=each.link.game, number=number, side=each.place.side or 1, player=player)
        for each in changed
        for number, player in zip(each.seats, each.players, strict=True)
    )
    # The club's records know by these that a past game has changed.
    games = Game.objects.filter(pk__in=[each.link.game_id for each in changed])
    games.update(revision=F("revision") + 1, updated_at=timezone.now())
