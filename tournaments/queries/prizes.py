"""Standings by category, and the prize list, as the results now stand."""

from functools import cached_property
from itertools import groupby
from random import Random
from typing import Any

from django.utils import formats

from scoring.names import loose
from tournaments.engine.prizes import award, worth
from tournaments.engine.standings import Row
from tournaments.models import Announcement
from tournaments.queries.final_places import overall
from tournaments.queries.snapshot import Snapshot


def money(cents: int, currency: str) -> str:
    whole, part = divmod(abs(cents), 100)
    figure = formats.number_format(f"{whole}.{part:02}") if part else str(whole)
    return f"{'−' * (cents < 0)}{figure} {currency}".strip()


class PrizeList:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.announcement = snapshot, Announcement.of(snapshot.tournament)
        self.offers = [prize.offer for prize in snapshot.tournament.prizes.all()]
        self.taken = sum(entrant.paid or 0 for entrant in snapshot.entrants.values())
        self.pot = self.taken if self.announcement.pot is None else self.announcement.pot

    def money(self, cents: int) -> str:
        return money(cents, self.announcement.currency)

    @cached_property
    def _placed(self) -> list[Row]:
        """Nobody before the first result, or while a bracket leaves places open."""
        played = any(match.finished for match in self.snapshot.matches)
        rows = overall(self.snapshot) if played else []
        return rows if all(row.decided for row in rows) else []

    def ranking(self, category: str) -> list[list[str]]:
        """An entrant is in its categories, and in that of its club."""
        key = loose(category)
        belongs = {
            pk
            for pk, entrant in self.snapshot.entrants.items()
            if not key or key in map(loose, [entrant.club, *entrant.tags])
        }
        levels = groupby((row for row in self._placed if row.entrant in belongs), lambda r: r.place)
        return [[row.entrant for row in level] for _place, level in levels]

    @property
    def categories(self) -> list[tuple[str, list[tuple[int, str, int]]]]:
        """Each with its rows: place in it, name, and place in the whole field."""
        places = {row.entrant: row.place for row in self._placed}
        tables = []
        for category in dict.fromkeys(
            [*self.announcement.categories, *(o.category for o in self.offers)]
        ):
            rows: list[tuple[int, str, int]] = []
            for level in self.ranking(category) if category else ():
                rows += [
                    (len(rows) + 1, self.snapshot.name([entrant]), places[entrant])
                    for entrant in level
                ]
            tables += [(category, rows)] if rows else []
        return tables

    @property
    def offered(self) -> list[dict[str, Any]]:
        """In the order in which they will be awarded, whatever the order in which they were set."""
        order = list(dict.fromkeys(["", *(offer.category for offer in self.offers)]))
        rows: list[dict[str, Any]] = [
            {
                "category": offer.category,
                "place": offer.place,
                "things": offer.thing,
                "money": cents and self.money(cents),
            }
            for offer, cents in zip(self.offers, worth(self.offers, self.pot), strict=True)
        ]
        return sorted(rows, key=lambda row: (order.index(row["category"]), row["place"]))

    @cached_property
    def awards(self) -> list[dict[str, Any]]:
        rankings = {
            category: self.ranking(category) for category in {o.category for o in self.offers}
        }
        chance = Random(f"{self.snapshot.tournament.seed}/prizes")
        awards = award(
            self.offers,
            rankings,
            self.pot,
            one_each=self.announcement.one_prize_each,
            chance=chance,
        )
        return [
            vars(each)
            | {
                "name": self.snapshot.name([each.entrant]),
                "things": ", ".join(each.things),
                "money": each.cents and self.money(each.cents),
            }
            for each in awards
        ]

    @property
    def sums(self) -> dict[str, Any]:
        """Before any result, of what is offered."""
        given = (
            sum(each["cents"] for each in self.awards)
            if self.awards
            else sum(worth(self.offers, self.pot))
        )
        left = self.pot - given
        return {
            "pot": self.pot and self.money(self.pot),
            "left": left > 0 and self.money(left),
            "short": left < 0 and self.money(-left),
        }
