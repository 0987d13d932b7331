import json
from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.engine import codec
from scoring.engine.hand import Claim, Entry
from scoring.engine.notes import Refused
from scoring.engine.presets import PRESETS
from scoring.engine.rules import Foul, Rules
from scoring.wording import say
from tests.scoring.engine.table import domino, game, refused, rules, tranque, won


def stored(value):
    assert json.loads(json.dumps(value)) == value
    return value


@pytest.mark.parametrize("table", [*PRESETS.values(), rules(fouls=(Foul("Seña", 5, "take"),))])
def test_written_rules_owe_nothing_to_their_preset(table):
    written = stored(codec.write_rules(table))
    assert codec.read_rules(written | {"preset": "spanish"}) == Rules(
        **vars(table) | {"preset": "spanish"}
    )


def test_options_change_a_preset():
    assert codec.read_rules({"preset": "dominican", "target": 150}) == rules(
        "dominican", target=150
    )
    assert codec.read_rules({"set": 6, "tiles": 7, "players": 3, "partners": False}).drawing


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ("mexican", "rules"),
        (7, "rules"),
        ({"preset": ["cuban"]}, "preset"),
        ({"traget": 100}, "rules"),
        ({"target": 0}, "target"),
        ({"target": 10_001}, "target"),
        ({"target": "100"}, "target"),
        ({"partners": 1}, "partners"),
        ({"players": 3}, "partners"),
        ({"set": 6}, "tiles"),
        ({"premiums": [-5]}, "premiums"),
        ({"bonuses": [{"name": "x"}]}, "points"),
        ({"bonuses": [{"name": "x", "points": 5, "multiplier": 2}]}, "points"),
        ({"bonuses": [{"name": "x", "points": 5}] * 2}, "bonuses"),
        ({"fouls": [{"name": "\0", "points": 5}]}, "name"),
    ],
)
def test_bad_rules_name_their_field(data, field):
    assert refused(codec.read_rules, data)[1] == field


@pytest.mark.parametrize(
    "entry",
    [
        Entry(),
        won(1, 0),
        domino(1, 0, 0, 5, 9, opener=2),
        tranque(4, 8, 9, 9, closer=1, bonuses=(Claim("salida", 2),)),
    ],
)
def test_hand_and_award_survive_storage(entry):
    assert codec.read_entry(stored(codec.write_entry(entry))) == entry
    [award] = game(rules("dominican"), entry).awards
    assert codec.read_award(stored(codec.write_award(award))) == award


@pytest.mark.parametrize(
    ("data", "field"),
    [
        ({}, "winner"),
        ({"points": 20}, "winner"),
        ({"winner": 1}, "points"),
        ({"winner": True, "points": 20}, "winner"),
        ({"winner": 1, "points": 20.5}, "points"),
        ({"ending": "tranque"}, "pips"),
        ({"ending": "tranque", "pips": [1, "doce", 3, 4]}, "pips"),
        ({"pips": [0, 5, 6, 7]}, "ending"),
        ({"winner": None, "bonus": []}, "hand"),
    ],
)
def test_bad_hand_names_its_field(data, field):
    assert refused(codec.read_entry, data)[1] == field


WORDS = st.sampled_from(["domino", "tranque", "capicua", "cuban", "\ud800", "\0"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.integers() | st.floats() | WORDS,
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.dictionaries(st.sampled_from(["name", "side", "points"]), inner)
    ),
    max_leaves=6,
)


def objects(kind):
    return st.dictionaries(
        st.sampled_from([each.name for each in fields(kind)]), VALUES, max_size=3
    )


@given(objects(Rules), objects(Entry))
def test_any_json_is_scored_or_refused_in_printable_words(options, hand):
    for attempt in (
        lambda: codec.read_rules(options),
        lambda: game(rules("dominican"), codec.read_entry({"winner": 1, "points": 5} | hand)),
    ):
        try:
            attempt()
        except Refused as refusal:
            words = say(refusal.note)
        else:
            continue
        assert words.isprintable()
