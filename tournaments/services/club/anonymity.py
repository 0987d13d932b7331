"""Forgetting a player who asks for it."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import combinations_with_replacement, count
from typing import Any

from django.db.models import F, Q, QuerySet
from django.utils.translation import gettext as _

from scoring import hosting
from scoring.access import fetch
from scoring.models import Change, Club, Player, User
from scoring.names import MAX_NAME, fold
from scoring.queries.merges import merged_into
from scoring.services import sent_forms
from scoring.services.namesakes import marked_names
from scoring.services.players import save_players, set_details, set_name
from scoring.services.undoing import UNDO, give_up_undoing
from scoring.services.writing import record, writing
from tournaments.models import (
    Appearance,
    Entrant,
    Handover,
    Import,
    Penalty,
    Photo,
    Registration,
    Report,
    Tournament,
)
from tournaments.queries.handovers import check_none_on_loan
from tournaments.services.club.parts import parts_of

NAMED = ("name", "nickname")
# The changes whose undoing brings a player back.
OF_A_PLAYER = ("players-merged", "player-deleted")


def anonymize_player(*, club: Club, user: User | None, player_id: str) -> Player:
    """Their games stay, under a number. Their names leave the history and every label too."""
    with writing(club):
        player = fetch(club.players.all(), pk=player_id)
        taken = {key for keys in club.players.values_list("key", "shared_key") for key in keys}
        names = (_("Anonymous %(number)d") % {"number": number} for number in count(1))
        anonymous = next(name for name in names if fold(name) not in taken)
        theirs, others = _whose_names(player)
        _check_not_in_a_hall(player, theirs)
        keys = set(map(fold, theirs))
        own, foreign = map(set.union, _labels(player, theirs), _undoable_names(player, keys))
        texts = [*own, *club.changes.exclude(reason="").values_list("reason", flat=True)]
        texts += Penalty.objects.filter(stage__tournament__club=club).values_list(
            "reason", flat=True
        )
        texts += _names_of_entries(club)
        longer = {name for name in others if fold(name) not in keys and _holds_any(name, keys)}
        others |= _spellings(longer, texts)
        theirs |= _spellings(theirs, texts) - others
        scrub = _scrubber(theirs, others | foreign, anonymous)
        _forget_registrations(player, theirs, anonymous)
        _forget_ways_back(player, keys)
        _forget_photos(player)
        _forget_hall_names(player)
        sent_forms.forget_words(partial(_mentions, keys))
        set_name(player, anonymous)
        set_details(player, "", "", "")
        player.namesake_number = 0
        save_players(club, [player])
        for rows, fields in (
            (club.changes.all(), ("values", "reason")),
            (club.teams.all(), ("name",)),
            (Entrant.objects.filter(tournament__club=club), ("name",)),
            (Penalty.objects.filter(stage__tournament__club=club), ("reason",)),
            (Report.objects.filter(match__tournament__club=club), ("reason", "objection")),
            (club.imports.all(), ("name",)),
        ):
            _scrub_rows(rows, fields, scrub)
        club.imports.filter(state=Import.State.PREVIEW).delete()
        record(club, user, "player-anonymized", name=anonymous)
        hosting.host.club_changed(club)
    return player


@dataclass(frozen=True)
class Erasure:
    """What anonymizing would take, besides the name and the nickname; and the games that stay."""

    earlier_names: list[str]
    contacts: int
    games: int


def erasure_of(player: Player) -> Erasure:
    theirs, _others = _whose_names(player)
    contacts = sum(bool(each.contacts) for each in _registrations(player, theirs))
    earlier = theirs - {player.name, player.nickname} - marked_names(player)
    return Erasure(sorted(earlier), contacts, player.seats.count())


def _whose_names(player: Player) -> tuple[set[str], set[str]]:
    """The names to erase, and those of the club's other players."""
    rest = player.club.players.exclude(pk=player.pk)
    others = {name for row in rest.values_list("name", "shared_name", "nickname") for name in row}
    return (_names_borne(player) - others - {""}) | {player.name}, others


def _names_of_entries(club: Club) -> Iterator[str]:
    """As they were typed. The entry itself may be gone, and its line can bring it back."""
    lines = club.changes.filter(Q(action__startswith="entered") | Q(values__has_key="registration"))
    for values in lines.values_list("values", flat=True):
        yield from values["names"] if "names" in values else [values["name"]]


def _names_borne(player: Player) -> set[str]:
    names = {player.name, player.own_name, player.nickname} | marked_names(player)
    actions = ["player-renamed", "players-merged", "player-deleted"]
    changes = player.club.changes.filter(action__in=actions, undone=False)
    for action, values in changes.order_by("-pk").values_list("action", "values"):
        if action == "player-deleted":
            # Deleted, and then added again.
            if fold(values["name"]) == player.key:
                row = values[UNDO]["row"] if UNDO in values else values
                names |= {row["name"], row.get("nickname", "")}
        # A bare name that is shared may have been the other's.
        elif values["name"] in names - {player.shared_name}:
            names |= {values["was"], values.get("nickname", ""), values["old_nickname"]}
    return names


def _check_not_in_a_hall(player: Player, theirs: set[str]) -> None:
    """The laptop's next results would bring the name back."""
    away = player.club.tournaments.filter(run_on=Tournament.RunOn.LAPTOP)
    events = {part.tournament for part, _pk in parts_of(player, away.values_list("pk", flat=True))}
    events |= {each.tournament_id for each in _registrations(player, theirs)}
    check_none_on_loan(away.filter(pk__in=events))


def _forget_hall_names(player: Player) -> None:
    asking = Handover.objects.filter(tournament__club=player.club, renamed__has_key=player.pk)
    for handover in asking:
        del handover.renamed[player.pk]
        handover.save(update_fields=["renamed"])


def _forget_photos(player: Player) -> None:
    """Their name may be on the card of any match of their team, or in which they sat."""
    places = [
        pk for part, pk in parts_of(player, _events_with_photos(player)) if part.kind == "line-up"
    ]
    teams = Entrant.objects.filter(Q(members__player=player) | Q(signings__player=player))
    theirs = Appearance.objects.filter(
        Q(pk__in=places) | Q(entrant__in=teams) | Q(entrant__team__in=teams)
    )
    Photo.objects.filter(
        Q(match__in=theirs.values("match")) | Q(game__seats__player=player)
    ).delete()


def _events_with_photos(player: Player) -> set[str]:
    photos = Photo.objects.filter(match__tournament__club=player.club_id)
    return set(photos.values_list("match__tournament", flat=True))


def _undoable(club: Club) -> QuerySet[Change]:
    return club.changes.filter(game=None, values__has_key=UNDO)


def _undoable_names(player: Player, keys: set[str]) -> tuple[set[str], set[str]]:
    """The names that an undo would bring back: those that may mean this player, and those of other
    people and of their teams."""
    own: set[str] = set()
    foreign: set[str] = set()
    for line in _undoable(player.club):
        values, saved = line.values, line.values[UNDO]
        if line.action in OF_A_PLAYER:
            name = values.get("was", values["name"])
            (own if fold(name) in keys else foreign).add(name)
        for each in (saved, *saved.get("dropped_teams", ())):
            if line.action != "player-deleted" and (name := each.get("row", {}).get("name")):
                players = [merged_into(player.club, pk) for pk in each.get("players", ())]
                (foreign if players and player.pk not in players else own).add(name)
    return own, foreign - own


def _forget_ways_back(player: Player, keys: set[str]) -> None:
    """Whoever was merged into them, or deleted under their name, cannot be brought back."""
    for line in _undoable(player.club).filter(action__in=OF_A_PLAYER):
        name = line.values.get("was", line.values["name"])
        kept = line.values.get("kept")
        if fold(name) in keys or (kept and merged_into(player.club, kept) == player.pk):
            give_up_undoing(line)


def _mentions(keys: set[str], text: str) -> bool:
    # Word by word, since `fold` cuts a long text short.
    folded = " ".join(map(fold, text.split()))
    return any(re.search(rf"(?<!\w){re.escape(key)}(?!\w)", folded) for key in keys)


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


def _registrations(player: Player, theirs: set[str]) -> Iterator[Registration]:
    """They hold names as typed, in any case."""
    keys, entered = set(map(fold, theirs)), set(player.entries.values_list("entrant", flat=True))
    for each in Registration.objects.filter(tournament__club=player.club):
        if each.entrant_id in entered or keys.intersection(map(fold, each.players)):
            yield each


def _forget_registrations(player: Player, theirs: set[str], anonymous: str) -> None:
    keys = set(map(fold, theirs))
    for each in _registrations(player, theirs):
        each.first, each.second = (
            anonymous if fold(n) in keys else n for n in (each.first, each.second)
        )
        each.name = each.contact = each.second_contact = ""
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
            return {key: (saved if key == UNDO else scrub)(each) for key, each in value.items()}
        return [scrub(each) for each in value] if isinstance(value, list) else value

    def saved(value: Any) -> Any:
        """Only the names of what is kept for an undo: a player called “12” is not in its dates."""
        if isinstance(value, dict):
            return {
                key: scrub(each)[:MAX_NAME] if key in NAMED else saved(each)
                for key, each in value.items()
            }
        return [saved(each) for each in value] if isinstance(value, list) else value

    return scrub


def _scrub_rows(rows: Any, fields: tuple[str, ...], scrub: Callable[[Any], Any]) -> None:
    for pk, *values in list(rows.values_list("pk", *fields)):
        if (clean := scrub(values)) != values:
            limits = [rows.model._meta.get_field(name).max_length for name in fields]
            cut = [
                value[:most] if most else value for value, most in zip(clean, limits, strict=True)
            ]
            rows.filter(pk=pk).update(**dict(zip(fields, cut, strict=True)))
