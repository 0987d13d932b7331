import ast
from dataclasses import fields
from pathlib import Path

import pytest
from django.utils import translation

import scoring
import tournaments
from tournaments.queries.settings import Settings
from tournaments.wording.club_history import CLUB_SENTENCES
from tournaments.wording.history import SENTENCES, SETTINGS, say_action

SAMPLES = {
    "moves": [(3, 5)],
    "name": "100% Ana",
    "names": ["Ana", "Eva"],
    "changed": ["plans", "date"],
    "method": "lot",
    "scoring": "confirm",
    "played": "annul",
    "role": 20,
    "how": "desk",
    "days": [],
    "between": ["A", "B"],
    **dict.fromkeys(("games", "players", "entrants"), 2),
    **dict.fromkeys(("was", "player", "joins", "leaves"), "Luis"),
    **dict.fromkeys(("round", "rounds", "count", "of", "points", "table", "minutes", "left"), 2),
}


# What the services that pass `**values` put in them.
SPREAD = {"round", "table", "score", "games", "players", "entrants"}


def codes(node, function):
    """The strings that an argument can be."""
    if isinstance(node, ast.Constant):
        return [node.value]
    if isinstance(node, ast.IfExp):
        return codes(node.body, function) + codes(node.orelse, function)
    [value] = [
        each.value
        for each in ast.walk(function)
        if isinstance(each, ast.Assign) and ast.unparse(each.targets[0]) == ast.unparse(node)
    ]
    return codes(value, function)


def recorded():
    """Each action that a service records, with the names of its values."""
    apps = [Path(app.__file__).parent for app in (scoring, tournaments)]
    for path in (path for app in apps for path in app.glob("services/**/*.py")):
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            is_service = isinstance(function, ast.FunctionDef) and function.name != "record"
            for call in ast.walk(function) if is_service else ():
                name = ast.unparse(call.func) if isinstance(call, ast.Call) else ""
                if name.split(".")[-1] == "record":
                    for code in codes(call.args[-1], function):
                        named = {word.arg for word in call.keywords}
                        yield code, (named - {None}) | SPREAD if None in named else named


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_recorded_action_has_a_sentence_that_its_values_fill(language):
    actions = list(recorded())
    assert {action for action, _ in actions} == {*SENTENCES, *CLUB_SENTENCES}
    with translation.override(language):
        for action, names in actions:
            told = say_action(action, {name: SAMPLES.get(name, "x") for name in names})
            assert told.endswith((".", ". (3 → 5)")), told
            assert "%(" not in told, told


def test_every_setting_has_a_name():
    assert {field.name for field in fields(Settings)} == set(SETTINGS)


@pytest.mark.parametrize(
    ("action", "values", "told"),
    [
        ("entered", {"names": ["A", "B"], "count": 2}, "Entered: A and B."),
        ("entered", {"names": ["A", "B"], "count": 9}, "Entered: A, B and 7 more."),
        ("entrant-edited", {"name": "A", "was": "A"}, "The club of A was changed."),
        ("entrant-edited", {"name": "A", "was": "B"}, "Name changed from B to A."),
        ("penalised", {"name": "A", "player": "", "points": 0}, "Warning for A."),
        (
            "penalised",
            {"name": "A", "player": "Eva", "points": 1},
            "Penalty of 1 point for A. At fault: Eva.",
        ),
        ("penalty-lifted", {"name": "A", "points": 0}, "The warning for A was lifted."),
        ("sits-out", {"name": "A", "round": None}, "A: no longer sitting out the next round."),
        ("table-kept", {"name": "A", "table": None}, "No table is kept for A any more."),
        ("substituted", {"name": "A", "joins": "Eva", "leaves": ""}, "Added to A: Eva."),
        ("withdrawn", {"name": "A", "played": "keep"}, "Withdrawal of A. What they played stands."),
        (
            "round-clock-paused",
            {"round": 2, "left": 65},
            "The clock of round 2 was paused at 1:05.",
        ),
        ("member-changed", {"name": "eva", "role": 20}, "New role for eva: Secretary."),
        ("member-changed", {"name": "eva", "role": None}, "No longer a member: eva."),
        ("from-a-newer-version", {}, "from-a-newer-version"),
    ],
)
def test_the_sentence_fits_the_case(action, values, told):
    assert say_action(action, values) == told
