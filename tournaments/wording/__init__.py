"""The engine's codes and figures, in the reader's language."""

from tournaments.wording.criteria import CRITERIA, FIGURES, figure, place_label, say_reason
from tournaments.wording.labels import (
    describe_plans,
    fixture_label,
    format_label,
    game_label,
    group_label,
    listed,
    match_label,
    missing_tables,
    pause_label,
    versus,
)
from tournaments.wording.notes import refusing, say_note, say_notes
