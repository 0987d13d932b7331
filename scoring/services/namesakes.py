"""Telling apart players who share a name.

Names travel as text through pages, paper, files and the API. So each of those who share one carries
a mark in `Player.name` itself, and whatever shows a name tells them apart.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import chain, count

from django.db.models import Q, Value
from django.db.models.functions import Concat

from scoring import hosting
from scoring.models import Club, Player
from scoring.names import MAX_NAME, fold

LONGEST_MARK = 40
BATCH = 200
MARKED_FIELDS = ["name", "key", "shared_name", "shared_key", "namesake_number"]


def marks_of(player: Player) -> list[str]:
    """What may tell them from a namesake, the best first."""
    return [mark for mark in (player.nickname, player.home_club, player.licence) if fold(mark)]


def marked_names(player: Player) -> set[str]:
    """The names that they may have gone by while they had a namesake."""
    if not player.namesake_number:
        return set()
    marks = [*marks_of(player), str(player.namesake_number)]
    return {with_mark(player.own_name, mark) for mark in marks}


def own_marks(group: Sequence[Player]) -> list[list[str]]:
    """For each of some namesakes, those of their marks that none of the others has."""
    bearers = Counter(key for player in group for key in set(map(fold, marks_of(player))))
    return [[mark for mark in marks_of(player) if bearers[fold(mark)] == 1] for player in group]


def save_apart(club: Club, players: Sequence[Player] = ()) -> None:
    """Saves these players, and gives or takes the mark of everyone who needs it. Call it inside
    `writing`, and with no players after deleting one."""
    given = {player.pk for player in players}
    near = club.players.all()
    if len(players) < BATCH:
        near = near.filter(~Q(shared_key="") | Q(key__in=[each.own_key for each in players]))
    others = [player for player in near if player.pk not in given]
    before = {player.pk: _marked_fields(player) for player in others}
    groups = defaultdict(list)
    for player in (*others, *players):
        groups[player.own_key].append(player)
        player.name, player.key = player.own_name, player.own_key
        player.shared_name = player.shared_key = ""
    if shared := [group for group in groups.values() if len(group) > 1]:
        rows = club.players.filter(shared_key="").values_list("pk", "key")
        taken = {key for pk, key in rows if pk not in given} | groups.keys()
        for group in shared:
            _mark(group, taken)
    remarked = [player for player in others if _marked_fields(player) != before[player.pk]]
    _write(club, players, remarked)


def _marked_fields(player: Player) -> list[object]:
    return [getattr(player, field) for field in MARKED_FIELDS]


def _mark(group: list[Player], taken: set[str]) -> None:
    """Adds the keys that it gives to `taken`."""
    _number(group)
    last = max(player.namesake_number for player in group)
    for player, own in zip(group, own_marks(group), strict=True):
        player.shared_name, player.shared_key = player.name, player.key
        # Past their own number only if somebody was given that very name.
        numbers = map(str, chain([player.namesake_number], count(last + 1)))
        names = (with_mark(player.shared_name, mark) for mark in chain(own, numbers))
        player.name = next(name for name in names if fold(name) not in taken)
        player.key = fold(player.name)
        taken.add(player.key)


def _number(group: list[Player]) -> None:
    """Each keeps the number that they have, and newcomers follow."""
    following, used = count(max(player.namesake_number for player in group) + 1), {0}
    for player in group:
        if player.namesake_number in used:
            player.namesake_number = next(following)
        used.add(player.namesake_number)


def with_mark(name: str, mark: str) -> str:
    ending = f" ({_cut(mark, LONGEST_MARK)})"
    name = _cut(name, MAX_NAME - len(ending))
    # Folding lengthens some letters, and a key that is cut short would lose the mark.
    while not fold(name + ending).endswith(fold(ending)):
        name = _cut(name, len(name) - 1) if len(name) > 1 else ""
    return name + ending


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def _write(club: Club, players: Sequence[Player], remarked: list[Player]) -> None:
    new = [player for player in players if player._state.adding]
    edited = [player for player in players if not player._state.adding]
    moving = {player.pk: player for player in (*remarked, *edited)}
    ids, renamed = list(moving), dict[str, str]()
    for start in range(0, len(ids), BATCH):
        rows = club.players.filter(pk__in=ids[start : start + BATCH])
        keys = rows.values_list("pk", "key")
        renamed |= {key: moving[pk].name for pk, key in keys if key != moving[pk].key}
        # Two may be changing places. No folded name has capitals, so these keys are free meanwhile.
        rows.update(key=Concat(Value("X"), "pk"))
    Player.objects.bulk_update(remarked, MARKED_FIELDS, batch_size=BATCH)
    for player in edited:
        player.save()
    Player.objects.bulk_create(new, batch_size=BATCH)
    if renamed:
        hosting.host.names_changed(club, renamed)
    if moving:
        hosting.host.club_changed(club)
