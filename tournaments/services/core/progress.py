"""How long work tells how far it has got."""

from collections.abc import Callable

# Told the step, as `wording.progress` knows it, how much of it is done, and of how much.
Progress = Callable[[str, int, int], None]


def unwatched(step: str, done: int, total: int) -> None:
    """For a caller who does not care."""
