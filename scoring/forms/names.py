"""What a page asks about the names typed in it, so that nobody is mistaken or made by accident."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django import forms

from scoring.digest import digest
from scoring.models import Club, Player
from scoring.names import MAX_NAME, fold, loose, tidy
from scoring.services.roster import NEW, Roster, candidates
from scoring.sheets.numbering import unnumbered

# Each new name is compared with each of the club's. Past this many comparisons, the rest are
# offered only those who differ by an Ñ.
MOST_COMPARISONS = 40_000


class Listed(NamedTuple):
    """One line of a pasted list, as it was read."""

    name: str
    players: Sequence[str]
    club: str = ""
    # The entrant's number that it will keep, as it is shown.
    number: str = ""


@dataclass
class Doubt:
    """A name that fits several players, or nobody."""

    typed: str
    # The name of its radio buttons.
    box: str
    choices: list[Player]
    fits_nobody: bool
    chosen: Player | None = None
    said_to_be_new: bool = False

    @property
    def is_new(self) -> bool:
        """“Osvaldo” in a club that has Osvaldo Ruiz is new only if someone says so."""
        words = set(loose(self.typed).split())
        likely = any(words <= set(loose(each.name).split()) for each in self.choices)
        return self.fits_nobody and not self.chosen and (self.said_to_be_new or not likely)


@dataclass
class Question:
    """`parts/names_question.html` shows it. Its answers are in `data`."""

    club: Club
    typed: Sequence[str]
    data: Mapping[str, Any]
    # The name of the button that agrees.
    button: str = "agreed"
    # The lines that hold `typed`, if it was pasted.
    listed: Sequence[Listed] = ()
    doubts: list[Doubt] = field(init=False)
    # Each typed name as the services must be given it.
    names: list[str] = field(init=False)

    def __post_init__(self) -> None:
        fitting = candidates(self.club, self.typed)
        self._roster: Roster | None = None
        self._taken = {players[0] for players in fitting.values() if len(players) == 1}
        doubts: dict[str, Doubt] = {}
        times: Counter[str] = Counter()
        self.names, self._doubts_in_order = [], []
        for name in map(tidy, self.typed):
            key, doubt = fold(name), None
            players = fitting.get(key, [])
            if key and len(players) != 1:
                # A shared name that is typed twice means two people.
                times[key] += bool(players)
                box = f"who-{digest(key, times[key])}"
                if box not in doubts:
                    doubts[box] = self._doubt(name, box, players, len(doubts))
                doubt = doubts[box]
            player = doubt.chosen if doubt else next(iter(players), None)
            self.names.append(player.name if player else name)
            self._doubts_in_order.append(doubt)
        self.doubts = list(doubts.values())

    def _doubt(self, name: str, box: str, fitting: list[Player], earlier: int) -> Doubt:
        if not (choices := fitting):
            self._roster = self._roster or Roster(self.club.players.all())
            choices = self._roster.twins(name)
            compared = earlier * len(self._roster.by_loose_name)
            if compared < MOST_COMPARISONS and len(name) <= MAX_NAME:
                choices += self._roster.alike(name, but={*self._taken, *choices})
        chosen = next((each for each in choices if each.pk == self.data.get(box)), None)
        return Doubt(name, box, choices, not fitting, chosen, self.data.get(box) == NEW)

    @property
    def new(self) -> list[str]:
        return [doubt.typed for doubt in self.doubts if doubt.is_new]

    @property
    def agreement(self) -> str:
        """What the button sends back: all that was shown with it."""
        shown = [doubt.typed for doubt in self.doubts if doubt.fits_nobody]
        return "\n".join([*shown, *self._of_the_list])

    @property
    def _of_the_list(self) -> list[str]:
        return [digest(self.listed)] if self.listed else []

    @property
    def agreed(self) -> str:
        return str(self.data.get(self.button) or "")

    @property
    def unsettled(self) -> list[str]:
        """The names that wait for an answer."""
        agreed = set(self.agreed.splitlines())
        return [
            doubt.typed
            for doubt in self.doubts
            if not (doubt.chosen or (doubt.is_new and doubt.typed in agreed))
        ]

    @property
    def is_open(self) -> bool:
        unseen = not set(self.agreed.splitlines()).issuperset(self._of_the_list)
        return unseen or bool(self.unsettled)

    @property
    def with_choices(self) -> list[Doubt]:
        return [doubt for doubt in self.doubts if doubt.choices]

    @property
    def plainly_new(self) -> list[str]:
        return [doubt.typed for doubt in self.doubts if not doubt.choices]

    @property
    def lines(self) -> list[tuple[Listed, list[tuple[str, Doubt | None]]]]:
        """Each pasted line, with its players' names and the doubt about each."""
        names = iter(zip(self.names, self._doubts_in_order, strict=True))
        return [(line, [next(names) for _name in line.players]) for line in self.listed]

    @property
    def repeated(self) -> list[str]:
        """Those who are named twice."""
        waiting = {doubt.typed for doubt in self.doubts if not (doubt.fits_nobody or doubt.chosen)}
        times = Counter(map(fold, self.names))
        again = {fold(n): n for n in self.names if times[fold(n)] > 1 and n not in waiting}
        return list(again.values())


class NamesPlayers(forms.Form):
    """A form in which players are named. Its template includes `parts/names_question.html`."""

    # The name of the button that agrees to the question.
    agrees_by = "agreed"
    question: Question | None = None

    @property
    def answers(self) -> list[tuple[str, str]]:
        """What was answered before, for a form that comes back with some other fault."""
        if self.question and self.question.is_open:
            return []
        chosen = [] if self.question else [box for box in self.data if box.startswith("who-")]
        return [(box, self.data[box]) for box in (*chosen, self.agrees_by) if self.data.get(box)]

    def settled(
        self, club: Club, typed: Sequence[str], listed: Sequence[Listed] = ()
    ) -> list[str] | None:
        """A name for each one typed, which fits one player or was agreed to be new; None if the
        page must ask first. A pasted list gives its lines as `listed`, and is always shown."""
        self.question = Question(club, typed, self.data, self.agrees_by, listed)
        return None if self.question.is_open else self.question.names

    def settled_list(self, club: Club, text: str) -> list[str] | None:
        """As `settled`, for a pasted list with a player on each line."""
        typed = [line for _at, line in unnumbered(text)]
        return self.settled(club, typed, [Listed("", [name]) for name in typed])
