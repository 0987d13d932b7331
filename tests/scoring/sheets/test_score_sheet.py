import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from scoring.engine.presets import PRESETS
from scoring.errors import Problem
from scoring.sheets.games import score_file
from scoring.sheets.text import Unreadable

HANDS = [(35, 0), (0, 12), (88, 0)]


def scored(sheet, preset="cuban"):
    """The rows of `sheet` are separated by " / "."""
    [game] = score_file(sheet.replace(" / ", "\n").encode(), PRESETS[preset]).games
    return game


def hands(game):
    assert not isinstance(game, Problem), game
    return [award.points for award in game.state.awards]


SAME_GAME = {
    "plain": "A,B / 35, / ,12 / 88,",
    "no heading": "35, / ,12 / 88,",
    "short rows": "A,B / 35 / ,12 / 88",
    "dashes and zeros": "A,B / 35,- / —,12 / 88,0",
    "hand numbers": "Mano,A,B / 1,35, / 2,,12 / 3,88,",
    "hand numbers under no name": ",A,B / 1,35, / 2,,12 / 3,88,",
    "hand numbers under any name": "Vuelta,A,B / 1,35, / 2,,12 / 3,88,",
    "hand numbers last": "A,B,N.º / 35,,1 / ,12,2 / 88,,3",
    "hand labels": ",A,B / Data 1,35, / Data 2,,12 / Data 3,88,",
    "hash for hand numbers": "#,A,B / 1,35, / 2,,12 / 3,88,",
    "unused rows": "Data,A,B / 1,35, / 2,,12 / 3,88, / 4,, / 5,-,- / Total,123,12",
    "total on the right": "A,B, / 35, / ,12 / 88, / 123,12,TOTALES",
    "total pushed right": "A,B / 35, / ,12 / 88, / Total,123,12",
    "total in the cells": "A,B / 35, / ,12 / 88, / Total: 123,Total: 12",
    "total with no label": "A,B / 35, / ,12 / 88, / ----,---- / 123,12",
    "total under its label": "A,B / 35, / ,12 / 88, / Total, / 123,12",
    "subtotal": "Data,A,B / 1,35, / 2,,12 / Subtotal,35,12 / 3,88,",
    "running totals alone": "A,B / 35,0 / 35,12 / 123,12",
    "running totals that the total reveals": "A,B / 35, / ,12 / 123, / 123,12,Total",
    "running totals beside": "A,Total,B,Total / 35,35,,0 / ,35,12,12 / 88,123,,12",
    "running totals by name": "A,B,Total B,Total A / 35,,0,35 / ,12,12,35 / 88,,12,123",
    "running totals unnamed": "A,,B, / 35,35,, / ,,12,12 / 88,123,,",
    "running totals in the cell": "A,B / 35, / ,12 / 88-123,",
    "two rows of heading": "A,,B, / Puntos,Suma,Puntos,Suma / 35,35,, / ,,12,12 / 88,123,,",
    "notes": "A,B,Notas / 35,,capicúa / ,12,7 / ,,se fue la luz / 88,,final",
    "notes under any name": "A,B,Qué pasó / 35,,tranque / ,12, / 88,,",
    "notes under no name": "A,B / 35,,tranque / ,12, / 88,,",
    "titles": "Peña El Doble / 2026 / Lugar,Parque / Mesa,3 /  / A,B / 35, / ,12 / 88,",
    "title with a number under names": "Club,Peña / Mesa,3 / A,B / 35, / ,12 / 88,",
    "margin": ",,, / ,,A,B / ,,35, / ,,,12 / ,,88,",
    "heading repeated": "A,B / 35, / ,12 / A,B / 88,",
    "dashes for units": "Data,A,B / -,-,- / 1,35, / 2,,12 / 3,88,",
    "units": "A,B / (pts),(pts) / 35, / ,12 / 88,",
    "comment": "# copiado, sin revisar / A,B / 35, / # ojo / ,12 / 88,",
    "signature": "A,B / 35, / ,12 / 88, / Anotó: Ana,",
    "rows under the total": "Data,A,B / 1,35, / 2,,12 / 3,88, / Total,123,12 / Faltan,77,188",
    "numbers as typed": "A;B / 35,0; / ;+12 / 80 + 8 pts;",
    "scientific format": "A,B / 3.50E+01, / ,1.2E+01 / 88,",
    "markdown": "``` / | A | B | / |---|:-:| / | 35 | | / | | 12 | / | 88 | | / ```",
    "numbers in the names": "Pareja 1,2ª pareja / 35, / ,12 / 88,",
}


@pytest.mark.parametrize("sheet", SAME_GAME.values(), ids=SAME_GAME)
def test_same_game_however_it_is_laid_out(sheet):
    assert hands(scored(sheet)) == HANDS


def test_sides_take_the_names_of_their_columns():
    assert scored("Club,Peña / Data,Ana y Luis,Ellos / 1,35,").names == ("Ana y Luis", "Ellos")


@pytest.mark.parametrize("void", ["-,-", "0,0", "nula,", "Empate,Empate"])
def test_void_hand(void):
    assert hands(scored(f"A,B / 35, / {void} / ,12")) == [(35, 0), (0, 0), (0, 12)]


def test_hand_equal_to_the_total_so_far_is_a_hand_until_the_game_is_over():
    assert hands(scored("A,B / 20, / 20,")) == [(20, 0), (20, 0)]
    assert hands(scored("A,B / 100, / 110, / 210,0")) == [(100, 0), (110, 0)]


def test_players_alone_are_as_many_as_the_columns():
    game = scored("Data,Ana,Eva,Luis / 1,20,, / 2,,15,", "double-six-solo")
    assert hands(game) == [(20, 0, 0), (0, 15, 0)]
    assert "double-six-solo" in scored("Ana,Eva,Luis / 20,, / ,15,").message


def test_written_points_already_hold_their_extras():
    assert hands(scored("A,B / 230, / 20,100", "puerto-rican")) == [(230, 0), (20, 100)]
    assert "even with every extra" in scored("A,B / 2300,", "puerto-rican").message


@pytest.mark.parametrize(
    ("sheet", "hand", "message"),
    [
        ("A,B / 35, / 2O5,", 2, "Line 3: “2O5” is not"),
        ("A,B / doce, / 35,", 1, "Line 2: “doce” is not"),
        ("A,B / 35, / doce,", 2, "Line 3: “doce” is not"),
        ("A,B / 35, / unos 20,", 2, "Line 3: “unos 20” is not"),
        ("A,B,Notas / doce,,ojo / 35,,", 1, "Line 2: “doce” is not"),
        ("A,B / 35, / treinta y dos, / ,12", 2, "Line 3: “treinta y dos” is not"),
        ("A,B / NaN, / ,12", 1, "Line 2: “NaN” is not"),
        ("A,B / -35,", 1, "Line 2: “-35” is not"),
        ("A,B / 35.5,", 1, "Line 2: “35.5” is not"),
        ("A,B / 1.000,", 1, "Line 2: “1.000” is not"),
        ("A,B / 35, / 20,12 / 9,", 2, "Line 3: Only one side"),
        ("A,B / 600,", 1, "Line 2: A hand cannot pay 600"),
        ("A,B / 200, / ,12", 2, "Line 3: The game ended with hand 1, won by A"),
        ("A,B / 35, / 20-65,", 2, "Line 3: The hands of A add up to 55, and the sheet says 65"),
        ("A,B / 35, / ,12 / 35,21,Total", None, "Line 4: The hands of B add up to 12"),
        ("A,B / 35, / ,12 / 45,12", 3, "Line 4: Only one side"),
        ("A,B / 35, / 35,12 / ,20", 2, "Line 3: Only one side"),
        ("A,B / 20, / 20, / 20,0,Total", None, "Line 4: The hands of A add up to 40"),
        ("A,B / 35, / ,,12 / 9,", None, "Line 3: The hands of B add up to 0"),
        ("A,B / 35, / ,,,12 / 9,", 2, "Line 3: “12” is under no side"),
        ("Data,A,B / 1,35, / Faltan,165, / 2,,9", 2, "Line 3: “Faltan” is neither"),
    ],
)
def test_refusal_names_the_line_and_the_cause(sheet, hand, message):
    problem = scored(sheet)
    assert problem.message.startswith(message)
    assert problem.details["hand"] == hand


@pytest.mark.parametrize("sheet", ["Querida Ana:", "Puntos / 35 / 12"])
def test_file_with_no_two_sides_is_unreadable(sheet):
    with pytest.raises(Unreadable, match="No score sheet"):
        scored(sheet)


def test_each_worksheet_with_hands_is_a_game():
    book = Workbook()
    book.active.append(["Campeonato", "Peña El Doble"])
    for points in (35, 40):
        sheet = book.create_sheet()
        for row in (["Data", "A", "B"], [1, points], ["Total", "=SUM(B2:B2)", "=SUM(C2:C2)"]):
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    result = score_file(file.getvalue(), PRESETS["cuban"])
    assert result.is_list
    assert [hands(game) for game in result.games] == [[(35, 0)], [(40, 0)]]


CELLS = ["", "", "1", "35", "200", "-", "Ana", "Data", "Total", "Notas", "2O5", "20-55", '"', "# x"]


@given(st.lists(st.lists(st.sampled_from(CELLS), max_size=5), max_size=6))
def test_any_table_is_scored_or_refused_in_words(rows):
    try:
        game = scored("\n".join(map(",".join, rows)))
    except Unreadable as problem:
        game = problem
    assert game.message if isinstance(game, Problem) else len(hands(game)) <= len(rows)
