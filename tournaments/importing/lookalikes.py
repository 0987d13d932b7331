"""Names that may be one person's, spelt two ways."""

import re
from collections.abc import Iterable, Iterator

from scoring.models import Club
from scoring.names import TILDE, fold

# In a shorter name one letter makes another name.
SHORTEST = 5
LONGEST = 60


def _marks(key: str) -> Iterator[tuple[str, str]]:
    """Two names share a mark if they have the same words, or differ by one slip.

    Digits must agree. Ñ for N is a slip in a name of any length.
    """
    key = key.replace(TILDE, "")
    digits, letters = " ".join(re.findall(r"\d+", key)), re.findall(r"[^\W\d]+", key)
    if letters:
        yield digits, " ".join(sorted(letters))
        yield digits, (joined := "".join(letters))
        if SHORTEST <= len(joined) <= LONGEST:
            yield from ((digits, joined[:at] + joined[at + 1 :]) for at in range(len(joined)))


def lookalikes(known: Iterable[str], new: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each new folded name that is like a known or an earlier one, with that one."""
    seen = {mark: key for key in known for mark in _marks(key)}
    for key in new:
        marks = list(_marks(key))
        if like := next((seen[mark] for mark in marks if mark in seen), None):
            yield key, like
        for mark in marks:
            seen.setdefault(mark, key)


def former_names(club: Club) -> dict[str, tuple[str, bool]]:
    """By each key that a player once had: their key now, and whether it was merged into them."""
    former: dict[str, tuple[str, bool]] = {}
    changes = club.changes.filter(action__in=["player-renamed", "players-merged"], undone=False)
    for action, values in changes.order_by("-pk").values_list("action", "values"):
        was, became = fold(values["was"]), fold(values["name"])
        if was != became:
            former.setdefault(was, (former.get(became, (became,))[0], action == "players-merged"))
    return former
