import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command
from django.utils import translation

POLLONA = {"hands": [{"winner": 2, "points": 200}]}


@pytest.fixture
def score(tmp_path, capsys):
    """Runs the command on a path, a text or a JSON value. Gives its exit code and both outputs."""

    def run(content, *options):
        path = content if isinstance(content, Path) else tmp_path / "sheet"
        if path is not content:
            path.write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")
        code = 0
        try:
            call_command("score", str(path), *options)
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        return code, json.loads(out) if "--json" in options else out, err

    return run


def test_every_reference_game(score, shared):
    content = json.loads((shared / "cases" / "games.json").read_text("utf-8"))
    assert content
    for case in content:
        code, result, _ = score(case["game"], "--json")
        if "expect" in case:
            assert len(result.pop("hands")) == len(case["game"]["hands"])
            assert (code, result) == (0, case["expect"]), case["name"]
        else:
            assert (code, result["error"]["hand"]) == (1, case["refused_at_hand"]), case["name"]


def test_every_regional_game(score, shared):
    content = json.loads((shared / "cases" / "games-regional.json").read_text("utf-8"))
    assert content
    for case in content:
        code, result, _ = score(case["game"], "--json")
        told = {key: result[key] for key in case["expect"]}
        assert (code, told) == (0, case["expect"]), case["name"]


@pytest.mark.parametrize("name", ["sheet-clean.csv", "sheet-with-total.csv"])
def test_reference_sheets(score, shared, name):
    code, result, _ = score(shared / "cases" / "files" / name, "--json")
    assert (code, len(result["hands"]), result["totals"]) == (0, 5, [203, 53])


def test_reference_sheet_with_a_wrong_total(score, shared):
    code, _, err = score(shared / "cases" / "files" / "sheet-wrong-total.csv")
    assert code == 1
    assert "add up to 203, and the sheet says 213" in err


def test_one_game_gives_one_object(score):
    assert score(POLLONA, "--json")[:2] == (
        0,
        {
            "hands": [{"winner": 2, "points": [0, 200], "reason": "200 for Side 2."}],
            "totals": [0, 200],
            "finished": True,
            "winner": 2,
            "pollona": True,
        },
    )


def test_refused_game_does_not_stop_the_others(score):
    games = [{"hands": [{"winner": None}, {"winner": 1}]}, POLLONA, 7]
    code, [first, second, third], _ = score(games, "--json")
    assert code == 1
    assert first == {"error": {"hand": 2, "message": "“points” is missing."}}
    assert second["pollona"]
    assert third["error"]["hand"] is None


def test_rules_option_is_for_games_that_name_none(score):
    hands = [{"winner": 1, "points": 100}]
    games = [{"hands": hands}, {"rules": "cuban", "hands": hands}]
    _, results, _ = score(games, "--json", "--rules", "double-six")
    assert [result["finished"] for result in results] == [True, False]


def test_json_as_other_programs_write_it(score):
    content = '\ufeff{"rules": "Double-Six", "hands": [{"winner": 1.0, "points": 100.0}]}\r\n'
    _, result, _ = score(content, "--json")
    assert (result["totals"], result["finished"]) == ([100, 0], True)


def test_title_may_ride_along_but_misplaced_rules_may_not(score):
    assert score(POLLONA | {"title": "Final"})[0] == 0
    assert score(POLLONA | {"Rule": "double-six"})[0] == 1
    assert score(POLLONA | {"target": 100})[0] == 1


def test_sheet_is_printed_in_spanish(score):
    with translation.override("es"):
        code, out, err = score("Ana,Eva\n,90\n,110\nAnotó: Luis\n")
    assert code == 0
    assert out.splitlines()[:5] == [
        "       Ana  Eva",
        "    1    -   90  90 para Eva.",
        "    2    -  110  110 para Eva.",
        "Total    0  200",
        "Juego para Eva. ¡Pollona!",
    ]
    assert "La línea 4 se leyó como un comentario" in err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (Path("no-such-sheet.csv"), "There is no file"),
        (Path(), "cannot be opened"),
        ("", "empty"),
        ("A,B\n" + "1,\n" * 3_000, "too many rows"),
        ("[" + "7," * 100_000 + "7]", "too many games"),
        ('// the final\n{"hands": []}', "not valid JSON: look at line 1"),
        ('{"hands":\n[}', "line 2, column 2"),
        ('{"hands": [], "hands": [7]}', "given twice"),
        ("[" * 100_000, "nested too deeply"),
        ("[" + "9" * 5_000 + "]", "huge number"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_unreadable_file_exits_with_2(score, content, cause):
    code, result, err = score(content, "--json")
    assert code == 2
    assert cause in err
    assert cause in result["error"]["message"]


@pytest.mark.slow
def test_standard_input_is_scored_without_a_data_folder_even_on_an_ascii_console(tmp_path):
    manage = Path(__file__).parents[3] / "manage.py"
    settings = {"DOBLENUEVE_DATA": str(tmp_path / "data"), "PYTHONIOENCODING": "ascii"}
    inherited = {key: value for key, value in os.environ.items() if "DJANGO" not in key}
    done = subprocess.run(
        [sys.executable, manage, "score", "-"],
        input="Raúl,Eva\n35,\n".encode(),
        capture_output=True,
        env=inherited | settings | {"LC_ALL": "es_CU.UTF-8"},
        check=True,
    )
    assert b"35 para Ra?l" in done.stdout
    assert list(tmp_path.iterdir()) == []
