"""Which entrant a text means: by its number, its name or a player's."""

import re
from functools import cached_property

from django.utils.translation import gettext as _

from scoring.errors import BadInput
from scoring.names import fold, loose
from scoring.sheets.numbering import number_in
from tournaments.models import Entrant
from tournaments.queries.snapshot import Snapshot
from tournaments.wording.labels import listed

NAMED_IN_A_DOUBT = 5


class Finder:
    """Among all who are entered, those who left too."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot, self._entrants = snapshot, snapshot.entrants
        self._by_number = {entrant.number: entrant for entrant in self._entrants.values()}
        self._by_name = {fold(entrant.name): entrant for entrant in self._entrants.values()}

    @cached_property
    def _people(self) -> dict[str, list[str]]:
        """The names and nicknames of those who play for each entrant, or stand in."""
        people: dict[str, list[str]] = {entrant: [] for entrant in self._entrants}
        both = ("player", "entrant__stand_in")
        columns = [f"{who}__{name}" for who in both for name in ("name", "nickname")]
        for entrant, *names in self._snapshot.tournament.members.values_list("entrant", *columns):
            people.setdefault(entrant, []).extend(filter(None, names))
        return people

    def _exactly(self, text: str) -> list[Entrant]:
        """Two, where one entrant's name is another's number."""
        found = (self._by_number.get(number_in(text) or -1), self._by_name.get(fold(text)))
        return list(dict.fromkeys(filter(None, found)))

    def one(self, text: str) -> Entrant:
        """For a box that acts on it: an id, a number, or the whole of a name. Never a guess."""
        if text in self._entrants:
            return self._entrants[text]
        key = fold(text)
        found = self._exactly(text) or [
            entrant for pk, entrant in self._entrants.items() if key in map(fold, self._people[pk])
        ]
        if not found:
            raise BadInput(_("No entrant has this name or number."))
        if len(found) > 1:
            ways = [
                _("“%(number)s” for %(name)s") % {"number": self._as_number(each), "name": each}
                for each in found[:NAMED_IN_A_DOUBT]
            ]
            message = _("“%(text)s” fits more than one entrant. Type %(ways)s.")
            raise BadInput(message % {"text": text, "ways": listed(ways)})
        return found[0]

    def text_for(self, entrant: Entrant) -> str:
        """What to put in a box, so that `one` gives this entrant back."""
        sure = self._exactly(entrant.name) == [entrant]
        return entrant.name if sure else self._as_number(entrant)

    def _as_number(self, entrant: Entrant) -> str:
        ways = (entrant.tag, f"#{entrant.number}")
        return next((way for way in ways if self._exactly(way) == [entrant]), entrant.pk)

    def search(self, text: str) -> list[Entrant]:
        """All whom it may mean, the surest first: each word is part of some name of theirs."""
        if not (words := loose(text).split()):
            return []
        found = [
            entrant
            for pk, entrant in self._entrants.items()
            if _has_all(loose(entrant.name), *map(loose, self._people[pk]), words=words)
        ]
        found.sort(key=lambda entrant: fold(entrant.name))
        return list(dict.fromkeys([*self._exactly(text), *found]))


def _has_all(*names: str, words: list[str]) -> bool:
    """2 is no part of “Los 12”."""
    text = " ".join(names)
    return all(word in (re.findall(r"\d+", text) if word.isdigit() else text) for word in words)
