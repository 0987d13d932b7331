"""Cells that may be a pair of players, or the name of one team: “Sangre y Fuego”."""

import shlex
from collections import Counter
from collections.abc import Collection, Mapping

from django.utils.translation import gettext as _

from scoring.engine.notes import shown
from scoring.names import fold
from tournaments.importing.pasted import split_partners
from tournaments.importing.questions import Question, Questions


def team_names(
    meetings: Mapping[tuple[str, ...], str],
    teams: Collection[str],
    known: Collection[str],
    questions: Questions,
) -> dict[str, tuple[str, ...] | None]:
    """By folded cell: the cell alone if it is one name, or None while that is not known.

    `meetings` gives where each two cells first meet. `teams` and `known` are the folded names of
    the club's teams and of its players.
    """
    keys = {cell: fold(cell) for cell in {cell for cells in meetings for cell in cells if cell}}
    parts = {key: [fold(name) for name in split_partners(cell)] for cell, key in keys.items()}
    whole = {key for key in parts if key in known or questions.said(f"team:{key}") == "team"}
    split = {key for key, names in parts.items() if len(names) > 1 and key not in teams}
    single = parts.keys() - split - set(teams) | whole
    # Someone who has played with two partners is a person.
    uses = Counter(name for key in split for name in parts[key])
    doubtful = {
        key
        for key in split
        if "/" not in key
        and key not in known
        and not all(name in known for name in parts[key])
        and all(uses[name] == 1 for name in parts[key])
    }
    of_teams = 2 * len(split) <= len(parts)
    found: dict[str, tuple[str, ...] | None] = {
        key: (cell,) for cell, key in keys.items() if key in whole & split
    }
    met = [
        (cell, other if keys.get(other) in single else "", where)
        for cells, where in meetings.items()
        for cell, other in zip(cells, cells[::-1], strict=True)
        if keys.get(cell) in doubtful
    ]
    # Against a single name the row cannot be read until it is settled, so those come first.
    for cell, rival, where in sorted(met, key=lambda each: not each[1]):
        if rival or of_teams or keys[cell] in whole:
            answer = questions.ask(_question(cell, rival, where))
            if rival and not answer:
                found[keys[cell]] = None
    return found


def _question(cell: str, rival: str, where: str) -> Question:
    values = {
        "text": shown(cell),
        "names": " / ".join(map(shown, split_partners(cell))),
        "flag": f"--team {shlex.quote(cell)}",
        "rival": shown(rival),
    }
    advice = _(
        "“%(text)s” was read as two players, %(names)s. If it is a team's name, add %(flag)s."
    )
    if rival:
        advice += " " + _("If not, “%(rival)s” is one name, against two.")
    return Question(
        f"team:{fold(cell)}",
        where,
        _("Is “%(text)s” the name of a team, or two players?") % values,
        (("team", _("A team's name")), ("players", _("Two players: %(names)s") % values)),
        advice % values,
        stops=bool(rival),
    )
