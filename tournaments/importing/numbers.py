"""Entrants' numbers. Once given, one may be on paper, so the program never gives it again."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count

from django.utils.translation import gettext as _

from tournaments.importing.pasted import NewEntrant
from tournaments.models import Tournament

MAX_NUMBER = 9999


def spent_in(tournament: Tournament) -> list[int]:
    """From the database, since one action may hold several copies of its tournament."""
    return Tournament.objects.values_list("spent_numbers", flat=True).get(pk=tournament.pk)


class Numbers:
    """Those of one tournament, or of one yet to be made."""

    def __init__(self, tournament: Tournament | None) -> None:
        self._holders = dict(
            tournament.entrants.values_list("number", "name") if tournament else ()
        )
        self._spent = set(spent_in(tournament) if tournament else ())

    def take(self, number: int, name: str) -> str | None:
        """For one that was asked for. Answers why it cannot be had."""
        if not 1 <= number <= MAX_NUMBER and number not in self._spent:
            return _("An entrant's number goes from 1 to %(most)d.") % {"most": MAX_NUMBER}
        if number in self._holders:
            message = _("Number %(number)d belongs to %(name)s.")
            return message % {"number": number, "name": self._holders[number]}
        self._holders[number] = name
        return None

    def is_held(self, number: int) -> bool:
        return number in self._holders

    def fresh(self, asked: Sequence[int | None] = ()) -> Iterator[int]:
        """On from the highest that anyone has or asks for."""
        highest = max([0, *self._holders, *filter(None, asked)])
        return (number for number in count(highest + 1) if number not in self._spent)

    def as_listed(self, entrants: Sequence[NewEntrant]) -> list[NewEntrant]:
        """A list's own numbers may only count its lines. They are kept if none is repeated or has
        been given before; a list that replaces everyone may start again."""
        listed = [each.number for each in entrants if each.number is not None]
        given = self._holders.keys() | self._spent if self._holders else set()
        fits = all(1 <= number <= MAX_NUMBER and number not in given for number in listed)
        if fits and len(set(listed)) == len(listed):
            return list(entrants)
        return [replace(each, number=None) for each in entrants]
