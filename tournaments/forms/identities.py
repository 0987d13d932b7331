"""Asking someone who registers whether they are the player whom the club knows by that name."""

import re

from django import forms
from django.utils.translation import gettext as _

from scoring.models import Club, Player
from scoring.names import MAX_NAME, fold, tidy
from scoring.services.namesakes import LONGEST_MARK, with_mark
from scoring.services.roster import Roster, candidates
from tournaments.models import Registration, Tournament
from tournaments.queries.registrations import with_link
from tournaments.services.entrants.registrations import names_taken

BOXES = ("first", "second")
SOMEONE_ELSE = "else"


class Identity:
    """The question about the name in one box. It adds its own boxes to the form, after that one."""

    def __init__(
        self, form: forms.Form, box: str, club: Club, roster: Roster, taken: set[str]
    ) -> None:
        self.form, self.box, self.club = form, box, club
        name = tidy(form.data[box])
        fitting = roster.fitting(key := fold(name))
        self.players = {p.pk: p for p in fitting or roster.twins(name) if p.key not in taken}
        # Whether a new player of this name needs something to be told apart by.
        self.is_shared = bool(fitting) or key in taken
        self.name = fitting[0].own_name if key in roster.by_name else name
        added: dict[str, forms.Field] = {}
        if self.players:
            added[f"{box}_is"] = self._choice(name)
        if self.is_shared:
            added[f"{box}_nickname"] = forms.CharField(
                label=_("If it is someone else, a nickname to tell them apart"),
                max_length=LONGEST_MARK,
                required=False,
            )
        order = list(form.fields)
        form.fields |= added
        form.order_fields([*order[: order.index(box) + 1], *added])

    def _choice(self, name: str) -> forms.ChoiceField:
        choices = [(pk, _("Yes: %(name)s") % {"name": _shown(p)}) for pk, p in self.players.items()]
        unanswered = _("Choose one, and send it again.")
        return forms.ChoiceField(
            label=_("Is “%(name)s” this player of the club?") % {"name": name},
            choices=[*choices, (SOMEONE_ELSE, _("No, someone else"))],
            widget=forms.RadioSelect,
            error_messages={"required": unanswered, "invalid_choice": unanswered},
        )

    def settle(self) -> None:
        """Puts in the box's value a name that fits only the person meant."""
        values, nickname_box = self.form.cleaned_data, f"{self.box}_nickname"
        answer = values.get(f"{self.box}_is")
        if answer in self.players:
            values[self.box] = self.players[answer].name
        elif nickname := tidy(re.sub("[()]", " ", values.get(nickname_box, ""))):
            values[self.box] = with_mark(self.name, nickname)
            if not fold(nickname) or candidates(self.club, [values[self.box]]):
                self.form.add_error(nickname_box, _("That does not tell them apart. Try another."))
        elif answer and self.is_shared and nickname_box in values:
            self.form.add_error(nickname_box, _("Write a nickname, so that nobody mixes them up."))


def _shown(player: Player) -> str:
    """This page is public, so the licence stays out of it."""
    known = [player.nickname, player.home_club]
    return " · ".join([player.name, *(each for each in known if each and each not in player.name)])


def identities_in(
    form: forms.Form, tournament: Tournament, registration: Registration | None
) -> list[Identity]:
    """One for each name that the form brings and the registration did not have."""
    had = set(map(fold, registration.players)) if registration else set()
    typed = {box: form.data.get(box, "") for box in BOXES if box in form.fields}
    keys = {box: fold(name) for box, name in typed.items() if len(name) <= MAX_NAME}
    new = [box for box, key in keys.items() if key and key not in had]
    link = tidy(form.data.get("link", ""))
    # The same form again is answered with the registration that it made.
    if not new or (not registration and link and with_link(link).exists()):
        return []
    club = tournament.club
    roster, taken = Roster(club.players.all()), names_taken(tournament, registration)
    taken |= had & set(keys.values())
    identities = []
    for box in new:
        identities.append(Identity(form, box, club, roster, taken))
        taken = taken | {keys[box]} if len(roster.fitting(keys[box])) < 2 else taken
    return identities
