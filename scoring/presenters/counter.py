"""Rules and games as the data that drives `static/counter.js`."""

from scoring.engine.codec import Json, write_rules
from scoring.engine.presets import PRESETS
from scoring.engine.rules import TABLES, Rules
from scoring.engine.tiles import heaviest
from scoring.engine.unusual import rare_count
from scoring.queries.sheet import Sheet
from scoring.wording import preset_label


def rules_data(rules: Rules) -> Json:
    """Nothing in `derived` depends on the target, which a phone may change."""
    derived = {
        "most_points": rules.most_points,
        "most_pips": heaviest(rules.set, rules.most_tiles),
        "even_tranque": rules.even_tranque,
        "rare_count": rare_count(rules),
        "last_tile": [bonus.name for bonus in rules.bonuses if bonus.with_last_tile],
    }
    return write_rules(rules) | {"derived": derived}


def game_data(rules: Rules, sheet: Sheet) -> Json:
    kept = "winner", "points", "opener", "counted", "breaks_run"
    hands = [
        {"entry": line.entry, "award": {key: line.award[key] for key in kept if key in line.award}}
        for line in sheet.lines
    ]
    return {"rules": rules_data(rules), "firstOpener": sheet.first_opener, "hands": hands}


def quick_tables() -> list[Json]:
    """All that a phone may start by itself: each preset, for each way of sitting."""
    return [
        {
            "preset": name,
            "label": preset_label(name),
            "tables": {table: rules_data(rules.at_table(table)) for table in TABLES},
        }
        for name, rules in PRESETS.items()
    ]
