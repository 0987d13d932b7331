"""What stops a sheet from being saved, with the answers that would let it go on."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

# A box's name; in a hand's row, followed by a dot and the row's number.
Box = str


@dataclass(frozen=True)
class Choice:
    """It writes `changes` in their boxes, and sends the sheet again unless it goes `to` a box.

    One that changes nothing discards the sheet.
    """

    label: str
    changes: Mapping[Box, object]
    to: Box = ""

    @property
    def value(self) -> str:
        return json.dumps(
            {box: "" if new is None else str(new) for box, new in self.changes.items()}
        )


class Ask(Exception):
    """Nothing was saved. `boxes` are those to look at, the likeliest first."""

    def __init__(
        self, text: str, boxes: Sequence[Box] = (), choices: Sequence[Choice] = (), hint: str = ""
    ) -> None:
        super().__init__(text)
        self.text, self.boxes, self.choices, self.hint = text, boxes, choices, hint
