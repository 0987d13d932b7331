"""Puts the engine's notes into words, with the names of the people at the table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.utils.translation import gettext as _

from scoring.engine.game import GameState
from scoring.engine.notes import Note, Refused
from scoring.errors import BadInput, Conflict
from scoring.wording.labels import extra_label, listed
from scoring.wording.sentences import COUNTED, REASONS, SENTENCES


def say(note: Note, *, sides: Sequence[str] = (), seats: Sequence[str] = ()) -> str:
    """Sides and seats that have no name go by their number."""
    text = "; ".join(_clause(each, sides, seats) for each in (note, *note.more))
    return text + "." if note.code in REASONS and not text.endswith(".") else text


def _name(names: Sequence[str], number: int, unnamed: str) -> str:
    return (names[number - 1] if number <= len(names) else "") or unnamed % {"number": number}


def side_name(side: int, sides: Sequence[str] = ()) -> str:
    return _name(sides, side, _("Side %(number)s"))


def _clause(note: Note, sides: Sequence[str], seats: Sequence[str]) -> str:
    def player(seat: int) -> str:
        return _name(seats, seat, _("Player %(number)s"))

    def word(key: str, value: Any) -> object:
        match key:
            case "side":
                return side_name(value, sides)
            case "seat" | "rival":
                return player(value)
            case "seats":
                return listed(map(player, value))
            case "sums":
                return listed(value)
            case "extra":
                return extra_label(value)
            case "count":
                return COUNTED[value]
        return value

    return str(SENTENCES[note.code]) % {key: word(key, value) for key, value in note.values.items()}


@contextmanager
def refusing(*, sides: Sequence[str] = (), seats: Sequence[str] = ()) -> Iterator[None]:
    """Turns `Refused` into a `Problem`, whose details hold the `code` and any `hand` number."""
    try:
        yield
    except Refused as refused:
        kind = Conflict if refused.note.code == "game-over" else BadInput
        details = {"hand": refused.hand} if refused.hand else {}
        message = say(refused.note, sides=sides, seats=seats)
        raise kind(message, refused.field, code=refused.note.code, **details) from refused


def game_as_json(
    state: GameState, *, sides: Sequence[str] = (), seats: Sequence[str] = ()
) -> dict[str, Any]:
    hands = [
        {
            "winner": award.winner,
            "points": list(award.points),
            "reason": say(award.reason, sides=sides, seats=seats),
        }
        for award in state.awards
    ]
    return {
        "hands": hands,
        "totals": list(state.totals),
        "finished": state.finished,
        "winner": state.winner,
        "pollona": state.pollona,
    }
