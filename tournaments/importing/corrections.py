"""Rows that may be games which the club has, since mended in the file."""

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import product

from django.utils import formats
from django.utils.translation import gettext as _

from scoring.models import Club
from tournaments.engine.match import Side
from tournaments.importing.games import score_line
from tournaments.importing.questions import Question, Questions
from tournaments.importing.repeats import Repeats, SeatedRow, content, sides_in
from tournaments.queries.records.results import Result

# Past so many pairs of rows and games by the same players, they are taken in their order.
COMPARED = 2500
# Past so many, one answer is given for all.
ASKED_ONE_BY_ONE = 20
# A day's games with no hour are a moment apart, from noon.
NO_HOUR = datetime.time(12), datetime.time(12, 3)
# From a day, sides and totals, the parts that a mend of some kind leaves as they were.
Keys = Callable[[object, Sequence[Side], Sequence[int]], Iterator[object]]


@dataclass(frozen=True)
class Correction:
    seated: SeatedRow
    game: Result
    # What was mended: "score", "hands", "day" or "player"; or "reading", where the row is the
    # same and release 0.1.0 took it for another day.
    what: str

    @property
    def order(self) -> list[int]:
        return sides_in(self.game, self.seated[1])


def _but_score(day: object, sides: Sequence[Side], totals: Sequence[int]) -> Iterator[object]:
    yield content(day, sides, [0] * len(sides))


def _but_day(day: object, sides: Sequence[Side], totals: Sequence[int]) -> Iterator[object]:
    yield content(None, sides, totals)


def _but_a_player(day: object, sides: Sequence[Side], totals: Sequence[int]) -> Iterator[object]:
    for player in (player for side in sides for player in side):
        yield content(
            day, [tuple(p if p != player else "" for p in side) for side in sides], totals
        )


class Corrections:
    """`fresh` are the rows to add, and `agreed` the corrections to make. `names` go by id."""

    def __init__(
        self, club: Club, repeats: Repeats, names: Mapping[str, str], questions: Questions
    ) -> None:
        self._club, self._repeats, self._names, self._today = club, repeats, names, club.day_of()
        self._related = {repeats.origins[pk][0] for pk in repeats.claimed if pk in repeats.origins}
        self._rows = dict(enumerate(repeats.fresh))
        self._spare = {pk: game for pk, game in repeats.spare.items() if not game.in_tournament}
        self._hours: dict[str, datetime.datetime] = {}
        self.remarks: list[tuple[str, str]] = []
        self.offered = [Correction(*each, "hands") for each in repeats.other_hands]
        self.offered += [Correction(*each, "reading") for each in repeats.misdated]
        self._pair("score", _but_score, self._may_be_rescored)
        if repeats.dated:
            self._pair("day", _but_day, lambda g: self._is_missed(g) or self._is_ahead(g))
            self._pair("player", _but_a_player, self._is_missed)
        self.offered.sort(key=lambda each: each.seated[0].position)
        self.agreed: list[Correction] = []
        self.undecided: list[Correction] = []
        self.fresh = list(self._rows.values())
        self._ask(questions)

    def _is_missed(self, game: Result) -> bool:
        """It came from a file that is here again, and its row is not."""
        return game.id in self._repeats.origins and bool(self._related)

    def _is_ahead(self, game: Result) -> bool:
        return game.id in self._repeats.origins and game.day > self._today

    def _may_be_rescored(self, game: Result) -> bool:
        origin = self._repeats.origins.get(game.id)
        if not self._repeats.dated:
            return bool(origin and (origin[0] in self._related or game.day == self._today))
        return bool(origin or self._repeats.claimed)

    def _pair(self, what: str, keys: Keys, may_be: Callable[[Result], bool]) -> None:
        games, rows = defaultdict(list), defaultdict(list)
        days = {seated[0].day for seated in self._rows.values()}
        for game in self._spare.values() if self._rows else ():
            day = game.day if self._repeats.dated else None
            if (what == "day" or day in days) and may_be(game):
                for key in keys(day, game.sides, game.totals):
                    games[key].append(game)
        for at, (row, sides, _digest) in self._rows.items() if games else ():
            for key in keys(row.day, sides, row.outcome.totals):
                if key in games:
                    rows[key].append(at)
        for key, own in rows.items():
            for at, game in self._likeliest(own, games[key]):
                if at in self._rows and game.id in self._spare:
                    self._offer(at, Correction(self._rows[at], game, what))

    def _likeliest(self, rows: list[int], games: list[Result]) -> list[tuple[int, Result]]:
        def unlikeness(pair: tuple[int, Result]) -> float:
            totals = self._repeats.fresh[pair[0]][0].outcome.totals, pair[1].totals
            now, was = (str(sorted(each)) for each in totals)
            return -SequenceMatcher(None, now, was).ratio()

        if len(rows) * len(games) > COMPARED:
            return list(zip(rows, games, strict=False))
        return sorted(product(rows, games), key=unlikeness)

    def _offer(self, at: int, correction: Correction) -> None:
        row, game = correction.seated[0], correction.game
        if correction.what == "score":
            if row.hour and self._hour_of(game) not in (None, row.hour.replace(second=0)):
                return
            if set(row.outcome.totals).isdisjoint(game.totals) and not self._is_missed(game):
                message = _("It is added as another game, besides %(was)s on the same day.")
                remark = row.where, message % {"was": self._line(game)}
                self.remarks += [remark] * (not self.remarks or self.remarks[-1][0] != row.where)
                return
        del self._rows[at], self._spare[game.id]
        self.offered.append(correction)

    def _hour_of(self, game: Result) -> datetime.time | None:
        if not self._hours:
            self._hours = dict(self._club.games.exclude(origin="").values_list("pk", "played_at"))
        if not (at := self._hours.get(game.id)):
            return None
        hour = at.astimezone(self._club.zone).time()
        return None if NO_HOUR[0] <= hour < NO_HOUR[1] else hour.replace(second=0, microsecond=0)

    def _line(self, game: Result) -> str:
        sides = tuple(tuple(self._names[player] for player in side) for side in game.sides)
        return score_line(sides, game.totals)

    def _ask(self, questions: Questions) -> None:
        uses: Counter[str] = Counter()
        for each in self.offered:
            uses[digest := each.seated[2]] += 1
            if len(self.offered) > ASKED_ONE_BY_ONE and each.what != "reading":
                answer = questions.ask(self._about_all())
            else:
                answer = questions.ask(self._about(each, f"correction:{digest}-{uses[digest]}"))
            if answer == "apply":
                self.agreed.append(each)
            elif answer == "add" and each.what != "reading":
                self.fresh.append(each.seated)
            elif not answer and each.what != "reading":
                self.undecided.append(each)

    def sentence(self, correction: Correction) -> str:
        row, game = correction.seated[0], correction.game
        values = {"was": self._line(game), "now": row, "day": formats.date_format(game.day)}
        if correction.what == "hands":
            return _("The club has %(was)s on %(day)s, without these hands.") % values
        if correction.what in ("day", "reading") and row.day:
            values["now"] = formats.date_format(row.day)
        return _("The club has %(was)s on %(day)s. The file now says %(now)s.") % values

    def _about(self, correction: Correction, key: str) -> Question:
        said, sure = self.sentence(correction), correction.what == "reading"
        choices = (
            ("apply", _("Correct that game")),
            *([] if sure else [("add", _("It is another game: keep both"))]),
            ("skip", _("Leave the game as it is")),
        )
        advice = _("Add --corrections apply to correct it.") if sure else _flags()
        where = correction.seated[0].where
        return Question(key, where, said, choices, f"{said} {advice}", stops=not sure)

    def _about_all(self) -> Question:
        said = _("%(count)d rows differ from games that the club has.") % {
            "count": len(self.offered)
        }
        choices = (
            ("apply", _("Correct those games")),
            ("add", _("They are other games: keep both")),
            ("skip", _("Leave the games as they are")),
        )
        return Question("correction", "", said, choices, f"{said} {_flags()}")


def _flags() -> str:
    return _(
        "Add --corrections apply to correct, --corrections add if both were played, "
        "or --corrections skip."
    )
