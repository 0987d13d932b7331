"""An entrant as a list, a file or a request gives it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NewEntrant:
    """With no name it goes by its players'. A pair or squad may also be a name alone."""

    name: str = ""
    players: tuple[str, ...] = ()
    club: str = ""
    # Where it stood in what was typed, if not simply its place in the list.
    line: int | None = None
