"""Short ways to tell what happened at a table."""

from dataclasses import replace

import pytest

from scoring.engine.game import play, start
from scoring.engine.hand import Entry
from scoring.engine.notes import Refused
from scoring.engine.presets import PRESETS


def rules(preset="cuban", **options):
    return replace(PRESETS[preset], **options)


def domino(out, *pips, **more):
    return Entry(ending="domino", out=out, pips=pips, **more)


def tranque(*pips, **more):
    return Entry(ending="tranque", pips=pips, **more)


def won(side, points, **more):
    return Entry(winner=side, points=points, **more)


def game(table_rules, *entries, first_opener=None):
    state = start(table_rules, first_opener)
    for entry in entries:
        state = play(state, entry)
    return state


def refused(function, *args, **kwargs):
    """The code of the refusal, and the field that it names."""
    with pytest.raises(Refused) as caught:
        function(*args, **kwargs)
    return caught.value.note.code, caught.value.field
