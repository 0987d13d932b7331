"""Keeping a club's list of players."""

import re
from typing import Any

from django.db.models import (
    RESTRICT,
    ForeignObjectRel,
    ProtectedError,
    Q,
    QuerySet,
    RestrictedError,
)
from django.urls import reverse
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.errors import BadInput, Conflict
from scoring.models import Change, Club, Player, Role, User
from scoring.names import MAX_NAME, clean_name, clean_text, fold
from scoring.services.undoing import Undoing, Undone, fields_of, name_taken
from scoring.services.writing import record, writing

MAX_PASTED = 5000


def search_players(*, club: Club, text: str) -> QuerySet[Player]:
    """Those whose name or nickname holds every word of `text`."""
    players = club.players.all()
    for word in fold(text[:MAX_NAME]).split():
        players = players.filter(Q(key__contains=word) | Q(nickname_key__contains=word))
    return players


def _name(player: Player, name: str, nickname: str) -> Player:
    player.name = clean_name(name)
    player.nickname = clean_text(nickname, "nickname", MAX_NAME)
    player.key, player.nickname_key = fold(player.name), fold(player.nickname)
    return player


def _save(player: Player) -> None:
    namesake = player.club.players.filter(key=player.key).exclude(pk=player.pk).first()
    if namesake:
        message = _("%(name)s is already on the list. If this is someone else, add a surname.")
        raise Conflict(message % {"name": namesake}, "name")
    player.save()


def add_player(*, club: Club, user: User, name: str, nickname: str = "") -> Player:
    with writing(club):
        player = _name(Player(club=club), name, nickname)
        _save(player)
        record(club, user, "player-added", name=player.name)
    return player


def paste_players(*, club: Club, user: User, text: str) -> tuple[list[Player], list[Player]]:
    """Those added, and those who were on the list already and stay as they were."""
    listed = _read_list(club, text)
    with writing(club):
        known = {player.key: player for player in club.players.all() if player.key in listed}
        added = [player for key, player in listed.items() if key not in known]
        Player.objects.bulk_create(added)
        if added:
            record(club, user, "players-added", count=len(added))
    return added, list(known.values())


def _read_list(club: Club, text: str) -> dict[str, Player]:
    """A player on each line, and any nickname after a semicolon or a spreadsheet's tab."""
    lines = text.removeprefix("\ufeff").splitlines()
    if len(lines) > MAX_PASTED:
        raise BadInput(_("Paste at most %(limit)d lines at once.") % {"limit": MAX_PASTED}, "text")
    players: dict[str, Player] = {}
    for number, line in enumerate(lines, 1):
        line = line.rstrip().rstrip(";\t ")
        if not fold(line):
            continue
        name, *rest = re.split(r"[;\t]", line, maxsplit=2)
        try:
            if len(rest) > 1:
                raise BadInput(_("Write only a name and, if you like, a nickname."))
            player = _name(Player(club=club), name, "".join(rest))
            if players.setdefault(player.key, player).nickname_key != player.nickname_key:
                raise BadInput(_("%(name)s is above, with another nickname.") % {"name": player})
        except BadInput as problem:
            values = {"line": number, "cause": problem.message}
            raise BadInput(_("Line %(line)d: %(cause)s") % values, "text") from None
    if not players:
        raise BadInput(_("A name is needed."), "text")
    return players


def rename_player(
    *, club: Club, user: User | None, player_id: str, name: str, nickname: str
) -> Player:
    with writing(club):
        player = fetch(club.players.all(), pk=player_id)
        was, old_nickname = player.name, player.nickname
        _save(_name(player, name, nickname))
        record(
            club,
            user,
            "player-renamed",
            name=player.name,
            nickname=player.nickname,
            was=was,
            old_nickname=old_nickname,
        )
        hosting.host.club_changed(club)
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
        row, visits = fields_of(player, "key", "nickname_key"), hosting.host.visits_of(player)
        player.delete()
        saved = {"row": row, "visits": visits}
        return record(club, user, "player-deleted", name=player.name, undo=saved)


class RestoringPlayer(Undoing):
    needs = Role.SECRETARY

    def check(self) -> None:
        if self.club.players.filter(key=fold(name := self.saved["row"]["name"])).exists():
            raise name_taken(name)

    def carry_out(self, user: User | None) -> Undone:
        player = self.revived(Player, self.saved["row"])
        _name(player, player.name, player.nickname).save(force_insert=True)
        hosting.host.restore_visits(player, self.saved["visits"])
        record(self.club, user, "player-restored", name=player.name)
        message = _("%(name)s is back on the list.") % {"name": player}
        return Undone(message, reverse("club-players", args=[self.club.pk]))


def delete_if_unused(player: Player) -> bool:
    try:
        player.delete()
    except (ProtectedError, RestrictedError):
        return False
    return True
