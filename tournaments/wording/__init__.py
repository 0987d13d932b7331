"""The engine's codes and figures, in the reader's language."""

from tournaments.wording.criteria import CRITERIA, figure, say_reason
from tournaments.wording.labels import (
    FORMAT_LABELS,
    describe_plans,
    fixture_label,
    game_label,
    group_label,
    listed,
    match_label,
    pause_label,
    versus,
)
from tournaments.wording.notes import refusing, say_note

__all__ = [
    "CRITERIA",
    "FORMAT_LABELS",
    "describe_plans",
    "figure",
    "fixture_label",
    "game_label",
    "group_label",
    "listed",
    "match_label",
    "pause_label",
    "refusing",
    "say_note",
    "say_reason",
    "versus",
]
