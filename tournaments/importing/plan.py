"""What importing a reading would do to a club as it is now."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from django.utils.translation import gettext as _

from scoring.models import Club, Player
from scoring.names import TILDE, fold
from tournaments.engine.match import Side
from tournaments.importing.corrections import ASKED_ONE_BY_ONE, Correction, Corrections
from tournaments.importing.games import GameRow
from tournaments.importing.name_questions import name_of
from tournaments.importing.numbers import Numbers
from tournaments.importing.pasted import NewEntrant
from tournaments.importing.people import People
from tournaments.importing.questions import Question, Questions
from tournaments.importing.reading import Reading
from tournaments.importing.repeats import Repeats, SeatedRow, row_digest
from tournaments.models import Tournament
from tournaments.queries.right_of_way import giving_way


class Plan:
    """`again` says that this very file has been imported whole before."""

    def __init__(
        self, club: Club, reading: Reading, tournament: Tournament | None, again: bool = False
    ) -> None:
        self.club, self.reading, self.faults = club, reading, list(reading.faults)
        self.remarks: list[tuple[str, str]] = []
        self.games: list[SeatedRow] = []
        self.corrections: list[Correction] = []
        # The digests of rows that came into the club some other way, by the id of their game.
        self.matched: dict[str, str] = {}
        # Each with its players.
        self.entrants: list[tuple[NewEntrant, list[Player]]] = []
        # Rows that the club has already.
        self.repeats = 0
        asked = Questions(reading.options.answers)
        self.people = People(club, reading, asked, self._groups)
        needed = {label for _where, label in reading.players}
        needed |= {label for entrant in reading.entrants for label in entrant.players}
        needed |= self._plan_games(asked, again)
        self._keep_only({self.people.keys[label] for label in needed}, asked)
        # By the id of a player whom the club has, the licence or home club that they gain.
        self.additions = self.people.additions()
        changed = {player.pk for player in self.new_players} | self.additions.keys()
        self.repeats += sum(self.people[label].pk not in changed for _at, label in reading.players)
        if tournament:
            self._plan_entrants(tournament)
        # A day was asked about when its games first came.
        days = {
            f"odd:{row.day}" for row, *_rest in (*self.games, *(c.seated for c in self.corrections))
        }
        self.questions = [
            each
            for each in (*reading.questions.asked.values(), *asked.asked.values())
            if each.answer or each.key in days or not each.key.startswith("odd:")
        ]
        self.faults.sort(key=lambda fault: (len(fault[0]), fault[0]))

    @property
    def counts(self) -> dict[str, int]:
        changed = {"corrected": len(self.corrections), "completed": len(self.additions)}
        return {
            "games": len(self.games),
            "players": len(self.new_players),
            "entrants": len(self.entrants),
        } | {kind: count for kind, count in changed.items() if count}

    @property
    def adds(self) -> bool:
        return any(self.counts.values())

    @property
    def unanswered(self) -> list[Question]:
        """Those without which nothing can be imported."""
        return [each for each in self.questions if each.stops and not each.answer]

    def _groups(self) -> Iterator[tuple[str, ...]]:
        yield from (sum(game.sides, ()) for game in giving_way(self.reading.games))
        yield from ((label,) for _where, label in self.reading.players)
        yield from (entrant.players for entrant in self.reading.entrants)

    def _plan_games(self, asked: Questions, again: bool) -> set[str]:
        """Gives the labels in the rows that are not old."""
        rows, people = [], self.people
        ids = {label: people[label].pk for label in people.keys}
        for row in giving_way(self.reading.games):
            sides = tuple(tuple(ids[name] for name in side) for side in row.sides)
            seated = sum(sides, ())
            if len(set(seated)) < len(seated):
                self.faults.append((row.where, _seated_twice(row, sides)))
            else:
                rows.append((row, sides, row_digest(row, people.keys)))
        if not rows:
            return set(people.keys)
        former = {label: key.replace(TILDE, "") for label, key in people.keys.items()}
        former |= {
            label: fold(person.name).replace(TILDE, "")
            for label, (_where, person) in self.reading.described.items()
        }
        repeats = Repeats(self.club, rows, former)
        if again:
            repeats.fresh, repeats.other_hands = [], []
        found = Corrections(
            self.club, repeats, dict(self.club.players.values_list("pk", "name")), asked
        )
        self.games, self.corrections, self.matched = found.fresh, found.agreed, repeats.matched
        self.remarks += found.remarks
        if len(found.offered) > ASKED_ONE_BY_ONE:
            self.remarks += [(each.seated[0].where, found.sentence(each)) for each in found.offered]
        mended = [*found.agreed, *found.undecided]
        self.repeats = len(rows) - len(self.games) - len(mended)
        if self.faults:
            return set(people.keys)
        named = [*self.games, *(each.seated for each in mended if each.what == "player")]
        return {name for row, *_rest in named for side in row.sides for name in side}

    def _keep_only(self, keys: Collection[str], asked: Questions) -> None:
        """Drops the names that only old rows hold: they may have been changed or erased since."""
        people = self.people
        needed = {people.players[key].pk for key in keys}
        self.new_players = [player for player in people.new.values() if player.pk in needed]
        old = people.players.keys() - keys
        self.faults += [fault for key, fault in people.faults.items() if key not in old]
        self.remarks[:0] = [remark for key, remark in people.remarks.items() if key not in old]
        for key in old:
            if not asked.said(f"name:{key}"):
                asked.asked.pop(f"name:{key}", None)

    def _plan_entrants(self, tournament: Tournament) -> None:
        entered = dict(tournament.members.values_list("player", "entrant"))
        names = {fold(name) for name in tournament.entrants.values_list("name", flat=True)}
        for entrant in self.reading.entrants:
            players = [self.people[label] for label in entrant.players]
            places = {entered.get(player.pk) for player in players}
            entered_together = len(places) == 1 and None not in places
            if entered_together or (not players and fold(entrant.name) in names):
                self.repeats += 1
            else:
                shown = (
                    name_of(p) or label for p, label in zip(players, entrant.players, strict=True)
                )
                self.entrants.append((replace(entrant, players=tuple(shown)), players))
        numbered = Numbers(tournament).as_listed([entrant for entrant, _players in self.entrants])
        self.entrants = [(new, old[1]) for new, old in zip(numbered, self.entrants, strict=True)]


def _seated_twice(row: GameRow, sides: tuple[Side, ...]) -> str:
    seated, names = sum(sides, ()), sum(row.sides, ())
    at = next(at for at, player in enumerate(seated) if seated.count(player) > 1)
    both = len(sides) == 2 and all(seated[at] in side for side in sides)
    message = _("%(player)s is on both sides.") if both else _("%(player)s is named twice.")
    return message % {"player": names[at]}
