"""On which day a tournament's game counts. docs/club-life.md gives the reasons."""

from datetime import date, timedelta

# A tournament that is not a league is played in one go: in a day, or over a long weekend.
ONE_GO = timedelta(days=2)
# If not even its first result is written down in this time, it is being copied from paper.
LONG_AFTER = timedelta(days=7)


def day_of_play(written: date, announced: date, first_written: date, *, league: bool) -> date:
    """For a round with no date of its own.

    `announced` is the last date given before it: an earlier round's, or the tournament's.
    `first_written` is when the first result since then was written down.
    """
    if league:
        on_its_date = written <= first_written
    else:
        on_its_date = written - first_written <= ONE_GO or first_written - announced >= LONG_AFTER
    return min(announced, written) if on_its_date else written
