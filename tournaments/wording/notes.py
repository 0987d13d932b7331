"""What the engine refuses, and what it points out about a draw."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from scoring.engine.notes import Note, Refused
from scoring.errors import BadInput, Problem
from scoring.wording import refusing as refusing_rules
from tournaments.wording import rotating, swiss
from tournaments.wording.labels import listed

MOST_NAMES = 12
# What to call each entrant, by its id.
Names = Mapping[str, object]

SENTENCES = {
    **swiss.SENTENCES,
    **rotating.SENTENCES,
    "stage-count": gettext_noop("A tournament has from 1 to %(most)d stages."),
    "option-range": gettext_noop("“%(field)s” must be from %(least)d to %(most)d."),
    "option-choice": gettext_noop("“%(field)s” must be one of: %(choices)s."),
    "option-unused": gettext_noop("“%(field)s” does not apply to this format. Leave it out."),
    "best-of-even": gettext_noop("A match is the best of an odd number of games: 1, 3, 5…"),
    "advance-from-last": gettext_noop(
        "Nobody advances from the last bracket. Say how many advance on the stage before it."
    ),
    "too-few-entrants": gettext_noop(
        "This format needs at least %(least)d entrants, and there are %(count)d."
    ),
    "too-few-advance": gettext_noop(
        "The next stage needs at least %(least)d entrants, and only %(count)d would advance."
    ),
    "too-many-advance": gettext_noop(
        "%(advance)d cannot advance from a field or group of only %(most)d."
    ),
    "needs-groups": gettext_noop("“%(field)s” needs two groups or more. Leave it out."),
    "extra-without-advance": gettext_noop(
        "Say how many go through from each group, before the best of the rest."
    ),
    "extra-over-groups": gettext_noop(
        "Each group has one who is next in line, so the best of the rest are at most %(most)d."
    ),
    "too-many-extra": gettext_noop(
        "That is more of the best of the rest than the groups leave over, which is %(most)d."
    ),
    "no-record-yet": gettext_noop(
        "A first stage cannot be seeded by record, since nobody has played yet."
    ),
    "size-without-consolation": gettext_noop(
        "The consolation has a size, but there is no consolation. Ask for one, or leave it out."
    ),
    "too-many-groups": gettext_noop(
        "A group needs two entrants, so %(count)d can fill at most %(most)d groups."
    ),
    "too-long": gettext_noop(
        "That takes %(rounds)d rounds, and a stage has at most %(most)d. Use more groups."
    ),
    "league-too-large": gettext_noop("A league has at most %(most)d matches. Use more groups."),
    "needs-card": gettext_noop(
        "Singles, and cup ties of two legs, need a set number of games in a match. Give it."
    ),
    "card-or-best-of": gettext_noop(
        "All the games of a match card are played, so it cannot also be the best of several."
    ),
    "too-many-singles": gettext_noop("A match has %(most)d games, so no more can be singles."),
    "bracket-by-hand": gettext_noop(
        "A bracket's rounds follow from its results. Draw the first, then swap entrants in it."
    ),
    "no-matches": gettext_noop("A round needs at least one match."),
    "match-shape": gettext_noop("Match %(number)d needs two sides of %(size)d each."),
    "not-in-stage": gettext_noop("“%(value)s” is not an entrant of this stage."),
    "has-left": gettext_noop("%(entrants)s has left the tournament. Bring them back first."),
    "placed-twice": gettext_noop("%(entrants)s is placed twice, and can sit at only one table."),
    "other-groups": gettext_noop("%(entrants)s are in different groups."),
    "by-hand": gettext_noop("This round was set by hand."),
    "table-added": gettext_noop("A table was added after the draw."),
    "rounds-drawn": gettext_noop(
        "%(drawn)d rounds are already drawn. Take back the last one first."
    ),
    "drawn-again": gettext_noop(
        "This round was drawn again because someone came or left. Earlier sheets for it are wrong."
    ),
    "left-out": gettext_noop("Left out, with no match and no free win: %(entrants)s."),
    "rematch": gettext_noop("A rematch: %(entrants)s have met before."),
    "partners-again": gettext_noop("%(entrants)s have been partners before."),
}


def say_note(code: str, values: Mapping[str, Any], names: Names | None = None) -> str:
    values = dict(values)
    if names and "entrants" in values:
        known = [str(names[entrant]) for entrant in values["entrants"] if entrant in names]
        if len(known) > MOST_NAMES:
            known[MOST_NAMES:] = [_("%(count)d more") % {"count": len(known) - MOST_NAMES}]
        values["entrants"] = listed(known)
    return _(SENTENCES[code]) % values


def say_notes(notes: Iterable[Note], names: Names) -> list[str]:
    return [say_note(note.code, note.values, names) for note in notes]


@contextmanager
def refusing(kind: type[Problem] = BadInput, names: Names | None = None) -> Iterator[None]:
    """Turns a refusal of either engine into a `Problem`."""
    with refusing_rules():
        try:
            yield
        except Refused as refused:
            note = refused.note
            if note.code not in SENTENCES:
                raise
            values = {"field": (refused.field or "").rpartition(".")[2], **note.values}
            raise kind(say_note(note.code, values, names), refused.field) from None
