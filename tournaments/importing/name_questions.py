"""Asking who a name in a file is."""

import shlex
from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.models import Player
from tournaments.importing.questions import Question


def name_of(player: Player) -> str:
    """One who is not saved yet has no mark in their name."""
    mark = player._state.adding and (player.licence or player.nickname or player.home_club)
    return f"{player.name} ({mark})" if mark else player.name


def _choices(players: Sequence[Player]) -> tuple[tuple[str, str], ...]:
    return (*((name, name) for name in map(name_of, players)), ("other", _("Someone else")))


def _flag(label: str, player: Player) -> str:
    return f"--player {shlex.quote(f'{label}={name_of(player)}')}"


def which_of(key: str, where: str, label: str, players: Sequence[Player]) -> Question:
    names = ", ".join(map(name_of, players))
    values = {"name": label, "players": names, "flag": _flag(label, players[0])}
    advice = _("“%(name)s” may be: %(players)s. Say which, as in %(flag)s; =other is someone else.")
    text = _("Who is “%(name)s”?") % values
    return Question(f"name:{key}", where, text, _choices(players), advice % values, open=True)


def whether_same(key: str, label: str, players: Sequence[Player]) -> Question:
    like = ", ".join(map(name_of, players))
    values = {"name": label, "like": like, "flag": _flag(label, players[0])}
    text, choices = _("Who is “%(name)s”?"), _choices(players)
    if len(players) == 1:
        text = _("Is “%(name)s” the same person as “%(like)s”?")
        choices = (("same", _("The same person")), choices[-1])
    advice = _(
        "“%(name)s” was added, and is much like “%(like)s”. If they are one person, merge them."
    )
    advice += " " + _("When importing, %(flag)s says so.")
    return Question(
        f"name:{key}", "", text % values, choices, advice % values, stops=False, open=True
    )
