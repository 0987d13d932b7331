"""Forgetting a player who asks for it."""

import re
from collections.abc import Callable, Iterable
from itertools import combinations_with_replacement, count
from typing import Any

from django.db.models import F, Q
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.models import Club, Player, User
from scoring.names import fold
from scoring.services.writing import record, writing
from tournaments.models import Entrant, Import, Penalty, Registration, Report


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
        own, foreign = _labels(player, theirs)
        texts = [*own, *club.changes.exclude(reason="").values_list("reason", flat=True)]
        texts += Penalty.objects.filter(stage__tournament__club=club).values_list(
            "reason", flat=True
        )
        keys = set(map(fold, theirs))
        longer = {name for name in others if fold(name) not in keys and _holds_any(name, keys)}
        others |= _spellings(longer, texts)
        theirs |= _spellings(theirs, texts) - others
        scrub = _scrubber(theirs, others | foreign, anonymous)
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
        hosting.host.club_changed(club)
    return player


def _names_borne(player: Player) -> set[str]:
    names = {player.name, player.nickname}
    changes = player.club.changes.filter(action__in=["player-renamed", "players-merged"])
    for values in changes.order_by("-pk").values_list("values", flat=True):
        if values["name"] in names:
            names |= {values["was"], values.get("nickname", ""), values["old_nickname"]}
    return names


def _labels(player: Player, theirs: set[str]) -> tuple[set[str], set[str]]:
    """The names of the club's teams and entrants: those that may mean this player, and the rest,
    such as “Peña José Martí”."""
    teams, entrants = player.club.teams, Entrant.objects.filter(tournament__club=player.club)
    sat_in = Q(appearances__match__games__game__seats__player=player)
    on_that_side = Q(appearances__match__games__game__seats__side=F("appearances__side"))
    own = {
        *teams.filter(Q(first=player) | Q(second=player)).values_list("name", flat=True),
        *entrants.filter(members__player=player).values_list("name", flat=True),
        *entrants.filter(sat_in & on_that_side).values_list("name", flat=True),
    }
    every = {*teams.values_list("name", flat=True), *entrants.values_list("name", flat=True)}
    own |= {label for label in every if not theirs.isdisjoint(label.split(" / "))}
    return own, every - own


def _holds_any(text: str, keys: set[str]) -> bool:
    folded = fold(text)
    return any(key in folded for key in keys)


def _spellings(names: set[str], texts: Iterable[str]) -> set[str]:
    """The names as the texts have them, in whatever case and accents."""
    keys, found = set(map(fold, names)), set()
    for text in texts:
        if _holds_any(text, keys):
            words = list(re.finditer(r"\w+", text))
            spans = (text[a.start() : b.end()] for a, b in combinations_with_replacement(words, 2))
            found |= {span for span in spans if fold(span) in keys}
    return found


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
