"""A player's parts in tournaments, named so that they are known again after an export."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from scoring.models import Player, Seat
from tournaments.models import Appearance, Entrant, Member, Penalty, Signing


class Part(NamedTuple):
    kind: str
    tournament: str
    # The entrant's id; for a seat, the game's.
    of: str
    round: int = 0
    points: int = 0


# With the id of its row.
Held = tuple[Part, Any]

# For each kind but a line-up: its rows, the field with the player, and the rest of a `Part`.
KINDS: dict[str, tuple[Any, str, tuple[str, ...]]] = {
    "seat": (Seat, "player", ("game__host", "game")),
    "member": (Member, "player", ("tournament", "entrant")),
    "signing": (Signing, "player", ("entrant__tournament", "entrant")),
    "stand-in": (Entrant, "stand_in", ("tournament", "id")),
    "penalty": (Penalty, "player", ("stage__tournament", "entrant", "round_number", "points")),
}


def parts_of(player: Player, tournaments: Iterable[str]) -> list[Held]:
    held: list[Held] = []
    if not (among := list(tournaments)):
        return held
    for kind, (model, field, names) in KINDS.items():
        rows = model.objects.filter(**{field: player, f"{names[0]}__in": among}).order_by("pk")
        held += [(Part(kind, *values), pk) for pk, *values in rows.values_list("pk", *names)]
    places = Appearance.objects.filter(round__tournament__in=among, lineup__isnull=False)
    lineups = places.values_list("pk", "lineup", "round__tournament", "entrant", "round__number")
    for pk, lineup, tournament, entrant, round in lineups:
        if player.pk in (lineup or ()):
            held.append((Part("line-up", tournament, entrant, round), pk))
    return held


def hand_over(held: Iterable[Held], giver: Player, taker: Player) -> None:
    for part, pk in held:
        if part.kind == "line-up":
            place = Appearance.objects.get(pk=pk)
            place.lineup = [taker.pk if each == giver.pk else each for each in place.lineup or ()]
            place.save(update_fields=["lineup"])
        else:
            model, field, _names = KINDS[part.kind]
            model.objects.filter(pk=pk).update(**{field: taker})
