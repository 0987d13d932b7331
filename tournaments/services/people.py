"""Players who go: one merged into another, one who asks to be forgotten, and those never used."""

import re
from collections.abc import Callable
from itertools import count
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from scoring.access import fetch
from scoring.errors import Conflict
from scoring.models import Club, Player, Seat, Team, User
from scoring.names import fold
from scoring.services import hosting
from scoring.services.players import delete_if_unused
from scoring.services.writing import record, writing
from tournaments.models import (
    Appearance,
    Attendance,
    Entrant,
    Import,
    MatchGame,
    Member,
    Penalty,
    Registration,
    Report,
    Round,
)


def merge_players(*, club: Club, user: User | None, player_id: str, into_id: str) -> Player:
    """The name that goes becomes the nickname, if there is none, so that files still find them."""
    with writing(club):
        gone, kept = (fetch(club.players.all(), pk=pk) for pk in (player_id, into_id))
        if gone == kept or _are_two(gone, kept):
            message = _(
                "%(one)s and %(other)s are in one game or tournament, so they are two people."
            )
            raise Conflict(message % {"one": gone, "other": kept})
        Attendance.objects.filter(player=gone, night__attendance__player=kept).delete()
        for rows in (Seat.objects, Member.objects, Penalty.objects, Attendance.objects):
            rows.filter(player=gone).update(player=kept)
        for place in Appearance.objects.filter(round__tournament__club=club, lineup__isnull=False):
            if gone.pk in (place.lineup or ()):
                place.lineup = [kept.pk if each == gone.pk else each for each in place.lineup or ()]
                place.save(update_fields=["lineup"])
        _merge_teams(gone, kept)
        if not kept.nickname:
            kept.nickname = gone.nickname or gone.name
            kept.nickname_key = fold(kept.nickname)
        kept.origin = ""
        kept.save()
        record(club, user, "players-merged", was=gone.name, name=kept.name)
        gone.delete()
        hosting.club_changed(club)
    return kept


def _are_two(one: Player, other: Player) -> bool:
    """They sat at one table, were entered in one event, or had seats in the same round."""
    rounds = Round.objects.filter(matches__games__game__seats__player=one)
    return (
        Seat.objects.filter(player=one, game__seats__player=other).exists()
        or one.entries.filter(tournament__members__player=other).exists()
        or MatchGame.objects.filter(match__round__in=rounds, game__seats__player=other).exists()
    )


def _teams_of(player: Player) -> list[Team]:
    return list(Team.objects.filter(Q(first=player) | Q(second=player)))


def _merge_teams(gone: Player, kept: Player) -> None:
    with_partner = {pk: team for team in _teams_of(kept) for pk in (team.first_id, team.second_id)}
    for team in _teams_of(gone):
        partner = team.second_id if team.first_id == gone.pk else team.first_id
        if twin := with_partner.get(partner):
            team.delete()
            if partner != kept.pk:
                Team.objects.filter(pk=twin.pk, name="").update(name=team.name)
        else:
            team.first_id, team.second_id = kept.pk, partner
            team.save()


def anonymize_player(*, club: Club, user: User | None, player_id: str) -> Player:
    """Their games stay, under a number. Their names leave the history and every label too."""
    with writing(club):
        player = fetch(club.players.all(), pk=player_id)
        taken = set(club.players.values_list("key", flat=True))
        names = (_("Anonymous %(number)d") % {"number": number} for number in count(1))
        anonymous = next(name for name in names if fold(name) not in taken)
        others = {
            name
            for pair in club.players.exclude(pk=player.pk).values_list("name", "nickname")
            for name in pair
        }
        theirs = (_names_borne(player) - others - {""}) | {player.name}
        scrub = _scrubber(theirs, others, anonymous)
        _forget_registrations(player, theirs, anonymous)
        player.name, player.key, player.nickname, player.nickname_key = (
            anonymous,
            fold(anonymous),
            "",
            "",
        )
        player.save()
        for rows, fields in (
            (club.changes.all(), ("values", "reason")),
            (club.teams.all(), ("name",)),
            (Entrant.objects.filter(tournament__club=club), ("name",)),
            (Penalty.objects.filter(stage__tournament__club=club), ("reason",)),
            (Report.objects.filter(game__club=club), ("reason", "objection")),
            (club.imports.all(), ("name",)),
        ):
            _scrub_rows(rows, fields, scrub)
        club.imports.filter(state=Import.State.PREVIEW).delete()
        record(club, user, "player-anonymized", name=anonymous)
        hosting.club_changed(club)
    return player


def _names_borne(player: Player) -> set[str]:
    names = {player.name, player.nickname}
    changes = player.club.changes.filter(action__in=["player-renamed", "players-merged"])
    for values in changes.order_by("-pk").values_list("values", flat=True):
        if values["name"] in names:
            names |= {values["was"], values.get("nickname", "")}
    return names


def _forget_registrations(player: Player, theirs: set[str], anonymous: str) -> None:
    """They hold names as typed, in any case."""
    keys, entered = set(map(fold, theirs)), set(player.entries.values_list("entrant", flat=True))
    for each in Registration.objects.filter(tournament__club=player.club):
        if each.entrant_id in entered or keys.intersection(map(fold, each.players)):
            each.first, each.second = (
                anonymous if fold(n) in keys else n for n in (each.first, each.second)
            )
            each.name = each.contact = ""
            each.save()


def _scrubber(theirs: set[str], others: set[str], anonymous: str) -> Callable[[Any], Any]:
    # “Ana María” is someone else, and is matched first so that “Ana” leaves her alone.
    longer = [other for other in others if any(name in other for name in theirs)]
    either = "|".join(map(re.escape, sorted([*theirs, *longer], key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{either})(?!\w)")

    def scrub(value: Any) -> Any:
        if isinstance(value, str):
            return pattern.sub(lambda found: anonymous if found[0] in theirs else found[0], value)
        if isinstance(value, dict):
            return {key: scrub(each) for key, each in value.items()}
        return [scrub(each) for each in value] if isinstance(value, list) else value

    return scrub


def _scrub_rows(rows: Any, fields: tuple[str, ...], scrub: Callable[[Any], Any]) -> None:
    for pk, *values in list(rows.values_list("pk", *fields)):
        if (clean := scrub(values)) != values:
            limits = [rows.model._meta.get_field(name).max_length for name in fields]
            cut = [
                value[:most] if most else value for value, most in zip(clean, limits, strict=True)
            ]
            rows.filter(pk=pk).update(**dict(zip(fields, cut, strict=True)))


def remove_unused_players(club: Club, origin: str) -> None:
    """Those whom an import or a registration brought, unless something else now names them."""
    came = Attendance.objects.filter(night__club=club).values("player")
    due = hosting.players_due(club)
    for player in club.players.filter(origin=origin).exclude(pk__in=came):
        if player.pk not in due:
            delete_if_unused(player)
