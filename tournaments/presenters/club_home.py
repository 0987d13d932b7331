"""A club's front page: what is on, and for one player, how they are doing."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from scoring.models import Club, Player
from tournaments.engine.match import Side
from tournaments.models import League, Member, Night, Round, Season, Tournament
from tournaments.presenters.player_page import PlayerPage
from tournaments.presenters.records import cards_of
from tournaments.queries.public_snapshot import public_snapshot
from tournaments.queries.records.career import outcome_of
from tournaments.queries.records.names import Names
from tournaments.queries.records.nights import NightSnapshot, open_night
from tournaments.queries.records.seasons import season_now, season_tables
from tournaments.queries.records.tables import Line
from tournaments.queries.right_of_way import giving_way
from tournaments.queries.sides import entrant_of
from tournaments.wording import figure
from tournaments.wording.criteria import CRITERIA

LAST_GAMES = 5
MOST_EVENTS = 2
IN_GAMES = ("wins", "games_won")


class Banner(NamedTuple):
    title: str
    # Empty if the player has no part in it.
    words: str
    url: str


def banners(club: Club, player: Player | None = None) -> list[Banner]:
    """The night and the tournaments under way: first those with something to tell the player."""
    return sorted(_under_way(club, player), key=lambda banner: not banner.words)


def _under_way(club: Club, player: Player | None) -> Iterator[Banner]:
    if (night := open_night(club)) and night.is_live:
        words = _at_night(night, player) if player else ""
        yield Banner(_("Club night"), words, night.get_absolute_url())
    drawn = Exists(Round.objects.filter(tournament=OuterRef("pk")))
    theirs = Exists(Member.objects.filter(tournament=OuterRef("pk"), player=player))
    events = club.tournaments.filter(drawn, finished=False, closed=False)
    yield from _leagues(events.exclude(league=None), player)
    events = events.filter(league=None)
    for event in events.order_by(theirs.desc(), "-date", "-created_at")[:MOST_EVENTS]:
        if player and (entrant := entrant_of(event, player.pk)):
            url = reverse("player", args=[event.pk, player.pk])
            yield Banner(event.name, _in_event(event, entrant, player), url)
        else:
            yield Banner(event.name, "", event.get_absolute_url())


def _leagues(events: QuerySet[Tournament], player: Player | None) -> Iterator[Banner]:
    """One for each league, whatever its divisions. A player's leads to their own games."""
    for league in League.objects.filter(pk__in=events.values("league"))[:MOST_EVENTS]:
        theirs = Member.objects.filter(tournament__league=league, player=player)
        if member := player and theirs.select_related("entrant").first():
            url = reverse("league-player", args=[league.pk, member.player_id])
            yield Banner(
                str(league),
                _("Your games and next match, with %(name)s") % {"name": member.entrant},
                url,
            )
        else:
            yield Banner(str(league), "", league.get_absolute_url())


def _at_table(number: int) -> str:
    return _("In play · you are at table %(number)d") % {"number": number}


def _at_night(night: Night, player: Player) -> str:
    snapshot = NightSnapshot(night)
    for number, summary in snapshot.in_play:
        if number and player.pk in summary.players:
            return _at_table(number)
    if player in snapshot.queue:
        turn = snapshot.queue.index(player) + 1
        return _("In play · you are number %(turn)d in the queue") % {"turn": turn}
    return ""


def _in_event(event: Tournament, entrant: str, player: Player) -> str:
    snapshot = public_snapshot(event)
    if entrant not in snapshot.entrants:
        return ""
    me = PlayerPage(snapshot, snapshot.entrants[entrant], player, {})
    if me.entrant.gone or (not me.table and me.is_out):
        return _("You have no more matches here")
    if not me.table or me.table.finished or (me.table.players and not me.seat):
        return _("In play · no table for you just now")
    if not me.table.number:
        return _("Waiting for a table")
    if me.waits_for and me.round:
        then = {"round": me.round.number, "number": me.table.number}
        return _("In round %(round)d you are at table %(number)d") % then
    return _at_table(me.table.number)


def home_context(club: Club, player_id: str) -> dict[str, Any]:
    season = season_now(club)
    tables = season_tables(season)
    snapshot = tables.snapshot
    who = snapshot.side_named(player_id, "")
    theirs = (game for game in giving_way(snapshot.results[::-1]) if game.side_of(who))
    last = list(islice(theirs, LAST_GAMES))
    player = snapshot.players[player_id]
    return {
        "club": club,
        "player": player,
        "season": season,
        "standing": _standing(season, snapshot, tables.shared("players"), who),
        "moved": tables.shared("players_moves").get(who),
        "form": [outcome_of(game.seen_by(who), game.side_of(who)) for game in reversed(last)],
        "games": cards_of(club, last),
        "on_now": banners(club, player),
    }


def _standing(season: Season, names: Names, lines: Sequence[Line], who: Side) -> dict[str, Any]:
    mine = next((line for line in lines if line.who == who), None)
    if not (mine and mine.place):
        count = season.min_games - (mine.row.tally.played if mine else 0)
        words = ngettext(
            "Finish %(count)d more game to have a place in the table.",
            "Finish %(count)d more games to have a place in the table.",
            count,
        )
        return {"words": words % {"count": count}}
    placed = [line for line in lines if line.place]
    return {"place": mine.place, "of": len(placed), "words": _distance(names, placed, mine)}


def _distance(names: Names, placed: Sequence[Line], mine: Line) -> str:
    """To the next above, or the leader's lead, in the first figure that sets the two apart."""
    leads = mine.place == 1
    if leads and len(placed) == 1:
        return ""
    # A row's reason compares it with the row below.
    above = placed[0 if leads else (mine.place or 0) - 2]
    other = next(line for line in placed if line is not mine) if leads else above
    values = {"name": names.players[other.who[0]].short_name}
    if (reason := above.row.reason).code != "ahead":
        return _("level with %(name)s") % values
    by, gap = reason.values["by"], abs(reason.values["mine"] - reason.values["theirs"])
    values |= {"gap": figure(by, gap).lstrip("+"), "criterion": str(CRITERIA[by].name)}
    count = 1 if gap == 1 else 2
    if by not in IN_GAMES and leads:
        words = _("%(gap)s ahead of %(name)s on %(criterion)s")
    elif by not in IN_GAMES:
        words = _("%(gap)s behind %(name)s on %(criterion)s")
    elif leads:
        words = ngettext("%(gap)s game ahead of %(name)s", "%(gap)s games ahead of %(name)s", count)
    else:
        words = ngettext("%(gap)s game behind %(name)s", "%(gap)s games behind %(name)s", count)
    return words % values
