"""The engine's reasons, refusals and rules, in the reader's language."""

from scoring.wording.labels import extra_label, preset_label
from scoring.wording.notes import game_as_json, refusing, say, side_name
from scoring.wording.rules import describe_rules

__all__ = [
    "describe_rules",
    "extra_label",
    "game_as_json",
    "preset_label",
    "refusing",
    "say",
    "side_name",
]
