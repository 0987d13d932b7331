"""Files as people save them: each kind, in its several spellings."""

import datetime

import pytest

from scoring.models import Club, Game, Player
from scoring.queries.sheet import rules_of, sheet_of
from tests.tournaments.importing.upload import Upload, workbook
from tournaments.queries.records.snapshot import ClubSnapshot

WON, LOST = (1, 1, 0, 200, 143), (1, 0, 1, 143, 200)
ONE_GAME = {"Ana": WON, "Luis": WON, "Eva": LOST, "Raúl": LOST}
PAIRS, GAME = "Pareja A;Pareja B;Resultado", "Ana y Luis;Eva y Raúl;200-143"


def when():
    games = Game.objects.order_by("day", "played_at")
    return [f"{game.day} {game.played_at.astimezone(game.club.zone):%H:%M}" for game in games]


@pytest.mark.parametrize(
    "row",
    [
        "23/10/2025",
        ";23/10/2025;;",
        "Fecha;23/10/2025",
        "Jueves 23 de octubre de 2025",
        "Jueves 23 de octubre",
        "Jornada 2 - 23/10/2025",
        "October 23",
        "23/10",
        "45953",
    ],
)
@pytest.mark.parametrize("column", [True, False])
def test_a_date_on_its_own_row_holds_for_those_below(run, row, column):
    if column:
        text = f"Fecha;{PAIRS}\n16/10/2025;{GAME}\n{row}\n;{GAME}"
    else:
        text = f"{PAIRS}\n16/10/2025\n{GAME}\n{row}\n{GAME}"
    assert run(text)[0] == 0
    assert when() == ["2025-10-16 12:00", "2025-10-23 12:00"]


@pytest.mark.parametrize(
    ("headings", "cells", "moment"),
    [
        ("Marca temporal", "18/03/2025 19:30:00", "2025-03-18 19:30"),
        ("Timestamp", "2025/03/18 7:30:00 p. m. GMT-4", "2025-03-18 19:30"),
        ("Jornada", "18-mar-2025", "2025-03-18 12:00"),
        ("", "2025-03-18", "2025-03-18 12:00"),
        ("Día;Jugado el", "martes;18/03/2025", "2025-03-18 12:00"),
        ("Marca temporal;Fecha", "19/03/2025 09:00:00;18/03/2025", "2025-03-18 12:00"),
        ("Fecha", "2025-11-01T03:30:00Z", "2025-10-31 23:30"),
        ("Fecha", "2025-11-01T03:30:00.000Z", "2025-10-31 23:30"),
        ("Fecha", "2025-11-01 03:30:00+00", "2025-10-31 23:30"),
        ("Fecha", "2025-11-01 04:30 +01:00", "2025-10-31 23:30"),
        ("Fecha", "20251101T033000Z", "2025-10-31 23:30"),
        ("Fecha", "Sat, 01 Nov 2025 03:30:00 GMT", "2025-10-31 23:30"),
        ("Fecha", "Fri Oct 31 2025 23:30:00 GMT-0400 (Cuba Daylight Time)", "2025-10-31 23:30"),
        ("Fecha (UTC)", "2025-11-01 03:30", "2025-10-31 23:30"),
        ("created_at", "1761967800", "2025-10-31 23:30"),
        ("Fecha", "2025-11-01T00:00:00Z", "2025-11-01 12:00"),
        ("Fecha", "45734.8125", "2025-03-18 19:30"),
        ("Fecha;Hora", "18/03/2025;7:30 PM", "2025-03-18 19:30"),
        ("Hora;Fecha", "19h30;18/03/2025", "2025-03-18 19:30"),
        ("Date;Time", "2025-03-18;19.30", "2025-03-18 19:30"),
        ("Fecha;Hora", "18/03/2025;0,8125", "2025-03-18 19:30"),
        ("Fecha;Empezó", "18/03/2025;7pm", "2025-03-18 19:00"),
        ("Fecha;Tiempo", "18/03/2025;0:45", "2025-03-18 12:00"),
    ],
)
def test_the_clubs_day_and_hour_under_any_heading(run, headings, cells, moment):
    assert run(f"{headings};{PAIRS}\n{cells};{GAME}")[:2] == (0, ONE_GAME)
    assert when() == [moment]


@pytest.mark.parametrize("shape", ["stamps", "columns", "workbook", "past midnight"])
def test_games_are_rated_in_the_order_of_their_hours(run, shape):
    day, hours = datetime.date(2025, 11, 17), [21, 20, 19]
    scores, rows = [(60, 210), (205, 90), (200, 143)], []
    for hour, score in zip([0, 23, 22] if shape == "past midnight" else hours, scores, strict=True):
        at = datetime.time(hour)
        cells = [f"{day} {at}", ""] if shape == "stamps" else [day, at]
        rows.append([*cells, "Ana y Luis", "Eva y Raúl", *score])
    rows.insert(0, ["Fecha", "Hora", "Pareja A", "Pareja B", "Puntos A", "Puntos B"])
    text = "\n".join(",".join(map(str, row)) for row in rows)
    assert run(workbook(Juegos=rows) if shape == "workbook" else text)[0] == 0
    ratings = ClubSnapshot(Club.objects.get()).ratings
    assert ratings.of(Player.objects.get(name="Ana").pk).points == 1534
    assert set(Game.objects.values_list("day", flat=True)) == {day}
    assert all(game.hour is not None for game in Game.objects.all())


@pytest.mark.parametrize(
    "text",
    [
        "rojo_1,rojo_2,azul_1,azul_2,puntos_rojo,puntos_azul\nAna,Luis,Eva,Raúl,200,143",
        "Red 1,Blue 1,Red 2,Blue 2,Blue score,Red score\nAna,Eva,Luis,Raúl,143,200",
        "Pareja roja,Pareja azul,Puntos azules,Puntos rojos\nAna y Luis,Eva y Raúl,143,200",
        "Blancas,Negras,Resultado\nAna y Luis,Eva y Raúl,200-143",
        "Verde,,Amarillo,,Puntos verde,Puntos amarillo\nAna,Luis,Eva,Raúl,200,143",
        "Norte,Este,Sur,Oeste,Puntos NS,Puntos EO\nAna,Eva,Luis,Raúl,200,143",
        "North,South,East,West,E-W,N-S\nAna,Luis,Eva,Raúl,143,200",
        "Tigre 1,Tigre 2,León 1,León 2,Tantos león,Tantos tigre\nAna,Luis,Eva,Raúl,143,200",
        "A1,A2,B1,B2,Puntos A,Puntos B\nAna,Luis,Eva,Raúl,200,143",
        "J rojo 1,J rojo 2,J azul 1,J azul 2,Resultado\nAna,Luis,Eva,Raúl,200-143",
        "Sol 1,Sol 2,Mar 1,Mar 2,Mar,Sol\nAna,Luis,Eva,Raúl,143,200",
        "Casa,Fuera,Resultado\nAna y Luis,Eva y Raúl,200-143",
        "Pareja A,Pareja B,Ganador,Puntos ganador,Puntos perdedor\nEva/Raúl,Ana/Luis,B,200,143",
        "Vencedores,Derrotados,Marcador\nAna y Luis,Eva y Raúl,143-200",
    ],
)
def test_sides_go_by_any_name(run, text):
    assert run(text)[:2] == (0, ONE_GAME)


@pytest.mark.parametrize(
    ("heading", "right", "wrong"),
    [
        ("Ganador", "A", "B"),
        ("Ganador", "1", "2"),
        ("Ganó", "Pareja A", "pareja b"),
        ("Winner", "Team 1", "Team 2"),
        ("Vencedor", "Local", "Visitante"),
        ("Pareja ganadora", "Luis", "Raul"),
        ("Ganadores", "Luis / Ana", "Ana y Eva"),
        ("Ganó A", "sí", "no"),
        ("¿Ganó B?", "0", "1"),
        ("Victoria", "G", "P"),
        ("Perdedor", "B", "A"),
        ("Ganador", "Ganó Ana", "Gana B"),
        ("Ganador", "Primera", "Empate"),
    ],
)
def test_a_winner_that_contradicts_the_score_is_refused(run, heading, right, wrong):
    code, _table, said = run(f"{PAIRS};{heading}\n{GAME};{wrong}")
    assert (code, "Line 2: The file " in said or "were not partners" in said) == (1, True)
    code, table, said = run(f"{PAIRS};{heading}\n{GAME};{right}")
    assert (code, table, "names neither side" in said) == (0, ONE_GAME, False)


@pytest.mark.parametrize(
    "text",
    [
        "Rojo,Azul,Puntos rojo,Puntos azul,Ganador\nAna/Luis,Eva/Raúl,200,143,azules",
        "Equipo A,J1,J2,Equipo B,J3,J4,Resultado,Gana\nSol,Ana,Luis,Mar,Eva,Raúl,200-143,Mar",
    ],
)
def test_the_winner_may_be_named_by_colour_or_by_team(run, text):
    assert "gives the game to Eva / Raúl" in run(text)[2]


@pytest.mark.parametrize(
    "text",
    [
        "Ganador 1,Ganador 2,Perdedor 1,Perdedor 2,Puntos perdedor\nAna,Luis,Eva,Raúl,143",
        "Losers,Winners,Points\nEva & Raúl,Ana & Luis,1.43E+02",
        "Pareja A,Pareja B,Ganador,Puntos del perdedor\nEva y Raúl,Ana y Luis,B,143",
        "Ganadores,Puntos,Perdedores,Puntos\nAna y Luis,,Eva y Raúl,143",
    ],
)
def test_the_losers_points_alone_take_the_target_only_if_asked(run, text):
    code, _table, said = run(text)
    assert (code, "winners' points are missing" in said, "--take-target" in said) == (1, True, True)
    assert run(text, "--take-target")[:2] == (0, ONE_GAME)


def test_the_winners_points_alone_are_refused(run):
    said = run("Ganadores,Perdedores,Puntos\nAna y Luis,Eva y Raúl,210", "--take-target")[2]
    assert "Line 2: The losers' points are missing." in said


@pytest.mark.parametrize("team", ["Sangre y Fuego", "Salt & Pepper", "Rock and Roll"])
def test_a_teams_name_that_was_split_is_asked_about(run, team):
    text = f"Equipo A,Equipo B,Resultado\nLos Tigres,{team},143-200"
    code, _table, said = run(text)
    assert code == 1
    assert f"Line 2: “{team}” was read as two players" in said
    assert f"--team '{team}'" in said
    assert run(text, "--team", team)[:2] == (0, {team: WON, "Los Tigres": LOST})
    assert run(text + f"\n{team},Leones,200-0")[1][team][0] == 2


@pytest.mark.parametrize(
    "header",
    [
        "Nombre;Primer apellido;Segundo apellido",
        "NOMBRE;APELLIDO1;APELLIDO2",
        "Nombre(s);Ap. paterno;Ap. materno",
        "Nombre;1er apellido;2º apellido",
        "Nombre;1er Apell.;2do Apell.",
        "First name;First surname;Second surname",
        "Given name;Last name;Mother's last name",
        "Nombre;Apellido;Apellido",
        "Nombre;Segundo nombre;Apellidos",
    ],
)
def test_both_surnames_are_read(run, header):
    table = run(f"{header}\nJuan;García;López\nJuan;Martín;Soto\nRosa;Díaz;")[1]
    assert set(table) == {"Juan García López", "Juan Martín Soto", "Rosa Díaz"}


def test_surnames_go_by_their_headings_and_not_their_columns(run):
    assert set(run("Apellido 2,Apellido 1,Nombre\nPaz,Díaz,Rosa")[1]) == {"Rosa Díaz Paz"}


HANDS = "1;35;\n2;;12\n3;98;\n4;;41\n5;70;\n"
NAMED = "Data;Ana y Luis;Eva y Raúl\n"
US = "Data;Nosotros;Ellos\n"
DAY = "Fecha;17/11/2025\n"
RUNNING = "1;35;\n2;;12\n3;133;\n4;;53\n5;203;\n"
SHEETS = {
    "plain": f"{DAY}{NAMED}{HANDS}Total;203;53",
    "date in a title": f"Peña El Doble, 17 de noviembre de 2025\n{NAMED}{HANDS}",
    "date in the corner": f"17/11/2025;Ana y Luis;Eva y Raúl\n{HANDS}",
    "date below": f"{NAMED}{HANDS}Total;203;53\nFecha: 17/11/2025",
    "facts": f"Club;El Doble\nFecha;17/11/2025;Mesa;3\nMeta;200\n{NAMED}{HANDS}",
    "names in rows": f"{DAY}Ellos;Eva y Raúl\nNosotros;Ana y Luis\n{US}{HANDS}",
    "names in cells": f"{DAY}Nosotros:;Ana;Luis\nEllos:;Eva;Raúl\n{US}{HANDS}",
    "names after a label": f"{DAY}Pareja A: Ana y Luis\nPareja B: Eva y Raúl\nData;A;B\n{HANDS}",
    "names above": f"{DAY}Jugadores;Ana y Luis;Eva y Raúl\n{US}{HANDS}",
    "names below": f"{DAY}{US};Ana / Luis;Eva / Raúl\n{HANDS}",
    "names one above another": f"{DAY};Ana;Eva\nData;Luis;Raúl\n{HANDS}",
    "names by player": f"{DAY}Jugador 1;Ana;Eva\nJugador 2;Luis;Raúl\n{US}{HANDS}",
    "names in brackets": f"{DAY}Data;Nosotros (Ana y Luis);Ellos (Eva y Raúl)\n{HANDS}",
    "names in a title": f"{DAY}Ana y Luis vs. Eva y Raúl\n{US}{HANDS}",
    "a column for each": f"{DAY}Ana;Luis;Eva;Raúl\n35\n;;12\n98\n;;41\n70",
    "running totals": f"{DAY}{NAMED}1;35;0\n2;35;12\n3;133;12\n4;133;53\n5;203;53",
    "running totals, one a row": f"{DAY}{NAMED}{RUNNING}Total;203;53",
    "totals beside": f"{DAY}Ana/Luis;Total;Eva/Raúl;Total\n35;35\n;;12;12\n98;133\n;;41;53\n70;203",
    "across": f"{DAY}Data;1;2;3;4;5;Total\nAna y Luis;35;;98;;70;203\nEva y Raúl;;12;;41;;53",
    "workbook": workbook(Hoja=f"{DAY}{NAMED}{HANDS}".replace(";", ",")),
}  # fmt: skip


@pytest.mark.parametrize("sheet", SHEETS.values(), ids=SHEETS)
def test_a_score_sheet_is_a_game_with_its_hands(run, sheet):
    won, lost = (1, 1, 0, 203, 53), (1, 0, 1, 53, 203)
    assert run(sheet)[:2] == (0, {"Ana": won, "Luis": won, "Eva": lost, "Raúl": lost})
    game = Game.objects.get()
    points = [award.points for award in sheet_of(game).state(rules_of(game)).awards]
    assert points == [(35, 0), (0, 12), (98, 0), (0, 41), (70, 0)]
    assert str(game.day) == "2025-11-17"


def test_sheets_may_follow_one_another(run):
    other = f"{NAMED.replace('Eva', 'Zoe')}1;;100\n2;;110\n"
    assert run(f"{DAY}{NAMED}{HANDS}Total;203;53\n{other}")[1]["Ana"] == (2, 1, 1, 203, 263)
    assert when() == ["2025-11-17 12:00"] * 2


def test_what_a_sheet_leaves_open_is_asked(run):
    text = US + RUNNING
    assert "--figures totals" in run(text)[2]
    assert "--side" in run(text, "--figures", "totals")[2]
    sides = "--side", "Ana y Luis", "--side", "Eva y Raúl"
    assert run(text, "--figures", "totals", *sides)[1]["Ana"] == (1, 1, 0, 203, 53)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (f"{NAMED}{HANDS}Total;213;53", "add up to 203, and the sheet says 213"),
        (f"{NAMED}1;35;\n2;;12", "200"),
        ("Jugador 1,Rival 1,Rival 2,Puntos,Puntos rival\nAna,Eva,Raúl,200,143", "“Jugador 2”"),
        ("Jugador 1,Jugador 2,Rival 1,Puntos,Puntos rival\nAna,Luis,Eva,200,143", "“Rival 2”"),
        ("Jugador 1,Jugador 2,Jugador 3,Resultado\nAna,Luis,Eva,200-143", "“Jugador 4”"),
        (
            "team1_player1,team2_player1,team2_player2,score1,score2\nAna,Eva,Raúl,200,143",
            "The column of the partner of “team1_player1” is missing. "
            "Add one headed “team1_player2”",
        ),
        ("rojo_1,azul_1,azul_2,puntos_rojo,puntos_azul\nAna,Eva,Raúl,200,143", "“rojo_2”"),
        (f"{NAMED}{HANDS}Ganador;Eva y Raúl", "gives the game to Eva / Raúl"),
        (f"{PAIRS}\n<b>Ana</b> y Luis;Eva y Raúl;200-1", "looks like the code of a web page"),
        (f"Fecha;{PAIRS}\n", "The file has a header, and no rows under it."),
        ("Nombre,Apodo\n,\n", "The file has a header, and no rows under it."),
        ("Nombre\nEva\nAna\x07 Díaz\n", "control character (U+0007) after “Ana”"),
        ("Nombre\nAna\x00 Díaz\n", "Line 2 has an invisible control character (U+0000)"),
        (workbook(Hoja="Nombre\nAna_x0007_"), "Line 2 has an invisible control character"),
    ],
    ids=range(14),
)  # fmt: skip
def test_a_refusal_says_what_is_wrong(run, desk, club, text, fault):
    code, _table, said = run(text)
    assert (code, fault in said) == (1, True), said
    data = text if isinstance(text, bytes) else text.encode()
    page = Upload(desk, f"/clubs/{club.pk}/files/", data).page.text
    assert (fault in page, 'name="import"' in page) == (True, False)


@pytest.mark.parametrize("date", ["45734", "18 de marzo"])
def test_what_may_be_a_column_of_dates_is_never_taken_for_today(run, date):
    code, _table, said = run(f"Jugado;{PAIRS}\n{date};{GAME}")
    assert (code, "“Jugado” holds dates" in said) == (1, True)


def test_markup_in_a_name_is_remarked_on(run):
    code, table, said = run("Nombre\n<b>Ana</b>")
    assert (code, set(table), "“<b>Ana</b>” holds “<b>”" in said) == (0, {"<b>Ana</b>"}, True)


def test_a_game_dated_2062_is_asked_about(run, desk, club):
    text = f"Fecha;{PAIRS}\n17/11/2025;{GAME}\n17/11/2062;{GAME}"
    upload = Upload(desk, f"/clubs/{club.pk}/files/", text)
    assert "Line 3: Nov. 17, 2062 has not come yet" in upload.page.text
    assert [upload.send(), upload.send(**{"odd:2062-11-17": "skip"})] == [422, 302]
    assert when() == ["2025-11-17 12:00"]
    code, table, said = run(text)
    assert (code, table["Ana"][0], "2062" in said, "--odd-dates" in said) == (0, 2, True, True)
    assert run(text, "--odd-dates", "skip", club="Otra")[1]["Ana"][0] == 1


def test_an_old_day_is_odd_only_if_it_lies_alone(run):
    rows = f"Fecha;{PAIRS}\n17/11/2015;{GAME}\n18/11/2015;{GAME}"
    assert "long ago" not in run(rows)[2]
    assert "Line 4: Nov. 19, 2005 was long ago" in run(f"{rows}\n19/11/2005;{GAME}")[2]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("Ganadores,Perdedores,Puntos\nAna y Luis,Eva y Raúl,143", {"winners": "target"}),
        ("Equipo A,Equipo B,Resultado\nSol y Mar,Tigres,200-143", {"team:sol y mar": "team"}),
        (f"{US}1;100;\n2;;143\n3;100;", {"side:1": "Ana y Luis", "side:2": "Eva y Raúl"}),
    ],
)
def test_the_page_asks_what_the_flags_answer(desk, club, text, answers):
    upload = Upload(desk, f"/clubs/{club.pk}/files/", text)
    assert all(f'name="{name}"' in upload.page.text for name in answers)
    assert upload.send() == 422
    assert upload.send(**answers) == 302 or upload.send(**answers) == 302
    assert Game.objects.get().totals == [200, 143]


@pytest.mark.parametrize(
    ("name", "days", "said"),
    [
        ("games-date-on-its-own-row", ["2026-10-16", "2026-10-23"], "200 – Eva / Raúl 102"),
        ("games-date-under-marca-temporal", ["2025-03-18"], "19:30"),
        ("games-utc-stamp", ["2026-10-31"], "23:30"),
        ("games-hours-newest-first", ["2026-11-17"] * 3, "21:00"),
        ("games-sides-by-colour", ["today"] * 2, "Ana / Eva 88"),
        ("games-team-name-with-y", None, "“Sangre y Fuego”"),
        ("games-losers-points-only", None, "points are missing"),
        ("games-wrong-winner", None, "but the score does not"),
        ("players-two-surnames", [], "Juan Martín Soto"),
        ("sheet-with-names", ["2026-11-17"], "Hands: 5"),
    ],
)
def test_the_sample_files_by_the_command_and_on_the_page(run, desk, club, shared, name, days, said):
    file = shared / "cases/more-files" / f"{name}.csv"
    assert run(file)[0] == (days is None)
    upload = Upload(desk, f"/clubs/{club.pk}/files/", file.read_bytes())
    assert said in upload.page.text
    odd = dict.fromkeys((f"odd:{day}" for day in days or ()), "keep")
    assert upload.send(**odd) == (422 if days is None else 302)
    expected = [day.replace("today", str(club.day_of())) for day in days or ()] * 2
    assert sorted(str(game.day) for game in Game.objects.all()) == sorted(expected)
