"""Changing an entrant: its name, number, club and table, or its players from now on."""

from collections.abc import Sequence

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.engine.notes import check_number
from scoring.errors import BadInput, Conflict
from scoring.models import Player, User
from scoring.names import MAX_NAME, clean_text, fold, joined_names
from scoring.services.roster import find_or_create_players
from tournaments.engine.facts import Pause
from tournaments.engine.plan import MAX_ENTRANTS
from tournaments.importing.numbers import Numbers
from tournaments.models import Entrant, Member, Tournament
from tournaments.services.core.changing import changing
from tournaments.services.core.entering import check_player_count, spend_number
from tournaments.services.core.squads import change_squad
from tournaments.services.entrants.lineups import check_free, check_tables


def edit_entrant(
    entrant: Entrant,
    user: User | None,
    *,
    name: str,
    club: str,
    table: int | None,
    number: int | None = None,
) -> None:
    """With no name it goes by its players'. A table is kept from the next round on."""
    with changing(entrant.tournament, user) as action:
        tournament, entrant = action.tournament, action.reread(entrant)
        was, club = entrant.name, clean_text(club, "club", MAX_NAME)
        if name != was:
            _rename(entrant, clean_text(name, "name", MAX_NAME))
        if (entrant.name, club) != (was, entrant.club):
            moves = [(entrant.club, club)] if club != entrant.club else []
            action.record("entrant-edited", name=entrant.name, was=was, moves=moves)
        if table != entrant.table:
            if table is not None:
                check_number(table, "table", 1, tournament.tables or MAX_ENTRANTS)
            tables = [(entrant.table, table)] if entrant.table else []
            action.record("table-kept", name=entrant.name, table=table, moves=tables)
        if number is not None and number != entrant.number:
            if fault := Numbers(tournament).take(number, entrant.name):
                raise BadInput(fault, "number")
            action.record("renumbered", name=entrant.name, moves=[(entrant.number, number)])
            spend_number(tournament, entrant.number)
            entrant.number = number
        entrant.club, entrant.table = club, table
        entrant.save()


def _rename(entrant: Entrant, name: str) -> None:
    players = entrant.members.values_list("player__name", flat=True)
    is_squad = entrant.tournament.kind == entrant.tournament.Kind.SQUADS
    usual = "" if is_squad else joined_names(players)
    entrant.name, entrant.own_name = name or usual, name not in ("", usual)
    if not fold(entrant.name):
        raise BadInput(_("A name is needed."), "name")
    others = entrant.tournament.entrants.exclude(pk=entrant.pk).values_list("name", flat=True)
    if fold(entrant.name) in map(fold, others):
        raise BadInput(_("“%(name)s” is already entered.") % {"name": entrant.name}, "name")


def set_players(entrant: Entrant, user: User | None, *, players: Sequence[str]) -> None:
    """A substitute for the rest of the event. Finished games keep those who played them, and an
    individual who has a result keeps their name and record while another sits for them."""
    with changing(entrant.tournament, user) as action:
        tournament, entrant = action.tournament, action.reread(entrant)
        check_player_count(tournament, len(players))
        new = find_or_create_players(tournament.club, list(players))
        members = [member.player for member in entrant.members.select_related("player")]
        old = [entrant.stand_in] if entrant.stand_in else members
        if new == old:
            return
        leaving = [player for player in old if player not in new]
        if tournament.league_id:
            joining = [player for player in new if player not in old]
            change_squad(action, entrant, joining, leaving, tournament.club.day_of())
            return
        if leaving and tournament.finished:
            message = _("The tournament is over, and its places belong to those who played it.")
            raise Conflict(message, "players")
        check_free(entrant, new)
        action.record(
            "substituted",
            name=entrant.name,
            leaves=joined_names(player.name for player in leaving),
            joins=joined_names(player.name for player in new if player not in old),
        )
        if members and _has_own_record(entrant):
            entrant.stand_in = None if new == members else new[0]
        else:
            _replace_members(entrant, members, new)
        entrant.save()
        _drop_lineups(entrant, new, leaving={player.pk for player in leaving})


def _has_own_record(entrant: Entrant) -> bool:
    counts = Q(match__games__game__finished=True) | Q(pause=Pause.BYE)
    alone = entrant.tournament.kind == Tournament.Kind.INDIVIDUALS
    return alone and entrant.appearances.filter(counts).exists()


def _replace_members(entrant: Entrant, old: list[Player], new: list[Player]) -> None:
    tournament = entrant.tournament
    # One who comes from an entrant that has left leaves it its name.
    tournament.entrants.filter(members__player__in=new).exclude(pk=entrant.pk).update(own_name=True)
    tournament.members.filter(player__in=[*old, *new]).delete()
    Member.objects.bulk_create(
        Member(tournament=tournament, entrant=entrant, player=player, position=position)
        for position, player in enumerate(new, 1)
    )
    entrant.stand_in = None
    if not entrant.own_name:
        entrant.name = joined_names(player.name for player in new)


def _drop_lineups(entrant: Entrant, players: list[Player], leaving: set[str]) -> None:
    """The new players take over the open matches. A squad's line-up stands if it is whole."""
    tournament = entrant.tournament
    for place in entrant.appearances.filter(match__finished=False).select_related("match__round"):
        stands = place.lineup and leaving.isdisjoint(place.lineup)
        if (
            place.match
            and not place.match.round.card
            and not (stands and tournament.kind == tournament.Kind.SQUADS)
        ):
            seats = place.match.round.boards * tournament.side_size
            check_tables(place.match, players[:seats], tournament.side_size)
            place.lineup = None
            place.save()
