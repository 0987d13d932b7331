"""Keeping a club's list of players."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from django.db.models import (
    RESTRICT,
    F,
    ForeignObjectRel,
    ProtectedError,
    Q,
    QuerySet,
    RestrictedError,
    Value,
)
from django.db.models.functions import Replace
from django.db.models.lookups import Contains
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Change, Club, Player, Role, User
from scoring.names import (
    MAX_LICENCE,
    MAX_NAME,
    TILDE,
    clean_name,
    clean_text,
    fold,
    fold_licence,
    loose,
)
from scoring.services import namesakes
from scoring.services.roster import Roster
from scoring.services.undoing import Undoing, Undone, fields_of, name_taken
from scoring.services.writing import record, writing

# What `set_details` takes, in its order, each with the key by which it is compared.
DETAILS = {"nickname": fold, "licence": fold_licence, "home_club": fold}


def search_players(*, club: Club, text: str) -> QuerySet[Player]:
    """Those whose name, nickname or licence holds every word of `text`."""
    players = club.players.all()
    for word in loose(text[:MAX_NAME]).split():
        keys = (Replace(F(key), Value(TILDE)) for key in ("key", "nickname_key", "licence_key"))
        players = players.filter(Q(*(Contains(key, word) for key in keys), _connector=Q.OR))
    return players


def called(key: str) -> Q:
    """Those with this folded name, as it is shown or without their mark."""
    return Q(key=key) | Q(shared_key=key)


def build_player(
    club: Club, name: str, nickname: str = "", licence: str = "", home_club: str = ""
) -> Player:
    """Cleaned and unsaved, for `save_players`."""
    return describe(Player(club=club), name, nickname, licence, home_club)


def describe(player: Player, name: str, nickname: str, licence: str, home_club: str) -> Player:
    """Sets, unsaved, all that is said of a player."""
    set_name(player, name)
    set_details(player, nickname, licence, home_club)
    return player


def set_name(player: Player, name: str) -> None:
    """Their own, with no mark: `save_players` gives one if it is needed."""
    player.name = clean_name(name)
    player.key, player.shared_name, player.shared_key = fold(player.name), "", ""


def set_details(player: Player, nickname: str, licence: str, home_club: str) -> None:
    player.nickname = clean_text(nickname, "nickname", MAX_NAME)
    player.licence = clean_text(licence, "licence", MAX_LICENCE)
    player.home_club = clean_text(home_club, "home_club", MAX_NAME)
    player.nickname_key, player.licence_key = fold(player.nickname), fold_licence(player.licence)


def save_players(club: Club, players: Sequence[Player]) -> None:
    """Saves new and changed players, and tells namesakes apart. Call it inside `writing`."""
    check_licences(club, players)
    namesakes.save_apart(club, players)


def check_licences(club: Club, players: Sequence[Player]) -> None:
    if not (licensed := [player for player in players if player.licence_key]):
        return
    saved = {player.pk for player in players}
    rows = club.players.exclude(licence_key="").values_list("pk", "licence_key", "name")
    holders = {key: name for pk, key, name in rows if pk not in saved}
    for player in licensed:
        if player.licence_key in holders:
            raise licence_taken(player.licence, holders[player.licence_key])
        holders[player.licence_key] = player.name


def licence_taken(licence: str, holder: str) -> Conflict:
    message = _("Licence %(licence)s belongs to %(name)s.")
    return Conflict(message % {"licence": licence, "name": holder}, "licence")


def _check_name(player: Player, *, namesake: bool, asking: bool) -> None:
    """A page is `asking`: it doubts an Ñ too, and wants something to tell namesakes apart."""
    others = player.club.players.exclude(pk=player.pk)
    same = list(others.filter(called(player.key)))
    if same and same[0].own_key != player.key:
        raise Conflict(_("%(name)s is already on the list.") % {"name": same[0]}, "name")
    if same and not namesake:
        message = _("%(name)s is already on the list. Is this another person?")
        if not asking:
            message = _("%(name)s is already on the list. For another person, send “namesake”.")
        raise Conflict(message % {"name": same[0].own_name}, "name", namesake=True)
    if asking and same and not namesakes.own_marks([player, *same])[0]:
        message = _("Give a nickname, a home club or a licence that tells them from %(names)s.")
        raise BadInput(message % {"names": ", ".join(map(str, same))}, "nickname")
    if asking and not namesake and (twins := Roster(others).twins(player.name)):
        message = _("The club has %(names)s, and Ñ is not N. Is this another person?")
        raise Conflict(message % {"names": ", ".join(map(str, twins))}, "name", namesake=True)


def add_player(
    *,
    club: Club,
    user: User,
    name: str,
    nickname: str = "",
    licence: str = "",
    home_club: str = "",
    namesake: bool = False,
    asking: bool = False,
) -> Player:
    """A name that the club has is refused, unless this is known to be a `namesake`."""
    player = build_player(club, name, nickname, licence, home_club)
    with writing(club):
        check_licences(club, [player])
        _check_name(player, namesake=namesake, asking=asking)
        save_players(club, [player])
        record(club, user, "player-added", name=player.name)
    return player


def rename_player(
    *,
    club: Club,
    user: User | None,
    player_id: str,
    name: str,
    nickname: str,
    licence: str | None = None,
    home_club: str | None = None,
    namesake: bool = False,
    asking: bool = False,
) -> Player:
    """A licence or a home club that is not given stays as it is."""
    with writing(club):
        player = fetch(club.players.all(), pk=player_id)
        before = copy(player)
        set_name(player, before.own_name if name == before.name else name)
        licence = before.licence if licence is None else licence
        set_details(player, nickname, licence, before.home_club if home_club is None else home_club)
        if player.key != before.own_key:
            player.namesake_number = 0
            _check_name(player, namesake=namesake, asking=asking)
        save_players(club, [player])
        record(
            club,
            user,
            "player-renamed",
            name=player.name,
            nickname=player.nickname,
            was=before.name,
            old_nickname=before.nickname,
            details=(player.licence, player.home_club) != (before.licence, before.home_club),
        )
    return player


def can_be_deleted(player: Player) -> bool:
    for link in Player._meta.get_fields(include_hidden=True):
        if isinstance(link, ForeignObjectRel) and link.on_delete is RESTRICT:
            holders: Any = link.related_model
            if holders.objects.filter(**{link.field.name: player}).exists():
                return False
    return player.pk not in hosting.host.players_due(player.club)


def delete_player(*, club: Club, user: User, player_id: str) -> Change:
    with writing(club):
        player = fetch(club.players.all(), pk=player_id)
        if not can_be_deleted(player):
            message = _(
                "%(name)s is in a game, a team or a tournament, and cannot be deleted. "
                "You can change the name instead."
            )
            raise Conflict(message % {"name": player})
        saved = saved_player(player) | {"visits": hosting.host.visits_of(player)}
        _delete(player)
        return record(club, user, "player-deleted", name=player.name, undo=saved)


def _delete(player: Player) -> None:
    player.delete()
    if player.shared_key:
        namesakes.save_apart(player.club)


def saved_player(player: Player) -> dict[str, Any]:
    """What `revived_player` needs."""
    row = fields_of(player, "key", "nickname_key", "licence_key", "shared_name", "shared_key")
    return {"row": row | {"name": player.own_name}, "namesake": bool(player.shared_name)}


def revived_player(undoing: Undoing, saved: dict[str, Any]) -> Player:
    """Unsaved. Refuses if their name has gone to somebody since, who may be the same person."""
    player = undoing.revived(Player, saved["row"])
    set_name(player, player.name)
    set_details(player, player.nickname, player.licence, player.home_club)
    same = undoing.club.players.filter(called(player.key))
    if not saved.get("namesake") and same.exists():
        raise name_taken(player.name)
    return player


class RestoringPlayer(Undoing):
    needs = Role.SECRETARY

    def check(self) -> None:
        check_licences(self.club, [revived_player(self, self.saved)])

    def carry_out(self, user: User | None) -> Undone:
        save_players(self.club, [player := revived_player(self, self.saved)])
        hosting.host.restore_visits(player, self.saved["visits"])
        record(self.club, user, "player-restored", name=player.name)
        message = _("%(name)s is back on the list.") % {"name": player}
        return Undone(message, reverse("club-players", args=[self.club.pk]))


def delete_if_unused(player: Player) -> bool:
    try:
        _delete(player)
    except (ProtectedError, RestrictedError):
        return False
    return True
