"""Ordinary variations of each kind of file read alike."""

import csv
import io
import re

import pytest

from scoring.engine.presets import PRESETS
from scoring.names import fold
from tests.tournaments.importing.upload import workbook
from tournaments.importing.reading import Options
from tournaments.services.club import imports

PAIRS = "Ana y Luis;Eva y Raúl"
KINDS = {
    "own row": f"Fecha;Pareja 1;Pareja 2;Resultado\n16/10/2025;{PAIRS};200-100\n"
    f"23/10/2025\n;{PAIRS};200-102",
    "stamp": f"Marca temporal;Pareja A;Pareja B;Resultado\n18/03/2025 19:30:00;{PAIRS};200-143",
    "utc": f"Fecha;Pareja A;Pareja B;Resultado\n2025-11-01T03:30:00Z;{PAIRS};200-143",
    "hours": f"Fecha;Hora;Pareja A;Pareja B;Resultado\n17/11/2025;21:00;{PAIRS};200-143",
    "colours": "rojo_1;rojo_2;azul_1;azul_2;puntos_azul;puntos_rojo\nAna;Luis;Eva;Raúl;88;212",
    "team": "Fecha;Equipo A;Equipo B;Resultado\n17/11/2025;Sangre y Fuego;Los de Raúl;200-143",
    "losers": f"Fecha;Ganadores;Perdedores;Puntos perdedor\n17/11/2025;{PAIRS};143",
    "winner": f"Pareja A;Pareja B;Resultado;Ganador\n{PAIRS};200-100;A\n{PAIRS};200-100;B",
    "players": "Nombre;Primer apellido;Segundo apellido;Licencia\n"
    "Juan;García;López;12\nRaúl;Díaz;Paz;",
    "sheet": f"Fecha;17/11/2025\nData;{PAIRS}\n1;105;\n2;;53\n3;98;\nTotal;203;53",
}  # fmt: skip
ANSWERS = {"team:sangre y fuego": "team", "winners": "target"}
MONTHS = {"03": "marzo", "10": "octubre", "11": "noviembre"}


def saved(text, separator=";", **dialect):
    rows = [line.split(";") for line in text.split("\n")]
    writer = csv.writer(file := io.StringIO(), delimiter=separator, **dialect)
    writer.writerows([*row, *[""] * max(map(len, rows))][: max(map(len, rows))] for row in rows)
    return file.getvalue()


def dated(text, spelling):
    def spelt(found):
        day, month, year = found.groups()
        return spelling.format(d=day, m=month, y=year, yy=year[2:], name=MONTHS[month])

    return re.sub(r"(\d\d)/(\d\d)/(\d{4})", spelt, text)


VARIATIONS = {
    "commas": lambda text: saved(text, ","),
    "tabs": lambda text: saved(text, "\t"),
    "quoted": lambda text: saved(text, ",", quoting=csv.QUOTE_ALL),
    "spaces": lambda text: text.replace(";", " ; "),
    "utf-16": lambda text: saved(text, "\t").encode("utf-16"),
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "windows": lambda text: saved(text).encode("cp1252"),
    "capitals": str.upper,
    "lower case": str.lower,
    "iso dates": lambda text: dated(text, "{y}-{m}-{d}"),
    "month first": lambda text: dated(text, "{m}/{d}/{y}"),
    "short dates": lambda text: dated(text, "{d}.{m}.{yy}"),
    "dates in words": lambda text: dated(text, "{d} de {name} de {y}"),
    "empty rows": lambda text: saved("\n" + text.replace("\n", "\n\n") + "\n\n"),
    "a margin": lambda text: ";" + text.replace("\n", "\n;"),
    "a title": lambda text: saved(f"Peña El Doble, liga de 2025\n\n{text}"),
    "xlsx": lambda text: workbook(Hoja=[line.split(";") for line in text.split("\n")]),
}


def read(club, content):
    batch = imports.new_import(club, "f", content.encode() if isinstance(content, str) else content)
    found = imports.read(batch, Options(PRESETS["cuban"], answers=ANSWERS))
    return (
        [(fold(str(game)), game.day, game.hour, game.hands) for game in found.games],
        [fold(label) for _where, label in found.players],
        [fold(fault) for _where, fault in found.faults],
        [key for key, question in found.questions.asked.items() if not question.answer],
    )


@pytest.mark.parametrize("kind", KINDS)
def test_ordinary_variations_read_alike(club, kind):
    games, players, faults, unanswered = plain = read(club, KINDS[kind])
    assert (bool(games or players), len(faults), unanswered) == (True, kind == "winner", [])
    varied = {name: read(club, vary(KINDS[kind])) for name, vary in VARIATIONS.items()}
    assert varied == dict.fromkeys(VARIATIONS, plain)
